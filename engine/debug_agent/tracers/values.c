/* Every value of some variables. A store is seen just before it runs. What a native method or a
 * collection's own code writes is read afterwards. */
#include "engine/debug_agent/tracer.h"

#include "engine/classfile/descriptor.h"
#include "engine/debug_agent/guards.h"
#include "engine/debug_agent/writes.h"
#include "engine/heap/arrays.h"
#include "engine/heap/heap.h"
#include "engine/inspect/answers/answers.h"
#include "engine/inspect/contents.h"
#include "engine/inspect/frames.h"
#include "engine/inspect/java/summaries.h"
#include "engine/inspect/operations.h"
#include "engine/inspect/recent.h"
#include "engine/inspect/topics.h"

enum {
    MOST_SUBJECTS = 8,
    MOST_VALUES = 10000,
    MOST_KEYS_BY_TEXT = 256, /* in a larger map, a key is known only by its identity */
};

#define NO_ITEM INT64_MIN

typedef struct {
    const TraceSubject *subject;
    WriteTarget target; /* of a field or an element */
    bool is_due;        /* it is being written, and is to be read afterwards */

    Object *holder; /* valid until the next collection */
    uint64_t collections;
    bool is_gone;

    int64_t item;     /* the id that a collection's element had last; 0 for null */
    int32_t position; /* where a map had its key last */
    int64_t arrivals; /* at a line */

    char *text;   /* that a watch had last */
    int64_t call; /* in which it was evaluated last, or -1 */
    int line;     /* and where */
} Column;

static struct {
    const TracerSpec *spec;
    Column columns[MOST_SUBJECTS];
    int count;
    GArray *values;   /* of TracedValue, which own their texts */
    GPtrArray *calls; /* the summaries of the followed calls under way, by their numbers */
    GArray *free_calls;
    bool has_entry;
} self;

#define FOR_EACH_COLUMN(each) \
    for (Column *each = self.columns; each < self.columns + self.count; each++)

/* The log */

static void clear_value(void *data)
{
    g_free((char *)((TracedValue *)data)->value);
    g_free((char *)((TracedValue *)data)->call);
}

static bool follows(const Method *method)
{
    FOR_EACH_COLUMN(column)
        if ((column->subject->kind == SUBJECT_LOCAL || column->subject->kind == SUBJECT_WATCH) &&
            column->subject->method_id == method->id)
            return true;
    return false;
}

static void add_value(TracedValue value)
{
    if (self.values->len >= MOST_VALUES && self.spec->keeps_latest)
        g_array_remove_range(self.values, 0, MOST_VALUES / 2);
    g_array_append_val(self.values, value);
    if (self.values->len >= MOST_VALUES && !self.spec->keeps_latest)
        tracer_set_full();
}

/* Takes over `text`. The value is put down to the program's innermost frame, and to the bytecode
 * before its next one if `is_late`. */
static void log_value(const Column *column, uint64_t step, char *text, bool is_late)
{
    const Frame *frame = innermost_own_frame(machine.thread);
    TracedValue value = {(int64_t)step, column - self.columns, text, .line = -1};
    if (frame) {
        uint32_t pc = frame_pc(frame);
        int64_t call = follows(frame->method) ? tracer_current_call(machine.thread) : -1;
        value.line =
            method_line(frame->method, pc - (is_late && pc > 0 && frame == machine.thread->frame));
        value.call = call >= 0 ? g_strdup(self.calls->pdata[call]) : call_summary(frame, false);
    }
    add_value(value);
}

/* Locals */

static bool is_in_frame(const TraceSubject *subject, const Thread *thread, const Frame *frame)
{
    if (!subject->thread)
        return true;
    int64_t depth = 0;
    for (const Frame *caller = frame_caller(thread, frame);
         thread->id == subject->thread && caller && depth <= subject->depth;
         caller = frame_caller(thread, caller))
        depth++;
    return thread->id == subject->thread && depth == subject->depth;
}

