/* One object as a record: see "Objects" in docs/protocol.md. */
#pragma once

#include "engine/inspect/values.h"

enum {
    DEFAULT_MAX_ELEMENTS = 32
};

typedef struct {
    bool unfolded; /* show the real fields, the library's too */
    int32_t first; /* of an array */
    int32_t max_elements;
} ObjectView;

/* Puts everything but `reachable`, which only the caller can know. */
void inspect_put_object(Record *record, Object *object, ObjectView view);

/* Whether its class, or an array's element class, is the program's own. */
bool inspect_is_own(const Object *object);

/* The topic "object". */
GVariant *inspect_object(GVariant *params);
/* Puts `fields`: all of them, or only those that the program declares. */
void inspect_put_fields(Record *record, const Object *object, bool all);
