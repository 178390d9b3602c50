/* HotSpot's performance counters, under its names. What this machine does not measure, such as the
 * time spent loading classes, has no counter, and jstat prints "-" for it. */
#include "engine/inspect/tools/counters.h"

#include "engine/heap/collector.h"
#include "engine/inspect/tools/texts.h"
#include "engine/inspect/tools/tools.h"
#include "engine/jit/compiler.h"
#include "engine/jit/jit.h"
#include "engine/loader/metaspace.h"
#include "engine/model/flags.h"
#include "engine/model/upcalls_roots.h"
#include "engine/natives/java_thread.h"

static void add_space(SpaceUsage *sum, SpaceUsage space)
{
    sum->used += space.used;
    sum->capacity += space.capacity;
    sum->maximum = MAX(sum->maximum, space.maximum);
}

JstatSpaces jstat_spaces(const HeapUsage *usage)
{
    JstatSpaces sums = {0};
    for (const SpaceUsage *space = usage->spaces; space < usage->spaces + usage->count; space++) {
        bool is_s1 = g_str_equal(space->name, "s1") || g_str_equal(space->name, "survivor");
        add_space(g_str_equal(space->name, "eden") ? &sums.eden
                  : g_str_equal(space->name, "s0") ? &sums.survivors[0]
                  : is_s1                          ? &sums.survivors[1]
                                                   : &sums.old,
                  *space);
    }
    /* The heap's capacity leaves out a space that is kept empty to copy into. */
    sums.old.capacity = MIN(sums.old.capacity, usage->capacity);
    sums.old.maximum = MAX(sums.old.maximum, sums.old.capacity);
    return sums;
}

/* A counter's name is in two parts, since most come in groups. */
static void add_number(CountersReply *reply, const char *group, const char *name, CounterUnit unit,
                       uint64_t number)
{
    REPLY_ADD(reply->counters, (PerfCounter){reply_keep(g_strconcat(group, name, NULL)), unit,
                                             .number = (int64_t)number});
}

static void add_text(CountersReply *reply, const char *group, const char *name, const char *text)
{
    REPLY_ADD(reply->counters,
              (PerfCounter){reply_keep(g_strconcat(group, name, NULL)), UNIT_TEXT, .text = text});
}

/* By the host's clock, even under a seed, since the tools subtract it from their own. */
static int64_t host_start_millis(void)
{
    static int64_t start;
    if (!start)
        start = g_get_real_time() / 1000 - printed_uptime() / NANOS_PER_MILLI;
    return start;
}

static void put_run(CountersReply *reply)
{
    static const char *const properties[] = {
        "java.class.path", "java.home",      "java.version",    "java.vm.info",
        "java.vm.name",    "java.vm.vendor", "java.vm.version", "java.vm.specification.version",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(properties); i++)
        add_text(reply, "java.property.", properties[i], printed_property(properties[i]));
    add_text(reply, "java.rt.", "vmArgs", printed_options());
    add_text(reply, "java.rt.", "vmFlags", "");
    add_text(reply, "sun.rt.", "javaCommand", printed_property("sun.java.command"));
    add_text(reply, "sun.rt.", "jvmCapabilities", reply->attachable ? "10" : "00");
    add_number(reply, "sun.rt.", "createVmBeginTime", UNIT_NONE, host_start_millis());
    add_number(reply, "sun.os.hrt.", "frequency", UNIT_HERTZ, NANOS_PER_SECOND);
    add_number(reply, "sun.os.hrt.", "ticks", UNIT_TICKS, printed_uptime());

    add_number(reply, "java.threads.", "live", UNIT_NONE, thread_census.alive);
    add_number(reply, "java.threads.", "daemon", UNIT_NONE,
               thread_census.alive - thread_census.non_daemons);
    add_number(reply, "java.threads.", "livePeak", UNIT_NONE, thread_census.peak);
    add_number(reply, "java.threads.", "started", UNIT_EVENTS, thread_census.started);
}

/* No class comes from a shared archive. */
static void put_classes(CountersReply *reply)
{
    ClassTotals totals = metaspace_class_totals();
    add_number(reply, "java.cls.", "loadedClasses", UNIT_EVENTS, totals.loaded);
    add_number(reply, "java.cls.", "unloadedClasses", UNIT_EVENTS, totals.unloaded);
    add_number(reply, "java.cls.", "sharedLoadedClasses", UNIT_EVENTS, 0);
    add_number(reply, "java.cls.", "sharedUnloadedClasses", UNIT_EVENTS, 0);
    add_number(reply, "sun.cls.", "loadedBytes", UNIT_BYTES, totals.loaded_bytes);
    add_number(reply, "sun.cls.", "unloadedBytes", UNIT_BYTES, totals.unloaded_bytes);
    add_number(reply, "sun.cls.", "sharedLoadedBytes", UNIT_BYTES, 0);
    add_number(reply, "sun.cls.", "sharedUnloadedBytes", UNIT_BYTES, 0);
}

static void put_compiler(CountersReply *reply)
{
    enum {
        NOTHING_COMPILED,
        ORDINARY,
        ON_STACK_REPLACEMENT
    };
    const GPtrArray *all = jit_compilations();
    const Compilation *last = all && all->len > 0 ? all->pdata[all->len - 1] : NULL;
    const Method *method = last ? method_table[last->method_id] : NULL;
    add_number(reply, "sun.ci.", "totalCompiles", UNIT_EVENTS, last ? all->len : 0);
    add_number(reply, "sun.ci.", "lastSize", UNIT_BYTES, method ? method->info->code_length : 0);
    add_number(reply, "sun.ci.", "lastType", UNIT_NONE,
               !last          ? NOTHING_COMPILED
               : last->is_osr ? ON_STACK_REPLACEMENT
                              : ORDINARY);
    add_text(reply, "sun.ci.", "lastMethod",
             method ? reply_keep(g_strconcat(method->owner->name, " ", method->name, NULL)) : "");
}

