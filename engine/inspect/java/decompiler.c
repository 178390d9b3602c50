#include "engine/inspect/java/decompiler.h"

#include "engine/classfile/descriptor.h"
#include "engine/classfile/disassembly.h"
#include "engine/inspect/frames.h"
#include "engine/inspect/java/summaries.h"

enum {
    MOST_PARTS = 32, /* of one expression */
    LONGEST_LITERAL = 24,
    LONGEST_CHAIN = 64, /* of tests joined by && and || */
};

/* Loosest first. */
typedef enum {
    BINDS_ANY,
    BINDS_OR,
    BINDS_XOR,
    BINDS_AND,
    BINDS_RELATION,
    BINDS_SHIFT,
    BINDS_SUM,
    BINDS_PRODUCT,
    BINDS_UNARY,
    BINDS_PRIMARY,
} Precedence;

typedef struct {
    const Decompiler *decompiler;
    const Method *method;
    const ClassFile *file;
    GString *text;
    int parts;
    bool is_made_up;
} Writer;

static const struct {
    uint8_t first, last; /* opcodes */
    Precedence precedence;
    const char *sign;
} binary_operators[] = {
    {OP_IADD, OP_DADD, BINDS_SUM, "+"},     {OP_ISUB, OP_DSUB, BINDS_SUM, "-"},
    {OP_IMUL, OP_DMUL, BINDS_PRODUCT, "*"}, {OP_IDIV, OP_DDIV, BINDS_PRODUCT, "/"},
    {OP_IREM, OP_DREM, BINDS_PRODUCT, "%"}, {OP_ISHL, OP_LSHL, BINDS_SHIFT, "<<"},
    {OP_ISHR, OP_LSHR, BINDS_SHIFT, ">>"},  {OP_IUSHR, OP_LUSHR, BINDS_SHIFT, ">>>"},
    {OP_IAND, OP_LAND, BINDS_AND, "&"},     {OP_IOR, OP_LOR, BINDS_OR, "|"},
    {OP_IXOR, OP_LXOR, BINDS_XOR, "^"},
};

static void write_operation(Writer *writer, const Operation *operation, Precedence least);

/* Types */

static const char *type_of(const Method *method, const Operation *operation, int budget)
{
    if (!operation || budget == 0)
        return "";
    const ClassFile *file = method->owner->file;
    const Instruction *instruction = &operation->instruction;
    Symbol name, type;
    switch (instruction->general) {
    case OP_ILOAD:
    case OP_ALOAD:
        return method_info_local(file, method->info, instruction->pc, instruction->index, &name,
                                 &type)
                   ? type
                   : "";
    case OP_GETFIELD:
    case OP_GETSTATIC:
        return constant_member_descriptor(file, instruction->index);
    case OP_INVOKEVIRTUAL ... OP_INVOKEDYNAMIC:
        return descriptor_result(constant_member_descriptor(file, instruction->index));
    case OP_AALOAD:
    case OP_BALOAD:
        type = type_of(method, operation->inputs[0], budget - 1);
        return *type == '[' ? type + 1 : "";
    case OP_IAND:
    case OP_IOR:
    case OP_IXOR:
        return *type_of(method, operation->inputs[0], budget - 1) == 'Z' ? "Z" : "I";
    case OP_CALOAD:
    case OP_I2C:
        return "C";
    case OP_INSTANCEOF:
        return "Z";
    default:
        return opcode_info[instruction->opcode].pushes ?: "";
    }
}

char operation_kind(const Method *method, const Operation *operation)
{
    return *type_of(method, operation, MOST_PARTS);
}

