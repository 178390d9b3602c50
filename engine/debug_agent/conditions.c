#include "engine/debug_agent/conditions.h"

#include "engine/debug_agent/guards.h"
#include "engine/debug_agent/implicit_breakpoints.h"
#include "engine/inspect/events.h"
#include "engine/inspect/topics.h"
#include "engine/inspect/values.h"

/* How far a step has let go of the frames that it began in. */
enum {
    WIDENED_TO_ANY_METHOD = 1,
    WIDENED_TO_ANYWHERE,
};

/* Reading */

static Symbol optional_symbol(const char *text)
{
    return text ? symbol_of(text) : NULL;
}

static Symbol class_symbol(const char *dotted)
{
    g_autofree char *name = g_strdup(dotted);
    return name ? symbol_of(g_strdelimit(name, ".", '/')) : NULL;
}

static GHashTable *id_set(IntList ids)
{
    GHashTable *set = g_hash_table_new(NULL, NULL);
    FOR_EACH_ITEM(id, ids)
        g_hash_table_add(set, GUINT_TO_POINTER(*id));
    return set;
}

Condition condition_parse(const ConditionRecord *record, bool library)
{
    Condition condition = {.kind = record->kind, .guard = optional_symbol(record->condition)};
    const char *field = record->field ?: "", *kinds = record->event ?: "";
    switch (condition.kind) {
    case CONDITION_STEP:
        condition.step.lines = record->lines;
        condition.step.library = library;
        condition.step.thread = record->thread;
        condition.step.max_depth = record->has_max_depth ? record->max_depth : INT64_MAX;
        condition.step.from_depth = record->from_depth;
        condition.step.methods = record->has_methods ? id_set(record->methods) : NULL;
        break;
    case CONDITION_LINE:
        condition.line.source = record->source ?: "";
        condition.line.line = record->line;
        break;
    case CONDITION_BYTECODE:
        condition.bytecode.class = class_symbol(record->class);
        condition.bytecode.method = optional_symbol(record->method);
        condition.bytecode.descriptor = optional_symbol(record->descriptor);
        condition.bytecode.pc = record->pc;
        break;
    case CONDITION_WRITE:
        condition.write.class = class_symbol(record->class);
        condition.write.field = g_ascii_isdigit(field[0]) ? NULL : symbol_of(field);
        condition.write.index = g_ascii_strtoll(field, NULL, 10);
        condition.write.object = record->object;
        break;
    case CONDITION_EXCEPTION:
        condition.exception = class_symbol(record->exception);
        break;
    case CONDITION_EVENT:
        condition.event.kinds = *kinds ? event_kinds_named(kinds) : UINT64_MAX;
        condition.event.about = record->about;
        condition.event.own = record->own;
        break;
    case CONDITION_IMPLICIT:
        break;
    }
    return condition;
}

void condition_clear(Condition *condition)
{
    if (condition->kind == CONDITION_STEP)
        g_clear_pointer(&condition->step.methods, g_hash_table_unref);
}

static bool comes_from(const Class *class, const char *source)
{
    if (!class->file || !class->file->source_file ||
        !inspect_name_ends_with(source, class->file->source_file, '/'))
        return false;
    g_autofree char *path = inspect_source_path(class);
    return g_str_equal(path, source) ||
           (class->is_user && inspect_name_ends_with(path, source, '/'));
}

/* What to watch */

bool condition_watches(const Condition *condition, const ConditionState *condition_state,
                       const Method *method, uint32_t pc)
{
    switch (condition->kind) {
    case CONDITION_STEP:
        return (condition->step.library || method->owner->is_user) &&
               (!condition->step.methods || condition_state->widened ||
                g_hash_table_contains(condition->step.methods, GUINT_TO_POINTER(method->id)));
    case CONDITION_LINE:
        return comes_from(method->owner, condition->line.source) &&
               method_line(method, pc) == condition->line.line && inspect_starts_line(method, pc);
    case CONDITION_BYTECODE:
        return pc == condition->bytecode.pc && method->name == condition->bytecode.method &&
               inspect_class_is_named(method->owner, condition->bytecode.class) &&
               (!condition->bytecode.descriptor ||
                method->descriptor == condition->bytecode.descriptor);
    case CONDITION_WRITE:
        return write_is_possible(&condition->write, method, pc);
    default:
        return false;
    }
}

bool condition_watches_library(const Condition *condition)
{
    if (condition->kind == CONDITION_STEP)
        return condition->step.library;
    if (condition->kind == CONDITION_WRITE)
        return true;
    FOR_EACH_CLASS(class) {
        if (!class->is_user &&
            ((condition->kind == CONDITION_LINE && comes_from(class, condition->line.source)) ||
             (condition->kind == CONDITION_BYTECODE && class->name == condition->bytecode.class)))
            return true;
    }
    return false;
}

uint64_t condition_events(const Condition *condition)
{
    switch (condition->kind) {
    case CONDITION_STEP:
        return event_bit(EVENT_EXCEPTION_UNWIND) | event_bit(EVENT_THREAD_END);
    case CONDITION_EXCEPTION:
        return event_bit(EVENT_EXCEPTION_THROW);
    case CONDITION_EVENT:
        return condition->event.kinds;
    case CONDITION_IMPLICIT:
        return event_bit(EVENT_EXCEPTION_THROW) | event_bit(EVENT_GC_EXHAUSTED) |
               event_bit(EVENT_THREAD_DEADLOCK);
    default:
        return 0;
    }
}

