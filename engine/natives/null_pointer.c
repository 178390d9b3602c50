/* The message of a NullPointerException: what could not be done, and what was null.
 *
 *     Cannot read field "next" because "this.head" is null
 *
 * The second half is found by following the operand back to the instruction that pushed it. */
#include "engine/natives/null_pointer.h"

#include "engine/classfile/instruction.h"
#include "engine/natives/backtrace.h"
#include "engine/natives/settings.h"

enum {
    MAX_DETAIL = 5, /* steps that a description goes back: a.b.c.d.e */
    NO_SOURCE = UINT16_MAX,
    TRACKED_LOCALS = 64,
};

/* What is known before an instruction. */
typedef struct {
    uint64_t written; /* a bit for each local that may have been stored to */
    int depth;
    uint16_t sources[]; /* for each operand slot, the pc that pushed it on every path */
} State;

typedef struct {
    const Method *method;
    const ClassFile *file;
    GPtrArray *states; /* by pc; NULL where control has not come */
    GString *text;
} Analysis;

static State *state_copy(const Analysis *analysis, const State *state)
{
    size_t size = sizeof(State) + sizeof(uint16_t) * (analysis->method->info->max_stack + 4);
    return state ? g_memdup2(state, size) : g_malloc0(size);
}

/* Returns whether that taught us anything. */
static bool merge(Analysis *analysis, uint32_t pc, const State *incoming)
{
    State *state = analysis->states->pdata[pc];
    if (!state) {
        analysis->states->pdata[pc] = state_copy(analysis, incoming);
        return true;
    }
    state->written |= incoming->written;
    for (int i = 0; i < MIN(state->depth, incoming->depth); i++)
        if (state->sources[i] != incoming->sources[i])
            state->sources[i] = NO_SOURCE;
    return false;
}

static void apply(const Analysis *analysis, const Instruction *instruction, State *state)
{
    uint8_t opcode = instruction->general;
    if (opcode >= OP_POP && opcode <= OP_SWAP) {
        Shuffle shuffle = opcode_shuffle(opcode);
        uint16_t taken[4];
        state->depth -= shuffle.taken;
        memcpy(taken, state->sources + state->depth, sizeof(uint16_t) * shuffle.taken);
        for (const char *slot = shuffle.result; *slot; slot++)
            state->sources[state->depth++] = taken[*slot - '0'];
        return;
    }
    if (opcode == OP_CHECKCAST)
        return;
    if (opcode_info[opcode].family == FAMILY_STORE && instruction->index < TRACKED_LOCALS)
        state->written |= UINT64_C(1) << instruction->index;
    StackEffect effect = flow_stack_effect(analysis->file, instruction);
    state->depth -= effect.pops;
    for (int i = 0; i < effect.pushes; i++)
        state->sources[state->depth++] = instruction->pc;
}

static bool follow(Analysis *analysis, const Instruction *instruction)
{
    g_autofree State *state = state_copy(analysis, analysis->states->pdata[instruction->pc]);
    apply(analysis, instruction, state);
    uint8_t flags = opcode_info[instruction->opcode].flags;
    const uint8_t *code = analysis->method->info->code;
    bool learnt = false;
    for (int i = 0; i < instruction_target_count(instruction); i++)
        learnt |= merge(analysis, instruction_target(code, instruction, i), state);
    if (instruction->general == OP_JSR)
        state->depth--;
    if (flags & OPCODE_CONTINUES && instruction->next < analysis->states->len)
        learnt |= merge(analysis, instruction->next, state);
    return learnt;
}

/* Goes through the code in order, as often as it takes to reach `goal`. */
static void analyse(Analysis *analysis, uint32_t goal)
{
    const MethodInfo *info = analysis->method->info;
    g_ptr_array_set_size(analysis->states, (int)info->code_length);
    g_autofree State *entry = state_copy(analysis, NULL);
    merge(analysis, 0, entry);
    entry->depth = 1;
    for (int i = 0; i < info->handler_count; i++) {
        entry->sources[0] = info->handlers[i].handler;
        merge(analysis, info->handlers[i].handler, entry);
    }

    for (bool learnt = true; learnt;) {
        learnt = false;
        for (uint32_t pc = 0; pc < info->code_length;) {
            Instruction instruction = instruction_decode(info->code, pc);
            if (analysis->states->pdata[pc] && pc == goal)
                return;
            if (analysis->states->pdata[pc])
                learnt |= follow(analysis, &instruction);
            pc = instruction.next;
        }
    }
}

