/* Which accesses the memory model follows. The program's own all count. The library has deliberate
 * races, such as on String.hash, so only two parts of it do: what it synchronises with, and the
 * classes that are documented as not thread-safe, when the program calls them. */
#pragma once

#include "engine/model/machine.h"

typedef enum {
    ROLE_NONE,
    ROLE_PROGRAM,    /* a plain access in the program's code: it may race, and be stale */
    ROLE_COLLECTION, /* a plain access inside an ArrayList or the like: it may race */
    ROLE_LIBRARY, /* elsewhere in the library: it may race if it is to an array of the program's */
    ROLE_FINAL,   /* to a final field that holds a reference: see final_fields.h */
    ROLE_VOLATILE,
    /* A plain access in java.util.concurrent. Those classes order such accesses by fences and by
     * atomic operations nearby, so they count as if they were volatile. */
    ROLE_CONCURRENT,
} AccessRole;

AccessRole field_role(const Method *method, const Field *field);
AccessRole element_role(const Method *method);

/* The innermost frame of the program's own code on the running thread, or NULL. The class that the
 * JDK makes for a method reference such as list::add counts as the program's. */
const Frame *program_frame(void);
/* The same, but only if all the frames inside it belong to collections. */
const Frame *collection_caller(void);

/* Whether the running method takes this lock only for the library's own list of threads. Threads
 * that merely start and end are not promised any order by that. */
bool lock_is_bookkeeping(const Object *lock);
/* Whether the running thread is in a fence of VarHandle or Unsafe that the program has called. */
bool fence_is_programs(void);
