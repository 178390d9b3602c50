/* What both formats of the log share. */
#include "engine/heap/gc_log_lines.h"

#include "engine/heap/collector.h"

#include <inttypes.h>

static const LogNames hotspot_names[] = {
    {"Serial", STYLE_SERIAL, "DefNew", "Tenured", "def new generation  ", "tenured generation  ",
     " the"},
    {"Parallel", STYLE_PARALLEL, "PSYoungGen", "ParOldGen", "PSYoungGen     ", "ParOldGen      ",
     "object"},
    {"Concurrent Mark Sweep", STYLE_CMS, "ParNew", "CMS", "par new generation  ",
     "concurrent mark-sweep generation", NULL},
    {.log_name = "G1", .style = STYLE_G1},
    {.log_name = "The Z Garbage Collector", .style = STYLE_ZGC},
};

const LogNames *gc_log_names(void)
{
    static const LogNames plain = {.style = STYLE_PLAIN};
    for (size_t i = 0; i < G_N_ELEMENTS(hotspot_names); i++)
        if (g_str_equal(hotspot_names[i].log_name, collector->log_name))
            return &hotspot_names[i];
    return &plain;
}

static SpaceUsage usage_of_space(const HeapUsage *usage, const char *name)
{
    for (int i = 0; i < usage->count; i++)
        if (g_str_equal(usage->spaces[i].name, name))
            return usage->spaces[i];
    return (SpaceUsage){.name = name};
}

/* As in HotSpot, the survivor space that is kept empty counts towards no capacity. */
SpaceUsage usage_of_part(const HeapUsage *usage, const char *part)
{
    if (g_str_equal(part, "heap"))
        return (SpaceUsage){.name = part, .used = usage->used, .capacity = usage->capacity};
    SpaceUsage sum = usage_of_space(usage, part);
    if (g_str_equal(part, "survivor") && gc_log_names()->young) {
        sum = usage_of_space(usage, "s0");
        sum.used += usage_of_space(usage, "s1").used;
    } else if (g_str_equal(part, "young")) {
        SpaceUsage survivor = usage_of_part(usage, "survivor");
        sum = usage_of_space(usage, "eden");
        sum.used += survivor.used;
        sum.capacity += survivor.capacity;
    }
    return sum;
}

/* Lines */

static void clear_line(void *data)
{
    Line *line = data;
    g_string_free(line->text, true);
    g_array_unref(line->terms);
}

GArray *lines_new(void)
{
    GArray *lines = g_array_new(false, false, sizeof(Line));
    g_array_set_clear_func(lines, clear_line);
    return lines;
}

void lines_begin(GArray *lines, XlogTags tags, XlogLevel level, int64_t time)
{
    Line line = {g_string_new(NULL), g_array_new(false, false, sizeof(LogTerm)), tags, level, time};
    g_array_append_val(lines, line);
}

static Line *last_line(GArray *lines)
{
    return &g_array_index(lines, Line, lines->len - 1);
}

void lines_put(GArray *lines, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_string_append_vprintf(last_line(lines)->text, format, arguments);
    va_end(arguments);
}

void lines_put_term(GArray *lines, LogMeaning meaning, const char *subject, const char *format, ...)
{
    Line *line = last_line(lines);
    LogTerm term = {.start = (gint64)line->text->len, .meaning = meaning, .subject = subject};
    va_list arguments;
    va_start(arguments, format);
    g_string_append_vprintf(line->text, format, arguments);
    va_end(arguments);
    term.start += (gint64)strspn(line->text->str + term.start, " ");
    term.end = (gint64)line->text->len;
    g_array_append_val(line->terms, term);
}

void lines_put_bracketed(GArray *lines, LogMeaning meaning, const char *subject, const char *text)
{
    lines_put(lines, " (");
    lines_put_term(lines, meaning, subject, "%s", text);
    lines_put(lines, ")");
}

void lines_put_kilobytes(GArray *lines, LogMeaning meaning, const char *subject, uint64_t bytes)
{
    lines_put_term(lines, meaning, subject, "%" PRIu64 "K", bytes / KB);
}

