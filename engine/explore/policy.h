/* The scheduling policy of a run under --schedule, and of each run that is explored.
 *
 * By default a thread runs until it waits or has used up its turn, and the one that has been ready
 * longest comes next. At every switch point (model/switch_point.h) and every wait, a choice
 * (protocol/schedule.h) may name another thread. Choices come from a schedule, or from a strategy.
 * Those that take effect are noted, and following these notes later repeats the run. */
#pragma once

#include "engine/model/switch_point.h"
#include "engine/protocol/schedule.h"
#include "engine/protocol/schema/explore.h"

/* A sleep that ends this soon may as well have ended. In nanoseconds. */
#define USUAL_DELAY 5000000

/* Is asked in place of a schedule. Apart from its answers, it must not affect the run. */
typedef struct {
    /* NULL, or the thread to run after this point. */
    Thread *(*at_point)(const SwitchPoint *point, bool is_own);
    /* The same where the running thread waits, ends, or gives up its turn. */
    Thread *(*at_wait)(void);
    /* How many writes old the thread's reads may be from now on. */
    uint32_t (*age_of_reads)(uint32_t present_age);
} Strategy;

typedef struct {
    bool has_started;     /* a thread */
    GArray *choices;      /* that took effect, in order */
    uint64_t points;      /* without those spent spinning for something that then came */
    uint64_t most_points; /* that `points` has ever been */
    uint64_t own_points;
    Outcome outcome; /* only the fields about switches, and what the run needed */
} PolicyLog;

extern PolicyLog policy_log;

/* Takes over the scheduler when the program starts its first thread, since until then there is
 * nothing to choose. `first_start` is NULL, or is called just before that start. */
void policy_init(void (*first_start)(void));

void policy_follow(const GArray *choices);
void policy_use(const Strategy *strategy);
/* `reached` is called at each switch point once policy_log.points has passed `points`. */
void policy_set_limit(uint64_t points, void (*reached)(void));

/* A strategy may starve the thread that would end the run. So before a run is called endless, the
 * strategy is dropped, and every thread that can run must have had a few turns since. */
void policy_become_fair(void);
bool policy_has_been_fair(void);
