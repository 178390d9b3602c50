/* What the latest lines did, in Java. Each of the program's bytecodes leaves a note with the values
 * that it used. A query reads one frame's notes, and has the decompiler name what they are about.
 * It reads none from before STATEMENT_HORIZON, so its answer depends on the moment alone. */
#include "engine/debug_agent/tracer.h"

#include "engine/classfile/descriptor.h"
#include "engine/inspect/java/decompiler.h"
#include "engine/inspect/java/summaries.h"
#include "engine/inspect/recent.h"
#include "engine/inspect/topics.h"
#include "engine/inspect/values.h"
#include "engine/loader/loading.h"
#include "engine/protocol/moment.h"

enum {
    MOST_NOTES = STATEMENT_HORIZON + STATEMENT_MARGIN,
    MOST_LINES = 12,
    MOST_EFFECTS = 6,     /* of one line */
    MOST_LOOK_BACK = 256, /* notes, for where an operand came from */
};

typedef struct {
    int64_t step;
    uint32_t thread, method_id;
    ptrdiff_t depth;
    const Operation *operation;
    char **inputs; /* by slot, NULL where there is no need; or NULL */
    char *before;  /* what a store replaces */
    char *value;   /* what it stores */
    char *top;     /* what the call before it returned, or the exception that it handles */
    char *call;    /* at a method's first bytecode */
    int caller_line;
} Note;

static Note *notes; /* a ring */
static int64_t note_count;

/* Taking notes */

static void note_clear(Note *note)
{
    for (int i = 0; note->inputs && i < note->operation->input_count; i++)
        g_free(note->inputs[i]);
    g_free((void *)note->inputs);
    g_free(note->before);
    g_free(note->value);
    g_free(note->top);
    g_free(note->call);
}

static void note_input(Note *note, int slot, char *text)
{
    note->inputs = note->inputs ?: g_new0(char *, note->operation->input_count);
    note->inputs[slot] = text;
}

static const char *descriptor_of(const Method *method, const Operation *operation)
{
    return constant_member_descriptor(method->owner->file, operation->instruction.index);
}

static bool is_plain_call(const Method *method, const Operation *operation)
{
    return operation && operation_family(operation) == FAMILY_INVOKE &&
           operation->instruction.opcode != OP_INVOKEDYNAMIC &&
           !operation_is_boxing(method, operation);
}

static bool is_store(const Operation *operation)
{
    uint8_t opcode = operation->instruction.opcode;
    return operation_family(operation) == FAMILY_STORE || opcode == OP_IINC ||
           opcode == OP_PUTFIELD || opcode == OP_PUTSTATIC ||
           (opcode >= OP_IASTORE && opcode <= OP_SASTORE);
}

static bool is_switch(const Operation *operation)
{
    return opcode_info[operation->instruction.opcode].flags & OPCODE_SWITCHES;
}

/* A lambda, or a long array in a variable, reads better as it is written, so it is not noted. */
static void note_arguments(Note *note, const Method *method, const Slot *inputs)
{
    const Operation *call = note->operation;
    int slot = call->instruction.opcode != OP_INVOKESTATIC;
    for (const char *type = descriptor_of(method, call) + 1; *type != ')';
         type = descriptor_next(type)) {
        const Operation *input = call->inputs[slot];
        const Object *object = kind_is_reference(*type) ? inputs[slot].ref : NULL;
        bool is_variable = input && (operation_family(input) == FAMILY_LOAD ||
                                     operation_family(input) == FAMILY_FIELD);
        bool is_lambda = object && input && input->instruction.opcode == OP_INVOKEDYNAMIC &&
                         object_class(object)->name != SYMBOL("java/lang/String");
        if (!is_lambda && !(is_variable && object && object_is_long(object)))
            note_input(note, slot, value_summary(inputs[slot], *type));
        slot += kind_slots(*type);
    }
}

static void note_sides(Note *note, const Slot *inputs, char kind)
{
    int last = note->operation->input_count - 1;
    note_input(note, 0, value_summary(inputs[0], kind));
    if (last >= kind_slots(kind))
        note_input(note, last, value_summary(inputs[kind_slots(kind)], kind));
}

static void note_values(Note *note, const Method *method, const Slot *inputs)
{
    const Operation *operation = note->operation;
    uint8_t opcode = operation->instruction.opcode;
    if (opcode == OP_AALOAD || (opcode >= OP_IASTORE && opcode <= OP_SASTORE))
        note_input(note, 1, value_summary(inputs[1], 'I'));
    if (is_store(operation)) {
        Store store = inspect_next_store(&operation->instruction);
        note->value = store.kind ? value_summary(store.value, store.kind) : NULL;
        note->before = store.has_before ? value_summary(store.before, store.kind) : NULL;
    } else if (is_plain_call(method, operation)) {
        note_arguments(note, method, inputs);
    } else if (operation_is_test(operation)) {
        note_sides(note, inputs, branch_test(method, operation).kind ?: *opcode_info[opcode].pops);
    } else if (operation_family(operation) == FAMILY_COMPARISON) {
        note_sides(note, inputs, *opcode_info[opcode].pops);
    } else if (is_switch(operation)) {
        note_sides(note, inputs, operation_kind(method, operation->inputs[0]) == 'C' ? 'C' : 'I');
    }
}

