/* Monitors and java.util.concurrent locks, under the cycle of a deadlock if there is one. */
#include "ui/pages/threads/areas.h"
#include "ui/words/names.h"

enum {
    NODE_HEIGHT = 24,
    ARROW_LENGTH = 22,
    RETURN_MARGIN = 20, /* left of the cycle, for the arrow that closes it */
    MOST_NAMES = 6,
};

/* "fork (Object #3)", as far as the program has a name for it. */
static const char *lock_title(Scene *scene, const View *view, GVariant *lock)
{
    g_autoptr(GVariant) object = record_get(lock, "object");
    const char *label = scene_take(scene, value_text(object, view->answer));
    if (!record_bool(lock, "monitor")) {
        /* The object is the lock's inner synchronizer, such as ReentrantLock$NonfairSync. */
        const char *class = simple_class_name(record_string(lock, "class", ""));
        label = scene_format(scene, "%.*s #%" G_GINT64_FORMAT, (int)strcspn(class, "$"), class,
                             value_reference(object));
    }
    const char *variable = record_string(lock, "ends", record_string(lock, "variable", NULL));
    return variable ? scene_format(scene, "%s (%s)", variable, label) : label;
}

static const char *object_link(Scene *scene, GVariant *lock)
{
    g_autoptr(GVariant) object = record_get(lock, "object");
    return scene_format(scene, "object:%" G_GINT64_FORMAT, value_reference(object));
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

static const char *holder_label(const char *kind)
{
    return g_str_equal(kind, "join")          ? _("the end of")
           : g_str_equal(kind, "initializer") ? _("being initialised by")
                                              : _("held by");
}

/* Down the page, thread and lock by turns, and from the last lock back up to the first thread. */
static void add_cycle(Scene *scene, Rect *rest, const View *view)
{
    gsize length = item_count(view->answer, "deadlock");
    gint64 omitted = record_int(view->answer, "deadlock_length", 0) - (gint64)length;
    scene_text(scene, "cycle", cut_top(rest, ROW_HEIGHT, 2),
               STYLE(.fill = INK(HUE_ALERT), .font = FONT_LABEL), _("Deadlock"));
    Rect chain = *rest;
    cut_left(&chain, RETURN_MARGIN, 0);
    double top = chain.y + NODE_HEIGHT / 2.0;
    FOR_EACH_ITEM(link, view->answer, "deadlock") {
        const char *name = record_string(link, "thread", "");
        add_node(scene, &chain, scene_format(scene, "thread:%s", name), HUE_THREAD, name);
        add_edge(scene, &chain, _("waits for"), true);
        add_node(scene, &chain, object_link(scene, link), HUE_HEAP, lock_title(scene, view, link));
        bool is_last = link_index + 1 == length;
        add_edge(scene, &chain,
                 is_last && omitted
                     ? scene_format(scene, _("… and %s more"), scene_count(scene, omitted))
                     : holder_label(record_string(link, "kind", "")),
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

static const char *queue_text(Scene *scene, GVariant *lock, const char *key)
{
    g_autoptr(GVariant) queue = record_get(lock, key);
    gint64 count = record_int(queue, "count", 0);
    const char *names = scene_take(scene, items_joined(queue, "names", MOST_NAMES));
    if (count == 0)
        return "—";
    return count > 2 ? scene_format(scene, "%s: %s", scene_count(scene, count), names) : names;
}

static void add_lock(Scene *scene, Rect *rest, const View *view, GVariant *lock)
{
    bool is_monitor = record_bool(lock, "monitor");
    const char *link = object_link(scene, lock), *title = lock_title(scene, view, lock);
    const char *id = scene_format(scene, "%s/%s", is_monitor ? "monitor" : "lock", link);
    Rect inside = add_card(scene, cut_top(rest, card_height(3), CARD_GAP),
                           (Card){.id = id,
                                  .hue = HUE_HEAP,
                                  .title = title,
                                  .note = is_monitor ? _("monitor") : NULL,
                                  .link = link,
                                  .tooltip = title,
                                  .selected = view_is_selected(view, link)});
    const char *owner = record_string(lock, "owner", "—");
    int entries = (int)record_int(lock, "entries", 0);
    add_fact(scene, &inside, scene_format(scene, "%s/owner", id), _("owner"),
             entries > 1 ? scene_format(scene, "%s × %d", owner, entries) : owner);
    add_fact(scene, &inside, scene_format(scene, "%s/entering", id), _("entry queue"),
             queue_text(scene, lock, "entering"));
    add_fact(scene, &inside, scene_format(scene, "%s/waiting", id),
             is_monitor ? _("wait set") : _("in conditions"), queue_text(scene, lock, "waiting"));
}

void add_locks_area(Scene *scene, Rect rect, View *view)
{
    gint64 count = record_int(view->answer, "lock_count", 0);
    Rect rest = add_area(
        scene, rect,
        (Area){.id = "locks",
               .hue = HUE_THREAD,
               .title = _("Locks"),
               .note = count ? scene_count(scene, count) : NULL,
               .help = _("The specification gives every object a monitor, with one owner at a "
                         "time and a wait set. It promises no order among the threads that "
                         "compete for it.\n\n"
                         "HotSpot keeps an uncontended lock in the object's header, and makes a "
                         "monitor only when threads compete.\n\n"
                         "jvmscope gives an object a monitor while it is locked or waited on. The "
                         "locks of java.util.concurrent are ordinary objects that park threads.")});
    if (count == 0) {
        add_placeholder(scene, "locks/empty", rest, _("no lock is held"));
        return;
    }
    scene_begin_viewport(scene, "threads.locks", rest);
    if (record_has(view->answer, "deadlock"))
        add_cycle(scene, &rest, view);
    FOR_EACH_ITEM(lock, view->answer, "locks")
        add_lock(scene, &rest, view, lock);
    gint64 omitted = count - (gint64)item_count(view->answer, "locks");
    if (omitted > 0)
        add_placeholder(scene, "locks/omitted", cut_top(&rest, NODE_HEIGHT, 0),
                        scene_format(scene, _("… and %s more"), scene_count(scene, omitted)));
    view_end_viewport(view, scene, record_has(view->answer, "deadlock") ? "cycle" : NULL);
}
