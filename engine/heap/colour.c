#include "engine/heap/colour.h"

#include "engine/heap/evacuation.h"
#include "engine/heap/marking.h"

static TraceColour colour_in_evacuation(const Object *object)
{
    const Space *space = space_of(object);
    if (mark_is_unscanned(object->mark))
        return TRACE_GREY;
    if (space->is_condemned)
        return evacuation_failed_for(object) ? TRACE_BLACK : TRACE_WHITE;
    return (const uint8_t *)object >= space->copies_start ? TRACE_BLACK : TRACE_NONE;
}

TraceColour object_colour(const Object *object)
{
    if (!in_program_heap(object))
        return TRACE_NONE;
    if (collection.is_evacuating)
        return colour_in_evacuation(object);
    if (!marking.is_active || !marking_covers(object))
        return TRACE_NONE;
    return is_scanned(object) ? TRACE_BLACK : is_reached(object) ? TRACE_GREY : TRACE_WHITE;
}
