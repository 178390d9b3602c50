/* The guarantee for final fields (JLS 17.5). A thread that gets hold of an object through a data
 * race still sees its final fields as the constructor left them, and all that they lead to.
 *
 * Final fields themselves are simply not tracked. For what they lead to, nothing is done until a
 * reference is in fact read through a race, so constructors cost nothing. Then every object that is
 * reached from it through a final field is frozen: the writes to it that came before the reference
 * was published count as visible. */
#pragma once

#include "engine/memory_model/shadow.h"

bool write_is_frozen(const Shadow *shadow, Access write);

/* `object`, which may be NULL, has been read from a cell of `source`, where `publication` put it
 * without happening before the read. */
void final_fields_freeze_from(Object *object, const Shadow *source, Access publication);
