#include "ui/pages/heap/costs.h"

#include "ui/pages/heap/areas.h"
#include "ui/pages/heap/tabs.h"
#include "ui/words/names.h"

#include <math.h>

enum {
    LINE = 18,
    LOWEST_ROW = 62,
    TALLEST_ROW = 150,
    WIDEST_NAME = 128,
    WIDEST_MEASURE = 150,
    NARROWEST_MEASURE = 120,
};

typedef enum {
    LONGEST,
    WORK,
    THROUGHPUT,
    FOOTPRINT,
    MEASURE_COUNT,
} Measure;

static const struct {
    const char *title, *help;
    Hue hue;
} measures[] = {
    {N_("Longest pause"), N_("Latency: the longest that the program had to wait at a time."),
     HUE_ENGINE},
    {N_("Total work"),
     N_("The processor time of all the collector's threads, in pauses and beside the program. "
        "Barriers are not counted."),
     HUE_LOADER},
    {N_("Throughput"),
     N_("The program's share of the time. Concurrent work takes turns with it on one processor; "
        "a pause's workers are timed as if each had its own."),
     HUE_THREAD},
    {N_("Footprint"), N_("The most memory that the heap took, with any space that is kept empty."),
     HUE_HEAP},
};

/* The largest of each, over all rows. */
typedef struct {
    double time, measures[MEASURE_COUNT];
} Scales;

static double value_of(const CostsReply *costs, Measure measure)
{
    switch (measure) {
    case LONGEST:
        return (double)costs->longest;
    case WORK:
        return (double)(costs->pause_work + costs->concurrent_work);
    case THROUGHPUT:
        return costs->time ? (double)costs->program_time / (double)costs->time : 1;
    default:
        return (double)costs->footprint;
    }
}

static const char *time_text(Scene *scene, double nanos)
{
    if (nanos < 1e6)
        return scene_format(scene, "%.0f µs", nanos / 1e3);
    return nanos < 1e9 ? scene_format(scene, nanos < 1e7 ? "%.2f ms" : "%.1f ms", nanos / 1e6)
                       : scene_format(scene, "%.2f s", nanos / 1e9);
}

static const char *figure_text(Scene *scene, const CostsReply *costs, Measure measure)
{
    double value = value_of(costs, measure);
    if (measure == THROUGHPUT)
        return scene_format(scene, "%.1f%%", value * 100);
    return measure == FOOTPRINT ? scene_size(scene, costs->footprint) : time_text(scene, value);
}

static const char *detail_text(Scene *scene, const CostsReply *costs, Measure measure)
{
    switch (measure) {
    case LONGEST:
        /* Translators: how many pauses there were, and how many of them were full collections. */
        return scene_format(
            scene, ngettext("%s pause, %s full", "%s pauses, %s full", costs->pauses),
            scene_count(scene, costs->pauses), scene_count(scene, costs->full_pauses));
    case WORK:
        return scene_format(scene, _("%.0f%% concurrent"),
                            100 * (double)costs->concurrent_work / MAX(value_of(costs, WORK), 1));
    case THROUGHPUT:
        return scene_format(scene, _("of a %s run"), time_text(scene, (double)costs->time));
    default:
        return scene_format(scene, _("peak use %s"), scene_size(scene, costs->most_used));
    }
}

/* All have ended. Of those that did not fail, no other is better, and some other is worse. */
static bool is_best(const CostsRow *rows, gsize count, const CostsRow *row, Measure measure)
{
    bool beats_any = false;
    for (const CostsRow *other = rows; other < rows + count; other++) {
        double lead = value_of(other->costs, measure) - value_of(row->costs, measure);
        lead = measure == THROUGHPUT ? -lead : lead;
        if (other->progress || (other->failure ? other == row : lead < 0))
            return false;
        beats_any |= !other->failure && lead > 0;
    }
    return beats_any;
}

/* The heap's size as a pale band, and its use in front of that. */
static void add_memory(Scene *scene, Rect plot, const CostsReply *costs, const Scales *scales)
{
    g_autoptr(GArray) size = g_array_new(false, false, sizeof(Point));
    g_autoptr(GArray) use = g_array_new(false, false, sizeof(Point));
    double per_byte = plot.height / scales->measures[FOOTPRINT], floor = rect_bottom(plot);
    double x = plot.x, last_used = 0;
    FOR_EACH_ITEM(slice, costs->slices) {
        if (!slice->footprint)
            continue;
        double time = MIN((double)slice_index * (double)costs->slice_time, (double)costs->time);
        x = plot.x + time / scales->time * plot.width;
        if (size->len == 0) {
            g_array_append_vals(size, &(Point){x, floor}, 1);
            g_array_append_vals(use, &(Point){x, floor}, 1);
        }
        g_array_append_vals(size, &(Point){x, floor - (double)slice->footprint * per_byte}, 1);
        /* A slice keeps no order, so its use is drawn from the end that is nearer the last. */
        double ends[] = {(double)slice->least_used, (double)slice->most_used};
        bool falls = slice->longest > 0 || fabs(ends[1] - last_used) < fabs(ends[0] - last_used);
        for (int i = 0; i < 2; i++) {
            last_used = ends[i != falls];
            g_array_append_vals(use, &(Point){x, floor - last_used * per_byte}, 1);
        }
    }
    if (size->len == 0)
        return;
    g_array_append_vals(size, &(Point){x, floor}, 1);
    g_array_append_vals(use, &(Point){x, floor}, 1);
    scene_path(scene, NULL, (Point *)size->data, (int)size->len, STYLE(.fill = TINT(HUE_HEAP)));
    scene_path(scene, NULL, (Point *)use->data, (int)use->len, STYLE(.fill = SOFT(HUE_HEAP)));
}