/* Where the running thread is, and what has brought it there. */
static Note note_of_arrival(void)
{
    const Thread *thread = machine.thread;
    const Method *method = thread->frame->method;
    const Operation *operation = operation_at(method, frame_pc(thread->frame));
    const Slot *top = frame_operands(thread->frame) + operation->stack_depth;
    Note note = {(int64_t)machine.steps, thread->id, method->id, thread->stack_end - thread->frame,
                 .operation = operation};
    if (operation->instruction.pc == 0) {
        const Frame *caller = frame_caller(thread, thread->frame);
        note.call = call_summary(thread->frame, true);
        if (caller && caller->method->owner->is_user)
            note.caller_line = method_line(caller->method, frame_pc(caller));
    }
    if (operation->is_handler) {
        note.top = top[-1].ref ? g_strdup(short_type_name(object_class(top[-1].ref)->name)) : NULL;
    } else if (is_plain_call(method, operation->previous)) {
        char kind = operation_kind(method, operation->previous);
        note.top = kind == 'V' ? NULL : value_summary(top[-kind_slots(kind)], kind);
    }
    return note;
}

static bool start(const TracerSpec *spec)
{
    notes = g_new0(Note, MOST_NOTES);
    return false;
}

static uint32_t tag_of(const Method *method, uint32_t pc)
{
    return method->owner->is_user;
}

static void take_note(uint32_t tag)
{
    const Frame *frame = machine.thread->frame;
    Note *note = &notes[note_count++ % MOST_NOTES];
    note_clear(note);
    *note = note_of_arrival();
    note_values(note, frame->method,
                frame_operands(frame) + note->operation->stack_depth -
                    note->operation->input_count);
}

const Tracer statements_tracer = {.start = start, .tag = tag_of, .before = take_note};

/* Reading them */

/* One frame's notes, newest first. The first is of the bytecode that has yet to run. */
typedef struct {
    const Method *method;
    GPtrArray *notes;
    guint at; /* the one being described */
} Reader;

static const Note *note_at(const Reader *reader, guint index)
{
    return reader->notes->pdata[index];
}

static bool may_lead_to(const Method *method, const Note *note, const Note *next)
{
    const Instruction *instruction = &note->operation->instruction;
    if (note->depth != next->depth || note->method_id != next->method_id)
        return false;
    for (int i = 0; i < instruction_target_count(instruction); i++)
        if (instruction_target(method->info->code, instruction, i) == 0)
            return true;
    return next->operation->instruction.pc > 0;
}

static void gather_notes(Reader *reader, const Note *now)
{
    const Note *next = now;
    g_ptr_array_add(reader->notes, (void *)now);
    for (int64_t i = note_count; i-- > MAX(0, note_count - MOST_NOTES);) {
        const Note *note = &notes[i % MOST_NOTES];
        if (note->step < now->step - STATEMENT_HORIZON)
            return;
        if (note->step >= now->step || note->thread != now->thread || note->depth > now->depth)
            continue;
        if (!may_lead_to(reader->method, note, next))
            return;
        g_ptr_array_add(reader->notes, (void *)(next = note));
    }
}

/* The latest run of an operation, up to the note being described; or NULL. */
static const Note *note_of(const Reader *reader, const Operation *operation)
{
    for (guint i = reader->at; i < MIN(reader->notes->len, reader->at + MOST_LOOK_BACK); i++)
        if (note_at(reader, i)->operation == operation)
            return note_at(reader, i);
    return NULL;
}

/* data[i] becomes data[0]. */
static const char *known_index(const Operation *operation, int slot, const void *data)
{
    const Note *note =
        operation_family(operation) == FAMILY_ARRAY ? note_of(data, operation) : NULL;
    return note && note->inputs ? note->inputs[slot] : NULL;
}

/* fib(n - 1) becomes fib(3), and i < n becomes 99 < 99. */
static const char *known_input(const Operation *operation, int slot, const void *data)
{
    const Note *note = data;
    return note && note->operation == operation && note->inputs ? note->inputs[slot] : NULL;
}

static const char *text_of(const Reader *reader, const Operation *operation, Substitute substitute,
                           const void *data)
{
    return reply_keep(decompile(&(Decompiler){reader->method, substitute, data}, operation));
}

