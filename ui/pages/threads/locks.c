/* Monitors and java.util.concurrent locks, under the cycle of a deadlock if there is one. */
#include "ui/pages/threads/areas.h"
#include "ui/words/names.h"

#include <math.h>

enum {
    NODE_HEIGHT = 24,
    ARROW_LENGTH = 22,
    RETURN_MARGIN = 20, /* left of the cycle, for the arrow that closes it */
    MOST_QUEUE_ROWS = 5,
    NARROWEST_CARD = 235,
};

static bool has_namesake(const View *view, const LockIdentity *lock)
{
    FOR_EACH_ITEM(other, threads_reply(view)->locks)
        if (text_is(other->variable, lock->variable) &&
            value_reference(other->object) != value_reference(lock->object))
            return true;
    return false;
}

/* "fork (Object #3)", as far as the program has a name for it. */
static const char *lock_title(Scene *scene, const View *view, const LockIdentity *lock)
{
    Value object = lock->object;
    const char *label = scene_take(scene, value_title(object));
    const char *variable = lock->ends ?: lock->variable;
    if (!lock->monitor) {
        /* The object is the lock's inner synchronizer, such as ReentrantLock$NonfairSync, so its
         * number is not the lock's. */
        const char *class = simple_class_name(lock->class);
        label = scene_format(scene, "%.*s", (int)strcspn(class, "$"), class);
        if (!variable || has_namesake(view, lock))
            return scene_format(scene, "%s (sync #%" G_GINT64_FORMAT ")", variable ?: label,
                                value_reference(object));
    }
    return variable ? scene_format(scene, "%s (%s)", variable, label) : label;
}

const char *awaited_title(Scene *scene, const View *view, Value object)
{
    FOR_EACH_ITEM(lock, threads_reply(view)->locks) {
        Value locked = lock->object;
        if (value_reference(locked) == value_reference(object))
            return lock_title(scene, view, &lock->identity);
    }
    return scene_take(scene, value_title(object));
}

static Rect add_node(Scene *scene, Rect *rest, const char *link, Hue hue, const char *text)
{
    Rect node = cut_top(rest, NODE_HEIGHT, 0);
    add_card(scene, node,
             (Card){.id = scene_format(scene, "cycle/%s@%.0f", link, node.y),
                    .hue = hue,
                    .title = text,
                    .link = link,
                    .tooltip = text});
    return node;
}

static void add_edge(Scene *scene, Rect *rest, const char *text, bool has_arrow)
{
    Rect edge = cut_top(rest, ARROW_LENGTH, 0);
    double x = rect_right(cut_left(&edge, 22, 10));
    if (has_arrow)
        scene_arrow(scene, NULL, (Point[]){{x, edge.y}, {x, rect_bottom(edge)}}, 2,
                    STYLE(.stroke = INK(HUE_ALERT), .line_width = 1.5));
    scene_text(scene, NULL, edge, STYLE(.fill = INK(HUE_ALERT), .font = FONT_SMALL), text);
}

static const char *holder_label(WaitKind kind)
{
    return kind == WAITS_FOR_JOIN          ? _("the end of")
           : kind == WAITS_FOR_INITIALIZER ? _("being initialised by")
                                           : _("held by");
}

/* Down the page, thread and lock by turns, and from the last lock back up to the first thread. */
static void add_cycle(Scene *scene, Rect *rest, const View *view)
{
    gsize length = threads_reply(view)->deadlock.count;
    gint64 omitted = threads_reply(view)->deadlock_length - (gint64)length;
    scene_text(scene, "cycle", cut_top(rest, ROW_HEIGHT, 2),
               STYLE(.fill = INK(HUE_ALERT), .font = FONT_LABEL), _("Deadlock"));
    Rect chain = *rest;
    cut_left(&chain, RETURN_MARGIN, 0);
    double top = chain.y + NODE_HEIGHT / 2.0;
    FOR_EACH_ITEM(link, threads_reply(view)->deadlock) {
        const char *name = link->thread;
        add_node(scene, &chain, scene_format(scene, LINK_THREAD "%s", name), HUE_THREAD, name);
        add_edge(scene, &chain, _("waits for"), true);
        add_node(scene, &chain, object_link(scene, value_reference(link->object)), HUE_HEAP,
                 lock_title(scene, view, &link->identity));
        bool is_last = link_index + 1 == length;
        add_edge(scene, &chain,
                 is_last && omitted ? scene_more(scene, omitted) : holder_label(link->kind),
                 !is_last);
    }
    double x = chain.x + 22, left = rest->x + 4, turn = chain.y - ARROW_LENGTH / 3.0;
    scene_arrow(
        scene, "cycle/back",
        (Point[]){
            {x, chain.y - ARROW_LENGTH}, {x, turn}, {left, turn}, {left, top}, {chain.x, top}},
        5, STYLE(.stroke = INK(HUE_ALERT), .line_width = 1.5));
    cut_top(rest, chain.y - rest->y, CARD_GAP);
}

