/* G1's collection set: the pause goal as a budget of time, and what was decided about each old
 * region, with the reason. */
#include "ui/pages/heap/areas.h"
#include "ui/pages/heap/tabs.h"
#include "ui/words/names.h"

#include <math.h>

enum {
    LINE = 20,
    BUDGET_HEIGHT = 22,
    NUMBER_WIDTH = 58,
    LIVE_WIDTH = 84,
    CARDS_WIDTH = 48,
    TIME_WIDTH = 66,
};

static const Sentence sentences[] = {
    {EVENT_GC_START, "G1 Humongous Allocation", "concurrent-start",
     N_("{title} starts because a humongous object takes the old regions past the occupancy "
        "threshold.")},
    {EVENT_GC_START, NULL, "concurrent-start",
     N_("{title} is a young collection that also starts marking, because the old regions have "
        "passed the occupancy threshold.")},
    {EVENT_GC_START, NULL, "prepare-mixed",
     N_("{title} is the last young collection before the mixed ones. After it, Eden is sized to "
        "leave time for old regions.")},
    {EVENT_GC_START, NULL, "cleanup",
     N_("It is now known how much of each old region is alive, so the program stops to take "
        "stock.")},
    {EVENT_GC_START, "G1 Compaction Pause", NULL,
     N_("{title} starts because even a young collection has left no room. It compacts every "
        "region, whatever the pause goal.")},
    {EVENT_GC_PHASE, "choose", "mixed",
     N_("The collection set is every young region, and the old regions that free the most for "
        "their time, as many as the pause goal allows.")},
    {EVENT_GC_PHASE, "cards", NULL,
     N_("{title}: the dirty cards, and those in the remembered sets of the chosen regions, lead to "
        "every reference from the other regions.")},
    {EVENT_GC_PHASE, "snapshot", NULL,
     N_("Marking starts from the roots and the survivors. From now on the snapshot barrier logs "
        "each reference that is overwritten.")},
    {EVENT_GC_PHASE, "concurrent-mark", NULL,
     N_("Concurrent mark: the grey objects are scanned while the program runs. What is allocated "
        "meanwhile counts as alive.")},
    {EVENT_GC_PHASE, "concurrent-scrub", NULL,
     N_("While the program runs, the white objects of each old region become holes, which shows "
        "how "
        "much of it is alive.")},
    {EVENT_GC_PHASE, "cleanup", NULL,
     N_("Old regions with nothing alive, and dead humongous objects, are freed without copying.")},
    {EVENT_GC_PHASE, "candidates", NULL,
     N_("The old regions that are worth evacuating are put in order, garbage first, for the mixed "
        "collections.")},
    {EVENT_GC_MARK, "humongous", NULL,
     N_("{object} is reachable from {referrer}. It is humongous, so it stays where it is.")},
    {EVENT_GC_FREE, "eager", NULL,
     N_("Neither a root, a survivor nor its remembered set leads to humongous {object}, so its "
        "{size} are freed without waiting for marking.")},
    {EVENT_GC_END, NULL, "remark", N_("Marking is complete, and the program goes on.")},
    {0},
};

static const NamedTitle phases[] = {
    {"concurrent-start", N_("Concurrent start")}, {"final-mark", N_("Remark")},
    {"concurrent-scrub", N_("Concurrent scrub")}, {"final-cleanup", N_("Clean up")},
    {"candidates", N_("Rank candidates")},        {0},
};

static const NamedTitle collections[] = {
    {"concurrent-start", N_("Concurrent start")},
    {"prepare-mixed", N_("Prepare mixed")},
    {"cleanup", N_("Clean up")},
    {0},
};

static const char *const reasons[REGION_REASON_COUNT] = {
    [REGION_REASON_UNMARKED] = N_("not measured by marking yet"),
    [REGION_REASON_TOO_LIVE] = N_("too much of it is alive"),
    [REGION_REASON_WASTE] = N_("too little garbage to be worth it"),
    [REGION_REASON_WAITING] = N_("a candidate, for a later pause"),
    [REGION_REASON_MINIMUM] = N_("chosen: each pause must take some"),
    [REGION_REASON_FITS] = N_("chosen: it fits in the goal"),
    [REGION_REASON_OVER_GOAL] = N_("waits: it would exceed the goal"),
    [REGION_REASON_LIMIT] = N_("waits: enough old regions for one pause"),
    [REGION_REASON_NO_ROOM] = N_("waits: no room for its objects"),
    [REGION_REASON_HUMONGOUS] = N_("humongous: it never moves"),
    [REGION_REASON_EAGER] = N_("humongous: freed if nothing refers to it"),
};

