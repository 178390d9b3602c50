/* A row of the table `blocks` in the topic "heap": one object, husk or hole. */
#pragma once

#include <glib.h>

#define MAP_BLOCK_TYPE "(xxxxxx)"

typedef struct {
    gint64 address, size;
    gint64 state;          /* a letter, as in `bins` */
    gint64 id, age, class; /* 0 for a hole; `class` is an index in the area's `classes` */
} MapBlock;
