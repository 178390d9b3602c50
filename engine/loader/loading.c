#include "engine/loader/image.h"
#include "engine/loader/internal.h"

#include "engine/heap/strings.h"
#include "engine/loader/bootstrap.h"
#include "engine/loader/calls.h"
#include "engine/loader/linking.h"
#include "engine/model/roots.h"
#include "engine/thread/monitor.h"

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
    Object *link = LIBRARY_ARRAY("java/lang/Object", 2);
    if (!link)
        return false;
    HeapSlot *list = REF_SLOT(loader_object(loader), "vm_classes");
    heap_store(element_slot(link, 0), mirror);
    heap_store(element_slot(link, 1), heap_load(list));
    heap_store(list, link);
    return true;
}

bool loader_record(Loader *loader, Class *class)
{
    if (!constraints_allow_class(loader, class) || !loader_keep(loader, class))
        return false;
    g_hash_table_insert(loader->classes, (void *)class->name, class);
    return true;
}

Class *class_find_loaded(const Loader *loader, Symbol name)
{
    return g_hash_table_lookup(loader->classes, name);
}

static bool is_parallel_capable(const Loader *loader)
{
    return !loader_object(loader) || REF(loader_object(loader), "parallelLockMap");
}

void loader_lock(const Loader *loader)
{
    if (!is_parallel_capable(loader))
        monitor_enter(loader_object(loader));
}

void loader_unlock(const Loader *loader)
{
    if (!is_parallel_capable(loader))
        monitor_exit(loader_object(loader));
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

    /* Whatever the loader returns now, the class that it first gave for this name is kept. */
    Class *class = class_find_loaded(loader, name);
    if (class)
        return class;
    class = mirror_class(mirror);
    return loader_record(loader, class) ? class : NULL;
}

static Class *find(Loader *loader, Symbol name, LoadReason reason);

/* `name` may come from Class.forName, so it can be any text. */
static Class *find_array(Loader *loader, Symbol name, LoadReason reason)
{
    size_t dimensions = strspn(name, "[");
    const char *element = name + dimensions;
    size_t length = strlen(element);
    Class *class = NULL;
    if (dimensions > MAX_ARRAY_DIMENSIONS)
        return NULL;
    if (length == 1 && strchr("ZBCSIJFD", *element))
        class = class_primitive(*element);
    else if (length > 2 && element[0] == 'L' && element[1] != '[' && element[length - 1] == ';')
        class = find(loader, symbol_from_bytes(element + 1, length - 2), reason);
    while (class && dimensions-- > 0)
        class = class_array_of(class);
    return class;
}

/* A miss need not leave an exception pending. */
static Class *find(Loader *loader, Symbol name, LoadReason reason)
{
    if (name[0] == '[')
        return find_array(loader, name, reason);
    Class *class = class_find_loaded(loader, name);
    if (class)
        return class;
    if (loader->kind == LOADER_BOOTSTRAP)
        return bootstrap_find(name, reason);
    loader_lock(loader);
    /* The thread that held the lock may have loaded it. */
    if (!(class = class_find_loaded(loader, name))) {
        delegation_ask(loader, name, reason);
        class = call_load_class(loader, name);
        delegation_answer(class);
    }
    loader_unlock(loader);
    return class;
}

Class *class_for_name(Loader *loader, Symbol name)
{
    Class *class = find(loader, name, (LoadReason){"forName", NULL});
    if (!class && !exception_pending())
        throw_new("java/lang/ClassNotFoundException", "%s", name);
    return class;
}

Class *class_load(Loader *loader, Symbol name)
{
    return class_load_for(loader, name, (LoadReason){"resolve", NULL});
}

Class *class_load_to_verify(const Class *verified, Symbol name)
{
    return class_load_for(verified->loader, name, (LoadReason){"verify", verified->name});
}

void class_load_on_request(Loader *loader, Symbol name, bool initialize)
{
    delegation_ask(loader, name, (LoadReason){initialize ? "forName" : "loadClass", NULL});
    Class *class = class_find_loaded(loader, name);
    if (loader->kind == LOADER_BOOTSTRAP)
        class = bootstrap_find(name, LOAD_FOR_MACHINE);
    else if (class && initialize)
        delegation_check(true);
    else
        class = initialize ? class_for_name(loader, name) : call_load_class(loader, name);
    delegation_answer(class);
    if (class && initialize)
        class_initialize(class, "reflection");
}

Class *class_load_for(Loader *loader, Symbol name, LoadReason reason)
{
    Class *class = find(loader, name, reason);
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
    Class *class = class_load_for(bootstrap_loader(), symbol_of(name), LOAD_FOR_MACHINE);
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
    bootstrap_path();
    metaspace_init();
    field_layout_init();

    /* The JDK's own class files tell its release. */
    machine.release = class_library("java/lang/Object")->file->major - 44;
    mirrors_init(class_library("java/lang/Class"));
    strings_init(class_library("java/lang/String"), class_array_of(class_primitive('B')));
}
