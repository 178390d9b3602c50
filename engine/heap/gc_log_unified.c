/* The log as JDK 17 words it. CMS, which ended with JDK 13, has the words that it had there. */
#include "engine/heap/gc_log_lines.h"

#include <inttypes.h>

static void begin_at(GArray *lines, const LogEntry *entry, XlogTags tags, XlogLevel level,
                     int64_t time)
{
    lines_begin(lines, tags, level, time);
    lines_put_term(lines, LOG_ID, NULL, "GC(%" PRIu64 ")", entry->id);
    lines_put(lines, " ");
}

static void begin(GArray *lines, const LogEntry *entry, XlogTags tags)
{
    begin_at(lines, entry, tags, XLOG_INFO, entry->end);
}

static void put_duration(GArray *lines, LogMeaning meaning, const LogEntry *entry)
{
    lines_put(lines, " ");
    lines_put_time(lines, meaning, entry->end - entry->start, MILLISECOND, 3, "ms");
}

static void put_title(GArray *lines, const LogEntry *entry)
{
    lines_put_term(lines, LOG_KIND, entry->title, "%s", entry->title);
    if (pause_is_young(entry->stats.kind) || pause_is_full(entry->stats.kind))
        lines_put_bracketed(lines, LOG_CAUSE, entry->stats.cause, entry->stats.cause);
}

/* In whole megabytes, a classroom heap would read 0M->0M. */
static void put_heap_size(GArray *lines, LogMeaning meaning, const LogEntry *entry, uint64_t bytes)
{
    if (entry->stats.after.capacity < 8 * MB)
        lines_put_kilobytes(lines, meaning, "heap", bytes);
    else
        lines_put_term(lines, meaning, "heap", "%" PRIu64 "M", bytes / MB);
}

/* "Eden: 8K(16K)->0K(16K)" */
static void put_sizes(GArray *lines, const char *name, const char *part, SpaceUsage before,
                      SpaceUsage after)
{
    lines_put(lines, "%c%s: ", g_ascii_toupper(*name), name + 1);
    lines_put_kilobytes(lines, LOG_BEFORE, part, before.used);
    lines_put(lines, "(");
    lines_put_kilobytes(lines, LOG_CAPACITY, part, before.capacity);
    lines_put(lines, ")->");
    lines_put_kilobytes(lines, LOG_AFTER, part, after.used);
    lines_put(lines, "(");
    lines_put_kilobytes(lines, LOG_CAPACITY, part, after.capacity);
    lines_put(lines, ")");
}

static void put_change(GArray *lines, const LogEntry *entry, const char *name, const char *part)
{
    put_sizes(lines, name, part, usage_of_part(&entry->stats.before, part),
              usage_of_part(&entry->stats.after, part));
}

static void put_spaces(GArray *lines, const LogEntry *entry)
{
    const CollectionStats *stats = &entry->stats;
    const LogNames *names = gc_log_names();
    if (names->young) {
        begin(lines, entry, XLOG_GC_HEAP);
        put_change(lines, entry, names->young, "young");
        put_change(lines, entry, " Eden", "eden");
        put_change(lines, entry, " From", "survivor");
        begin(lines, entry, XLOG_GC_HEAP);
        put_change(lines, entry, names->old, "old");
    }
    for (int i = 0; !names->young && i < stats->after.count; i++) {
        SpaceUsage before = stats->before.spaces[i], after = stats->after.spaces[i];
        begin(lines, entry, XLOG_GC_HEAP);
        if (names->style != STYLE_G1) {
            put_sizes(lines, before.name, before.name, before, after);
            continue;
        }
        lines_put(lines, "%c%s regions: ", g_ascii_toupper(*before.name), before.name + 1);
        lines_put_term(lines, LOG_REGIONS_BEFORE, before.name, "%" PRIu64,
                       before.capacity >> memory.region_shift);
        lines_put(lines, "->");
        lines_put_term(lines, LOG_REGIONS_AFTER, before.name, "%" PRIu64,
                       after.capacity >> memory.region_shift);
    }
    begin(lines, entry, XLOG_GC_METASPACE);
    put_sizes(lines, "Metaspace", "metaspace",
              (SpaceUsage){.used = stats->metaspace_before, .capacity = stats->metaspace_before},
              (SpaceUsage){.used = stats->metaspace_after, .capacity = stats->metaspace_after});
}

