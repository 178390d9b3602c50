#include "engine/heap/gc_log.h"

#include "engine/heap/collector.h"
#include "engine/heap/costs.h"
#include "engine/heap/gc_log_lines.h"
#include "engine/model/flags.h"
#include "engine/model/upcalls_inputs.h"
#include "engine/model/upcalls_roots.h"

#include <inttypes.h>

enum {
    KEPT_ENTRIES = 32
};

static LogEntry entries[KEPT_ENTRIES];
static uint64_t entry_count, next_id;
static int64_t last_resumed; /* when the last pause ended */
static int64_t ran_before;   /* how long the program had run when it began */
static int to_space;

/* The concurrent cycle, and its phase, that are under way. */
static LogEntry cycle, phase;
static bool is_in_cycle;

const LogPlace *gc_log_printing;

const LogEntry *gc_log_entry(size_t age)
{
    return age < MIN(entry_count, KEPT_ENTRIES) ? &entries[(entry_count - 1 - age) % KEPT_ENTRIES]
                                                : NULL;
}

static void print(const GArray *lines, LogPlace place)
{
    gc_log_printing = place.entry ? &place : NULL;
    for (place.line = 0; place.line < lines->len; place.line++) {
        const Line *line = &g_array_index(lines, Line, place.line);
        if (place.is_java8)
            xlog_write_java8(line->text->str);
        else
            xlog_write(line->tags, line->level, line->time, line->text->str);
    }
    gc_log_printing = NULL;
}

static void add(const LogEntry *report)
{
    LogEntry *entry = &entries[entry_count++ % KEPT_ENTRIES];
    *entry = *report;
    entry->number = entry_count;
    if (!xlog_has_outputs())
        return;
    LogPlace place = {.entry = (gint64)entry->number, .collection = (gint64)entry->stats.number};
    g_autoptr(GArray) lines = lines_new();
    gc_log_format_unified(lines, entry);
    print(lines, place);
    if (xlog_has_java8()) {
        g_array_set_size(lines, 0);
        gc_log_format_java8(lines, entry);
        place.is_java8 = true;
        print(lines, place);
    }
}

static int find_to_space(void)
{
    return collector->to_space ? (int)(collector->to_space() - memory.spaces) : 0;
}

static void log_size(const char *label, uint64_t bytes)
{
    bool is_whole = bytes % MB == 0;
    xlog_info(XLOG_GC_INIT, "%s: %" PRIu64 "%c", label, bytes / (is_whole ? MB : KB),
              is_whole ? 'M' : 'K');
}

void gc_log_init(void)
{
    xlog_start_java8(gc_log_names()->style != STYLE_ZGC);
    to_space = find_to_space();
    last_resumed = input_clock();
    xlog_info(XLOG_GC, "Using %s", collector->log_name);
    xlog_info(XLOG_GC_INIT, "Compressed Oops: %s",
              references_are_compressed() ? "Enabled" : "Disabled");
    if (gc_log_names()->style == STYLE_G1)
        log_size("Heap Region Size", (size_t)1 << memory.region_shift);
    log_size("Heap Initial Capacity", flag_number(FLAG_InitialHeapSize));
    log_size("Heap Max Capacity", flag_number(FLAG_MaxHeapSize));
}

/* Without a seed the clock is the host's, on which the workers take turns on one processor. */
static int64_t processor_time(int64_t work_nanos, int64_t elapsed)
{
    return machine.is_seeded ? work_nanos : MIN(work_nanos, elapsed);
}

uint64_t gc_log_next_id(const CollectionKind *kind)
{
    return is_in_cycle && !pause_is_young(kind) && !pause_is_full(kind) ? cycle.id : next_id++;
}

uint64_t gc_log_current_id(void)
{
    return is_in_cycle ? cycle.id : collection.stats.id;
}

void gc_log_end(const CollectionStats *stats)
{
    int64_t elapsed = stats->end_time - stats->start_time;
    ran_before = stats->start_time - last_resumed;
    add(&(LogEntry){
        .kind = ENTRY_PAUSE,
        .id = stats->id,
        .title = stats->kind->title,
        .start = stats->start_time,
        .end = stats->end_time,
        .work = machine.is_seeded ? stats->work_time : elapsed,
        .running = ran_before,
        .stats = *stats,
        .full_count = (uint64_t)costs.full_pauses,
        .to_before = to_space,
        .to_after = find_to_space(),
    });
    costs_note_pause(stats, pause_is_full(stats->kind));
    to_space = find_to_space();
    last_resumed = stats->end_time;
}

