/* The shape of a class: where its fields lie, what its supertypes are, and its method table. */
#include "engine/loader/internal.h"

/* Fields that the VM adds to the library's classes. They hold ids, never host addresses. */
static const struct {
    const char *owner, *name, *descriptor;
} added_fields[] = {
    {"java/lang/Class", "vm_class", "I"},
    {"java/lang/Class", "vm_kept", "Ljava/lang/Object;"},
    {"java/lang/Class", "vm_protection_domain", "Ljava/lang/Object;"},
    {"java/lang/Class", "vm_signers", "Ljava/lang/Object;"},
    {"java/lang/ClassLoader", "vm_loader", "I"},
    {"java/lang/ClassLoader", "vm_classes", "Ljava/lang/Object;"},
    {"java/lang/Module", "vm_module", "I"},
    {"java/lang/Thread", "vm_scoped_values", "Ljava/lang/Object;"},
    {"java/lang/invoke/MemberName", "vm_method", "I"},
    {"java/lang/invoke/MemberName", "vm_index", "J"},
    {"java/lang/invoke/ResolvedMethodName", "vm_method", "I"},
};

static void add_field(Class *class, Symbol name, Symbol descriptor, const FieldInfo *info)
{
    class->fields[class->field_count++] = (Field){
        .owner = class,
        .name = name,
        .descriptor = descriptor,
        .info = info,
        .access = info ? info->access : ACC_PRIVATE,
        .kind = kind_is_reference(*descriptor) ? 'L' : *descriptor,
    };
}

static void list_fields(Class *class)
{
    const ClassFile *file = class->file;
    class->fields = g_new(Field, file->field_count);
    for (int i = 0; i < file->field_count; i++)
        add_field(class, file->fields[i].name, file->fields[i].descriptor, &file->fields[i]);

    for (size_t i = 0; i < G_N_ELEMENTS(added_fields); i++) {
        if (strcmp(added_fields[i].owner, class->name) == 0) {
            class->fields = g_renew(Field, class->fields, class->field_count + 1);
            add_field(class, symbol_of(added_fields[i].name), symbol_of(added_fields[i].descriptor),
                      NULL);
        }
    }
}

/* Places the unplaced instance fields of one size, as far as they end before `limit`. */
static void place_fields(Class *class, uint32_t size, uint32_t limit)
{
    for (uint32_t i = 0; i < class->field_count; i++) {
        Field *field = &class->fields[i];
        if (field->offset || (field->access & ACC_STATIC) || stored_size(field->kind) != (int)size)
            continue;
        uint32_t offset = (class->fields_end + size - 1) & ~(size - 1);
        if (offset + size > limit)
            return;
        field->offset = offset;
        class->fields_end = offset + size;
    }
}

static bool is_traced(const Field *field)
{
    return field->kind == 'L' && !(field->access & ACC_STATIC) &&
           !(field->name == SYMBOL("referent") &&
             field->owner->name == SYMBOL("java/lang/ref/Reference"));
}

static void list_references(Class *class)
{
    const Class *super = class->super;
    uint32_t inherited = super ? super->reference_count : 0;
    class->reference_offsets = g_new(uint32_t, inherited + class->field_count);
    for (uint32_t i = 0; i < inherited; i++)
        class->reference_offsets[class->reference_count++] = super->reference_offsets[i];
    for (uint32_t i = 0; i < class->field_count; i++)
        if (is_traced(&class->fields[i]))
            class->reference_offsets[class->reference_count++] = class->fields[i].offset;
}

void class_lay_out_fields(Class *class)
{
    list_fields(class);
    class->fields_end = class->super ? class->super->fields_end : OBJECT_HEADER_SIZE;

    /* Small fields fill the gap before the next multiple of 8; then the largest go first. */
    uint32_t aligned = (class->fields_end + 7) & ~7U;
    for (uint32_t size = 4; size > 0; size /= 2)
        place_fields(class, size, aligned);
    for (uint32_t size = 8; size > 0; size /= 2)
        place_fields(class, size, UINT32_MAX);
    class->instance_size = (class->fields_end + 7) & ~7U;
    list_references(class);
}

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
    return check_final_methods(class);
}