static int queue_rows(const ThreadQueue *queue)
{
    return (int)CLAMP(queue->count, 1, MOST_QUEUE_ROWS);
}

/* A row for each thread, in the order of the queue. */
static void add_queue(Scene *scene, Rect *rest, const char *id, const char *label,
                      const ThreadQueue *queue, const char *part)
{
    gint64 count = queue->count;
    for (int row = 0, rows = queue_rows(queue); row < rows; row++) {
        const char *const *name = LIST_AT(queue->names, row);
        const char *text = row + 1 == rows && count > rows ? scene_more(scene, count - row)
                           : name                          ? *name
                                                           : "—";
        add_fact(scene, rest, scene_format(scene, "%s/%s:%d", id, part, row), row ? "" : label,
                 text);
    }
}

static double lock_height(const LockRecord *lock)
{
    return card_height(
        1 + (lock->lightweight ? 0 : queue_rows(&lock->entering) + queue_rows(&lock->waiting)));
}

static void add_lock(Scene *scene, Rect rect, const View *view, const LockRecord *lock)
{
    bool is_monitor = lock->monitor;
    const char *link = object_link(scene, value_reference(lock->object)),
               *title = lock_title(scene, view, &lock->identity);
    const char *id = scene_format(scene, "%s/%s", is_monitor ? "monitor" : "lock", link);
    Rect inside = add_card(scene, cut_top(&rect, lock_height(lock), 0),
                           (Card){.id = id,
                                  .hue = HUE_HEAP,
                                  .title = title,
                                  .note = lock->lightweight ? _("lightweight")
                                          : is_monitor      ? _("monitor")
                                                            : NULL,
                                  .link = link,
                                  .tooltip = title,
                                  .selected = view_is_selected(view, link)});
    const char *owner = lock->owner ?: "—";
    int entries = (int)lock->entries;
    add_fact(scene, &inside, scene_format(scene, "%s/owner", id), _("owner"),
             entries > 1 ? scene_format(scene, "%s × %d", owner, entries) : owner);
    if (lock->lightweight)
        return;
    add_queue(scene, &inside, id, _("entry queue"), &lock->entering, "entering");
    add_queue(scene, &inside, id, is_monitor ? _("wait set") : _("in conditions"), &lock->waiting,
              "waiting");
}

/* Side by side, as far as there is room. */
static void add_locks(Scene *scene, Rect *rest, const View *view)
{
    LockRecordList locks = threads_reply(view)->locks;
    gsize across = MAX((int)((rest->width + GAP) / (NARROWEST_CARD + GAP)), 1);
    double width = floor((rest->width + GAP) / (double)across) - GAP;
    for (gsize first = 0; first < locks.count; first += across) {
        Rect line = *rest;
        double height = 0;
        for (gsize i = first; i < MIN(first + across, locks.count); i++) {
            add_lock(scene, cut_left(&line, width, GAP), view, &locks.items[i]);
            height = MAX(height, lock_height(&locks.items[i]));
        }
        cut_top(rest, height, CARD_GAP);
    }
}

void add_locks_area(Scene *scene, Rect rect, View *view)
{
    gint64 count = threads_reply(view)->lock_count;
    Rect rest = add_area(
        scene, rect,
        (Area){.id = "locks",
               .hue = HUE_THREAD,
               .title = _("Locks"),
               .note = count ? scene_count(scene, count) : NULL,
               .help =
                   _("The specification gives every object a monitor, with one owner at a "
                     "time and a wait set. It promises no order among the threads that "
                     "compete for it.\n\n"
                     "HotSpot 17 and jvmscope keep an uncontended lock as a record in the frame, "
                     "and make a monitor when threads compete or one calls wait().\n\n"
                     "The locks of java.util.concurrent are ordinary objects that park threads.")});
    if (count == 0) {
        add_placeholder(scene, "locks/empty", rest, _("no lock is held"));
        return;
    }
    scene_begin_viewport(scene, "threads.locks", rest);
    if (threads_reply(view)->has_deadlock)
        add_cycle(scene, &rest, view);
    add_locks(scene, &rest, view);
    gint64 omitted = count - (gint64)threads_reply(view)->locks.count;
    if (omitted > 0)
        add_placeholder(scene, "locks/omitted", cut_top(&rest, NODE_HEIGHT, 0),
                        scene_more(scene, omitted));
    view_end_viewport(view, scene, threads_reply(view)->has_deadlock ? "cycle" : NULL);
}
