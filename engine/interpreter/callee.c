#include "engine/interpreter/callee.h"

#include "engine/loader/linking.h"
#include "engine/loader/members.h"

static bool is_handle_call(const Method *resolved)
{
    return (resolved->access & ACC_NATIVE) && !resolved->intrinsic &&
           class_polymorphic_method(resolved->owner, resolved->name);
}

static bool fits_instruction(const Method *resolved, const Instruction *invoke)
{
    return ((resolved->access & ACC_STATIC) != 0) == (invoke->opcode == OP_INVOKESTATIC);
}

static Class *named_class(const Class *from, const Instruction *invoke)
{
    return from->resolved[from->file->constants[invoke->index].first].class;
}

static ReceiverCheck special_call_check(const Method *caller, const Method *resolved)
{
    const Class *from = caller->owner;
    /* An accessor for deserialisation calls Object's constructor on an object of any class. */
    if (method_is_object_constructor(resolved) &&
        (from->is_trusted || (from->has_finalizable_subclass && caller->name == resolved->name)))
        return RECEIVER_MAY_BE_FINALIZABLE;
    /* The verifier lets any object stand for an interface. The JDK's own code is trusted. */
    if (class_is_interface(from) && from->is_user && resolved->name[0] != '<')
        return RECEIVER_MUST_IMPLEMENT_CALLER;
    return RECEIVER_UNCHECKED;
}

static bool found_site(const CallSite *site, Callee *callee)
{
    if (site)
        *callee = (Callee){.dispatch = DISPATCH_SITE, .method = site->adapter, .site = site};
    return site != NULL;
}

bool callee_find(const Method *caller, const Instruction *invoke, Callee *callee)
{
    Class *from = caller->owner;
    if (invoke->opcode == OP_INVOKEDYNAMIC)
        return found_site(linked_dynamic_call(caller, invoke->pc), callee);
    Method *method = from->resolved[invoke->index].method;
    if (!method || !fits_instruction(method, invoke))
        return false;
    if (is_handle_call(method))
        return found_site(linked_handle_call(from, invoke->index), callee);

    Class *named = named_class(from, invoke);
    *callee = (Callee){.dispatch = DISPATCH_DIRECT, .method = method, .named = named};
    if (invoke->opcode == OP_INVOKESPECIAL) {
        callee->check = special_call_check(caller, method);
        callee->method = class_try_select_special_method(from, named, method);
        return callee->method != NULL;
    }
    if (invoke->opcode == OP_INVOKESTATIC)
        callee->dispatch = DISPATCH_STATIC;
    else if (invoke->opcode == OP_INVOKEINTERFACE || class_is_interface(method->owner))
        callee->dispatch = DISPATCH_INTERFACE;
    else if (method->vtable_index >= 0 && !((method->access | method->owner->access) & ACC_FINAL))
        callee->dispatch = DISPATCH_VIRTUAL;
    return true;
}

static bool link_method(Class *from, const Instruction *invoke)
{
    Method *method = resolve_method(from, invoke->index);
    if (!method || !method_check_static(method, invoke->opcode == OP_INVOKESTATIC))
        return false;
    if (is_handle_call(method))
        return resolve_handle_call(from, invoke->index);
    if (invoke->opcode == OP_INVOKESPECIAL)
        return class_select_special_method(from, named_class(from, invoke), method);
    return invoke->opcode != OP_INVOKESTATIC || class_initialize(method->owner, "invokestatic");
}

bool callee_link(Method *caller, const Instruction *invoke, Callee *callee)
{
    bool linked = invoke->opcode == OP_INVOKEDYNAMIC
                      ? resolve_dynamic_call(caller, invoke->pc, invoke->index) != NULL
                      : link_method(caller->owner, invoke);
    return linked && callee_find(caller, invoke, callee);
}
