/* What an invoke instruction calls, as far as that is known before the receiver is. */
#pragma once

#include "engine/classfile/instruction.h"
#include "engine/loader/resolution.h"

typedef enum {
    DISPATCH_STATIC,
    DISPATCH_DIRECT,    /* exactly `method`, on a receiver that is not null */
    DISPATCH_VIRTUAL,   /* through the receiver's method table */
    DISPATCH_INTERFACE, /* by class_select_method(), once the receiver is known to be a `named` */
    DISPATCH_SITE,      /* `site`'s adapter, with its appendix */
} Dispatch;

/* A rare invokespecial looks at its receiver's class first. Only step_invoke() does that, so ops
 * leave such a call to it. Machine code does too, unless the class has no finalizer. */
typedef enum {
    RECEIVER_UNCHECKED,
    RECEIVER_MAY_BE_FINALIZABLE,    /* a call of Object's constructor */
    RECEIVER_MUST_IMPLEMENT_CALLER, /* a call in an interface */
} ReceiverCheck;

typedef struct {
    Dispatch dispatch;
    ReceiverCheck check;
    Method *method;
    Class *named;
    const CallSite *site;
} Callee;

static inline bool method_is_object_constructor(const Method *method)
{
    return !method->owner->super && method->name[0] == '<';
}

/* Changes nothing: false unless the instruction has been linked without error. A static method's
 * class may still need initialising. */
bool callee_find(const Method *caller, const Instruction *invoke, Callee *callee);
/* Links it first, and initialises a static method's class. False with an exception pending. */
bool callee_link(Method *caller, const Instruction *invoke, Callee *callee);
