/* The lane chart: who ran, waited and blocked, up to the moment on screen. Activities differ in
 * thickness as well as in colour, and a click on a thread's turn goes to its start.
 *
 * Time is cut into periods in which no thread changes its activity. A period's width grows with the
 * logarithm of its time, or one long turn would squeeze all the short ones out of sight. */
#include "ui/pages/threads/areas.h"

#include <math.h>

enum {
    LANE_HEIGHT = 16,
    PAGE_HEIGHT_PER_LANE = 110,
    NAME_WIDTH = 110,
    SWATCH_WIDTH = 14,
    STEP_NANOS = 10,
    FEWEST_PERIODS = 12,
    MOST_PERIODS = 384,
};

static const struct {
    char letter;
    const char *title;
    double thickness;
    Colour colour;
} activities[] = {
    {'S', N_("awaits polls"), 6, INK(HUE_METHOD)}, {'P', N_("pause"), 12, INK(HUE_HEAP)},
    {'C', N_("concurrent"), 12, SOFT(HUE_HEAP)},   {'s', N_("stopped"), 4, SOFT(HUE_ALERT)},
    {'R', N_("running"), 12, INK(HUE_THREAD)},     {'r', N_("ready"), 6, SOFT(HUE_THREAD)},
    {'b', N_("blocked"), 8, INK(HUE_ALERT)},       {'w', N_("waiting"), 2, COLOUR_DIM},
    {'o', N_("I/O"), 4, INK(HUE_ENGINE)},
};

static Shape *add_segment(Scene *scene, Rect rect, gsize activity, double scale)
{
    double thickness = activities[activity].thickness * scale;
    return scene_box(scene, NULL, rect_inset(rect, 0, (rect.height - thickness) / 2),
                     STYLE(.fill = activities[activity].colour));
}

/* Where each period starts, in steps, in time and as a share of the width. One more entry ends the
 * last. */
typedef struct {
    gsize count;
    gint64 steps[MOST_PERIODS + 1];
    gint64 times[MOST_PERIODS + 1];
    double shares[MOST_PERIODS + 1];
} Axis;

static void read_axis(Axis *axis, const LaneChart *chart)
{
    axis->count = MIN(chart->starts.count, MOST_PERIODS);
    FOR_EACH_ITEM(start, chart->starts)
        axis->steps[MIN(start_index, axis->count)] = *start;
    axis->steps[axis->count] = chart->to;
    axis->shares[0] = 0;
    axis->times[0] = 0;
    for (gsize i = 0; i < axis->count; i++) {
        gint64 duration = i < chart->durations.count ? MAX(chart->durations.items[i], 0) : 0;
        axis->times[i + 1] = axis->times[i] + duration;
        axis->shares[i + 1] = axis->shares[i] + 4 + log2(1 + (double)duration / STEP_NANOS);
    }
    for (gsize i = 1; i <= axis->count; i++)
        axis->shares[i] /= axis->shares[axis->count];
}

static void add_lane(Scene *scene, Rect rest, const Axis *axis, const LaneRecord *lane)
{
    const char *name = lane->name, *letters = lane->periods;
    scene_text(scene, scene_format(scene, "lane:%d", (int)lane->id), cut_left(&rest, NAME_WIDTH, 6),
               STYLE(.fill = lane->id < 0 ? INK(HUE_HEAP) : COLOUR_TEXT, .font = FONT_SMALL), name)
        ->tooltip = scene_format(scene, "%s", name);
    for (gsize start = 0, end; start < axis->count && letters[start]; start = end) {
        end = MIN(start + strspn(letters + start, (char[]){letters[start], '\0'}), axis->count);
        Rect rect = {rest.x + rest.width * axis->shares[start], rest.y,
                     rest.width * (axis->shares[end] - axis->shares[start]), rest.height};
        for (gsize i = 0; i < G_N_ELEMENTS(activities); i++) {
            if (activities[i].letter != letters[start])
                continue;
            Shape *segment = add_segment(scene, rect, i, rect.height / LANE_HEIGHT);
            gint64 steps = axis->steps[end] - axis->steps[start];
            segment->tooltip =
                steps > 0
                    ? scene_format(scene, _("%s for %s steps"), _(activities[i].title),
                                   scene_count(scene, steps))
                    : scene_format(scene, "%s: %s", _(activities[i].title),
                                   scene_duration(scene, axis->times[end] - axis->times[start]));
            if (activities[i].letter == 'R')
                segment->link =
                    scene_format(scene, LINK_GO "%" G_GINT64_FORMAT, axis->steps[start]);
        }
    }
}

static bool occurs(const LaneChart *chart, char letter)
{
    FOR_EACH_ITEM(lane, chart->lanes)
        if (strchr(lane->periods, letter))
            return true;
    return false;
}

static bool has_collector(const LaneChart *chart)
{
    return chart->lanes.count > 0 && chart->lanes.items[chart->lanes.count - 1].id < 0;
}

