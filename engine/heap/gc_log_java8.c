/* The log as Java 8 words it, which is what the books show. There each part of HotSpot printed its
 * piece as it worked, so brackets nest, and the survivors' ages break a line in the middle. */
#include "engine/heap/gc_log_lines.h"
#include "engine/model/flags.h"

#include <inttypes.h>

static bool has_details(void)
{
    return flag_is_on(FLAG_PrintGCDetails) || !xlog_has_java8();
}

static bool has_pauses(void)
{
    return has_details() || flag_is_on(FLAG_PrintGC);
}

static void begin(GArray *lines, const LogEntry *entry)
{
    lines_begin(lines, XLOG_GC, XLOG_INFO, entry->end);
}

static void put_stamps(GArray *lines, int64_t time)
{
    if (flag_is_on(FLAG_PrintGCDateStamps)) {
        g_autofree char *date = xlog_date(time);
        lines_put_term(lines, LOG_DATE, NULL, "%s", date);
        lines_put(lines, ": ");
    }
    if (flag_is_on(FLAG_PrintGCTimeStamps)) {
        lines_put_time(lines, LOG_UPTIME, xlog_uptime(time), SECOND, 3, "");
        lines_put(lines, ": ");
    }
}

static void put_seconds(GArray *lines, LogMeaning meaning, int64_t nanos)
{
    lines_put(lines, ", ");
    lines_put_time(lines, meaning, nanos, SECOND, 7, " secs");
    lines_put(lines, "]");
}

static void put_pause_time(GArray *lines, const LogEntry *entry)
{
    put_seconds(lines, LOG_PAUSE, entry->end - entry->start);
}

static void put_times(GArray *lines, const LogEntry *entry)
{
    lines_put_cpu_times(lines, entry, (const char *[]){" [Times: user=", " sys=", ", real="},
                        (const char *[]){"", "", " secs"});
    lines_put(lines, "] ");
}

/* "256K(9216K)" */
static void put_use(GArray *lines, LogMeaning meaning, const HeapUsage *usage, const char *part)
{
    lines_put_kilobytes(lines, meaning, part, usage_of_part(usage, part).used);
    lines_put(lines, "(");
    lines_put_kilobytes(lines, LOG_CAPACITY, part, usage_of_part(usage, part).capacity);
    lines_put(lines, ")");
}

/* " 6815K->256K(9216K)" */
static void put_change(GArray *lines, const CollectionStats *stats, const char *part)
{
    lines_put(lines, " ");
    lines_put_kilobytes(lines, LOG_BEFORE, part, usage_of_part(&stats->before, part).used);
    lines_put(lines, "->");
    put_use(lines, LOG_AFTER, &stats->after, part);
}

static void put_metaspace(GArray *lines, const CollectionStats *stats)
{
    lines_put(lines, ", [Metaspace: ");
    lines_put_kilobytes(lines, LOG_BEFORE, "metaspace", stats->metaspace_before);
    lines_put(lines, "->");
    lines_put_kilobytes(lines, LOG_AFTER, "metaspace", stats->metaspace_after);
    lines_put(lines, "(");
    lines_put_kilobytes(lines, LOG_CAPACITY, "metaspace", stats->metaspace_after);
    lines_put(lines, ")]");
}

static void put_failure(GArray *lines, const CollectionStats *stats)
{
    if (stats->failure)
        lines_put_bracketed(lines, LOG_FAILURE, stats->failure, stats->failure);
}

/* Where it has no words for a failure, HotSpot prints two dashes. */
static void put_failure_mark(GArray *lines, const CollectionStats *stats)
{
    if (stats->failure)
        lines_put_term(lines, LOG_FAILURE, stats->failure, "--");
}

/* "[GC (Allocation Failure)" */
static void put_opening(GArray *lines, const LogEntry *entry, const char *kind)
{
    put_stamps(lines, entry->start);
    lines_put(lines, "[");
    lines_put_term(lines, LOG_KIND, entry->title, "%s", kind);
    lines_put_bracketed(lines, LOG_CAUSE, entry->stats.cause, entry->stats.cause);
}

