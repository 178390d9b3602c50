#include "engine/loader/members.h"

#include "engine/loader/internal.h"
#include "engine/model/release.h"

Field *class_lookup_field(const Class *class, Symbol name, Symbol descriptor)
{
    for (; class; class = class->super) {
        Field *field = class_declared_field(class, name, descriptor);
        for (int i = 0; !field && i < class->interface_count; i++)
            field = class_lookup_field(class->interfaces[i], name, descriptor);
        if (field)
            return field;
    }
    return NULL;
}

Method *class_inheritable_method(const Class *class, Symbol name, Symbol descriptor)
{
    Method *method = class_declared_method(class, name, descriptor);
    return method && !(method->access & (ACC_STATIC | ACC_PRIVATE)) ? method : NULL;
}

/* The maximally specific superinterface methods (JVMS 5.4.3.3). */
typedef struct {
    Method *any;
    Method *defaults[2]; /* the first two that are not abstract */
} Candidates;

static Candidates interface_candidates(const Class *class, Symbol name, Symbol descriptor)
{
    g_autoptr(GPtrArray) found = g_ptr_array_new();
    for (uint32_t i = 0; i < class->other_supertype_count; i++) {
        const Class *type = class->other_supertypes[i];
        Method *method =
            class_is_interface(type) ? class_inheritable_method(type, name, descriptor) : NULL;
        if (method)
            g_ptr_array_add(found, method);
    }

    Candidates candidates = {0};
    for (guint i = 0; i < found->len; i++) {
        Method *method = found->pdata[i];
        bool is_overridden = false;
        for (guint j = 0; j < found->len; j++)
            is_overridden |=
                j != i && class_is_subtype(((Method *)found->pdata[j])->owner, method->owner);
        if (is_overridden)
            continue;
        candidates.any = candidates.any ? candidates.any : method;
        if (!(method->access & ACC_ABSTRACT) && !candidates.defaults[1])
            candidates.defaults[candidates.defaults[0] != NULL] = method;
    }
    return candidates;
}

Method *class_lookup_method(const Class *class, Symbol name, Symbol descriptor)
{
    for (const Class *each = class; each; each = each->super) {
        Method *method = class_declared_method(each, name, descriptor);
        /* An interface inherits only Object's public instance methods. */
        bool is_visible = each == class || !class_is_interface(class) ||
                          (method && (method->access & (ACC_PUBLIC | ACC_STATIC)) == ACC_PUBLIC);
        if (method && is_visible)
            return method;
    }
    Candidates candidates = interface_candidates(class, name, descriptor);
    return candidates.defaults[0] && !candidates.defaults[1] ? candidates.defaults[0]
                                                             : candidates.any;
}

static Method *select_for_interface(const Class *receiver, const Method *resolved)
{
    for (const Class *class = receiver; class; class = class->super) {
        Method *method = class_inheritable_method(class, resolved->name, resolved->descriptor);
        if (method)
            return method;
    }
    Candidates candidates = interface_candidates(receiver, resolved->name, resolved->descriptor);
    return candidates.defaults[1] ? NULL : candidates.defaults[0];
}

Method *class_try_select_method(Class *receiver, Method *resolved)
{
    if (resolved->vtable_index >= 0) {
        Method *method = receiver->vtable[resolved->vtable_index];
        return method->access & ACC_ABSTRACT ? NULL : method;
    }
    if (!class_is_interface(resolved->owner) || (resolved->access & (ACC_PRIVATE | ACC_STATIC)))
        return resolved;

    if (!receiver->selections)
        receiver->selections = g_hash_table_new(NULL, NULL);
    Method *method = g_hash_table_lookup(receiver->selections, resolved);
    if (method)
        return method;
    method = select_for_interface(receiver, resolved);
    if (!method || (method->access & (ACC_PUBLIC | ACC_ABSTRACT)) != ACC_PUBLIC ||
        !class_is_subtype(receiver, resolved->owner))
        return NULL;
    g_hash_table_insert(receiver->selections, resolved, method);
    return method;
}

