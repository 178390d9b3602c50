/* The objects worth drawing: what the reply has mentioned so far (frames and statics) and all that
 * this leads to, nearest first, and then the program's garbage. */
#pragma once

#include "engine/protocol/schema/objects.h"

void inspect_put_graph(GraphRecord *record, const GraphParams *params);

/* The rest is shared with picture/listing.c, which does the same for the window. */
enum {
    /* Finding garbage takes a walk and a trace of the whole heap, too slow for a step in a large
     * one. The Heap page is for those. */
    MOST_OBJECTS_TO_WALK = 100000,
    /* With no room left to draw, a walk would only say how many were left out. */
    MOST_BYTES_TO_COUNT = 1 << 20,
};

bool graph_unfolds(const GraphParams *params, int64_t id);
/* Sorts them in place, by id. */
ObjectRecordList graph_sorted(ObjectRecordList records);
