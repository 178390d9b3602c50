#include "engine/heap/settings.h"

#include "engine/heap/host_memory.h"
#include "engine/model/options.h"

#include <glib/gi18n.h>
#include <inttypes.h>

#define LEAST_HEAP (16 * KB)
#define LARGEST_HEAP (MB * 1024 * 1024)
/* Small, so that a lesson sees a collection early. */
#define USUAL_INITIAL_HEAP (3 * MB / 2)

/* Only this file names a collector. */
extern const Collector generational_collector, mark_sweep_collector, mark_compact_collector,
    copying_collector, regions_collector;

static const Collector *const collectors[] = {
    &generational_collector, &mark_sweep_collector, &mark_compact_collector,
    &copying_collector,      &regions_collector,
};

static const struct {
    const char *flag, *nearest, *difference;
} absent_collectors[] = {
    {"UseParallelGC", "generational", N_("has the same generations, and collects on one thread")},
    {"UseParallelOldGC", "generational",
     N_("has the same generations, and collects on one thread")},
    {"UseParNewGC", "generational", N_("has the same generations, and collects on one thread")},
    {"UseConcMarkSweepGC", "mark-sweep",
     N_("has no young generation, and stops the program to mark")},
    {"UseZGC", "regions", N_("stops the program while it moves objects")},
    {"UseShenandoahGC", "regions", N_("stops the program while it moves objects")},
    {"UseEpsilonGC", "mark-sweep", N_("never moves an object either, but does free memory")},
};

static void refuse_absent_collectors(void)
{
    for (size_t i = 0; i < G_N_ELEMENTS(absent_collectors); i++)
        if (options_flag(absent_collectors[i].flag, false))
            machine_fail("-XX:+%s selects a collector that jvmscope does not have; the nearest is "
                         "--gc %s, which %s",
                         absent_collectors[i].flag, absent_collectors[i].nearest,
                         absent_collectors[i].difference);
}

const Collector *settings_collector(const char *name)
{
    refuse_absent_collectors();
    bool serial = options_flag("UseSerialGC", false), g1 = options_flag("UseG1GC", false);
    if (serial && g1)
        machine_fail("-XX:+UseSerialGC and -XX:+UseG1GC select two collectors; choose one");
    if (!name)
        return g1 ? &regions_collector : &generational_collector;
    for (size_t i = 0; i < G_N_ELEMENTS(collectors); i++)
        if (g_str_equal(name, collectors[i]->name))
            return collectors[i];
    machine_fail("there is no collector named \"%s\"; choose generational, mark-sweep, "
                 "mark-compact, copying or regions",
                 name);
}

/* Under `ulimit -v`, half of the free addresses are left for stacks, libraries and malloc().
 * As in HotSpot, a host with much memory does not get a heap that costs it compressed references.
 */
static size_t usual_maximum(void)
{
    size_t quarter_of_memory = host_usable_memory() / 4;
    size_t size = MIN(quarter_of_memory, memory_addresses_left() / 2);
    return CLAMP(align_down(size, 2 * MB), 2 * MB, LARGEST_ZERO_BASED_HEAP);
}

HeapSizes settings_sizes(void)
{
    size_t initial = options_size("-Xms", options_size("-XX:InitialHeapSize=", 0));
    size_t usual = usual_maximum();
    size_t maximum = options_size("-Xmx", options_size("-XX:MaxHeapSize=", MAX(initial, usual)));
    if (maximum < LEAST_HEAP || maximum > LARGEST_HEAP)
        machine_fail("the maximum heap size (-Xmx) must lie between 16k and 1t");
    if (initial > maximum)
        machine_fail("the initial heap size (-Xms) is larger than the maximum (-Xmx)");
    initial = CLAMP(initial ? initial : USUAL_INITIAL_HEAP, LEAST_HEAP, maximum);
    return (HeapSizes){align_down(initial, KB), align_down(maximum, KB)};
}

uint64_t settings_number(const char *name, uint64_t fallback, uint64_t least, uint64_t most)
{
    g_autofree char *prefix = g_strconcat("-XX:", name, "=", NULL);
    uint64_t value = options_size(prefix, fallback);
    if (value != fallback && (value < least || value > most))
        machine_fail("-XX:%s must lie between %" PRIu64 " and %" PRIu64, name, least, most);
    return value;
}

static const struct {
    const char *prefix;
    const Collector *owner;
} special_options[] = {
    {"-Xmn", &generational_collector},
    {"-XX:NewSize=", &generational_collector},
    {"-XX:MaxNewSize=", &generational_collector},
    {"-XX:NewRatio=", &generational_collector},
    {"-XX:SurvivorRatio=", &generational_collector},
    {"-XX:PretenureSizeThreshold=", &generational_collector},
    {"-XX:G1HeapRegionSize=", &regions_collector},
    {"-XX:InitiatingHeapOccupancyPercent=", &regions_collector},
};

static bool is_given(const char *flag)
{
    return options_flag(flag, false) == options_flag(flag, true);
}

void settings_note_unused(void)
{
    for (size_t i = 0; i < G_N_ELEMENTS(special_options); i++) {
        const char *value = options_value(special_options[i].prefix);
        if (value && special_options[i].owner != collector)
            options_note("%s%s has no effect on the %s collector", special_options[i].prefix, value,
                         collector->name);
    }
    if (is_given("HandlePromotionFailure"))
        options_note("HandlePromotionFailure is always on, as it has been since JDK 6");
    if (is_given("UseAdaptiveSizePolicy"))
        options_note("UseAdaptiveSizePolicy has no effect; equal -Xms and -Xmx fix the sizes");
}
