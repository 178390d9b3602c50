/* Resolution (JVMS 5.4.3): a constant-pool entry turns from a name into a reference, when an
 * instruction first needs it. An entry that failed fails the same way ever after. Failure is NULL
 * with an exception pending. */
#pragma once

#include "engine/model/class.h"

Class *resolve_class(Class *from, uint16_t index);
Field *resolve_field(Class *from, uint16_t index);
Method *resolve_method(Class *from, uint16_t index);
/* False with IncompatibleClassChangeError pending, unless it is static exactly when it must be. */
bool method_check_static(const Method *method, bool must_be_static);
/* A string, class, method type, method handle or boxed dynamic constant. The last may be null, so
 * only a pending exception tells of failure. */
Object *resolve_object(Class *from, uint16_t index);

/* An invokedynamic, or a call of a signature-polymorphic method, once the library has linked it:
 * a static method that takes the call's arguments and then the appendix, if there is one. */
typedef struct {
    Method *adapter;
    HeapSlot *appendix;
    uint16_t constant;
} CallSite;

/* Each invokedynamic instruction is linked on its own. */
const CallSite *resolve_dynamic_call(Method *method, uint32_t pc, uint16_t index);
const CallSite *resolve_handle_call(Class *from, uint16_t index);
/* The same if already linked, otherwise NULL. These change nothing. */
const CallSite *linked_dynamic_call(const Method *method, uint32_t pc);
const CallSite *linked_handle_call(const Class *from, uint16_t index);

/* Whether any call through this entry is linked, and whether resolving the entry has failed. */
bool call_is_linked(const Class *class, uint16_t index);
bool resolution_has_failed(const Class *class, uint16_t index);

/* The member behind a method handle (JVMS 5.4.3.5), which a constant or a Lookup asks for. */
typedef struct {
    HandleKind kind;
    Class *named;
    Symbol name, descriptor;
    Class *from; /* whose access is checked; NULL for the library's own lookups */
    bool checks_constraints;
} HandleTarget;

/* For REF_INVOKE_SPECIAL, this is the method that will run. */
Method *resolve_handle_method(const HandleTarget *target);
/* The library checks access to a field itself. */
Field *resolve_handle_field(const HandleTarget *target);
