/* Modules and packages, as the library defines them to the VM. */
#pragma once

#include "engine/model/loader.h"

/* The record for a java.lang.Module, named or not. */
Module *module_of(Object *module);
/* `packages` are names with slashes, ending in NULL. Defining java.base also gives the classes
 * that were loaded before it their module. NULL with an exception pending if the loader has that
 * module or one of its packages already. */
Module *module_define(Object *object, bool is_open, Symbol version, Symbol location,
                      const Symbol *packages);
void module_set_bootstrap_unnamed(Object *module);

/* `to` is NULL for all unnamed modules. */
void module_add_reads(Module *from, const Module *to);
/* `to` is NULL for everyone. */
void package_export(Package *package, const Module *to);

/* Made on first use, in the loader's unnamed module. */
Package *package_of(Loader *loader, Symbol name);
Package *package_of_class_name(Loader *loader, Symbol class_name);
/* The java.lang.Module, or NULL early in the boot. */
Object *module_object(const Module *module);
bool module_reads(const Module *from, const Module *to);
bool package_is_exported_to(const Package *package, const Module *to);
