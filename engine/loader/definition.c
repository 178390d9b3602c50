/* Deriving a class from bytes (JVMS 5.3.5). */
#include "engine/loader/delegation.h"
#include "engine/loader/folded_jars.h"
#include "engine/loader/internal.h"

#include "engine/loader/access.h"
#include "engine/loader/modules.h"
#include "engine/model/flags.h"
#include "engine/model/options.h"
#include "engine/model/release.h"
#include "engine/model/roots.h"
#include "engine/model/upcalls_library.h"

enum {
    MAX_INHERITANCE_NESTING = 2000
};

/* The classes whose supertypes are being loaded. Meeting one again is a cycle. */
typedef struct {
    const Thread *thread;
    const Loader *loader;
    Symbol name;
} Unfinished;

static GSList *unfinished;

static ClassFile *parse(const Definition *definition)
{
    bool is_jdk = definition->source && g_str_has_prefix(definition->source, "jrt:/") &&
                  definition->loader->kind == LOADER_BOOTSTRAP;
    ParseOptions options = {
        .name = definition->name,
        .newest_major = machine.release ? machine.release + 44 : UINT16_MAX,
        .allow_preview = is_jdk || options_has("--enable-preview"),
        .trusted = is_jdk,
        .borrows_bytes = definition->bytes_are_permanent,
        .lax_names = definition->loader->kind <= LOADER_APP,
    };
    g_autoptr(GError) error = NULL;
    ClassFile *file = classfile_parse(definition->bytes, definition->length, &options, &error);
    if (file && is_jdk)
        natives_replace_methods(file);
    if (!file && !machine.release)
        machine_fail("this JDK is not supported: %s", error->message);
    if (!file)
        throw_new(error->code == CLASSFILE_ERROR_VERSION  ? "java/lang/UnsupportedClassVersionError"
                  : error->code == CLASSFILE_ERROR_MODULE ? NO_CLASS_DEF_FOUND_ERROR
                                                          : "java/lang/ClassFormatError",
                  "%s", error->message);
    return file;
}

static bool check_not_defined(const Definition *definition, Symbol name)
{
    const Class *duplicate =
        definition->is_hidden ? NULL : class_find_loaded(definition->loader, name);
    if (!duplicate)
        return true;
    g_autofree char *loader = loader_describe(definition->loader);
    g_autofree char *dotted = name_with_dots(name);
    g_autofree char *origin = class_describe_origin(duplicate, NULL);
    throw_new(LINKAGE_ERROR, "loader %s attempted duplicate %s definition for %s. (%s)", loader,
              class_is_interface(duplicate) ? "interface" : "class", dotted, origin);
    return false;
}

static bool check_name(const Definition *definition, Symbol name)
{
    if (definition->name && definition->name != name && !definition->is_hidden) {
        bool asked_first = release_has(SINCE_WRONG_NAME_ORDER);
        throw_new(NO_CLASS_DEF_FOUND_ERROR, "%s (wrong name: %s)",
                  asked_first ? definition->name : name, asked_first ? name : definition->name);
        return false;
    }
    if (definition->loader->kind > LOADER_PLATFORM && g_str_has_prefix(name, "java/")) {
        g_autofree char *package = name_with_dots(name);
        *strrchr(package, '.') = '\0';
        throw_new("java/lang/SecurityException", "Prohibited package name: %s", package);
        return false;
    }

    int nesting = 0;
    for (const GSList *link = unfinished; link; link = link->next) {
        const Unfinished *other = link->data;
        if (other->thread != machine.thread)
            continue;
        if (other->loader == definition->loader && other->name == name) {
            throw_new("java/lang/ClassCircularityError", "%s", name);
            return false;
        }
        if (++nesting == MAX_INHERITANCE_NESTING) {
            throw_stack_overflow();
            return false;
        }
    }
    return true;
}

