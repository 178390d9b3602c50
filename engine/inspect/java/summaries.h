/* Values and calls as short texts, which stay true after the machine has moved on:
 * 7, "text", RED, [1, 2, 3], Point(1, 2), insert(Node(60), 55). Free the results. */
#pragma once

#include "engine/model/thread.h"

/* `kind` is a descriptor's first letter. */
char *value_summary(Slot value, char kind);

/* Whether it is an array or a collection that, as an argument, is better known by a name. */
bool object_is_long(const Object *object);

/* Unless the frame `is_new`, a parameter that the method assigns to goes by its name. */
char *call_summary(const Frame *frame, bool is_new);

/* "Node" for "demo/Main$Node". It points into its argument. */
const char *short_type_name(const char *name);
