/* Class loaders, and the modules and packages that they define. Data only. */
#pragma once

#include "engine/model/class.h"

typedef enum {
    LOADER_BOOTSTRAP,
    LOADER_PLATFORM,
    LOADER_APP,
    LOADER_INTERNAL, /* made by the JDK for a generated accessor */
    LOADER_CUSTOM,
} LoaderKind;

typedef struct Module {
    uint32_t id;
    Symbol name; /* NULL for a loader's unnamed module */
    Symbol version, location;
    Loader *loader;
    Object **object; /* a weak handle on its java.lang.Module; NULL until there is one */
    bool is_open;
    bool reads_all_unnamed;
    GHashTable *reads; /* a set of module ids */
} Module;

/* A run-time package: a name within one loader. */
struct Package {
    Symbol name; /* with slashes; "" for the unnamed package */
    Module *module;
    bool has_classes;
    bool exported_to_all, exported_to_unnamed;
    GHashTable *exported_to; /* a set of module ids, or NULL */
};

struct Loader {
    uint32_t id;
    LoaderKind kind;
    Object **object;      /* a weak handle on its ClassLoader; NULL for the bootstrap loader */
    GHashTable *classes;  /* name -> Class: those that it defined, and those it was asked for */
    GHashTable *packages; /* name -> Package */
    Module unnamed_module;

    /* As when it last defined a class, for the moments after its ClassLoader has died. */
    char *last_label;
    uint32_t last_parent;
};

/* Loader and Module pointers by id. Loader 0 is the bootstrap loader; dead ones leave NULLs. */
extern GPtrArray *loader_table, *module_table;

static inline Loader *bootstrap_loader(void)
{
    return g_ptr_array_index(loader_table, 0);
}

static inline Object *loader_object(const Loader *loader)
{
    return loader->object ? *loader->object : NULL;
}

static inline bool loader_is_dead(const Loader *loader)
{
    return loader->object && !*loader->object;
}

/* "bootstrap", "platform", "app"; otherwise the loader's name, or its class's. Free the result. */
char *loader_label(const Loader *loader);