/* Fills `supertypes` with the direct interfaces and then the superclass. */
static bool load_supertypes(Loader *loader, const ClassFile *file, Class **supertypes)
{
    Unfinished self = {machine.thread, loader, file->name};
    unfinished = g_slist_prepend(unfinished, &self);
    for (int i = 0; i <= file->interface_count && !exception_pending(); i++) {
        uint16_t index = i < file->interface_count ? file->interfaces[i] : file->super_class;
        if (index)
            supertypes[i] = class_load_for(
                loader, file->constants[index].text,
                (LoadReason){i < file->interface_count ? "interface" : "superclass", file->name});
    }
    unfinished = g_slist_remove(unfinished, &self);
    return !exception_pending();
}

static bool permits(const Class *super, const Class *class)
{
    const ClassFile *file = super->file;
    Span permitted = attribute_find(file, file->attributes, SYMBOL("PermittedSubclasses"));
    if (!permitted.bytes)
        return true;
    if (super->package->module != class->package->module ||
        (!(class->access & ACC_PUBLIC) && super->package != class->package))
        return false;
    return attribute_lists_class(file, permitted, class->name);
}

/* From JDK 25 the message says which rule of sealing is broken. */
static void throw_not_permitted(const Class *class, const Class *super)
{
    const Class *both[] = {class, super};
    g_autoptr(GPtrArray) words = g_ptr_array_new_with_free_func(g_free);
    bool same_module = super->package->module == class->package->module;
    for (int i = 0; i < 2; i++) {
        Symbol place = same_module ? both[i]->package->name : both[i]->package->module->name;
        g_ptr_array_add(words, class_dotted_name(both[i]));
        g_ptr_array_add(words, name_with_dots(place && *place ? place
                                              : same_module   ? "unnamed"
                                                              : "unnamed module"));
        g_ptr_array_add(words, loader_describe(both[i]->loader));
    }
    char **word = (char **)words->pdata;
    if (same_module && (class->access & ACC_PUBLIC || super->package == class->package))
        throw_new(
            INCOMPATIBLE_CLASS_CHANGE_ERROR,
            "Failed listed permitted subclass check: class %s is not a permitted subclass of %s",
            word[0], word[3]);
    else
        throw_new(
            INCOMPATIBLE_CLASS_CHANGE_ERROR,
            same_module
                ? "Failed same package check: non-public subclass %s is in package '%s' "
                  "with classloader %s, and sealed class %s is in package '%s' with classloader %s"
                : "Failed same module check: subclass %s is in module '%s' with loader %s, "
                  "and sealed class %s is in module '%s' with loader %s",
            word[0], word[1], word[2], word[3], word[4], word[5]);
}

static bool check_supertype(const Class *class, const Class *super, bool as_interface)
{
    const char *error = INCOMPATIBLE_CLASS_CHANGE_ERROR;
    if (class_is_interface(super) == as_interface && !(super->access & ACC_FINAL) &&
        permits(super, class) && class_can_access(class, super))
        return true;

    g_autofree char *name = class_dotted_name(class);
    g_autofree char *other = class_dotted_name(super);
    g_autofree char *origin = class_describe_origin(super, NULL);
    g_autofree char *origins = class_describe_origin(class, super);
    if (as_interface && !class_is_interface(super))
        throw_new(error, "class %s can not implement %s, because it is not an interface (%s)", name,
                  other, origin);
    else if (!as_interface && class_is_interface(super))
        throw_new(error, "class %s has interface %s as super class", name, other);
    else if (super->access & ACC_FINAL)
        throw_new(error, "class %s cannot inherit from final class %s", name, other);
    else if (!permits(super, class) && release_has(SINCE_SEALED_REASON))
        throw_not_permitted(class, super);
    else if (!permits(super, class))
        throw_new(error, "class %s cannot %s %s", name,
                  !as_interface               ? "inherit from sealed class"
                  : class_is_interface(class) ? "extend sealed interface"
                                              : "implement sealed interface",
                  other);
    else
        throw_new(ILLEGAL_ACCESS_ERROR, "class %s cannot access its %s %s (%s)", name,
                  as_interface ? "superinterface" : "superclass", other, origins);
    return false;
}

static bool check_supertypes(const Class *class)
{
    if (class->super && !check_supertype(class, class->super, false))
        return false;
    for (int i = 0; i < class->interface_count; i++)
        if (!check_supertype(class, class->interfaces[i], true))
            return false;
    return true;
}

