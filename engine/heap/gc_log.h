/* What -verbose:gc, -XX:+PrintGCDetails and -Xlog:gc print, in the shape of HotSpot's unified log.
 * Times are read from the machine's clock, which stands still while the machine is paused. */
#pragma once

#include "engine/heap/collection.h"

void gc_log_init(void);
void gc_log_end(const CollectionStats *stats);
void gc_log_exit(void);
