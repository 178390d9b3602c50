/* The library resolves the module graph, and tells the machine, which checks access by it. */
#include "engine/loader/modules.h"
#include "engine/model/roots.h"
#include "engine/natives/values.h"

static Symbol symbol_or_null(const Object *string)
{
    return string ? string_to_symbol(string, false) : NULL;
}

/* It arrives before java.base does. Classes loaded in between would take it for their module. */
static Object **early_unnamed_module;

static Slot set_bootstrap_unnamed(Slot *args)
{
    if (LIBRARY_CLASS("java/lang/Object")->package->module->name)
        module_set_bootstrap_unnamed(args[0].ref);
    else
        early_unnamed_module = handle_new(args[0].ref, HANDLE_STRONG);
    return NO_VALUE;
}

static Slot define_module(Slot *args)
{
    int32_t count = args[4].ref ? args[4].ref->length : 0;
    g_autofree Symbol *packages = g_new0(Symbol, count + 1);
    for (int32_t i = 0; i < count; i++)
        packages[i] = string_to_symbol(element_load(args[4].ref, i), true);
    module_define(args[0].ref, args[1].i, symbol_or_null(args[2].ref), symbol_or_null(args[3].ref),
                  packages);
    if (early_unnamed_module) {
        module_set_bootstrap_unnamed(*early_unnamed_module);
        g_clear_pointer(&early_unnamed_module, handle_free);
    }
    return NO_VALUE;
}

static Slot add_reads(Slot *args)
{
    Module *from = module_of(args[0].ref);
    if (from->name)
        module_add_reads(from, args[1].ref ? module_of(args[1].ref) : NULL);
    return NO_VALUE;
}

/* The arguments start with a module and the name of one of its packages. */
static Package *named_package(const Slot *args)
{
    return package_of(module_of(args[0].ref)->loader, string_to_symbol(args[1].ref, true));
}

static Slot export_to_module(Slot *args)
{
    package_export(named_package(args), module_of(args[2].ref));
    return NO_VALUE;
}

static Slot export_to_all(Slot *args)
{
    package_export(named_package(args), NULL);
    return NO_VALUE;
}

static Slot export_to_unnamed(Slot *args)
{
    named_package(args)->exported_to_unnamed = true;
    return NO_VALUE;
}

/* Known only for packages from which the bootstrap loader has defined a class. */
static Slot system_package_location(Slot *args)
{
    Symbol name = string_to_symbol(args[0].ref, true);
    const Package *package = g_hash_table_lookup(bootstrap_loader()->packages, name);
    if (!package || !package->has_classes)
        return NO_VALUE;
    if (package->module->location)
        return ref_slot(string_new(package->module->location));
    FOR_EACH_CLASS(class)
        if (class->package == package && class->source)
            return ref_slot(string_new(class->source));
    return NO_VALUE;
}

static Slot system_package_names(Slot *args)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    FOR_EACH_CLASS(class)
        if (class->file && class->loader == bootstrap_loader() && *class->package->name &&
            !g_ptr_array_find(names, class->package->name, NULL))
            g_ptr_array_add(names, (char *)class->package->name);
    return ref_slot(string_array(names));
}

const Native module_natives[] = {
    {"java/lang/Module", NULL},
    {"addExports0(LLL)V", export_to_module},
    {"addExportsToAll0(LL)V", export_to_all},
    {"addExportsToAllUnnamed0(LL)V", export_to_unnamed},
    {"addReads0(LL)V", add_reads},
    {"defineModule0(LZLLL)V", define_module},

    {"jdk/internal/loader/BootLoader", NULL},
    {"getSystemPackageLocation(L)L", system_package_location},
    {"getSystemPackageNames()L", system_package_names},
    {"setBootLoaderUnnamedModule0(L)V", set_bootstrap_unnamed},
    {0},
};
