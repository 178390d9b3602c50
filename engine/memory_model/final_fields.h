/* The guarantee for final fields (JLS 17.5). A thread that gets hold of an object through a data
 * race still sees its final fields as the constructor left them, and all that they lead to.
 *
 * Final fields themselves are simply not tracked. For what they lead to, nothing is done until a
 * reference is in fact read through a race, so constructors cost nothing. Then every object that is
 * reached from it through a final field is frozen: the writes to it that came before the reference
 * was published count as visible.
 *
 * Most of the library's cells are not tracked, so a race on one goes unseen. When the library
 * stores a reference, the object itself therefore remembers that, and a thread that reads one of
 * its final fields without being ordered after the store counts as having got it through a race. */
#pragma once

#include "engine/memory_model/shadow.h"

bool write_is_frozen(const Shadow *shadow, Access write);

/* `object`, which may be NULL, has been read from a cell of `source`, where `publication` put it
 * without happening before the read. */
void final_fields_freeze_from(Object *object, const Shadow *source, Access publication);

/* Whether reading this final field can lead to anything that is tracked. */
bool field_leads_to_frozen(const Field *field);
/* The library is about to store `object`, which may be NULL, in a plain field or an element. */
void final_fields_note_store(Object *object);
/* The running thread is about to read such a final field of `holder`. */
void final_fields_note_read(Object *holder);
