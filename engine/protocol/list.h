/* A list in a record is a counted array, {items, count}. The schema declares a type for each. */
#pragma once

#include "engine/protocol/arena.h"

#define DECLARE_LIST(Name, Item) \
    typedef struct {             \
        Item *items;             \
        gsize count;             \
    } Name

/* FOR_EACH_ITEM(frame, thread->frames) declares the pointer `frame`, and `frame_index`. */
#define FOR_EACH_ITEM(item, list)                                                   \
    for (gsize item##_index = 0, item##_once = 1; item##_once; item##_once = 0)     \
        for (const typeof(*(list).items) *item G_GNUC_UNUSED;                       \
             item##_index < (list).count && ((item) = &(list).items[item##_index]); \
             item##_index++)

/* A pointer to an item, or NULL if there is none. */
#define LIST_AT(list, index) ((gsize)(index) < (list).count ? &(list).items[index] : NULL)

/* The same for the first item whose `id` is this. */
#define LIST_WITH_ID(list, wanted)                  \
    ({                                              \
        const typeof(*(list).items) *found_ = NULL; \
        FOR_EACH_ITEM(each_, list)                  \
            if (!found_ && each_->id == (wanted))   \
                found_ = each_;                     \
        found_;                                     \
    })

/* Appends an item to a list that began empty. Earlier items may move. */
#define LIST_ADD(arena, list, ...)                                                       \
    ({                                                                                   \
        typeof(*(list).items) added_ = (__VA_ARGS__);                                    \
        (list).items = list_make_room(arena, (list).items, (list).count, sizeof added_); \
        (list).items[(list).count++] = added_;                                           \
    })

/* The capacity is always the next power of two, so it need not be stored. */
static inline void *list_make_room(Arena *arena, void *items, gsize count, gsize item_size)
{
    if (count & (count - 1))
        return items;
    void *larger = arena_allocate(arena, MAX(2 * count, 1) * item_size);
    return count ? memcpy(larger, items, count * item_size) : larger;
}
