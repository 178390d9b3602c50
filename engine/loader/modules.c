#include "engine/loader/modules.h"

#include "engine/loader/internal.h"
#include "engine/model/roots.h"

void module_init(Module *module, Loader *loader)
{
    module->id = module_table->len;
    module->loader = loader;
    module->reads = g_hash_table_new(NULL, NULL);
    g_ptr_array_add(module_table, module);
}

static void attach(Module *module, Object *object)
{
    /* Nothing else holds on to the bootstrap loader's modules. */
    bool is_permanent = module->loader->kind == LOADER_BOOTSTRAP;
    module->object = handle_new(object, is_permanent ? HANDLE_STRONG : HANDLE_WEAK);
    FIELD(uint32_t, object, "vm_module") = module->id + 1;
}

Module *module_of(Object *module)
{
    uint32_t number = FIELD(uint32_t, module, "vm_module");
    if (number)
        return g_ptr_array_index(module_table, number - 1);
    return &loader_of(REF(module, "loader"))->unnamed_module;
}

Object *module_object(const Module *module)
{
    if (module->object)
        return *module->object;
    const Object *loader = loader_object(module->loader);
    return loader ? REF(loader, "unnamedModule") : NULL;
}

/* Classes that were loaded before their module existed learn of it now. */
static void patch_mirrors(void)
{
    FOR_EACH_CLASS(class)
        SET_REF(class->mirror, "module", module_object(class->package->module));
}

static bool check_module_name(const Loader *loader, Symbol name)
{
    for (guint id = loader->unnamed_module.id; id < module_table->len; id++) {
        const Module *other = module_table->pdata[id];
        if (other && other->loader == loader && other->name == name) {
            throw_new("java/lang/IllegalStateException", "Module %s is already defined", name);
            return false;
        }
    }
    return true;
}

static bool check_package(const Loader *loader, Symbol module_name, Symbol name)
{
    const Package *package = g_hash_table_lookup(loader->packages, name);
    /* The machine loads classes of java.base before the library can define that module. */
    bool is_taken = package && (package->module->name ||
                                (package->has_classes && module_name != SYMBOL("java.base")));
    bool is_prohibited = loader->kind > LOADER_PLATFORM &&
                         (name == SYMBOL("java") || g_str_has_prefix(name, "java/"));
    if (!is_taken && !is_prohibited)
        return true;
    g_autofree char *dotted = name_with_dots(name);
    if (is_prohibited)
        throw_new("java/lang/IllegalArgumentException", "Prohibited package name: %s", dotted);
    else
        throw_new("java/lang/IllegalStateException",
                  "Package %s for module %s is already in %s%s of the class loader", dotted,
                  module_name, package->module->name ? "module " : "the unnamed module",
                  package->module->name ? package->module->name : "");
    return false;
}

Module *module_define(Object *object, bool is_open, Symbol version, Symbol location,
                      const Symbol *packages)
{
    Loader *loader = loader_of(REF(object, "loader"));
    Symbol name = string_to_symbol(REF(object, "name"), false);
    for (const Symbol *package = packages; *package; package++)
        if (!check_package(loader, name, *package))
            return NULL;
    if (!check_module_name(loader, name))
        return NULL;

    Module *module = g_new0(Module, 1);
    module_init(module, loader);
    module->name = name;
    module->is_open = is_open;
    module->version = version;
    module->location = location;
    attach(module, object);
    for (; *packages; packages++)
        package_of(module->loader, *packages)->module = module;
    if (module->name == SYMBOL("java.base"))
        patch_mirrors();
    return module;
}

void module_set_bootstrap_unnamed(Object *module)
{
    attach(&bootstrap_loader()->unnamed_module, module);
}

void module_add_reads(Module *from, const Module *to)
{
    if (to)
        g_hash_table_add(from->reads, GUINT_TO_POINTER(to->id));
    else
        from->reads_all_unnamed = true;
}

bool module_reads(const Module *from, const Module *to)
{
    return !from->name || from == to || to->name == SYMBOL("java.base") ||
           (!to->name && from->reads_all_unnamed) ||
           g_hash_table_contains(from->reads, GUINT_TO_POINTER(to->id));
}

Package *package_of(Loader *loader, Symbol name)
{
    Package *package = g_hash_table_lookup(loader->packages, name);
    if (!package) {
        package = g_new(Package, 1);
        *package = (Package){.name = name, .module = &loader->unnamed_module};
        g_hash_table_insert(loader->packages, (void *)name, package);
    }
    return package;
}

Package *package_of_class_name(Loader *loader, Symbol class_name)
{
    const char *slash = strrchr(class_name, '/');
    return package_of(loader, symbol_from_bytes(class_name, slash ? slash - class_name : 0));
}

void package_export(Package *package, const Module *to)
{
    if (!to) {
        package->exported_to_all = true;
        return;
    }
    if (!package->exported_to)
        package->exported_to = g_hash_table_new(NULL, NULL);
    g_hash_table_add(package->exported_to, GUINT_TO_POINTER(to->id));
}

bool package_is_exported_to(const Package *package, const Module *to)
{
    const Module *from = package->module;
    return !from->name || from == to || from->is_open || package->exported_to_all ||
           (!to->name && package->exported_to_unnamed) ||
           (package->exported_to &&
            g_hash_table_contains(package->exported_to, GUINT_TO_POINTER(to->id)));
}

static void free_package(void *name, void *value, void *data)
{
    Package *package = value;
    g_clear_pointer(&package->exported_to, g_hash_table_unref);
    g_free(package);
}

void loader_free_modules(Loader *loader)
{
    g_hash_table_foreach(loader->packages, free_package, NULL);
    g_hash_table_unref(loader->packages);
    for (guint id = loader->unnamed_module.id; id < module_table->len; id++) {
        Module *module = module_table->pdata[id];
        if (!module || module->loader != loader)
            continue;
        module_table->pdata[id] = NULL;
        g_clear_pointer(&module->object, handle_free);
        g_hash_table_unref(module->reads);
        if (module->name)
            g_free(module);
    }
}
