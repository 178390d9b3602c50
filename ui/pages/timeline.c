#include "ui/pages/timeline.h"

#include "engine/protocol/event_kinds.h"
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

static const Timeline *timeline_of(const View *view)
{
    return OR_EMPTY(Timeline, view->timeline);
}

static gint64 newest_step(const View *view)
{
    return MAX(timeline_of(view)->newest, view_moment(view).step);
}

/* While the run grows, the axis has a round length, so that it seldom has to change. */
static double whole_length(const View *view, const GArray *folds)
{
    double length = MAX(folds_position(folds, newest_step(view)), 1), unit = NARROWEST_SPAN / 2.0;
    if (timeline_of(view)->ended)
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
    folds_add(axis.folds, timeline_of(view)->library_spans);
    axis.from = folds_position(axis.folds, view_get_int(view, SETTING_TIMELINE_FROM, 0));
    axis.to = view_get(view, SETTING_TIMELINE_TO, NULL)
                  ? folds_position(axis.folds, view_get_int(view, SETTING_TIMELINE_TO, 0))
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

static void add_heap_curve(Scene *scene, const Axis *axis, const Timeline *timeline, gint64 newest)
{
    gint64 most = 1;
    FOR_EACH_ITEM(sample, timeline->heap)
        most = MAX(most, MAX(sample->used, sample->capacity / 4));
    double baseline = rect_bottom(axis->rect), height = axis->rect.height - MARK_HEIGHT - 7;
    g_autoptr(GArray) points = g_array_new(FALSE, FALSE, sizeof(Point));
    Point point = {0};
    FOR_EACH_ITEM(sample, timeline->heap) {
        point = (Point){x_of(axis, sample->step), baseline};
        if (sample_index == 0)
            g_array_append_val(points, point);
        point.y -= height * (double)sample->used / (double)most;
        g_array_append_val(points, point);
    }
    if (points->len == 0)
        return;
    double end = x_of(axis, newest);
    g_array_append_vals(points, (Point[]){{end, point.y}, {end, baseline}}, 2);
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

static void add_mark(Scene *scene, const Axis *axis, const TimelineMark *mark)
{
    const char *kind = event_kind_name(mark->kind);
    gint64 step = mark->step, count = mark->count;
    guint i = 0;
    while (*families[i].family && !event_is_in_family(mark->kind, families[i].family))
        i++;
    double x = round(x_of(axis, step));
    const char *link =
        scene_format(scene, LINK_GO "%" G_GINT64_FORMAT ".%d", step, (int)mark->substep);
    Shape *target = scene_box(scene, link, (Rect){x - 4, 0, 9, MARK_HEIGHT + 6}, (Style){0});
    target->link = link;
    target->tooltip = scene_format(scene, count > 1 ? "%s  %s  (+%s)" : "%s  %s", event_title(kind),
                                   mark->label, scene_count(scene, count - 1));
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
    fold->link = LINK_TOGGLE SETTING_TIMELINE_WHOLE;
    fold->tooltip = _("Fold or unfold the library's steps");
    scene_text(scene, NULL, rect,
               STYLE(.fill = INK(HUE_LOADER), .font = FONT_HEADING, .align = ALIGN_CENTRE),
               view_flag(view, SETTING_TIMELINE_WHOLE) ? "›" : "‹");
}

static void build(Scene *scene, Rect bounds, View *view)
{
    g_auto(Axis) axis = axis_of(view, scene);
    const Timeline *timeline = timeline_of(view);
    gint64 oldest = timeline->oldest, newest = newest_step(view);
    if (oldest > 0)
        add_unavailable(scene, "timeline/dropped", 0, x_of(&axis, oldest),
                        _("This part of the history was dropped to save memory"));
    if (!timeline->ended)
        add_unavailable(scene, "timeline/future", x_of(&axis, newest), scene->width,
                        _("The program has not run this far"));
    add_folds(scene, &axis);
    add_heap_curve(scene, &axis, timeline, newest);
    FOR_EACH_ITEM(mark, timeline->marks)
        add_mark(scene, &axis, mark);

    add_fold_button(scene, view);
    gint64 step = view_get_int(view, SETTING_TIMELINE_DRAGGED, view_moment(view).step);
    scene->summary = scene_format(scene, _("At step %s of the %s that have run"),
                                  scene_count(scene, step), scene_count(scene, newest));
    scene_box(scene, "timeline/now", (Rect){round(x_of(&axis, step)) - 1, 0, 3, scene->height},
              STYLE(.fill = INK(HUE_THREAD), .radius = 1));
    if (view_get(view, SETTING_TIMELINE_TO, NULL)) {
        const char *text = scene_format(
            scene, "%s – %s  ×", scene_count(scene, view_get_int(view, SETTING_TIMELINE_FROM, 0)),
            scene_count(scene, view_get_int(view, SETTING_TIMELINE_TO, 0)));
        Rect corner = {rect_right(axis.rect) - pill_width(text), scene->height - 21,
                       pill_width(text), 18};
        add_pill(scene, "timeline/whole", corner, HUE_NEUTRAL, text, false, LINK_WHOLE_RUN)
            ->tooltip = _("Show the whole run");
    }
}

static void show_whole_run(View *view)
{
    view_set(view, SETTING_TIMELINE_FROM, NULL);
    view_set(view, SETTING_TIMELINE_TO, NULL);
}

static bool activate(View *view, const char *link)
{
    if (!g_str_equal(link, LINK_WHOLE_RUN))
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
        view_set_int(view, SETTING_TIMELINE_FROM, from);
        view_set_int(view, SETTING_TIMELINE_TO, to);
    }
    view_changed(view);
    return true;
}

/* The cursor follows the pointer at once; the picture follows as fast as the engine can. */
static bool drag(View *view, const Scene *scene, Point start, Point point)
{
    g_auto(Axis) axis = axis_of(view, scene);
    gint64 step = folds_step(axis.folds, position_at(&axis, point.x));
    step = CLAMP(step, timeline_of(view)->oldest, newest_step(view));
    view_set_int(view, SETTING_TIMELINE_DRAGGED, step);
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
