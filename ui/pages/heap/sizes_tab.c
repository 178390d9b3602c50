/* The Sizes tab: the goals of the parallel collector, and how it has resized the generations. */
#include "ui/pages/heap/areas.h"
#include "ui/pages/heap/tabs.h"

enum {
    GOAL_WIDTH = 270,
    GOAL_HEIGHT = 30,
    LABEL_HEIGHT = 16,
    WIDEST_BAR = 58,
};

static const struct {
    const char *reason;
    Hue hue;
    const char *explanation;
} reasons[] = {
    {"pause", HUE_ALERT, N_("Pauses are too long, and less survives a smaller Eden.")},
    {"throughput", HUE_THREAD, N_("Collecting takes too much time, so it is to come less often.")},
    {"footprint", HUE_HEAP, N_("The goals are met with room to spare, so memory is given back.")},
    {"live", HUE_METHOD, N_("It must be twice as large as what has survived.")},
    {"met", HUE_NEUTRAL, N_("The goals are met.")},
    {"conflict", HUE_NEUTRAL, N_("Throughput wants it larger, but the pause goal comes first.")},
    {"smallest", HUE_NEUTRAL, N_("It should shrink, but may be no smaller.")},
    {"largest", HUE_NEUTRAL, N_("It should grow, but may be no larger.")},
    {"fixed", HUE_NEUTRAL, N_("The options have switched adaptive sizing off.")},
};

static gsize reason_of(const ResizeRecord *decision)
{
    gsize index = 0;
    while (index + 1 < G_N_ELEMENTS(reasons) && !text_is(decision->reason, reasons[index].reason))
        index++;
    return index;
}

static const char *describe(Scene *scene, const ResizeRecord *decision)
{
    return scene_format(scene,
                        decision->old ? _("GC(%d), old generation: %s → %s. %s")
                                      : _("GC(%d), young generation: %s → %s. %s"),
                        (int)decision->number - 1, scene_size(scene, decision->before),
                        scene_size(scene, decision->after),
                        _(reasons[reason_of(decision)].explanation));
}

static const char *percent(Scene *scene, gint64 millionths)
{
    return scene_format(scene, "%.*f%%", millionths < 100000 ? 2 : 0, (double)millionths / 10000);
}

static void add_goal(Scene *scene, Rect *rest, const ResizeRecord *latest, gsize reason,
                     const char *title, const char *state)
{
    bool decides = reason_of(latest) == reason;
    Rect rect = cut_top(rest, GOAL_HEIGHT, 5);
    add_card(scene, rect,
             (Card){.id = scene_format(scene, "goal:%s", reasons[reason].reason),
                    .hue = reasons[reason].hue,
                    .title = title,
                    .note = state,
                    .tooltip = state,
                    .current = decides,
                    .changed = decides});
}

static void add_goals(Scene *scene, Rect rest, View *view, const ResizeRecord *latest)
{
    const SizesRecord *sizes = heap_reply(view)->sizes;
    const char *pause = scene_duration(scene, latest->pause);
    scene_begin_viewport(scene, "heap.goals", rect_inset(rest, -2, -2));
    /* Translators: what was measured, and the most that it should be. */
    const char *against = _("%s; goal %s");
    add_goal(scene, &rest, latest, 0, _("1. Pause"),
             sizes->pause_goal && !latest->old
                 ? scene_format(scene, against, pause, scene_duration(scene, sizes->pause_goal))
                 : scene_format(scene, _("%s; no goal"), pause));
    add_goal(scene, &rest, latest, 1, _("2. Time in GC"),
             scene_format(scene, against, percent(scene, latest->share),
                          percent(scene, sizes->share_goal)));
    add_goal(scene, &rest, latest, 2, _("3. Footprint"),
             scene_size(scene, view->overview->heap.capacity));
    const char *text = describe(scene, latest);
    scene_text(scene, "sizes/latest", cut_top(&rest, text_height(FONT_SMALL, text, rest.width), 0),
               STYLE(.font = FONT_SMALL, .wrap = true), text);
    view_end_viewport(view, scene, NULL);
}

