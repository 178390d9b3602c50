#include "engine/heap/collector.h"

const Collector *collector;

void collector_make_room(Space *space, size_t needed)
{
    size_t capacity = space_capacity(space);
    if (needed && capacity < 4 * MB)
        capacity *= 2;
    capacity = MAX(capacity, 2 * space_used(space) + needed);
    space_resize(space, MAX(capacity, (size_t)(space->top - space->start) + needed));
}