static void begin_age(GArray *lines, const LogEntry *entry)
{
    begin_at(lines, entry, XLOG_GC_AGE, XLOG_TRACE, entry->end);
}

static void put_ages(GArray *lines, const LogEntry *entry)
{
    begin_at(lines, entry, XLOG_GC_AGE, XLOG_DEBUG, entry->end);
    lines_put_threshold(lines, &entry->stats, "max threshold");
    begin_age(lines, entry);
    lines_put(lines, "Age table with threshold ");
    lines_put_term(lines, LOG_THRESHOLD, NULL, "%u", entry->stats.next_threshold);
    lines_put(lines, " (max threshold ");
    lines_put_term(lines, LOG_MAX_THRESHOLD, NULL, "%u", entry->stats.max_threshold);
    lines_put(lines, ")");
    lines_put_ages(lines, entry, begin_age);
}

static void put_references(GArray *lines, const LogEntry *entry)
{
    static const char *const names[] = {"Soft", "Weak", "Final", "Phantom"};
    begin_at(lines, entry, XLOG_GC_REF, XLOG_DEBUG, entry->end);
    lines_put(lines, "Ref Counts:");
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        lines_put(lines, " %s: ", names[i]);
        lines_put_term(lines, LOG_REFERENCES, names[i], "%u", entry->stats.references[i].count);
    }
}

static void put_times(GArray *lines, const LogEntry *entry)
{
    begin(lines, entry, XLOG_GC_CPU);
    lines_put_cpu_times(lines, entry, (const char *[]){"User=", " Sys=", " Real="},
                        (const char *[]){"s", "s", "s"});
}

static void put_pause(GArray *lines, const LogEntry *entry)
{
    const CollectionStats *stats = &entry->stats;
    begin_at(lines, entry, XLOG_GC_START, XLOG_INFO, entry->start);
    put_title(lines, entry);
    if (stats->workers) {
        begin(lines, entry, XLOG_GC_TASK);
        lines_put(lines, "Using ");
        lines_put_term(lines, LOG_WORKERS, NULL, "%u", stats->workers);
        lines_put(lines, " workers of ");
        lines_put_term(lines, LOG_WORKERS, NULL, "%u", stats->workers);
    }
    if (stats->desired_survivor_bytes)
        put_ages(lines, entry);
    put_references(lines, entry);
    if (stats->failure) {
        begin(lines, entry, strstr(stats->failure, "promotion") ? XLOG_GC_PROMOTION : XLOG_GC);
        lines_put_term(lines, LOG_FAILURE, stats->failure, "%c%s", g_ascii_toupper(*stats->failure),
                       stats->failure + 1);
    }
    if (pause_is_young(stats->kind) || pause_is_full(stats->kind))
        put_spaces(lines, entry);

    begin(lines, entry, XLOG_GC);
    put_title(lines, entry);
    lines_put(lines, " ");
    put_heap_size(lines, LOG_BEFORE, entry, stats->before.used);
    lines_put(lines, "->");
    put_heap_size(lines, LOG_AFTER, entry, stats->after.used);
    lines_put(lines, "(");
    put_heap_size(lines, LOG_CAPACITY, entry, stats->after.capacity);
    lines_put(lines, ")");
    put_duration(lines, LOG_PAUSE, entry);
    put_times(lines, entry);
}

/* "16M(80%)" */
static void put_zgc_use(GArray *lines, LogMeaning meaning, const LogEntry *entry, uint64_t used)
{
    put_heap_size(lines, meaning, entry, used);
    lines_put(lines, "(");
    lines_put_term(lines, LOG_SHARE, "heap", "%" PRIu64 "%%", used * 100 / program_heap().size);
    lines_put(lines, ")");
}

