/* Keeps an index of the classes up to date. There may be 100,000 of them, too many to read at each
 * step, so a cursor gives only those that were loaded since it was last used. */
#pragma once

#include "engine/model/class.h"

/* All zero is a new one. */
typedef struct {
    uint32_t id;       /* of the last class that it gave */
    uint64_t unloaded; /* how many classes had been freed when it began */
    bool is_valid;
} ClassCursor;

/* True if it begins again at the first class, and the index must be emptied: when it is new, when a
 * class has been unloaded, and after it has passed one that was still being made. */
bool class_cursor_restarts(ClassCursor *cursor);

/* NULL until another class is loaded. */
Class *class_cursor_next(ClassCursor *cursor);
