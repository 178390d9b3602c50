/* The chart of steps per second, which shows the program warming up. */
#include "ui/pages/jit/areas.h"

#include <math.h>

enum {
    AXIS_HEIGHT = 16,
    SHORTEST_RUN = 1000000, /* steps; the speeds of a shorter one are those of starting up */
};

/* Each power of ten gets the same width, since warming up is over so early. */
static double across(Rect plot, double step, double first, double last)
{
    return plot.x + plot.width * CLAMP(log(step / first) / log(last / first), 0, 1);
}

static void add_compilation_marks(Scene *scene, Rect plot, const View *view, double first,
                                  double last)
{
    FOR_EACH_ITEM(compilation, jit_reply(view)->compilations) {
        double x = across(plot, (double)compilation->step, first, last);
        scene_path(scene, scene_format(scene, "jit/mark:%d", (int)compilation->id),
                   (Point[]){{x, plot.y}, {x, rect_bottom(plot)}}, 2,
                   STYLE(.stroke = SOFT(HUE_ENGINE), .dashed = true));
    }
}

bool has_speed_chart(const View *view)
{
    return jit_reply(view)->speeds.count >= 2 && view->overview->step >= SHORTEST_RUN;
}

void add_speed_chart(Scene *scene, Rect rect, const View *view)
{
    g_autoptr(GArray) points = g_array_new(false, false, sizeof(Point));
    double fastest = 1;
    FOR_EACH_ITEM(sample, jit_reply(view)->speeds) {
        Point point = {(double)sample->step, (double)sample->speed};
        g_array_append_val(points, point);
        fastest = MAX(fastest, point.y);
    }
    Rect plot = add_card(
        scene, rect,
        (Card){"jit/speed", HUE_ENGINE, _("Steps per second"),
               .note = scene_format(scene, _("up to %s"), scene_count(scene, (gint64)fastest)),
               .tooltip = _("Measured on this computer. Dashed lines mark compilations.")});
    Rect axis = cut_bottom(&plot, AXIS_HEIGHT + 4, 0);
    double first = g_array_index(points, Point, 0).x,
           last = MAX((double)view->overview->step, first + 1);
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
    double widest_end = text_width(FONT_SMALL, labels[ALIGN_RIGHT]) + GAP;
    for (Align align = ALIGN_LEFT; align <= ALIGN_RIGHT; align++)
        if (align != ALIGN_CENTRE ||
            text_width(FONT_SMALL, labels[align]) + 2 * widest_end < axis.width)
            scene_text(scene, NULL, axis,
                       STYLE(.fill = COLOUR_DIM, .font = FONT_SMALL, .align = align),
                       labels[align]);
}
