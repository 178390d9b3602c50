/* How an explored run chooses its schedule. Its number decides everything, so exploring twice finds
 * the same. Runs alternate between three randomised strategies, which all give each thread a
 * priority and run the highest:
 *
 * PCT (Burckhardt et al., ASPLOS 2010) keeps the priorities, but for a few switch points drawn in
 * advance, where the running thread drops to the lowest. It finds bugs that need few switches.
 *
 * POS (Yuan et al., CAV 2018) draws the running thread's priority anew at every point, and also
 * that of any thread which stopped at the same variable. It finds bugs that need many.
 *
 * Pausing at sites, as in DataCollider (Erickson et al., OSDI 2010), draws a few places in the code
 * instead, and every thread that comes to one drops to the lowest. It finds bugs that need several
 * threads to stand at the same line. */
#pragma once

#include "engine/explore/policy.h"

const Strategy *strategy_for(const RunOrder *order);
