/* The file of performance counters that jps lists and jstat maps into memory, in HotSpot's format:
 *
 *     | prologue | header, name, value | header, name, value | ... zeros, to a whole page |
 *
 * A reader remembers where each value lies, so the first counters fix the layout for good. */
#pragma once

#include "engine/protocol/schema/tools.h"

typedef struct CountersFile CountersFile;

/* NULL if the file cannot be made. */
CountersFile *counters_file_create(const char *path, PerfCounterList counters);
/* False if the disk is full. */
bool counters_file_update(CountersFile *file, PerfCounterList counters);
void counters_file_close(CountersFile *file);
