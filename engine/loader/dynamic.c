/* Method types, method handles, dynamic constants and call sites. The library does the work: the
 * VM gathers the arguments and calls MethodHandleNatives. */
#include "engine/loader/internal.h"

#include "engine/heap/strings.h"
#include "engine/loader/calls.h"
#include "engine/loader/linking.h"
#include "engine/loader/resolution.h"
#include "engine/model/release.h"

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

Object *method_type_new(Loader *loader, const char *descriptor)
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
        const Class *class = class_of_descriptor(loader, type);
        if (!class)
            return NULL;
        heap_store(&ELEMENTS(Object *, parameters)[i], class->mirror);
    }
    const Class *result = class_of_descriptor(loader, type + 1);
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
        *type = method_type_new(from->loader, descriptor);
    } else {
        const Class *class = class_of_descriptor(from->loader, descriptor);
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

Object *method_handle_constant(Class *from, uint16_t index)
{
    const Constant *handle = &from->file->constants[index];
    return link_member(from, handle->second, handle->first, "linkMethodHandleConstant",
                       "(" CLASS "I" CLASS STRING OBJECT ")Ljava/lang/invoke/MethodHandle;", NULL);
}

static Object *constant_as_object(Class *from, uint16_t index)
{
    const Constant *constant = &from->file->constants[index];
    if (constant->tag >= CONSTANT_INTEGER && constant->tag <= CONSTANT_DOUBLE)
        return box_new(
            "IFJD" [constant->tag - CONSTANT_INTEGER], (Slot) { .bits = constant->bits });
    Object **cell = resolve_object(from, index);
    return cell ? *cell : NULL;
}

static Object *static_arguments(Class *from, const BootstrapMethod *bootstrap)
{
    if (bootstrap->argument_count == 0)
        return NULL;
    Object *arguments = new_objects(bootstrap->argument_count);
    KEEP(arguments);
    for (int i = 0; i < bootstrap->argument_count && !exception_pending(); i++) {
        Object *argument = constant_as_object(from, bootstrap->arguments[i]);
        heap_store(&ELEMENTS(Object *, arguments)[i], argument);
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
    Object **handle = resolve_object(from, bootstrap->handle);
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
        return call_static(NATIVES, upcall, descriptor, from->mirror, index, *handle, name, type,
                           arguments, last)
            .ref;
    return call_static(NATIVES, upcall, descriptor, from->mirror, *handle, name, type, arguments,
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
    if (exception_pending())
        return failure_note(from, key);
    if (linked(from, key))
        return linked(from, key);

    CallSite site = {.adapter = member_name_method(adapter), .constant = index};
    if (!class_keep(from, site.adapter->owner->mirror))
        return NULL;
    Object *value = ELEMENTS(Object *, appendix)[0];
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
