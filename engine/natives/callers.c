/* Natives that ask who is calling. */
#include "engine/natives/callers.h"

#include "engine/model/roots.h"
#include "engine/model/upcalls_calls.h"
#include "engine/natives/values.h"

enum {
    TRAITS_KNOWN = 1,
    TRAIT_HIDDEN = 2,
    TRAIT_CALLER_SENSITIVE = 4,
    TRAIT_GO_BETWEEN = 8, /* it calls on another's behalf, so it never counts as a caller */
};

static bool is_built_in(const Loader *loader)
{
    return loader->kind == LOADER_BOOTSTRAP || loader->kind == LOADER_PLATFORM;
}

static bool is_annotated(const Method *method, Symbol annotation)
{
    return is_built_in(method->owner->loader) && method->info &&
           attribute_has_annotation(method->owner->file, method->info->attributes, annotation);
}

static bool is_reflection(const Method *method)
{
    if (method->owner->name == SYMBOL("java/lang/reflect/Method"))
        return method->name == SYMBOL("invoke");
    for (const Class *class = method->owner; class; class = class->super)
        if (class->name == SYMBOL("jdk/internal/reflect/MethodAccessorImpl"))
            return true;
    return false;
}

static uint8_t find_traits(const Method *method)
{
    uint8_t traits = TRAITS_KNOWN;
    if (method->intrinsic || is_annotated(method, SYMBOL("Ljava/lang/invoke/LambdaForm$Compiled;")))
        traits |= TRAIT_HIDDEN | TRAIT_GO_BETWEEN;
    if (method->owner->is_hidden ||
        is_annotated(method, SYMBOL("Ljdk/internal/vm/annotation/Hidden;")))
        traits |= TRAIT_HIDDEN;
    if (is_annotated(method, SYMBOL("Ljdk/internal/reflect/CallerSensitive;")))
        traits |= TRAIT_CALLER_SENSITIVE;
    return is_reflection(method) ? traits | TRAIT_GO_BETWEEN : traits;
}

static uint8_t traits_of(const Method *method)
{
    static uint8_t by_id[MAX_METHODS];
    if (!by_id[method->id])
        by_id[method->id] = find_traits(method);
    return by_id[method->id];
}

bool method_is_hidden(const Method *method)
{
    return traits_of(method) & TRAIT_HIDDEN;
}

bool method_is_caller_sensitive(const Method *method)
{
    return traits_of(method) & TRAIT_CALLER_SENSITIVE;
}

bool method_counts_as_caller(const Method *method)
{
    return !(traits_of(method) & TRAIT_GO_BETWEEN);
}

static Slot get_caller_class(Slot *args)
{
    int own_frames = 2; /* this native, and the method that wants to know */
    FOR_EACH_FRAME(frame, machine.thread)
        if (own_frames-- <= 0 && method_counts_as_caller(frame->method))
            return ref_slot(frame->method->owner->mirror);
    return NO_VALUE;
}

static Slot latest_user_defined_loader(Slot *args)
{
    FOR_EACH_FRAME(frame, machine.thread) {
        const Loader *loader = frame->method->owner->loader;
        if (!is_built_in(loader) && loader->kind != LOADER_INTERNAL)
            return ref_slot(loader_object(loader));
    }
    return NO_VALUE;
}

static Slot get_class_context(Slot *args)
{
    g_autoptr(GPtrArray) classes = g_ptr_array_new();
    FOR_EACH_FRAME(frame, machine.thread)
        if (method_counts_as_caller(frame->method) && !(frame->method->access & ACC_NATIVE))
            g_ptr_array_add(classes, frame->method->owner);
    return ref_slot(mirror_array(classes));
}

static Object *protection_domain(const Class *class)
{
    return REF(class->mirror, "vm_protection_domain");
}

static Slot get_protection_domain(Slot *args)
{
    return ref_slot(protection_domain(mirror_class(args[0].ref)));
}

static void note_domain(GPtrArray *classes, Class *class)
{
    const Object *domain = protection_domain(class);
    if (domain && (!classes->len || domain != protection_domain(classes->pdata[classes->len - 1])))
        g_ptr_array_add(classes, class);
}

/* Notes a class for each protection domain on the stack, down to the nearest doPrivileged. Returns
 * that frame, whose arguments are an action, a context and the caller's class; or NULL. */
static Frame *collect_domains(GPtrArray *classes)
{
    FOR_EACH_FRAME(frame, machine.thread) {
        if (frame->method->name == SYMBOL("executePrivileged") &&
            frame->method->owner->name == SYMBOL("java/security/AccessController")) {
            if (frame->slots[2].ref)
                note_domain(classes, mirror_class(frame->slots[2].ref));
            return frame;
        }
        note_domain(classes, frame->method->owner);
    }
    return NULL;
}

static Slot get_stack_context(Slot *args)
{
    g_autoptr(GPtrArray) classes = g_ptr_array_new();
    const Frame *privileged = collect_domains(classes);
    if (classes->len == 0 && (privileged ? !privileged->slots[1].ref : !machine.booted))
        return NO_VALUE;

    ALLOCATE_IN(heap.system);
    Object *domains = NULL;
    KEEP(domains);
    if (classes->len > 0)
        domains = TRY(LIBRARY_ARRAY("java/security/ProtectionDomain", classes->len));
    for (guint i = 0; i < classes->len; i++)
        SET_ELEMENT(domains, i, protection_domain(classes->pdata[i]));

    Class *context_class = LIBRARY_CLASS("java/security/AccessControlContext");
    TRY(class_initialize(context_class, "vm"));
    Object *context = TRY(object_new(context_class));
    SET_REF(context, "context", domains);
    SET_REF(context, "privilegedContext", privileged ? privileged->slots[1].ref : NULL);
    FIELD(bool, context, "isPrivileged") = privileged != NULL;
    FIELD(bool, context, "isAuthorized") = true;
    return ref_slot(context);
}

static Slot get_inherited_context(Slot *args)
{
    return ref_slot(REF(machine.thread->object, "inheritedAccessControlContext"));
}

const Native caller_natives[] = {
    {"jdk/internal/reflect/Reflection", NULL},
    {"getCallerClass()L", get_caller_class},

    {"jdk/internal/misc/VM", NULL},
    {"latestUserDefinedLoader0()L", latest_user_defined_loader},

    {"java/lang/Class", NULL},
    {"getProtectionDomain0()L", get_protection_domain},

    {"java/lang/SecurityManager", NULL},
    {"getClassContext()L", get_class_context},

    {"java/security/AccessController", NULL},
    {"ensureMaterializedForStackWalk(L)V", native_nothing},
    {"getInheritedAccessControlContext()L", get_inherited_context},
    {"getProtectionDomain(L)L", get_protection_domain},
    {"getStackAccessControlContext()L", get_stack_context},
    {0},
};
