#include "ui/pages/timeline.h"

#include "engine/session/history/folds.h"
#include "ui/words/names.h"

#include <math.h>

enum {
    SIDE = 8,
    FOLD = 16,
    MARK_HEIGHT = 11,
    NARROWEST_BAND = 3,
    NARROWEST_SPAN = 20
};

/* The positions at the left and right ends, on the scale of the folds, and the room between. */
typedef struct {
    GArray *folds;
    double from, to;
    Rect rect;
} Axis;

static void axis_clear(Axis *axis)
{
    g_array_unref(axis->folds);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Axis, axis_clear)

static gint64 newest_step(const View *view)
{
    return MAX(record_int(view->timeline, "newest", 0), record_int(view->overview, "step", 0));
}

/* While the run grows, the axis has a round length, so that it seldom has to change. */
static double whole_length(const View *view, const GArray *folds)
{
    double length = MAX(folds_position(folds, newest_step(view)), 1), unit = NARROWEST_SPAN / 2.0;
    if (record_bool(view->timeline, "ended"))
        return length;
    while (unit * 10 <= length)
        unit *= 10;
    return (floor(length / unit) + 1) * unit;
}

static Axis axis_of(const View *view, const Scene *scene)
{
    Axis axis = {.folds = folds_new(),
                 .rect = rect_inset((Rect){0, 0, scene->width, scene->height}, SIDE, 0)};
    cut_left(&axis.rect, FOLD, 0);
    folds_read(axis.folds, view->timeline);
    axis.from = folds_position(axis.folds, view_get_int(view, "timeline.from", 0));
    axis.to = view_get(view, "timeline.to", NULL)
                  ? folds_position(axis.folds, view_get_int(view, "timeline.to", 0))
                  : whole_length(view, axis.folds);
    return axis;
}

static double x_of(const Axis *axis, gint64 step)
{
    double fraction = (folds_position(axis->folds, step) - axis->from) / (axis->to - axis->from);
    return axis->rect.x + axis->rect.width * CLAMP(fraction, -0.1, 1.1);
}

static double position_at(const Axis *axis, double x)
{
    return axis->from +
           CLAMP((x - axis->rect.x) / axis->rect.width, 0, 1) * (axis->to - axis->from);
}

static void add_heap_curve(Scene *scene, const Axis *axis, GVariant *timeline, gint64 newest)
{
    gint64 most = 1;
    FOR_EACH_ITEM(sample, timeline, "heap")
        most = MAX(most, MAX(record_int(sample, "used", 0), record_int(sample, "capacity", 0) / 4));
    double floor = rect_bottom(axis->rect), height = axis->rect.height - MARK_HEIGHT - 7;
    g_autoptr(GArray) points = g_array_new(FALSE, FALSE, sizeof(Point));
    Point point = {0};
    FOR_EACH_ITEM(sample, timeline, "heap") {
        point = (Point){x_of(axis, record_int(sample, "step", 0)), floor};
        if (sample_index == 0)
            g_array_append_val(points, point);
        point.y -= height * (double)record_int(sample, "used", 0) / (double)most;
        g_array_append_val(points, point);
    }
    if (points->len == 0)
        return;
    double end = x_of(axis, newest);
    g_array_append_vals(points, (Point[]){{end, point.y}, {end, floor}}, 2);
    scene_path(scene, "timeline/heap", (Point *)points->data, (int)points->len,
               STYLE(.fill = SOFT(HUE_HEAP), .fade = 0.2));
}

/* Each family has a shape as well as a colour: `lift` and `height` place it in the row of marks. */
static const struct {
    const char *family;
    Hue hue;
    double lift, height, width, radius;
} families[] = {
    {"gc", HUE_HEAP, 0, MARK_HEIGHT, 3, 0}, {"exception", HUE_ALERT, 2, 8, 8, 4},
    {"thread", HUE_THREAD, 7, 4, 9, 1},     {"jit", HUE_ENGINE, 2, 7, 7, 0},
    {"", HUE_LOADER, 0, 7, 3, 1.5},
};

static void add_mark(Scene *scene, const Axis *axis, GVariant *mark)
{
    const char *kind = record_string(mark, "kind", "");
    gint64 step = record_int(mark, "step", 0), count = record_int(mark, "count", 1);
    guint i = 0;
    while (!g_str_has_prefix(kind, families[i].family))
        i++;
    double x = round(x_of(axis, step));
    const char *link = scene_format(scene, "go:%" G_GINT64_FORMAT ".%d", step,
                                    (int)record_int(mark, "substep", 0));
    Shape *target = scene_box(scene, link, (Rect){x - 4, 0, 9, MARK_HEIGHT + 6}, (Style){0});
    target->link = link;
    target->tooltip = scene_format(scene, count > 1 ? "%s  %s  (+%s)" : "%s  %s", event_title(kind),
                                   record_string(mark, "label", ""), scene_count(scene, count - 1));
    scene_box(scene, NULL,
              (Rect){x - floor(families[i].width / 2), 3 + families[i].lift, families[i].width,
                     families[i].height},
              STYLE(.fill = INK(families[i].hue), .radius = families[i].radius));
}

