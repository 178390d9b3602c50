#include "engine/classfile/disassembly.h"

#include "engine/classfile/descriptor.h"
#include "engine/classfile/instruction.h"

#include <float.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

/* One UTF-16 unit of modified UTF-8. */
static gunichar next_unit(const uint8_t **at)
{
    gunichar unit = *(*at)++;
    int more = unit >= 0xe0 ? 2 : unit >= 0xc0 ? 1 : 0;
    unit &= more == 2 ? 0x0f : more == 1 ? 0x1f : 0xff;
    for (; more > 0 && **at; more--)
        unit = unit << 6 | (*(*at)++ & 0x3f);
    return unit;
}

static void append_escaped(GString *text, Symbol symbol, const char *quotes)
{
    static const char controls[] = "\b\t\n\f\r", letters[] = "btnfr";
    for (const uint8_t *at = (const uint8_t *)symbol; *at;) {
        gunichar c = next_unit(&at);
        if (c >> 10 == 0xd800 >> 10 && at[0] == 0xed && at[1] >= 0xb0)
            c = 0x10000 + ((c & 0x3ff) << 10 | (next_unit(&at) & 0x3ff));
        bool is_ascii = c > 0 && c < 0x80;
        if (is_ascii && strchr(controls, (int)c))
            g_string_append_printf(text, "\\%c", letters[strchr(controls, (int)c) - controls]);
        else if (is_ascii && strchr(quotes, (int)c))
            g_string_append_printf(text, "\\%c", c);
        else if (g_unichar_iscntrl(c) || !g_unichar_validate(c) || c == 0x2028 || c == 0x2029)
            g_string_append_printf(text, "\\u%04x", c);
        else
            g_string_append_unichar(text, c);
    }
}

char *symbol_text(Symbol symbol)
{
    GString *text = g_string_new(NULL);
    append_escaped(text, symbol, "");
    return g_string_free(text, FALSE);
}

/* From 0.001 up to 10,000,000, where Java writes no exponent. A picture may hold thousands of such
 * numbers, and exact integer arithmetic finds their digits far sooner than printing and reading
 * back. */
static char *plain_number_text(double value, bool is_float)
{
    int exponent, bits = is_float ? FLT_MANT_DIG : DBL_MANT_DIG;
    uint64_t significand = (uint64_t)ldexp(frexp(fabs(value), &exponent), bits);
    int shift = bits - exponent;
    __int128 one = (__int128)1 << shift;
    uint64_t scale = 10;
    for (int decimals = 1;; decimals++, scale *= 10) {
        __int128 exact = (__int128)significand * scale;
        uint64_t digits = (uint64_t)(exact >> shift);
        __int128 rest = exact & (one - 1);
        bool rounds_up = 2 * rest > one || (2 * rest == one && digits % 2);
        digits += rounds_up;
        /* It reads back if it is off by less than half a unit in the significand's last place. */
        if (2 * (rounds_up ? one - rest : rest) < scale)
            return g_strdup_printf("%s%" PRIu64 ".%0*" PRIu64, value < 0 ? "-" : "", digits / scale,
                                   decimals, digits % scale);
    }
}

char *number_text(double value, bool is_float)
{
    if (!isfinite(value))
        return g_strdup(isnan(value) ? "NaN" : value > 0 ? "Infinity" : "-Infinity");
    if (value == 0)
        return g_strdup(signbit(value) ? "-0.0" : "0.0");
    if (fabs(value) >= 1e-3 && fabs(value) < 1e7)
        return plain_number_text(value, is_float);
    /* The fewest digits that read back as the same number. Up to the digits that its type always
     * preserves, fewer would only drop zeros, so the search can begin there. */
    char format[16], digits[G_ASCII_DTOSTR_BUF_SIZE];
    bool is_normal = is_float ? isnormal((float)value) : isnormal(value);
    int decimals = is_normal ? (is_float ? FLT_DIG : DBL_DIG) - 2 : 0;
    double read = 0;
    do {
        g_snprintf(format, sizeof format, "%%.%de", ++decimals);
        read = g_ascii_strtod(g_ascii_formatd(digits, sizeof digits, format, value), NULL);
    } while ((is_float ? (float)read : read) != value);

    char *mark = strchr(digits, 'e');
    int exponent = atoi(mark + 1);
    for (; decimals > 1 && mark[-1] == '0'; decimals--)
        mark--;
    return g_strdup_printf("%.*sE%d", (int)(mark - digits), digits, exponent);
}

