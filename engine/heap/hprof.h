/* Heap dumps in the HPROF format, which VisualVM and Eclipse MAT open. Both heaps are written,
 * since the program's statics and literals lie in the system space. */
#pragma once

#include "engine/heap/collection.h"

#define HPROF_SUCCESS "Heap dump file created"

void hprof_init(void);
/* With -XX:+HeapDumpOnOutOfMemoryError, the first call writes a dump and says so. */
void hprof_dump_on_exhaustion(const char *message);
/* For -XX:+HeapDumpBeforeFullGC and HeapDumpAfterFullGC. */
void hprof_dump_at_pause(const CollectionKind *kind, bool is_over);

/* Writes the objects that pass the filter, which may be NULL, and changes nothing in the machine.
 * It never replaces a file. Returns what there is to say, to be freed; the last line starts with
 * HPROF_SUCCESS if all went well. */
char *hprof_dump_to(const char *path, bool (*filter)(const Object *object));