static void put_cycle(GArray *lines, const LogEntry *entry)
{
    bool is_end = entry->kind == ENTRY_CYCLE_END;
    switch (gc_log_names()->style) {
    case STYLE_ZGC:
        begin(lines, entry, is_end ? XLOG_GC : XLOG_GC_START);
        lines_put_term(lines, LOG_KIND, "Garbage Collection", "Garbage Collection");
        lines_put_bracketed(lines, LOG_CAUSE, entry->stats.cause, entry->stats.cause);
        if (is_end && entry->is_aborted) {
            lines_put(lines, " Aborted");
        } else if (is_end) {
            lines_put(lines, " ");
            put_zgc_use(lines, LOG_BEFORE, entry, entry->stats.before.used);
            lines_put(lines, "->");
            put_zgc_use(lines, LOG_AFTER, entry, entry->stats.after.used);
        }
        break;
    case STYLE_CMS:
        if (is_end && !entry->is_aborted) {
            begin(lines, entry, XLOG_GC_HEAP);
            put_change(lines, entry, "Old", "old");
        }
        break;
    default:
        if (entry->is_aborted) {
            begin(lines, entry, XLOG_GC_MARKING);
            lines_put_term(lines, LOG_FAILURE, "concurrent mark abort", "Concurrent Mark Abort");
        }
        begin(lines, entry, XLOG_GC);
        lines_put_term(lines, LOG_KIND, "Concurrent Mark Cycle", "Concurrent Mark Cycle");
        if (is_end)
            put_duration(lines, LOG_PHASE_TIME, entry);
    }
}

static void put_phase(GArray *lines, const LogEntry *entry)
{
    LogStyle style = gc_log_names()->style;
    if (style == STYLE_ZGC && entry->kind == ENTRY_PHASE_BEGIN)
        return;
    begin(lines, entry,
          style == STYLE_ZGC   ? XLOG_GC_PHASES
          : style == STYLE_CMS ? XLOG_GC
                               : XLOG_GC_MARKING);
    bool is_pause = entry->kind == ENTRY_PAUSE;
    lines_put_term(lines, is_pause ? LOG_KIND : LOG_PHASE, entry->title, "%s", entry->title);
    if (entry->kind != ENTRY_PHASE_BEGIN)
        put_duration(lines, is_pause ? LOG_PAUSE : LOG_PHASE_TIME, entry);
}

static void put_nanos(GArray *lines, const char *label, LogMeaning meaning, int64_t nanos)
{
    lines_put(lines, ", %s: ", label);
    lines_put_term(lines, meaning, NULL, "%" PRId64 " ns", nanos);
}

static void put_safepoint(GArray *lines, const LogEntry *entry)
{
    lines_begin(lines, XLOG_SAFEPOINT, XLOG_INFO, entry->end);
    lines_put(lines, "Safepoint \"%s\"", entry->title);
    put_nanos(lines, "Time since last", LOG_RUNNING, entry->running);
    put_nanos(lines, "Reaching safepoint", LOG_REACHING, entry->work);
    put_nanos(lines, "At safepoint", LOG_PAUSE, entry->end - entry->start - entry->work);
    put_nanos(lines, "Total", LOG_STOPPED, entry->end - entry->start);
}

void gc_log_format_unified(GArray *lines, const LogEntry *entry)
{
    switch (entry->kind) {
    case ENTRY_PAUSE:
        /* ZGC's pauses free nothing, and are logged as phases of its cycle. */
        if (gc_log_names()->style == STYLE_ZGC && !pause_is_full(entry->stats.kind))
            put_phase(lines, entry);
        else
            put_pause(lines, entry);
        break;
    case ENTRY_CYCLE_BEGIN:
    case ENTRY_CYCLE_END:
        put_cycle(lines, entry);
        break;
    case ENTRY_PHASE_BEGIN:
    case ENTRY_PHASE_END:
        put_phase(lines, entry);
        break;
    case ENTRY_SAFEPOINT:
        put_safepoint(lines, entry);
        break;
    case ENTRY_STALL:
        lines_begin(lines, XLOG_GC, XLOG_INFO, entry->end);
        lines_put_term(lines, LOG_FAILURE, "allocation stall", "Allocation Stall");
        lines_put(lines, " (%s)", entry->title);
        put_duration(lines, LOG_STALL, entry);
        break;
    }
}
