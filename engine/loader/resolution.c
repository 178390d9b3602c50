#include "engine/loader/resolution.h"

#include "engine/classfile/disassembly.h"
#include "engine/heap/strings.h"
#include "engine/loader/access.h"
#include "engine/loader/calls.h"
#include "engine/loader/internal.h"
#include "engine/loader/linking.h"
#include "engine/loader/members.h"
#include "engine/model/release.h"
#include "engine/model/roots.h"

Object *failure_recorded(const Class *class, uint64_t key)
{
    HeapSlot *error = class->failures ? g_hash_table_lookup(class->failures, (void *)key) : NULL;
    return error ? heap_load(error) : NULL;
}

bool failure_repeat(const Class *class, uint64_t key)
{
    Object *first = failure_recorded(class, key);
    if (!first)
        return false;
    KEEP(first);
    /* Only the JDK's errors are known to have this constructor. */
    const Class *type = object_class(first);
    Object *error = type->loader->kind == LOADER_BOOTSTRAP && !type->is_user
                        ? call_new(type->name, "(Ljava/lang/String;)V", REF(first, "detailMessage"))
                        : first;
    /* A Throwable that has no cause holds itself there. */
    if (error && REF(first, "cause") != first)
        SET_REF(error, "cause", REF(first, "cause"));
    if (error)
        machine.thread->exception = error;
    return true;
}

bool resolution_has_failed(const Class *class, uint16_t index)
{
    return class->failures && g_hash_table_contains(class->failures, GUINT_TO_POINTER(index));
}

void failure_record(Class *class, uint64_t key)
{
    if (!pending_is(LIBRARY_CLASS(LINKAGE_ERROR)) || failure_recorded(class, key))
        return;
    HeapSlot *error = class_keep(class, machine.thread->exception);
    if (!class->failures)
        class->failures = g_hash_table_new(NULL, NULL);
    if (error)
        g_hash_table_insert(class->failures, (void *)key, error);
}

/* The library resolves thousands of entries, whose events would hide the program's. */
void report_resolved(Class *class, uint16_t index)
{
    g_autofree char *entry = NULL;
    if (class->is_user)
        RAISE(EVENT_CLASS_RESOLVE, .class = class, .loader = class->loader,
              .facts = {{FACT(constant), .number = index},
                        {FACT(tag), .text = constant_tag_name(constant_tag(class->file, index))},
                        {FACT(entry), .text = (entry = constant_text(class->file, index))}});
}

typedef void *(*Resolver)(Class *from, uint16_t index);

static void *resolve(Class *from, uint16_t index, Resolver resolver)
{
    Resolved *entry = &from->resolved[index];
    if (entry->any || failure_repeat(from, index))
        return entry->any;
    void *result = resolver(from, index);
    /* Of two threads that resolve one entry at once, the first to finish decides for both. */
    if (entry->any) {
        exception_take();
    } else if (!result) {
        failure_record(from, index);
    } else if (!failure_repeat(from, index)) {
        entry->any = result;
        report_resolved(from, index);
    }
    return entry->any;
}

static void *find_class(Class *from, uint16_t index)
{
    Symbol name = from->file->constants[index].text;
    /* No loader knows a hidden class, but it may name itself. */
    if (name == from->file->name)
        return from;
    Class *class = class_load(from->loader, name);
    if (!class || class_can_access(from, class))
        return class;
    throw_class_inaccessible(from, class);
    return NULL;
}

Class *resolve_class(Class *from, uint16_t index)
{
    return resolve(from, index, find_class);
}

static void throw_member_inaccessible(const Class *from, const Class *owner, uint16_t access,
                                      const char *member)
{
    g_autofree char *name = class_dotted_name(from);
    g_autofree char *origins = class_describe_origin(from, owner);
    throw_new(ILLEGAL_ACCESS_ERROR, "class %s tried to access %s%s (%s)", name,
              access & ACC_PROTECTED ? "protected "
              : access & ACC_PRIVATE ? "private "
                                     : "",
              member, origins);
}

void throw_no_such_field(const Class *named, Symbol name, Symbol descriptor)
{
    g_autofree char *owner = class_dotted_name(named);
    g_autofree char *type = descriptor_to_source(descriptor);
    if (release_has(SINCE_LONG_FIELD_ERROR))
        throw_new("java/lang/NoSuchFieldError", "Class %s does not have member field '%s %s'",
                  owner, type, name);
    else
        throw_new("java/lang/NoSuchFieldError", "%s", name);
}

static void *find_field(Class *from, uint16_t index)
{
    const ClassFile *file = from->file;
    Class *named = resolve_member_class(from, index);
    if (!named)
        return NULL;
    Symbol name = constant_member_name(file, index);
    Symbol descriptor = constant_member_descriptor(file, index);
    Field *field = class_lookup_field(named, name, descriptor);
    if (field && class_can_access_member(from, named, field->owner, field->access))
        return constraints_allow_field(from, field) ? field : NULL;

    if (field) {
        g_autofree char *owner = class_dotted_name(field->owner);
        g_autofree char *member = g_strdup_printf("field %s.%s", owner, name);
        throw_member_inaccessible(from, field->owner, field->access, member);
    } else {
        throw_no_such_field(named, name, descriptor);
    }
    return NULL;
}

