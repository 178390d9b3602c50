#include "engine/debug_agent/goal.h"

#include "engine/inspect/recent.h"
#include "engine/inspect/topics.h"
#include "engine/interpreter/interpreter.h"

#define USUAL_TRACE                                                                      \
    "loader,class,gc.start,gc.end,gc.exhausted,thread.start,thread.end,thread.deadlock," \
    "jit,native.library,exception.throw"

enum {
    MAX_RECENT_MATCHES = 4096
};

Goal goal = {.until = {G_MAXINT64, 0}, .matched = -1};

/* What the interpreter was last told to watch. Telling it again costs translations. */
static struct {
    char *description;
    bool library;
} watching;

/* Every visible bytecode since step 0 has been noted. */
static bool noted_from_start = true;

/* The stride that only looks at some frames, as in stepping over a call; or -1. */
static int narrow_stride(void)
{
    for (size_t i = 0; i < goal.count; i++)
        if (goal.conditions[i].kind == CONDITION_STRIDE && goal.conditions[i].stride.methods)
            return (int)i;
    return -1;
}

static bool notes_everything(void)
{
    return goal.explain && !goal.scan && narrow_stride() < 0;
}

static bool is_visible(const Method *method)
{
    return goal.library || method->owner->is_user;
}

bool goal_watches(const Method *method, uint32_t pc)
{
    if (notes_everything() && is_visible(method))
        return true;
    for (size_t i = 0; i < goal.count; i++)
        if (condition_watches(&goal.conditions[i], &goal.states[i], method, pc))
            return true;
    return false;
}

static void update_watches(void)
{
    g_autoptr(GVariant) records = record_get(goal.message, "conditions");
    GString *description = g_string_new(NULL);
    bool broad = notes_everything();
    bool library = false;
    for (size_t i = 0; i < goal.count; i++) {
        const Condition *condition = &goal.conditions[i];
        g_autoptr(GVariant) record = record_list_item(records, i);
        if (condition->kind == CONDITION_STRIDE &&
            (!condition->stride.methods || goal.states[i].widened)) {
            broad = true;
        } else if (condition->kind <= CONDITION_WRITE) {
            g_variant_print_string(record, description, FALSE);
            library |= condition_watches_library(condition);
        }
    }
    library |= broad && goal.library;
    g_string_append_printf(description, "%d%d", broad, library);
    if (g_strcmp0(description->str, watching.description) != 0)
        interpreter_forget_watches(NULL, library || watching.library);
    g_free(watching.description);
    watching.description = g_string_free(description, FALSE);
    watching.library = library;
}

static void clear_goal(void)
{
    for (size_t i = 0; i < goal.count; i++)
        condition_clear(&goal.conditions[i]);
    g_free(goal.conditions);
    g_free(goal.states);
    g_clear_pointer(&goal.recent_matches, g_array_unref);
    g_clear_pointer(&goal.message, g_variant_unref);
}

void goal_set(GVariant *message)
{
    g_autoptr(GVariant) conditions = record_get(message, "conditions");
    g_autoptr(GVariant) scan_end = record_get(message, "scan_end");
    const char *trace = record_string(message, "trace", NULL);
    size_t count = record_list_length(conditions);
    bool was_library = goal.library;
    clear_goal();
    goal = (Goal){
        .message = message ? g_variant_ref(message) : NULL,
        .until = moment_of(message),
        .conditions = g_new(Condition, count),
        .states = g_new0(ConditionState, count),
        .count = count,
        .explain = record_bool(message, "explain"),
        .library = message ? record_bool(message, "library") : was_library,
        .unbroken = record_bool(message, "unbroken"),
        .scan = scan_end != NULL,
        .scan_end = moment_of(scan_end),
        .traced = trace ? event_kinds_named(*trace ? trace : USUAL_TRACE) : 0,
        .recent_matches = scan_end ? g_array_new(FALSE, FALSE, sizeof(Match)) : NULL,
        .matched = -1,
        .first_seen = MOMENT_NEVER,
    };
    if (!message)
        return;
    wire_unpack_states(message, goal.states, count);
    for (size_t i = 0; i < count; i++) {
        g_autoptr(GVariant) record = record_list_item(conditions, i);
        goal.conditions[i] = condition_parse(record, goal.library);
    }
    if (!notes_everything() || goal.library != was_library) {
        recent_forget();
        noted_from_start = false;
    }
    update_watches();
}

void goal_explain(void)
{
    goal.explain = true;
    update_watches();
}

bool goal_is_explained(void)
{
    return recent_is_known() || noted_from_start;
}

