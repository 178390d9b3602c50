/* The memory that classes take. -XX:MaxMetaspaceSize limits the program's share of it: the class
 * library's stands apart, as it does in HotSpot when it comes from the shared archive. */
#pragma once

#include "engine/model/upcalls_calls.h"
#include "engine/model/upcalls_exceptions.h"

/* A part of metaspace_used(). */
size_t metaspace_used_by_program(void);
/* SIZE_MAX if there is none. */
size_t metaspace_limit(void);

/* Since the VM started. Array classes count too. */
typedef struct {
    uint64_t loaded, unloaded;
    uint64_t loaded_bytes, unloaded_bytes;
} ClassTotals;

ClassTotals metaspace_class_totals(void);