static bool is_named(const TraceSubject *subject, const Method *method, uint32_t pc, uint32_t slot)
{
    g_autofree char *name = inspect_local_name(method, pc, slot);
    return g_str_equal(name, subject->name);
}

static bool stores_local(const TraceSubject *subject, const Method *method, uint32_t pc)
{
    if (method->id != subject->method_id)
        return false;
    Instruction instruction = instruction_decode(method->info->code, pc);
    return (opcode_info[instruction.opcode].family == FAMILY_STORE ||
            instruction.opcode == OP_IINC) &&
           (is_named(subject, method, instruction.next, instruction.index) ||
            is_named(subject, method, pc, instruction.index));
}

static void log_parameter(const Column *column, const Frame *frame, const char *call)
{
    const Method *method = frame->method;
    bool has_this = !(method->access & ACC_STATIC);
    const char *type = method->descriptor + 1;
    for (uint32_t slot = 0; slot < method->argument_slots;) {
        char kind = has_this && slot == 0 ? 'L' : *type;
        if (is_named(column->subject, method, 0, slot))
            add_value((TracedValue){(int64_t)machine.steps, column - self.columns,
                                    value_summary(frame->slots[slot], kind), method_line(method, 0),
                                    g_strdup(call)});
        type = has_this && slot == 0 ? type : descriptor_next(type);
        slot += kind_slots(kind);
    }
}

static int64_t enter(const Thread *thread, const Frame *frame, bool is_new)
{
    char *summary = call_summary(frame, is_new);
    FOR_EACH_COLUMN(column) {
        const TraceSubject *subject = column->subject;
        column->call = subject->method_id == frame->method->id ? -1 : column->call;
        if (!is_new || subject->kind != SUBJECT_LOCAL || subject->method_id != frame->method->id ||
            !is_in_frame(subject, thread, frame))
            continue;
        if (subject->thread) { /* the values so far were another call's */
            g_array_set_size(self.values, 0);
            self.has_entry = true;
        }
        log_parameter(column, frame, summary);
    }
    if (self.free_calls->len == 0) {
        g_ptr_array_add(self.calls, summary);
        return self.calls->len - 1;
    }
    int64_t call = g_array_index(self.free_calls, int64_t, self.free_calls->len - 1);
    g_array_set_size(self.free_calls, self.free_calls->len - 1);
    self.calls->pdata[call] = summary;
    return call;
}

static void leave(int64_t call, Object *exception)
{
    g_free(self.calls->pdata[call]);
    g_array_append_val(self.free_calls, call);
}

/* Reading the heap */

/* NULL before it is made and after it has died. Finding it walks the heap, so that is done only
 * when it may have moved. */
static Object *holder_of(Column *column)
{
    int64_t id = column->subject->object;
    uint64_t next = mark_serial((id < 0 ? heap.system : heap.program).next_mark);
    if (column->is_gone || (uint64_t)ABS(id) >= next)
        return NULL;
    if (!column->holder || column->collections != heap_collection_count()) {
        inspect_forget_objects();
        column->holder = inspect_find_object(id);
        column->collections = heap_collection_count();
        column->is_gone = !column->holder;
    }
    return column->holder;
}

static void log_written(Column *column)
{
    char kind = 0;
    Object *holder = column->subject->object ? holder_of(column) : NULL;
    const void *address = write_target_address(&column->target, holder, &kind);
    if (address)
        log_value(column, machine.steps, value_summary(value_get(address, kind), kind), true);
}

static bool is_key(const Value *wanted, const Object *key, bool by_text)
{
    if (!key || object_id(key) == value_reference(*wanted))
        return key || wanted->kind == VALUE_NULL;
    g_autofree char *label = by_text ? inspect_label(key) : NULL;
    /* A label that is cut short, or names no more than a class, does not tell keys apart. */
    return label && wanted->text && g_str_equal(label, wanted->text) && strpbrk(label, "\"(") &&
           !strstr(label, "…");
}

