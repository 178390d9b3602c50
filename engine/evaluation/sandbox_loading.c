#include "engine/evaluation/sandbox_loading.h"

#include "engine/interpreter/interpreter.h"
#include "engine/loader/bootstrap.h"
#include "engine/loader/image.h"
#include "engine/natives/natives.h"

static TextList class_path;

static Slot define(Definition definition)
{
    const Class *class = definition.bytes ? class_define(&definition) : NULL;
    return ref_slot(class ? class->mirror : NULL);
}

/* (loader, module, name) */
static Slot find_in_module(Slot *args)
{
    Definition definition = {.loader = loader_of(args[0].ref),
                             .name = string_to_symbol(args[2].ref, true)};
    image_find_class(&definition);
    return define(definition);
}

/* (loader, name) */
static Slot find_on_class_path(Slot *args)
{
    Definition definition = {.loader = loader_of(args[0].ref),
                             .name = string_to_symbol(args[1].ref, true)};
    g_autofree char *file_name = g_strconcat(definition.name, ".class", NULL);
    g_autoptr(GBytes) bytes = NULL;
    for (gsize i = 0; !bytes && definition.loader->kind == LOADER_APP && i < class_path.count; i++)
        bytes = path_entry_read(class_path.items[i], file_name);
    definition.bytes = bytes ? g_bytes_get_data(bytes, &definition.length) : NULL;
    return define(definition);
}

static bool is_running(const Method *method)
{
    FOR_EACH_THREAD(thread)
        FOR_EACH_FRAME(frame, thread)
            if (frame->method == method)
                return true;
    return false;
}

/* A frame needs its method's bytecode, if only for the collector to read it. */
static void replace(Symbol name, NativeFunction function)
{
    Method *method =
        class_declared_method(LIBRARY_CLASS("jdk/internal/loader/BuiltinClassLoader"), name, NULL);
    if (!method || is_running(method))
        return;
    interpreter_retranslate(method);
    MethodInfo *info = g_memdup2(method->info, sizeof *info);
    method_info_make_native(info);
    method->info = info;
    method->access = info->access;
    method->hooks = NULL;
    method->native = function;
    interpreter_adopt(method);
}

void sandbox_loading_init(TextList entries)
{
    class_path = entries;
    replace(SYMBOL("findClassInModuleOrNull"), find_in_module);
    replace(SYMBOL("findClassOnClassPathOrNull"), find_on_class_path);
}