void throw_unimplemented_interface(const Class *receiver, const Class *interface)
{
    g_autofree char *name = class_dotted_name(receiver);
    g_autofree char *wanted = class_dotted_name(interface);
    throw_new(INCOMPATIBLE_CLASS_CHANGE_ERROR,
              "Class %s does not implement the requested interface %s", name, wanted);
}

static void throw_abstract_method(const Class *receiver, const Method *resolved)
{
    g_autofree char *name = class_dotted_name(receiver);
    g_autofree char *owner = class_dotted_name(resolved->owner);
    g_autofree char *qualified = method_source_name(resolved);
    g_autoptr(GString) method = g_string_new(qualified);
    g_autofree char *prefix = g_strconcat(" ", owner, ".", NULL);
    g_string_replace(method, prefix, " ", 1);
    throw_new("java/lang/AbstractMethodError",
              "Receiver class %s does not define or inherit an implementation of the resolved "
              "method '%s%s' of %s %s.",
              name, resolved->access & ACC_ABSTRACT ? "abstract " : "", method->str,
              class_sort(resolved->owner), owner);
}

static void throw_conflicting_defaults(const Candidates *candidates)
{
    const Method *first = candidates->defaults[0], *second = candidates->defaults[1];
    throw_new(INCOMPATIBLE_CLASS_CHANGE_ERROR, "Conflicting default methods: %s.%s %s.%s",
              first->owner->name, first->name, second->owner->name, second->name);
}

static bool inherits_default_methods(const Class *class)
{
    for (uint32_t i = 0; i < class->other_supertype_count; i++)
        if (class_is_interface(class->other_supertypes[i]) &&
            has_default_method(class->other_supertypes[i]))
            return true;
    return false;
}

static bool is_interface_call_running(void)
{
    const Frame *frame = frame_at_or_below(machine.thread, machine.thread->frame);
    return running_opcode() == OP_INVOKEINTERFACE ||
           (frame && frame->method->intrinsic && frame->method->name == SYMBOL("linkToInterface"));
}

Method *class_select_method(Class *receiver, Method *resolved)
{
    Method *method = class_try_select_method(receiver, resolved);
    if (method)
        return method;

    Method **defaults = NULL;
    Candidates candidates = interface_candidates(receiver, resolved->name, resolved->descriptor);
    if (resolved->vtable_index < 0) {
        method = select_for_interface(receiver, resolved);
        defaults = method ? NULL : candidates.defaults;
    }
    if (!class_is_subtype(receiver, resolved->owner)) {
        throw_unimplemented_interface(receiver, resolved->owner);
    } else if (method && !(method->access & ACC_PUBLIC)) {
        g_autofree char *name = method_source_name(method);
        throw_new(ILLEGAL_ACCESS_ERROR, "'%s'", name);
    } else if (defaults && defaults[1] &&
               (release_has(SINCE_DEFAULT_METHOD_ERRORS) || !is_interface_call_running())) {
        throw_conflicting_defaults(&candidates);
    } else if (defaults && release_has(SINCE_DEFAULT_METHOD_ERRORS) &&
               inherits_default_methods(receiver)) {
        throw_new("java/lang/AbstractMethodError", "Method %s.%s%s is abstract", receiver->name,
                  resolved->name, resolved->descriptor);
    } else {
        throw_abstract_method(receiver, resolved);
    }
    return NULL;
}

Method *class_select_virtual_method(Class *receiver, Method *resolved)
{
    if (class_is_interface(resolved->owner) && !(resolved->access & ACC_PRIVATE)) {
        Method *method = select_for_interface(receiver, resolved);
        if (method && !(method->access & ACC_ABSTRACT))
            return method;
        if (method) {
            throw_abstract_method(receiver, resolved);
            return NULL;
        }
    }
    return class_select_method(receiver, resolved);
}

/* super.method() starts its search just above the calling class, whichever superclass it names. */
static const Class *special_search_start(Class *from, const Class *named)
{
    bool is_super_call =
        from && from != named && !class_is_interface(named) && class_is_subtype(from, named);
    return is_super_call ? from->super : named;
}