/* Looks among `limit` elements from `first`. */
static bool find_item(Column *column, int32_t first, int32_t limit, Object **item)
{
    const Object *collection = holder_of(column);
    Contents contents;
    if (!collection ||
        !contents_read(collection, (ContentsRequest){first, limit, .for_picture = true}, &contents))
        return false;
    g_autoptr(GPtrArray) items = contents.items;
    for (guint i = 0; i + contents.is_map < items->len; i += 2) {
        if (contents.is_map &&
            !is_key(&column->subject->key, items->pdata[i], contents.length <= MOST_KEYS_BY_TEXT))
            continue;
        column->position = first + (int32_t)i / 2;
        *item = items->pdata[i + contents.is_map];
        return true;
    }
    return false;
}

static void sample_item(Column *column, bool logs)
{
    Object *item = NULL;
    bool is_there = find_item(column, column->position, 1, &item) ||
                    (column->subject->key.kind && find_item(column, 0, INT32_MAX / 2, &item));
    int64_t id = !is_there ? NO_ITEM : item ? object_id(item) : 0;
    if (id != column->item && logs && !column->is_gone)
        log_value(column, machine.steps, is_there ? value_summary((Slot){.ref = item}, 'L') : NULL,
                  true);
    column->item = id;
}

/* A change within one call is put down to the line that ran before. */
static void sample_watch(Column *column)
{
    const Frame *frame = machine.thread->frame;
    int64_t call = tracer_current_call(machine.thread);
    int line = method_line(frame->method, frame_pc(frame));
    g_autofree char *text = NULL;
    if (watch_evaluate(symbol_of(column->subject->name), &text) &&
        g_strcmp0(text, column->text) != 0) {
        add_value((TracedValue){(int64_t)machine.steps, column - self.columns, g_strdup(text),
                                call == column->call ? column->line : line,
                                g_strdup(call >= 0 ? self.calls->pdata[call] : "")});
        g_free(column->text);
        column->text = g_steal_pointer(&text);
    }
    column->call = call;
    column->line = line;
}

/* Watching */

static bool follows_call_that_may_change_collection(const Method *method, uint32_t pc)
{
    const Operation *operation = method->owner->is_user ? operation_at(method, pc) : NULL;
    const Operation *call = operation ? operation->previous : NULL;
    if (!call || operation_family(call) != FAMILY_INVOKE ||
        call->instruction.opcode == OP_INVOKEDYNAMIC)
        return false;
    Symbol class = constant_member_class(method->owner->file, call->instruction.index);
    return class == SYMBOL("java/lang/Iterable") ||
           !(g_str_has_prefix(class, "java/lang/") || g_str_has_prefix(class, "java/io/"));
}

static bool concerns(const Column *column, const Method *method, uint32_t pc)
{
    const TraceSubject *subject = column->subject;
    switch (subject->kind) {
    case SUBJECT_LOCAL:
        return stores_local(subject, method, pc);
    case SUBJECT_ITEM:
        return follows_call_that_may_change_collection(method, pc);
    case SUBJECT_WATCH:
        return method->id == subject->method_id && inspect_starts_line(method, pc);
    case SUBJECT_LINE:
        return method->owner->is_user && method_line(method, pc) == subject->line &&
               inspect_starts_line(method, pc) &&
               class_comes_from_file(method->owner, subject->name);
    default:
        return write_is_possible(&column->target, method, pc);
    }
}

/* A bit for each column. */
static uint32_t tag_of(const Method *method, uint32_t pc)
{
    uint32_t tag = 0;
    FOR_EACH_COLUMN(column)
        tag |= (uint32_t)concerns(column, method, pc) << (column - self.columns);
    return tag;
}

static void log_store(const Column *column, const Operation *operation)
{
    Store store = inspect_next_store(&operation->instruction);
    if (store.kind)
        log_value(column, machine.steps + 1, value_summary(store.value, store.kind), false);
}

