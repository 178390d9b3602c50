/* The Threads page: a column for each thread, the locks and the native interface beside them, and
 * the lane chart below. Its links, beyond those of view.h:
 *
 *   run:ID   hold:ID   release:ID     the user as scheduler
 *   unfold:ID:LEVEL                   opens folded frames from that level outwards */
#include "ui/pages/threads/areas.h"

#include <math.h>

enum {
    SIDEBAR_WIDTH = 250,
    NARROWEST_COLUMN = 255,
    MOST_COLUMNS = 6, /* the engine sends stacks for five to each side of the chosen thread */
};

static GVariant *query(const View *view)
{
    const char *frame = link_argument(view->selection, "frame:");
    Record params = RECORD_INIT;
    record_put_string(&params, "name", link_argument(view->selection, "thread:"));
    record_put_int(&params, "thread", frame ? g_ascii_strtoll(frame, NULL, 10) : 0);
    record_put_bool(&params, "system", view_flag(view, "threads.system"));
    record_put_bool(&params, "library", view_flag(view, "library"));
    record_put_int(&params, "unfold_thread", view_get_int(view, "threads.unfold_thread", 0));
    record_put_int(&params, "unfold_level", view_get_int(view, "threads.unfold_level", -1));
    record_put_int(&params, "periods", view_get_int(view, "threads.periods", USUAL_PERIODS));
    return request_query("threads", record_end(&params));
}

/* Columns turn over by the screenful, so that they stay put while the threads on screen take turns.
 * Screens are counted from the newest thread, so that main does not part a pair of workers. */
static void add_columns(Scene *scene, Rect rest, View *view, const Changes *changes)
{
    gint64 count = record_int(view->answer, "column_count", 0);
    gint64 fitting = CLAMP((int)((rest.width + GAP) / (NARROWEST_COLUMN + GAP)), 1, MOST_COLUMNS);
    gint64 shown = MIN(fitting, count);
    gint64 screens_back = (count - 1 - record_int(view->answer, "focus", 0)) / fitting;
    gint64 first = MAX(count - (screens_back + 1) * fitting, 0);
    add_thread_tabs(scene, cut_top(&rest, BUTTON_HEIGHT, CARD_GAP), view, first, first + shown);
    if (count == 0) {
        add_placeholder(scene, "threads/none", rest, _("The program's threads have all ended."));
        return;
    }
    double width = floor((rest.width + GAP) / (double)shown) - GAP;
    for (int place = 0; place < shown; place++) {
        g_autoptr(GVariant) column = column_at(view, first + place);
        add_thread_column(scene, cut_left(&rest, width, GAP), view, column, place, changes);
    }
}

static void build(Scene *scene, Rect bounds, View *view)
{
    if (!view->answer) {
        add_placeholder(scene, "threads/none", bounds, _("No thread"));
        return;
    }
    Rect sidebar = cut_right(&bounds, MAX(SIDEBAR_WIDTH, floor(bounds.width / 4.5)), GAP);
    Rect lanes = cut_bottom(&bounds, lanes_area_height(view, bounds.height), GAP);
    g_autoptr(Changes) changes = changes_new(view);
    add_columns(scene, bounds, view, changes);
    add_lanes_area(scene, lanes, view);
    Rect native = cut_bottom(&sidebar, native_area_height(view), GAP);
    /* A deadlock's cycle needs the room. */
    if (shared_area_height(view) > 0 && !record_has(view->answer, "deadlock"))
        add_shared_area(scene, cut_top(&sidebar, shared_area_height(view), GAP), view, changes);
    add_locks_area(scene, sidebar, view);
    add_native_area(scene, native, view);
    add_flights(scene, view);
}

static void act_on_thread(View *view, const char *action, const char *id, bool held)
{
    Record params = RECORD_INIT;
    record_put_int(&params, "thread", g_ascii_strtoll(id, NULL, 10));
    record_put_bool(&params, "held", held);
    view_move(view, request_action(action, record_end(&params)));
}

static void unfold(View *view, const char *thread_and_level)
{
    g_auto(GStrv) parts = g_strsplit(thread_and_level, ":", 2);
    view_set(view, "threads.unfold_thread", parts[0]);
    view_set(view, "threads.unfold_level", parts[1]);
    view_changed(view);
}

static bool activate(View *view, const char *link)
{
    if (link_argument(link, "run:"))
        act_on_thread(view, "run-thread", link_argument(link, "run:"), false);
    else if (link_argument(link, "hold:"))
        act_on_thread(view, "hold-thread", link_argument(link, "hold:"), true);
    else if (link_argument(link, "release:"))
        act_on_thread(view, "hold-thread", link_argument(link, "release:"), false);
    else if (link_argument(link, "unfold:"))
        unfold(view, link_argument(link, "unfold:"));
    else
        return false;
    return true;
}

const Page threads_page = {
    .name = "threads",
    .title = N_("Threads"),
    .query = query,
    .build = build,
    .explain = explain_thread_event,
    .activate = activate,
};
