#include "engine/explore/policy.h"

#include "engine/explore/link_ahead.h"
#include "engine/explore/places.h"
#include "engine/heap/heap.h"
#include "engine/inspect/frames.h"
#include "engine/interpreter/interpreter.h"
#include "engine/memory_model/stale_reads.h"
#include "engine/natives/java_thread.h"
#include "engine/record_replay/inputs.h"
#include "engine/thread/monitor.h"
#include "engine/thread/scheduler.h"

enum {
    /* A turn ends after this many switch points; or this many in which the thread only spins; or
     * this many steps without any. */
    POINTS_PER_TURN = 50000,
    SPINS_PER_TURN = 500,
    STEPS_PER_TURN = 500000,
    /* Each turn that is used up advances the clock this far. Else a thread that spins while another
     * sleeps for a second would take a hundred million steps in every run. */
    NANOS_PER_TURN = 10 * NANOS_PER_MILLI,
    RECENT_PLACES = 64,
    /* A strategy is not asked for more, so that a schedule fits on a command line. */
    MAX_CHOICES = 500,
    LISTED_PREEMPTIONS = 8,
    FAIR_TURNS = 3,
};

/* How far a thread has come, in the terms of a Choice. */
typedef struct {
    uint32_t number; /* 0 for one that the library started for its own ends */
    uint32_t points, library_points, waits;
    uint32_t turns; /* that have ended since policy_become_fair() */
    uint32_t age_of_reads;
    uint32_t decided_at; /* 1 + the value of `points` at which that age was last chosen */
} Position;

PolicyLog policy_log;

static struct {
    GHashTable *schedule; /* a set of the choices that have yet to come */
    const Strategy *strategy;
    void (*first_start)(void);
    uint64_t max_points;
    void (*limit_reached)(void);

    GArray *positions; /* by thread id */
    uint32_t thread_count;
    bool has_new_thread;
    uint32_t latest_thread; /* the id of the last of the program's that ran */

    Choice pending;   /* made at a switch point, for when the bytecode has ended; or all zero */
    bool has_decided; /* for the wait that is in progress */
    bool is_turn_over;
    uint64_t turn_points, latest_point_step;

    /* To spin is to change nothing, and to read nothing new. */
    uint64_t recent_places[RECENT_PLACES];
    uint64_t spins, spins_in_turn;
} self = {.max_points = UINT64_MAX};

static Position *position_of(const Thread *thread)
{
    if (G_UNLIKELY(thread->id >= self.positions->len))
        g_array_set_size(self.positions, thread->id + 1);
    return &g_array_index(self.positions, Position, thread->id);
}

static void number_new_threads(void)
{
    if (!self.has_new_thread)
        return;
    self.has_new_thread = false;
    FOR_EACH_THREAD(thread)
        if (!thread->is_system && !position_of(thread)->number)
            position_of(thread)->number = ++self.thread_count;
}

static Thread *thread_numbered(uint32_t number)
{
    FOR_EACH_THREAD(thread)
        if (position_of(thread)->number == number && number > 0)
            return thread;
    return NULL;
}

/* Loading, linking and the like take steps that differ between JDKs, and are never interrupted. */
static bool works_for_vm(const Thread *thread)
{
    return thread->window == &heap.system;
}

/* Choices */

static guint hash_choice(gconstpointer key)
{
    const Choice *choice = key;
    return ((choice->thread * 31 + choice->kind) * 8191 + choice->offset) * 131071 + choice->point;
}

static gboolean are_at_same_place(gconstpointer a, gconstpointer b)
{
    const Choice *x = a, *y = b;
    return x->kind == y->kind && x->thread == y->thread && x->point == y->point &&
           x->offset == y->offset;
}

/* Completes the choice from the schedule, if that has one for its place. */
static bool take_scheduled(Choice *choice)
{
    const Choice *found = self.schedule ? g_hash_table_lookup(self.schedule, choice) : NULL;
    if (!found)
        return false;
    *choice = *found;
    g_hash_table_remove(self.schedule, choice);
    return true;
}

static bool may_ask_strategy(void)
{
    return self.strategy && policy_log.choices->len < MAX_CHOICES;
}

static bool needs_spurious_wakeup(const Thread *thread)
{
    return thread->state == THREAD_WAITING && thread->deadline == NO_DEADLINE;
}

static void choose_thread(Choice *choice, const Thread *thread)
{
    choice->value = thread ? position_of(thread)->number : 0;
    choice->is_spurious = thread && needs_spurious_wakeup(thread);
}

/* Switch points */

