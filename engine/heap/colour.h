/* An object's colour, whichever way the collector is tracing. Asking changes nothing. */
#pragma once

#include "engine/model/object.h"

typedef enum {
    TRACE_NONE,  /* no tracing concerns it */
    TRACE_WHITE, /* not reached so far */
    TRACE_GREY,  /* reached, and its references have yet to be followed */
    TRACE_BLACK,
} TraceColour;

TraceColour object_colour(const Object *object);