static void put_capacities(CountersReply *reply, const char *group, SpaceUsage now, uint64_t least)
{
    add_number(reply, group, "capacity", UNIT_BYTES, now.capacity);
    add_number(reply, group, "minCapacity", UNIT_BYTES, least);
    add_number(reply, group, "maxCapacity", UNIT_BYTES, now.maximum);
}

static void put_space(CountersReply *reply, const char *group, const char *name, SpaceUsage space)
{
    add_text(reply, group, "name", name);
    add_number(reply, group, "used", UNIT_BYTES, space.used);
    add_number(reply, group, "capacity", UNIT_BYTES, space.capacity);
    add_number(reply, group, "maxCapacity", UNIT_BYTES, space.maximum);
}

static SpaceUsage young_of(const JstatSpaces *spaces)
{
    const SpaceUsage *eden = &spaces->eden, *survivors = spaces->survivors;
    return (SpaceUsage){.capacity = eden->capacity + survivors[0].capacity + survivors[1].capacity,
                        .maximum = MIN(eden->maximum + survivors[0].maximum + survivors[1].maximum,
                                       program_heap().size)};
}

static void put_spaces(CountersReply *reply)
{
    HeapUsage usage = heap_usage();
    JstatSpaces now = jstat_spaces(&usage),
                first = jstat_spaces(pause_totals_first_usage() ?: &usage);
    add_text(reply, "sun.gc.generation.0.", "name", "new");
    add_number(reply, "sun.gc.generation.0.", "spaces", UNIT_NONE, 3);
    put_capacities(reply, "sun.gc.generation.0.", young_of(&now), young_of(&first).capacity);
    put_space(reply, "sun.gc.generation.0.space.0.", "eden", now.eden);
    put_space(reply, "sun.gc.generation.0.space.1.", "s0", now.survivors[0]);
    put_space(reply, "sun.gc.generation.0.space.2.", "s1", now.survivors[1]);
    add_text(reply, "sun.gc.generation.1.", "name", "old");
    add_number(reply, "sun.gc.generation.1.", "spaces", UNIT_NONE, 1);
    put_capacities(reply, "sun.gc.generation.1.", now.old, first.old.capacity);
    put_space(reply, "sun.gc.generation.1.space.0.", "old", now.old);

    /* The metaspace takes what it needs when it needs it, and has no class space apart. */
    uint64_t used = metaspace_used();
    uint64_t room = metaspace_limit() == SIZE_MAX
                        ? 0
                        : metaspace_limit() - MIN(metaspace_limit(), metaspace_used_by_program());
    put_capacities(reply, "sun.gc.metaspace.",
                   (SpaceUsage){.capacity = used, .maximum = used + room}, 0);
    add_number(reply, "sun.gc.metaspace.", "used", UNIT_BYTES, used);
    put_capacities(reply, "sun.gc.compressedclassspace.", (SpaceUsage){0}, 0);
    add_number(reply, "sun.gc.compressedclassspace.", "used", UNIT_BYTES, 0);
}

static void put_collections(CountersReply *reply)
{
    static const char *const names[PAUSE_TYPES] = {"young pauses", "full pauses",
                                                   "concurrent cycle pauses"};
    const PauseTotals *totals = pause_totals();
    for (PauseType type = 0; type < PAUSE_TYPES; type++) {
        const char *group = reply_keep(g_strdup_printf("sun.gc.collector.%d.", type));
        add_text(reply, group, "name",
                 reply_keep(g_strconcat(collector->name, " ", names[type], NULL)));
        add_number(reply, group, "invocations", UNIT_EVENTS, totals->counts[type]);
        add_number(reply, group, "time", UNIT_TICKS, totals->times[type]);
    }
    const CollectionStats *latest = &collection.stats;
    add_text(reply, "sun.gc.", "cause", collection.is_active ? latest->cause : NO_COLLECTION);
    add_text(reply, "sun.gc.", "lastCause", totals->last_cause);
    add_text(reply, "sun.gc.policy.", "name", collector->name);
    add_number(reply, "sun.gc.policy.", "collectors", UNIT_NONE, PAUSE_TYPES);
    add_number(reply, "sun.gc.policy.", "generations", UNIT_NONE, 2);
    add_number(reply, "sun.gc.policy.", "tenuringThreshold", UNIT_NONE,
               collection.tenuring_threshold);
    add_number(reply, "sun.gc.policy.", "maxTenuringThreshold", UNIT_NONE,
               flag_number(FLAG_MaxTenuringThreshold));
    add_number(reply, "sun.gc.policy.", "desiredSurvivorSize", UNIT_BYTES,
               totals->desired_survivor_bytes);
}

CountersReply inspect_counters(const Nothing *params)
{
    CountersReply reply = {.attachable = !flag_is_on(FLAG_DisableAttachMechanism)};
    if (flag_is_on(FLAG_UsePerfData) && !flag_is_on(FLAG_PerfDisableSharedMem)) {
        put_run(&reply);
        put_classes(&reply);
        put_compiler(&reply);
        put_spaces(&reply);
        put_collections(&reply);
    }
    return reply;
}