/* Before a bytecode */

static int64_t depth_now(void)
{
    return machine.thread->stack_end - machine.thread->frame;
}

static bool is_stepping_thread(const Condition *step)
{
    return !step->step.thread || step->step.thread == machine.thread->id;
}

bool step_sees(const Condition *step, const ConditionState *condition_state)
{
    bool in_bounds = is_stepping_thread(step) && depth_now() <= step->step.max_depth;
    return (in_bounds || condition_state->widened == WIDENED_TO_ANYWHERE) &&
           condition_watches(step, condition_state, machine.thread->frame->method, 0);
}

/* A line step ends where a line starts, or where control comes from another line or frame. */
static bool test_step(const Condition *step, ConditionState *condition_state)
{
    if (!step_sees(step, condition_state))
        return false;
    if (!step->step.lines)
        return true;
    const Frame *frame = machine.thread->frame;
    ConditionState last = *condition_state;
    condition_state->thread = machine.thread->id;
    condition_state->depth = depth_now();
    condition_state->line = method_line(frame->method, frame_pc(frame));
    bool moved = last.thread != condition_state->thread || last.depth != condition_state->depth ||
                 last.line != condition_state->line;
    return condition_state->line < 0 || (last.thread != 0 && moved) ||
           inspect_starts_line(frame->method, frame_pc(frame));
}

/* A line has its own frame. A write or an event may come from deep in the library. */
static bool passes_guard(const Condition *condition)
{
    return !condition->guard ||
           guard_holds(condition->guard,
                       condition->kind != CONDITION_LINE && condition->kind != CONDITION_BYTECODE);
}

bool condition_test_bytecode(const Condition *condition, ConditionState *condition_state)
{
    const Frame *frame = machine.thread->frame;
    if (condition->kind == CONDITION_STEP)
        return test_step(condition, condition_state);
    if (condition->kind == CONDITION_WRITE)
        return condition_state->due != 0 && (uint64_t)condition_state->due == machine.steps &&
               passes_guard(condition);
    return condition_watches(condition, condition_state, frame->method, frame_pc(frame)) &&
           passes_guard(condition);
}

static bool widen(ConditionState *condition_state, int64_t to)
{
    bool was_narrow = !condition_state->widened;
    condition_state->widened = MAX(condition_state->widened, to);
    return was_narrow;
}

static bool has_visible_caller(const Condition *step)
{
    FOR_EACH_FRAME(frame, machine.thread)
        if (frame != machine.thread->frame && (step->step.library || frame->method->owner->is_user))
            return true;
    return false;
}

bool condition_depart(const Condition *condition, ConditionState *condition_state)
{
    const Method *method = machine.thread->frame->method;
    uint32_t pc = frame_pc(machine.thread->frame);
    if (condition->kind == CONDITION_WRITE && write_is_next(&condition->write))
        condition_state->due = (int64_t)machine.steps + 1;

    /* Once a step's frame returns, whoever called it may call other methods. */
    if (condition->kind == CONDITION_STEP && condition->step.methods &&
        opcode_info[method->info->code[pc]].family == FAMILY_RETURN &&
        is_stepping_thread(condition) && depth_now() <= condition->step.from_depth &&
        condition_watches(condition, condition_state, method, pc))
        return widen(condition_state,
                     has_visible_caller(condition) ? WIDENED_TO_ANY_METHOD : WIDENED_TO_ANYWHERE);
    return false;
}

/* At an event */

bool condition_on_event(const Condition *condition, ConditionState *condition_state,
                        const Event *event)
{
    if (condition->kind != CONDITION_STEP || !condition->step.methods ||
        !is_stepping_thread(condition))
        return false;
    if (event->kind == EVENT_THREAD_END)
        return widen(condition_state, WIDENED_TO_ANYWHERE);
    return event->kind == EVENT_EXCEPTION_UNWIND && depth_now() <= condition->step.from_depth &&
           widen(condition_state, WIDENED_TO_ANY_METHOD);
}

static bool test_exception(Symbol name, const Event *event)
{
    if (!name || !*name)
        return inspect_event_is_own(event);
    for (const Class *class = object_class(event->object); class; class = class->super)
        if (inspect_name_ends_with(class->name, name, '/'))
            return inspect_event_is_own(event);
    return false;
}

static bool is_about(const Event *event, const char *name)
{
    g_autofree char *subject = inspect_event_subject(event);
    return inspect_name_ends_with(subject, name, '.');
}

bool condition_test_event(const Condition *condition, const Event *event)
{
    if (condition->kind == CONDITION_STEP ||
        !(condition_events(condition) & event_bit(event->kind)))
        return false;
    if (condition->kind == CONDITION_IMPLICIT)
        return implicit_breakpoint_reason(event) != REASON_NONE;
    if (condition->kind == CONDITION_EXCEPTION)
        return test_exception(condition->exception, event) && passes_guard(condition);
    return (!condition->event.own || inspect_event_is_own(event)) &&
           (!condition->event.about || is_about(event, condition->event.about)) &&
           passes_guard(condition);
}
