/* One object as a record. */
#pragma once

#include "engine/inspect/values.h"
#include "engine/protocol/schema/objects.h"

enum {
    DEFAULT_MAX_ELEMENTS = 32
};

typedef struct {
    bool unfolded; /* show the real fields, the library's too */
    int32_t first; /* of an array */
    int32_t max_elements;
} ObjectView;

/* Puts everything but `reachable`, which only the caller can know. */
void inspect_put_object(ObjectRecord *record, Object *object, ObjectView view);

/* Whether its class, or an array's element class, is the program's own. */
bool inspect_is_own(const Object *object);

/* The topic "object". */
ObjectReply inspect_object(const ObjectParams *params);

/* All of an object's fields, or only those that the program declares. */
NamedValueList inspect_fields(const Object *object, bool all);
