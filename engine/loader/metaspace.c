#include "engine/loader/metaspace.h"

#include "engine/heap/exhaustion.h"
#include "engine/loader/internal.h"
#include "engine/model/flags.h"
#include "engine/model/upcalls_roots.h"

/* Room is counted in whole blocks, as HotSpot counts chunks. Reaching the threshold starts a
 * collection, to unload classes. */
enum {
    BLOCK_SIZE = 512,
};

static size_t used, used_by_program, limit, threshold;
static uint64_t unloaded, unloaded_bytes;

void metaspace_init(void)
{
    limit = flag_number(FLAG_MaxMetaspaceSize);
    /* Without unloading, a collection at the threshold would be in vain. */
    threshold = flag_number(FLAG_MetaspaceSize);
    if (!flag_is_on(FLAG_ClassUnloading))
        threshold = limit;
}

static size_t in_blocks(size_t size)
{
    return (size + BLOCK_SIZE - 1) / BLOCK_SIZE * BLOCK_SIZE;
}

/* The class's record, its file, and what has been made of the file. */
static size_t size_of(const Class *class)
{
    const ClassFile *file = class->file;
    size_t record = in_blocks(sizeof(Class) + class->vtable_length * sizeof(Method *));
    if (!file)
        return record;
    return record + in_blocks(sizeof(ClassFile) + file->length) +
           in_blocks(class->method_count * (sizeof(Method) + sizeof(MethodInfo)) +
                     class->field_count * (sizeof(Field) + sizeof(FieldInfo)) +
                     file->constant_count * (sizeof(Constant) + sizeof(Resolved)));
}

static bool is_programs(const Class *class)
{
    return class->is_user || class->loader->kind == LOADER_CUSTOM;
}

bool metaspace_admit(Class *class)
{
    size_t size = size_of(class);
    /* Array classes are made where a collection is not expected, so they are always let in. */
    if (class->file && is_programs(class) && used_by_program + size > MIN(limit, threshold)) {
        heap_collect("Metadata GC Threshold");
        threshold = MAX(threshold, 2 * used_by_program);
        if (used_by_program + size > limit) {
            exhaustion_throw("Metaspace");
            return false;
        }
    }
    class->metadata_size = size;
    used += size;
    used_by_program += is_programs(class) ? size : 0;
    return true;
}

void metaspace_release(const Class *class)
{
    unloaded++;
    unloaded_bytes += class->metadata_size;
    used -= class->metadata_size;
    used_by_program -= is_programs(class) ? class->metadata_size : 0;
}

size_t metaspace_used(void)
{
    return used;
}

size_t metaspace_used_by_program(void)
{
    return used_by_program;
}

size_t metaspace_limit(void)
{
    return limit;
}

ClassTotals metaspace_class_totals(void)
{
    return (ClassTotals){class_table_length - 1, unloaded, used + unloaded_bytes, unloaded_bytes};
}