Field *resolve_field(Class *from, uint16_t index)
{
    return resolve(from, index, find_field);
}

static Method *look_up_method(const Class *named, Symbol name, Symbol descriptor)
{
    Method *method = class_polymorphic_method(named, name);
    if (method) {
        Method *intrinsic = method_handle_intrinsic(name, descriptor);
        return intrinsic ? intrinsic : method;
    }
    /* Constructors are not inherited. */
    method = name[0] == '<' ? class_declared_method(named, name, descriptor)
                            : class_lookup_method(named, name, descriptor);
    if (!method) {
        g_autofree char *text = descriptor_method_to_source(named->name, name, descriptor);
        throw_new("java/lang/NoSuchMethodError", "'%s'", text);
    }
    return method;
}

/* The entry takes a class for an interface, or the other way round. */
static void throw_wrong_sort(const Class *from, uint16_t index, const Class *named)
{
    bool is_interface = class_is_interface(named);
    uint8_t opcode = running_opcode();
    if (opcode == OP_INVOKEVIRTUAL || opcode == OP_INVOKEINTERFACE) {
        g_autofree char *name = class_dotted_name(named);
        throw_new(INCOMPATIBLE_CLASS_CHANGE_ERROR, "Found %s %s, but %s was expected",
                  is_interface ? "interface" : "class", name, is_interface ? "class" : "interface");
        return;
    }
    g_autofree char *method =
        descriptor_method_to_source(named->name, constant_member_name(from->file, index),
                                    constant_member_descriptor(from->file, index));
    throw_new(INCOMPATIBLE_CLASS_CHANGE_ERROR, "Method '%s' must be %sMethodref constant", method,
              is_interface ? "Interface" : "");
}

Class *resolve_member_class(Class *from, uint16_t index)
{
    ConstantTag tag = constant_tag(from->file, index);
    Class *named = resolve_class(from, from->file->constants[index].first);
    if (!named || tag == CONSTANT_FIELD ||
        (tag == CONSTANT_INTERFACE_METHOD) == class_is_interface(named))
        return named;
    throw_wrong_sort(from, index, named);
    return NULL;
}

Method *resolve_method_by_name(Class *from, Class *named, Symbol name, Symbol descriptor)
{
    Method *method = look_up_method(named, name, descriptor);
    /* An array's clone() is public, although Object's is not. */
    if (!method || !from || (named->element_kind && method->name == SYMBOL("clone")) ||
        class_can_access_member(from, named, method->owner, method->access))
        return method;
    g_autofree char *source_name = method_source_name(method);
    g_autofree char *member = g_strdup_printf("method '%s'", source_name);
    throw_member_inaccessible(from, method->owner, method->access, member);
    return NULL;
}

static void *find_method(Class *from, uint16_t index)
{
    Class *named = resolve_member_class(from, index);
    if (!named)
        return NULL;
    Method *method = resolve_method_by_name(from, named, constant_member_name(from->file, index),
                                            constant_member_descriptor(from->file, index));
    return method && constraints_allow_method(from, method) ? method : NULL;
}

bool method_check_static(const Method *method, bool must_be_static)
{
    if (must_be_static == !!(method->access & ACC_STATIC))
        return true;
    g_autofree char *name = method_source_name(method);
    throw_new(INCOMPATIBLE_CLASS_CHANGE_ERROR, "%s method '%s'",
              must_be_static ? "Expected static" : "Expecting non-static", name);
    return false;
}

Method *resolve_method(Class *from, uint16_t index)
{
    return resolve(from, index, find_method);
}

static Object *pooled_literal(Class *from, Symbol text)
{
    size_t before = strings_pool_size();
    Object *string = string_literal(text);
    KEEP(string);
    if (string && from->is_user)
        RAISE(EVENT_STRING_INTERN, .class = from, .object = string, .cause = "ldc",
              .facts = {{FACT(added), .number = strings_pool_size() != before}});
    return string;
}

static void *find_object(Class *from, uint16_t index)
{
    ALLOCATE_IN(heap.system);
    const Constant *constant = &from->file->constants[index];
    Object *object = constant->tag == CONSTANT_STRING        ? pooled_literal(from, constant->text)
                     : constant->tag == CONSTANT_METHOD_TYPE ? method_type_new(from, constant->text)
                     : constant->tag == CONSTANT_METHOD_HANDLE ? method_handle_constant(from, index)
                                                               : dynamic_constant(from, index);
    return exception_pending() ? NULL : class_keep(from, object);
}

Object *resolve_object(Class *from, uint16_t index)
{
    if (from->file->constants[index].tag == CONSTANT_CLASS) {
        const Class *class = resolve_class(from, index);
        return class ? class->mirror : NULL;
    }
    const HeapSlot *cell = resolve(from, index, find_object);
    return cell ? heap_load(cell) : NULL;
}
