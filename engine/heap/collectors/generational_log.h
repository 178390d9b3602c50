/* The generational collector's lines of the log, as HotSpot's Serial collector prints them. */
#pragma once

#include "engine/heap/collection.h"

void generational_log_change(uint64_t id, const HeapUsage *before, const HeapUsage *after);
void generational_log_exit(const HeapUsage *usage);
