/* What -verbose:gc, -XX:+PrintGCDetails and -Xlog:gc print, in the shape of HotSpot's unified log.
 * Times are read from the machine's clock, which stands still while the machine is paused. */
#pragma once

#include "engine/heap/collection.h"

void gc_log_init(void);
void gc_log_end(const CollectionStats *stats);
void gc_log_exit(void);

/* For a collector's own lines. The first two give "Eden" and "Eden: 8K(16K)->0K(16K)". */
char *gc_log_title(SpaceUsage space);
char *gc_log_describe_change(const char *name, SpaceUsage before, SpaceUsage after);
/* Lines of the summary at exit. */
void gc_log_heap_total(const HeapUsage *usage);
void gc_log_total(const char *name, SpaceUsage usage);
void gc_log_share(const char *name, SpaceUsage space);
