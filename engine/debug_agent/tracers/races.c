/* Data races, and the Memory tab's journal. These tracers watch no bytecode themselves: they turn
 * on engine/memory_model, to which the interpreter then reports. */
#include "engine/debug_agent/tracer.h"

#include "engine/interpreter/interpreter.h"
#include "engine/memory_model/memory_model.h"

static bool find_races(const TracerSpec *spec)
{
    memory_model.finds_races = memory_model.skips_spinning = true;
    memory_model.keeps_journal = spec->kind == TRACER_MEMORY;
    /* History may not reach back to the first thread. All that came before then counts as ordered.
     */
    if (memory_model.first_start && memory_model_note_start())
        interpreter_observe_accesses();
    return false;
}

const Tracer races_tracer = {.start = find_races};
