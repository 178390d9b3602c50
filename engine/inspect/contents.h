/* What a list, set or map of the JDK holds, read from its fields without calling it. The
 * collection may be halfway through a change, so nothing here trusts its bookkeeping. */
#pragma once

#include "engine/model/class.h"

typedef struct {
    bool is_map;
    int32_t length;
    GPtrArray *items; /* the first few elements; of a map, keys and values in turn */
} Contents;

/* False for any other class. Free `items` when it is true. */
bool contents_read(const Object *collection, int limit, Contents *contents);
