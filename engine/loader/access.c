#include "engine/loader/access.h"

#include "engine/loader/internal.h"
#include "engine/loader/modules.h"
#include "engine/loader/resolution.h"

static const Class *element_of(const Class *class)
{
    while (class->component)
        class = class->component;
    return class;
}

bool class_can_access(const Class *from, const Class *target)
{
    target = element_of(target);
    if (from->is_trusted || from->package == target->package)
        return true;
    const Module *module = from->package->module;
    return (target->access & ACC_PUBLIC) && module_reads(module, target->package->module) &&
           package_is_exported_to(target->package, module);
}

static bool lists_nest_member(const Class *host, Symbol name)
{
    const ClassFile *file = host->file;
    Span members = attribute_find(file, file->attributes, SYMBOL("NestMembers"));
    return attribute_lists_class(file, members, name);
}

Class *class_nest_host(Class *class)
{
    const ClassFile *file = class->file;
    if (class->nest_host)
        return class->nest_host;
    Class *host = NULL;
    if (file && !class->is_hidden) {
        Span claim = attribute_find(file, file->attributes, SYMBOL("NestHost"));
        if (claim.bytes && !(host = resolve_class(class, read_u2(claim.bytes))))
            exception_take();
    }
    bool holds = host && host->file && host->package == class->package &&
                 lists_nest_member(host, class->name);
    class->nest_host = holds ? host : class;
    return class->nest_host;
}

bool class_can_access_member(Class *from, Class *named, Class *owner, uint16_t access)
{
    if ((access & ACC_PUBLIC) || from == owner || from->is_trusted)
        return true;
    if (access & ACC_PRIVATE)
        return class_nest_host(from) == class_nest_host(owner);
    if (from->package == owner->package)
        return true;
    return (access & ACC_PROTECTED) && class_is_subtype(from, owner) &&
           ((access & ACC_STATIC) || class_is_subtype(named, from) ||
            class_is_subtype(from, named));
}

char *loader_describe(const Loader *loader)
{
    const Object *object = loader_object(loader);
    const Object *text = object ? REF(object, "nameAndId") : NULL;
    return text ? string_to_modified_utf8(text) : g_strdup("'bootstrap'");
}

static char *describe_module(const Module *module)
{
    g_autofree char *loader = loader_describe(module->loader);
    if (!module->name)
        return g_strdup_printf("unnamed module of loader %s", loader);
    bool shows_version =
        module->version && !(module->location && g_str_has_prefix(module->location, "jrt:/"));
    return g_strdup_printf("module %s%s%s of loader %s", module->name, shows_version ? "@" : "",
                           shows_version ? module->version : "", loader);
}

char *class_describe_origin(const Class *class, const Class *other)
{
    g_autofree char *name = class_dotted_name(class);
    g_autofree char *module = describe_module(class->package->module);
    if (!other)
        return g_strdup_printf("%s is in %s", name, module);
    if (other->package->module == class->package->module) {
        g_autofree char *other_name = class_dotted_name(other);
        return g_strdup_printf("%s and %s are in %s", name, other_name, module);
    }
    g_autofree char *rest = class_describe_origin(other, NULL);
    return g_strdup_printf("%s is in %s; %s", name, module, rest);
}

static char *name_module(const Module *module)
{
    if (module->name)
        return g_strconcat("module ", module->name, NULL);
    return g_strdup_printf("unnamed module @0x%08x", object_identity_hash(module_object(module)));
}

void throw_class_inaccessible(const Class *from, const Class *target)
{
    target = element_of(target);
    g_autofree char *from_name = class_dotted_name(from);
    g_autofree char *name = class_dotted_name(target);
    if (!(target->access & ACC_PUBLIC)) {
        g_autofree char *origins = class_describe_origin(target, from);
        throw_new(ILLEGAL_ACCESS_ERROR, "failed to access class %s from class %s (%s)", name,
                  from_name, origins);
        return;
    }

    g_autofree char *reader = name_module(from->package->module);
    g_autofree char *module = name_module(target->package->module);
    g_autofree char *package = name_with_dots(target->package->name);
    g_autofree char *reason =
        module_reads(from->package->module, target->package->module)
            ? g_strdup_printf("%s does not export %s to %s", module, package, reader)
            : g_strdup_printf("%s does not read %s", reader, module);
    throw_new(ILLEGAL_ACCESS_ERROR, "class %s (in %s) cannot access class %s (in %s) because %s",
              from_name, reader, name, module, reason);
}
