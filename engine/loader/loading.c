#include "engine/loader/internal.h"

#include "engine/heap/strings.h"
#include "engine/loader/calls.h"

enum {
    MAX_DIMENSIONS = 255
};

static Loader *loader_new(LoaderKind kind)
{
    Loader *loader = g_new(Loader, 1);
    *loader = (Loader){
        .id = loader_table->len,
        .kind = kind,
        .classes = g_hash_table_new(NULL, NULL),
        .packages = g_hash_table_new(NULL, NULL),
    };
    module_init(&loader->unnamed_module, loader);
    g_ptr_array_add(loader_table, loader);
    return loader;
}

static LoaderKind kind_of_loader(const Class *class)
{
    if (class->name == SYMBOL("jdk/internal/loader/ClassLoaders$AppClassLoader"))
        return LOADER_APP;
    if (class->name == SYMBOL("jdk/internal/loader/ClassLoaders$PlatformClassLoader"))
        return LOADER_PLATFORM;
    if (class->name == SYMBOL("jdk/internal/reflect/DelegatingClassLoader"))
        return LOADER_INTERNAL;
    return LOADER_CUSTOM;
}

Loader *loader_of(Object *class_loader)
{
    if (!class_loader)
        return bootstrap_loader();
    uint32_t *id = &FIELD(uint32_t, class_loader, "vm_loader");
    if (!*id) {
        Loader *loader = loader_new(kind_of_loader(object_class(class_loader)));
        loader->object = handle_new(class_loader, HANDLE_WEAK);
        *id = loader->id;
    }
    return g_ptr_array_index(loader_table, *id);
}

bool loader_keep(Loader *loader, const Class *class)
{
    if (!class->can_unload || !loader_object(loader))
        return true;
    ALLOCATE_IN(heap.system);
    Object *mirror = class->mirror;
    KEEP(mirror);
    Object *link = array_new(class_array_of(LIBRARY_CLASS("java/lang/Object")), 2);
    if (!link)
        return false;
    Object **list = &REF(loader_object(loader), "vm_classes");
    heap_store(&ELEMENTS(Object *, link)[0], mirror);
    heap_store(&ELEMENTS(Object *, link)[1], *list);
    heap_store(list, link);
    return true;
}

bool loader_record(Loader *loader, Class *class)
{
    if (!loader_keep(loader, class))
        return false;
    g_hash_table_insert(loader->classes, (void *)class->name, class);
    return true;
}

Class *class_find_loaded(const Loader *loader, Symbol name)
{
    return g_hash_table_lookup(loader->classes, name);
}

Class *class_find_bootstrap(Symbol name)
{
    Definition definition = {.loader = bootstrap_loader(), .name = name};
    Class *class = class_find_loaded(definition.loader, name);
    if (class)
        return class;

    g_autofree char *source = NULL;
    g_autofree uint8_t *bytes = image_read_class(name, &definition.length, &source);
    if (!bytes)
        return NULL;
    definition.bytes = bytes;
    definition.source = source;
    return class_define(&definition);
}

static Class *call_load_class(Loader *loader, Symbol name)
{
    Object *text;
    {
        ALLOCATE_IN(heap.system);
        g_autofree char *dotted = name_with_dots(name);
        text = string_new(dotted);
    }
    if (!text)
        return NULL;
    Object *mirror = call_virtual(loader_object(loader), "loadClass",
                                  "(Ljava/lang/String;)Ljava/lang/Class;", text)
                         .ref;
    if (exception_pending() || !mirror || mirror_class(mirror)->name != name)
        return NULL;

    /* Whatever the loader says now, its first answer stands. */
    Class *class = class_find_loaded(loader, name);
    if (class)
        return class;
    class = mirror_class(mirror);
    return loader_record(loader, class) ? class : NULL;
}

static Class *find(Loader *loader, Symbol name);

/* `name` may come from Class.forName, so it can be any text. */
static Class *find_array(Loader *loader, Symbol name)
{
    size_t dimensions = strspn(name, "[");
    const char *element = name + dimensions;
    size_t length = strlen(element);
    Class *class = NULL;
    if (dimensions > MAX_DIMENSIONS)
        return NULL;
    if (length == 1 && strchr("ZBCSIJFD", *element))
        class = class_primitive(*element);
    else if (length > 2 && element[0] == 'L' && element[1] != '[' && element[length - 1] == ';')
        class = find(loader, symbol_from_bytes(element + 1, length - 2));
    while (class && dimensions-- > 0)
        class = class_array_of(class);
    return class;
}

/* A miss need not leave an exception pending. */
static Class *find(Loader *loader, Symbol name)
{
    if (name[0] == '[')
        return find_array(loader, name);
    if (loader->kind == LOADER_BOOTSTRAP)
        return class_find_bootstrap(name);
    Class *class = class_find_loaded(loader, name);
    return class ? class : call_load_class(loader, name);
}

Class *class_for_name(Loader *loader, Symbol name)
{
    Class *class = find(loader, name);
    if (!class && !exception_pending())
        throw_new("java/lang/ClassNotFoundException", "%s", name);
    return class;
}

Class *class_load(Loader *loader, Symbol name)
{
    Class *class = find(loader, name);
    if (class)
        return class;
    if (!exception_pending())
        throw_new(NO_CLASS_DEF_FOUND_ERROR, "%s", name);
    else if (pending_is(LIBRARY_CLASS("java/lang/ClassNotFoundException")))
        throw_caused(NO_CLASS_DEF_FOUND_ERROR, "%s", name);
    return NULL;
}

Class *class_of_descriptor(Loader *loader, const char *type)
{
    if (!kind_is_reference(*type))
        return class_primitive(*type);
    size_t length = descriptor_next(type) - type;
    return class_load(loader, *type == '[' ? symbol_from_bytes(type, length)
                                           : symbol_from_bytes(type + 1, length - 2));
}

Class *class_library(const char *name)
{
    /* It may be needed in order to deal with an exception. */
    Object *pending = exception_take();
    KEEP(pending);
    Class *class = class_load(bootstrap_loader(), symbol_of(name));
    if (!class)
        machine_fail("this JDK is not supported: cannot load %s", name);
    machine.thread->exception = pending;
    return class;
}

void loading_init(void)
{
    loader_table = g_ptr_array_new();
    module_table = g_ptr_array_new();
    loader_new(LOADER_BOOTSTRAP);
    image_open();

    /* The JDK's own class files tell its release. */
    machine.release = class_library("java/lang/Object")->file->major - 44;
    mirrors_init(class_library("java/lang/Class"));
    strings_init(class_library("java/lang/String"), class_array_of(class_primitive('B')));
}