bool operation_is_boxing(const Method *method, const Operation *call)
{
    static const char *const boxes[] = {
        "java/lang/Integer", "java/lang/Long",      "java/lang/Double",
        "java/lang/Float",   "java/lang/Boolean",   "java/lang/Short",
        "java/lang/Byte",    "java/lang/Character", NULL,
    };
    const ClassFile *file = method->owner->file;
    uint16_t index = call->instruction.index;
    if (call->instruction.opcode == OP_INVOKEDYNAMIC ||
        !g_strv_contains(boxes, constant_member_class(file, index)))
        return false;
    Symbol name = constant_member_name(file, index);
    Symbol descriptor = constant_member_descriptor(file, index);
    return name == SYMBOL("valueOf") ? descriptor[1] != 'L' && descriptor[2] == ')'
                                     : g_str_has_suffix(name, "Value") && descriptor[1] == ')';
}

/* Writing */

static void write_text(Writer *writer, const char *text)
{
    g_string_append(writer->text, text);
}

static void write_and_free(Writer *writer, char *text)
{
    write_text(writer, text);
    g_free(text);
}

/* An int constant is written as the char or boolean that `kind` may say it is. */
static void write_input(Writer *writer, const Operation *operation, int slot, Precedence least,
                        char kind)
{
    const Decompiler *decompiler = writer->decompiler;
    const Operation *input = operation->inputs[slot];
    const char *known =
        decompiler->substitute ? decompiler->substitute(operation, slot, decompiler->data) : NULL;
    if (known)
        write_text(writer, known);
    else if (input && input->instruction.general == OP_SIPUSH && input->instruction.value >= 0 &&
             (kind == 'C' || kind == 'Z'))
        write_and_free(writer, value_summary((Slot){.i = input->instruction.value}, kind));
    else
        write_operation(writer, input, least);
}

static void write_class(Writer *writer, Symbol name)
{
    g_autofree char *source = name[0] == '[' ? descriptor_to_source(name) : g_strdup(name);
    write_text(writer, short_type_name(g_strdelimit(source, ".", '/')));
}

static void write_string(Writer *writer, Symbol literal)
{
    g_autofree char *whole = symbol_text(literal);
    g_autofree char *start =
        g_utf8_substring(whole, 0, MIN(g_utf8_strlen(whole, -1), LONGEST_LITERAL));
    g_string_append_printf(writer->text, "\"%s%s\"", start,
                           strlen(start) < strlen(whole) ? "…" : "");
}

static void write_constant(Writer *writer, uint16_t index)
{
    const ClassFile *file = writer->file;
    ConstantTag tag = constant_tag(file, index);
    if (tag == CONSTANT_STRING) {
        write_string(writer, file->constants[index].text);
    } else if (tag == CONSTANT_CLASS) {
        write_class(writer, file->constants[index].text);
        write_text(writer, ".class");
    } else if (tag >= CONSTANT_INTEGER && tag <= CONSTANT_DOUBLE) {
        write_and_free(writer, value_summary((Slot){.bits = file->constants[index].bits},
                                             constant_kind(file, index)));
    } else {
        write_text(writer, "…");
    }
}

/* A variable's scope begins just after its first store, and may end with its last. */
static void write_local(Writer *writer, const Operation *operation)
{
    const Instruction *instruction = &operation->instruction;
    bool is_named_after =
        operation_family(operation) == FAMILY_STORE &&
        !inspect_is_temporary(writer->method, instruction->next, instruction->index);
    uint32_t pc = is_named_after ? instruction->next : instruction->pc;
    writer->is_made_up |= inspect_is_temporary(writer->method, pc, instruction->index);
    write_and_free(writer, inspect_local_name(writer->method, pc, instruction->index));
}

static bool is_this(const Writer *writer, const Operation *operation)
{
    if (operation && operation->instruction.opcode == OP_GETFIELD)
        return g_str_has_prefix(constant_member_name(writer->file, operation->instruction.index),
                                "this$");
    return operation && operation->instruction.opcode == OP_ALOAD_0 &&
           !(writer->method->access & ACC_STATIC);
}

static bool is_shadowed(const Writer *writer, uint32_t pc, Symbol field)
{
    Symbol name, type;
    for (uint32_t slot = 0; slot < writer->method->info->max_locals; slot++)
        if (method_info_local(writer->file, writer->method->info, pc, slot, &name, &type) &&
            name == field)
            return true;
    return false;
}