void gc_log_cycle_begin(const char *cause)
{
    is_in_cycle = true;
    cycle = (LogEntry){.kind = ENTRY_CYCLE_BEGIN,
                       .id = next_id++,
                       .stats = {.cause = cause, .before = heap_usage()}};
    cycle.start = cycle.end = input_clock();
    add(&cycle);
}

void gc_log_cycle_end(bool is_aborted)
{
    is_in_cycle = false;
    cycle.kind = ENTRY_CYCLE_END;
    cycle.end = input_clock();
    cycle.is_aborted = is_aborted;
    cycle.stats.after = heap_usage();
    add(&cycle);
}

void gc_log_phase_begin(const char *title)
{
    phase = (LogEntry){.kind = ENTRY_PHASE_BEGIN, .id = cycle.id, .title = title};
    phase.start = phase.end = input_clock();
    HeapUsage usage = heap_usage();
    costs_note_use(&usage);
    add(&phase);
}

void gc_log_phase_end(int64_t work_nanos)
{
    phase.kind = ENTRY_PHASE_END;
    phase.end = input_clock();
    phase.work = processor_time(work_nanos, phase.end - phase.start);
    add(&phase);
}

/* As HotSpot calls the work of the safepoint that has just ended. */
static const char *vm_operation(const char *cause)
{
    static const struct {
        const char *requested, *allocation, *prefix;
    } names[] = {
        [STYLE_PLAIN] = {"CollectFull", "CollectForAllocation", ""},
        [STYLE_SERIAL] = {"GenCollectFull", "GenCollectForAllocation", ""},
        [STYLE_PARALLEL] = {"ParallelGCSystemGC", "ParallelGCFailedAllocation", ""},
        [STYLE_CMS] = {"GenCollectFull", "GenCollectForAllocation", "CMS"},
        [STYLE_G1] = {"G1CollectFull", "G1CollectForAllocation", "G1Pause"},
        [STYLE_ZGC] = {"CollectFull", "CollectForAllocation", "Z"},
    };
    LogStyle style = gc_log_names()->style;
    const CollectionKind *kind = collection.stats.kind;
    if (!kind || pause_is_young(kind) || pause_is_full(kind))
        return g_str_equal(cause, "System.gc()") ? names[style].requested : names[style].allocation;
    g_auto(GStrv) words = g_strsplit(kind->title, " ", 0);
    g_autofree char *phase_name = g_strjoinv("", words + 1); /* without "Pause" */
    g_autofree char *name = g_strconcat(names[style].prefix, phase_name, NULL);
    return g_intern_string(name);
}

/* There is one for each pause, so it is kept only if it is printed. */
void gc_log_safepoint(const char *cause, int64_t reach_nanos, int64_t stopped_nanos)
{
    if (!xlog_is_enabled(XLOG_SAFEPOINT, XLOG_INFO) &&
        !flag_is_on(FLAG_PrintGCApplicationStoppedTime))
        return;
    int64_t now = input_clock();
    add(&(LogEntry){.kind = ENTRY_SAFEPOINT,
                    .title = vm_operation(cause),
                    .start = now - stopped_nanos - reach_nanos,
                    .end = now,
                    .work = reach_nanos,
                    .running = MAX(ran_before - reach_nanos, 0)});
}

void gc_log_stall(const char *thread_name, int64_t nanos)
{
    costs_note_stall(nanos);
    int64_t now = input_clock();
    add(&(LogEntry){.kind = ENTRY_STALL,
                    .title = g_intern_string(thread_name),
                    .start = now - nanos,
                    .end = now});
}

static void format_heap_now(GArray *lines, int64_t now)
{
    HeapUsage usage = heap_usage();
    SpaceUsage system = heap_system_usage();
    gc_log_format_heap(lines, &usage, find_to_space(), metaspace_used(), now);
    lines_begin(lines, XLOG_GC_HEAP_EXIT, XLOG_INFO, now);
    lines_put(lines, " system space         total %" PRIu64 "K, used %" PRIu64 "K",
              system.capacity / KB, system.used / KB);
}

void gc_log_describe_heap(GString *text)
{
    g_autoptr(GArray) lines = lines_new();
    format_heap_now(lines, 0);
    for (guint i = 0; i < lines->len; i++)
        g_string_append_printf(text, "%s\n", g_array_index(lines, Line, i).text->str);
}

void gc_log_exit(void)
{
    if (!xlog_has_outputs())
        return;
    g_autoptr(GArray) lines = lines_new();
    int64_t now = input_clock();
    lines_begin(lines, XLOG_GC_HEAP_EXIT, XLOG_INFO, now);
    lines_put(lines, "Heap");
    format_heap_now(lines, now);
    print(lines, (LogPlace){0});
    if (xlog_has_java8() && flag_is_on(FLAG_PrintGCDetails))
        print(lines, (LogPlace){.is_java8 = true});
}
