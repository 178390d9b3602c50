#include "engine/session/history/timeline_summary.h"

#include "engine/session/history/folds.h"
#include "engine/session/history/lock.h"

enum {
    MAX_ENTRIES = 40000,
    MERGED_BINS = 4000,
};

typedef struct {
    Moment at;
    gint64 count;
    const char *kind; /* both live in TimelineSummary.names */
    const char *label;
} Mark;

typedef struct {
    gint64 step;
    gint64 used;
    gint64 capacity;
} Sample;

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
    summary->marks = g_array_new(FALSE, FALSE, sizeof(Mark));
    summary->samples = g_array_new(FALSE, FALSE, sizeof(Sample));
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

static gboolean same_family(const char *a, const char *b)
{
    return strncmp(a, b, strcspn(a, ".") + 1) == 0;
}

/* In each bin, the first mark of a family stands for them all. */
static GArray *merge_marks(const GArray *marks, Bins bins)
{
    GArray *merged = g_array_new(FALSE, FALSE, sizeof(Mark));
    int current_bin = -1;
    guint bin_start = 0;
    for (guint i = 0; i < marks->len; i++) {
        const Mark *mark = &g_array_index(marks, Mark, i);
        int bin = bin_of(bins, mark->at.step);
        if (bin < 0)
            continue;
        if (bin != current_bin)
            bin_start = merged->len;
        current_bin = bin;
        guint kin = bin_start;
        while (kin < merged->len && !same_family(g_array_index(merged, Mark, kin).kind, mark->kind))
            kin++;
        if (kin < merged->len)
            g_array_index(merged, Mark, kin).count += mark->count;
        else
            g_array_append_val(merged, *mark);
    }
    return merged;
}

/* Each bin keeps its lowest and highest sample, so the teeth of the curve survive. */
static GArray *merge_samples(const GArray *samples, Bins bins)
{
    GArray *merged = g_array_new(FALSE, FALSE, sizeof(Sample));
    const Sample *end = (const Sample *)samples->data + samples->len;
    for (const Sample *next = (const Sample *)samples->data; next < end;) {
        const Sample *low = next;
        const Sample *high = next;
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

void timeline_summary_add(TimelineSummary *summary, GVariant *message)
{
    LOCK(&summary->lock);
    g_autoptr(GVariant) marks = record_get(message, "marks");
    for (gsize i = 0; i < record_list_length(marks); i++) {
        g_autoptr(GVariant) item = record_list_item(marks, i);
        Mark mark = {
            moment_of(item),
            record_int(item, "count", 1),
            g_string_chunk_insert_const(summary->names, record_string(item, "kind", "")),
            g_string_chunk_insert_const(summary->names, record_string(item, "label", "")),
        };
        g_array_append_val(summary->marks, mark);
    }
    g_autoptr(GVariant) samples = record_get(message, "heap");
    for (gsize i = 0; i < record_list_length(samples); i++) {
        g_autoptr(GVariant) item = record_list_item(samples, i);
        Sample sample = {record_int(item, "step", 0), record_int(item, "used", 0),
                         record_int(item, "capacity", 0)};
        g_array_append_val(summary->samples, sample);
    }
    folds_read(summary->folds, message);
    /* Folding a part of a long run would distort it, so only its start-up stays folded. */
    if (record_bool(message, "outgrown"))
        g_array_set_size(summary->folds, MIN(summary->folds->len, 1));
    keep_small(&summary->marks, merge_marks, moment_of(message).step);
    keep_small(&summary->samples, merge_samples, moment_of(message).step);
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

static void put_marks(Record *reply, const GArray *marks)
{
    RecordList list = RECORD_LIST_INIT;
    for (guint i = 0; i < marks->len; i++) {
        const Mark *mark = &g_array_index(marks, Mark, i);
        Record record = RECORD_INIT;
        record_put_moment(&record, mark->at);
        record_put_string(&record, "kind", mark->kind);
        record_put_string(&record, "label", mark->label);
        record_put_int(&record, "count", mark->count);
        record_list_add(&list, record_end(&record));
    }
    record_put_list(reply, "marks", &list);
}

static void put_samples(Record *reply, const GArray *samples)
{
    RecordList list = RECORD_LIST_INIT;
    for (guint i = 0; i < samples->len; i++) {
        const Sample *sample = &g_array_index(samples, Sample, i);
        Record record = RECORD_INIT;
        record_put_int(&record, "step", sample->step);
        record_put_int(&record, "used", sample->used);
        record_put_int(&record, "capacity", sample->capacity);
        record_list_add(&list, record_end(&record));
    }
    record_put_list(reply, "heap", &list);
}

GVariant *timeline_summary_read(TimelineSummary *summary, gint64 from, gint64 to, int bins,
                                gboolean folded)
{
    LOCK(&summary->lock);
    Bins range = {MAX(from, 0), MIN(to, summary->newest), MAX(bins, 1),
                  folded ? summary->folds : NULL};
    g_autoptr(GArray) marks = merge_marks(summary->marks, range);
    g_autoptr(GArray) samples = merge_samples(summary->samples, range);

    Record reply = RECORD_INIT;
    record_put_int(&reply, "oldest", summary->oldest);
    record_put_int(&reply, "newest", summary->newest);
    record_put_bool(&reply, "ended", summary->ended);
    record_put_int(&reply, "history_bytes", summary->history_bytes);
    put_marks(&reply, marks);
    put_samples(&reply, samples);
    folds_put(range.folds, &reply);
    return g_variant_ref_sink(record_end(&reply));
}
