#include "engine/explore/strategy.h"

#include "engine/model/random.h"
#include "engine/model/upcalls_inputs.h"
#include "engine/record_replay/clock.h"
#include "engine/thread/monitor.h"

enum {
    MAX_CHANGE_POINTS = 4,
    /* One run in so many has these. They are allowed, but rarely the simplest way to a bug. */
    RUNS_PER_SPURIOUS_WAKEUP = 8,
    RUNS_PER_LONG_DELAY = 8,
    MAX_SPURIOUS_WAKEUPS = 2,
    /* In a longer run, a strategy would use up its choices near the beginning. */
    SHORT_RUN_POINTS = 1000,
    OLDEST = 99,
};

/* For how long in all a run's threads may be held up. */
#define USUAL_DELAYS (INT64_C(100) * NANOS_PER_MILLI)
#define LONG_DELAYS (INT64_C(2500) * NANOS_PER_MILLI)

typedef enum {
    METHOD_PCT,
    METHOD_POS,
    METHOD_SITES,
    METHOD_COUNT,
} SearchMethod;

typedef struct {
    double priority;   /* 0 until it is drawn */
    uint64_t variable; /* at which it stopped */
    bool may_wake_spuriously;
} Contender;

static struct {
    GRand *random;
    GArray *contenders; /* by thread id */
    SearchMethod method;
    /* If set, it is not preempted before it first waits, so that its threads set out together. */
    const Thread *starter;
    /* The points at which to consider a switch. Most of the library's lead to nothing new. */
    bool only_own;
    uint32_t site_divisor, site_salt; /* one bytecode in so many */
    uint64_t points, first_point;     /* of those */
    uint64_t change_points[MAX_CHANGE_POINTS];
    int64_t pauses; /* that are left */
    double lowest_priority;

    int spurious_wakeups; /* that are left */
    bool has_long_delays;
    int64_t delay_left;
    double stale_share, age_changes;
} self;

static bool one_in(int count)
{
    return g_rand_int_range(self.random, 0, count) == 0;
}

static double random_priority(void)
{
    return g_rand_double_range(self.random, 1, 2);
}

static Contender *contender_of(const Thread *thread)
{
    if (thread->id >= self.contenders->len)
        g_array_set_size(self.contenders, thread->id + 1);
    Contender *contender = &g_array_index(self.contenders, Contender, thread->id);
    if (contender->priority == 0)
        contender->priority = random_priority();
    return contender;
}

static void demote_running_thread(void)
{
    contender_of(machine.thread)->priority = --self.lowest_priority;
}

/* The time at which one of the program's threads can next run, and the first of their timeouts. */
static void find_times(int64_t *next, int64_t *timeout)
{
    *next = *timeout = NO_DEADLINE;
    int64_t now = input_clock();
    FOR_EACH_THREAD(thread) {
        if (thread->is_system)
            continue;
        *next = MIN(*next, thread->state == THREAD_RUNNABLE ? now : thread->deadline);
        if (thread->state != THREAD_SLEEPING)
            *timeout = MIN(*timeout, thread->deadline);
    }
}

/* A sleeping thread may overtake those that can run, as on a busy computer. A long delay never
 * makes a timeout expire, or every program that waits for its pool would seem to fail. */
static bool wakes_in_time(const Thread *thread, int64_t next, int64_t timeout)
{
    if (thread->deadline == NO_DEADLINE || thread->deadline - next > self.delay_left)
        return false;
    return thread->deadline - next <= USUAL_DELAY ||
           (self.has_long_delays && thread->deadline < timeout);
}

static Thread *highest_priority(const Thread *excluded)
{
    int64_t next, timeout;
    find_times(&next, &timeout);
    Thread *best = NULL;
    double highest = -G_MAXDOUBLE;
    FOR_EACH_THREAD(thread) {
        if (thread->is_system || thread == excluded || thread->state == THREAD_OUTSIDE)
            continue;
        const Contender *contender = contender_of(thread);
        bool can_run = thread->state == THREAD_RUNNABLE || monitor_may_admit(thread) ||
                       wakes_in_time(thread, next, timeout) ||
                       (thread->state == THREAD_WAITING && contender->may_wake_spuriously);
        if (can_run && contender->priority > highest) {
            best = thread;
            highest = contender->priority;
        }
    }
    if (best && best->deadline != NO_DEADLINE)
        self.delay_left -= MAX(best->deadline - next, 0);
    return best;
}

/* A site is a bytecode, together with the program's own call if it lies in the library. */
static bool is_at_drawn_site(void)
{
    uint64_t site = self.site_salt;
    FOR_EACH_FRAME(frame, machine.thread) {
        bool is_own = frame->method->owner->is_user;
        if (is_own || site == self.site_salt)
            site =
                (site ^ (uint64_t)frame->method->id << 16 ^ frame_pc(frame)) * 0x9e3779b97f4a7c15;
        if (is_own)
            break;
    }
    return random_below(&site, self.site_divisor) == 0;
}