/* A method of a class, or one that `start` itself declares; NULL if it is for its superinterfaces
 * to supply one. */
static Method *special_declaration(const Class *start, const Method *resolved)
{
    if (class_is_interface(start))
        return resolved->owner == start || !class_is_interface(resolved->owner) ? (Method *)resolved
                                                                                : NULL;
    for (; start; start = start->super) {
        Method *method = class_declared_method(start, resolved->name, resolved->descriptor);
        if (method && !(method->access & ACC_STATIC))
            return method;
    }
    return NULL;
}

Method *class_try_select_special_method(Class *from, const Class *named, Method *resolved)
{
    if (resolved->name[0] == '<' || resolved->intrinsic)
        return resolved;
    const Class *start = special_search_start(from, named);
    Method *method = special_declaration(start, resolved);
    if (method)
        return method->access & ACC_ABSTRACT ? NULL : method;
    Candidates candidates = interface_candidates(start, resolved->name, resolved->descriptor);
    return candidates.defaults[1] ? NULL : candidates.defaults[0];
}

Method *class_select_special_method(Class *from, const Class *named, Method *resolved)
{
    Method *method = class_try_select_special_method(from, named, resolved);
    if (method)
        return method;
    const Class *start = special_search_start(from, named);
    Candidates candidates = interface_candidates(start, resolved->name, resolved->descriptor);
    if (candidates.defaults[1] && !special_declaration(start, resolved)) {
        throw_conflicting_defaults(&candidates);
    } else {
        g_autofree char *name = method_source_name(resolved);
        throw_new("java/lang/AbstractMethodError", "'%s'", name);
    }
    return NULL;
}

Method *class_polymorphic_method(const Class *class, Symbol name)
{
    if (class->name != SYMBOL("java/lang/invoke/MethodHandle") &&
        class->name != SYMBOL("java/lang/invoke/VarHandle"))
        return NULL;
    Method *method = class_declared_method(class, name, NULL);
    const uint16_t marks = ACC_NATIVE | ACC_VARARGS;
    return method && (method->access & marks) == marks ? method : NULL;
}

static Intrinsic intrinsic_named(Symbol name)
{
    if (name == SYMBOL("invokeBasic"))
        return INTRINSIC_INVOKE_BASIC;
    if (name == SYMBOL("linkToStatic") || name == SYMBOL("linkToSpecial"))
        return INTRINSIC_LINK_TO_STATIC;
    if (name == SYMBOL("linkToVirtual") || name == SYMBOL("linkToInterface"))
        return INTRINSIC_LINK_TO_VIRTUAL;
    return INTRINSIC_NONE;
}

Method *method_handle_intrinsic(Symbol name, Symbol descriptor)
{
    static GHashTable *made;
    Intrinsic intrinsic = intrinsic_named(name);
    if (intrinsic == INTRINSIC_NONE)
        return NULL;
    if (!made)
        made = g_hash_table_new(NULL, NULL);
    g_autofree char *text = g_strconcat(name, descriptor, NULL);
    Symbol key = symbol_of(text);
    Method *method = g_hash_table_lookup(made, key);
    if (method)
        return method;

    bool is_static = intrinsic != INTRINSIC_INVOKE_BASIC;
    MethodInfo *info = g_new(MethodInfo, 1);
    *info = (MethodInfo){
        .access = ACC_NATIVE | ACC_SYNTHETIC | ACC_FINAL | (is_static ? ACC_STATIC : 0),
        .result_kind = *descriptor_result(descriptor),
        .name = name,
        .descriptor = descriptor,
        .argument_slots = !is_static + descriptor_parameter_slots(descriptor),
    };
    method = g_new(Method, 1);
    method_init(method, LIBRARY_CLASS("java/lang/invoke/MethodHandle"), info);
    method->intrinsic = intrinsic;
    interpreter_adopt(method);
    g_hash_table_insert(made, (void *)key, method);
    return method;
}
