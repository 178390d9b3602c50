/* Heap dumps in the HPROF format, which VisualVM and Eclipse MAT open. Both heaps are written,
 * since the program's statics and literals lie in the system space. */
#pragma once

void hprof_init(void);
/* With -XX:+HeapDumpOnOutOfMemoryError, the first call writes a dump and says so. */
void hprof_dump_on_exhaustion(const char *message);
