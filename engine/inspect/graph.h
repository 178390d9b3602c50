/* The objects worth drawing: what the reply has mentioned so far (frames and statics) and all that
 * this leads to, nearest first, and then the program's garbage. */
#pragma once

#include "engine/protocol/schema/objects.h"

void inspect_put_graph(GraphRecord *record, const GraphParams *params);
