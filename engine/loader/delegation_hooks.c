/* How a request is followed through loaders that are written in Java: the interpreter calls these
 * as it enters and leaves their methods. */
#include "engine/loader/visit.h"

/* The class's name is a hooked method's last String parameter. */
static Symbol name_argument(const Frame *frame)
{
    bool is_second = !g_str_has_prefix(frame->method->descriptor, "(Ljava/lang/String;");
    const Object *name = frame->slots[1 + is_second].ref;
    return name ? string_to_symbol(name, true) : SYMBOL("null");
}

/* The library has a ClassLoader of its own that stands for the bootstrap loader. */
static Loader *receiver(const Frame *frame)
{
    Object *object = frame->slots[0].ref;
    return object_class(object)->name == SYMBOL("jdk/internal/loader/ClassLoaders$BootClassLoader")
               ? bootstrap_loader()
               : loader_of(object);
}

/* The visit that the frame's loader is making for the frame's name, or NULL. */
static Visit *visit_of(const Frame *frame)
{
    Visit *visit = visit_innermost();
    return visit && visit->request && visit->name == name_argument(frame) &&
                   visit->loader == receiver(frame)
               ? visit
               : NULL;
}

/* A loader gets its record at once, and so after its parent, to be seen before it is used. */
static void leave_constructor(Frame *frame, const Slot *result)
{
    if (result)
        receiver(frame);
}

static void enter_load_class(Frame *frame)
{
    visit_begin(receiver(frame), name_argument(frame), (LoadReason){"loadClass", NULL}, frame);
}

static void leave_load_class(Frame *frame, const Slot *result)
{
    delegation_answer(result && result->ref ? mirror_class(result->ref) : NULL);
}

static void leave_find_loaded_class(Frame *frame, const Slot *result)
{
    if (result && visit_of(frame))
        delegation_check(result->ref != NULL);
}

static void leave_find_module(Frame *frame, const Slot *result)
{
    Visit *visit = visit_of(frame);
    if (visit)
        visit->knows_module = result && result->ref;
}

static void enter_find_in_module(Frame *frame)
{
    Visit *visit = visit_of(frame);
    if (visit)
        delegation_search("module", NULL, false);
}

static void report_own_search(Visit *visit)
{
    if (visit && visit->loader->kind == LOADER_CUSTOM && !visit->has_searched) {
        visit->has_searched = true;
        delegation_search(visit->has_delegated ? "own" : "child-first", NULL, false);
    }
}

static void enter_find_class(Frame *frame)
{
    report_own_search(visit_of(frame));
}

void delegation_define(const Loader *loader, Symbol name)
{
    Visit *visit = visit_innermost();
    if (visit && visit->request && visit->loader == loader && visit->name == name) {
        report_own_search(visit);
        visit->request->has_defined = true;
    }
}

static void leave_get_resource(Frame *frame, const Slot *result)
{
    Visit *visit = visit_innermost();
    const Object *entry = frame->slots[0].ref;
    if (!visit || !visit->request || !result || !frame->slots[1].ref)
        return;
    g_autofree char *wanted = g_strconcat(visit->name, ".class", NULL);
    g_autofree char *asked = string_to_modified_utf8(frame->slots[1].ref);
    if (!g_str_equal(asked, wanted))
        return;
    bool is_jar = g_str_has_suffix(frame->method->owner->name, "JarLoader");
    g_autofree char *place = url_to_text(is_jar ? REF(entry, "csu") : REF(entry, "base"));
    bool found = result->ref != NULL;
    report_own_search(visit);
    delegation_search("path", symbol_of(place), found);
}

#define BY_NAME "(Ljava/lang/String;)"
#define BY_NAME_AND_FLAG "(Ljava/lang/String;Z)"
#define CLASS "Ljava/lang/Class;"
#define BUILT_IN "jdk/internal/loader/BuiltinClassLoader"
#define PATH "jdk/internal/loader/URLClassPath"

/* A row without an owner is for every ClassLoader. A descriptor need only start like this. */
static const struct {
    const char *owner, *name, *descriptor;
    MethodHooks hooks;
} hooked[] = {
    {NULL, "loadClass", BY_NAME CLASS, {enter_load_class, leave_load_class}},
    {NULL, "loadClass", BY_NAME_AND_FLAG CLASS, {enter_load_class, leave_load_class}},
    {NULL, "loadClassOrNull", BY_NAME_AND_FLAG CLASS, {enter_load_class, leave_load_class}},
    {NULL, "findClass", BY_NAME CLASS, {enter_find_class, NULL}},
    {"java/lang/ClassLoader", "<init>", "(Ljava/lang/Void;", {NULL, leave_constructor}},
    {"java/lang/ClassLoader", "findLoadedClass", BY_NAME, {NULL, leave_find_loaded_class}},
    {BUILT_IN, "findLoadedModule", BY_NAME, {NULL, leave_find_module}},
    {BUILT_IN, "findClassInModuleOrNull", "(", {enter_find_in_module, NULL}},
    {PATH "$FileLoader", "getResource", BY_NAME, {NULL, leave_get_resource}},
    {PATH "$FileLoader", "getResource", BY_NAME_AND_FLAG, {NULL, leave_get_resource}},
    {PATH "$JarLoader", "getResource", BY_NAME, {NULL, leave_get_resource}},
    {PATH "$JarLoader", "getResource", BY_NAME_AND_FLAG, {NULL, leave_get_resource}},
};

void delegation_hook(Class *class)
{
    bool is_loader = false;
    for (const Class *each = class; each; each = each->super)
        is_loader |= each->name == SYMBOL("java/lang/ClassLoader");
    if (!is_loader && !g_str_has_prefix(class->name, PATH))
        return;
    for (size_t i = 0; i < G_N_ELEMENTS(hooked); i++) {
        if (hooked[i].owner ? strcmp(hooked[i].owner, class->name) != 0 : !is_loader)
            continue;
        for (uint32_t m = 0; m < class->method_count; m++) {
            Method *method = &class->methods[m];
            if (method->info->code && !(method->access & ACC_STATIC) &&
                strcmp(method->name, hooked[i].name) == 0 &&
                g_str_has_prefix(method->descriptor, hooked[i].descriptor))
                method->hooks = &hooked[i].hooks;
        }
    }
}
