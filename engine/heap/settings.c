#include "engine/heap/settings.h"

#include "engine/heap/host_memory.h"
#include "engine/model/flags.h"
#include "engine/model/options.h"

#include <glib/gi18n.h>

#define LEAST_HEAP (16 * KB)
#define LARGEST_HEAP (MB * 1024 * 1024)
/* Small, so that a lesson sees a collection early. */
#define USUAL_INITIAL_HEAP (3 * MB / 2)

/* Only this file names a collector. */
extern const Collector parallel_collector, zgc_collector;
extern const Collector generational_collector, mark_sweep_collector, mark_compact_collector,
    copying_collector, regions_collector, cms_collector;

#define NO_FLAG FLAG_COUNT

static const struct {
    const Collector *collector;
    FlagId flag; /* HotSpot's, that selects it */
} collectors[] = {
    {&generational_collector, FLAG_UseSerialGC},  {&mark_sweep_collector, NO_FLAG},
    {&mark_compact_collector, NO_FLAG},           {&copying_collector, NO_FLAG},
    {&regions_collector, FLAG_UseG1GC},           {&parallel_collector, FLAG_UseParallelGC},
    {&parallel_collector, FLAG_UseParallelOldGC}, {&cms_collector, FLAG_UseConcMarkSweepGC},
    {&cms_collector, FLAG_UseParNewGC},           {&zgc_collector, FLAG_UseZGC},
};

static const struct {
    FlagId flag;
    const char *nearest, *difference;
} absent_collectors[] = {
    {FLAG_UseShenandoahGC, "zgc", N_("also moves objects while the program runs")},
    {FLAG_UseEpsilonGC, "mark-sweep", N_("never moves an object either, but does free memory")},
};

static void refuse_absent_collectors(void)
{
    for (size_t i = 0; i < G_N_ELEMENTS(absent_collectors); i++)
        if (flag_is_on(absent_collectors[i].flag))
            machine_fail("-XX:+%s selects a collector that jvmscope does not have; the nearest is "
                         "--gc %s, which %s",
                         flag_table[absent_collectors[i].flag].name, absent_collectors[i].nearest,
                         absent_collectors[i].difference);
}

/* NULL if no flag selects one. A collector may have several rows, one for each of its flags. */
static const Collector *selected_by_flag(const char **flag_name)
{
    const Collector *selected = NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(collectors); i++) {
        FlagId flag = collectors[i].flag;
        if (flag == NO_FLAG || !flag_is_on(flag))
            continue;
        if (selected && selected != collectors[i].collector)
            machine_fail("-XX:+%s and -XX:+%s select two collectors; choose one", *flag_name,
                         flag_table[flag].name);
        selected = collectors[i].collector;
        *flag_name = flag_table[flag].name;
    }
    return selected;
}

static const Collector *find_collector(const char *name)
{
    g_autoptr(GString) names = g_string_new(NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(collectors); i++) {
        const Collector *each = collectors[i].collector;
        if (g_str_equal(name, each->name))
            return each;
        if (i == 0 || each != collectors[i - 1].collector)
            g_string_append_printf(names, "%s%s", i ? ", " : "", each->name);
    }
    machine_fail("there is no collector named \"%s\"; choose from %s", name, names->str);
}

const Collector *settings_collector(const char *name)
{
    refuse_absent_collectors();
    const char *flag_name = NULL;
    const Collector *selected = selected_by_flag(&flag_name);
    const Collector *chosen = name ? find_collector(name) : selected ?: &generational_collector;
    if (selected && selected != chosen)
        options_note("-XX:+%s has no effect, since --gc chooses %s", flag_name, name);
    for (size_t i = 0; i < G_N_ELEMENTS(collectors); i++)
        if (collectors[i].flag != NO_FLAG)
            flag_set_ergonomic(collectors[i].flag, collectors[i].collector == chosen);
    return chosen;
}

static size_t share_of_memory(FlagId percentage)
{
    size_t all = flag_number(FLAG_MaxRAM) ?: host_usable_memory();
    return (size_t)MIN((double)all * flag_real(percentage) / 100, (double)LARGEST_HEAP);
}

/* Under `ulimit -v`, half of the free addresses are left for stacks, libraries and malloc().
 * As in HotSpot, a host with much memory does not get a heap that costs it compressed references.
 */
static size_t usual_maximum(void)
{
    size_t size = MIN(share_of_memory(FLAG_MaxRAMPercentage), memory_addresses_left() / 2);
    size = MIN(size, flag_number(FLAG_ErgoHeapSizeLimit) ?: size);
    return CLAMP(align_down(size, 2 * MB), 2 * MB, LARGEST_ZERO_BASED_HEAP);
}

HeapSizes settings_sizes(void)
{
    size_t usual = usual_maximum();
    size_t usual_initial = share_of_memory(FLAG_InitialRAMPercentage) ?: USUAL_INITIAL_HEAP;
    size_t initial = flag_number(FLAG_InitialHeapSize);
    size_t maximum =
        flag_is_given(FLAG_MaxHeapSize) ? flag_number(FLAG_MaxHeapSize) : MAX(initial, usual);
    if (maximum < LEAST_HEAP || maximum > LARGEST_HEAP)
        machine_fail("the maximum heap size (-Xmx) must lie between 16k and 1t");
    if (initial > maximum)
        machine_fail("the initial heap size (-Xms) is larger than the maximum (-Xmx)");
    initial = CLAMP(initial ?: usual_initial, LEAST_HEAP, maximum);
    HeapSizes sizes = {align_down(initial, KB), align_down(maximum, KB)};
    flag_set_ergonomic(FLAG_InitialHeapSize, sizes.initial);
    flag_set_ergonomic(FLAG_MaxHeapSize, sizes.maximum);
    return sizes;
}