static bool is_in_scope(const Writer *writer, Symbol class)
{
    const char *own = writer->file->name;
    return g_str_has_prefix(own, class) && (own[strlen(class)] == '$' || !own[strlen(class)]);
}

/* A member's name, after its object or its class wherever the source needs that. */
static void write_member(Writer *writer, const Operation *operation, bool is_static)
{
    const Instruction *instruction = &operation->instruction;
    Symbol class = constant_member_class(writer->file, instruction->index);
    const char *name = constant_member_name(writer->file, instruction->index);
    bool is_implied =
        is_static ? is_in_scope(writer, class) : is_this(writer, operation->inputs[0]);
    bool is_field = operation_family(operation) == FAMILY_FIELD;
    if (instruction->opcode == OP_INVOKESPECIAL && class != writer->file->name) {
        write_text(writer, "super.");
    } else if (!is_implied || (is_field && is_shadowed(writer, instruction->pc, name))) {
        if (is_static)
            write_class(writer, class);
        else
            write_input(writer, operation, 0, BINDS_PRIMARY, 0);
        write_text(writer, ".");
    }
    if (g_str_has_prefix(name, "val$") && instruction->opcode == OP_GETFIELD)
        name += strlen("val$"); /* a captured variable */
    writer->is_made_up |= strchr(name, '$') != NULL;
    write_text(writer, name);
}

static void write_arguments(Writer *writer, const Operation *call, int slot)
{
    const char *first = constant_member_descriptor(writer->file, call->instruction.index) + 1;
    write_text(writer, "(");
    for (const char *type = first; *type != ')'; type = descriptor_next(type)) {
        write_text(writer, type == first ? "" : ", ");
        write_input(writer, call, slot, BINDS_ANY, *type);
        slot += kind_slots(*type);
    }
    write_text(writer, ")");
}

/* The recipe of a concatenation has \1 for each operand, between its literal parts. */
static void write_concatenation(Writer *writer, const Operation *call, const char *recipe)
{
    const char *type = constant_member_descriptor(writer->file, call->instruction.index) + 1;
    int slot = 0;
    for (const char *rest = recipe; *rest;) {
        write_text(writer, rest == recipe ? "" : " + ");
        if (*rest == '\1' && *type != ')') {
            write_input(writer, call, slot, BINDS_PRODUCT, *type);
            slot += kind_slots(*type);
            type = descriptor_next(type);
            rest++;
        } else {
            g_autofree char *literal = g_strndup(rest, 1 + strcspn(rest + 1, "\1"));
            write_string(writer, literal);
            rest += strlen(literal);
        }
    }
}

/* NULL unless the operation joins strings. */
static const char *recipe_of(const ClassFile *file, const Operation *operation)
{
    uint16_t index = operation->instruction.index;
    if (operation->instruction.opcode != OP_INVOKEDYNAMIC ||
        constant_member_name(file, index) != SYMBOL("makeConcatWithConstants"))
        return NULL;
    const BootstrapMethod *bootstrap = &file->bootstraps[file->constants[index].first];
    return bootstrap->argument_count &&
                   constant_tag(file, bootstrap->arguments[0]) == CONSTANT_STRING
               ? file->constants[bootstrap->arguments[0]].text
               : NULL;
}

static void write_constructor(Writer *writer, const Operation *call)
{
    Symbol class = constant_member_class(writer->file, call->instruction.index);
    if (is_this(writer, call->inputs[0])) {
        write_text(writer, class == writer->file->name ? "this" : "super");
    } else {
        write_text(writer, "new ");
        write_class(writer, class);
    }
    write_arguments(writer, call, 1);
}

