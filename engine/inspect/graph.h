/* The objects worth drawing: what the reply has mentioned so far (frames and statics) and all that
 * this leads to, nearest first, and then the program's garbage. */
#pragma once

#include "engine/protocol/record.h"

/* Puts objects, objects_omitted and library_objects. Reads max_objects, max_elements, all_garbage
 * and unfold. */
void inspect_put_graph(Record *record, GVariant *params);
