#include "engine/memory_model/memory_model.h"

#include "engine/model/switch_point.h"

MemoryModel memory_model;
void (*switch_point_hook)(const SwitchPoint *point);

bool memory_model_note_start(void)
{
    if (!memory_model.first_start)
        memory_model.first_start = machine.steps;
    if (memory_model.is_tracking || !(memory_model.is_weak || memory_model.finds_races))
        return false;
    memory_model.is_tracking = true;
    return true;
}
