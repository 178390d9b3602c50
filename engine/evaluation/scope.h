/* The frame in which an expression is evaluated, and the variables that it can name there. */
#pragma once

#include "engine/model/machine.h"
#include "engine/protocol/schema/expressions.h"

typedef struct {
    Thread *thread;
    Frame *frame; /* NULL if only the statics of `class` are in scope */
    Class *class;
    bool hides_locals; /* all but `this` */
} EvaluationScope;

/* A value with its descriptor's first letter: 'L' for any reference, 'V' for none. */
typedef struct {
    Slot slot;
    char kind;
} TypedValue;

/* False if there is no such thread or frame. `main_class` has dots, and may be NULL. */
bool scope_find(FrameChoice choice, const char *main_class, EvaluationScope *scope);

/* The slot of the variable with this name, or -1. `descriptor` may be NULL. */
int scope_local(const EvaluationScope *scope, const char *name, const char **descriptor);

/* What the loader would answer for this name, if that class is loaded already; otherwise NULL. */
Class *scope_loaded_class(const Loader *loader, Symbol name);

/* The topic "scope". */
FrameScope inspect_scope(const ScopeParams *params);
