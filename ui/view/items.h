/* Small look-ups in the lists of the engine's records. */
#pragma once

#include "engine/protocol/schema/common.h"

/* These give an absent value if there is none. */
Value value_at(ValueList values, gsize index);
Value value_named(NamedValueList fields, const char *name);

/* The first `most` strings of a list, joined by commas. */
char *items_joined(TextList items, gsize most);

/* Whether optional text is there, and is this. */
static inline bool text_is(const char *text, const char *expected)
{
    return g_strcmp0(text, expected) == 0;
}
