/* The Stacks tab: a column for each thread, the locks and the native interface beside them, and the
 * lane chart below. */
#include "ui/pages/flights.h"
#include "ui/pages/threads/areas.h"
#include "ui/pages/threads/tab.h"

#include <math.h>

enum {
    SIDEBAR_WIDTH = 250,
    NARROWEST_COLUMN = 255,
    MOST_COLUMNS = 6, /* the engine sends stacks for five to each side of the chosen thread */
};

/* Columns turn over by the screenful, so that they stay put while the threads on screen take turns.
 * Screens are counted from the newest thread, so that main does not part a pair of workers. */
static void add_columns(Scene *scene, Rect rest, View *view, const Changes *changes)
{
    gint64 count = threads_reply(view)->column_count;
    gint64 fitting = CLAMP((int)((rest.width + GAP) / (NARROWEST_COLUMN + GAP)), 1, MOST_COLUMNS);
    gint64 shown = MIN(fitting, count);
    /* Magnifying must not cost a column. */
    if (filling_pane(view, "threads") && shown < MIN(count, 3) && scene->open_viewport->zoom > 1)
        scene->hidden.x = NARROWEST_COLUMN;
    gint64 screens_back = (count - 1 - threads_reply(view)->focus) / fitting;
    gint64 first = MAX(count - (screens_back + 1) * fitting, 0);
    add_thread_strip(scene, cut_top(&rest, BUTTON_HEIGHT, CARD_GAP), view, first, first + shown);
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
    const ThreadsReply *reply = threads_reply(view);
    double shared_height = shared_area_height(view), native_height = native_area_height(view);
    bool is_filled = filling_pane(view, "threads");
    bool shows_two = reply->column_count > 1 && !reply->has_deadlock && !is_filled &&
                     !link_argument(view->selection, LINK_AREA);
    Pane stacks = {
        "stacks",
        _("Threads"),
        HUE_THREAD,
        {shows_two ? 2 * NARROWEST_COLUMN + GAP : NARROWEST_COLUMN, is_filled ? 240 : 320},
        .importance = 4};
    Pane lanes = lanes_pane(view, bounds.height);
    /* A deadlock's cycle needs the room. */
    Pane shared = {"shared",
                   _("Shared static fields"),
                   HUE_METHOD,
                   {SIDEBAR_WIDTH, MIN(shared_height, 82)},
                   .wanted = shared_height,
                   .importance = 3,
                   .is_absent = shared_height == 0 || reply->has_deadlock};
    Pane locks = {"locks",
                  _("Locks"),
                  HUE_THREAD,
                  {SIDEBAR_WIDTH, 110},
                  .importance = reply->has_deadlock ? 3 : 2};
    Pane native = {"native",
                   _("Native interface"),
                   HUE_NEUTRAL,
                   {SIDEBAR_WIDTH, native_height},
                   .wanted = native_height};
    bool has_sidebar =
        shared_height > 0 || reply->lock_count > 0 || native_height > AREA_HEADER + GAP;
    locks.is_empty = native.is_empty = most_so_far(view, "threads.has-sidebar", has_sidebar) == 0;
    arrange_panes(scene, bounds, view, "threads",
                  PANE_ROW(0, PANE_COLUMN(0, &stacks, &lanes),
                           PANE_COLUMN(bounds.width / 4.5, &shared, &locks, &native)));

    g_autoptr(Changes) changes = changes_new(view);
    if (stacks.is_shown)
        add_columns(scene, stacks.rect, view, changes);
    if (lanes.is_shown)
        add_lanes_area(scene, lanes.rect, view);
    if (shared.is_shown)
        add_shared_area(scene, shared.rect, view, changes);
    if (locks.is_shown)
        add_locks_area(scene, locks.rect, view);
    if (native.is_shown)
        add_native_area(scene, native.rect, view);
    add_flights(scene, view);
}

const ThreadsTab stacks_tab = {
    .name = "stacks",
    .title = N_("Stacks"),
    .query = threads_query,
    .build = build,
};
