/* Making the record of a class, an array class or a primitive type, and its java.lang.Class. */
#include "engine/loader/internal.h"

#include "engine/heap/heap.h"
#include "engine/loader/linking.h"
#include "engine/loader/modules.h"
#include "engine/model/upcalls_library.h"

static Class *mirrors_class;

void method_init(Method *method, Class *owner, const MethodInfo *info)
{
    uint32_t locals = info->code ? info->max_locals : MAX(info->argument_slots, 1);
    uint32_t operands_start = locals + (info->access & ACC_SYNCHRONIZED ? STACK_LOCK_SLOTS + 1 : 0);
    *method = (Method){
        /* One more for the appendix of a method-handle call. */
        .frame_slots = operands_start + info->max_stack + 1,
        .owner = owner,
        .name = info->name,
        .descriptor = info->descriptor,
        .info = info,
        .access = info->access,
        .argument_slots = info->argument_slots,
        .locks_start = locals,
        .operands_start = operands_start,
        .result_kind = kind_is_reference(info->result_kind) ? 'L' : info->result_kind,
        .vtable_index = -1,
    };
    method_table_add(method);
    interpreter_adopt(method);
}

static ReferenceKind reference_kind(const Class *class)
{
    if (class->super && class->super->name != SYMBOL("java/lang/ref/Reference"))
        return class->super->reference_kind;
    return class->name == SYMBOL("java/lang/ref/SoftReference")      ? REFERENCE_SOFT
           : class->name == SYMBOL("java/lang/ref/WeakReference")    ? REFERENCE_WEAK
           : class->name == SYMBOL("java/lang/ref/FinalReference")   ? REFERENCE_FINAL
           : class->name == SYMBOL("java/lang/ref/PhantomReference") ? REFERENCE_PHANTOM
                                                                     : REFERENCE_NONE;
}

/* A finalize() that only returns does not count. */
static bool has_finalizer(const Class *class)
{
    const Method *own = class_declared_method(class, SYMBOL("finalize"), SYMBOL("()V"));
    if (own && !(own->access & (ACC_STATIC | ACC_PRIVATE)))
        return own->info->code_length != 1;
    return class->super && class->super->has_finalizer;
}

Class *class_create(ClassFile *file, Loader *loader, Class *super, Class **interfaces)
{
    Class *class = g_new(Class, 1);
    *class = (Class){
        .name = file->name,
        .file = file,
        .loader = loader,
        .package = package_of_class_name(loader, file->name),
        .super = super,
        .interfaces = interfaces,
        .interface_count = file->interface_count,
        .access = file->access,
        .methods = g_new(Method, file->method_count),
        .method_count = file->method_count,
        .resolved = g_new0(Resolved, file->constant_count),
    };
    for (int i = 0; i < file->method_count; i++)
        method_init(&class->methods[i], class, &file->methods[i]);
    class_lay_out_fields(class);
    class_list_supertypes(class);
    class->reference_kind = reference_kind(class);
    class->has_finalizer = has_finalizer(class);
    delegation_hook(class);
    natives_hook_methods(class);
    return class;
}

static bool make_mirror(Class *class)
{
    ALLOCATE_IN(heap.system);
    Object *mirror = object_new(mirrors_class);
    if (!mirror)
        return false;
    class->mirror = mirror;
    FIELD(uint32_t, mirror, "vm_class") = class->id;
    SET_REF(mirror, "classLoader", loader_object(class->loader));
    SET_REF(mirror, "module", module_object(class->package->module));
    if (class->component)
        SET_REF(mirror, "componentType", class->component->mirror);
    mirror_complete(class);
    return true;
}

bool class_publish(Class *class)
{
    if (metaspace_admit(class)) {
        class_table_add(class);
        if (!mirrors_class || make_mirror(class))
            return true;
    }
    class_free(class);
    return false;
}

void mirrors_init(Class *class_class)
{
    mirrors_class = class_class;
    for (uint32_t id = 1; id < class_table_length; id++)
        make_mirror(class_table[id]);
}

/* The record of a type that has no class file. */
static Class *class_without_file(Symbol name, const Class *like)
{
    Class *class = g_new(Class, 1);
    *class = (Class){
        .name = name,
        .loader = like->loader,
        .package = like->package,
        .access = (like->access & ACC_PUBLIC) | ACC_FINAL | ACC_ABSTRACT,
        .can_unload = like->can_unload,
        .is_user = like->is_user,
        .state = CLASS_INITIALIZED,

    };
    return class;
}

static Class *primitive_types['Z' + 1];

Class *class_primitive_if_made(char kind)
{
    return primitive_types[(int)kind];
}

Class *class_primitive(char kind)
{
    if (!primitive_types[(int)kind]) {
        Class *class =
            class_without_file(symbol_of(kind_name(kind)), LIBRARY_CLASS("java/lang/Object"));
        class->primitive_kind = kind;
        class_list_supertypes(class);
        if (!class_publish(class))
            machine_fail("there is no memory left for the class %s", kind_name(kind));
        primitive_types[(int)kind] = class;
    }
    return primitive_types[(int)kind];
}

static Symbol array_name(const Class *component)
{
    g_autofree char *name =
        component->primitive_kind ? g_strdup_printf("[%c", component->primitive_kind)
        : component->element_kind ? g_strconcat("[", component->name, NULL)
                                  : g_strconcat("[L", component->name, ";", NULL);
    return symbol_of(name);
}

Class *class_array_of(Class *component)
{
    if (component->array)
        return component->array;

    Class *class = class_without_file(array_name(component), component);
    class->component = component;
    class->element_kind = component->primitive_kind ? component->primitive_kind : 'L';
    class->element_shift = __builtin_ctz(stored_size(class->element_kind));
    class->super = LIBRARY_CLASS("java/lang/Object");
    class->interface_count = 2;
    class->interfaces = g_new(Class *, class->interface_count);
    class->interfaces[0] = LIBRARY_CLASS("java/lang/Cloneable");
    class->interfaces[1] = LIBRARY_CLASS("java/io/Serializable");
    class_list_supertypes(class);
    if (!class_build_vtable(class) || !class_publish(class))
        return NULL;
    if (class->can_unload && !class_keep(component, class->mirror))
        return NULL;
    component->array = class;
    return class;
}

Object *array_of(Class *element, int32_t length)
{
    Class *array_class = class_array_of(element);
    return array_class ? array_new(array_class, length) : NULL;
}
