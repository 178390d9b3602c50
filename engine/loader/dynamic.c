/* Method types, method handles, dynamic constants and call sites. The library does the work: the
 * VM gathers the arguments and calls MethodHandleNatives. */
#include "engine/loader/internal.h"

#include "engine/heap/strings.h"
#include "engine/loader/access.h"
#include "engine/loader/calls.h"
#include "engine/loader/linking.h"
#include "engine/loader/members.h"
#include "engine/loader/resolution.h"
#include "engine/model/release.h"
#include "engine/model/roots.h"

#define NATIVES "java/lang/invoke/MethodHandleNatives"
#define OBJECT "Ljava/lang/Object;"
#define CLASS "Ljava/lang/Class;"
#define STRING "Ljava/lang/String;"
#define MEMBER_NAME "Ljava/lang/invoke/MemberName;"

enum {
    MAX_CONSTANT_NESTING = 500
};

static Object *new_objects(int32_t count)
{
    return LIBRARY_ARRAY("java/lang/Object", count);
}

/* The first type in a descriptor, resolved as if `from` had named it in a class constant. */
static const Class *accessible_type(const Class *from, const char *descriptor)
{
    const Class *class = class_of_descriptor(from->loader, descriptor);
    if (!class || class_can_access(from, class))
        return class;
    throw_class_inaccessible(from, class);
    return NULL;
}

Object *method_type_new(const Class *from, const char *descriptor)
{
    int32_t count = 0;
    const char *type;
    for (type = descriptor + 1; *type != ')'; type = descriptor_next(type))
        count++;
    Object *parameters = LIBRARY_ARRAY("java/lang/Class", count);
    KEEP(parameters);
    if (!parameters)
        return NULL;

    type = descriptor + 1;
    for (int32_t i = 0; i < count; i++, type = descriptor_next(type)) {
        const Class *class = accessible_type(from, type);
        if (!class)
            return NULL;
        heap_store(element_slot(parameters, i), class->mirror);
    }
    const Class *result = accessible_type(from, type + 1);
    if (!result)
        return NULL;
    return call_static(NATIVES, "findMethodHandleType",
                       "(" CLASS "[" CLASS ")Ljava/lang/invoke/MethodType;", result->mirror,
                       parameters)
        .ref;
}

/* The name of a member constant as a string, and its type as a Class or a MethodType. The caller
 * keeps both variables. */
static bool reflect_member(Class *from, uint16_t index, Object **name, Object **type)
{
    Symbol descriptor = constant_member_descriptor(from->file, index);
    if (descriptor[0] == '(') {
        *type = method_type_new(from, descriptor);
    } else {
        const Class *class = accessible_type(from, descriptor);
        *type = class ? class->mirror : NULL;
    }
    if (!exception_pending())
        *name = string_literal(constant_member_name(from->file, index));
    return !exception_pending();
}

/* Asks the library to link `member` of its class: `upcall` takes an appendix if one is given. */
static Object *link_member(Class *from, uint16_t member, HandleKind kind, const char *upcall,
                           const char *descriptor, Object **appendix)
{
    Object *name = NULL, *type = NULL;
    KEEP(name);
    KEEP(type);
    const Class *owner = resolve_class(from, from->file->constants[member].first);
    if (!owner || !reflect_member(from, member, &name, &type))
        return NULL;
    return call_static(NATIVES, upcall, descriptor, from->mirror, kind, owner->mirror, name, type,
                       appendix ? *appendix : NULL)
        .ref;
}

static bool is_self_or_direct_interface(const Class *class, const Class *interface)
{
    for (int i = 0; i < class->interface_count; i++)
        if (class->interfaces[i] == interface)
            return true;
    return class == interface;
}

