/* Finds the function behind a native method, the first time it is called. */
#include "engine/natives/natives.h"
#include "engine/outside/door.h"

static const Native *const tables[] = {
    object_natives,      system_natives,        unsafe_natives,       class_natives,
    thread_natives,      class_loader_natives,  module_natives,       reference_natives,
    caller_natives,      member_natives,        invocation_natives,   array_natives,
    nesting_natives,     method_handle_natives, backtrace_natives,    optional_natives,
    release_natives,     constant_pool_natives, stack_walker_natives, null_pointer_natives,
    memory_bean_natives, thread_bean_natives,
};

Slot native_nothing(Slot *args)
{
    return NO_VALUE;
}

Slot native_true(Slot *args)
{
    return int_slot(true);
}

Slot native_refuse(const char *feature)
{
    return THROW("java/lang/UnsupportedOperationException", "jvmscope does not support %s",
                 feature);
}

static char *shape_of(const Method *method)
{
    GString *shape = g_string_new(method->name);
    for (const char *type = method->descriptor; *type;) {
        bool is_reference = kind_is_reference(*type);
        g_string_append_c(shape, is_reference ? 'L' : *type);
        type = is_reference ? descriptor_next(type) : type + 1;
    }
    return g_string_free(shape, false);
}

/* The shape "*" stands for all the rest of a class's natives. */
static NativeFunction find_own(const Method *method)
{
    g_autofree char *shape = shape_of(method);
    for (size_t i = 0; i < G_N_ELEMENTS(tables); i++) {
        bool in_class = false;
        for (const Native *row = tables[i]; row->shape; row++) {
            if (!row->function)
                in_class = g_str_equal(row->shape, method->owner->name);
            else if (in_class && (g_str_equal(row->shape, shape) || row->shape[0] == '*'))
                return row->function;
        }
    }
    return NULL;
}

bool native_bind(Method *method)
{
    if (method->owner->loader->kind == LOADER_BOOTSTRAP && (method->native = find_own(method)))
        return true;
    if (door_bind(method))
        return true;
    if (!exception_pending()) {
        g_autofree char *name = method_source_name(method);
        throw_new("java/lang/UnsatisfiedLinkError", "'%s'", name);
    }
    return false;
}