/* Object and String go without their package. */
static void append_type_name(GString *text, const char *name)
{
    static const char package[] = "java.lang.";
    bool is_short =
        g_str_has_prefix(name, "java.lang.Object") || g_str_has_prefix(name, "java.lang.String");
    g_string_append(text, is_short ? name + strlen(package) : name);
}

static void append_member(const Analysis *analysis, uint16_t index)
{
    g_autofree char *name = name_with_dots(constant_member_class(analysis->file, index));
    if (g_str_equal(name, "java.lang.Object") || g_str_equal(name, "java.lang.String"))
        append_type_name(analysis->text, name);
    else
        g_string_append(analysis->text, name);
    g_string_append_printf(analysis->text, ".%s", constant_member_name(analysis->file, index));
}

static void append_method(const Analysis *analysis, uint16_t index)
{
    append_member(analysis, index);
    g_string_append_c(analysis->text, '(');
    const char *first = constant_member_descriptor(analysis->file, index) + 1;
    for (const char *type = first; *type != ')'; type = descriptor_next(type)) {
        g_autofree char *name = descriptor_to_source(type);
        g_string_append(analysis->text, type == first ? "" : ", ");
        append_type_name(analysis->text, name);
    }
    g_string_append_c(analysis->text, ')');
}

/* From 1, not counting `this`. */
static int parameter_number(const Method *method, uint32_t slot)
{
    int number = 0;
    uint32_t next = !(method->access & ACC_STATIC);
    for (const char *type = method->descriptor + 1; next <= slot; type = descriptor_next(type)) {
        next += kind_slots(*type);
        number++;
    }
    return number;
}

static void append_local(const Analysis *analysis, uint32_t pc, uint32_t slot, uint64_t written)
{
    const Method *method = analysis->method;
    Symbol name, descriptor;
    bool is_untouched = slot < TRACKED_LOCALS && !(written >> slot & 1);
    if (method_info_local(analysis->file, method->info, pc, slot, &name, &descriptor))
        g_string_append(analysis->text, name);
    else if (slot == 0 && is_untouched && !(method->access & ACC_STATIC))
        g_string_append(analysis->text, "this");
    else if (slot < method->argument_slots && is_untouched)
        g_string_append_printf(analysis->text, "<parameter%d>", parameter_number(method, slot));
    else
        g_string_append_printf(analysis->text, "<local%u>", slot);
}

/* `below` counts slots down from the top of the stack. */
static uint32_t source_of(const Analysis *analysis, uint32_t pc, int below)
{
    const State *state = analysis->states->pdata[pc];
    return state && below < state->depth ? state->sources[state->depth - 1 - below] : NO_SOURCE;
}

/* Appends an operand as the source would write it. False, with nothing appended, if it cannot. */
static bool describe(const Analysis *analysis, uint32_t pc, int below, int detail)
{
    uint32_t source = source_of(analysis, pc, below);
    if (detail == 0 || source == NO_SOURCE)
        return false;
    GString *text = analysis->text;
    Instruction instruction = instruction_decode(analysis->method->info->code, source);
    switch (instruction.general) {
    case OP_ILOAD:
    case OP_ALOAD:
        append_local(analysis, source, instruction.index,
                     ((State *)analysis->states->pdata[pc])->written);
        return true;
    case OP_ACONST_NULL:
        g_string_append(text, "null");
        return true;
    case OP_SIPUSH:
        g_string_append_printf(text, "%d", instruction.value);
        return true;
    case OP_IALOAD:
    case OP_AALOAD:
        g_string_append(text, describe(analysis, source, 1, detail - 1) ? "[" : "<array>[");
        g_string_append(text, describe(analysis, source, 0, detail) ? "]" : "...]");
        return true;
    case OP_GETSTATIC:
        append_member(analysis, instruction.index);
        return true;
    case OP_GETFIELD:
        g_string_append(text, describe(analysis, source, 0, detail - 1) ? "." : "");
        g_string_append(text, constant_member_name(analysis->file, instruction.index));
        return true;
    case OP_INVOKEVIRTUAL ... OP_INVOKEINTERFACE:
        append_method(analysis, instruction.index);
        return true;
    default:
        return false;
    }
}

