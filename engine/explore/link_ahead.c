#include "engine/explore/link_ahead.h"

#include "engine/classfile/instruction.h"
#include "engine/heap/heap.h"
#include "engine/heap/strings.h"
#include "engine/loader/calls.h"
#include "engine/loader/linking.h"
#include "engine/loader/loading.h"
#include "engine/loader/resolution.h"
#include "engine/model/roots.h"

/* A large program uses few of its classes in one run. */
enum {
    MAX_AHEAD_CLASSES = 64,
    MAX_AHEAD_SITES = 200,
};

#define CONCURRENT "java/util/concurrent/"
#define SYNCHRONIZER CONCURRENT "locks/AbstractQueuedSynchronizer"
#define STREAM "java/util/stream/"

/* What the library soon initialises for a program that names a class with this prefix. */
static const struct {
    const char *prefix;
    const char *classes[8];
} companions[] = {
    {"java/lang/Object", {"java/lang/Shutdown", "java/lang/Thread$State"}},
    {"java/io/PrintStream",
     {"java/nio/HeapCharBuffer", "java/nio/charset/CoderResult", "java/lang/StringCoding"}},
    {CONCURRENT,
     {CONCURRENT "locks/LockSupport", CONCURRENT "locks/ReentrantLock$NonfairSync",
      SYNCHRONIZER "$ExclusiveNode", SYNCHRONIZER "$SharedNode", SYNCHRONIZER "$ConditionNode",
      SYNCHRONIZER "$ConditionObject", CONCURRENT "ForkJoinPool"}},
    {CONCURRENT "Executor",
     {CONCURRENT "ThreadPoolExecutor", CONCURRENT "ThreadPoolExecutor$Worker",
      CONCURRENT "LinkedBlockingQueue", CONCURRENT "FutureTask"}},
    {STREAM,
     {STREAM "StreamOpFlag", STREAM "StreamSupport", STREAM "ReferencePipeline$Head",
      STREAM "IntPipeline$StatelessOp", STREAM "ReduceOps", STREAM "Sink$ChainedReference"}},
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
    for (uint32_t pc = 0; *sites_left > 0 && info->code && pc < info->code_length;) {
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

static bool has_constant(const GPtrArray *classes, ConstantTag tag, const char *prefix)
{
    for (guint i = 0; i < classes->len; i++) {
        const ClassFile *file = ((const Class *)classes->pdata[i])->file;
        for (uint16_t k = 1; k < file->constant_count; k++)
            if (file->constants[k].tag == tag && g_str_has_prefix(file->constants[k].text, prefix))
                return true;
    }
    return false;
}

static void initialize_companions(const GPtrArray *classes)
{
    for (size_t i = 0; i < G_N_ELEMENTS(companions); i++) {
        if (!has_constant(classes, CONSTANT_CLASS, companions[i].prefix))
            continue;
        for (const char *const *name = companions[i].classes; *name; name++) {
            Class *class = class_find_bootstrap(symbol_of(*name));
            if (class)
                class_initialize(class, "vm");
            exception_take();
        }
    }
}

/* The first printf sets up regular expressions and locales, in three million steps. */
static void format_once(void)
{
    Object *arguments = LIBRARY_ARRAY("java/lang/Object", 2);
    KEEP(arguments);
    for (int i = 0; i < 2 && !exception_pending(); i++) {
        Object *zero = box_new("ID"[i], NO_VALUE);
        heap_store(element_slot(arguments, i), zero);
    }
    Object *format = exception_pending() ? NULL : string_literal("%2d %.1f%n");
    if (format)
        call_static("java/lang/String", "format",
                    "(Ljava/lang/String;[Ljava/lang/Object;)Ljava/lang/String;", format, arguments);
    exception_take();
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
    /* The library reads system properties as it starts up, and the program may yet set one. */
    if (has_constant(classes, CONSTANT_UTF8, "setPropert"))
        return;
    initialize_companions(classes);
    if (has_constant(classes, CONSTANT_UTF8, "(Ljava/lang/String;[Ljava/lang/Object;)L"))
        format_once();
}