static void put_references(GArray *lines, const LogEntry *entry)
{
    static const char *const names[] = {"Soft", "Weak", "Final", "Phantom"};
    for (size_t i = 0; i < G_N_ELEMENTS(names) && flag_is_on(FLAG_PrintReferenceGC); i++) {
        put_stamps(lines, entry->end);
        lines_put(lines, "[%sReference, ", names[i]);
        lines_put_term(lines, LOG_REFERENCES, names[i], "%u", entry->stats.references[i].count);
        lines_put(lines, " refs");
        put_seconds(lines, LOG_REFERENCES_TIME, entry->stats.references[i].time);
    }
}

/* It ends the line that is under way, and leaves an empty one for the rest of that. */
static void put_ages(GArray *lines, const LogEntry *entry)
{
    if (!flag_is_on(FLAG_PrintTenuringDistribution) || !entry->stats.desired_survivor_bytes)
        return;
    begin(lines, entry);
    lines_put_threshold(lines, &entry->stats, "max");
    if (gc_log_names()->style != STYLE_PARALLEL)
        lines_put_ages(lines, entry, begin);
    begin(lines, entry);
}

/* "[DefNew: 6815K->256K(9216K), 0.0027446 secs]", or the same for the old generation. */
static void put_generation(GArray *lines, const LogEntry *entry, bool is_full)
{
    put_stamps(lines, entry->start);
    lines_put(lines, "[%s", is_full ? gc_log_names()->old : gc_log_names()->young);
    put_references(lines, entry);
    put_failure(lines, &entry->stats);
    put_ages(lines, entry);
    lines_put(lines, ":");
    put_change(lines, &entry->stats, is_full ? "old" : "young");
    put_pause_time(lines, entry);
}

/* "[PSYoungGen: 6815K->2303K(9216K)] [ParOldGen: 8192K->8192K(10240K)]" */
static void put_parallel_generations(GArray *lines, const LogEntry *entry, bool is_full)
{
    put_references(lines, entry);
    put_ages(lines, entry);
    put_failure_mark(lines, &entry->stats);
    lines_put(lines, "[%s:", gc_log_names()->young);
    put_change(lines, &entry->stats, "young");
    if (is_full) {
        lines_put(lines, "] [%s:", gc_log_names()->old);
        put_change(lines, &entry->stats, "old");
    }
    lines_put(lines, "]");
}

static void put_collection(GArray *lines, const LogEntry *entry)
{
    bool is_full = pause_is_full(entry->stats.kind);
    put_opening(lines, entry, is_full ? "Full GC" : "GC");
    lines_put(lines, " ");
    if (!has_details()) {
        put_ages(lines, entry);
        put_failure_mark(lines, &entry->stats);
    } else if (gc_log_names()->style == STYLE_PARALLEL) {
        put_parallel_generations(lines, entry, is_full);
    } else if (gc_log_names()->young) {
        put_generation(lines, entry, is_full);
    } else {
        put_references(lines, entry);
    }
    put_change(lines, &entry->stats, "heap");
    if (is_full && has_details())
        put_metaspace(lines, &entry->stats);
    put_pause_time(lines, entry);
    if (has_details())
        put_times(lines, entry);
}

static void put_cms_pause(GArray *lines, const LogEntry *entry)
{
    const HeapUsage *usage = &entry->stats.after;
    bool is_remark = strstr(entry->title, "Remark");
    put_stamps(lines, entry->start);
    lines_put(lines, "[GC");
    lines_put_bracketed(lines, LOG_KIND, entry->title,
                        is_remark ? "CMS Final Remark" : "CMS Initial Mark");
    lines_put(lines, " ");
    if (has_details() && is_remark) {
        SpaceUsage young = usage_of_part(usage, "young");
        lines_put(lines, "[YG occupancy: ");
        lines_put_term(lines, LOG_USED, "young", "%" PRIu64 " K", young.used / KB);
        lines_put(lines, " (");
        lines_put_term(lines, LOG_CAPACITY, "young", "%" PRIu64 " K", young.capacity / KB);
        lines_put(lines, ")]");
        put_references(lines, entry);
    }
    if (has_details()) {
        lines_put(lines, "[1 CMS-%s: ", is_remark ? "remark" : "initial-mark");
        put_use(lines, LOG_USED, usage, "old");
        lines_put(lines, "]");
    }
    lines_put(lines, " ");
    put_use(lines, LOG_USED, usage, "heap");
    put_pause_time(lines, entry);
    if (has_details())
        put_times(lines, entry);
}

