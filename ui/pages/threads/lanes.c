/* The lane chart: who ran, waited and blocked, up to the moment on screen. Activities differ in
 * thickness as well as in colour, and a click on a thread's turn goes to its start.
 *
 * Time is cut into periods in which no thread changes its activity. A period's width grows with the
 * logarithm of its steps, or one long turn would squeeze all the short ones out of sight. */
#include "ui/pages/threads/areas.h"

#include <math.h>

enum {
    LANE_HEIGHT = 16,
    PAGE_HEIGHT_PER_LANE = 110,
    NAME_WIDTH = 110,
    SWATCH_WIDTH = 14,
    FEWEST_PERIODS = 12,
    MOST_PERIODS = 384,
};

static const struct {
    char letter;
    const char *title;
    double thickness;
    Colour colour;
} activities[] = {
    {'R', N_("running"), 12, INK(HUE_THREAD)}, {'r', N_("ready"), 6, SOFT(HUE_THREAD)},
    {'b', N_("blocked"), 8, INK(HUE_ALERT)},   {'w', N_("waiting"), 2, COLOUR_DIM},
    {'o', N_("I/O"), 4, INK(HUE_ENGINE)},
};

static Shape *add_segment(Scene *scene, Rect rect, gsize activity)
{
    return scene_box(scene, NULL,
                     rect_inset(rect, 0, (rect.height - activities[activity].thickness) / 2),
                     STYLE(.fill = activities[activity].colour));
}

/* Where each period starts, in steps and as a share of the width. One more entry ends the last. */
typedef struct {
    gsize count;
    gint64 steps[MOST_PERIODS + 1];
    double shares[MOST_PERIODS + 1];
} Axis;

static void read_axis(Axis *axis, const LaneChart *chart)
{
    axis->count = MIN(chart->starts.count, MOST_PERIODS);
    FOR_EACH_ITEM(start, chart->starts)
        axis->steps[MIN(start_index, axis->count)] = *start;
    axis->steps[axis->count] = chart->to;
    axis->shares[0] = 0;
    for (gsize i = 0; i < axis->count; i++)
        axis->shares[i + 1] =
            axis->shares[i] + 4 + log2(1 + (double)(axis->steps[i + 1] - axis->steps[i]));
    for (gsize i = 1; i <= axis->count; i++)
        axis->shares[i] /= axis->shares[axis->count];
}

static void add_lane(Scene *scene, Rect rest, const Axis *axis, const LaneRecord *lane)
{
    const char *name = lane->name, *letters = lane->periods;
    scene_text(scene, scene_format(scene, "lane:%d", (int)lane->id), cut_left(&rest, NAME_WIDTH, 6),
               STYLE(.font = FONT_SMALL), name)
        ->tooltip = scene_format(scene, "%s", name);
    for (gsize start = 0, end; start < axis->count && letters[start]; start = end) {
        end = start + strspn(letters + start, (char[]){letters[start], '\0'});
        Rect rect = {rest.x + rest.width * axis->shares[start], rest.y,
                     rest.width * (axis->shares[end] - axis->shares[start]), rest.height};
        for (gsize i = 0; i < G_N_ELEMENTS(activities); i++) {
            if (activities[i].letter != letters[start])
                continue;
            Shape *segment = add_segment(scene, rect, i);
            segment->tooltip =
                scene_format(scene, _("%s for %s steps"), _(activities[i].title),
                             scene_count(scene, axis->steps[end] - axis->steps[start]));
            if (activities[i].letter == 'R')
                segment->link =
                    scene_format(scene, LINK_GO "%" G_GINT64_FORMAT, axis->steps[start]);
        }
    }
}

static void add_legend(Scene *scene, Rect rest)
{
    for (gsize i = 0; i < G_N_ELEMENTS(activities); i++) {
        const char *title = _(activities[i].title);
        double width = text_width(FONT_SMALL, title);
        if (SWATCH_WIDTH + 4 + width > rest.width)
            return;
        Rect swatch = cut_left(&rest, SWATCH_WIDTH, 4);
        scene_text(scene, scene_format(scene, "legend:%d", (int)i), cut_left(&rest, width, GAP),
                   STYLE(.fill = COLOUR_DIM, .font = FONT_SMALL), title);
        add_segment(scene, swatch, i);
    }
}

static void add_header(Scene *scene, Rect rest, const View *view, const Axis *axis)
{
    int periods = (int)view_get_int(view, SETTING_THREADS_PERIODS, USUAL_PERIODS);
    add_button(scene, &rest, "lanes/in", "+", false,
               scene_format(scene, LINK_SET SETTING_THREADS_PERIODS "=%d",
                            MAX(periods / 2, FEWEST_PERIODS)))
        ->tooltip = _("Show fewer steps");
    add_button(
        scene, &rest, "lanes/out", "−", false,
        scene_format(scene, LINK_SET SETTING_THREADS_PERIODS "=%d", MIN(periods * 2, MOST_PERIODS)))
        ->tooltip = _("Show more steps");
    const char *text = scene_format(scene, _("%s steps, not to scale"),
                                    scene_count(scene, axis->steps[axis->count] - axis->steps[0]));
    scene_text(scene, "lanes/span", cut_right(&rest, text_width(FONT_SMALL, text) + 4, GAP),
               STYLE(.fill = COLOUR_DIM, .font = FONT_SMALL), text);
    scene_text(scene, "lanes/title", cut_left(&rest, text_width(FONT_LABEL, _("Turns")), GAP),
               STYLE(.fill = INK(HUE_THREAD), .font = FONT_LABEL), _("Turns"));
    add_legend(scene, rest);
}

double lanes_area_height(const View *view, double page_height)
{
    const LaneChart *chart = &threads_reply(view)->chart;
    gsize lanes = chart->lanes.count > 1 ? (gsize)(page_height / PAGE_HEIGHT_PER_LANE) : 1;
    return BUTTON_HEIGHT + (double)lanes * LANE_HEIGHT + 3 * CARD_GAP;
}

void add_lanes_area(Scene *scene, Rect rect, View *view)
{
    const LaneChart *chart = &threads_reply(view)->chart;
    scene_box(scene, "lanes", rect, STYLE(.fill = TINT(HUE_NEUTRAL), .radius = 10));
    Rect rest = rect_inset(rect, AREA_PADDING, CARD_GAP);
    Axis axis;
    read_axis(&axis, chart);
    add_header(scene, cut_top(&rest, BUTTON_HEIGHT, CARD_GAP), view, &axis);
    scene_begin_viewport(scene, "threads.lanes", rest);
    FOR_EACH_ITEM(lane, chart->lanes)
        add_lane(scene, cut_top(&rest, LANE_HEIGHT, 0), &axis, lane);
    gint64 omitted = chart->omitted;
    if (omitted > 0)
        scene_text(scene, "lanes/omitted", cut_top(&rest, LANE_HEIGHT, 0),
                   STYLE(.fill = COLOUR_DIM, .font = FONT_SMALL),
                   scene_format(scene, _("More threads: %s"), scene_count(scene, omitted)));
    const ThreadRecord *thread = view_thread(view);
    view_end_viewport(view, scene, scene_format(scene, "lane:%d", (int)(thread ? thread->id : 0)));
}
