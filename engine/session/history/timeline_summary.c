#include "engine/session/history/timeline_summary.h"

#include "engine/protocol/event_kinds.h"
#include "engine/session/history/folds.h"
#include "engine/session/history/lock.h"

enum {
    MAX_ENTRIES = 40000,
    MERGED_BINS = 4000,
};

struct TimelineSummary {
    GMutex lock;
    GArray *marks;
    GArray *samples;
    GArray *folds;
    GStringChunk *names;
    gint64 oldest;
    gint64 newest;
    gboolean ended;
    gint64 history_bytes;
};

typedef struct {
    gint64 from;
    gint64 to;
    int count;
    const GArray *folds; /* the scale on which they are equally wide */
} Bins;

TimelineSummary *timeline_summary_new(void)
{
    TimelineSummary *summary = g_new0(TimelineSummary, 1);
    g_mutex_init(&summary->lock);
    summary->marks = g_array_new(FALSE, FALSE, sizeof(TimelineMark));
    summary->samples = g_array_new(FALSE, FALSE, sizeof(HeapSample));
    summary->folds = folds_new();
    summary->names = g_string_chunk_new(4096);
    return summary;
}

void timeline_summary_free(TimelineSummary *summary)
{
    g_array_unref(summary->marks);
    g_array_unref(summary->samples);
    g_array_unref(summary->folds);
    g_string_chunk_free(summary->names);
    g_mutex_clear(&summary->lock);
    g_free(summary);
}

void timeline_summary_reset(TimelineSummary *summary)
{
    timeline_summary_set_span(summary, 0, 0, FALSE, 0);
    LOCK(&summary->lock);
    g_array_set_size(summary->marks, 0);
    g_array_set_size(summary->samples, 0);
    g_array_set_size(summary->folds, 0);
    g_string_chunk_clear(summary->names);
}

/* -1 for a step outside the range. */
static int bin_of(Bins bins, gint64 step)
{
    if (step < bins.from || step > bins.to)
        return -1;
    double start = folds_position(bins.folds, bins.from);
    double length = folds_position(bins.folds, bins.to + 1) - start;
    return (int)((folds_position(bins.folds, step) - start) / length * bins.count);
}

/* In each bin, the first mark of a family stands for them all. */
static GArray *merge_marks(const GArray *marks, Bins bins)
{
    GArray *merged = g_array_new(FALSE, FALSE, sizeof(TimelineMark));
    int current_bin = -1;
    guint bin_start = 0;
    for (guint i = 0; i < marks->len; i++) {
        const TimelineMark *mark = &g_array_index(marks, TimelineMark, i);
        int bin = bin_of(bins, mark->at.step);
        if (bin < 0)
            continue;
        if (bin != current_bin)
            bin_start = merged->len;
        current_bin = bin;
        guint kin = bin_start;
        while (kin < merged->len &&
               !event_kinds_share_family(g_array_index(merged, TimelineMark, kin).kind, mark->kind))
            kin++;
        if (kin < merged->len)
            g_array_index(merged, TimelineMark, kin).count += mark->count;
        else
            g_array_append_val(merged, *mark);
    }
    return merged;
}

/* Each bin keeps its lowest and highest sample, so the teeth of the curve survive. */
static GArray *merge_samples(const GArray *samples, Bins bins)
{
    GArray *merged = g_array_new(FALSE, FALSE, sizeof(HeapSample));
    const HeapSample *end = (const HeapSample *)samples->data + samples->len;
    for (const HeapSample *next = (const HeapSample *)samples->data; next < end;) {
        const HeapSample *low = next;
        const HeapSample *high = next;
        int bin = bin_of(bins, next->step);
        for (; next < end && bin_of(bins, next->step) == bin; next++) {
            low = next->used < low->used ? next : low;
            high = next->used >= high->used ? next : high;
        }
        if (bin < 0)
            continue;
        g_array_append_vals(merged, MIN(low, high), 1);
        if (low != high)
            g_array_append_vals(merged, MAX(low, high), 1);
    }
    return merged;
}

static void keep_small(GArray **entries, GArray *(*merge)(const GArray *, Bins), gint64 newest)
{
    if ((*entries)->len < MAX_ENTRIES)
        return;
    g_autoptr(GArray) all = *entries;
    *entries = merge(all, (Bins){0, newest, MERGED_BINS, NULL});
}

void timeline_summary_add(TimelineSummary *summary, const AgentReport *report)
{
    LOCK(&summary->lock);
    FOR_EACH_ITEM(reported, report->marks) {
        TimelineMark mark = *reported;
        mark.label = g_string_chunk_insert_const(summary->names, mark.label);
        g_array_append_val(summary->marks, mark);
    }
    g_array_append_vals(summary->samples, report->heap.items, report->heap.count);
    folds_add(summary->folds, report->library_spans);
    /* Folding a part of a long run would distort it, so only its start-up stays folded. */
    if (report->spans_ended)
        g_array_set_size(summary->folds, MIN(summary->folds->len, 1));
    keep_small(&summary->marks, merge_marks, report->step);
    keep_small(&summary->samples, merge_samples, report->step);
}

void timeline_summary_set_span(TimelineSummary *summary, gint64 oldest, gint64 newest,
                               gboolean ended, gint64 history_bytes)
{
    LOCK(&summary->lock);
    summary->oldest = oldest;
    summary->newest = newest;
    summary->ended = ended;
    summary->history_bytes = history_bytes;
}

Timeline *timeline_summary_read(TimelineSummary *summary, gint64 from, gint64 to, int bins,
                                gboolean folded)
{
    LOCK(&summary->lock);
    Bins range = {MAX(from, 0), MIN(to, summary->newest), MAX(bins, 1),
                  folded ? summary->folds : NULL};
    g_autoptr(GArray) marks = merge_marks(summary->marks, range);
    g_autoptr(GArray) samples = merge_samples(summary->samples, range);

    g_auto(Arena) scratch = {0};
    return MESSAGE_NEW(Timeline, .oldest = summary->oldest, .newest = summary->newest,
                       .ended = summary->ended, .history_bytes = summary->history_bytes,
                       .marks = {(TimelineMark *)marks->data, marks->len},
                       .heap = {(HeapSample *)samples->data, samples->len},
                       .library_spans = folds_spans(range.folds, &scratch));
}
