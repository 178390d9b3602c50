/* Charts of the run up to the moment on screen: each space's use, the ages, the work done. */
#include "engine/session/history/folds.h"
#include "ui/pages/heap/areas.h"
#include "ui/pages/heap/tabs.h"
#include "ui/words/names.h"

#include <math.h>

enum {
    AXIS_HEIGHT = 16,
    AGE_COUNT = 16,
};

static gint64 number_at(IntList numbers, gsize index)
{
    return index < numbers.count ? numbers.items[index] : 0;
}

/* Returns the room for the plot. */
static Rect add_chart(Scene *scene, Rect rect, const char *id, const char *title, const char *note)
{
    Rect plot =
        add_card(scene, rect, (Card){.id = id, .hue = HUE_HEAP, .title = title, .note = note});
    plot.height -= AXIS_HEIGHT + 3;
    scene_path(scene, NULL,
               (Point[]){{plot.x, rect_bottom(plot)}, {rect_right(plot), rect_bottom(plot)}}, 2,
               STYLE(.stroke = COLOUR_FAINT));
    return plot;
}

static void add_axis_label(Scene *scene, Rect plot, Align align, const char *text)
{
    scene_text(scene, NULL, (Rect){plot.x, rect_bottom(plot) + 2, plot.width, AXIS_HEIGHT},
               STYLE(.fill = COLOUR_DIM, .font = FONT_CODE_SMALL, .align = align), text);
}

/* As points of a position on the timeline's scale, and a number of bytes. */
static GArray *use_of_space(const View *view, const GArray *folds, gsize index, gsize space_count)
{
    gsize length = heap_reply(view)->use.count;
    const gint64 *table = heap_reply(view)->use.items;
    GArray *points = g_array_new(false, false, sizeof(Point));
    for (gsize row = 0; row + space_count < length; row += 1 + space_count)
        g_array_append_vals(
            points, &(Point){folds_position(folds, table[row]), (double)table[row + 1 + index]}, 1);
    return points;
}

typedef struct {
    const char *title;
    Style line;
} Series;

/* The halves of a copying heap swap their names, so over time they go by their places. */
static Series series_of(const SpaceRecord *space, gsize index)
{
    static const struct {
        const char *name;
        Hue hue;
        double width;
        bool dashed;
    } looks[] = {{"old", HUE_METHOD, 2.6, false},      {"s0", HUE_THREAD, 1.2, false},
                 {"s1", HUE_LOADER, 1.2, true},        {"survivor", HUE_THREAD, 1.2, false},
                 {"humongous", HUE_LOADER, 1.2, true}, {"large", HUE_LOADER, 1.2, true}};
    Series series = {space_title(space->name), {.stroke = INK(HUE_HEAP), .line_width = 2.6}};
    if (text_is(space->name, "from") || text_is(space->name, "to")) {
        series.title = index ? _("right half") : _("left half");
        series.line.stroke = INK(index ? HUE_THREAD : HUE_HEAP);
    }
    for (gsize i = 0; i < G_N_ELEMENTS(looks); i++)
        if (text_is(space->name, looks[i].name))
            series.line = STYLE(.stroke = INK(looks[i].hue), .line_width = looks[i].width,
                                .dashed = looks[i].dashed);
    return series;
}

static void add_series(Scene *scene, Rect *keys, Series series, const GArray *points)
{
    scene_path(scene, NULL, (Point *)points->data, (int)points->len, series.line);
    Rect key = cut_left(keys, 14, 4);
    scene_path(scene, NULL, (Point[]){{key.x, key.y + 8}, {key.x + 14, key.y + 8}}, 2, series.line);
    scene_text(scene, NULL, cut_left(keys, text_width(FONT_SMALL, series.title) + 1, 8),
               STYLE(.fill = series.line.stroke, .font = FONT_SMALL), series.title);
}

static void add_use_chart(Scene *scene, Rect rect, const View *view)
{
    const HeapRecord *heap = &view->overview->heap;
    g_autoptr(GArray) folds = folds_new();
    folds_add(folds, OR_EMPTY(Timeline, view->timeline)->library_spans);
    g_autoptr(GPtrArray) curves = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    double most = 1;
    FOR_EACH_ITEM(space, heap->spaces) {
        GArray *points = use_of_space(view, folds, space_index, heap->spaces.count);
        for (guint i = 0; i < points->len; i++)
            most = MAX(most, g_array_index(points, Point, i).y);
        g_ptr_array_add(curves, points);
    }
    Rect plot = add_chart(scene, rect, "chart/use", _("Use of each space"),
                          scene_format(scene, _("up to %s"), scene_size(scene, (gint64)most)));
    Rect keys = cut_top(&plot, 16, 4);
    gint64 now = view->overview->step, first = MIN(number_at(heap_reply(view)->use, 0), now);
    add_axis_label(scene, plot, ALIGN_LEFT, scene_count(scene, first));
    add_axis_label(scene, plot, ALIGN_RIGHT,
                   scene_format(scene, _("step %s"), scene_count(scene, now)));
    double left = folds_position(folds, first), span = folds_position(folds, now) + 1 - left;
    FOR_EACH_ITEM(space, heap->spaces) {
        GArray *points = curves->pdata[space_index];
        for (Point *point = (Point *)points->data; point < (Point *)points->data + points->len;
             point++)
            *point = (Point){plot.x + MIN((point->x - left) / span, 1) * plot.width,
                             rect_bottom(plot) - point->y / most * plot.height};
        if (!text_is(space->name, "free"))
            add_series(scene, &keys, series_of(space, space_index), points);
    }
}

