/* One object as a picture wants it: with hints, and with the library's values written out. */
#pragma once

#include "engine/inspect/objects.h"

/* Puts everything but `reachable`. */
void picture_put_object(ObjectRecord *record, Object *object, ObjectView view);