static void count_spins(const SwitchPoint *point)
{
    uint64_t place = object_serial(point->holder) * 131 + point->place;
    uint64_t *recent = &self.recent_places[place * 0x9e3779b97f4a7c15 >> 58];
    bool writes = point->kind == POINT_WRITE || point->kind == POINT_VOLATILE_WRITE;
    if (!writes && *recent == place) {
        self.spins++;
        self.spins_in_turn++;
        return;
    }
    *recent = place;
    if (self.spins >= SPINS_PER_TURN)
        policy_log.points -= self.spins;
    self.spins = self.spins_in_turn = 0;
}

static void on_switch_point(const SwitchPoint *point)
{
    const Thread *thread = machine.thread;
    if (thread->is_system || !scheduler_policy)
        return;
    number_new_threads();
    Position *position = position_of(thread);
    const Frame *frame = frame_at_or_below(thread, thread->frame);
    /* A start counts as the program's, wherever in the library it is. */
    bool is_own = point->kind == POINT_THREAD_START || (frame && frame->method->owner->is_user);
    if (is_own) {
        position->points++;
        position->library_points = position->waits = 0;
        policy_log.own_points++;
    } else {
        position->library_points++;
    }
    Choice choice = {CHOICE_AT_POINT, position->number, position->points,
                     .offset = position->library_points};

    self.latest_point_step = machine.steps;
    count_spins(point);
    policy_log.points++;
    policy_log.most_points = MAX(policy_log.most_points, policy_log.points);
    if (policy_log.points > self.max_points)
        self.limit_reached();
    if (self.pending.value || self.is_turn_over || thread->preemption == RUNNING_ON)
        return;
    if (++self.turn_points >= POINTS_PER_TURN || self.spins_in_turn >= SPINS_PER_TURN)
        self.is_turn_over = true;
    else if (!take_scheduled(&choice) && may_ask_strategy())
        choose_thread(&choice, self.strategy->at_point(point, is_own));
    if (choice.value && choice.value != choice.thread)
        self.pending = choice;
    if (self.pending.value || self.is_turn_over)
        scheduler_slice_end = machine.steps;
}

static uint32_t choose_age(uint32_t count)
{
    Position *position = position_of(machine.thread);
    Choice choice = {CHOICE_OF_AGE, position->number, position->points,
                     .value = position->age_of_reads};
    if (position->decided_at != position->points + 1 && !take_scheduled(&choice) &&
        may_ask_strategy())
        choice.value = self.strategy->age_of_reads(choice.value);
    position->decided_at = position->points + 1;
    if (choice.value != position->age_of_reads)
        g_array_append_val(policy_log.choices, choice);
    position->age_of_reads = choice.value;
    policy_log.outcome.stale_reads |= choice.value > 0;
    return MIN(choice.value, count - 1);
}

/* Picking the next thread */

static Thread *first_ready(const GQueue *ready, bool is_system)
{
    for (const GList *link = ready->head; link; link = link->next) {
        Thread *thread = link->data;
        if (!thread->is_held && thread->is_system == is_system)
            return thread;
    }
    return NULL;
}

/* The program's thread whose sleep or timeout ends first, or NULL. */
static Thread *first_to_wake(void)
{
    Thread *first = NULL;
    FOR_EACH_THREAD(thread)
        if (!thread->is_system && thread->deadline < (first ? first->deadline : NO_DEADLINE))
            first = thread;
    return first;
}

static void advance_clock(int64_t time)
{
    clock_skip_to(time);
    scheduler_wake_due();
}

/* Makes the chosen thread ready. NULL if it cannot run, as when the program has been edited. */
static Thread *carry_out(const Choice *choice, const GQueue *ready)
{
    Thread *thread = thread_numbered(choice->value);
    if (!thread || thread->is_held)
        return NULL;
    if (choice->is_spurious && needs_spurious_wakeup(thread)) {
        policy_log.outcome.spurious_wakeups = true;
        thread_wake(thread);
    } else if (monitor_may_admit(thread)) {
        monitor_admit(thread);
    } else if (thread->deadline != NO_DEADLINE && thread->state != THREAD_OUTSIDE) {
        int64_t since = first_ready(ready, false) ? input_clock() : first_to_wake()->deadline;
        policy_log.outcome.delays |= thread->deadline - since > USUAL_DELAY;
        advance_clock(thread->deadline);
    }
    if (thread->state != THREAD_RUNNABLE)
        return NULL;
    g_array_append_val(policy_log.choices, *choice);
    return thread;
}

static void note_preemption(const Thread *next)
{
    if (policy_log.outcome.preemptions.count < LISTED_PREEMPTIONS)
        LIST_ADD(&places_arena, policy_log.outcome.preemptions,
                 (ForcedSwitch){.step = (int64_t)machine.steps,
                                .place = place_of_thread(machine.thread),
                                .next = arena_adopt(&places_arena, inspect_thread_name(next))});
}

