/* After the overview, a moment needs the bytecode and the page's own answer.
 *
 * In a very large heap that answer would keep the step waiting, so it comes as a sketch. Once the
 * user rests, the whole answer is fetched from a fork, and the page is drawn again. */
#include "ui/pages/tools_pane.h"
#include "ui/player/private.h"

enum {
    REST_MS = 120, /* longer than between the repeats of a held key */
};

static bool is_sketch(const Player *player, const Message *answer)
{
    return answer && player->page->is_sketch && player->page->is_sketch(answer);
}

static bool shows_sketch(const Player *player)
{
    return is_sketch(player, player->view->answer);
}

static bool lacks_tool_text(const Player *player)
{
    return player->view->tool && player->view->tool->sketch;
}

/* Call when view->answer is new. */
static void complete_answer(Player *player)
{
    View *view = player->view;
    if (!shows_sketch(player)) {
        MESSAGE_REPLACE(&player->whole_answer, view->answer);
    } else if (player->whole_answer) {
        g_autoptr(Message) sketch = view->answer;
        view->answer = player->page->fill_in(view, sketch, player->whole_answer);
    }
}

static void refine(gpointer data);

static void on_refined(Player *player, Message *answer)
{
    if (!answer || player->is_busy || !shows_sketch(player))
        return;
    MESSAGE_REPLACE(&player->view->answer, answer);
    complete_answer(player);
    g_signal_emit(player, player_signals[SHOWN], 0, FALSE);
    refine(player); /* a replay answers a slice at a time */
}

static void on_tool_refined(Player *player, Message *text)
{
    if (!text || player->is_busy || !lacks_tool_text(player))
        return;
    MESSAGE_REPLACE(&player->view->tool, MESSAGE_AS(ToolReply, text));
    g_signal_emit(player, player_signals[SHOWN], 0, FALSE);
    refine(player);
}

static void refine(gpointer data)
{
    Player *player = data;
    g_clear_handle_id(&player->refine_timer, g_source_remove);
    if (!player->session || player->is_busy)
        return;
    Request *tool = lacks_tool_text(player) ? tools_pane_query(player->view) : NULL;
    if (tool)
        jobs_send(player, request_in_background(tool), on_tool_refined);
    else if (shows_sketch(player))
        jobs_send(player, request_in_background(player->page->query(player->view)), on_refined);
}

void details_refine_soon(Player *player)
{
    g_clear_handle_id(&player->refine_timer, g_source_remove);
    if (shows_sketch(player) || lacks_tool_text(player))
        player->refine_timer = g_timeout_add_once(REST_MS, refine, player);
}

static void show(Player *player)
{
    View *view = player->view;
    view_read_timeline(view, player->session);
    if (g_queue_is_empty(&player->moves))
        view_set(view, SETTING_TIMELINE_DRAGGED, NULL);
    bool moved = player->has_moved;
    player->has_moved = false;
    g_signal_emit(player, player_signals[SHOWN], 0, moved);
}

static void on_filled(Player *player)
{
    if (player->is_sampling) {
        show(player);
        jobs_end_sample(player);
        return;
    }
    if (!player->needs_refresh)
        show(player);
    player_play_on(player);
    jobs_finish(player, NULL);
}

static void on_detail(Player *player, Message *reply);

static void fetch_next(Player *player)
{
    if (player->filling.part < FILLING_TOOL) {
        player->filling.page = player->page;
        player->needs_refresh = false;
    }
    Request *query = filling_next_query(&player->filling);
    if (query)
        jobs_send(player, request_hurried(query), on_detail);
    else
        on_filled(player);
}

/* An answer is dropped if the view has changed meanwhile, as a refresh is then due. */
static void on_detail(Player *player, Message *reply)
{
    if (player->filling.part != FILLING_ANSWER) {
        filling_take(&player->filling, reply);
    } else if (!player->needs_refresh || player->is_sampling) {
        filling_take(&player->filling, player->filling.page == player->page ? reply : NULL);
        complete_answer(player);
    }
    fetch_next(player);
}

void details_fetch(Player *player)
{
    player->filling = (Filling){.view = player->view};
    fetch_next(player);
}

void details_forget(Player *player)
{
    g_clear_handle_id(&player->refine_timer, g_source_remove);
    MESSAGE_REPLACE(&player->whole_answer, NULL);
}
