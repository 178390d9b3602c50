/* One object as a record. */
#pragma once

#include "engine/inspect/values.h"
#include "engine/protocol/schema/objects.h"

enum {
    DEFAULT_MAX_ELEMENTS = 32
};

typedef struct {
    bool unfolded; /* show the real fields, the library's too */
    int32_t first; /* element, or in a picture character */
    int32_t max_elements;
    bool for_picture;
    int32_t max_text; /* in a picture */
} ObjectView;

/* Puts everything but `reachable`, which only the caller can know. */
void inspect_put_object(ObjectRecord *record, Object *object, ObjectView view);
/* The same without `fields`. */
void inspect_put_summary(ObjectRecord *record, Object *object, ObjectView view);

/* Whether its class, or an array's element class, is the program's own. */
bool inspect_is_own(const Object *object);

/* The topic "object". */
ObjectReply inspect_object(const ObjectParams *params);

/* All of an object's fields, or only those that the program declares. */
NamedValueList inspect_fields(const Object *object, bool all);
/* Of the library's fields, only what a soft, weak or phantom reference refers to is never folded.
 */
bool inspect_always_shows(const Field *field);
/* In an object of this class. A field that a subclass hides is named with its own class. */
const char *inspect_field_name(const Class *class, const Field *field);
