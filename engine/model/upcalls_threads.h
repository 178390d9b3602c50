/* Upcalls about threads: waking them, and keeping their Java and JNI sides in step. */
#pragma once

#include "engine/model/thread.h"

/* Defined in engine/thread. */
/* Makes runnable every idle thread that waits for `reason`: see thread_await(). */
void threads_signal(const void *reason);
/* For work that takes long but no steps: the others, sleepers too, run before the next bytecode. */
void scheduler_end_turn(void);
/* Returns once every thread is at a safepoint: see thread/safepoint.h. */
void threads_run_to_polls(const char *cause);

typedef enum {
    COLLECTOR_ASLEEP,
    COLLECTOR_READY,
    COLLECTOR_AWAITS_POLLS,
    COLLECTOR_PAUSES,
    COLLECTOR_CONCURRENT,
    COLLECTOR_STALLS, /* concurrent work, for which the current thread waits */
} CollectorActivity;

/* For the chart of turns. The name's address tells the collector's threads apart. */
void activity_note_collector(const char *name, CollectorActivity activity);

/* Defined in engine/jni. */
/* As the thread ends. */
void jni_release_thread(Thread *thread);

/* Defined in engine/natives. */
/* Copies thread->state into its java.lang.Thread. Runs no Java code and allocates nothing. */
void java_thread_publish_state(Thread *thread);
/* Whether its java.lang.Thread's interrupt flag is set. */
bool java_thread_is_interrupted(const Thread *thread);