/* Time passes unless the threads are only waiting for each other's turns. */
static void charge_turn(const GQueue *ready)
{
    const Thread *sleeper = first_to_wake();
    if (sleeper && (self.spins_in_turn < SPINS_PER_TURN ||
                    self.spins >= (uint64_t)SPINS_PER_TURN * ready->length))
        clock_skip_to(MIN(sleeper->deadline, input_clock() + NANOS_PER_TURN));
}

static Thread *decide_at_wait(const GQueue *ready)
{
    Position *position = position_of(machine.thread);
    Choice choice = {CHOICE_AT_WAIT, position->number, position->points,
                     .offset = ++position->waits};
    position->turns++;
    if (!take_scheduled(&choice) && may_ask_strategy())
        choose_thread(&choice, self.strategy->at_wait());
    const Thread *usual = first_ready(ready, false) ?: first_to_wake();
    bool is_usual = !choice.value || (usual && position_of(usual)->number == choice.value);
    return is_usual ? NULL : carry_out(&choice, ready);
}

/* NULL leaves it to the default order. */
static Thread *decide(GQueue *ready)
{
    Thread *current = machine.thread;
    bool can_go_on = current->state == THREAD_RUNNABLE && !current->is_held;
    bool yields = current->preemption == NOT_PREEMPTED;
    if (self.pending.value) {
        Thread *next = carry_out(&self.pending, ready);
        if (next && can_go_on)
            note_preemption(next);
        if (next)
            return next;
    }
    self.is_turn_over |= can_go_on && machine.steps - self.latest_point_step >= STEPS_PER_TURN;
    if (can_go_on && (works_for_vm(current) || !(yields || self.is_turn_over)))
        return current;
    if (can_go_on && self.is_turn_over)
        charge_turn(ready);
    scheduler_wake_due();
    /* Whoever has just woken goes before a thread that has had its turn. */
    if (can_go_on && g_queue_remove(ready, current))
        g_queue_push_tail(ready, current);
    self.turn_points = self.spins_in_turn = 0;
    self.latest_point_step = machine.steps;
    return decide_at_wait(ready);
}

static Thread *pick(GQueue *ready)
{
    number_new_threads();
    bool is_program = !machine.thread->is_system;
    Thread *next = is_program && !self.has_decided ? decide(ready) : NULL;
    self.pending = (Choice){0};
    self.is_turn_over = false;
    /* The library's threads soon wait again, so they go first unless one has just had its turn. */
    next = next ?: first_ready(ready, is_program) ?: first_ready(ready, !is_program);
    self.has_decided = !next;
    if (next && !next->is_system && next->id != self.latest_thread) {
        self.latest_thread = next->id;
        self.turn_points = self.spins_in_turn = 0;
        self.latest_point_step = machine.steps;
        policy_log.outcome.switches++;
    }
    return next;
}

static void on_thread_start(void)
{
    if (!policy_log.has_started) {
        policy_log.has_started = true;
        switch_point_hook = on_switch_point;
        interpreter_observe_accesses();
        link_ahead();
        self.latest_thread = machine.thread->id;
        self.latest_point_step = machine.steps;
        stale_read_chooser = choose_age;
        scheduler_policy = pick;
        if (self.first_start)
            self.first_start();
    }
    self.has_new_thread = true;
}

void policy_init(void (*first_start)(void))
{
    self.first_start = first_start;
    self.positions = g_array_new(false, true, sizeof(Position));
    policy_log.choices = g_array_new(false, false, sizeof(Choice));
    program_thread_start_hook = on_thread_start;
}

void policy_follow(const GArray *choices)
{
    self.schedule = g_hash_table_new_full(hash_choice, are_at_same_place, g_free, NULL);
    for (guint i = 0; i < choices->len; i++)
        g_hash_table_add(self.schedule,
                         g_memdup2(&g_array_index(choices, Choice, i), sizeof(Choice)));
}

void policy_use(const Strategy *strategy)
{
    self.strategy = strategy;
}

void policy_set_limit(uint64_t points, void (*reached)(void))
{
    self.max_points = points;
    self.limit_reached = reached;
}

void policy_become_fair(void)
{
    self.strategy = NULL;
    FOR_EACH_THREAD(thread)
        position_of(thread)->turns = 0;
}

bool policy_has_been_fair(void)
{
    FOR_EACH_THREAD(thread)
        if (scheduler_policy && !thread->is_system && !thread->is_held &&
            thread->state == THREAD_RUNNABLE && position_of(thread)->turns < FAIR_TURNS)
            return false;
    return true;
}