/* With the collector's activities there are too many, so only those on the chart are named. */
static void add_legend(Scene *scene, Rect rest, const LaneChart *chart)
{
    for (gsize i = 0; i < G_N_ELEMENTS(activities); i++) {
        bool is_usual = !has_collector(chart) && strchr("Rrbwo", activities[i].letter);
        if (!is_usual && !occurs(chart, activities[i].letter))
            continue;
        const char *title = _(activities[i].title);
        double width = text_width(FONT_SMALL, title);
        if (SWATCH_WIDTH + 4 + width > rest.width)
            return;
        Rect swatch = cut_left(&rest, SWATCH_WIDTH, 4);
        scene_text(scene, scene_format(scene, "legend:%d", (int)i), cut_left(&rest, width, GAP),
                   STYLE(.fill = COLOUR_DIM, .font = FONT_SMALL), title);
        add_segment(scene, swatch, i, 1);
    }
}

static void add_header(Scene *scene, Rect rest, const View *view, const Axis *axis)
{
    gint64 asked = view_get_int(view, SETTING_THREADS_PERIODS, USUAL_PERIODS);
    int periods = (int)CLAMP(asked, FEWEST_PERIODS, MOST_PERIODS);
    add_button(scene, &rest, "lanes/in", "+", false,
               scene_format(scene, LINK_SET SETTING_THREADS_PERIODS "=%d",
                            MAX(periods / 2, FEWEST_PERIODS)))
        ->tooltip = _("Show fewer steps");
    add_button(
        scene, &rest, "lanes/out", "−", false,
        scene_format(scene, LINK_SET SETTING_THREADS_PERIODS "=%d", MIN(periods * 2, MOST_PERIODS)))
        ->tooltip = _("Show more steps");
    const LaneChart *chart = &threads_reply(view)->chart;
    const char *text =
        has_collector(chart)
            ? _("not to scale")
            : scene_format(scene, _("%s steps, not to scale"),
                           scene_count(scene, axis->steps[axis->count] - axis->steps[0]));
    scene_text(scene, "lanes/span", cut_right(&rest, text_width(FONT_SMALL, text) + 4, GAP),
               STYLE(.fill = COLOUR_DIM, .font = FONT_SMALL), text);
    scene_text(scene, "lanes/title", cut_left(&rest, text_width(FONT_LABEL, _("Turns")), GAP),
               STYLE(.fill = INK(HUE_THREAD), .font = FONT_LABEL), _("Turns"));
    add_legend(scene, rest, chart);
}

static double lanes_area_height(const View *view, double page_height)
{
    const LaneChart *chart = &threads_reply(view)->chart;
    gsize lanes = chart->lanes.count > 1 ? (gsize)(page_height / PAGE_HEIGHT_PER_LANE) : 1;
    return BUTTON_HEIGHT + (double)lanes * LANE_HEIGHT + 3 * CARD_GAP;
}

double whole_lanes_height(const View *view)
{
    double lanes = (double)MAX(threads_reply(view)->chart.lanes.count, 4);
    return BUTTON_HEIGHT + (lanes + 1) * LANE_HEIGHT + 3 * CARD_GAP + 2;
}

Pane lanes_pane(const View *view, double page_height)
{
    double height = lanes_area_height(view, page_height);
    return (Pane){"lanes",          _("Turns"),     HUE_NEUTRAL, {330, MIN(height, 72)},
                  .wanted = height, .importance = 1};
}

void add_lanes_area(Scene *scene, Rect rect, View *view)
{
    const LaneChart *chart = &threads_reply(view)->chart;
    scene_box(scene, "lanes", rect, STYLE(.fill = TINT(HUE_NEUTRAL), .radius = 10));
    Rect rest = rect_inset(rect, AREA_PADDING, CARD_GAP);
    Axis axis;
    read_axis(&axis, chart);
    add_header(scene, cut_top(&rest, BUTTON_HEIGHT, CARD_GAP), view, &axis);
    double share = floor(rest.height / (double)(chart->lanes.count + 2));
    double height =
        filling_pane(view, "threads") ? CLAMP(share, LANE_HEIGHT, 3 * LANE_HEIGHT) : LANE_HEIGHT;
    scene_begin_viewport(scene, "threads.lanes", rest);
    FOR_EACH_ITEM(lane, chart->lanes)
        add_lane(scene, cut_top(&rest, height, 0), &axis, lane);
    gint64 omitted = chart->omitted;
    if (omitted > 0)
        scene_text(scene, "lanes/omitted", cut_top(&rest, LANE_HEIGHT, 0),
                   STYLE(.fill = COLOUR_DIM, .font = FONT_SMALL),
                   scene_format(scene, _("More threads: %s"), scene_count(scene, omitted)));
    if (has_collector(chart))
        scene_text(scene, "lanes/note", cut_top(&rest, LANE_HEIGHT, 0),
                   STYLE(.fill = COLOUR_DIM, .font = FONT_SMALL),
                   _("All threads, the collector's too, take turns on one processor."));
    const ThreadRecord *thread = view_thread(view);
    view_end_viewport(view, scene, scene_format(scene, "lane:%d", (int)(thread ? thread->id : 0)));
}