/* False if the instruction needs no object, so the program made the exception itself. */
static bool describe_failure(const Analysis *analysis, const Instruction *instruction)
{
    static const char *const elements[] = {"int",    "long",         "float", "double",
                                           "object", "byte/boolean", "char",  "short"};
    GString *text = analysis->text;
    uint8_t opcode = instruction->opcode;
    switch (opcode) {
    case OP_IALOAD ... OP_SALOAD:
        g_string_printf(text, "Cannot load from %s array", elements[opcode - OP_IALOAD]);
        return true;
    case OP_IASTORE ... OP_SASTORE:
        g_string_printf(text, "Cannot store to %s array", elements[opcode - OP_IASTORE]);
        return true;
    case OP_ARRAYLENGTH:
        g_string_assign(text, "Cannot read the array length");
        return true;
    case OP_ATHROW:
        g_string_assign(text, "Cannot throw exception");
        return true;
    case OP_MONITORENTER:
    case OP_MONITOREXIT:
        g_string_printf(text, "Cannot %s synchronized block",
                        opcode == OP_MONITORENTER ? "enter" : "exit");
        return true;
    case OP_GETFIELD:
    case OP_PUTFIELD:
        g_string_printf(text, "Cannot %s field \"%s\"", opcode == OP_GETFIELD ? "read" : "assign",
                        constant_member_name(analysis->file, instruction->index));
        return true;
    case OP_INVOKEVIRTUAL:
    case OP_INVOKESPECIAL:
    case OP_INVOKEINTERFACE:
        g_string_assign(text, "Cannot invoke \"");
        append_method(analysis, instruction->index);
        g_string_append_c(text, '"');
        return constant_member_name(analysis->file, instruction->index) != SYMBOL("<init>");
    default:
        return false;
    }
}

/* What was null is always the deepest of the instruction's operands. */
static void describe_cause(const Analysis *analysis, const Instruction *instruction)
{
    int below = flow_stack_effect(analysis->file, instruction).pops - 1;
    uint32_t source = source_of(analysis, instruction->pc, below);
    if (source == NO_SOURCE)
        return;
    GString *text = analysis->text;
    size_t length = text->len;
    bool is_result = opcode_info[analysis->method->info->code[source]].family == FAMILY_INVOKE;
    g_string_append(text, is_result ? " because the return value of \"" : " because \"");
    if (describe(analysis, instruction->pc, below, MAX_DETAIL))
        g_string_append(text, "\" is null");
    else
        g_string_truncate(text, length);
}

char *null_pointer_message(const Object *exception)
{
    uint32_t pc = 0;
    const Method *method = backtrace_origin(exception, &pc);
    if (!settings.explains_null_pointers || !method || !method->info->code)
        return NULL;
    g_autoptr(GPtrArray) states = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GString) text = g_string_new(NULL);
    Analysis analysis = {method, method->owner->file, states, text};
    Instruction instruction = instruction_decode(method->info->code, pc);
    if (!describe_failure(&analysis, &instruction))
        return NULL;
    analyse(&analysis, pc);
    describe_cause(&analysis, &instruction);
    return g_strdup(text->str);
}

static Slot get_message(Slot *args)
{
    g_autofree char *message = null_pointer_message(args[0].ref);
    return message ? ref_slot(string_new(message)) : NO_VALUE;
}

const Native null_pointer_natives[] = {
    {NULL_POINTER, NULL},
    {"getExtendedNPEMessage()L", get_message},
    {0},
};
