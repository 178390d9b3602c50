#include "engine/heap/gc_log.h"

#include "engine/heap/collector.h"
#include "engine/model/xlog.h"

#include <inttypes.h>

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

char *gc_log_title(SpaceUsage space)
{
    return g_strdup_printf("%c%s", g_ascii_toupper(space.name[0]), space.name + 1);
}

char *gc_log_describe_change(const char *name, SpaceUsage before, SpaceUsage after)
{
    return g_strdup_printf("%s: %" PRIu64 "K(%" PRIu64 "K)->%" PRIu64 "K(%" PRIu64 "K)", name,
                           before.used / KB, before.capacity / KB, after.used / KB,
                           after.capacity / KB);
}

static void log_each_change(uint64_t id, const HeapUsage *before, const HeapUsage *after)
{
    for (int i = 0; i < after->count; i++) {
        g_autofree char *name = gc_log_title(before->spaces[i]);
        g_autofree char *text = gc_log_describe_change(name, before->spaces[i], after->spaces[i]);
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
    if (logs_spaces)
        (collector->log_change ?: log_each_change)(id, &stats->before, &stats->after);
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

void gc_log_total(const char *name, SpaceUsage usage)
{
    xlog_info(XLOG_GC_HEAP_EXIT, " %-20s total %" PRIu64 "K, used %" PRIu64 "K", name,
              usage.capacity / KB, usage.used / KB);
}

void gc_log_share(const char *name, SpaceUsage space)
{
    xlog_info(XLOG_GC_HEAP_EXIT,
              "  %-4s space %" PRIu64 "K, %3" PRIu64 "%% used [0x%016" PRIx64 ", 0x%016" PRIx64
              ", 0x%016" PRIx64 ")",
              name, space.capacity / KB, space.used * 100 / MAX(space.capacity, 1), space.start,
              space.start + space.used, space.start + space.capacity);
}

void gc_log_heap_total(const HeapUsage *usage)
{
    g_autofree char *name = g_strconcat(collector->name, " heap", NULL);
    gc_log_total(name, (SpaceUsage){.used = usage->used, .capacity = usage->capacity});
}

static void log_each_share(const HeapUsage *usage)
{
    gc_log_heap_total(usage);
    for (int i = 0; i < usage->count; i++)
        gc_log_share(usage->spaces[i].name, usage->spaces[i]);
}

void gc_log_exit(void)
{
    if (!xlog_is_enabled(XLOG_GC_HEAP_EXIT, XLOG_INFO))
        return;
    HeapUsage usage = heap_usage();
    xlog_info(XLOG_GC_HEAP_EXIT, "Heap");
    (collector->log_exit ?: log_each_share)(&usage);
    gc_log_total("system space", heap_system_usage());
}
