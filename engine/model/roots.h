/* Roots: every reference that lives outside the heap. Objects move whenever anything allocates,
 * calls Java or lets another thread run, so C code that holds a reference across such a call keeps
 * it in a frame's slot, a handle, or a variable marked with KEEP:
 *
 *     Object *name = string_new("main");
 *     KEEP(name);                        // until the end of the block
 *     Object *thread = object_new(...);  // `name` is still right
 *
 * Beware of f(name, object_new(...)): C may read `name` first. Mirrors never move. */
#pragma once

#include "engine/model/machine.h"

static inline void kept_release(Kept *kept)
{
    machine.thread->kept = kept->next;
}

#define KEEP(variable)                                          \
    __attribute__((cleanup(kept_release)))                      \
    Kept kept_##variable = {&(variable), machine.thread->kept}; \
    machine.thread->kept = &kept_##variable

/* A handle is a cell at a fixed address. The collector clears a weak one when its object dies. */
typedef enum {
    HANDLE_STRONG,
    HANDLE_WEAK,
} HandleStrength;

Object **handle_new(Object *object, HandleStrength strength);
void handle_free(Object **handle);

/* Throws what Thread.stop has left for the current thread, and says whether there was anything. */
static inline bool throw_if_stopped(void)
{
    Object **handle = machine.thread->stop_with;
    if (G_LIKELY(!handle))
        return false;
    machine.thread->stop_with = NULL;
    machine.thread->exception = *handle;
    handle_free(handle);
    return true;
}

typedef enum {
    ROOT_LOCAL,
    ROOT_OPERAND,
    ROOT_THREAD,  /* a thread's object, its pending exception, or what C code keeps for it */
    ROOT_MONITOR, /* locked, or waited on */
    ROOT_CLASS,   /* the mirror of a class that cannot unload, or that has a frame */
    ROOT_HANDLE,
    ROOT_JNI_LOCAL,
    ROOT_JNI_GLOBAL,
} RootKind;

typedef struct {
    RootKind kind;
    Thread *thread; /* where that applies */
    Frame *frame;
    uint32_t slot;
} Root;

/* Called for each cell that is not NULL, once, in an order that no host address decides. All are
 * root slots, but for the fields of objects that are off the heap. */
typedef void (*RootVisitor)(AnySlot cell, const Root *root, void *data);

/* Class roots all point into the system space, so a partial collection can do without them. */
void roots_visit(RootVisitor visit, void *data, bool with_classes);

/* A collector's callback for weak roots: returns the object's present address, or NULL if it is
 * dead. */
typedef Object *(*Survivor)(Object *object, void *data);

/* Updates or clears weak handles, weak JNI references and interned strings. A partial collection
 * need not visit the interned strings in the system space. */
void roots_sweep_weak(Survivor survivor, void *data, bool with_system);
