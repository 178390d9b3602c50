/* The tab of java.util.concurrent: the program's pools, queues, locks and atomic variables, above
 * the lane chart. */
#include "ui/pages/concurrent/cards.h"
#include "ui/pages/threads/areas.h"
#include "ui/pages/threads/tab.h"

#include <math.h>

#define TITLE "java.util.concurrent"

enum {
    WIDE_CARD = 480, /* the least for a pool or a queue */
    NARROW_CARD = 370,
    MOST_COLUMNS = 3,
};

static Request *query(const View *view)
{
    ThreadsParams params = threads_parameters(view);
    params.with_concurrent = true;
    params.object = view_selected_object(view);
    return QUERY_THREADS(&params);
}

typedef struct {
    Rect rests[MOST_COLUMNS];
    int count, cards;
} Columns;

/* Cards are dealt out in turn, so that none changes its column when another grows. */
static Rect *next_column(Columns *columns)
{
    return &columns->rests[columns->cards++ % columns->count];
}

static Columns split(Rect rest, gsize cards, double narrowest)
{
    int most = (int)CLAMP(cards, 1, MOST_COLUMNS);
    Columns columns = {.count = CLAMP((int)((rest.width + GAP) / (narrowest + GAP)), 1, most)};
    double width = floor((rest.width + GAP) / columns.count) - GAP;
    for (int i = 0; i < columns.count; i++)
        columns.rests[i] = cut_left(&rest, width, GAP);
    return columns;
}

static void add_cards(Scene *scene, Rect rest, const View *view, const ConcurrentObjects *objects)
{
    Columns columns = split(rest, objects->pools.count + objects->queues.count, WIDE_CARD);
    FOR_EACH_ITEM(pool, objects->pools)
        add_pool_card(scene, next_column(&columns), view, pool);
    FOR_EACH_ITEM(queue, objects->queues)
        add_queue_card(scene, next_column(&columns), view, queue);
    for (int i = 0; i < columns.count; i++)
        rest.y = MAX(rest.y, columns.rests[i].y);
    columns = split(rest, objects->synchronizers.count + objects->atomics.count, NARROW_CARD);
    FOR_EACH_ITEM(synchronizer, objects->synchronizers)
        add_synchronizer_card(scene, next_column(&columns), view, synchronizer);
    FOR_EACH_ITEM(atomic, objects->atomics)
        add_atomic_card(scene, next_column(&columns), view, atomic);
    if (objects->omitted > 0)
        add_placeholder(scene, "concurrent/omitted",
                        cut_top(next_column(&columns), BUTTON_HEIGHT, 0),
                        scene_more(scene, objects->omitted));
}

static void add_objects_area(Scene *scene, Rect rect, View *view)
{
    const ConcurrentObjects *objects = OR_EMPTY(ConcurrentObjects, threads_reply(view)->concurrent);
    Rect rest = add_area(
        scene, rect,
        (Area){.id = "concurrent",
               .hue = HUE_THREAD,
               .title = TITLE,
               .help = _("These classes are ordinary Java. All that they ask of the machine is "
                         "volatile fields, compare-and-set, and parking a thread.\n\n"
                         "jvmscope runs the JDK's own code, and reads these pictures from its "
                         "objects' fields. It shows those that are near the program's variables, "
                         "those that a thread is using, and the selected one.")});
    if (objects->pools.count + objects->queues.count + objects->synchronizers.count +
            objects->atomics.count ==
        0) {
        add_placeholder(
            scene, "concurrent/none", rest,
            _("The program has no thread pool, blocking queue, lock or atomic variable now."));
        return;
    }
    scene_begin_viewport(scene, "threads.concurrent", rect_inset(rest, -4, -4));
    add_cards(scene, rest, view, objects);
    const EventRecord *event = view->overview->event;
    const char *subject = concurrent_card_id(scene, event ? event->object : 0);
    view_end_viewport(view, scene,
                      scene_find(scene, subject)
                          ? subject
                          : concurrent_card_id(scene, view_selected_object(view)));
}

static void build(Scene *scene, Rect bounds, View *view)
{
    Pane objects = {"concurrent",
                    TITLE,
                    HUE_THREAD,
                    {MIN(WIDE_CARD + 2 * AREA_PADDING, bounds.width), 260},
                    .importance = 2};
    Pane lanes = lanes_pane(view, bounds.height);
    arrange_panes(scene, bounds, view, "threads", PANE_COLUMN(0, &objects, &lanes));
    if (objects.is_shown)
        add_objects_area(scene, objects.rect, view);
    if (lanes.is_shown)
        add_lanes_area(scene, lanes.rect, view);
}

const ThreadsTab concurrent_tab = {
    .name = "concurrent",
    .title = N_("Concurrency library"),
    .query = query,
    .build = build,
};