static void add_bar(Scene *scene, Rect column, const ResizeRecord *decision, gint64 most,
                    bool has_labels)
{
    Rect number = cut_bottom(&column, LABEL_HEIGHT, 2);
    double height = MAX(2, (column.height - LABEL_HEIGHT) * (double)decision->after / (double)most);
    Hue hue = reasons[reason_of(decision)].hue;
    Shape *bar = scene_box(scene, scene_format(scene, "resize:%d", (int)decision->number),
                           rect_inset(cut_bottom(&column, height, 0), column.width * 0.1, 0),
                           STYLE(.fill = hue == HUE_NEUTRAL ? SOFT(hue) : INK(hue)));
    bar->tooltip = describe(scene, decision);
    bar->link = scene_format(scene, LINK_GO "gc.end#%" G_GINT64_FORMAT, decision->number);
    Style label = {.fill = COLOUR_DIM, .font = FONT_SMALL, .align = ALIGN_CENTRE};
    const char *size = scene_size(scene, decision->after);
    const char *id = scene_count(scene, decision->number - 1);
    if (has_labels && text_width(FONT_SMALL, size) <= column.width)
        scene_text(scene, NULL, cut_bottom(&column, LABEL_HEIGHT, 0), label, size);
    gint64 interval = 1 + (gint64)((text_width(FONT_SMALL, "000") + 2) / number.width);
    if ((decision->number - 1) % interval == 0 && decision->number <= 1000)
        scene_text(scene, NULL, rect_inset(number, -number.width * (double)(interval - 1) / 2, 0),
                   label, id);
}

static void add_history(Scene *scene, Rect rect, const SizesRecord *sizes)
{
    gint64 most = 1, count = 0;
    FOR_EACH_ITEM(decision, sizes->decisions) {
        most = MAX(most, decision->old ? 0 : decision->after);
        count += !decision->old;
    }
    Rect plot =
        add_card(scene, rect,
                 (Card){.id = "sizes/history",
                        .hue = HUE_HEAP,
                        .title = _("Young generation after each GC"),
                        .note = scene_format(scene, _("up to %s"), scene_size(scene, most))});
    plot.height -= 4;
    double width = MIN(plot.width / (double)MAX(count, 1), WIDEST_BAR);
    FOR_EACH_ITEM(decision, sizes->decisions)
        if (!decision->old)
            add_bar(scene, cut_left(&plot, width, 0), decision, most, width > 0.8 * WIDEST_BAR);
}

static void add_sizes_tab(Scene *scene, Rect rect, View *view)
{
    const SizesRecord *sizes = heap_reply(view)->sizes;
    if (!sizes || sizes->decisions.count == 0) {
        add_placeholder(scene, "sizes/none", rect,
                        _("Sizes are adapted after each collection that allocation brings about."));
        return;
    }
    add_goals(scene, cut_left(&rect, MIN(GOAL_WIDTH, rect.width / 2), GAP), view,
              &sizes->decisions.items[sizes->decisions.count - 1]);
    add_history(scene, rect, sizes);
}

static const Sentence sentences[] = {
    {EVENT_GC_PLACE, "half of eden", NULL,
     N_("The new {class} of {size} does not fit, and would fill half of Eden. It goes to the old "
        "space, which saves a collection.")},
    {EVENT_GC_START, "Ergonomics", NULL,
     N_("{title} starts because the old space is too full for what is usually promoted. The "
        "program stops, with {used} in use.")},
    {EVENT_GC_PHASE, "roots", NULL,
     N_("{title}: the workers share out the roots, and each queues the objects that it finds.")},
    {EVENT_GC_PHASE, "copy", NULL,
     N_("{title}: each worker scans the grey objects in its own queue, and then steals more.")},
    {EVENT_GC_RESIZE, "pause", NULL,
     N_("Pauses are longer than MaxGCPauseMillis, so the young generation shrinks from {before} to "
        "{capacity}.")},
    {EVENT_GC_RESIZE, "throughput", "young",
     N_("Collecting takes more time than GCTimeRatio allows, so the young generation grows from "
        "{before} to {capacity}.")},
    {EVENT_GC_RESIZE, "throughput", NULL,
     N_("Collecting takes more time than GCTimeRatio allows, so the old generation grows from "
        "{before} to {capacity}.")},
    {EVENT_GC_RESIZE, "footprint", NULL,
     N_("The goals are met with room to spare, so this generation shrinks from {before} to "
        "{capacity}.")},
    {EVENT_GC_RESIZE, NULL, NULL,
     N_("So much has survived that the old generation grows from {before} to {capacity}.")},
    {0},
};

const HeapTab sizes_tab = {
    .name = "sizes",
    .title = N_("Sizes"),
    .collectors = COLLECTORS("parallel"),
    .add = add_sizes_tab,
    .least = {580, 230},
    .sentences = sentences,
};