static const char *const eden_limits[EDEN_LIMIT_COUNT] = {
    [EDEN_LIMIT_GOAL] = N_("Eden regions: up to %s, as more would exceed the goal"),
    [EDEN_LIMIT_MAXIMUM] = N_("Eden regions: up to %s, by G1MaxNewSizePercent"),
    [EDEN_LIMIT_MINIMUM] = N_("Eden regions: up to %s, by G1NewSizePercent"),
    [EDEN_LIMIT_RESERVE] = N_("Eden regions: up to %s, to keep enough regions free"),
};

static bool is_chosen(const RegionRow *row)
{
    return row->reason == REGION_REASON_MINIMUM || row->reason == REGION_REASON_FITS;
}

static gint64 predicted_time(const CollectionSetRecord *set)
{
    return set->fixed_time + set->young_time + set->old_time;
}

static void add_budget_part(Scene *scene, const char *id, Rect *bar, double width, Style style,
                            const char *text)
{
    Rect rect = cut_left(bar, width, 0);
    scene_box(scene, id, rect, style)->tooltip = text;
    if (text_width(FONT_SMALL, text) + 4 <= width)
        scene_text(scene, NULL, rect, STYLE(.font = FONT_SMALL, .align = ALIGN_CENTRE), text);
}

/* The chosen regions end to end, each as long as its predicted time; then the one that did not fit.
 */
static void add_budget(Scene *scene, Rect bar, const CollectionSetRecord *set)
{
    const RegionRow *refused = NULL;
    FOR_EACH_ITEM(row, set->rows)
        refused = row->reason == REGION_REASON_OVER_GOAL ? row : refused;
    double scale =
        bar.width / (double)MAX(set->goal, predicted_time(set) + (refused ? refused->time : 0));
    Rect goal = {bar.x, bar.y, (double)set->goal * scale, bar.height};
    scene_box(scene, "set/budget", goal, STYLE(.fill = COLOUR_CARD, .stroke = COLOUR_DIM));
    add_budget_part(scene, "set/young", &bar, (double)(set->fixed_time + set->young_time) * scale,
                    STYLE(.fill = SOFT(HUE_HEAP), .stroke = INK(HUE_HEAP)),
                    scene_format(scene, _("%s young"),
                                 scene_count(scene, set->eden_regions + set->survivor_regions)));
    FOR_EACH_ITEM(row, set->rows)
        if (is_chosen(row) || row == refused)
            add_budget_part(scene, scene_format(scene, "set/part:%d", (int)row->index), &bar,
                            (double)row->time * scale,
                            row == refused
                                ? STYLE(.stroke = INK(HUE_ALERT), .dashed = true)
                                : STYLE(.fill = SOFT(HUE_METHOD), .stroke = INK(HUE_METHOD)),
                            region_title(scene, "old", row->index));
    for (int side = 0; side < 2; side++)
        scene_box(scene, side ? NULL : "set/goal",
                  (Rect){rect_right(goal) - 2, side ? rect_bottom(goal) - 4 : goal.y - 3, 3, 7},
                  STYLE(.fill = COLOUR_TEXT));
}

static void add_headline(Scene *scene, Rect line, const CollectionSetRecord *set)
{
    const char *times = scene_format(scene, _("goal %s"), scene_duration(scene, set->goal));
    if (set->actual_time)
        times =
            scene_format(scene, _("took %s · %s"), scene_duration(scene, set->actual_time), times);
    if (predicted_time(set))
        times = scene_format(scene, _("predicted %s · %s"),
                             scene_duration(scene, predicted_time(set)), times);
    scene_text(scene, "set/times", cut_right(&line, text_width(FONT_SMALL, times) + 1, GAP),
               STYLE(.font = FONT_SMALL), times);
    scene_text(scene, "set/title", line, STYLE(.font = FONT_LABEL),
               set->number
                   ? scene_take(scene, numbered_collection_title(&(CollectionRecord){
                                           .log_id = set->log_id, .collection = set->collection}))
                   : _("No collection yet"));
}

