/* The constant pool (JVMS 4.4). Entries may point forwards, so it takes several passes: read them,
 * check what they point at, copy the texts that they name, and check what they say. */
#include "engine/classfile/parser.h"

/* For the tags that Java 1 did not have. */
static uint16_t first_version_with(uint8_t tag)
{
    return tag >= CONSTANT_MODULE ? JAVA_9 : tag == CONSTANT_DYNAMIC ? JAVA_11 : JAVA_7;
}

static void read_constant(Parser *parser, Constant *constant, SymbolBatch *texts)
{
    constant->tag = *take(parser, 1);
    switch (constant->tag) {
    case CONSTANT_UTF8: {
        uint16_t length = take_u2(parser);
        const uint8_t *bytes = take(parser, length);
        if (!parser->options->trusted)
            check_utf8(parser, bytes, length);
        symbol_batch_add(texts, (const char *)bytes, length, &constant->text);
        return;
    }
    case CONSTANT_LONG:
    case CONSTANT_DOUBLE:
        constant->bits = (uint64_t)take_u4(parser) << 32;
        /* fall through */
    case CONSTANT_INTEGER:
    case CONSTANT_FLOAT:
        constant->bits |= take_u4(parser);
        return;
    case CONSTANT_CLASS:
    case CONSTANT_STRING:
    case CONSTANT_METHOD_TYPE:
    case CONSTANT_MODULE:
    case CONSTANT_PACKAGE:
        constant->first = take_u2(parser);
        break;
    case CONSTANT_FIELD:
    case CONSTANT_METHOD:
    case CONSTANT_INTERFACE_METHOD:
    case CONSTANT_NAME_AND_TYPE:
    case CONSTANT_METHOD_HANDLE:
    case CONSTANT_DYNAMIC:
    case CONSTANT_INVOKE_DYNAMIC:
        constant->first =
            constant->tag == CONSTANT_METHOD_HANDLE ? *take(parser, 1) : take_u2(parser);
        constant->second = take_u2(parser);
        break;
    default:
        MALFORMED(parser, "Unknown constant tag %u", constant->tag);
    }
    REQUIRE(parser,
            constant->tag < CONSTANT_METHOD_HANDLE ||
                parser->file->major >= first_version_with(constant->tag),
            "Class file version does not support constant tag %u", constant->tag);
}

static void expect(Parser *parser, uint16_t index, ConstantTag tag)
{
    REQUIRE(parser, constant_tag(parser->file, index) == tag, "Invalid constant pool index %u",
            index);
}

static void check_handle_index(Parser *parser, const Constant *handle)
{
    HandleKind kind = handle->first;
    REQUIRE(parser, kind >= REF_GET_FIELD && kind <= REF_INVOKE_INTERFACE,
            "Bad method handle kind at constant pool index %td", handle - parser->file->constants);
    bool either =
        (kind == REF_INVOKE_STATIC || kind == REF_INVOKE_SPECIAL) && parser->file->major >= JAVA_8;
    if (either && constant_tag(parser->file, handle->second) == CONSTANT_INTERFACE_METHOD)
        return;
    expect(parser, handle->second,
           kind <= REF_PUT_STATIC         ? CONSTANT_FIELD
           : kind == REF_INVOKE_INTERFACE ? CONSTANT_INTERFACE_METHOD
                                          : CONSTANT_METHOD);
}

static bool names_text(uint8_t tag)
{
    return (1U << CONSTANT_CLASS | 1U << CONSTANT_STRING | 1U << CONSTANT_METHOD_TYPE |
            1U << CONSTANT_MODULE | 1U << CONSTANT_PACKAGE) >>
               tag &
           1;
}

