/* Objects that escape analysis keeps off the heap. Only a thread's slots ever refer to one, and a
 * frame has at most one at a time from each `new`. So it is given a place of its own, which is used
 * again and again: it takes no serial number, brings no collection nearer and is never locked. Its
 * fields are roots.
 *
 * Machine code mostly keeps just the fields, in registers, and builds the object only when it
 * returns to the interpreter. */
#pragma once

#include "engine/model/machine.h"

/* Their ids start here, far above those that a run usually reaches. */
#define FIRST_LOCAL_SERIAL (INT64_C(1) << 35)

enum {
    MAX_LOCAL_FIELDS = 32
};

/* A `new` instruction whose objects stay off the heap. */
typedef struct LocalSite {
    Class *class;
    uint32_t number;    /* in the order in which escape analysis chose them */
    GHashTable *places; /* by frame */
    const Frame *last_frame;
    Object *last_place;
} LocalSite;

LocalSite *local_site_new(Class *class);
void local_site_free(LocalSite *site);

/* The zeroed object of this site for one of the current thread's frames. */
Object *local_object_new(LocalSite *site, const Frame *frame);
