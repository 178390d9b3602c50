/* java.lang.management's view of memory, classes and the run. There is a pool for each space of
 * the program heap, and one for the metaspace. engine/jni/exports.c refuses the rest by name. */
#include "engine/loader/metaspace.h"
#include "engine/model/options.h"
#include "engine/natives/java_thread.h"
#include "engine/natives/settings.h"
#include "engine/natives/values.h"
#include "engine/record_replay/inputs.h"

#include <unistd.h>

#define METASPACE "Metaspace"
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

/* Reads a pool's present use, and returns its peak. */
static SpaceUsage *sample(const Object *pool, SpaceUsage *now)
{
    Symbol name = string_to_symbol(REF(pool, "name"), false);
    SpaceUsage spaces[MAX_SPACES];
    int count = heap_spaces(spaces), index = 0;
    while (index < count && !g_str_equal(spaces[index].name, name))
        index++;
    *now = index < count ? spaces[index] : (SpaceUsage){.used = metaspace_used()};
    if (now->used >= peaks[index].used)
        peaks[index] = *now;
    return &peaks[index];
}

static Slot get_pool_usage(Slot *args)
{
    SpaceUsage now;
    sample(args[0].ref, &now);
    return ref_slot(usage_new(now.used, now.capacity, UNDEFINED));
}

static Slot get_peak_usage(Slot *args)
{
    SpaceUsage now, *peak = sample(args[0].ref, &now);
    return ref_slot(usage_new(peak->used, peak->capacity, UNDEFINED));
}

static Slot reset_peak_usage(Slot *args)
{
    SpaceUsage now, *peak = sample(args[0].ref, &now);
    *peak = now;
    return NO_VALUE;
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

static Slot get_managers(Slot *args)
{
    if (managers)
        return ref_slot(object_clone(*managers));
    Object *beans = TRY(LIBRARY_ARRAY("java/lang/management/MemoryManagerMXBean", 1));
    KEEP(beans);
    Object *name = TRY(string_literal(heap_collector_name()));
    SET_ELEMENT(
        beans, 0,
        TRY(call_new("sun/management/GarbageCollectorImpl", "(Ljava/lang/String;)V", name)));
    managers = handle_new(beans, HANDLE_STRONG);
    return get_managers(args);
}

static Slot collection_count(Slot *args)
{
    return long_slot((int64_t)heap_collection_count());
}

static Slot undefined(Slot *args)
{
    return long_slot(UNDEFINED);
}

static Slot total_classes(Slot *args)
{
    return long_slot(class_table_length - 1);
}

static Slot unloaded_classes(Slot *args)
{
    int64_t count = class_table_length - 1;
    FOR_EACH_CLASS(class)
        count--;
    return long_slot(count);
}

static Slot startup_time(Slot *args)
{
    return long_slot(settings.start_time / NANOS_PER_MILLI);
}

static Slot uptime(Slot *args)
{
    return long_slot((input_clock() - settings.start_clock) / NANOS_PER_MILLI);
}

static Slot process_id(Slot *args)
{
    return int_slot((int32_t)input_number(getpid()));
}

static Slot is_verbose_class(Slot *args)
{
    return int_slot(options_has("-verbose:class"));
}

static Slot is_verbose_gc(Slot *args)
{
    return int_slot(options_has("-verbose:gc"));
}

static Slot version(Slot *args)
{
    return ref_slot(string_literal("4.0"));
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
    {"getCollectionUsage0()L", native_nothing},
    {"getMemoryManagers0()L", get_managers},
    {"getPeakUsage0()L", get_peak_usage},
    {"getUsage0()L", get_pool_usage},
    {"resetPeakUsage0()V", reset_peak_usage},

    {"sun/management/GarbageCollectorImpl", NULL},
    {"getCollectionCount()J", collection_count},
    {"getCollectionTime()J", undefined},
    {0},
};