static void add_pauses(Scene *scene, Rect plot, const CostsRow *row, const Scales *scales)
{
    double per_nano = plot.width / scales->time;
    FOR_EACH_ITEM(slice, row->costs->slices) {
        double nanos = (double)slice->longest;
        if (!slice->longest)
            continue;
        double x = plot.x + (double)slice_index * (double)row->costs->slice_time * per_nano;
        double height = MAX(nanos / scales->measures[LONGEST] * plot.height, 2);
        bool stands_out = slice->is_full || !slice->collection;
        Shape *bar = scene_box(
            scene, NULL, (Rect){x, rect_bottom(plot) - height, MAX(nanos * per_nano, 2), height},
            STYLE(.fill = INK(stands_out ? HUE_ALERT : HUE_ENGINE)));
        const char *format = !slice->collection ? _("An allocation stall of %s")
                             : slice->is_full   ? _("A full collection of %s")
                                                : _("A pause of %s");
        bar->tooltip = scene_format(scene, format, time_text(scene, nanos));
        if (slice->collection)
            bar->link =
                scene_format(scene, "%s%" G_GINT64_FORMAT, row->pause_link, slice->collection);
    }
}

/* Memory above, and pauses below it. */
static void add_timeline(Scene *scene, Rect rect, const CostsRow *row, const Scales *scales)
{
    add_memory(scene, cut_top(&rect, round(rect.height * 0.45), 3), row->costs, scales);
    add_pauses(scene, rect, row, scales);
    scene_path(scene, NULL,
               (Point[]){{rect.x, rect_bottom(rect)}, {rect_right(rect), rect_bottom(rect)}}, 2,
               STYLE(.stroke = COLOUR_FAINT));
}

static void add_key(Scene *scene, Rect *line, Colour colour, const char *text)
{
    double width = text_width(FONT_SMALL, text) + 1;
    if (line->width < width + 14)
        return;
    scene_box(scene, NULL, rect_inset(cut_left(line, 10, 4), 0, 4), STYLE(.fill = colour));
    scene_text(scene, NULL, cut_left(line, width, GAP), STYLE(.font = FONT_SMALL), text);
}

static void add_keys(Scene *scene, Rect line, const Scales *scales)
{
    const char *end = scene_format(scene, "0 – %s", time_text(scene, scales->time));
    scene_text(scene, "costs/span", cut_right(&line, text_width(FONT_SMALL, end) + 1, GAP),
               STYLE(.font = FONT_SMALL, .fill = COLOUR_DIM), end);
    add_key(scene, &line, SOFT(HUE_HEAP), _("Heap in use"));
    add_key(scene, &line, INK(HUE_ENGINE), C_("of a collector", "Pause"));
    add_key(scene, &line, INK(HUE_ALERT), _("Full collection or stall"));
}

static void add_measure_title(Scene *scene, Rect line, Measure measure)
{
    scene_text(scene, scene_format(scene, "costs/title/%d", measure), line,
               STYLE(.font = FONT_LABEL, .fill = INK(measures[measure].hue)),
               _(measures[measure].title))
        ->tooltip = _(measures[measure].help);
}

static void add_value(Scene *scene, Rect *cell, const CostsRow *row, Measure measure, Font font,
                      bool wins)
{
    const CostsReply *costs = row->costs;
    const char *value = figure_text(scene, costs, measure);
    scene_text(scene, scene_format(scene, "costs/%s/%d", row->collector, measure),
               cut_top(cell, font == FONT_LARGE ? 26 : LINE, 0), STYLE(.font = font),
               wins ? scene_format(scene, _("%s, best"), value) : value);
    scene_text(scene, NULL, cut_top(cell, LINE, 2), STYLE(.font = FONT_SMALL, .fill = COLOUR_DIM),
               detail_text(scene, costs, measure));
}

