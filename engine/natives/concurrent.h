/* java.util.concurrent is ordinary Java, which runs unchanged. The machine only raises events where
 * something happens that leaves no trace in the objects, and counts the setbacks. */
#pragma once

#include "engine/model/event.h"

/* A compare-and-set that has just been tried. */
typedef struct {
    Object *holder;
    const void *address;
    char kind; /* 'I', 'J' or 'L' */
    Slot expected, found, update;
} CompareAndSet;

/* Valid at atomic.set and atomic.fail. */
extern const CompareAndSet *compare_and_set_at_event;

/* For each class of the library, as it is created. */
void hook_thread_pool(Class *class);

void announce_compare_and_set(const CompareAndSet *attempt, EventKind kind);
void count_failure(const Object *holder);

/* How often a compare-and-set has failed on an atomic variable, or a pool has rejected a task; or
 * -1 if so many objects have had setbacks that this one's were not counted. */
int64_t setbacks_of(const Object *object);
