/* Loops over the lists and dictionaries in the engine's records. Each loop holds its own
 * references, so `break` and `return` are safe, and a missing key is an empty list. */
#pragma once

#include "engine/protocol/record.h"

#include <stdbool.h>

/* FOR_EACH_ITEM(frame, thread, "frames") declares `frame` and `frame_index`. */
#define FOR_EACH_ITEM(item, record, key)                                             \
    for (gsize item##_index = 0, item##_once = 1; item##_once; item##_once = 0)      \
        for (g_autoptr(GVariant) item##_list = record_get(record, key), item = NULL; \
             next_item(item##_list, item##_index, &item, NULL); item##_index++)

/* FOR_EACH_ENTRY(name, value, object, "fields") declares `name` and `value`. */
#define FOR_EACH_ENTRY(name, value, record, key)                                           \
    for (gsize value##_index = 0, value##_once = 1; value##_once; value##_once = 0)        \
        for (const char *name = ""; value##_once; value##_once = 0)                        \
            for (g_autoptr(GVariant) value##_list = record_get(record, key), value = NULL; \
                 next_item(value##_list, value##_index, &value, &name); value##_index++)

bool next_item(GVariant *list, gsize index, GVariant **item, const char **name);

gsize item_count(GVariant *record, const char *key);

/* These return a new reference, or NULL. */
GVariant *item_at(GVariant *record, const char *key, gsize index);
GVariant *item_with_id(GVariant *record, const char *key, gint64 id);

/* The first `most` strings of a list, joined by commas. */
char *items_joined(GVariant *record, const char *key, gsize most);

/* Whether the record has this string under this key. */
bool record_is(GVariant *record, const char *key, const char *expected);

/* Stores a reference to `value`, which may be floating or NULL, and drops the old one. */
void record_replace(GVariant **slot, GVariant *value);
