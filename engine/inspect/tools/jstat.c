/* jstat's tables, for the Tools pane. The real tool works its rows out from the counters at each
 * tick of its clock. Here they are taken before and after the latest collections, and now. */
#include "engine/inspect/tools/counters.h"
#include "engine/inspect/tools/texts.h"
#include "engine/loader/metaspace.h"
#include "engine/model/upcalls_roots.h"
#include "engine/record_replay/clock.h"

#include <math.h>

typedef struct {
    GString *header, *values;
} Row;

/* Headers are centred and numbers stand on the right. NaN is a value that does not exist. */
static void add_cell(Row *row, const char *header, int width, int decimals, double value)
{
    char format[8], number[G_ASCII_DTOSTR_BUF_SIZE];
    g_snprintf(format, sizeof format, "%%.%df", decimals);
    const char *gap = row->header->len > 0 ? " " : "";
    width = MAX(width, (int)strlen(header));
    int left = (width - (int)strlen(header)) / 2;
    g_string_append_printf(row->header, "%s%*s%-*s", gap, left, "", width - left, header);
    g_string_append_printf(row->values, "%s%*s", gap, width,
                           isnan(value) ? "-"
                                        : g_ascii_formatd(number, sizeof number, format, value));
}

static void add_kilobytes(Row *row, const char *header, int width, uint64_t bytes)
{
    add_cell(row, header, width, 1, (double)bytes / KB);
}

/* By way of what is free, as the tool does, so that both round alike. */
static void add_percentage(Row *row, const char *header, SpaceUsage space)
{
    double capacity = (double)space.capacity, room = capacity - (double)space.used;
    add_cell(row, header, 6, 2, space.capacity ? (1 - room / capacity) * 100 : NAN);
}

static void add_sizes(Row *row, const JstatSpaces *spaces, uint64_t metaspace)
{
    add_kilobytes(row, "S0C", 11, spaces->survivors[0].capacity);
    add_kilobytes(row, "S1C", 11, spaces->survivors[1].capacity);
    add_kilobytes(row, "S0U", 11, spaces->survivors[0].used);
    add_kilobytes(row, "S1U", 11, spaces->survivors[1].used);
    add_kilobytes(row, "EC", 12, spaces->eden.capacity);
    add_kilobytes(row, "EU", 12, spaces->eden.used);
    add_kilobytes(row, "OC", 12, spaces->old.capacity);
    add_kilobytes(row, "OU", 12, spaces->old.used);
    add_kilobytes(row, "MC", 10, metaspace);
    add_kilobytes(row, "MU", 10, metaspace);
    add_kilobytes(row, "CCSC", 9, 0);
    add_kilobytes(row, "CCSU", 9, 0);
}

static void add_percentages(Row *row, const JstatSpaces *spaces, uint64_t metaspace)
{
    add_percentage(row, "S0", spaces->survivors[0]);
    add_percentage(row, "S1", spaces->survivors[1]);
    add_percentage(row, "E", spaces->eden);
    add_percentage(row, "O", spaces->old);
    add_percentage(row, "M", (SpaceUsage){.used = metaspace, .capacity = metaspace});
    add_percentage(row, "CCS", (SpaceUsage){0});
}

static void add_pauses(Row *row, const PauseTotals *totals)
{
    static const char *const headers[PAUSE_TYPES][2] = {
        {"YGC", "YGCT"}, {"FGC", "FGCT"}, {"CGC", "CGCT"}};
    int64_t all = 0;
    for (PauseType type = 0; type < PAUSE_TYPES; type++) {
        double seconds = (double)totals->times[type] / NANOS_PER_SECOND;
        add_cell(row, headers[type][0], type == PAUSE_YOUNG ? 6 : 5, 0,
                 (double)totals->counts[type]);
        add_cell(row, headers[type][1], 9, 3, seconds);
        all += totals->times[type];
    }
    add_cell(row, "GCT", 9, 3, (double)all / NANOS_PER_SECOND);
}

static Row row_new(void)
{
    return (Row){g_string_new(NULL), g_string_new(NULL)};
}

static void print_row(Printer *out, Row row, ToolLine about)
{
    if (out->reply.lines.count == 0)
        print_heading(out, "%s", row.header->str);
    print_about(out, about, "%s", row.values->str);
    g_string_free(row.header, true);
    g_string_free(row.values, true);
}

static void print_heap_row(Printer *out, bool in_bytes, const HeapSnapshot *heap, ToolLine about)
{
    Row row = row_new();
    JstatSpaces spaces = jstat_spaces(&heap->usage);
    (in_bytes ? add_sizes : add_percentages)(&row, &spaces, heap->metaspace);
    add_pauses(&row, &heap->totals);
    print_row(out, row, about);
}

static void print_classes(Printer *out)
{
    ClassTotals totals = metaspace_class_totals();
    Row row = row_new();
    add_cell(&row, "Loaded", 5, 0, (double)totals.loaded);
    add_kilobytes(&row, "Bytes", 7, totals.loaded_bytes);
    add_cell(&row, "Unloaded", 5, 0, (double)totals.unloaded);
    add_kilobytes(&row, "Bytes", 7, totals.unloaded_bytes);
    add_cell(&row, "Time", 10, 2, NAN);
    print_row(out, row, (ToolLine){.subject = TOOL_SUBJECT_NOW});
}

void print_jstat(Printer *out, const char *option)
{
    bool in_bytes = g_str_equal(option, "-gc");
    if (g_str_equal(option, "-class")) {
        print_classes(out);
        return;
    }
    if (!in_bytes && !g_str_equal(option, "-gcutil")) {
        print_refusal(out, "jstat has no table for %s here", option);
        return;
    }
    for (uint64_t number = collection.finished - MIN(collection.finished, PAUSES_KEPT) + 1;
         number <= collection.finished; number++) {
        const PauseRecord *pause = pause_totals_recent(number);
        ToolLine about = {.subject = TOOL_SUBJECT_BEFORE_COLLECTION,
                          .name = reply_keep(g_strdup_printf("GC(%" PRIu64 ")", pause->id)),
                          .id = (int64_t)number};
        print_heap_row(out, in_bytes, &pause->before, about);
        about.subject = TOOL_SUBJECT_AFTER_COLLECTION;
        print_heap_row(out, in_bytes, &pause->after, about);
    }
    print_heap_row(out, in_bytes, &(HeapSnapshot){heap_usage(), metaspace_used(), *pause_totals()},
                   (ToolLine){.subject = TOOL_SUBJECT_NOW});
}
