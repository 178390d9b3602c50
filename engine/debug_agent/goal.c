#include "engine/debug_agent/goal.h"

#include "engine/inspect/accesses.h"
#include "engine/inspect/recent.h"
#include "engine/inspect/reply.h"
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
    GString *description;
    bool library;
} watching;

/* Every visible bytecode since step 0 has been recorded. */
static bool recorded_from_start = true;

/* The step that only looks at some frames, as in stepping over a call; or -1. */
static int frame_bound_step(void)
{
    for (size_t i = 0; i < goal.count; i++)
        if (goal.conditions[i].kind == CONDITION_STEP && goal.conditions[i].step.methods)
            return (int)i;
    return -1;
}

static bool records_every_bytecode(void)
{
    return goal.explain && !goal.scan && frame_bound_step() < 0;
}

static bool is_visible(const Method *method)
{
    return goal.library || method->owner->is_user;
}

bool goal_watches(const Method *method, uint32_t pc)
{
    if (records_every_bytecode() && is_visible(method))
        return true;
    for (size_t i = 0; i < goal.count; i++)
        if (condition_watches(&goal.conditions[i], &goal.states[i], method, pc))
            return true;
    return false;
}

static Coverage recorded_bytecodes(void)
{
    int narrow = frame_bound_step();
    if (!goal.explain || goal.scan)
        return COVERS_NOTHING;
    return narrow < 0 ? COVERS_ALL
                      : (Coverage){goal.conditions[narrow].step.thread,
                                   goal.conditions[narrow].step.max_depth};
}

static void update_watches(void)
{
    accesses_set_coverage(recorded_bytecodes());
    GString *description = g_string_new(NULL);
    bool broad = records_every_bytecode();
    bool library = false;
    for (size_t i = 0; i < goal.count; i++) {
        const Condition *condition = &goal.conditions[i];
        if (condition->kind == CONDITION_STEP &&
            (!condition->step.methods || goal.states[i].widened)) {
            broad = true;
        } else if (condition->kind <= CONDITION_WRITE) {
            codec_encode(SCHEMA_OF(ConditionRecord), &goal.command->goal.conditions.items[i],
                         description);
            library |= condition_watches_library(condition);
        }
    }
    library |= broad && goal.library;
    g_string_append_printf(description, "%d%d", broad, library);
    if (!watching.description || !g_string_equal(description, watching.description))
        interpreter_forget_watches(NULL, library || watching.library);
    if (watching.description)
        g_string_free(watching.description, TRUE);
    watching.description = description;
    watching.library = library;
}

static void clear_goal(void)
{
    for (size_t i = 0; i < goal.count; i++)
        condition_clear(&goal.conditions[i]);
    g_free(goal.conditions);
    g_free(goal.states);
    g_clear_pointer(&goal.recent_matches, g_array_unref);
    message_unref(goal.command);
}

void goal_set(const AgentCommand *command)
{
    const GoalRecord *given = &OR_EMPTY(AgentCommand, command)->goal;
    const char *trace = given->trace;
    size_t count = MIN(given->conditions.count, given->states.count);
    bool was_library = goal.library;
    clear_goal();
    goal = (Goal){
        .command = message_ref(command),
        .until = given->until,
        .conditions = g_new(Condition, count),
        .states = g_memdup2(given->states.items, count * sizeof(ConditionState)),
        .count = count,
        .explain = given->explain,
        .library = command ? given->library : was_library,
        .uninterruptible = given->uninterruptible,
        .scan = given->scan_end != NULL,
        .scan_end = given->scan_end ? *given->scan_end : MOMENT_START,
        .traced = trace ? event_kinds_named(*trace ? trace : USUAL_TRACE) : 0,
        .recent_matches = given->scan_end ? g_array_new(FALSE, FALSE, sizeof(Match)) : NULL,
        .matched = -1,
        .first_seen = MOMENT_NEVER,
    };
    if (!command)
        return;
    for (size_t i = 0; i < count; i++)
        goal.conditions[i] = condition_parse(&given->conditions.items[i], goal.library);
    if (!records_every_bytecode() || goal.library != was_library) {
        recent_forget();
        recorded_from_start = false;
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
    return recent_is_known() || recorded_from_start;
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
    g_array_append_vals(goal.recent_matches, &(Match){.at = goal.found, .condition = goal.matched},
                        1);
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
    bool in_step = false;
    for (size_t i = 0; i < goal.count; i++) {
        const Condition *condition = &goal.conditions[i];
        if (condition->kind == CONDITION_STEP && step_sees(condition, &goal.states[i])) {
            goal.first_seen = moment_earlier(goal.first_seen, stop_context.moment);
            in_step = true;
        }
        if (condition_test_bytecode(condition, &goal.states[i]))
            stop |= count_match(i);
    }
    /* What a narrow step recorded is not what just ran, if it stops somewhere else. */
    if (stop && !in_step && frame_bound_step() >= 0)
        recent_forget();
    return stop;
}

bool goal_test_event(const Event *event)
{
    bool stop = !moment_before(stop_context.moment, goal.until);
    for (size_t i = 0; i < goal.count; i++) {
        if (!goal.scan && condition_on_event(&goal.conditions[i], &goal.states[i], event))
            update_watches();
        if (condition_test_event(&goal.conditions[i], event))
            stop |= count_match(i);
    }
    if (stop && frame_bound_step() >= 0)
        recent_forget();
    return stop;
}

bool goal_on_native_write(Object *holder, const void *start, size_t size, uint64_t due)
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
    int narrow = frame_bound_step();
    if (goal.explain && !goal.scan &&
        (narrow < 0 ? is_visible(machine.thread->frame->method)
                    : step_sees(&goal.conditions[narrow], &goal.states[narrow])))
        recent_record();
    for (size_t i = 0; i < goal.count; i++)
        if (!(goal.scan && goal.conditions[i].kind == CONDITION_STEP) &&
            condition_depart(&goal.conditions[i], &goal.states[i]))
            update_watches();
}

void goal_put_result(AgentReport *report)
{
    if (goal.matched >= 0)
        report->match = REPLY_COPY((Match){.at = goal.found, .condition = goal.matched});
    if (goal.scan) {
        report->first_seen = &goal.first_seen;
        report->matches = (MatchList){(Match *)goal.recent_matches->data, goal.recent_matches->len};
    }
    report->states = (ConditionStateList){goal.states, goal.count};
}
