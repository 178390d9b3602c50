/* The Workers tab: each worker's queue of grey objects, and how evenly the work is shared. */
#include "ui/pages/heap/areas.h"
#include "ui/pages/heap/tabs.h"
#include "ui/words/names.h"

#include <math.h>

enum {
    SHORTEST_WORKER = 30,
    TALLEST_WORKER = 56,
    ENTRY_HEIGHT = 24,
    WORKER_GAP = 5,
    NAME_WIDTH = 84,
    ARROW_WIDTH = 22,
    BUSY_WIDTH = 92,
    COUNT_WIDTH = 64,
    HEADING_HEIGHT = 18,
    ENTRY_GAP = 4,
};

typedef struct {
    Rect name, queue, busy, objects, steals;
} Columns;

static Columns cut_columns(Rect line)
{
    Columns columns;
    columns.name = cut_left(&line, NAME_WIDTH, ARROW_WIDTH);
    columns.steals = cut_right(&line, COUNT_WIDTH - 12, 0);
    columns.objects = cut_right(&line, COUNT_WIDTH, 4);
    columns.busy = cut_right(&line, BUSY_WIDTH, GAP);
    columns.queue = line;
    return columns;
}

static void add_headings(Scene *scene, Rect line)
{
    Columns columns = cut_columns(line);
    scene_box(scene, "workers/headings", line, STYLE(.fill = COLOUR_NONE));
    add_note(scene, columns.queue, ALIGN_LEFT, _("Grey objects: thieves take from the left"));
    add_note(scene, columns.busy, ALIGN_CENTRE, _("busy"));
    add_note(scene, columns.objects, ALIGN_RIGHT, _("objects"));
    add_note(scene, columns.steals, ALIGN_RIGHT, _("steals"));
}

static const char *entry_label(Scene *scene, Value entry, bool is_brief)
{
    return is_brief ? scene_format(scene, "#%" G_GINT64_FORMAT, value_reference(entry))
                    : scene_take(scene, value_title(entry));
}

static double entry_width(const char *label)
{
    return text_width(FONT_CODE_SMALL, label) + 12;
}

/* The index of the oldest entry that there is room for. */
static gsize first_fitting(Scene *scene, const WorkerRecord *worker, double room, bool is_brief)
{
    gsize first = worker->queue.count;
    for (; first > 0; first--) {
        room -= entry_width(entry_label(scene, worker->queue.items[first - 1], is_brief));
        if ((room -= ENTRY_GAP) < 0)
            break;
    }
    return first;
}

static void add_queue(Scene *scene, Rect rest, const WorkerRecord *worker, gint64 stolen)
{
    if (worker->queued == 0) {
        add_note(scene, rest, ALIGN_LEFT, worker->searching ? _("looks for work") : "");
        return;
    }
    bool is_brief = first_fitting(scene, worker, rest.width, false) > 0;
    gsize first = first_fitting(scene, worker, rest.width, is_brief);
    if (first > 0 || worker->queued > (gint64)worker->queue.count) {
        Rect more = cut_left(&rest, entry_width(scene_count(scene, worker->queued)) + 4, ENTRY_GAP);
        first = first_fitting(scene, worker, rest.width, is_brief);
        gint64 hidden = worker->queued - (gint64)(worker->queue.count - first);
        add_note(scene, more, ALIGN_CENTRE, scene_format(scene, "+%s", scene_count(scene, hidden)));
    }
    for (gsize i = first; i < worker->queue.count; i++) {
        gint64 id = value_reference(worker->queue.items[i]);
        const char *label = entry_label(scene, worker->queue.items[i], is_brief);
        Rect rect = cut_left(&rest, entry_width(label), ENTRY_GAP);
        scene_box(scene, scene_format(scene, "queued:%" G_GINT64_FORMAT, id), rect,
                  STYLE(.fill = COLOUR_GREY, .radius = 4, .line_width = 2.5,
                        .stroke = (gint64)i < stolen ? COLOUR_CHANGE : COLOUR_NONE))
            ->link = object_link(scene, id);
        scene_text(scene, NULL, rect,
                   STYLE(.fill = COLOUR_WHITE, .font = FONT_CODE_SMALL, .align = ALIGN_CENTRE),
                   label);
    }
}

