/* The Memory tab: each thread's working memory above main memory, then happens-before and the data
 * races. A replay works all of it out, so in a long run the answer may take a while. Its links:
 *
 *   catch-up:THREAD-ID   see:THREAD-ID:AGE:VARIABLE     the user chooses what reads see */
#include "ui/pages/threads/memory/areas.h"
#include "ui/pages/threads/tab.h"

static Request *query(const View *view)
{
    MemoryParams params = {.name = link_argument(view->selection, LINK_THREAD)};
    return QUERY_MEMORY(&params);
}

static bool is_sketch(const Message *answer)
{
    return OR_EMPTY(MemoryReply, MESSAGE_AS(MemoryReply, answer))->is_partial;
}

const LatestAccess *access_just_made(const View *view)
{
    const LatestAccess *latest = memory_reply(view)->latest;
    const Executed *ran = view->overview->ran;
    if (!latest || memory_reply(view)->is_partial || view->overview->event || view->overview->ended)
        return NULL;
    bool is_on_its_line = ran && ran->thread == latest->thread_id && ran->line == latest->line &&
                          text_is(latest->method, ran->method);
    return latest->step == view->overview->step || is_on_its_line ? latest : NULL;
}

/* NULL if there is one. */
static const char *why_no_picture(Scene *scene, const View *view)
{
    const MemoryReply *reply = memory_reply(view);
    if (reply->is_partial)
        return scene_format(scene, _("Replaying… %d%%"),
                            (int)(100 * (reply->reached - reply->from) /
                                  MAX(view->overview->step - reply->from, 1)));
    if (reply->is_running)
        return _("Pause to see what each thread has seen.");
    return reply->is_tracked ? NULL : _("The program has not started a thread yet.");
}

static void build(Scene *scene, Rect bounds, View *view)
{
    if (why_no_picture(scene, view)) {
        add_placeholder(scene, "memory/none", bounds, why_no_picture(scene, view));
        return;
    }
    /* Room that has once been needed is kept, so that the areas do not jump to and fro. */
    double working_height = most_so_far(view, "memory.working", working_memory_height(view));
    double main_height = main_memory_height(view, bounds.width);
    double order_height = most_so_far(view, "memory.order", happens_before_height(view));
    double list_height = races_height(view);
    double races_wanted = MIN(list_height, MAX(bounds.height / 5, 86));
    double spare =
        bounds.height - working_height - main_height - order_height - races_wanted - 4 * GAP;
    bool is_filled = filling_pane(view, "threads");
    bool shows_two = memory_reply(view)->threads.count > 1;
    Pane memories = {
        "memories",
        _("Working memory"),
        HUE_THREAD,
        {shows_two && is_filled ? 2 * NARROWEST_WORKING_MEMORY + GAP : NARROWEST_WORKING_MEMORY,
         (is_filled ? working_height : MIN(working_height, 130)) + 2 * GAP + main_height},
        .importance = 3};
    Pane order = {"order",
                  _("Happens-before"),
                  HUE_THREAD,
                  {is_filled ? CLAMP(happens_before_width(view), 460, 660) : 330,
                   MIN(order_height, is_filled ? 400 : 120)},
                  .wanted = order_height + (int)MAX(spare * 0.6, 0),
                  .importance = 2};
    Pane races = {"races",
                  _("Data races"),
                  HUE_ALERT,
                  {is_filled ? 560 : 330, MIN(list_height, AREA_HEADER + ROW_HEIGHT + GAP)},
                  .wanted = races_wanted,
                  .importance = 1};
    arrange_panes(scene, bounds, view, "threads", PANE_COLUMN(0, &memories, &order, &races));

    if (memories.is_shown) {
        Rect rest = memories.rect;
        scene_box(scene, "memories", rest, STYLE(.fill = COLOUR_NONE));
        Rect below = cut_bottom(&rest, main_memory_height(view, rest.width), 2 * GAP);
        add_main_memory(scene, below, view);
        add_working_memories(scene, rest, view);
    }
    if (order.is_shown)
        add_happens_before(scene, order.rect, view);
    if (races.is_shown)
        add_races(scene, races.rect, view);
}

static bool activate(View *view, const char *link)
{
    const char *catch_up = link_argument(link, LINK_CATCH_UP), *see = link_argument(link, LINK_SEE);
    g_auto(GStrv) parts = g_strsplit(see ?: catch_up ?: "", ":", 3);
    if (g_strv_length(parts) != (see ? 3 : 1))
        return false;
    Action action = {.kind = ACTION_CATCH_UP, .thread = g_ascii_strtoll(parts[0], NULL, 10)};
    if (see) {
        action.kind = ACTION_SEE;
        action.age = g_ascii_strtoll(parts[1], NULL, 10);
        action.name = parts[2];
    }
    view_move(view, request_action(&action));
    return true;
}

const ThreadsTab memory_tab = {
    .name = "memory",
    .title = N_("Memory"),
    .query = query,
    .is_sketch = is_sketch,
    .build = build,
    .narrate = explain_memory_access,
    .activate = activate,
};