/* In whole numbers, so that no locale can change the point. */
void lines_put_time(GArray *lines, LogMeaning meaning, int64_t nanos, int64_t unit, int decimals,
                    const char *suffix)
{
    int64_t scale = 1;
    for (int i = 0; i < decimals; i++)
        scale *= 10;
    int64_t digits = (nanos + unit / scale / 2) / (unit / scale);
    lines_put_term(lines, meaning, NULL, "%" PRId64 ".%0*" PRId64 "%s", digits / scale, decimals,
                   digits % scale, suffix);
}

void lines_put_threshold(GArray *lines, const CollectionStats *stats, const char *max)
{
    lines_put(lines, "Desired survivor size ");
    lines_put_term(lines, LOG_DESIRED, NULL, "%" PRIu64, stats->desired_survivor_bytes);
    lines_put(lines, " bytes, new threshold ");
    lines_put_term(lines, LOG_THRESHOLD, NULL, "%u", stats->next_threshold);
    lines_put(lines, " (%s ", max);
    lines_put_term(lines, LOG_MAX_THRESHOLD, NULL, "%u", stats->max_threshold);
    lines_put(lines, ")");
}

void lines_put_cpu_times(GArray *lines, const LogEntry *entry, const char *const labels[3],
                         const char *const suffixes[3])
{
    static const LogMeaning meanings[] = {LOG_USER, LOG_SYSTEM, LOG_REAL};
    const int64_t times[] = {entry->work, 0, entry->end - entry->start};
    for (size_t i = 0; i < G_N_ELEMENTS(times); i++) {
        lines_put(lines, "%s", labels[i]);
        lines_put_time(lines, meanings[i], times[i], SECOND, 2, suffixes[i]);
    }
}

void lines_put_ages(GArray *lines, const LogEntry *entry,
                    void (*begin)(GArray *lines, const LogEntry *entry))
{
    uint64_t total = 0;
    for (int age = 1; age <= MAX_AGE; age++) {
        uint64_t bytes = entry->stats.bytes_of_age[age];
        if (!bytes)
            continue;
        total += bytes;
        begin(lines, entry);
        lines_put(lines, "- age ");
        lines_put_term(lines, LOG_AGE, NULL, "%3d", age);
        lines_put(lines, ": ");
        lines_put_term(lines, LOG_AGE_BYTES, NULL, "%10" PRIu64, bytes);
        lines_put(lines, " bytes, ");
        lines_put_term(lines, LOG_AGE_TOTAL, NULL, "%10" PRIu64, total);
        lines_put(lines, " total");
    }
}

/* The summary of the heap. Addresses are offsets in it. */

static void put_range(GArray *lines, uint64_t first, uint64_t second, uint64_t third, bool is_tight)
{
    const char *comma = is_tight ? "," : ", ";
    lines_put(lines, " [0x%016" PRIx64 "%s0x%016" PRIx64 "%s0x%016" PRIx64 ")", first, comma,
              second, comma, third);
}

static void put_total(GArray *lines, const char *title, const char *part, SpaceUsage usage,
                      int64_t time)
{
    lines_begin(lines, XLOG_GC_HEAP_EXIT, XLOG_INFO, time);
    lines_put(lines, " %s total ", title);
    lines_put_kilobytes(lines, LOG_CAPACITY, part, usage.capacity);
    lines_put(lines, ", used ");
    lines_put_kilobytes(lines, LOG_USED, part, usage.used);
}

static void put_share(GArray *lines, const char *title, const char *part, SpaceUsage space,
                      int64_t time)
{
    bool is_tight = gc_log_names()->style == STYLE_PARALLEL;
    lines_begin(lines, XLOG_GC_HEAP_EXIT, XLOG_INFO, time);
    lines_put(lines, "  %-4s space ", title);
    lines_put_kilobytes(lines, LOG_CAPACITY, part, space.capacity);
    lines_put(lines, ", ");
    lines_put_term(lines, LOG_SHARE, part, "%*" PRIu64 "%%", is_tight ? 0 : 3,
                   space.used * 100 / MAX(space.capacity, 1));
    lines_put(lines, " used");
    put_range(lines, space.start, space.start + space.used, space.start + space.capacity, is_tight);
}

