/* A visit is one loader's part in a class request, from being asked until it answers. A loader's
 * loadClass overloads call each other, so one visit may span several nested calls. */
#pragma once

#include "engine/loader/delegation.h"
#include "engine/loader/internal.h"

typedef struct {
    const Thread *thread;
    Loader *loader;
    Symbol name;
    ClassRequest *request; /* NULL if it is not followed */
    int calls;
    bool is_first; /* of its request */
    bool has_delegated, has_searched;
    bool knows_module; /* it found the class's package in a module */
} Visit;

/* The running thread's, or NULL. */
Visit *visit_innermost(void);
/* `skipped` is a frame that cannot be the request's origin, or NULL. delegation_answer() ends it.
 */
void visit_begin(Loader *loader, Symbol name, LoadReason reason, const Frame *skipped);