static void check_indexes(Parser *parser, const Constant *constant)
{
    switch (constant->tag) {
    case CONSTANT_CLASS:
    case CONSTANT_STRING:
    case CONSTANT_METHOD_TYPE:
    case CONSTANT_MODULE:
    case CONSTANT_PACKAGE:
        expect(parser, constant->first, CONSTANT_UTF8);
        break;
    case CONSTANT_FIELD:
    case CONSTANT_METHOD:
    case CONSTANT_INTERFACE_METHOD:
        expect(parser, constant->first, CONSTANT_CLASS);
        /* fall through */
    case CONSTANT_DYNAMIC:
    case CONSTANT_INVOKE_DYNAMIC:
        expect(parser, constant->second, CONSTANT_NAME_AND_TYPE);
        break;
    case CONSTANT_NAME_AND_TYPE:
        expect(parser, constant->first, CONSTANT_UTF8);
        expect(parser, constant->second, CONSTANT_UTF8);
        break;
    case CONSTANT_METHOD_HANDLE:
        check_handle_index(parser, constant);
        break;
    default:
        break;
    }
}

static void check_member(Parser *parser, uint16_t index)
{
    ConstantTag tag = constant_tag(parser->file, index);
    Symbol name = constant_member_name(parser->file, index);
    Symbol descriptor = constant_member_descriptor(parser->file, index);
    bool is_method = tag != CONSTANT_FIELD && tag != CONSTANT_DYNAMIC;
    if (is_method != (descriptor[0] == '('))
        refuse_descriptor(parser, is_method ? "Method" : "Field", name, descriptor);
    REQUIRE(parser, tag != CONSTANT_METHOD || name[0] != '<' || name == SYMBOL("<init>"),
            "Bad method name at constant pool index %u", index);
}

static void check_constant(Parser *parser, uint16_t index)
{
    const Constant *constants = parser->file->constants, *constant = &constants[index];
    switch (constant->tag) {
    case CONSTANT_CLASS:
        check_class_name(parser, constant->text);
        break;
    case CONSTANT_METHOD_TYPE:
        check_method(parser, NULL, constant->text);
        break;
    case CONSTANT_NAME_AND_TYPE: {
        Symbol name = constants[constant->first].text, type = constants[constant->second].text;
        (type[0] == '(' ? check_method : check_field)(parser, name, type);
        break;
    }
    case CONSTANT_FIELD:
    case CONSTANT_METHOD:
    case CONSTANT_INTERFACE_METHOD:
    case CONSTANT_DYNAMIC:
    case CONSTANT_INVOKE_DYNAMIC:
        check_member(parser, index);
        break;
    case CONSTANT_METHOD_HANDLE:
        if (constant->first >= REF_INVOKE_VIRTUAL && constant->first <= REF_NEW_INVOKE_SPECIAL) {
            bool constructs = constant->first == REF_NEW_INVOKE_SPECIAL;
            Symbol name = constant_member_name(parser->file, constant->second);
            REQUIRE(parser, constructs == (name == SYMBOL("<init>")),
                    "Bad %s name at constant pool index %u", constructs ? "constructor" : "method",
                    index);
        }
        break;
    default:
        break;
    }
}

void parse_constants(Parser *parser)
{
    ClassFile *file = parser->file;
    int count = file->constant_count = take_u2(parser);
    REQUIRE(parser, count >= 1, "Illegal constant pool size 0");
    Constant *constants = file->constants = g_new0(Constant, count);
    SymbolBatch texts = {0};
    for (int i = 1; i < count; i++) {
        read_constant(parser, &constants[i], &texts);
        if (constants[i].tag == CONSTANT_LONG || constants[i].tag == CONSTANT_DOUBLE) {
            REQUIRE(parser, i + 1 < count, "Invalid constant pool entry %d", i);
            i++;
        }
    }
    symbol_batch_flush(&texts);
    for (int i = 1; i < count && !parser->options->trusted; i++)
        check_indexes(parser, &constants[i]);
    /* Entry 0 is all zero, so this takes no branch, which the processor could not predict. */
    for (int i = 1; i < count; i++)
        constants[i].bits |= constants[names_text(constants[i].tag) ? constants[i].first : 0].bits;
    for (int i = 1; i < count && !parser->options->trusted; i++)
        check_constant(parser, i);
}