/* In quotes, unless Java could spell it. */
static void append_name(GString *text, Symbol name)
{
    bool plain = *name;
    for (const char *c = name; *c; c++)
        plain &= g_ascii_isalpha(*c) || *c & 0x80 || *c == '_' || *c == '$' ||
                 (c > name && c[-1] != '/' && (*c == '/' || g_ascii_isdigit(*c)));
    g_string_append(text, plain ? "" : "\"");
    append_escaped(text, name, "\"\\");
    g_string_append(text, plain ? "" : "\"");
}

static void append_number(GString *text, const Constant *constant)
{
    union {
        uint64_t bits;
        double value;
    } wide = {constant->bits};
    union {
        uint32_t bits;
        float value;
    } narrow = {constant->bits};
    bool is_float = constant->tag == CONSTANT_FLOAT;
    g_autofree char *digits = number_text(is_float ? narrow.value : wide.value, is_float);
    g_string_append_printf(text, "%s%c", digits, is_float ? 'f' : 'd');
}

/* `brief` leaves the file's own class out of a member's name. */
static void append_constant(GString *text, const ClassFile *file, uint32_t index, bool brief)
{
    static const char *const handle_kinds[] = {
        "getField",     "getStatic",     "putField",         "putStatic",       "invokeVirtual",
        "invokeStatic", "invokeSpecial", "newInvokeSpecial", "invokeInterface",
    };
    const Constant *constant = &file->constants[index < file->constant_count ? index : 0];
    switch ((ConstantTag)constant->tag) {
    case CONSTANT_UNUSED:
        break;
    case CONSTANT_UTF8:
    case CONSTANT_STRING:
    case CONSTANT_METHOD_TYPE:
        append_escaped(text, constant->text, "\"'\\");
        break;
    case CONSTANT_INTEGER:
        g_string_append_printf(text, "%d", (int32_t)constant->bits);
        break;
    case CONSTANT_LONG:
        g_string_append_printf(text, "%" G_GINT64_FORMAT "l", (int64_t)constant->bits);
        break;
    case CONSTANT_FLOAT:
    case CONSTANT_DOUBLE:
        append_number(text, constant);
        break;
    case CONSTANT_CLASS:
    case CONSTANT_MODULE:
    case CONSTANT_PACKAGE:
        append_name(text, constant->text);
        break;
    case CONSTANT_FIELD:
    case CONSTANT_METHOD:
    case CONSTANT_INTERFACE_METHOD:
        if (!brief || constant->first != file->this_class) {
            append_constant(text, file, constant->first, false);
            g_string_append_c(text, '.');
        }
        append_constant(text, file, constant->second, false);
        break;
    case CONSTANT_NAME_AND_TYPE:
        append_name(text, file->constants[constant->first].text);
        g_string_append_c(text, ':');
        append_constant(text, file, constant->second, false);
        break;
    case CONSTANT_METHOD_HANDLE:
        g_string_append_printf(text, "REF_%s ", handle_kinds[constant->first - REF_GET_FIELD]);
        append_constant(text, file, constant->second, false);
        break;
    case CONSTANT_DYNAMIC:
    case CONSTANT_INVOKE_DYNAMIC:
        g_string_append_printf(text, "#%u:", constant->first);
        append_constant(text, file, constant->second, false);
        break;
    }
}

char *constant_text(const ClassFile *file, uint32_t index)
{
    GString *text = g_string_new(NULL);
    append_constant(text, file, index, false);
    return g_string_free(text, FALSE);
}

static const struct {
    const char *name, *in_comments;
} tags[] = {
    [CONSTANT_UNUSED] = {"", "no such constant"},
    [CONSTANT_UTF8] = {"Utf8", "Utf8"},
    [CONSTANT_INTEGER] = {"Integer", "int"},
    [CONSTANT_FLOAT] = {"Float", "float"},
    [CONSTANT_LONG] = {"Long", "long"},
    [CONSTANT_DOUBLE] = {"Double", "double"},
    [CONSTANT_CLASS] = {"Class", "class"},
    [CONSTANT_STRING] = {"String", "String"},
    [CONSTANT_FIELD] = {"Fieldref", "Field"},
    [CONSTANT_METHOD] = {"Methodref", "Method"},
    [CONSTANT_INTERFACE_METHOD] = {"InterfaceMethodref", "InterfaceMethod"},
    [CONSTANT_NAME_AND_TYPE] = {"NameAndType", "NameAndType"},
    [CONSTANT_METHOD_HANDLE] = {"MethodHandle", "MethodHandle"},
    [CONSTANT_METHOD_TYPE] = {"MethodType", "MethodType"},
    [CONSTANT_DYNAMIC] = {"Dynamic", "Dynamic"},
    [CONSTANT_INVOKE_DYNAMIC] = {"InvokeDynamic", "InvokeDynamic"},
    [CONSTANT_MODULE] = {"Module", "Module"},
    [CONSTANT_PACKAGE] = {"Package", "Package"},
};