static bool is_users(const Class *class, const Definition *definition)
{
    if (class->is_hidden && (class->access & ACC_SYNTHETIC))
        return false;
    if (definition->lookup && !definition->lookup->is_user)
        return false;
    if ((class->source && g_str_has_prefix(class->source, "jrt:/")) || folded_jars_hold(class))
        return false;
    if (class->loader->kind == LOADER_BOOTSTRAP)
        return machine.booted && !class->package->module->name;
    return !class->is_trusted && class->super->name != SYMBOL("java/lang/reflect/Proxy");
}

static void note_identity(Loader *loader)
{
    if (loader->kind < LOADER_INTERNAL)
        return;
    if (!loader->last_label)
        loader->last_label = loader_label(loader);
    loader->last_parent = loader_parent(loader)->id;
}

static void set_properties(Class *class, const Definition *definition)
{
    note_identity(class->loader);
    class->source = g_strdup(definition->source);
    class->is_hidden = definition->is_hidden;
    class->is_trusted = class->loader->kind == LOADER_INTERNAL;
    class->is_user = is_users(class, definition);
    class->can_unload =
        flag_is_on(FLAG_ClassUnloading) && (class->loader->kind >= LOADER_INTERNAL ||
                                            (definition->is_hidden && !definition->is_strong));
    if (definition->is_nestmate)
        class->nest_host = class_nest_host(definition->lookup);
    if (class->is_hidden) {
        /* HotSpot's suffix is an address. Ours is the id that the class is about to get. */
        g_autofree char *name = g_strdup_printf(
            "%s/0x%016x", definition->name ? definition->name : class->name, class_table_length);
        class->name = symbol_of(name);
    }
}

static Class *derive(const Definition *definition)
{
    ClassFile *file = parse(definition);
    if (!file)
        return NULL;
    delegation_define(definition->loader, file->name);
    Class **supertypes = g_new0(Class *, file->interface_count + 1);
    if (!check_name(definition, file->name) ||
        !load_supertypes(definition->loader, file, supertypes)) {
        g_free(supertypes);
        classfile_free(file);
        return NULL;
    }

    Class *class =
        class_create(file, definition->loader, supertypes[file->interface_count], supertypes);
    set_properties(class, definition);
    if (check_supertypes(class) && class_build_vtable(class) &&
        check_not_defined(definition, class->name) &&
        (class->is_hidden || constraints_allow_class(class->loader, class)))
        return class;
    class_free(class);
    return NULL;
}

/* An object becomes finalizable when Object's constructor runs (JLS 12.6.1). So that other objects
 * pay nothing for this, only the topmost superclass of a finalizable class checks, at its call of
 * that constructor: see callee.c. Code that was made without the check is discarded. */
static void note_finalizer(Class *class)
{
    while (class->super->super)
        class = class->super;
    if (class->has_finalizable_subclass)
        return;
    class->has_finalizable_subclass = true;
    for (uint32_t i = 0; i < class->method_count; i++)
        if (class->methods[i].name == SYMBOL("<init>") && class->state >= CLASS_PREPARED)
            interpreter_retranslate(&class->methods[i]);
}

Class *class_define(const Definition *definition)
{
    Object *domain = definition->protection_domain, *data = definition->class_data;
    KEEP(domain);
    KEEP(data);
    loader_lock(definition->loader);
    Class *class = derive(definition);
    loader_unlock(definition->loader);
    if (!class || !class_publish(class))
        return NULL;

    Object *mirror = class->mirror;
    KEEP(mirror);
    if (domain) {
        SET_REF(mirror, "vm_protection_domain", domain);
        mirror_complete(class);
    }
    if (data)
        SET_REF(mirror, "classData", data);
    if (!class->is_hidden ? !loader_record(class->loader, class)
                          : definition->is_strong && !loader_keep(class->loader, class))
        return NULL;
    class->package->has_classes = true;
    class_log(class, true);
    RAISE(EVENT_CLASS_DEFINE, .class = class, .loader = class->loader,
          .facts = {{FACT(mirror), .number = mirror ? object_id(mirror) : 0},
                    {FACT(bytes), .number = (int64_t) class->file->length}});
    if (class->has_finalizer)
        note_finalizer(class);
    jit_class_defined(class);
    return class;
}