static void before_write(Column *column, const Operation *operation)
{
    const Slot *inputs =
        frame_operands(machine.thread->frame) + operation->stack_depth - operation->input_count;
    if (!write_hits(&column->target, &operation->instruction, inputs))
        return;
    if (operation_family(operation) == FAMILY_INVOKE) {
        column->is_due = true;
        tracer_wake();
    } else if (operation->instruction.opcode != OP_AASTORE ||
               array_accepts(inputs[0].ref, inputs[2].ref)) {
        log_store(column, operation);
    }
}

static void before(uint32_t tag)
{
    const Frame *frame = machine.thread->frame;
    const Operation *operation = operation_at(frame->method, frame_pc(frame));
    for (; tag; tag &= tag - 1) {
        Column *column = &self.columns[__builtin_ctz(tag)];
        SubjectKind kind = column->subject->kind;
        if (kind == SUBJECT_LINE)
            log_value(column, machine.steps,
                      g_strdup_printf("%" G_GINT64_FORMAT, ++column->arrivals), false);
        else if (kind == SUBJECT_ITEM)
            sample_item(column, true);
        else if (kind == SUBJECT_WATCH)
            sample_watch(column);
        else if (kind != SUBJECT_LOCAL)
            before_write(column, operation);
        else if (is_in_frame(column->subject, machine.thread, frame))
            log_store(column, operation);
    }
}

static bool is_in_heap(const Column *column)
{
    return column->subject->kind == SUBJECT_FIELD || column->subject->kind == SUBJECT_ELEMENT;
}

static void on_native_write(Object *holder, const void *start, size_t size)
{
    FOR_EACH_COLUMN(column) {
        if (is_in_heap(column) && write_covers(&column->target, holder, start, size)) {
            column->is_due = true;
            tracer_wake();
        }
    }
}

static void log_those_due(void)
{
    FOR_EACH_COLUMN(column) {
        if (column->is_due)
            log_written(column);
        column->is_due = false;
    }
}

static WriteTarget target_of(const TraceSubject *subject)
{
    if (subject->kind == SUBJECT_ELEMENT)
        return (WriteTarget){.object = subject->object,
                             .index = subject->index,
                             .store = array_store_opcode(subject->class)};
    g_autofree char *class = g_strdup(subject->class);
    return (WriteTarget){.class = class ? symbol_of(g_strdelimit(class, ".", '/')) : NULL,
                         .field = symbol_of(subject->name),
                         .object = subject->object};
}

static bool start(const TracerSpec *spec)
{
    self.spec = spec;
    self.count = (int)MIN(spec->subjects.count, MOST_SUBJECTS);
    self.values = g_array_new(false, false, sizeof(TracedValue));
    g_array_set_clear_func(self.values, clear_value);
    self.calls = g_ptr_array_new();
    self.free_calls = g_array_new(false, false, sizeof(int64_t));
    bool library = false;
    FOR_EACH_COLUMN(column) {
        const TraceSubject *subject = &spec->subjects.items[column - self.columns];
        *column =
            (Column){subject, target_of(subject),
                     .position = (int32_t)CLAMP(subject->index, 0, INT32_MAX - 1), .call = -1};
        library |= is_in_heap(column);
        if (subject->kind == SUBJECT_ITEM)
            sample_item(column, false);
    }
    return library;
}

const Tracer values_tracer = {
    .start = start,
    .tag = tag_of,
    .before = before,
    .follows = follows,
    .enter = enter,
    .leave = leave,
    .wrote = on_native_write,
    .resume = log_those_due,
};

ValuesReply inspect_values(const ValuesParams *params)
{
    if (!self.values)
        return (ValuesReply){0};
    /* The search for a last write goes span by span, and each starts from what it finds. */
    bool is_in_library = !stop_context.ended && !stop_context.event &&
                         innermost_own_frame(machine.thread) != machine.thread->frame;
    FOR_EACH_COLUMN(column)
        if (column->subject->kind == SUBJECT_ITEM && (self.spec->keeps_latest || !is_in_library))
            sample_item(column, true);
    gsize first = (gsize)CLAMP(params->first, 0, self.values->len);
    return (ValuesReply){
        .values = {(TracedValue *)self.values->data + first, self.values->len - first},
        .has_entry = self.has_entry,
    };
}
