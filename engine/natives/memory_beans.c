/* java.lang.management's view of memory, classes and the run. There is a pool for each space of
 * the program heap, and one for the metaspace. engine/jni/exports.c refuses the rest by name. */
#include "engine/heap/collection.h"
#include "engine/heap/hprof.h"
#include "engine/loader/metaspace.h"
#include "engine/model/upcalls_roots.h"
#include "engine/model/xlog.h"
#include "engine/natives/java_thread.h"
#include "engine/natives/settings.h"
#include "engine/natives/values.h"
#include "engine/record_replay/inputs.h"

#include <unistd.h>

#define METASPACE "Metaspace"
#define USAGES "[Ljava/lang/management/MemoryUsage;"
#define UNDEFINED INT64_C(-1)

/* The beans are made once; these are handles on their arrays. */
static Object **pools, **managers;

static Object *usage_new(uint64_t used, uint64_t committed, int64_t max)
{
    committed = MAX(used, committed);
    return call_new("java/lang/management/MemoryUsage", "(JJJJ)V", UNDEFINED, used, committed,
                    max == UNDEFINED ? max : MAX(max, (int64_t)committed));
}

static Slot get_memory_usage(Slot *args)
{
    if (!args[1].i)
        return ref_slot(usage_new(metaspace_used(), 0, UNDEFINED));
    return ref_slot(usage_new(heap_used(), heap_capacity(), (int64_t)heap_max_capacity()));
}

/* The most that each pool held when the program looked, which is the only peak that we know. */
static SpaceUsage peaks[MAX_SPACES + 1];

/* The metaspace comes after the spaces. */
static int pool_index(const Object *pool)
{
    Symbol name = string_to_symbol(REF(pool, "name"), false);
    HeapUsage usage = heap_usage();
    int index = 0;
    while (index < usage.count && !g_str_equal(usage.spaces[index].name, name))
        index++;
    return index;
}

static SpaceUsage pool_usage(int index, HeapUsage usage, size_t metaspace)
{
    return index < usage.count ? usage.spaces[index] : (SpaceUsage){.used = metaspace};
}

static Object *pool_usage_new(SpaceUsage usage)
{
    return usage_new(usage.used, usage.capacity,
                     usage.maximum ? (int64_t)usage.maximum : UNDEFINED);
}

/* Reads a pool's present use, and returns its peak. */
static SpaceUsage *sample(const Object *pool, SpaceUsage *now)
{
    int index = pool_index(pool);
    *now = pool_usage(index, heap_usage(), metaspace_used());
    if (now->used >= peaks[index].used)
        peaks[index] = *now;
    return &peaks[index];
}

static Slot get_pool_usage(Slot *args)
{
    SpaceUsage now;
    sample(args[0].ref, &now);
    return ref_slot(pool_usage_new(now));
}

static Slot get_peak_usage(Slot *args)
{
    SpaceUsage now, *peak = sample(args[0].ref, &now);
    return ref_slot(pool_usage_new(*peak));
}

static Slot reset_peak_usage(Slot *args)
{
    SpaceUsage now, *peak = sample(args[0].ref, &now);
    *peak = now;
    return NO_VALUE;
}

/* As the last collection left it; all zero before the first, and null for the metaspace. */
static Slot get_collection_usage(Slot *args)
{
    int index = pool_index(args[0].ref);
    return index < heap_usage().count
               ? ref_slot(pool_usage_new(collection.stats.after.spaces[index]))
               : NO_VALUE;
}

static Slot get_pools(Slot *args)
{
    if (pools)
        return ref_slot(object_clone(*pools));
    SpaceUsage spaces[MAX_SPACES];
    int count = heap_spaces(spaces);
    Object *beans = TRY(LIBRARY_ARRAY("java/lang/management/MemoryPoolMXBean", count + 1));
    KEEP(beans);
    for (int i = 0; i <= count; i++) {
        Object *name = TRY(string_literal(i < count ? spaces[i].name : METASPACE));
        SET_ELEMENT(beans, i,
                    TRY(call_new("sun/management/MemoryPoolImpl", "(Ljava/lang/String;ZJJ)V", name,
                                 i < count, UNDEFINED, UNDEFINED)));
    }
    pools = handle_new(beans, HANDLE_STRONG);
    return get_pools(args);
}

/* The bean that has getLastGcInfo(), unless the run lacks its module. */
static const char *collector_bean_class(void)
{
    Symbol extended = SYMBOL("com/sun/management/internal/GarbageCollectorExtImpl");
    if (class_load(bootstrap_loader(), extended))
        return extended;
    exception_take();
    return "sun/management/GarbageCollectorImpl";
}

static Slot get_managers(Slot *args)
{
    if (managers)
        return ref_slot(object_clone(*managers));
    Object *beans = TRY(LIBRARY_ARRAY("java/lang/management/MemoryManagerMXBean", 1));
    KEEP(beans);
    const char *bean_class = collector_bean_class();
    Object *name = TRY(string_literal(heap_collector_name()));
    SET_ELEMENT(beans, 0, TRY(call_new(bean_class, "(Ljava/lang/String;)V", name)));
    managers = handle_new(beans, HANDLE_STRONG);
    return get_managers(args);
}

static Slot collection_count(Slot *args)
{
    return long_slot((int64_t)heap_collection_count());
}

static Slot collection_time(Slot *args)
{
    return long_slot(collection.total_time / NANOS_PER_MILLI);
}

static int64_t uptime_at(int64_t clock)
{
    return (clock - settings.start_clock) / NANOS_PER_MILLI;
}