/* G1 picks a unit for each size: "0.0B", "1024.0K", "24.0M". */
static void put_g1_size(GArray *lines, LogMeaning meaning, const char *part, uint64_t bytes)
{
    int power = 0;
    while (power < 3 && bytes >= (uint64_t)10 << (10 * (power + 1)))
        power++;
    uint64_t tenths = (bytes * 10 + ((uint64_t)1 << 10 * power) / 2) >> 10 * power;
    lines_put_term(lines, meaning, part, "%" PRIu64 ".%u%c", tenths / 10, (unsigned)(tenths % 10),
                   "BKMG"[power]);
}

static void put_g1_change(GArray *lines, const CollectionStats *stats, const char *label,
                          const char *part)
{
    lines_put(lines, "%s: ", label);
    for (int is_after = 0; is_after <= 1; is_after++) {
        SpaceUsage usage = usage_of_part(is_after ? &stats->after : &stats->before, part);
        lines_put(lines, "%s", is_after ? "->" : "");
        put_g1_size(lines, is_after ? LOG_AFTER : LOG_BEFORE, part, usage.used);
        if (!g_str_equal(part, "survivor")) {
            lines_put(lines, "(");
            put_g1_size(lines, LOG_CAPACITY, part, usage.capacity);
            lines_put(lines, ")");
        }
    }
}

static void put_g1_details(GArray *lines, const LogEntry *entry)
{
    const CollectionStats *stats = &entry->stats;
    if (stats->workers) {
        begin(lines, entry);
        lines_put(lines, "   [Parallel Time: ");
        lines_put_time(lines, LOG_PAUSE, entry->end - entry->start, MILLISECOND, 1, " ms");
        lines_put(lines, ", GC Workers: ");
        lines_put_term(lines, LOG_WORKERS, NULL, "%u", stats->workers);
        lines_put(lines, "]");
    }
    begin(lines, entry);
    put_g1_change(lines, stats, "   [Eden", "eden");
    put_g1_change(lines, stats, " Survivors", "survivor");
    put_g1_change(lines, stats, " Heap", "heap");
    lines_put(lines, "]");
    if (pause_is_full(stats->kind))
        put_metaspace(lines, stats);
}

static void put_g1_evacuation(GArray *lines, const LogEntry *entry)
{
    put_opening(lines, entry, "GC pause");
    lines_put_bracketed(lines, LOG_KIND, entry->title,
                        strstr(entry->title, "(Mixed)") ? "mixed" : "young");
    if (strstr(entry->title, "Concurrent Start"))
        lines_put_bracketed(lines, LOG_KIND, entry->title, "initial-mark");
    put_ages(lines, entry);
    if (has_details()) {
        put_references(lines, entry);
        put_failure(lines, &entry->stats);
    } else {
        put_failure_mark(lines, &entry->stats);
        put_change(lines, &entry->stats, "heap");
    }
}

static void put_g1_pause(GArray *lines, const LogEntry *entry)
{
    const CollectionKind *kind = entry->stats.kind;
    if (pause_is_young(kind)) {
        put_g1_evacuation(lines, entry);
    } else if (pause_is_full(kind)) {
        put_opening(lines, entry, "Full GC");
        lines_put(lines, " ");
        put_change(lines, &entry->stats, "heap");
    } else {
        bool is_cleanup = strstr(entry->title, "Cleanup");
        put_stamps(lines, entry->start);
        lines_put(lines, "[");
        lines_put_term(lines, LOG_KIND, entry->title, "GC %s", is_cleanup ? "cleanup" : "remark");
        if (is_cleanup)
            put_change(lines, &entry->stats, "heap");
    }
    put_pause_time(lines, entry);
    if (!has_details())
        return;
    if (pause_is_young(kind) || pause_is_full(kind))
        put_g1_details(lines, entry);
    begin(lines, entry);
    put_times(lines, entry);
}

