/* JNI's functions for fields and methods. */
#include "engine/loader/members.h"
#include "engine/classfile/descriptor.h"
#include "engine/heap/heap.h"
#include "engine/jni/binding.h"
#include "engine/jni/handlers.h"
#include "engine/jni/table.h"
#include "engine/loader/calls.h"
#include "engine/loader/linking.h"
#include "engine/loader/loading.h"
#include "engine/model/observer.h"
#include "engine/model/upcalls_calls.h"
#include "engine/model/upcalls_exceptions.h"
#include "engine/record_replay/inputs.h"

enum {
    FIELD_INDEX_BITS = 17
};

static Slot id_of_field(const Field *field)
{
    return long_slot((int64_t)field->owner->id << FIELD_INDEX_BITS |
                     (field - field->owner->fields));
}

Field *field_with_id(uint64_t id)
{
    uint64_t class_id = id >> FIELD_INDEX_BITS, index = id & ((1 << FIELD_INDEX_BITS) - 1);
    const Class *class = class_id < MAX_CLASSES ? class_table[class_id] : NULL;
    if (!class || index >= class->field_count)
        call_fail("used a jfieldID that is not valid");
    return &class->fields[index];
}

Method *method_with_id(uint64_t id)
{
    if (id >= MAX_METHODS || !method_table[id])
        call_fail("used a jmethodID that is not valid");
    return method_table[id];
}

static Symbol symbol_operand(const JniRequest *request, int index)
{
    const char *text = request->operands[index].bytes;
    return symbol_of(text ? text : "");
}

Slot handle_method_id(const JniRequest *request)
{
    Class *class = class_operand(request, 0);
    Symbol name = symbol_operand(request, 1), descriptor = symbol_operand(request, 2);
    if (!class_initialize(class, "jni"))
        return NO_VALUE;
    const Method *method = name[0] == '<' ? class_declared_method(class, name, descriptor)
                                          : class_lookup_method(class, name, descriptor);
    bool wants_static = request->function == JNI_GetStaticMethodID;
    if (method && wants_static == ((method->access & ACC_STATIC) != 0))
        return long_slot(method->id);
    throw_new("java/lang/NoSuchMethodError", "%s", name);
    return NO_VALUE;
}

/* Unlike resolution, JNI looks past a field of the other sort that hides the one that it wants. */
static const Field *find_field(const Class *class, Symbol name, Symbol descriptor, bool is_static)
{
    for (; class; class = class->super) {
        const Field *field = class_declared_field(class, name, descriptor);
        if (field && is_static == ((field->access & ACC_STATIC) != 0))
            return field;
        for (int i = 0; is_static && i < class->interface_count; i++)
            if ((field = find_field(class->interfaces[i], name, descriptor, true)))
                return field;
    }
    return NULL;
}

Slot handle_field_id(const JniRequest *request)
{
    Class *class = class_operand(request, 0);
    Symbol name = symbol_operand(request, 1);
    if (!class_initialize(class, "jni"))
        return NO_VALUE;
    const Field *field = find_field(class, name, symbol_operand(request, 2),
                                    request->function == JNI_GetStaticFieldID);
    if (field)
        return id_of_field(field);
    throw_new("java/lang/NoSuchFieldError", "%s", name);
    return NO_VALUE;
}

/* A Java value as a library gets it. */
static Slot give_value(Slot value, char kind)
{
    return exception_pending() ? NO_VALUE : kind == 'L' ? local_new(value.ref) : value;
}

static void *field_address(const JniRequest *request, const Field *field)
{
    if (field->access & ACC_STATIC)
        return field->address;
    const Object *object = object_operand(request, 0);
    if (!class_is_subtype(object_class(object), field->owner))
        call_fail("used a field on an object that does not have it");
    return object_at(object, field->offset);
}

Slot handle_get_field(const JniRequest *request)
{
    const Field *field = field_operand(request, 1);
    return give_value(value_load(field_address(request, field), field->kind), field->kind);
}

Slot handle_set_field(const JniRequest *request)
{
    const Field *field = field_operand(request, 1);
    void *address = field_address(request, field);
    if (field->kind == 'L')
        heap_store(address, nullable_operand(request, 2));
    else
        value_store_primitive(address, field->kind, (Slot){.bits = request->operands[2].word});
    observer_note_write(
        field->access & ACC_STATIC ? field->owner->mirror : object_operand(request, 0), address, 1);
    return NO_VALUE;
}

/* Runs exactly this method with the arguments that end the request. */
static Slot call_exactly(Method *method, Object *receiver, const JniRequest *request)
{
    if (method->access & ACC_ABSTRACT) {
        throw_new("java/lang/AbstractMethodError", NULL);
        return NO_VALUE;
    }
    Slot args[method->argument_slots + 1], *to = args;
    memset(args, 0, sizeof args);
    if (!(method->access & ACC_STATIC))
        *to++ = ref_slot(receiver);
    const Slot *from = request->operands[request->count - 1].bytes;
    for (const char *p = method->descriptor + 1; *p != ')'; p = descriptor_next(p), from++) {
        *to = kind_is_reference(*p) ? ref_slot(reference_object(from->bits)) : *from;
        to += kind_slots(*p);
    }
    Slot result = java_call(method, args);
    if (method->result_kind != 'L')
        result = jni_narrow(result, method->result_kind);
    return give_value(result, method->result_kind);
}

/* NULL with an exception pending. */
static Object *receiver_operand(const JniRequest *request, const Method *method)
{
    Object *receiver = nullable_operand(request, 0);
    if (!receiver)
        throw_new("java/lang/NullPointerException", NULL);
    else if (method->access & ACC_STATIC ||
             !class_is_subtype(object_class(receiver), method->owner))
        call_fail("called a method on an object that does not have it");
    return receiver;
}

