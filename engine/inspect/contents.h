/* What a list, set or map of the JDK holds, read from its fields without calling it. The
 * collection may be halfway through a change, so nothing here trusts its bookkeeping. */
#pragma once

#include "engine/model/class.h"

typedef struct {
    int32_t first, limit;
    bool for_picture;    /* `jvmscope state` knows only the commonest classes, and no subclasses */
    bool skips_counting; /* the length may then be too small, but a long chain costs nothing */
} ContentsRequest;

typedef struct {
    bool is_map;
    int32_t length;
    GPtrArray *items; /* the elements asked for; of a map, keys and values in turn */
} Contents;

/* False for any other class. Free `items` when it is true. */
bool contents_read(const Object *collection, ContentsRequest request, Contents *contents);

/* Whether a picture knows objects of this one's class as collections. */
bool contents_are_known(const Object *object);