const char *constant_tag_name(ConstantTag tag)
{
    return tags[tag].name;
}

char *access_text(uint16_t access, AccessOwner owner)
{
    /* By bit, and then by owner. */
    static const char *const words[16][3] = {
        {"public", "public", "public"},
        {"private", "private", "private"},
        {"protected", "protected", "protected"},
        {"static", "static", "static"},
        {"final", "final", "final"},
        {"super", NULL, "synchronized"},
        {NULL, "volatile", "bridge"},
        {NULL, "transient", "varargs"},
        {NULL, NULL, "native"},
        {"interface", NULL, NULL},
        {"abstract", NULL, "abstract"},
        {NULL, NULL, "strictfp"},
        {"synthetic", "synthetic", "synthetic"},
        {"annotation", NULL, NULL},
        {"enum", "enum", NULL},
        {"module", NULL, NULL},
    };
    GString *text = g_string_new(NULL);
    for (int bit = 0; bit < 16; bit++)
        if (access >> bit & 1 && words[bit][owner])
            g_string_append_printf(text, "%s%s", text->len ? " " : "", words[bit][owner]);
    return g_string_free(text, FALSE);
}

static char *switch_text(const uint8_t *code, const Instruction *instruction)
{
    GString *text = g_string_new("{ ");
    for (int32_t i = 0, key; i < instruction->value; i++) {
        int32_t target = (int32_t)instruction_switch_case(code, instruction, i, &key);
        g_string_append_printf(text, "%d: %d, ", key, target);
    }
    g_string_append_printf(text, "default: %d }", (int32_t)instruction->target);
    return g_string_free(text, FALSE);
}

static char *operands_text(const uint8_t *code, const Instruction *instruction)
{
    switch ((OperandFormat)opcode_info[instruction->opcode].format) {
    case FORMAT_NONE:
    case FORMAT_WIDE:
        break;
    case FORMAT_BYTE:
    case FORMAT_SHORT:
        return g_strdup_printf("%d", instruction->value);
    case FORMAT_LOCAL:
        return g_strdup_printf("%u", instruction->index);
    case FORMAT_IINC:
        return g_strdup_printf("%u, %d", instruction->index, instruction->value);
    case FORMAT_CONSTANT_BYTE:
    case FORMAT_CONSTANT:
        return g_strdup_printf("#%u", instruction->index);
    case FORMAT_INTERFACE_CALL:
    case FORMAT_DYNAMIC_CALL:
    case FORMAT_DIMENSIONS:
        return g_strdup_printf("#%u, %d", instruction->index, instruction->value);
    case FORMAT_ARRAY_TYPE: {
        const char *type = kind_name(kind_of_array_type(instruction->value));
        return g_strdup(type ? type : "?");
    }
    case FORMAT_BRANCH:
    case FORMAT_BRANCH_WIDE:
        return g_strdup_printf("%d", (int32_t)instruction->target);
    case FORMAT_TABLE_SWITCH:
    case FORMAT_LOOKUP_SWITCH:
        return switch_text(code, instruction);
    }
    return g_strdup("");
}

InstructionText instruction_text(const ClassFile *file, const MethodInfo *method, uint32_t pc)
{
    uint32_t length = instruction_checked_length(method->code, method->code_length, pc);
    if (!length)
        return (InstructionText){1, g_strdup("?"), g_strdup_printf("0x%02x", method->code[pc]),
                                 g_strdup("")};
    Instruction instruction = instruction_decode(method->code, pc);
    char *operands = operands_text(method->code, &instruction);
    GString *comment = g_string_new(NULL);
    if (opcode_names_constant(instruction.opcode)) {
        g_string_printf(comment, "%s ", tags[constant_tag(file, instruction.index)].in_comments);
        append_constant(comment, file, instruction.index, true);
    }
    const char *suffix = method->code[pc] == OP_WIDE ? "_w" : "";
    return (InstructionText){length,
                             g_strconcat(opcode_info[instruction.opcode].name, suffix, NULL),
                             operands, g_string_free(comment, FALSE)};
}

void instruction_text_clear(InstructionText *text)
{
    g_clear_pointer(&text->mnemonic, g_free);
    g_clear_pointer(&text->operands, g_free);
    g_clear_pointer(&text->comment, g_free);
}
