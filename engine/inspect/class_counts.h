/* The classes of this moment, counted for each loader and for all. */
#pragma once

#include "engine/model/class.h"

enum {
    CLASS_COUNTS_NAMED = 64
};

typedef struct {
    uint32_t own_count, library_count;
    Class *own[CLASS_COUNTS_NAMED]; /* the first of the program's own */
    Class
        *proxy; /* of the library's, the newest proxy for an interface of the program's; or NULL */
} ClassCounts;

/* Of the classes that a loader has defined; of all classes for NULL. It lasts until the next call.
 */
const ClassCounts *class_counts_of(const Loader *loader);

/* Counts the classes that are new, ahead of need. */
void class_counts_catch_up(void);
