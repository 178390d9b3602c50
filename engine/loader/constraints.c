/* Loader constraints (JVMS 5.3.4). When classes of two loaders share a field or a method, each name
 * in its descriptor must mean one class to both. Nothing is loaded to find out: a constraint
 * records that the loaders must agree on the name, and is checked when either loads it. */
#include "engine/loader/access.h"
#include "engine/loader/delegation.h"
#include "engine/loader/internal.h"
#include "engine/loader/members.h"

/* name -> a GPtrArray of groups, each a GArray of the ids of loaders that must agree on it */
static GHashTable *groups_by_name;

static Loader *member_of(const GArray *group, guint index)
{
    return g_ptr_array_index(loader_table, g_array_index(group, uint32_t, index));
}

static GArray *group_of(const Loader *loader, Symbol name)
{
    const GPtrArray *groups = groups_by_name ? g_hash_table_lookup(groups_by_name, name) : NULL;
    for (guint i = 0; groups && i < groups->len; i++) {
        GArray *group = groups->pdata[i];
        for (guint k = 0; k < group->len; k++)
            if (member_of(group, k) == loader)
                return group;
    }
    return NULL;
}

/* The class that the name must mean to this loader, or NULL if that is still open. */
static const Class *agreed_class(const Loader *loader, Symbol name)
{
    const Class *class = class_find_loaded(loader, name);
    const GArray *group = class ? NULL : group_of(loader, name);
    for (guint i = 0; group && !class && i < group->len; i++)
        if (member_of(group, i))
            class = class_find_loaded(member_of(group, i), name);
    return class;
}

static GArray *group_for(const Loader *loader, Symbol name)
{
    GArray *group = group_of(loader, name);
    if (group)
        return group;
    if (!groups_by_name)
        groups_by_name = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_ptr_array_unref);
    if (!g_hash_table_contains(groups_by_name, name))
        g_hash_table_insert(groups_by_name, (void *)name,
                            g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref));
    group = g_array_append_vals(g_array_new(FALSE, FALSE, sizeof(uint32_t)), &loader->id, 1);
    g_ptr_array_add(g_hash_table_lookup(groups_by_name, name), group);
    return group;
}

static bool add_constraint(const Loader *a, const Loader *b, Symbol name)
{
    const Class *of_a = agreed_class(a, name), *of_b = agreed_class(b, name);
    if (of_a && of_b &&
        (of_a != of_b || (class_find_loaded(a, name) && class_find_loaded(b, name))))
        return of_a == of_b;
    GArray *group = group_for(a, name), *other = group_for(b, name);
    if (group != other) {
        g_array_append_vals(group, other->data, other->len);
        g_ptr_array_remove_fast(g_hash_table_lookup(groups_by_name, name), other);
    }
    return true;
}

static gboolean drop_dead_loaders(void *name, void *value, void *data)
{
    GPtrArray *groups = value;
    for (guint i = groups->len; i-- > 0;) {
        GArray *group = groups->pdata[i];
        for (guint k = group->len; k-- > 0;)
            if (!member_of(group, k))
                g_array_remove_index(group, k);
        if (group->len < 2)
            g_ptr_array_remove_index_fast(groups, i);
    }
    return groups->len == 0;
}

void constraints_sweep(void)
{
    if (groups_by_name)
        g_hash_table_foreach_remove(groups_by_name, drop_dead_loaders, NULL);
}

/* Constrains the two classes' loaders for each name in the descriptor. Returns one that they
 * already disagree on, or NULL. */
static Symbol constrain_descriptor(const Class *a, const Class *b, const char *descriptor)
{
    if (a->loader == b->loader || a->is_trusted || b->is_trusted)
        return NULL;
    for (const char *at = strchr(descriptor, 'L'); at; at = strchr(strchr(at, ';'), 'L')) {
        /* Only the JDK's own loaders can define these, so there is but one of each. */
        if (g_str_has_prefix(at, "Ljava/"))
            continue;
        Symbol name = symbol_from_bytes(at + 1, strcspn(at + 1, ";"));
        if (!add_constraint(a->loader, b->loader, name))
            return name;
    }
    return NULL;
}

/* How a violation's message describes a class. */
typedef struct {
    char *name, *loader, *origin;
} ClassDescription;

static ClassDescription describe_class(const Class *class)
{
    ClassDescription description = {class_dotted_name(class), loader_describe(class->loader),
                                    class_describe_origin(class, NULL)};
    if (class->loader->kind > LOADER_APP) {
        g_autofree char *origin = description.origin;
        g_autofree char *parent = loader_describe(loader_parent(class->loader));
        description.origin = g_strdup_printf("%s, parent loader %s", origin, parent);
    }
    return description;
}

static void description_clear(ClassDescription *description)
{
    g_free(description->name);
    g_free(description->loader);
    g_free(description->origin);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ClassDescription, description_clear)

