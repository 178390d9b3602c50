/* A class goes when its mirror has died, and a loader when its ClassLoader has. */
#include "engine/loader/internal.h"
#include "engine/model/upcalls_roots.h"

void class_free(Class *class)
{
    jit_stop_compiler_thread();
    for (uint32_t i = 0; i < class->method_count; i++) {
        Method *method = &class->methods[i];
        interpreter_release(method);
        g_clear_pointer(&method->flow, flow_free);
        g_free(method->binding);
        method_table[method->id] = NULL;
    }
    class_table[class->id] = NULL;
    metaspace_release(class);
    g_clear_pointer(&class->selections, g_hash_table_unref);
    g_clear_pointer(&class->failures, g_hash_table_unref);
    g_clear_pointer(&class->call_sites, g_hash_table_unref);
    g_clear_pointer(&class->file, classfile_free);
    g_free(class->vtable);
    g_free(class->reference_offsets);
    g_free(class->other_supertypes);
    g_free(class->interfaces);
    g_free(class->fields);
    g_free(class->methods);
    g_free(class->primitive_statics);
    g_free(class->resolved);
    g_free(class->source);
    g_free(class);
}

static void free_dead_loaders(void)
{
    for (guint id = 1; id < loader_table->len; id++) {
        Loader *loader = loader_table->pdata[id];
        if (!loader || loader_object(loader))
            continue;
        loader_table->pdata[id] = NULL;
        loader_free_modules(loader);
        handle_free(loader->object);
        g_hash_table_unref(loader->classes);
        g_free(loader->last_label);
        g_free(loader);
    }
}

void classes_unload(bool (*is_alive)(Object *mirror, void *data), void *data)
{
    g_autoptr(GPtrArray) dead = g_ptr_array_new_with_free_func((GDestroyNotify)class_free);
    FOR_EACH_CLASS(class)
        if (class->can_unload && !is_alive(class->mirror, data))
            g_ptr_array_add(dead, class);

    /* A query at any of these events may read all the classes, so none is freed before the last
     * event. */
    for (guint i = 0; i < dead->len; i++) {
        Class *class = dead->pdata[i];
        if (!class->file)
            continue;
        class_log(class, false);
        RAISE(EVENT_CLASS_UNLOAD, .class = class, .loader = class->loader);
    }
    if (dead->len > 0) {
        FOR_EACH_CLASS(class)
            class->last_supertype = NULL;
    }
    g_ptr_array_set_size(dead, 0);
    free_dead_loaders();
    constraints_sweep();
}
