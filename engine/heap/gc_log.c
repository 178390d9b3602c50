#include "engine/heap/gc_log.h"

#include "engine/heap/collector.h"
#include "engine/model/xlog.h"

#include <inttypes.h>

/* The order of heap_spaces() under the generational collector. */
enum {
    EDEN,
    S0,
    S1,
    OLD
};

void gc_log_init(void)
{
    xlog_info(XLOG_GC, "Using %s", collector->log_name);
}

static void print_ages(const CollectionStats *stats)
{
    uint64_t id = stats->number - 1, total = 0;
    xlog_at(XLOG_GC_AGE, XLOG_DEBUG,
            "GC(%" PRIu64 ") Desired survivor size %" PRIu64 " bytes, new threshold %u (max "
            "threshold %u)",
            id, stats->desired_survivor_bytes, stats->next_threshold, stats->max_threshold);
    xlog_at(XLOG_GC_AGE, XLOG_TRACE,
            "GC(%" PRIu64 ") Age table with threshold %u (max threshold %u)", id,
            stats->next_threshold, stats->max_threshold);
    for (int age = 1; age <= MAX_AGE; age++) {
        total += stats->bytes_of_age[age];
        if (stats->bytes_of_age[age])
            xlog_at(XLOG_GC_AGE, XLOG_TRACE,
                    "GC(%" PRIu64 ") - age %3d: %10" PRIu64 " bytes, %10" PRIu64 " total", id, age,
                    stats->bytes_of_age[age], total);
    }
}

static SpaceUsage survivors(const HeapUsage *usage)
{
    return (SpaceUsage){.used = usage->spaces[S0].used + usage->spaces[S1].used,
                        .capacity = usage->spaces[S0].capacity};
}

static SpaceUsage young(const HeapUsage *usage)
{
    return (SpaceUsage){.used = usage->spaces[EDEN].used + survivors(usage).used,
                        .capacity = usage->spaces[EDEN].capacity + survivors(usage).capacity};
}

static char *change(const char *name, SpaceUsage before, SpaceUsage after)
{
    return g_strdup_printf("%s: %" PRIu64 "K(%" PRIu64 "K)->%" PRIu64 "K(%" PRIu64 "K)", name,
                           before.used / KB, before.capacity / KB, after.used / KB,
                           after.capacity / KB);
}

static void print_generations(uint64_t id, const HeapUsage *before, const HeapUsage *after)
{
    g_autofree char *all = change("DefNew", young(before), young(after));
    g_autofree char *eden = change("Eden", before->spaces[EDEN], after->spaces[EDEN]);
    g_autofree char *from = change("From", survivors(before), survivors(after));
    g_autofree char *old = change("Tenured", before->spaces[OLD], after->spaces[OLD]);
    xlog_info(XLOG_GC_HEAP, "GC(%" PRIu64 ") %s %s %s", id, all, eden, from);
    xlog_info(XLOG_GC_HEAP, "GC(%" PRIu64 ") %s", id, old);
}

static void print_spaces(uint64_t id, const HeapUsage *before, const HeapUsage *after)
{
    for (int i = 0; i < after->count; i++) {
        SpaceUsage was = before->spaces[i], is = after->spaces[i];
        g_autofree char *name = g_strdup(was.name);
        name[0] = g_ascii_toupper(name[0]);
        g_autofree char *text = memory.region_shift
                                    ? g_strdup_printf("%s regions: %" PRIu64 "->%" PRIu64, name,
                                                      was.capacity >> memory.region_shift,
                                                      is.capacity >> memory.region_shift)
                                    : change(name, was, is);
        xlog_info(XLOG_GC_HEAP, "GC(%" PRIu64 ") %s", id, text);
    }
}

void gc_log_end(const CollectionStats *stats)
{
    uint64_t id = stats->number - 1;
    bool logs_spaces = xlog_is_enabled(XLOG_GC_HEAP, XLOG_INFO);
    int64_t micros = (stats->end_time - stats->start_time) / 1000;
    xlog_info(XLOG_GC_START, "GC(%" PRIu64 ") %s (%s)", id, stats->kind->title, stats->cause);
    if (stats->desired_survivor_bytes)
        print_ages(stats);
    if (logs_spaces && collector == &generational_collector)
        print_generations(id, &stats->before, &stats->after);
    else if (logs_spaces)
        print_spaces(id, &stats->before, &stats->after);
    /* In whole megabytes, a classroom heap would read 0M->0M. */
    size_t unit = stats->after.capacity < 8 * MB ? KB : MB;
    char suffix = unit == KB ? 'K' : 'M';
    xlog_info(XLOG_GC,
              "GC(%" PRIu64 ") %s (%s) %" PRIu64 "%c->%" PRIu64 "%c(%" PRIu64 "%c) %" PRId64
              ".%03dms",
              id, stats->kind->title, stats->cause, stats->before.used / unit, suffix,
              stats->after.used / unit, suffix, stats->after.capacity / unit, suffix, micros / 1000,
              (int)(micros % 1000));
}

static void print_total(const char *name, SpaceUsage usage)
{
    xlog_info(XLOG_GC_HEAP_EXIT, " %-20s total %" PRIu64 "K, used %" PRIu64 "K", name,
              usage.capacity / KB, usage.used / KB);
}

static void print_share(const char *name, SpaceUsage space)
{
    xlog_info(XLOG_GC_HEAP_EXIT,
              "  %-4s space %" PRIu64 "K, %3" PRIu64 "%% used [0x%016" PRIx64 ", 0x%016" PRIx64
              ", 0x%016" PRIx64 ")",
              name, space.capacity / KB, space.used * 100 / MAX(space.capacity, 1), space.start,
              space.start + space.used, space.start + space.capacity);
}

void gc_log_exit(void)
{
    if (!xlog_is_enabled(XLOG_GC_HEAP_EXIT, XLOG_INFO))
        return;
    HeapUsage usage = heap_usage();
    xlog_info(XLOG_GC_HEAP_EXIT, "Heap");
    if (collector == &generational_collector) {
        bool to_is_s0 = collector->to_space() == &memory.spaces[S0];
        print_total("def new generation", young(&usage));
        print_share("eden", usage.spaces[EDEN]);
        print_share("from", usage.spaces[to_is_s0 ? S1 : S0]);
        print_share("to", usage.spaces[to_is_s0 ? S0 : S1]);
        print_total("tenured generation", usage.spaces[OLD]);
        print_share(" the", usage.spaces[OLD]);
    } else {
        g_autofree char *name = g_strconcat(collector->name, " heap", NULL);
        print_total(name, (SpaceUsage){.used = usage.used, .capacity = usage.capacity});
        for (int i = 0; i < usage.count && !memory.region_shift; i++)
            print_share(usage.spaces[i].name, usage.spaces[i]);
    }
    print_total("system space", heap_system_usage());
}
