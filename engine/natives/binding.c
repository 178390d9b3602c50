/* Finds the function behind a native method, the first time it is called. */
#include "engine/jni/binding.h"
#include "engine/model/upcalls_library.h"
#include "engine/natives/concurrent.h"
#include "engine/natives/method_handles.h"

static const Native *const tables[] = {
    object_natives,      system_natives,        unsafe_natives,       class_natives,
    thread_natives,      class_loader_natives,  module_natives,       reference_natives,
    caller_natives,      member_natives,        invocation_natives,   array_natives,
    nesting_natives,     method_handle_natives, backtrace_natives,    optional_natives,
    release_natives,     constant_pool_natives, stack_walker_natives, null_pointer_natives,
    memory_bean_natives, thread_bean_natives,   assertion_natives,    intrinsics,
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

/* The shape "*" stands for all the rest of a class's natives. */
static bool has_shape(const MethodInfo *method, const char *shape)
{
    size_t name_length = strlen(method->name);
    if (strncmp(shape, method->name, name_length) != 0)
        return *shape == '*';
    shape += name_length;
    for (const char *type = method->descriptor; *type; shape++) {
        bool is_reference = kind_is_reference(*type);
        if (*shape != (is_reference ? 'L' : *type))
            return false;
        type = is_reference ? descriptor_next(type) : type + 1;
    }
    return true;
}

/* The row after the one that names the class, or NULL. */
static const Native *rows_of(const Native *table, const char *class_name)
{
    for (const Native *row = table; row->shape; row++)
        if (!row->function && g_str_equal(row->shape, class_name))
            return row + 1;
    return NULL;
}

static NativeFunction find_in(const Native *rows, const MethodInfo *method)
{
    for (const Native *row = rows; row && row->function; row++)
        if (has_shape(method, row->shape))
            return row->function;
    return NULL;
}

NativeFunction native_find(const char *class_name, const MethodInfo *method)
{
    NativeFunction function = NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(tables) && !function; i++)
        function = find_in(rows_of(tables[i], class_name), method);
    return function;
}

void natives_replace_methods(ClassFile *file)
{
    const Native *rows = rows_of(intrinsics, file->name);
    for (MethodInfo *each = file->methods; rows && each < file->methods + file->method_count;
         each++) {
        if (find_in(rows, each))
            method_info_make_native(each);
    }
}

void natives_hook_methods(Class *class)
{
    hook_thread_pool(class);
    hook_handle_settings(class);
}

bool native_bind(Method *method)
{
    if (method->owner->loader->kind == LOADER_BOOTSTRAP &&
        (method->native = native_find(method->owner->name, method->info)))
        return true;
    if (binding_find(method))
        return true;
    if (!exception_pending()) {
        g_autofree char *name = method_source_name(method);
        throw_new("java/lang/UnsatisfiedLinkError", "'%s'", name);
    }
    return false;
}
