/* The Threads page: a column for each thread, the locks and the native interface beside them, and
 * the lane chart below. Its links, beyond those of view.h:
 *
 *   run:ID   hold:ID   release:ID     the user as scheduler
 *   unfold:ID:LEVEL                   opens folded frames from that level outwards */
#include "ui/pages/threads/areas.h"
#include "ui/words/names.h"

#include <math.h>

enum {
    SIDEBAR_WIDTH = 250,
    NARROWEST_COLUMN = 255,
    MOST_COLUMNS = 6, /* the engine sends stacks for five to each side of the chosen thread */
    WIDEST_TAB = 190,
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

/* By its number among all columns; NULL if the engine left it out. */
static GVariant *column_at(const View *view, gint64 number)
{
    return item_at(view->answer, "columns", number - record_int(view->answer, "first_column", 0));
}

static const char *tab_title(Scene *scene, GVariant *column)
{
    g_autoptr(GVariant) group = record_get(column, "group");
    if (!group)
        return record_string(column, "name", "");
    return scene_format(scene, "%s × %s", record_string(group, "name", ""),
                        scene_count(scene, record_int(group, "size", 0)));
}

static double tab_width(Scene *scene, const View *view, gint64 number)
{
    g_autoptr(GVariant) column = column_at(view, number);
    return column ? MIN(pill_width(tab_title(scene, column)), WIDEST_TAB) + 4 : INFINITY;
}

/* A tab for each column, lit for those on screen. Where not all fit, they centre on those. */
static void add_tabs(Scene *scene, Rect rest, const View *view, gint64 first, gint64 end)
{
    add_button(scene, &rest, "threads/system",
               scene_format(scene, _("System threads: %d"),
                            (int)record_int(view->answer, "system_threads", 0)),
               view_flag(view, "threads.system"), "toggle:threads.system");
    double room = rest.width / 2 - WIDEST_TAB / 2.0;
    gint64 number = first;
    while (number > 0 && (room -= tab_width(scene, view, number - 1)) > 0)
        number--;
    for (; tab_width(scene, view, number) <= rest.width; number++) {
        g_autoptr(GVariant) column = column_at(view, number);
        add_pill(scene, scene_format(scene, "tab:%d", (int)record_int(column, "id", 0)),
                 cut_left(&rest, tab_width(scene, view, number) - 4, 4),
                 record_bool(column, "deadlocked") ? HUE_ALERT : HUE_THREAD,
                 tab_title(scene, column), number >= first && number < end,
                 scene_format(scene, "frame:%d:-1", (int)record_int(column, "id", 0)))
            ->tooltip = thread_state_title(record_string(column, "state", ""));
    }
    gint64 more = record_int(view->answer, "column_count", 0) - number;
    if (more > 0 && rest.width > 30)
        scene_text(scene, "threads/more", rest, STYLE(.fill = COLOUR_DIM, .font = FONT_SMALL),
                   scene_format(scene, "+%s", scene_count(scene, more)));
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
    add_tabs(scene, cut_top(&rest, BUTTON_HEIGHT, CARD_GAP), view, first, first + shown);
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
