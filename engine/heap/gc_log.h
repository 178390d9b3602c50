/* The collector's log. Collectors report what they do, and print nothing. Each report becomes an
 * entry, which gc_log_lines.h writes in today's format or in Java 8's. The newest entries are kept,
 * so that the window can explain them whether or not they were printed.
 *
 * Times are read from the machine's clock, which stands still while the machine is paused. */
#pragma once

#include "engine/heap/collection.h"
#include "engine/protocol/schema/gc_log.h"

void gc_log_init(void);
void gc_log_exit(void);

/* For collection_begin() and collection_end(). The first gives the n of the pause's "GC(n)". */
uint64_t gc_log_next_id(const CollectionKind *kind);
void gc_log_end(const CollectionStats *stats);
/* Between pauses: that of the cycle under way, or else of the last pause. */
uint64_t gc_log_current_id(void);

/* Around a concurrent cycle. Its phases, and its pauses other than young and full collections,
 * share one id. */
void gc_log_cycle_begin(const char *cause);
void gc_log_cycle_end(bool is_aborted);
/* Around each concurrent phase. `title` is HotSpot's, "Concurrent Mark", and must last for ever. */
void gc_log_phase_begin(const char *title);
void gc_log_phase_end(int64_t work_nanos);
/* After each safepoint. `stopped_nanos` begins once the threads have reached it. */
void gc_log_safepoint(const char *cause, int64_t reach_nanos, int64_t stopped_nanos);
/* A thread has waited this long for a cycle to free memory. */
void gc_log_stall(const char *thread_name, int64_t nanos);

/* The lines under "Heap" in the summary at exit. */
void gc_log_describe_heap(GString *text);

/* The line that is being printed, for the console to link to; otherwise NULL. */
extern const LogPlace *gc_log_printing;