Slot handle_call_virtual(const JniRequest *request)
{
    Method *method = method_operand(request, 1);
    const Object *receiver = receiver_operand(request, method);
    if (receiver && method->name[0] != '<')
        method = class_select_method(object_class(receiver), method);
    return exception_pending() ? NO_VALUE
                               : call_exactly(method, object_operand(request, 0), request);
}

Slot handle_call_nonvirtual(const JniRequest *request)
{
    Method *method = method_operand(request, 2);
    Object *receiver = receiver_operand(request, method);
    return receiver ? call_exactly(method, receiver, request) : NO_VALUE;
}

Slot handle_call_static(const JniRequest *request)
{
    Method *method = method_operand(request, 1);
    if (!(method->access & ACC_STATIC))
        call_fail("called an instance method as a static one");
    return call_exactly(method, NULL, request);
}

Slot handle_allocate_object(const JniRequest *request)
{
    Class *class = class_operand(request, 0);
    if (!class->file || class->access & (ACC_ABSTRACT | ACC_INTERFACE)) {
        g_autofree char *name = class_dotted_name(class);
        throw_new("java/lang/InstantiationException", "%s", name);
        return NO_VALUE;
    }
    if (class == LIBRARY_CLASS("java/lang/Class")) {
        throw_new("java/lang/IllegalAccessException", "java.lang.Class");
        return NO_VALUE;
    }
    return local_new(class_initialize(class, "jni") ? object_new(class) : NULL);
}

Slot handle_new_object(const JniRequest *request)
{
    Slot object = handle_allocate_object(request);
    if (object.bits)
        call_exactly(method_operand(request, 1), reference_object(object.bits), request);
    return exception_pending() ? NO_VALUE : object;
}

/* A reflected member's `slot` is its place among its class's methods or fields. Method, Constructor
 * and Field each declare their own, so no offset can be remembered. */

static int32_t reflected_slot(const Object *member)
{
    return *(int32_t *)object_at(member, field_offset(object_class(member), "slot"));
}

/* NULL with an exception pending. */
static Class *initialize_reflected_owner(const Object *member)
{
    Class *owner =
        mirror_class(heap_load(field_slot(member, field_offset(object_class(member), "clazz"))));
    return class_initialize(owner, "jni") ? owner : NULL;
}

Slot handle_from_reflected_method(const JniRequest *request)
{
    const Class *owner = initialize_reflected_owner(object_operand(request, 0));
    return long_slot(owner ? owner->methods[reflected_slot(object_operand(request, 0))].id : 0);
}

Slot handle_from_reflected_field(const JniRequest *request)
{
    const Class *owner = initialize_reflected_owner(object_operand(request, 0));
    return owner ? id_of_field(&owner->fields[reflected_slot(object_operand(request, 0))])
                 : NO_VALUE;
}

/* `sort` is "Method", "Constructor" or "Field". */
static Slot reflect(const Class *owner, const char *sort, ptrdiff_t slot)
{
    g_autofree char *lister = g_strdup_printf("getDeclared%ss0", sort);
    g_autofree char *descriptor = g_strdup_printf("(Z)[Ljava/lang/reflect/%s;", sort);
    const Object *members = call_virtual(owner->mirror, lister, descriptor, false).ref;
    for (int32_t i = 0; !exception_pending() && i < members->length; i++)
        if (reflected_slot(element_load(members, i)) == slot)
            return local_new(element_load(members, i));
    return NO_VALUE;
}

Slot handle_to_reflected_method(const JniRequest *request)
{
    const Method *method = method_operand(request, 1);
    return reflect(method->owner, method->name[0] == '<' ? "Constructor" : "Method",
                   method - method->owner->methods);
}

Slot handle_to_reflected_field(const JniRequest *request)
{
    const Field *field = field_operand(request, 1);
    return reflect(field->owner, "Field", field - field->owner->fields);
}

static bool register_native(const Class *class, const char *name, const char *descriptor,
                            void *function)
{
    Method *method = class_lookup_method(class, symbol_of(name), symbol_of(descriptor));
    if (method && method->access & ACC_NATIVE) {
        binding_set(method, function, call_current()->library);
        return true;
    }
    g_autofree char *class_name = class_dotted_name(class);
    g_autofree char *source = method ? method_source_name(method)
                                     : g_strdup_printf("%s.%s%s", class_name, name, descriptor);
    throw_new("java/lang/NoSuchMethodError", "Method '%s' %s", source,
              method ? "is not declared as native" : "name or signature does not match");
    return false;
}

Slot handle_register_natives(const JniRequest *request)
{
    const Class *class = class_operand(request, 0);
    const char *next = request->operands[1].bytes, *end = next + request->operands[1].word;
    while (next < end) {
        const char *name = next, *descriptor = strchr(name, '\0') + 1;
        const char *address = strchr(descriptor, '\0') + 1;
        void *function;
        memcpy(&function, address, sizeof function);
        if (!register_native(class, name, descriptor, function))
            return int_slot(JNI_ERROR);
        next = address + sizeof function;
    }
    return int_slot(JNI_OK);
}

Slot handle_unregister_natives(const JniRequest *request)
{
    const Class *class = class_operand(request, 0);
    for (uint32_t i = 0; i < class->method_count; i++)
        if (class->methods[i].binding)
            binding_set(&class->methods[i], NULL, NULL);
    return int_slot(JNI_OK);
}