static void write_call(Writer *writer, const Operation *call, Precedence least)
{
    uint8_t opcode = call->instruction.opcode;
    if (recipe_of(writer->file, call)) {
        write_concatenation(writer, call, recipe_of(writer->file, call));
    } else if (opcode == OP_INVOKEDYNAMIC) {
        bool gives_object = operation_kind(writer->method, call) == 'L';
        writer->is_made_up |= !gives_object; /* a switch on patterns, or a record's method */
        write_text(writer, "λ");
    } else if (operation_is_boxing(writer->method, call)) {
        write_operation(writer, call->inputs[0], least);
    } else if (constant_member_name(writer->file, call->instruction.index) == SYMBOL("<init>")) {
        write_constructor(writer, call);
    } else {
        write_member(writer, call, opcode == OP_INVOKESTATIC);
        write_arguments(writer, call, opcode != OP_INVOKESTATIC);
    }
}

/* Widening is nearly always implied, so only casts that narrow are written. */
static bool narrows(uint8_t opcode)
{
    return opcode == OP_L2I || opcode == OP_F2I || opcode == OP_F2L ||
           (opcode >= OP_D2I && opcode <= OP_I2S);
}

static void write_bare(Writer *writer, const Operation *operation, Precedence least)
{
    const Instruction *instruction = &operation->instruction;
    uint8_t opcode = instruction->general;
    switch (opcode) {
    case OP_ACONST_NULL:
        write_text(writer, "null");
        break;
    case OP_SIPUSH:
    case OP_LCONST_0 ... OP_DCONST_1:
        g_string_append_printf(writer->text, "%d", instruction->value);
        break;
    case OP_LDC:
        write_constant(writer, instruction->index);
        break;
    case OP_ILOAD ... OP_ALOAD:
    case OP_ISTORE ... OP_ASTORE:
    case OP_IINC:
        write_local(writer, operation);
        break;
    case OP_IALOAD ... OP_SALOAD:
    case OP_IASTORE ... OP_SASTORE:
        write_input(writer, operation, 0, BINDS_PRIMARY, 0);
        write_text(writer, "[");
        write_input(writer, operation, 1, BINDS_ANY, 0);
        write_text(writer, "]");
        break;
    case OP_ARRAYLENGTH:
        write_input(writer, operation, 0, BINDS_PRIMARY, 0);
        write_text(writer, ".length");
        break;
    case OP_GETSTATIC ... OP_PUTFIELD:
        write_member(writer, operation, opcode <= OP_PUTSTATIC);
        break;
    case OP_INVOKEVIRTUAL ... OP_INVOKEDYNAMIC:
        write_call(writer, operation, least);
        break;
    case OP_NEW:
        write_operation(writer, operation->constructor, least);
        break;
    case OP_INEG ... OP_DNEG:
        write_text(writer, "-");
        write_input(writer, operation, 0, BINDS_PRIMARY, 0);
        break;
    case OP_I2L ... OP_I2S:
    case OP_CHECKCAST:
        if (narrows(opcode))
            g_string_append_printf(
                writer->text, "(%s) ",
                kind_name(opcode >= OP_I2B ? "BCS"[opcode - OP_I2B] : *opcode_info[opcode].pushes));
        write_input(writer, operation, 0, narrows(opcode) ? BINDS_UNARY : least, 0);
        break;
    case OP_INSTANCEOF:
        write_input(writer, operation, 0, BINDS_RELATION, 0);
        write_text(writer, " instanceof ");
        write_class(writer, writer->file->constants[instruction->index].text);
        break;
    default:
        write_text(writer, "…");
    }
}

static void write_operation(Writer *writer, const Operation *operation, Precedence least)
{
    if (!operation || ++writer->parts > MOST_PARTS) {
        write_text(writer, "…");
        return;
    }
    uint8_t opcode = operation->instruction.opcode;
    const char *sign = NULL;
    Precedence precedence = recipe_of(writer->file, operation) ? BINDS_SUM
                            : opcode == OP_INSTANCEOF          ? BINDS_RELATION
                                                               : BINDS_PRIMARY;
    for (size_t i = 0; i < G_N_ELEMENTS(binary_operators); i++) {
        if (opcode >= binary_operators[i].first && opcode <= binary_operators[i].last) {
            sign = binary_operators[i].sign;
            precedence = binary_operators[i].precedence;
        }
    }
    write_text(writer, precedence < least ? "(" : "");
    if (sign) {
        char kind = operation_kind(writer->method, operation->inputs[0]);
        const Operation *right = operation_last_input(operation);
        bool is_letter =
            kind == 'C' && opcode == OP_ISUB && right && right->instruction.value >= '0';
        write_input(writer, operation, 0, precedence, 0);
        g_string_append_printf(writer->text, " %s ", sign);
        write_input(writer, operation, operation->input_count - 1, precedence + 1,
                    is_letter ? 'C' : 0);
    } else {
        write_bare(writer, operation, least);
    }
    write_text(writer, precedence < least ? ")" : "");
}