/* For bytecode, the verifier and the constant's tag see to this. */
static bool check_handle_class(const HandleTarget *target)
{
    bool is_interface = class_is_interface(target->named);
    const char *problem = NULL;
    if (target->kind == (is_interface ? REF_INVOKE_VIRTUAL : REF_INVOKE_INTERFACE))
        problem = is_interface ? "an interface, but a class was expected"
                               : "a class, but an interface was expected";
    else if (target->kind == REF_INVOKE_SPECIAL && is_interface && target->from &&
             !is_self_or_direct_interface(target->from, target->named))
        problem = "not a direct superinterface of the caller";
    if (problem) {
        g_autofree char *name = class_dotted_name(target->named);
        throw_new(INCOMPATIBLE_CLASS_CHANGE_ERROR, "%s is %s", name, problem);
    }
    return !problem;
}

Method *resolve_handle_method(const HandleTarget *target)
{
    Method *method =
        resolve_method_by_name(target->from, target->named, target->name, target->descriptor);
    if (!method ||
        (target->checks_constraints && !constraints_allow_method(target->from, method)) ||
        !check_handle_class(target) ||
        !method_check_static(method, target->kind == REF_INVOKE_STATIC))
        return NULL;
    return target->kind == REF_INVOKE_SPECIAL
               ? class_select_special_method(target->from, target->named, method)
               : method;
}

Field *resolve_handle_field(const HandleTarget *target)
{
    Field *field = class_lookup_field(target->named, target->name, target->descriptor);
    if (!field || !field->info) {
        throw_no_such_field(target->named, target->name, target->descriptor);
        return NULL;
    }
    return !target->checks_constraints || constraints_allow_field(target->from, field) ? field
                                                                                       : NULL;
}

/* The member is resolved before the classes in its descriptor, so its errors come first. */
static bool resolve_handle_member(Class *from, const Constant *handle)
{
    HandleTarget target = {.kind = handle->first,
                           .named = resolve_member_class(from, handle->second),
                           .name = constant_member_name(from->file, handle->second),
                           .descriptor = constant_member_descriptor(from->file, handle->second),
                           .from = from,
                           .checks_constraints = true};
    if (!target.named || !class_link(target.named))
        return false;
    return target.kind <= REF_PUT_STATIC ? resolve_handle_field(&target) != NULL
                                         : resolve_handle_method(&target) != NULL;
}

Object *method_handle_constant(Class *from, uint16_t index)
{
    const Constant *handle = &from->file->constants[index];
    if (!resolve_handle_member(from, handle))
        return NULL;
    return link_member(from, handle->second, handle->first, "linkMethodHandleConstant",
                       "(" CLASS "I" CLASS STRING OBJECT ")Ljava/lang/invoke/MethodHandle;", NULL);
}

static Object *constant_as_object(Class *from, uint16_t index)
{
    const Constant *constant = &from->file->constants[index];
    if (constant->tag >= CONSTANT_INTEGER && constant->tag <= CONSTANT_DOUBLE)
        return box_new(
            "IFJD" [constant->tag - CONSTANT_INTEGER], (Slot) { .bits = constant->bits });
    return resolve_object(from, index);
}

static Object *static_arguments(Class *from, const BootstrapMethod *bootstrap)
{
    if (bootstrap->argument_count == 0)
        return NULL;
    Object *arguments = new_objects(bootstrap->argument_count);
    KEEP(arguments);
    for (int i = 0; i < bootstrap->argument_count && !exception_pending(); i++) {
        Object *argument = constant_as_object(from, bootstrap->arguments[i]);
        heap_store(element_slot(arguments, i), argument);
    }
    return arguments;
}

