/*
 * A moment is a place in a run. `step` bytecodes have run; substep 0 is just before the next one,
 * and substep n is the nth event inside it.
 */
#pragma once

#include "engine/protocol/schema/common.h"

/* How many steps back a moment looks for the accesses of the line that just ran. */
#define ACCESS_HORIZON 4096
/* And for what that line did, in Java. */
#define STATEMENT_HORIZON 20000
/* A replay that knows that can also tell it for this many steps before, which makes going back
 * quick. */
#define STATEMENT_MARGIN 2000

#define MOMENT_START ((Moment){0, 0})
#define MOMENT_NEVER ((Moment){G_MAXINT64, 0})

static inline gboolean moment_before(Moment a, Moment b)
{
    return a.step != b.step ? a.step < b.step : a.substep < b.substep;
}

static inline gboolean moment_equal(Moment a, Moment b)
{
    return a.step == b.step && a.substep == b.substep;
}

static inline Moment moment_earlier(Moment a, Moment b)
{
    return moment_before(a, b) ? a : b;
}

/* Later than any moment before this one. */
static inline Moment moment_just_before(Moment moment)
{
    return (Moment){moment.step, moment.substep - 1};
}