static void put_generations(GArray *lines, const HeapUsage *usage, int to_space, int64_t time)
{
    const LogNames *names = gc_log_names();
    SpaceUsage eden = usage_of_space(usage, "eden"), old = usage_of_space(usage, "old");
    SpaceUsage s0 = usage_of_space(usage, "s0"), s1 = usage_of_space(usage, "s1");
    bool to_is_s0 = g_str_equal(usage->spaces[to_space].name, "s0");
    put_total(lines, names->young_title, "young", usage_of_part(usage, "young"), time);
    put_range(lines, eden.start, s1.start + s1.capacity, s1.start + s1.maximum, false);
    put_share(lines, "eden", "eden", eden, time);
    put_share(lines, "from", "survivor", to_is_s0 ? s1 : s0, time);
    put_share(lines, "to", "to", to_is_s0 ? s0 : s1, time);
    put_total(lines, names->old_title, "old", old, time);
    put_range(lines, old.start, old.start + old.capacity, old.start + old.maximum, false);
    if (names->old_space)
        put_share(lines, names->old_space, "old", old, time);
}

static void put_regions(GArray *lines, const HeapUsage *usage, int64_t time)
{
    uint64_t young = usage_of_part(usage, "young").capacity;
    uint64_t survivors = usage_of_part(usage, "survivor").capacity;
    put_total(lines, "garbage-first heap  ", "heap", usage_of_part(usage, "heap"), time);
    lines_put(lines, " [0x%016x, 0x%016zx)", 0, program_heap().size);
    lines_begin(lines, XLOG_GC_HEAP_EXIT, XLOG_INFO, time);
    lines_put(lines, "  region size %zuK, %" PRIu64 " young (",
              ((size_t)1 << memory.region_shift) / KB, young >> memory.region_shift);
    lines_put_kilobytes(lines, LOG_CAPACITY, "young", young);
    lines_put(lines, "), %" PRIu64 " survivors (", survivors >> memory.region_shift);
    lines_put_kilobytes(lines, LOG_CAPACITY, "survivor", survivors);
    lines_put(lines, ")");
}

void gc_log_format_heap(GArray *lines, const HeapUsage *usage, int to_space, size_t metaspace,
                        int64_t time)
{
    LogStyle style = gc_log_names()->style;
    if (gc_log_names()->young) {
        put_generations(lines, usage, to_space, time);
    } else if (style == STYLE_G1) {
        put_regions(lines, usage, time);
    } else if (style == STYLE_ZGC) {
        lines_begin(lines, XLOG_GC_HEAP_EXIT, XLOG_INFO, time);
        lines_put(lines,
                  " ZHeap           used %" PRIu64 "M, capacity %" PRIu64 "M, max capacity %zuM",
                  usage->used / MB, usage->capacity / MB, program_heap().size / MB);
    } else {
        g_autofree char *name = g_strconcat(collector->name, " heap", NULL);
        g_autofree char *title = g_strdup_printf("%-20s", name);
        put_total(lines, title, "heap", usage_of_part(usage, "heap"), time);
        for (const SpaceUsage *space = usage->spaces; space < usage->spaces + usage->count; space++)
            put_share(lines, space->name, space->name, *space, time);
    }
    /* Classes take their memory piece by piece, so none is committed or reserved ahead. */
    lines_begin(lines, XLOG_GC_HEAP_EXIT, XLOG_INFO, time);
    lines_put(lines, " Metaspace       used ");
    lines_put_kilobytes(lines, LOG_USED, "metaspace", metaspace);
    lines_put(lines, ", committed %zuK, reserved %zuK", metaspace / KB, metaspace / KB);
}