/* Calls linkCallSite if there is an appendix, otherwise linkDynamicConstant. */
static Object *run_bootstrap(Class *from, uint16_t index, Object **appendix)
{
    const BootstrapMethod *bootstrap = &from->file->bootstraps[from->file->constants[index].first];
    Object *name = NULL, *type = NULL;
    KEEP(name);
    KEEP(type);
    Object *handle = resolve_object(from, bootstrap->handle);
    KEEP(handle);
    if (!handle || !reflect_member(from, index, &name, &type))
        return NULL;
    Object *arguments = static_arguments(from, bootstrap);
    if (exception_pending())
        return NULL;

    const char *upcall = appendix ? "linkCallSite" : "linkDynamicConstant";
    bool takes_index = !release_has(SINCE_LINKING_WITHOUT_INDEX);
    g_autofree char *descriptor =
        g_strconcat("(" OBJECT, takes_index ? "I" : "", OBJECT OBJECT OBJECT OBJECT,
                    appendix ? "[" OBJECT ")" MEMBER_NAME : ")" OBJECT, NULL);
    Object *last = appendix ? *appendix : NULL;
    if (takes_index)
        return call_static(NATIVES, upcall, descriptor, from->mirror, index, handle, name, type,
                           arguments, last)
            .ref;
    return call_static(NATIVES, upcall, descriptor, from->mirror, handle, name, type, arguments,
                       last)
        .ref;
}

Object *dynamic_constant(Class *from, uint16_t index)
{
    /* A constant among its own arguments would recurse without ever calling Java. */
    if (machine.thread->upcall_depth >= MAX_CONSTANT_NESTING) {
        throw_stack_overflow();
        return NULL;
    }
    machine.thread->upcall_depth++;
    Object *value = run_bootstrap(from, index, NULL);
    machine.thread->upcall_depth--;
    return value;
}

static const CallSite *linked(const Class *class, uint64_t key)
{
    return class->call_sites ? g_hash_table_lookup(class->call_sites, (void *)key) : NULL;
}

static const CallSite *link_call(Class *from, uint16_t index, uint64_t key)
{
    if (linked(from, key) || failure_repeat(from, key))
        return linked(from, key);
    ALLOCATE_IN(heap.system);
    Object *appendix = new_objects(1);
    KEEP(appendix);
    if (!appendix)
        return NULL;
    Object *adapter =
        from->file->constants[index].tag == CONSTANT_INVOKE_DYNAMIC
            ? run_bootstrap(from, index, &appendix)
            : link_member(from, index, REF_INVOKE_VIRTUAL, "linkMethod",
                          "(" CLASS "I" CLASS STRING OBJECT "[" OBJECT ")" MEMBER_NAME, &appendix);
    /* Another thread may have finished linking it meanwhile, and then its outcome stands. */
    if (linked(from, key))
        exception_take();
    failure_record(from, key);
    if (linked(from, key) || exception_pending() || failure_repeat(from, key))
        return linked(from, key);

    CallSite site = {.adapter = member_name_method(adapter), .constant = index};
    if (!class_keep(from, site.adapter->owner->mirror))
        return NULL;
    Object *value = element_load(appendix, 0);
    if (value && !(site.appendix = class_keep(from, value)))
        return NULL;
    if (!from->call_sites)
        from->call_sites = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    g_hash_table_insert(from->call_sites, (void *)key, g_memdup2(&site, sizeof site));
    report_resolved(from, index);
    return linked(from, key);
}

static gboolean is_through(void *key, void *site, void *index)
{
    return ((const CallSite *)site)->constant == *(const uint16_t *)index;
}

bool call_is_linked(const Class *class, uint16_t index)
{
    if (class->call_sites && constant_tag(class->file, index) == CONSTANT_INVOKE_DYNAMIC)
        return g_hash_table_find(class->call_sites, is_through, &index);
    return linked(class, index);
}

/* Above every constant's index. */
static uint64_t instruction_key(const Method *method, uint32_t pc)
{
    return (uint64_t)method->id << 16 | pc;
}

const CallSite *resolve_dynamic_call(Method *method, uint32_t pc, uint16_t index)
{
    return link_call(method->owner, index, instruction_key(method, pc));
}

const CallSite *resolve_handle_call(Class *from, uint16_t index)
{
    return link_call(from, index, index);
}

const CallSite *linked_dynamic_call(const Method *method, uint32_t pc)
{
    return linked(method->owner, instruction_key(method, pc));
}

const CallSite *linked_handle_call(const Class *from, uint16_t index)
{
    return linked(from, index);
}