static void add_unavailable(Scene *scene, const char *id, double left, double right,
                            const char *why)
{
    if (right - left >= 1)
        scene_box(scene, id, (Rect){left, 0, right - left, scene->height},
                  STYLE(.fill = TINT(HUE_NEUTRAL)))
            ->tooltip = why;
}

static void add_folds(Scene *scene, const Axis *axis)
{
    for (guint i = 0; i < axis->folds->len; i++) {
        const Fold *fold = &g_array_index(axis->folds, Fold, i);
        double left = x_of(axis, fold->from), width = x_of(axis, fold->to) - left;
        if (width >= NARROWEST_BAND)
            scene_box(scene, scene_format(scene, "timeline/fold:%u", i),
                      (Rect){left, MARK_HEIGHT + 6, width, scene->height - MARK_HEIGHT - 10},
                      STYLE(.fill = SOFT(HUE_NEUTRAL), .radius = 3, .fade = 0.55))
                ->tooltip = scene_format(scene, _("%s steps in the library, folded"),
                                         scene_count(scene, fold->to - fold->from));
    }
}

static void add_fold_button(Scene *scene, const View *view)
{
    Rect rect = {0, 0, FOLD, scene->height};
    Shape *fold = scene_box(scene, "timeline/fold", rect, STYLE(.fill = TINT(HUE_LOADER)));
    fold->link = "toggle:timeline.whole";
    fold->tooltip = _("Fold or unfold the library's steps");
    scene_text(scene, NULL, rect,
               STYLE(.fill = INK(HUE_LOADER), .font = FONT_HEADING, .align = ALIGN_CENTRE),
               view_flag(view, "timeline.whole") ? "›" : "‹");
}

static void build(Scene *scene, Rect bounds, View *view)
{
    g_auto(Axis) axis = axis_of(view, scene);
    GVariant *timeline = view->timeline;
    gint64 oldest = record_int(view->timeline, "oldest", 0), newest = newest_step(view);
    if (oldest > 0)
        add_unavailable(scene, "timeline/dropped", 0, x_of(&axis, oldest),
                        _("This part of the history was dropped to save memory"));
    if (!record_bool(view->timeline, "ended"))
        add_unavailable(scene, "timeline/future", x_of(&axis, newest), scene->width,
                        _("The program has not run this far"));
    add_folds(scene, &axis);
    add_heap_curve(scene, &axis, timeline, newest);
    FOR_EACH_ITEM(mark, timeline, "marks")
        add_mark(scene, &axis, mark);

    add_fold_button(scene, view);
    gint64 step = view_get_int(view, "timeline.dragged", record_int(view->overview, "step", 0));
    scene->summary = scene_format(scene, _("At step %s of the %s that have run"),
                                  scene_count(scene, step), scene_count(scene, newest));
    scene_box(scene, "timeline/now", (Rect){round(x_of(&axis, step)) - 1, 0, 3, scene->height},
              STYLE(.fill = INK(HUE_THREAD), .radius = 1));
    if (view_get(view, "timeline.to", NULL)) {
        const char *text = scene_format(scene, "%s – %s  ×",
                                        scene_count(scene, view_get_int(view, "timeline.from", 0)),
                                        scene_count(scene, view_get_int(view, "timeline.to", 0)));
        Rect corner = {rect_right(axis.rect) - pill_width(text), scene->height - 21,
                       pill_width(text), 18};
        add_pill(scene, "timeline/whole", corner, HUE_NEUTRAL, text, false, "whole")->tooltip =
            _("Show the whole run");
    }
}

static void show_whole_run(View *view)
{
    view_set(view, "timeline.from", NULL);
    view_set(view, "timeline.to", NULL);
}

static bool activate(View *view, const char *link)
{
    if (!g_str_equal(link, "whole"))
        return false;
    show_whole_run(view);
    view_changed(view);
    return true;
}

static bool wheel(View *view, const Scene *scene, Point point, double amount)
{
    g_auto(Axis) axis = axis_of(view, scene);
    double factor = pow(1.5, amount), pivot = position_at(&axis, point.x);
    double whole = whole_length(view, axis.folds);
    double start = MAX(pivot - (pivot - axis.from) * factor, 0);
    double end = MIN(pivot + (axis.to - pivot) * factor, whole);
    gint64 from = folds_step(axis.folds, start), to = folds_step(axis.folds, end);
    if (start == 0 && end == whole) {
        show_whole_run(view);
    } else if (to - from >= NARROWEST_SPAN || (amount > 0 && to > from)) {
        view_set_int(view, "timeline.from", from);
        view_set_int(view, "timeline.to", to);
    }
    view_changed(view);
    return true;
}

/* The cursor follows the pointer at once; the picture follows as fast as the engine can. */
static bool drag(View *view, const Scene *scene, Point start, Point point)
{
    g_auto(Axis) axis = axis_of(view, scene);
    gint64 step = folds_step(axis.folds, position_at(&axis, point.x));
    step = CLAMP(step, record_int(view->timeline, "oldest", 0), newest_step(view));
    view_set_int(view, "timeline.dragged", step);
    view_move(view, request_go_to_step(step, 0));
    return true;
}

const Page timeline_page = {
    .name = "timeline",
    .title = N_("Timeline"),
    .build = build,
    .activate = activate,
    .wheel = wheel,
    .drag = drag,
};
