/* The memory that classes take. -XX:MaxMetaspaceSize limits the program's share of it: the class
 * library's stands apart, as it does in HotSpot when it comes from the shared archive. */
#pragma once

#include "engine/model/upcalls_calls.h"
#include "engine/model/upcalls_exceptions.h"

/* A part of metaspace_used(). */
size_t metaspace_used_by_program(void);
/* SIZE_MAX if there is none. */
size_t metaspace_limit(void);