static void add_worker(Scene *scene, Rect line, const View *view, gsize number)
{
    const WorkersRecord *all = heap_reply(view)->workers;
    const WorkerRecord *worker = &all->workers.items[number];
    const EventRecord *event = view->overview->event;
    bool has_stolen = event && event->kind == EVENT_GC_STEAL && event->worker == (gint64)number;
    Columns columns = cut_columns(line);
    double inset = (line.height - MAX(ENTRY_HEIGHT, line.height * 0.6)) / 2;
    add_pill(scene, scene_format(scene, "worker:%zu", number), rect_inset(columns.name, 0, inset),
             HUE_THREAD, scene_format(scene, _("Worker %d"), (int)number), worker->current, NULL);
    scene_box(scene, scene_format(scene, "worker:%zu/queue", number), columns.queue,
              STYLE(.fill = COLOUR_CARD, .radius = 6,
                    .stroke = worker->current ? INK(HUE_THREAD) : COLOUR_FAINT));
    add_queue(scene, rect_inset(columns.queue, 5, inset), worker, has_stolen ? event->count : 0);
    add_meter(scene, scene_format(scene, "worker:%zu/busy", number),
              rect_inset(columns.busy, 0, inset), HUE_THREAD,
              (double)worker->busy / (double)MAX(all->elapsed, 1),
              scene_duration(scene, worker->busy));
    Style count = {.font = FONT_CODE_SMALL, .align = ALIGN_RIGHT};
    scene_text(scene, NULL, columns.objects, count, scene_count(scene, worker->objects));
    scene_text(scene, NULL, columns.steals, count, scene_count(scene, worker->steals));
}

static void add_theft(Scene *scene, const EventRecord *event)
{
    const Shape *from =
        scene_find(scene, scene_format(scene, "worker:%d/queue", (int)event->victim));
    const Shape *to = scene_find(scene, scene_format(scene, "worker:%d/queue", (int)event->worker));
    if (!from || !to)
        return;
    double x = from->rect.x, out = x - ARROW_WIDTH;
    double start = rect_centre(from->rect).y, end = rect_centre(to->rect).y;
    scene_curve(scene, "workers/theft", (Point[]){{x, start}, {out, start}, {out, end}, {x, end}},
                STYLE(.stroke = COLOUR_CHANGE, .line_width = 2.4));
}

static void add_workers_tab(Scene *scene, Rect rect, View *view)
{
    const WorkersRecord *all = heap_reply(view)->workers;
    if (!all)
        return;
    Rect rest = {rect.x, rect.y, rect.width - GAP, 0};
    double share = (rect.height - 3 * HEADING_HEIGHT - GAP) / (double)MAX(all->workers.count, 1);
    double height = CLAMP(floor(share) - WORKER_GAP, SHORTEST_WORKER, TALLEST_WORKER);
    const char *current = NULL;
    scene_begin_viewport(scene, "heap.workers", rect);
    add_headings(scene, cut_top(&rest, HEADING_HEIGHT, 2));
    FOR_EACH_ITEM(worker, all->workers) {
        add_worker(scene, cut_top(&rest, height, WORKER_GAP), view, worker_index);
        if (worker->current)
            current = scene_format(scene, "worker:%zu", worker_index);
    }
    if (view->overview->event && view->overview->event->kind == EVENT_GC_STEAL)
        add_theft(scene, view->overview->event);
    const char *note = scene_format(
        scene, _("They take turns on one processor, but are timed as if each had its own: %s."),
        scene_duration(scene, all->elapsed));
    scene_text(scene, "workers/note", cut_top(&rest, text_height(FONT_SMALL, note, rest.width), 0),
               STYLE(.fill = COLOUR_DIM, .font = FONT_SMALL, .wrap = true), note);
    view_end_viewport(view, scene, current);
}

const HeapTab workers_tab = {
    .name = "workers",
    .title = N_("Workers"),
    .collectors = COLLECTORS("parallel", "cms"),
    .add = add_workers_tab,
    .least = {580, 240},
};
