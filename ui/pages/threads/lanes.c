/* The lane chart: who ran, waited and blocked, up to the moment on screen. Activities differ in
 * thickness as well as in colour. A click on a stretch goes to its start. */
#include "ui/pages/threads/areas.h"

enum {
    LANE_HEIGHT = 16,
    MOST_LANES_IN_VIEW = 4,
    NAME_WIDTH = 110,
    SWATCH_WIDTH = 14,
    ZOOM_STEP = 2, /* halvings */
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

static Shape *add_stretch(Scene *scene, Rect rect, gsize activity)
{
    return scene_box(scene, NULL,
                     rect_inset(rect, 0, (rect.height - activities[activity].thickness) / 2),
                     STYLE(.fill = activities[activity].colour));
}

static void add_lane(Scene *scene, Rect rest, GVariant *chart, GVariant *lane)
{
    const char *name = record_string(lane, "name", ""), *bins = record_string(lane, "bins", "");
    scene_text(scene, scene_format(scene, "lane:%d", (int)record_int(lane, "id", 0)),
               cut_left(&rest, NAME_WIDTH, 6), STYLE(.font = FONT_SMALL), name)
        ->tooltip = scene_format(scene, "%s", name);
    double count = (double)strlen(bins), from = (double)record_int(chart, "from", 0);
    double span = (double)record_int(chart, "to", 0) - from;
    for (gsize start = 0, length; bins[start]; start += length) {
        length = strspn(bins + start, (char[]){bins[start], '\0'});
        Rect rect = {rest.x + rest.width * (double)start / count, rest.y,
                     rest.width * (double)length / count, rest.height};
        for (gsize i = 0; i < G_N_ELEMENTS(activities); i++) {
            if (activities[i].letter != bins[start])
                continue;
            Shape *stretch = add_stretch(scene, rect, i);
            stretch->tooltip = _(activities[i].title);
            if (rect.width >= SWATCH_WIDTH)
                stretch->link = scene_format(scene, "go:%.0f", from + span * (double)start / count);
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
        add_stretch(scene, swatch, i);
    }
}

static void add_header(Scene *scene, Rect rest, const View *view, GVariant *chart)
{
    gint64 zoom = view_get_int(view, "threads.zoom", 0);
    gint64 span = record_int(chart, "to", 0) - record_int(chart, "from", 0);
    add_button(
        scene, &rest, "lanes/in", "+", false,
        scene_format(scene, "set:threads.zoom=%d", (int)(zoom + (span > 32 ? ZOOM_STEP : 0))))
        ->tooltip = _("Show fewer steps");
    add_button(scene, &rest, "lanes/out", "−", false,
               scene_format(scene, "set:threads.zoom=%d", (int)MAX(zoom - ZOOM_STEP, 0)))
        ->tooltip = _("Show more steps");
    const char *text = scene_format(scene, _("last %s steps"), scene_count(scene, span));
    scene_text(scene, "lanes/span", cut_right(&rest, text_width(FONT_SMALL, text) + 4, GAP),
               STYLE(.fill = COLOUR_DIM, .font = FONT_SMALL), text);
    scene_text(scene, "lanes/title", cut_left(&rest, NAME_WIDTH, 6),
               STYLE(.fill = INK(HUE_THREAD), .font = FONT_LABEL), _("Who ran when"));
    add_legend(scene, rest);
}

double lanes_area_height(const View *view)
{
    g_autoptr(GVariant) chart = record_get(view->answer, "chart");
    gsize lanes = item_count(chart, "lanes") > 1 ? MOST_LANES_IN_VIEW : 1;
    return BUTTON_HEIGHT + (double)lanes * LANE_HEIGHT + 3 * CARD_GAP;
}

void add_lanes_area(Scene *scene, Rect rect, View *view)
{
    g_autoptr(GVariant) chart = record_get(view->answer, "chart");
    scene_box(scene, "lanes", rect, STYLE(.fill = TINT(HUE_NEUTRAL), .radius = 10));
    Rect rest = rect_inset(rect, AREA_PADDING, CARD_GAP);
    add_header(scene, cut_top(&rest, BUTTON_HEIGHT, CARD_GAP), view, chart);
    scene_begin_viewport(scene, "threads.lanes", rest);
    FOR_EACH_ITEM(lane, chart, "lanes")
        add_lane(scene, cut_top(&rest, LANE_HEIGHT, 0), chart, lane);
    gint64 omitted = record_int(chart, "omitted", 0);
    if (omitted > 0)
        scene_text(scene, "lanes/omitted", cut_top(&rest, LANE_HEIGHT, 0),
                   STYLE(.fill = COLOUR_DIM, .font = FONT_SMALL),
                   scene_format(scene, _("More threads: %s"), scene_count(scene, omitted)));
    view_end_viewport(view, scene, NULL);
}
