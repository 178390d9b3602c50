/* Making strings, and the string pool. The pool is weak: it keeps no string alive. */
#pragma once

#include "engine/model/class.h"

/* The two classes that a string is made of, as soon as they are loaded. */
void strings_init(Class *string_class, Class *byte_array_class);

/* These return NULL with OutOfMemoryError pending. `text` is UTF-8, modified or standard. */
Object *string_new(const char *text);
Object *string_from_utf16(const uint16_t *chars, int32_t length);

/* The pool's equal string; if it has none, this one joins it. */
Object *string_intern(Object *string);
/* The pool's string for a literal, made in the system space if need be. */
Object *string_literal(const char *text);

/* These change nothing. The walk's order follows from the strings' characters alone. */
Object *strings_find_literal(const char *text); /* or NULL */
size_t strings_pool_size(void);
void strings_walk_pool(void (*visit)(Object *string, void *data), void *data);

/* For -XX:+PrintStringTableStatistics, in HotSpot's words. A bucket here holds at most one entry.
 */
void strings_print_statistics(void);