static bool is_new_array(const Operation *operation)
{
    return operation && (operation->instruction.opcode == OP_NEWARRAY ||
                         operation->instruction.opcode == OP_ANEWARRAY);
}

static LineEffect store_effect(const Reader *reader, const Note *note)
{
    const Method *method = reader->method;
    const Operation *store = note->operation;
    Symbol name, type;
    /* The cells of {1, 2, 3} have no name, and a variable that is being declared has no past. */
    if (!note->value || (operation_family(store) == FAMILY_ARRAY && is_new_array(store->inputs[0])))
        return (LineEffect){0};
    bool is_declaration =
        operation_family(store) == FAMILY_STORE &&
        method_info_local(method->owner->file, method->info, store->instruction.next,
                          store->instruction.index, &name, &type) &&
        !method_info_local(method->owner->file, method->info, store->instruction.pc,
                           store->instruction.index, &name, &type);
    return (LineEffect){EFFECT_STORE, text_of(reader, store, known_index, reader),
                        .before = is_declaration ? NULL : note->before, .value = note->value};
}

static bool calls(const Method *method, const Operation *operation, Symbol name)
{
    return is_plain_call(method, operation) &&
           constant_member_name(method->owner->file, operation->instruction.index) == name;
}

/* "a == a", whatever the a. */
static bool has_equal_sides(const char *comparison)
{
    size_t length = strlen(comparison), side = (length - MIN(length, strlen(" == "))) / 2;
    return side > 0 && comparison[side] == ' ' &&
           strncmp(comparison, comparison + length - side, side) == 0;
}

static LineEffect condition_effect(const Reader *reader, const Note *note, const Note *next)
{
    const Method *method = reader->method;
    const Operation *branch = note->operation, *input = branch->inputs[0];
    BranchTest test = branch_test(method, branch);
    bool jumped = next->operation->instruction.pc == branch->instruction.target;
    bool is_true = jumped == test.jumps_if_true;
    const char *subject = reply_keep(decompile_test(&(Decompiler){.method = method}, &test));
    if (!subject && !is_true &&
        (branch->instruction.opcode == OP_IF_ICMPGE || calls(method, input, SYMBOL("hasNext"))))
        return (LineEffect){EFFECT_EXHAUSTION, .subject = ""};
    /* A call speaks for itself, and a branch that goes nowhere does not show its condition. */
    if (!subject || !input || (!test.relation && is_plain_call(method, input)) ||
        branch->instruction.target == branch->instruction.next)
        return (LineEffect){0};

    const Note *sides = test.relation ? note_of(reader, test.comparison) : NULL;
    const char *comparison =
        sides ? reply_keep(decompile_test(&(Decompiler){method, known_input, sides}, &test)) : NULL;
    /* "null == null" says nothing new. */
    if (comparison && (g_str_equal(comparison, subject) || (g_strcmp0(test.constant, "null") == 0 &&
                                                            g_str_has_prefix(comparison, "null "))))
        comparison = NULL;
    uint8_t opcode = branch->instruction.opcode;
    bool are_two_objects = opcode == (jumped ? OP_IF_ACMPNE : OP_IF_ACMPEQ);
    return (LineEffect){
        EFFECT_CONDITION, subject, .value = is_true ? "true" : "false", .comparison = comparison,
        .only_look_alike = are_two_objects && comparison && has_equal_sides(comparison)};
}

static bool is_own_class(const Method *method, Symbol name)
{
    const Class *class = class_find_loaded(method->owner->loader, name);
    return name == method->owner->name || (class && class->is_user);
}

/* `note` is NULL if the call began before the horizon. */
static LineEffect call_effect(const Reader *reader, const Operation *call, const Note *note,
                              const Note *next)
{
    const Method *method = reader->method;
    Symbol class = constant_member_class(method->owner->file, call->instruction.index);
    uint8_t after = next->operation->instruction.opcode;
    bool is_constructor = calls(method, call, SYMBOL("<init>"));
    bool is_used = next->top && after != OP_POP && after != OP_POP2 &&
                   !(operation_kind(method, call) == 'Z' && operation_is_test(next->operation));
    return (LineEffect){is_constructor ? EFFECT_CREATION : EFFECT_CALL,
                        text_of(reader, call, known_input, note), .value = next->top,
                        .is_minor = is_constructor || (is_used && !is_own_class(method, class))};
}

/* Its subject is NULL if there is nothing to tell. */
static LineEffect effect_of(const Reader *reader)
{
    const Note *note = note_at(reader, reader->at), *next = note_at(reader, reader->at - 1);
    const Operation *operation = note->operation;
    if (next->operation->is_handler)
        return (LineEffect){EFFECT_CATCH, .subject = "", .value = next->top};
    if (is_store(operation))
        return store_effect(reader, note);
    if (operation_is_test(operation))
        return condition_effect(reader, note, next);
    if (is_plain_call(reader->method, operation))
        return call_effect(reader, operation, note, next);
    if (is_switch(operation) && operation->inputs[0])
        return (LineEffect){EFFECT_CHOICE, text_of(reader, operation->inputs[0], NULL, NULL),
                            .value = note->inputs[0]};
    return (LineEffect){0};
}