/* One run has nothing to be measured against, so its figures stand above its timeline. */
static void add_single(Scene *scene, Rect rect, const CostsRow *row, const Scales *scales)
{
    scene_box(scene, "costs/card", rect, STYLE(.fill = COLOUR_CARD, .radius = 6));
    rect = rect_inset(rect, CARD_PADDING, 6);
    Rect figures = cut_top(&rect, 2 * LINE + 26, 4);
    double width = (figures.width + GAP) / MEASURE_COUNT - GAP;
    for (Measure measure = 0; measure < MEASURE_COUNT; measure++) {
        Rect cell = cut_left(&figures, width, GAP);
        add_measure_title(scene, cut_top(&cell, LINE, 0), measure);
        add_value(scene, &cell, row, measure, FONT_LARGE, false);
    }
    if (rect.height > 3 * LINE)
        add_keys(scene, cut_bottom(&rect, LINE, 4), scales);
    if (rect.height > LINE)
        add_timeline(scene, rect, row, scales);
}

static double measure_width(Rect rect)
{
    return CLAMP(rect.width / 8.5, NARROWEST_MEASURE, WIDEST_MEASURE);
}

static void add_run(Scene *scene, Rect rect, const CostsRow *rows, gsize count, const CostsRow *row,
                    const Scales *scales)
{
    const CostsReply *costs = row->costs;
    scene_box(scene, scene_format(scene, "costs/%s", row->collector), rect,
              STYLE(.fill = COLOUR_CARD, .radius = 6));
    Rect rest = rect_inset(rect, CARD_PADDING, 5);
    Rect name = cut_left(&rest, WIDEST_NAME, GAP);
    name.y += (name.height - 2 * LINE - 10) / 2;
    scene_text(scene, NULL, cut_top(&name, LINE, 0), STYLE(.font = FONT_LABEL),
               collector_title(row->collector));
    const char *state = row->failure ?: row->progress;
    if (state)
        scene_text(scene, NULL, cut_top(&name, LINE, 0),
                   STYLE(.font = FONT_SMALL, .fill = row->failure ? INK(HUE_ALERT) : COLOUR_DIM),
                   state)
            ->tooltip = scene_format(scene, "%s", state);
    for (int measure = MEASURE_COUNT; measure-- > 0;) {
        Rect cell = cut_right(&rest, measure_width(rect), GAP);
        cell.y += (cell.height - 2 * LINE - 10) / 2;
        bool wins = is_best(rows, count, row, measure);
        add_value(scene, &cell, row, measure, wins ? FONT_LABEL : FONT_SMALL, wins);
        double share = value_of(costs, measure) / scales->measures[measure];
        scene_box(scene, scene_format(scene, "costs/%s/%d/bar", row->collector, measure),
                  (Rect){cell.x, cell.y, MAX(share * cell.width, 2), 8},
                  STYLE(.fill = wins ? INK(measures[measure].hue) : SOFT(measures[measure].hue),
                        .radius = 2));
    }
    if (rest.width > LINE)
        add_timeline(scene, rest, row, scales);
}

static void add_several(Scene *scene, Rect rect, View *view, const CostsRow *rows, gsize count,
                        const Scales *scales)
{
    Rect heading = rect_inset(cut_top(&rect, LINE, 6), CARD_PADDING, 0);
    cut_left(&heading, WIDEST_NAME, GAP);
    for (int measure = MEASURE_COUNT; measure-- > 0;)
        add_measure_title(scene, cut_right(&heading, measure_width(rect), GAP), measure);
    add_keys(scene, heading, scales);

    double height = CLAMP(floor((rect.height + 4) / (double)count), LOWEST_ROW, TALLEST_ROW);
    scene_begin_viewport(scene, "costs", rect);
    for (gsize i = 0; i < count; i++)
        add_run(scene, (Rect){rect.x, rect.y + (double)i * height, rect.width, height - 4}, rows,
                count, &rows[i], scales);
    view_end_viewport(view, scene, NULL);
}

void add_costs(Scene *scene, Rect rect, View *view, const CostsRow *rows, gsize count)
{
    Scales scales = {1, {1, 1, 1, 1}};
    for (const CostsRow *row = rows; row < rows + count; row++) {
        scales.time = MAX(scales.time, (double)row->costs->time);
        for (Measure measure = 0; measure < MEASURE_COUNT; measure++)
            scales.measures[measure] = MAX(scales.measures[measure], value_of(row->costs, measure));
    }
    if (count == 1)
        add_single(scene, rect, rows, &scales);
    else
        add_several(scene, rect, view, rows, count, &scales);
}

static void add_costs_tab(Scene *scene, Rect rect, View *view)
{
    if (heap_reply(view)->costs)
        add_costs(scene, rect, view,
                  &(CostsRow){.collector = heap_reply(view)->costs->collector,
                              .costs = heap_reply(view)->costs,
                              .pause_link = LINK_GO "gc.start#"},
                  1);
}

const HeapTab costs_tab = {.name = "costs", .title = N_("Costs"), .add = add_costs_tab};
