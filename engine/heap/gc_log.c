#include "engine/heap/gc_log.h"

#include "engine/heap/collector.h"
#include "engine/model/options.h"
#include "engine/model/upcalls.h"

#include <inttypes.h>
#include <stdio.h>

/* The order of heap_spaces() under the generational collector. */
enum {
    EDEN,
    S0,
    S1,
    OLD
};

static struct {
    bool pauses, details, ages;
    int fd;
    char *path; /* in place of `fd` */
    bool has_begun;
    int64_t origin, pause_start;
} gc_log = {.fd = 1};

static GBytes *append_to_file(void *line)
{
    FILE *file = fopen(gc_log.path, gc_log.has_begun ? "ae" : "we");
    if (!file)
        return NULL;
    bool is_written = fputs(line, file) >= 0;
    return fclose(file) == 0 && is_written ? g_bytes_new(NULL, 0) : NULL;
}

static G_GNUC_PRINTF(2, 3) void print(const char *tags, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    int64_t millis = (input_clock() - gc_log.origin) / 1000000;
    int width = gc_log.details ? 12 : gc_log.ages ? 6 : 2;
    g_autofree char *line = g_strdup_printf("[%" PRId64 ".%03ds][info][%-*s] %s\n", millis / 1000,
                                            (int)(millis % 1000), width, tags, text);
    g_autoptr(GBytes) written = gc_log.path ? input_fetch(append_to_file, line) : NULL;
    if (gc_log.path && !written) {
        options_note("cannot write the log to %s, so it goes to standard output", gc_log.path);
        g_clear_pointer(&gc_log.path, g_free);
    }
    if (!gc_log.path)
        vm_print(gc_log.fd, "%s", line);
    gc_log.has_begun = true;
}

static void choose_output(const char *output)
{
    if (g_str_equal(output, "stderr"))
        gc_log.fd = 2;
    else if (*output && !g_str_equal(output, "stdout"))
        gc_log.path = g_strdup(g_str_has_prefix(output, "file=") ? output + 5 : output);
}

/* `rest` follows "-Xlog:gc": more of the selectors, then ":output", then ":decorators". */
static void read_xlog(const char *rest)
{
    g_auto(GStrv) parts = g_strsplit(*rest ? rest : ":", ":", 3);
    g_autofree char *all = g_strconcat("gc", parts[0], NULL);
    g_auto(GStrv) selectors = g_strsplit(all, ",", 0);
    for (char **each = selectors; *each; each++) {
        const char *tags = g_strdelimit(*each, "=", '\0');
        if (g_str_equal(tags, "gc"))
            gc_log.pauses = true;
        else if (g_str_equal(tags, "gc*") || g_str_has_prefix(tags, "gc+heap"))
            gc_log.pauses = gc_log.details = true;
        else if (g_str_has_prefix(tags, "gc+age"))
            gc_log.ages = true;
        else
            options_note("-Xlog has nothing under %s; it has gc, gc*, gc+heap and gc+age", tags);
    }
    if (parts[1])
        choose_output(parts[1]);
    if (parts[1] && parts[2])
        options_note("-Xlog always shows uptime, level and tags, whatever \"%s\" asks", parts[2]);
}

void gc_log_init(void)
{
    gc_log.details = options_old_flag("PrintGCDetails", "-Xlog:gc*");
    gc_log.details |= options_old_flag("PrintHeapAtGC", "-Xlog:gc+heap");
    gc_log.ages = options_old_flag("PrintTenuringDistribution", "-Xlog:gc+age=trace");
    gc_log.pauses = options_has("-verbose:gc");
    gc_log.pauses |= options_old_flag("PrintGC", "-Xlog:gc") || gc_log.details;
    options_old_flag("PrintGCTimeStamps", "always on: each line starts with the uptime");
    options_old_flag("PrintGCDateStamps", "replaced by the uptime at the start of each line");
    g_auto(GStrv) xlogs = options_values("-Xlog:gc");
    for (char **each = xlogs; *each; each++)
        read_xlog(*each);
    const char *path = options_value("-Xloggc:");
    if (path) {
        gc_log.pauses = true;
        choose_output(path);
    }
    if (gc_log.pauses || gc_log.ages)
        gc_log.origin = input_clock();
    if (gc_log.pauses)
        print("gc", "Using %s", collector->log_name);
}

void gc_log_begin(void)
{
    if (gc_log.pauses)
        gc_log.pause_start = input_clock();
}

static void print_ages(const CollectionStats *stats)
{
    uint64_t id = stats->number - 1, total = 0;
    print("gc,age",
          "GC(%" PRIu64 ") Desired survivor size %" PRIu64 " bytes, new threshold %u (max "
          "threshold %u)",
          id, stats->desired_survivor_bytes, stats->next_threshold, stats->max_threshold);
    print("gc,age", "GC(%" PRIu64 ") Age table with threshold %u (max threshold %u)", id,
          stats->next_threshold, stats->max_threshold);
    for (int age = 1; age <= MAX_AGE; age++) {
        total += stats->bytes_of_age[age];
        if (stats->bytes_of_age[age])
            print("gc,age", "GC(%" PRIu64 ") - age %3d: %10" PRIu64 " bytes, %10" PRIu64 " total",
                  id, age, stats->bytes_of_age[age], total);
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
    print("gc,heap", "GC(%" PRIu64 ") %s %s %s", id, all, eden, from);
    print("gc,heap", "GC(%" PRIu64 ") %s", id, old);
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
        print("gc,heap", "GC(%" PRIu64 ") %s", id, text);
    }
}

void gc_log_end(const CollectionStats *stats)
{
    uint64_t id = stats->number - 1;
    int64_t micros = gc_log.pauses ? (input_clock() - gc_log.pause_start) / 1000 : 0;
    if (gc_log.details)
        print("gc,start", "GC(%" PRIu64 ") %s (%s)", id, stats->kind->title, stats->cause);
    if (gc_log.ages && stats->desired_survivor_bytes)
        print_ages(stats);
    if (gc_log.details && collector == &generational_collector)
        print_generations(id, &stats->before, &stats->after);
    else if (gc_log.details)
        print_spaces(id, &stats->before, &stats->after);
    if (!gc_log.pauses)
        return;
    /* In whole megabytes, a classroom heap would read 0M->0M. */
    size_t unit = stats->after.capacity < 8 * MB ? KB : MB;
    char suffix = unit == KB ? 'K' : 'M';
    print("gc",
          "GC(%" PRIu64 ") %s (%s) %" PRIu64 "%c->%" PRIu64 "%c(%" PRIu64 "%c) %" PRId64 ".%03dms",
          id, stats->kind->title, stats->cause, stats->before.used / unit, suffix,
          stats->after.used / unit, suffix, stats->after.capacity / unit, suffix, micros / 1000,
          (int)(micros % 1000));
}

static void print_total(const char *name, SpaceUsage usage)
{
    print("gc,heap,exit", " %-20s total %" PRIu64 "K, used %" PRIu64 "K", name, usage.capacity / KB,
          usage.used / KB);
}

static void print_share(const char *name, SpaceUsage space)
{
    print("gc,heap,exit",
          "  %-4s space %" PRIu64 "K, %3" PRIu64 "%% used [0x%016" PRIx64 ", 0x%016" PRIx64
          ", 0x%016" PRIx64 ")",
          name, space.capacity / KB, space.used * 100 / MAX(space.capacity, 1), space.start,
          space.start + space.used, space.start + space.capacity);
}

void gc_log_exit(void)
{
    if (!gc_log.details)
        return;
    HeapUsage usage = heap_usage();
    print("gc,heap,exit", "Heap");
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
