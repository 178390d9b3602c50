/* The actions that order memory (JLS 17.4.4). Each is a release, which publishes all that the
 * thread has done so far, or an acquire, which receives what earlier releases of the same monitor
 * or variable have published. java.util.concurrent is built from these, so it needs no rules.
 *
 * Call these only if memory_model.is_observed. None allocates in the heap or runs Java. */
#pragma once

#include "engine/memory_model/memory_model.h"
#include "engine/memory_model/shadow.h"

typedef enum {
    SYNC_MONITOR,
    SYNC_VOLATILE,
    SYNC_START,
    SYNC_END, /* of a thread, which another detects */
    SYNC_INITIALIZATION,
    SYNC_FENCE,
    SYNC_COLLECTION, /* of garbage, before references are processed */
} SyncKind;

/* After the monitor has been entered, and after it has been left or before it is waited on. */
void sync_lock(Object *object);
void sync_unlock(Object *object);

/* Before the access. `is_volatile` is false for ROLE_CONCURRENT. */
void sync_read(const Variable *variable, bool is_volatile);
void sync_write(const Variable *variable, bool is_volatile);
/* For natives that read or write a volatile field of the library's. */
void sync_read_at(Object *holder, const void *address);
void sync_write_at(Object *holder, const void *address);

void sync_thread_start(Thread *started);
void sync_thread_end(void);
/* The running thread has been told which threads are alive. This one is always safe to call. */
void sync_threads_listed(void);

void sync_class_initialized(const Class *class);
void sync_class_used(const Class *class);
/* Whether sync_class_used() could ever do anything for this class. */
bool sync_class_matters(const Class *class);

void sync_fence(void);
/* The Reference Handler takes what a collection has found, for which all threads were stopped. */
void sync_references_taken(void);