bool constraints_allow_class(const Loader *loader, const Class *class)
{
    const Class *agreed = agreed_class(loader, class->name);
    if (!agreed || agreed == class)
        return true;
    g_auto(ClassDescription) earlier = describe_class(agreed);
    g_autofree char *asker = loader_describe(loader);
    throw_new(LINKAGE_ERROR,
              "loader constraint violation: loader %s wants to load %s %s. A different %s with the "
              "same name was previously loaded by %s. (%s)",
              asker, class_sort(class), earlier.name, class_sort(agreed), earlier.loader,
              earlier.origin);
    return false;
}

bool constraints_allow_field(const Class *from, const Field *field)
{
    Symbol name = constrain_descriptor(from, field->owner, field->descriptor);
    if (!name)
        return true;
    g_auto(ClassDescription) user = describe_class(from), owner = describe_class(field->owner);
    g_autofree char *type = name_with_dots(name);
    throw_new(LINKAGE_ERROR,
              "loader constraint violation: when resolving field \"%s\" of type %s, the class "
              "loader %s of the current class, %s, and the class loader %s for the field's "
              "defining %s, %s, have different Class objects for type %s (%s; %s)",
              field->name, type, user.loader, user.name, owner.loader, class_sort(field->owner),
              owner.name, type, user.origin, owner.origin);
    return false;
}

bool constraints_allow_method(const Class *from, const Method *method)
{
    Symbol type =
        method->intrinsic ? NULL : constrain_descriptor(from, method->owner, method->descriptor);
    if (!type)
        return true;
    g_auto(ClassDescription) user = describe_class(from), owner = describe_class(method->owner);
    g_autofree char *name = method_source_name(method);
    throw_new(LINKAGE_ERROR,
              "loader constraint violation: when resolving %smethod '%s' the class loader %s of "
              "the current class, %s, and the class loader %s for the method's defining class, %s, "
              "have different Class objects for the type %s used in the signature (%s; %s)",
              class_is_interface(method->owner) ? "interface " : "", name, user.loader, from->name,
              owner.loader, method->owner->name, type, user.origin, owner.origin);
    return false;
}

static bool allow_override(const Class *class, const Method *selected, const Method *inherited)
{
    Symbol name = constrain_descriptor(selected->owner, inherited->owner, selected->descriptor);
    if (!name)
        return true;
    g_auto(ClassDescription) own = describe_class(selected->owner),
                             super = describe_class(inherited->owner);
    g_autofree char *linked = class_dotted_name(class), *type = name_with_dots(name);
    bool of_interface = class_is_interface(inherited->owner);
    g_autofree char *method = method_source_name(of_interface ? inherited : selected);
    if (of_interface)
        throw_new(LINKAGE_ERROR,
                  "loader constraint violation in interface itable initialization for class %s: "
                  "when selecting method '%s' the class loader %s for super interface %s, and the "
                  "class loader %s of the selected method's %s, %s have different Class objects "
                  "for the type %s used in the signature (%s; %s)",
                  linked, method, super.loader, super.name, own.loader, class_sort(selected->owner),
                  own.name, type, super.origin, own.origin);
    else
        throw_new(LINKAGE_ERROR,
                  "loader constraint violation for class %s: when selecting overriding method '%s' "
                  "the class loader %s of the selected method's type %s, and the class loader %s "
                  "for its super type %s have different Class objects for the type %s used in the "
                  "signature (%s; %s)",
                  linked, method, own.loader, own.name, super.loader, super.name, type, own.origin,
                  super.origin);
    return false;
}

/* Whether a call that names some superclass resolves to this method of an interface. */
static bool resolves_through_superclass(const Class *class, const Method *declared)
{
    bool does = false;
    for (Class *super = class->super; super; super = super->super)
        does = !class_inheritable_method(super, declared->name, declared->descriptor) &&
               (does || class_is_subtype(super, declared->owner));
    return does;
}

bool constraints_allow_overrides(Class *class)
{
    if (class->loader->kind == LOADER_BOOTSTRAP || class_is_interface(class))
        return true;
    for (uint32_t i = 0; i < class->super->vtable_length; i++)
        if (class->vtable[i]->owner == class &&
            !allow_override(class, class->vtable[i], class->super->vtable[i]))
            return false;
    for (uint32_t i = 0; i < class->other_supertype_count; i++) {
        const Class *interface = class->other_supertypes[i];
        for (uint32_t m = 0; class_is_interface(interface) && m < interface->method_count; m++) {
            Method *declared = &interface->methods[m];
            const Method *selected = class_try_select_method(class, declared);
            /* invokevirtual through the superclass reaches an override of any access. */
            if (!selected && resolves_through_superclass(class, declared))
                selected = class_inheritable_method(class, declared->name, declared->descriptor);
            if (selected && !allow_override(class, selected, declared))
                return false;
        }
    }
    return true;
}