/* (builder, bean, count, values, types, usages before, usages after) */
static Slot last_gc_info(Slot *args)
{
    if (collection.finished == 0)
        return NO_VALUE;
    CollectionStats last = collection.stats; /* what follows may start another */
    for (int i = 0; i < args[5].ref->length; i++) {
        SET_ELEMENT(args[5].ref, i,
                    TRY(pool_usage_new(pool_usage(i, last.before, last.metaspace_before))));
        SET_ELEMENT(args[6].ref, i,
                    TRY(pool_usage_new(pool_usage(i, last.after, last.metaspace_after))));
    }
    TRY(class_initialize(LIBRARY_CLASS("com/sun/management/GcInfo"), "vm"));
    return ref_slot(call_new("com/sun/management/GcInfo",
                             "(Lcom/sun/management/internal/GcInfoBuilder;JJJ" USAGES USAGES
                             "[Ljava/lang/Object;)V",
                             args[0].ref, last.number, uptime_at(last.start_time),
                             uptime_at(last.end_time), args[5].ref, args[6].ref, args[3].ref));
}

static Slot total_classes(Slot *args)
{
    return long_slot((int64_t)metaspace_class_totals().loaded);
}

static Slot unloaded_classes(Slot *args)
{
    return long_slot((int64_t)metaspace_class_totals().unloaded);
}

static Slot startup_time(Slot *args)
{
    return long_slot(settings.start_time / NANOS_PER_MILLI);
}

static Slot uptime(Slot *args)
{
    return long_slot(uptime_at(input_clock()));
}

static Slot process_id(Slot *args)
{
    return int_slot((int32_t)input_number(getpid()));
}

static Slot is_verbose_class(Slot *args)
{
    return int_slot(xlog_is_enabled(XLOG_CLASS_LOAD, XLOG_INFO));
}

static Slot is_verbose_gc(Slot *args)
{
    return int_slot(xlog_is_enabled(XLOG_GC, XLOG_INFO) || xlog_has_java8());
}

static Slot version(Slot *args)
{
    return ref_slot(string_literal("4.0"));
}

/* Runs only in the live run. Gives what went wrong, or NULL. */
static GBytes *write_heap_dump(void *path)
{
    g_autofree char *report = hprof_dump_to(path, NULL);
    const char *outcome = strrchr(g_strchomp(report), '\n') + 1;
    return g_str_has_prefix(outcome, HPROF_SUCCESS) ? NULL
                                                    : g_bytes_new(outcome, strlen(outcome) + 1);
}

/* (bean, path, whether only what is alive) */
static Slot dump_heap(Slot *args)
{
    g_autofree char *path = string_to_utf8(args[1].ref, INT32_MAX);
    if (args[2].i)
        heap_collect("Heap Dump Initiated GC");
    g_autoptr(GBytes) failure = input_fetch(write_heap_dump, path);
    return failure
               ? THROW("java/io/IOException", "%s", (const char *)g_bytes_get_data(failure, NULL))
               : NO_VALUE;
}

/* The other optional features stay false. */
static Slot declare_support(Slot *args)
{
    const Class *class = LIBRARY_CLASS("sun/management/VMManagementImpl");
    *(bool *)static_address(class, "objectMonitorUsageSupport") = true;
    *(bool *)static_address(class, "synchronizerUsageSupport") = true;
    return NO_VALUE;
}

const Native memory_bean_natives[] = {
    {"sun/management/VMManagementImpl", NULL},
    {"getProcessId()I", process_id},
    {"getStartupTime()J", startup_time},
    {"getTotalClassCount()J", total_classes},
    {"getUnloadedClassCount()J", unloaded_classes},
    {"getUptime0()J", uptime},
    {"getVerboseClass()Z", is_verbose_class},
    {"getVerboseGC()Z", is_verbose_gc},
    {"getVersion0()L", version},
    {"initOptionalSupportFields()V", declare_support},
    {"isThreadAllocatedMemoryEnabled()Z", native_nothing},
    {"isThreadContentionMonitoringEnabled()Z", native_nothing},
    {"isThreadCpuTimeEnabled()Z", native_nothing},

    {"sun/management/MemoryImpl", NULL},
    {"getMemoryManagers0()L", get_managers},
    {"getMemoryPools0()L", get_pools},
    {"getMemoryUsage0(Z)L", get_memory_usage},

    {"sun/management/MemoryManagerImpl", NULL},
    {"getMemoryPools0()L", get_pools},

    {"sun/management/MemoryPoolImpl", NULL},
    {"getCollectionUsage0()L", get_collection_usage},
    {"getMemoryManagers0()L", get_managers},
    {"getPeakUsage0()L", get_peak_usage},
    {"getUsage0()L", get_pool_usage},
    {"resetPeakUsage0()V", reset_peak_usage},

    {"sun/management/GarbageCollectorImpl", NULL},
    {"getCollectionCount()J", collection_count},
    {"getCollectionTime()J", collection_time},

    {"com/sun/management/internal/GarbageCollectorExtImpl", NULL},
    {"setNotificationEnabled(LZ)V", native_nothing},

    {"com/sun/management/internal/HotSpotDiagnostic", NULL},
    {"dumpHeap0(LZ)V", dump_heap},

    {"com/sun/management/internal/GcInfoBuilder", NULL},
    {"fillGcAttributeInfo(LILLL)V", native_nothing},
    {"getLastGcInfo0(LILLLL)L", last_gc_info},
    {"getNumGcExtAttributes(L)I", native_nothing},
    {0},
};