static void redraw_rivals(const SwitchPoint *point)
{
    uint64_t variable = object_serial(point->holder) << 24 ^ point->place;
    contender_of(machine.thread)->variable = variable;
    FOR_EACH_THREAD(thread)
        if (contender_of(thread)->variable == variable)
            contender_of(thread)->priority = random_priority();
}

static bool is_change_point(void)
{
    for (int i = 0; i < MAX_CHANGE_POINTS; i++)
        if (self.change_points[i] == self.points)
            return true;
    return false;
}

static Thread *at_point(const SwitchPoint *point, bool is_own)
{
    if (self.starter == machine.thread)
        return NULL;
    /* Which of two threads comes first matters in every run. */
    bool counts = point->kind != POINT_THREAD_START;
    if (counts && ((self.only_own && !is_own) || (self.site_divisor > 1 && !is_at_drawn_site()) ||
                   ++self.points < self.first_point))
        return NULL;
    if (self.method == METHOD_POS)
        redraw_rivals(point);
    else if (counts && (self.method == METHOD_PCT ? is_change_point() : self.pauses-- > 0))
        demote_running_thread();
    return highest_priority(NULL);
}

static bool is_in_own_wait(const Thread *thread)
{
    FOR_EACH_FRAME(frame, thread)
        if (frame->method->owner->super)
            return frame->method->owner->is_user;
    return false;
}

static Thread *at_wait(void)
{
    const Thread *current = machine.thread;
    bool wakes = self.spurious_wakeups > 0 && current->state == THREAD_WAITING &&
                 current->deadline == NO_DEADLINE && is_in_own_wait(current) && one_in(2);
    contender_of(current)->may_wake_spuriously = wakes;
    self.spurious_wakeups -= wakes;
    self.starter = NULL;
    if (self.points < self.first_point)
        return NULL;

    /* A thread that gives up its turn is probably waiting for one of a lower priority. */
    bool yields = current->state == THREAD_RUNNABLE;
    if (self.method != METHOD_POS && yields)
        demote_running_thread();
    if (self.method == METHOD_POS)
        FOR_EACH_THREAD(thread)
            if (yields || thread == current)
                contender_of(thread)->priority = random_priority();
    return highest_priority(yields ? current : NULL);
}

static uint32_t age_of_reads(uint32_t present_age)
{
    if (g_rand_double(self.random) >= (present_age ? self.age_changes : self.stale_share))
        return present_age;
    return present_age && !one_in(4) ? 0 : one_in(2) ? OLDEST : g_rand_int_range(self.random, 1, 3);
}

static uint64_t random_point(int64_t count)
{
    return 1 + (uint64_t)(g_rand_double(self.random) * (double)count);
}

#define ONE_OF(array) (array)[g_rand_int_range(self.random, 0, G_N_ELEMENTS(array))]

const Strategy *strategy_for(const RunOrder *order)
{
    static const Strategy strategy = {at_point, at_wait, age_of_reads};
    static const uint32_t divisors[METHOD_COUNT][4] = {
        [METHOD_PCT] = {1, 1, 1, 1}, [METHOD_POS] = {1, 1, 4, 16}, [METHOD_SITES] = {3, 6, 12, 24}};
    static const int64_t pauses[] = {2, 5, INT64_MAX, INT64_MAX};
    static const double shares[] = {0, 0.1, 0.5, 1};
    self.random = g_rand_new_with_seed((guint32)order->number);
    self.contenders = g_array_new(false, true, sizeof(Contender));
    self.method = order->number % METHOD_COUNT;
    self.starter = one_in(3) ? machine.thread : NULL;
    self.only_own = one_in(2);
    self.site_divisor = ONE_OF(divisors[self.method]);
    self.site_salt = g_rand_int(self.random);
    self.pauses = ONE_OF(pauses);

    int64_t points = (self.only_own ? order->own_points : order->points) / self.site_divisor;
    if (self.method == METHOD_PCT)
        for (int i = g_rand_int_range(self.random, 1, MAX_CHANGE_POINTS + 1); i > 0; i--)
            self.change_points[i - 1] = random_point(points);
    else if (points > SHORT_RUN_POINTS && one_in(2))
        self.first_point = random_point(points);

    self.spurious_wakeups = one_in(RUNS_PER_SPURIOUS_WAKEUP) ? MAX_SPURIOUS_WAKEUPS : 0;
    self.has_long_delays = one_in(RUNS_PER_LONG_DELAY);
    self.delay_left = self.has_long_delays ? LONG_DELAYS : USUAL_DELAYS;
    self.stale_share = ONE_OF(shares);
    self.age_changes = ONE_OF(shares);
    return &strategy;
}
