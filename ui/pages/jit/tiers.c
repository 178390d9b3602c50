/* The first tab: which frames are compiled, and how the speed has grown. */
#include "ui/pages/jit/areas.h"
#include "ui/words/names.h"

#include <math.h>

enum {
    MOST_FRAMES = 6,
    AXIS_HEIGHT = 16,
};

static void add_frames(Scene *scene, Rect rect, const View *view)
{
    g_autoptr(GVariant) thread = view_thread(view);
    Rect rest = add_card(scene, rect,
                         (Card){"jit/frames", HUE_THREAD, _("Frames, innermost first"),
                                .note = record_string(thread, "name", NULL)});
    FOR_EACH_ITEM(frame, thread, "frames") {
        if (frame_index == MOST_FRAMES)
            break;
        bool is_compiled = record_bool(frame, "compiled");
        const char *link = scene_take(scene, frame_link(thread, frame_index));
        const char *tier = is_compiled                    ? _("compiled")
                           : record_bool(frame, "native") ? _("native")
                                                          : _("interpreted");
        Rect row = rect_inset(cut_top(&rest, ROW_HEIGHT + 2, 0), 0, 1);
        add_pill(scene, scene_format(scene, "%s/tier", link),
                 cut_left(&row, pill_width(_("interpreted")), GAP),
                 is_compiled ? HUE_ENGINE : HUE_THREAD, tier, is_compiled, NULL);
        scene_text(scene, link, row, STYLE(.font = FONT_CODE),
                   scene_take(scene, method_title(frame)))
            ->link = link;
    }
}

/* Each power of ten gets the same width, since warming up is over so early. */
static double across(Rect plot, double step, double first, double last)
{
    return plot.x + plot.width * CLAMP(log(step / first) / log(last / first), 0, 1);
}

static void add_compilation_marks(Scene *scene, Rect plot, const View *view, double first,
                                  double last)
{
    FOR_EACH_ITEM(compilation, view->answer, "compilations") {
        double x = across(plot, (double)record_int(compilation, "step", 1), first, last);
        scene_path(scene, scene_format(scene, "jit/mark:%d", (int)record_int(compilation, "id", 0)),
                   (Point[]){{x, plot.y}, {x, rect_bottom(plot)}}, 2,
                   STYLE(.stroke = SOFT(HUE_ENGINE), .dashed = true));
    }
}

static void add_speed_chart(Scene *scene, Rect rect, const View *view)
{
    g_autoptr(GArray) points = g_array_new(false, false, sizeof(Point));
    double fastest = 1;
    FOR_EACH_ITEM(sample, view->answer, "speeds") {
        Point point = {(double)record_int(sample, "step", 1),
                       (double)record_int(sample, "speed", 0)};
        g_array_append_val(points, point);
        fastest = MAX(fastest, point.y);
    }
    bool has_line = points->len >= 2;
    Rect plot = add_card(
        scene, rect,
        (Card){"jit/speed", HUE_ENGINE, _("Steps per second"),
               .note = has_line
                           ? scene_format(scene, _("up to %s"), scene_count(scene, (gint64)fastest))
                           : NULL,
               .tooltip = _("Measured on this computer. Dashed lines mark compilations.")});
    if (!has_line) {
        plot.height -= CARD_PADDING;
        add_placeholder(scene, "jit/no-speed", plot,
                        _("Run on at full speed to see the program warm up."));
        return;
    }
    Rect axis = cut_bottom(&plot, AXIS_HEIGHT + 4, 0);
    double first = g_array_index(points, Point, 0).x,
           last = MAX((double)record_int(view->overview, "step", 0), first + 1);
    for (Point *point = (Point *)points->data; point < (Point *)points->data + points->len; point++)
        *point = (Point){across(plot, point->x, first, last),
                         rect_bottom(plot) - point->y / fastest * plot.height};
    scene_path(scene, "jit/axis", (Point[]){{plot.x, axis.y}, {rect_right(plot), axis.y}}, 2,
               STYLE(.stroke = COLOUR_FAINT));
    add_compilation_marks(scene, plot, view, first, last);
    scene_path(scene, "jit/speed-line", (Point *)points->data, (int)points->len,
               STYLE(.stroke = INK(HUE_ENGINE), .line_width = 2));

    const char *labels[] = {scene_count(scene, (gint64)first), _("steps, on a logarithmic scale"),
                            scene_count(scene, (gint64)last)};
    double third = axis.width / 3;
    for (Align align = ALIGN_LEFT; align <= ALIGN_RIGHT; align++)
        scene_text(scene, NULL, cut_left(&axis, third, 0),
                   STYLE(.fill = COLOUR_DIM, .font = FONT_SMALL, .align = align), labels[align]);
}

void add_tiers_tab(Scene *scene, Rect rest, View *view, GVariant *explanation)
{
    add_frames(scene, cut_top(&rest, card_height(MOST_FRAMES) + 2 * MOST_FRAMES, GAP), view);
    add_speed_chart(scene, rest, view);
}
