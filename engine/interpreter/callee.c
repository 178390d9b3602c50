#include "engine/interpreter/callee.h"

#include "engine/loader/linking.h"
#include "engine/loader/members.h"
#include "engine/model/upcalls.h"

static bool is_handle_call(const Method *resolved)
{
    return (resolved->access & ACC_NATIVE) && !resolved->intrinsic &&
           class_polymorphic_method(resolved->owner, resolved->name);
}

static bool fits_instruction(const Method *resolved, const Instruction *invoke)
{
    return ((resolved->access & ACC_STATIC) != 0) == (invoke->opcode == OP_INVOKESTATIC);
}

/* super.method() starts its search just above the calling class, whichever class it names. */
static Method *special_target(Class *from, const Class *named, Method *resolved)
{
    if (resolved->name[0] == '<' || class_is_interface(named) || named == from ||
        !class_is_subtype(from, named))
        return resolved;
    Method *found = class_lookup_method(from->super, resolved->name, resolved->descriptor);
    return found && !(found->access & ACC_STATIC) ? found : resolved;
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

    Class *named = from->resolved[from->file->constants[invoke->index].first].class;
    *callee = (Callee){.dispatch = DISPATCH_DIRECT, .method = method, .named = named};
    if (invoke->opcode == OP_INVOKESTATIC)
        callee->dispatch = DISPATCH_STATIC;
    else if (invoke->opcode == OP_INVOKESPECIAL)
        callee->method = special_target(from, named, method);
    else if (invoke->opcode == OP_INVOKEINTERFACE || class_is_interface(method->owner))
        callee->dispatch = DISPATCH_INTERFACE;
    else if (method->vtable_index >= 0 && !((method->access | method->owner->access) & ACC_FINAL))
        callee->dispatch = DISPATCH_VIRTUAL;
    return true;
}

static bool link_method(Class *from, const Instruction *invoke)
{
    Method *method = resolve_method(from, invoke->index);
    if (!method)
        return false;
    if (!fits_instruction(method, invoke)) {
        g_autofree char *name = method_source_name(method);
        throw_new("java/lang/IncompatibleClassChangeError", "%s method '%s'",
                  invoke->opcode == OP_INVOKESTATIC ? "Expected static" : "Expecting non-static",
                  name);
        return false;
    }
    if (is_handle_call(method))
        return resolve_handle_call(from, invoke->index);
    return invoke->opcode != OP_INVOKESTATIC || class_initialize(method->owner, "invokestatic");
}

bool callee_link(Method *caller, const Instruction *invoke, Callee *callee)
{
    bool linked = invoke->opcode == OP_INVOKEDYNAMIC
                      ? resolve_dynamic_call(caller, invoke->pc, invoke->index) != NULL
                      : link_method(caller->owner, invoke);
    return linked && callee_find(caller, invoke, callee);
}