/* Returns the room for the meter of what is alive. */
static Rect add_cells(Scene *scene, Rect line, Style style, const char *const texts[4])
{
    scene_text(scene, NULL, cut_left(&line, NUMBER_WIDTH, 4), style, texts[0]);
    Rect live = cut_left(&line, LIVE_WIDTH, 4);
    Style number = style;
    number.align = ALIGN_RIGHT;
    scene_text(scene, NULL, cut_left(&line, CARDS_WIDTH, 4), number, texts[1]);
    scene_text(scene, NULL, cut_left(&line, TIME_WIDTH, GAP), number, texts[2]);
    scene_text(scene, NULL, line, style, texts[3]);
    return live;
}

static void add_region_row(Scene *scene, Rect line, const RegionRow *row, gint64 region_size)
{
    bool is_humongous = row->reason >= REGION_REASON_HUMONGOUS;
    scene_box(scene, scene_format(scene, "set/row:%d", (int)row->index), rect_inset(line, -4, 0.5),
              STYLE(.fill = is_chosen(row) ? COLOUR_HIGHLIGHT : COLOUR_NONE, .radius = 4))
        ->link = scene_format(scene, LINK_CARDS "%d", (int)row->index);
    Rect live = add_cells(scene, line, STYLE(.font = FONT_SMALL),
                          (const char *[]){scene_count(scene, row->index),
                                           scene_count(scene, row->remembered),
                                           is_humongous ? "" : scene_duration(scene, row->time),
                                           _(reasons[row->reason])});
    add_meter(scene, NULL, rect_inset(live, 0, 1), is_humongous ? HUE_THREAD : HUE_METHOD,
              (double)row->live / (double)region_size, scene_size(scene, row->live));
}

static void add_rows(Scene *scene, Rect rest, View *view, const CollectionSetRecord *set)
{
    Style heading = {.fill = COLOUR_DIM, .font = FONT_SMALL};
    Rect line = cut_top(&rest, LINE, 0);
    Rect live = add_cells(scene, line, heading,
                          (const char *[]){_("Region"), _("RSet"), _("To copy"), _("Decision")});
    scene_text(scene, NULL, live, heading, _("In use"));
    gsize room = (gsize)MAX(floor(rest.height / LINE), 1),
          all = set->rows.count + set->rows_omitted;
    gsize shown = MIN(all <= room ? all : room - 1, set->rows.count);
    for (gsize i = 0; i < shown; i++)
        add_region_row(scene, cut_top(&rest, LINE, 0), &set->rows.items[i],
                       MAX(heap_reply(view)->region_size, 1));
    if (shown < all)
        scene_text(scene, "set/more", cut_top(&rest, LINE, 0), heading,
                   scene_more(scene, (gint64)(all - shown)));
}

static void add_set_tab(Scene *scene, Rect rect, View *view)
{
    const CollectionSetRecord *set =
        OR_EMPTY(CollectionSetRecord, heap_reply(view)->collection_set);
    add_headline(scene, cut_top(&rect, LINE, 3), set);
    if (predicted_time(set))
        add_budget(scene, cut_top(&rect, BUDGET_HEIGHT, 4), set);
    scene_text(
        scene, "set/eden", cut_bottom(&rect, LINE, 0),
        STYLE(.fill = COLOUR_DIM, .font = FONT_SMALL),
        scene_format(scene, _(eden_limits[set->eden_limit]), scene_count(scene, set->eden_target)));
    if (set->rows.count && rect.height >= 2 * LINE)
        add_rows(scene, rect, view, set);
}

const HeapTab set_tab = {
    .name = "set",
    .title = N_("Collection set"),
    .collectors = COLLECTORS("regions"),
    .add = add_set_tab,
    .least = {560, 300},
    .sentences = sentences,
    .phases = phases,
    .collections = collections,
};
