/* The Java memory model (JLS 17.4 and 17.5), built on one relation: happens-before.
 *
 *     clocks.h           says whether an earlier action happens before the running thread's next
 *     synchronization.h  joins clocks at monitors, volatiles, start, join and class initialisation
 *     shadow.h           keeps the latest accesses to each field and element
 *     accesses.h         takes the program's reads and writes, and feeds the next three
 *     races.h            lists the conflicting accesses that nothing orders
 *     stale_reads.h      lets a read see an older write, under --memory weak
 *     journal.h          remembers what each thread saw, for the Memory tab
 *
 * Nothing is tracked before the program starts a thread, since until then everything is ordered.
 * Wherever a bound is reached, more is taken to be ordered than really is. That may hide a race or
 * a stale value, but never invents one. Stale reads apart, tracking does not change the run. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    bool is_weak;       /* --memory weak */
    bool finds_races;   /* only replays do */
    bool keeps_journal; /* the same */

    /* See interpreter/spin_loops.h. Whatever changes what a read sees must clear `spun_at`. */
    bool skips_spinning;
    uint64_t spun_at;

    bool is_observed; /* accesses are reported: see interpreter_observe_accesses() */
    bool is_tracking; /* and clocks are kept */

    uint64_t first_start; /* the step at which the program first started a thread, or 0 */
} MemoryModel;

extern MemoryModel memory_model;

/* The program is about to start a thread. Returns true if tracking begins with it, in which case
 * the caller has the interpreter observe accesses. */
bool memory_model_note_start(void);
