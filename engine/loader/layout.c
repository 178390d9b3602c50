/* The shape of a class: what its supertypes are, and its method table. */
#include "engine/loader/internal.h"

static void inherit_other_supertypes(GPtrArray *list, Class *super)
{
    for (uint32_t i = 0; i <= super->other_supertype_count; i++) {
        Class *type = i == 0 ? super : super->other_supertypes[i - 1];
        if (type->depth == DISPLAY_DEPTH && !g_ptr_array_find(list, type, NULL))
            g_ptr_array_add(list, type);
    }
}

void class_list_supertypes(Class *class)
{
    GPtrArray *others = g_ptr_array_new();
    if (class->super) {
        memcpy(class->display, class->super->display, sizeof class->display);
        class->depth = MIN(class->super->depth + 1, DISPLAY_DEPTH);
        inherit_other_supertypes(others, class->super);
    }
    for (int i = 0; i < class->interface_count; i++)
        inherit_other_supertypes(others, class->interfaces[i]);
    class->other_supertype_count = others->len;
    class->other_supertypes = (Class **)g_ptr_array_free(others, false);

    /* An array of references has many chains of supertypes, as an interface has. */
    if (class_is_interface(class) || class->element_kind == 'L')
        class->depth = DISPLAY_DEPTH;
    if (class->depth < DISPLAY_DEPTH)
        class->display[class->depth] = class;
}

static bool is_virtual(const Method *method)
{
    return !(method->access & (ACC_STATIC | ACC_PRIVATE)) && method->name[0] != '<';
}

static bool is_visible_to_all_subclasses(const Method *method)
{
    return method->access & (ACC_PUBLIC | ACC_PROTECTED);
}

static bool check_final_methods(const Class *class)
{
    for (const Class *super = class->super; super; super = super->super) {
        for (uint32_t i = 0; i < super->method_count; i++) {
            const Method *final = &super->methods[i];
            if (!(final->access & ACC_FINAL) || !is_virtual(final) ||
                !(is_visible_to_all_subclasses(final) || super->package == class->package))
                continue;
            const Method *own = class_declared_method(class, final->name, final->descriptor);
            if (!own || !is_virtual(own))
                continue;
            g_autofree char *name = class_dotted_name(class);
            g_autofree char *owner = class_dotted_name(super);
            throw_new(INCOMPATIBLE_CLASS_CHANGE_ERROR, "class %s overrides final method %s.%s%s",
                      name, owner, own->name, own->descriptor);
            return false;
        }
    }
    return true;
}

/* Overriding is transitive (JVMS 5.4.5): once a public or protected method has held a slot, a
 * method of any package can take it. */
static bool slot_is_open_to_all_packages(const Class *class, uint32_t slot)
{
    for (; class && slot < class->vtable_length; class = class->super)
        if (is_visible_to_all_subclasses(class->vtable[slot]))
            return true;
    return false;
}

static void enter_in_vtable(Class *class, Method *method, uint32_t inherited_length)
{
    for (uint32_t i = 0; i < inherited_length; i++) {
        const Method *inherited = class->super->vtable[i];
        if (method->name != inherited->name || method->descriptor != inherited->descriptor)
            continue;
        bool is_open = slot_is_open_to_all_packages(class->super, i);
        if (!is_open && inherited->owner->package != class->package)
            continue;
        class->vtable[i] = method;
        /* Calls of a package-private method need a slot that other packages cannot take. */
        if (!is_open || is_visible_to_all_subclasses(method))
            method->vtable_index = (int32_t)i;
    }
    /* A final method is called directly, so it needs no slot of its own. */
    if (method->access & ACC_FINAL) {
        method->vtable_index = -1;
    } else if (method->vtable_index < 0) {
        method->vtable_index = (int32_t) class->vtable_length++;
        class->vtable[method->vtable_index] = method;
    }
}

/* Only methods of classes have slots. Calls that resolve to an interface's go by `selections`. */
bool class_build_vtable(Class *class)
{
    uint32_t inherited = class->super ? class->super->vtable_length : 0;
    class->vtable = g_new(Method *, inherited + class->method_count);
    for (uint32_t i = 0; i < inherited; i++)
        class->vtable[class->vtable_length++] = class->super->vtable[i];
    for (uint32_t i = 0; i < class->method_count && !class_is_interface(class); i++)
        if (is_virtual(&class->methods[i]))
            enter_in_vtable(class, &class->methods[i], inherited);
    bool is_jdks = class->loader->kind == LOADER_BOOTSTRAP && !class->is_user;
    return is_jdks || check_final_methods(class);
}