static void put_heap(GArray *lines, const LogEntry *entry, bool is_after)
{
    const CollectionStats *stats = &entry->stats;
    bool is_full = pause_is_full(stats->kind);
    if (!flag_is_on(FLAG_PrintHeapAtGC) || !(is_full || pause_is_young(stats->kind)))
        return;
    begin(lines, entry);
    lines_put(lines, "%s GC invocations=%" PRIu64 " (full %" PRIu64 "):",
              is_after ? "Heap after" : "{Heap before", stats->number - !is_after,
              entry->full_count + (is_after && is_full));
    if (!is_after) {
        gc_log_format_heap(lines, &stats->before, entry->to_before, stats->metaspace_before, 0);
        return;
    }
    gc_log_format_heap(lines, &stats->after, entry->to_after, stats->metaspace_after, 0);
    begin(lines, entry);
    lines_put(lines, "}");
}

static void put_pause(GArray *lines, const LogEntry *entry)
{
    const CollectionKind *kind = entry->stats.kind;
    if (flag_is_on(FLAG_PrintGCApplicationConcurrentTime)) {
        begin(lines, entry);
        put_stamps(lines, entry->start);
        lines_put(lines, "Application time: ");
        lines_put_time(lines, LOG_RUNNING, entry->running, SECOND, 7, " seconds");
    }
    put_heap(lines, entry, false);
    begin(lines, entry);
    if (!has_pauses())
        put_ages(lines, entry);
    else if (gc_log_names()->style == STYLE_G1)
        put_g1_pause(lines, entry);
    else if (pause_is_young(kind) || pause_is_full(kind))
        put_collection(lines, entry);
    else
        put_cms_pause(lines, entry);
    if (!has_pauses())
        g_array_set_size(lines, lines->len - 1);
    put_heap(lines, entry, true);
}

static void put_phase(GArray *lines, const LogEntry *entry)
{
    bool is_cms = gc_log_names()->style == STYLE_CMS, is_end = entry->kind == ENTRY_PHASE_END;
    if (!(is_cms ? has_details() : has_pauses()))
        return;
    /* "Concurrent Mark" was "concurrent-mark". */
    g_autofree char *name = g_strdelimit(g_ascii_strdown(entry->title, -1), " ", '-');
    begin(lines, entry);
    put_stamps(lines, entry->end);
    lines_put(lines, "[");
    lines_put_term(lines, LOG_PHASE, entry->title, "%s%s", is_cms ? "CMS-" : "GC ", name);
    if (!is_end) {
        lines_put(lines, "-start]");
    } else if (is_cms) {
        lines_put(lines, ": ");
        lines_put_time(lines, LOG_PHASE_WORK, entry->work, SECOND, 3, "");
        lines_put(lines, "/");
        lines_put_time(lines, LOG_PHASE_TIME, entry->end - entry->start, SECOND, 3, " secs");
        lines_put(lines, "]");
        put_times(lines, entry);
    } else {
        lines_put(lines, "-end");
        put_seconds(lines, LOG_PHASE_TIME, entry->end - entry->start);
    }
}

static void put_safepoint(GArray *lines, const LogEntry *entry)
{
    begin(lines, entry);
    put_stamps(lines, entry->end);
    lines_put(lines, "Total time for which application threads were stopped: ");
    lines_put_time(lines, LOG_STOPPED, entry->end - entry->start, SECOND, 7, " seconds");
    lines_put(lines, ", Stopping threads took: ");
    lines_put_time(lines, LOG_REACHING, entry->work, SECOND, 7, " seconds");
}

void gc_log_format_java8(GArray *lines, const LogEntry *entry)
{
    if (entry->kind == ENTRY_PAUSE) {
        put_pause(lines, entry);
    } else if (entry->kind == ENTRY_PHASE_BEGIN || entry->kind == ENTRY_PHASE_END) {
        put_phase(lines, entry);
    } else if (entry->kind == ENTRY_SAFEPOINT && flag_is_on(FLAG_PrintGCApplicationStoppedTime)) {
        put_safepoint(lines, entry);
    } else if (entry->is_aborted && gc_log_names()->style == STYLE_G1 && has_pauses()) {
        begin(lines, entry);
        put_stamps(lines, entry->end);
        lines_put(lines, "[");
        lines_put_term(lines, LOG_FAILURE, "concurrent mark abort", "GC concurrent-mark-abort");
        lines_put(lines, "]");
    }
}
