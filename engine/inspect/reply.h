/* The engine builds one reply at a time, so one arena owns the parts of whatever is being built.
 * Text that outlives the reply, such as a symbol or a literal, is simply pointed at. */
#pragma once

#include "engine/protocol/schema.h"

extern Arena reply_arena;

/* Takes over a string that was to be freed, and may be NULL. */
static inline const char *reply_keep(char *text)
{
    return arena_adopt(&reply_arena, text);
}

#define REPLY_ADD(list, ...) LIST_ADD(&reply_arena, list, __VA_ARGS__)

/* A lasting copy of a record, for an optional field to point at. */
#define REPLY_COPY(...)                                                        \
    ({                                                                         \
        __auto_type copied_ = (__VA_ARGS__);                                   \
        (typeof(copied_) *)arena_copy(&reply_arena, &copied_, sizeof copied_); \
    })
