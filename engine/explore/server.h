/* The engine's side of exploring: a fork server, as fuzzers have. The program runs once up to its
 * first Thread.start. There the process becomes a few workers, which take orders from the front end
 * and fork a copy of that moment for each. So a run costs only what comes after.
 *
 *     front end --orders--> worker --fork--> run --report--> front end */
#pragma once

/* Reads --schedule and --explore, and does nothing without them. Call before the boot. */
void explore_init(void);