static Shape *add_column(Scene *scene, Rect plot, gsize index, gsize count, double share,
                         Colour colour)
{
    double width = MIN(plot.width / (double)count, 26);
    double height = share > 0 ? MAX(share * plot.height, 1) : 0;
    return scene_box(scene, NULL,
                     (Rect){plot.x + (double)index * width, rect_bottom(plot) - height,
                            width > 3 ? width * 0.8 : width, height},
                     STYLE(.fill = colour));
}

static gint64 work_of(const CollectionRecord *collection)
{
    return collection->marked + collection->moved + collection->freed;
}

static void add_work_chart(Scene *scene, Rect rect, const View *view)
{
    gint64 most = 0;
    FOR_EACH_ITEM(collection, heap_reply(view)->history)
        most = MAX(most, work_of(collection));
    Rect plot = add_chart(scene, rect, "chart/work", _("Objects touched per collection"),
                          scene_format(scene, _("up to %s"), scene_count(scene, most)));
    add_axis_label(scene, plot, ALIGN_RIGHT,
                   scene_format(scene, _("collections so far: %s"),
                                scene_count(scene, heap_reply(view)->collections)));
    FOR_EACH_ITEM(collection, heap_reply(view)->history) {
        gint64 number = collection->number;
        Shape *column =
            add_column(scene, plot, collection_index, heap_reply(view)->history.count,
                       (double)work_of(collection) / (double)MAX(most, 1),
                       text_is(collection->collection, "young") ? SOFT(HUE_HEAP) : INK(HUE_HEAP));
        column->link = scene_format(scene, LINK_GO "gc.start#%" G_GINT64_FORMAT, number);
        column->tooltip = scene_format(scene, _("%s: %s marked, %s moved, %s swept"),
                                       scene_take(scene, numbered_collection_title(collection)),
                                       scene_count(scene, collection->marked),
                                       scene_count(scene, collection->moved),
                                       scene_count(scene, collection->freed));
    }
}

static void add_age_chart(Scene *scene, Rect rect, const View *view)
{
    gint64 most = 0;
    for (gsize age = 1; age < AGE_COUNT; age++)
        most = MAX(most, number_at(heap_reply(view)->ages, age));
    Rect plot = add_chart(scene, rect, "chart/ages", _("Survivors by age"),
                          scene_format(scene, _("up to %s"), scene_size(scene, most)));
    for (gsize age = 1; age < AGE_COUNT; age++) {
        gint64 bytes = number_at(heap_reply(view)->ages, age);
        bool is_due = (gint64)age >= heap_reply(view)->threshold;
        Shape *column =
            add_column(scene, plot, age - 1, AGE_COUNT - 1, (double)bytes / (double)MAX(most, 1),
                       is_due ? INK(HUE_METHOD) : INK(HUE_ENGINE));
        column->tooltip =
            scene_format(scene, is_due ? _("Age %d: %s, to be promoted next") : _("Age %d: %s"),
                         (int)age, scene_size(scene, bytes));
        if (age % 2)
            add_axis_label(
                scene,
                rect_inset((Rect){column->rect.x, plot.y, column->rect.width, plot.height}, -6, 0),
                ALIGN_CENTRE, scene_format(scene, "%zu", age));
    }
}

void add_charts_tab(Scene *scene, Rect rect, View *view)
{
    const HeapRecord *heap = &view->overview->heap;
    add_use_chart(scene, cut_left(&rect, round(rect.width * 0.6), GAP), view);
    if (heap_reply(view)->history.count == 0) {
        add_placeholder(scene, "chart/none", rect, _("No collection has finished yet."));
        return;
    }
    if (g_strv_contains(COLLECTORS("generational", "parallel", "cms", "regions"),
                        heap->collector ?: ""))
        add_age_chart(scene, cut_bottom(&rect, round(rect.height / 2 - 4), 8), view);
    add_work_chart(scene, rect, view);
}