uint64_t goal_events(void)
{
    /* Any event of the last step may be the one to stop at. */
    if (goal.until.substep > 0 && stop_context.moment.step >= goal.until.step)
        return UINT64_MAX;
    uint64_t kinds = goal.traced;
    for (size_t i = 0; i < goal.count; i++)
        kinds |= condition_events(&goal.conditions[i]);
    return kinds;
}

uint64_t goal_next_step(void)
{
    uint64_t next = stop_context.moment.step + 1;
    uint64_t step = MAX((uint64_t)goal.until.step, next);
    for (size_t i = 0; i < goal.count; i++)
        if ((uint64_t)goal.states[i].due >= next)
            step = MIN(step, (uint64_t)goal.states[i].due);
    return step;
}

static void remember_match(void)
{
    if (goal.recent_matches->len == MAX_RECENT_MATCHES)
        g_array_remove_range(goal.recent_matches, 0, MAX_RECENT_MATCHES / 2);
    g_array_append_vals(goal.recent_matches,
                        &(Match){goal.found.step, goal.found.substep, goal.matched}, 1);
}

/* Counts a match of one condition, and says whether to stop for it. */
static bool count_match(size_t index)
{
    ConditionState *condition_state = &goal.states[index];
    condition_state->hits++;
    if (condition_state->needed == 0 || condition_state->hits < condition_state->needed ||
        (goal.scan && !moment_before(stop_context.moment, goal.scan_end)))
        return false;
    /* Of several at one moment the first is named: a breakpoint before a step. */
    if (goal.matched < 0 || !moment_equal(goal.found, stop_context.moment)) {
        goal.matched = (int)index;
        goal.found = stop_context.moment;
        if (goal.scan)
            remember_match();
    }
    return !goal.scan;
}

bool goal_test_bytecode(void)
{
    bool stop = !moment_before(stop_context.moment, goal.until);
    bool in_stride = false;
    for (size_t i = 0; i < goal.count; i++) {
        const Condition *condition = &goal.conditions[i];
        if (condition->kind == CONDITION_STRIDE && stride_sees(condition, &goal.states[i])) {
            goal.first_seen = moment_earlier(goal.first_seen, stop_context.moment);
            in_stride = true;
        }
        if (condition_test_bytecode(condition, &goal.states[i]))
            stop |= count_match(i);
    }
    /* What a narrow stride noted is not what just ran, if it stops somewhere else. */
    if (stop && !in_stride && narrow_stride() >= 0)
        recent_forget();
    return stop;
}

bool goal_test_event(const Event *event)
{
    bool stop = !moment_before(stop_context.moment, goal.until);
    for (size_t i = 0; i < goal.count; i++) {
        if (!goal.scan && condition_hear(&goal.conditions[i], &goal.states[i], event))
            update_watches();
        if (condition_test_event(&goal.conditions[i], event))
            stop |= count_match(i);
    }
    if (stop && narrow_stride() >= 0)
        recent_forget();
    return stop;
}

bool goal_hear_write(Object *holder, const void *start, size_t size, uint64_t due)
{
    bool is_sought = false;
    for (size_t i = 0; i < goal.count; i++) {
        const Condition *condition = &goal.conditions[i];
        if (condition->kind == CONDITION_WRITE &&
            write_covers(&condition->write, holder, start, size)) {
            goal.states[i].due = (int64_t)due;
            is_sought = true;
        }
    }
    return is_sought;
}

void goal_depart(void)
{
    int narrow = narrow_stride();
    if (goal.explain && !goal.scan &&
        (narrow < 0 ? is_visible(machine.thread->frame->method)
                    : stride_sees(&goal.conditions[narrow], &goal.states[narrow])))
        recent_note();
    for (size_t i = 0; i < goal.count; i++)
        if (!(goal.scan && goal.conditions[i].kind == CONDITION_STRIDE) &&
            condition_depart(&goal.conditions[i], &goal.states[i]))
            update_watches();
}

void goal_put_result(Record *record)
{
    if (goal.matched >= 0) {
        Record match = RECORD_INIT;
        record_put_moment(&match, goal.found);
        record_put_int(&match, "condition", goal.matched);
        record_put(record, "match", record_end(&match));
    }
    if (goal.scan) {
        record_put(record, "first_seen", moment_record(goal.first_seen));
        record_put(record, "matches",
                   g_variant_new_fixed_array(MATCH_TYPE, goal.recent_matches->data,
                                             goal.recent_matches->len, sizeof(Match)));
    }
    record_put(record, "states", wire_pack_states(goal.states, goal.count));
}
