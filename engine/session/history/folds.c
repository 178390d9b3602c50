#include "engine/session/history/folds.h"

GArray *folds_new(void)
{
    return g_array_new(FALSE, FALSE, sizeof(Fold));
}

void folds_add(GArray *folds, LibrarySpanList spans)
{
    FOR_EACH_ITEM(span, spans) {
        Fold fold = {.from = span->from, .to = span->to};
        if (fold.to <= fold.from)
            continue;
        if (folds->len > 0 && g_array_index(folds, Fold, folds->len - 1).from == fold.from)
            g_array_set_size(folds, folds->len - 1);
        fold.start = folds_position(folds, fold.from);
        fold.length = g_bit_storage(fold.to - fold.from) / 3.0;
        g_array_append_val(folds, fold);
    }
}

LibrarySpanList folds_spans(const GArray *folds, Arena *arena)
{
    LibrarySpanList spans = {0};
    for (guint i = 0; folds && i < folds->len; i++) {
        const Fold *fold = &g_array_index(folds, Fold, i);
        LIST_ADD(arena, spans, (LibrarySpan){fold->from, fold->to});
    }
    return spans;
}

/* The last fold that starts by this step and by this position; if none does, an empty one. */
static Fold last_fold(const GArray *folds, gint64 step, double position)
{
    guint low = 0, high = folds ? folds->len : 0;
    while (low < high) {
        guint middle = (low + high) / 2;
        const Fold *fold = &g_array_index(folds, Fold, middle);
        if (fold->from <= step && fold->start <= position)
            low = middle + 1;
        else
            high = middle;
    }
    return low > 0 ? g_array_index(folds, Fold, low - 1) : (Fold){0};
}

double folds_position(const GArray *folds, gint64 step)
{
    Fold fold = last_fold(folds, step, G_MAXDOUBLE);
    if (step >= fold.to || fold.length == 0)
        return fold.start + fold.length + (double)(step - fold.to);
    return fold.start + fold.length * (double)(step - fold.from) / (double)(fold.to - fold.from);
}

gint64 folds_step(const GArray *folds, double position)
{
    Fold fold = last_fold(folds, G_MAXINT64, position);
    double into = position - fold.start;
    if (into >= fold.length || fold.length == 0)
        return fold.to + (gint64)(into - fold.length + 0.5);
    return fold.from + (gint64)(into / fold.length * (double)(fold.to - fold.from) + 0.5);
}