static int line_of(const Reader *reader, const Operation *operation)
{
    return method_line(reader->method, operation->instruction.pc);
}

static void prepend_effect(LineRun *line, LineEffect effect)
{
    if (!effect.subject)
        return;
    line->effects_omitted = line->effects.count == MOST_EFFECTS;
    if (line->effects_omitted)
        return;
    REPLY_ADD(line->effects, effect);
    memmove(line->effects.items + 1, line->effects.items,
            (line->effects.count - 1) * sizeof effect);
    line->effects.items[0] = effect;
}

/* A call that outlasted the horizon has left only its result, or its exception, in the oldest note.
 * The other arm of a `?:` may lead to the same place, so the call must have pushed the operand. */
static const Operation *forgotten_call(const Reader *reader, LineEffect *effect)
{
    const Note *oldest = note_at(reader, reader->notes->len - 1);
    const Operation *operation = oldest->operation, *call = operation->previous;
    bool is_joined = false;
    FOR_EACH_OPERATION(each, reader->method)
        is_joined |= instruction_target_count(&each->instruction) > 0 &&
                     each->instruction.target == operation->instruction.pc;
    if (operation->is_handler) {
        *effect = (LineEffect){EFFECT_CATCH, .subject = "", .value = oldest->top};
        return operation;
    }
    if (!is_plain_call(reader->method, call) || (is_joined && oldest->top))
        return NULL;
    /* Had a jump led here, there would be a note of it, unless it lies just beyond the horizon. */
    if (is_joined && oldest->step == note_at(reader, 0)->step - STATEMENT_HORIZON)
        return NULL;
    *effect = call_effect(reader, call, NULL, oldest);
    return call;
}

/* The entry for an operation's line: the last, if it goes on, or a new one. NULL to stop. */
static LineRun *line_for(StatementReply *reply, int number, bool continues)
{
    LineRun *last = reply->lines.count ? &reply->lines.items[reply->lines.count - 1] : NULL;
    if (last && last->line == number && continues)
        return last;
    FOR_EACH_ITEM(line, reply->lines)
        if (line->line == number)
            return NULL;
    if (reply->lines.count == MOST_LINES)
        return NULL;
    REPLY_ADD(reply->lines, (LineRun){.line = number});
    return &reply->lines.items[reply->lines.count - 1];
}

static void read_lines(Reader *reader, StatementReply *reply)
{
    bool continues = false;
    for (reader->at = 1; reader->at < reader->notes->len; reader->at++) {
        const Operation *operation = note_at(reader, reader->at)->operation;
        LineRun *line = line_for(reply, line_of(reader, operation), continues);
        if (!line)
            return;
        if (!line->effects_omitted)
            prepend_effect(line, effect_of(reader));
        continues = !inspect_starts_line(reader->method, operation->instruction.pc);
    }
    LineEffect effect;
    const Operation *call = forgotten_call(reader, &effect);
    LineRun *line = call ? line_for(reply, line_of(reader, call), continues) : NULL;
    if (line && !line->effects_omitted)
        prepend_effect(line, effect);
}

/* NULL unless the program's own code runs next at that step. */
static const Note *note_for_step(int64_t step)
{
    for (int64_t i = note_count;
         step < (int64_t)machine.steps && i-- > MAX(0, note_count - MOST_NOTES);)
        if (notes[i % MOST_NOTES].step <= step)
            return notes[i % MOST_NOTES].step == step ? &notes[i % MOST_NOTES] : NULL;
    if (step != (int64_t)machine.steps || stop_context.ended || stop_context.event ||
        !machine.thread->frame->method->owner->is_user)
        return NULL;
    const Note *now = REPLY_COPY(note_of_arrival());
    reply_keep(now->top);
    reply_keep(now->call);
    return now;
}

StatementReply inspect_statement(const StatementParams *params)
{
    const Note *now = notes ? note_for_step(params->step) : NULL;
    const Method *method = now ? method_table[now->method_id] : NULL;
    if (!method || method_line(method, now->operation->instruction.pc) < 0)
        return (StatementReply){0};
    g_autoptr(GPtrArray) frame_notes = g_ptr_array_new();
    Reader reader = {method, frame_notes, 0};
    gather_notes(&reader, now);

    StatementReply reply = {.method_id = method->id};
    read_lines(&reader, &reply);
    if (frame_notes->len == 1) {
        reply.entered = now->call;
        reply.caller_line = now->caller_line;
    }
    return reply;
}
