#include "engine/explore/link_ahead.h"

#include "engine/classfile/instruction.h"
#include "engine/heap/heap.h"
#include "engine/loader/linking.h"
#include "engine/loader/loading.h"
#include "engine/loader/resolution.h"

/* A large program uses few of its classes in one run. */
enum {
    MAX_AHEAD_CLASSES = 64,
    MAX_AHEAD_SITES = 200,
};

/* A loader of the program's own would notice being asked. */
static bool is_on_class_path(const Class *class)
{
    const Object *loader = loader_object(class->loader);
    return class->is_user && class->file && !class->is_hidden && loader &&
           object_class(loader)->name == SYMBOL("jdk/internal/loader/ClassLoaders$AppClassLoader");
}

/* Making a lambda may initialise its interface, so that must be the library's. */
static bool runs_only_library(const ClassFile *file, uint16_t site)
{
    uint16_t handle = file->bootstraps[file->constants[site].first].handle;
    Symbol factory = constant_member_class(file, file->constants[handle].second);
    return (factory == SYMBOL("java/lang/invoke/StringConcatFactory") ||
            factory == SYMBOL("java/lang/invoke/LambdaMetafactory")) &&
           strstr(constant_member_descriptor(file, site), ")Ljava/");
}

static void link_sites(Method *method, int *sites_left)
{
    const MethodInfo *info = method->info;
    for (uint32_t pc = 0; info->code && pc<info->code_length && * sites_left> 0;) {
        Instruction instruction = instruction_decode(info->code, pc);
        if (instruction.opcode == OP_INVOKEDYNAMIC &&
            runs_only_library(method->owner->file, instruction.index)) {
            resolve_dynamic_call(method, pc, instruction.index);
            exception_take();
            --*sites_left;
        }
        pc = instruction.next;
    }
}

static void add_named_classes(GPtrArray *classes, const Class *class)
{
    const ClassFile *file = class->file;
    for (uint16_t i = 1; i < file->constant_count && classes->len < MAX_AHEAD_CLASSES; i++) {
        if (constant_tag(file, i) != CONSTANT_CLASS)
            continue;
        Class *named = class_load(class->loader, file->constants[i].text);
        exception_take();
        if (named && is_on_class_path(named) && !g_ptr_array_find(classes, named, NULL))
            g_ptr_array_add(classes, named);
    }
}

void link_ahead(void)
{
    ALLOCATE_IN(heap.system);
    g_autoptr(GPtrArray) classes = g_ptr_array_new();
    FOR_EACH_CLASS(class)
        if (is_on_class_path(class) && classes->len < MAX_AHEAD_CLASSES)
            g_ptr_array_add(classes, class);

    int sites_left = MAX_AHEAD_SITES;
    for (guint i = 0; i < classes->len; i++) {
        Class *class = classes->pdata[i];
        add_named_classes(classes, class);
        if (!class_link(class)) {
            exception_take();
            continue;
        }
        for (uint32_t m = 0; m < class->method_count; m++)
            link_sites(&class->methods[m], &sites_left);
    }
}
