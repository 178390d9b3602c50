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

static Request *query(const View *view)
{
    const char *frame = link_argument(view->selection, LINK_FRAME);
    ThreadsParams params = {0};
    params.name = link_argument(view->selection, LINK_THREAD);
    params.thread = frame ? g_ascii_strtoll(frame, NULL, 10) : 0;
    params.system = view_flag(view, SETTING_THREADS_SYSTEM);
    params.library = view_flag(view, SETTING_LIBRARY);
    params.unfold_thread = view_get_int(view, SETTING_THREADS_UNFOLD_THREAD, 0);
    SET_FIELD(&params, unfold_level, view_get_int(view, SETTING_THREADS_UNFOLD_LEVEL, -1));
    SET_FIELD(&params, periods, view_get_int(view, SETTING_THREADS_PERIODS, USUAL_PERIODS));
    return QUERY_THREADS(&params);
}

/* Columns turn over by the screenful, so that they stay put while the threads on screen take turns.
 * Screens are counted from the newest thread, so that main does not part a pair of workers. */
static void add_columns(Scene *scene, Rect rest, View *view, const Changes *changes)
{
    gint64 count = threads_reply(view)->column_count;
    gint64 fitting = CLAMP((int)((rest.width + GAP) / (NARROWEST_COLUMN + GAP)), 1, MOST_COLUMNS);
    gint64 shown = MIN(fitting, count);
    gint64 screens_back = (count - 1 - threads_reply(view)->focus) / fitting;
    gint64 first = MAX(count - (screens_back + 1) * fitting, 0);
    add_thread_tabs(scene, cut_top(&rest, BUTTON_HEIGHT, CARD_GAP), view, first, first + shown);
    if (count == 0) {
        add_placeholder(scene, "threads/none", rest, _("The program's threads have all ended."));
        return;
    }
    double width = floor((rest.width + GAP) / (double)shown) - GAP;
    for (int place = 0; place < shown; place++) {
        const ThreadColumn *column = column_at(view, first + place);
        if (column)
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
    if (shared_area_height(view) > 0 && !threads_reply(view)->has_deadlock)
        add_shared_area(scene, cut_top(&sidebar, shared_area_height(view), GAP), view, changes);
    add_locks_area(scene, sidebar, view);
    add_native_area(scene, native, view);
    add_flights(scene, view);
}

static void act_on_thread(View *view, ActionKind kind, const char *id, bool held)
{
    Action action = {.kind = kind, .thread = g_ascii_strtoll(id, NULL, 10), .held = held};
    view_move(view, request_action(&action));
}

static void unfold(View *view, const char *thread_and_level)
{
    g_auto(GStrv) parts = g_strsplit(thread_and_level, ":", 2);
    view_set(view, SETTING_THREADS_UNFOLD_THREAD, parts[0]);
    view_set(view, SETTING_THREADS_UNFOLD_LEVEL, parts[1]);
    view_changed(view);
}

static bool activate(View *view, const char *link)
{
    if (link_argument(link, LINK_RUN))
        act_on_thread(view, ACTION_RUN_THREAD, link_argument(link, LINK_RUN), false);
    else if (link_argument(link, LINK_HOLD))
        act_on_thread(view, ACTION_HOLD_THREAD, link_argument(link, LINK_HOLD), true);
    else if (link_argument(link, LINK_RELEASE))
        act_on_thread(view, ACTION_HOLD_THREAD, link_argument(link, LINK_RELEASE), false);
    else if (link_argument(link, LINK_UNFOLD))
        unfold(view, link_argument(link, LINK_UNFOLD));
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