static Writer writer_new(const Decompiler *decompiler)
{
    return (Writer){decompiler, decompiler->method, decompiler->method->owner->file,
                    .text = g_string_new(NULL)};
}

char *decompile(const Decompiler *decompiler, const Operation *operation)
{
    Writer writer = writer_new(decompiler);
    write_operation(&writer, operation, BINDS_ANY);
    return g_string_free(writer.text, writer.is_made_up);
}

/* Conditions */

bool operation_is_test(const Operation *operation)
{
    uint8_t opcode = operation ? operation->instruction.opcode : OP_NOP;
    return (opcode >= OP_IFEQ && opcode <= OP_IF_ACMPNE) || opcode == OP_IFNULL ||
           opcode == OP_IFNONNULL;
}

/* A do-while loop jumps back if its condition is true. A test that jumps to just after a later one,
 * as `a` does in `a || b`, goes where that one falls through, and so has the opposite sense. */
static bool jumps_if_true(const Method *method, const Operation *branch)
{
    bool is_opposite = false;
    for (int i = 0; i < LONGEST_CHAIN && branch->instruction.target > branch->instruction.pc; i++) {
        const Operation *later = operation_at(method, branch->instruction.target)->previous;
        if (later == branch || !operation_is_test(later))
            return is_opposite;
        is_opposite = !is_opposite;
        branch = later;
    }
    return !is_opposite;
}

BranchTest branch_test(const Method *method, const Operation *branch)
{
    /* In the order of the opcodes, where each is next to its opposite. */
    static const char *const relations[] = {"==", "!=", "<", ">=", ">", "<="};
    uint8_t opcode = branch->instruction.opcode;
    const Operation *input = branch->inputs[0];
    BranchTest test = {branch, .jumps_if_true = jumps_if_true(method, branch)};
    int relation = opcode >= OP_IFNULL ? opcode - OP_IFNULL : (opcode - OP_IFEQ) % 6;
    test.relation = relations[relation ^ !test.jumps_if_true];

    char left = operation_kind(method, input);
    char right = operation_kind(method, operation_last_input(branch));
    if (opcode <= OP_IFLE && input && operation_family(input) == FAMILY_COMPARISON) {
        test.comparison = input;
    } else if (opcode <= OP_IFNE && left == 'Z') {
        test.relation = NULL;
        test.jumps_if_true = opcode == OP_IFNE;
        test.kind = 'Z';
    } else if (branch->input_count == 1) {
        test.constant = opcode <= OP_IFLE ? "0" : "null";
    } else if (left == 'C' || left == 'Z') {
        const Operation *other = branch->inputs[1];
        bool is_constant =
            other && other->instruction.general == OP_SIPUSH && other->instruction.value >= 0;
        test.kind = right == left || is_constant ? left : 0;
    }
    return test;
}

char *decompile_test(const Decompiler *decompiler, const BranchTest *test)
{
    Writer writer = writer_new(decompiler);
    const Operation *comparison = test->comparison;
    write_input(&writer, comparison, 0, test->relation ? BINDS_SHIFT : BINDS_ANY, test->kind);
    if (test->relation)
        g_string_append_printf(writer.text, " %s %s", test->relation, test->constant ?: "");
    if (test->relation && !test->constant)
        write_input(&writer, comparison, comparison->input_count - 1, BINDS_SHIFT, test->kind);
    return g_string_free(writer.text, writer.is_made_up);
}
