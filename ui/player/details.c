/* After the overview, a moment needs the bytecode and the page's own answer.
 *
 * In a very large heap that answer would keep the step waiting, so it comes as a sketch. Once the
 * user rests, the whole answer is fetched from a fork, and the page is drawn again. */
#include "ui/player/private.h"

enum {
    REST_MS = 120, /* longer than between the repeats of a held key */
};

static GVariant *page_query(const Player *player)
{
    return player->page->query ? player->page->query(player->view) : NULL;
}

static void take_answer(Player *player, GVariant *answer)
{
    bool is_sketch = record_bool(answer, "sketch");
    if (!is_sketch)
        record_replace(&player->whole_answer, answer);
    else if (player->whole_answer && player->page->fill_in)
        answer = player->page->fill_in(player->view, answer, player->whole_answer);
    record_replace(&player->view->answer, answer);
}

static void on_refined(Player *player, GVariant *answer)
{
    if (!answer || player->is_busy || !record_bool(player->view->answer, "sketch"))
        return;
    take_answer(player, answer);
    g_signal_emit(player, player_signals[SHOWN], 0, FALSE);
}

static void refine(gpointer data)
{
    Player *player = data;
    player->refine_timer = 0;
    if (player->session && !player->is_busy && record_bool(player->view->answer, "sketch"))
        jobs_send(player, request_aside(page_query(player)), on_refined);
}

void details_refine_soon(Player *player)
{
    g_clear_handle_id(&player->refine_timer, g_source_remove);
    if (record_bool(player->view->answer, "sketch"))
        player->refine_timer = g_timeout_add_once(REST_MS, refine, player);
}

static void show(Player *player, GVariant *answer)
{
    View *view = player->view;
    take_answer(player, answer);
    view_read_timeline(view, player->session);
    if (g_queue_is_empty(&player->moves))
        view_set(view, "timeline.dragged", NULL);
    bool moved = player->has_moved;
    player->has_moved = false;
    g_signal_emit(player, player_signals[SHOWN], 0, moved);
}

static void on_answer(Player *player, GVariant *answer)
{
    if (player->is_sampling) {
        show(player, answer);
        jobs_end_sample(player);
        return;
    }
    if (!player->needs_refresh)
        show(player, answer);
    player_play_on(player);
    jobs_finish(player, NULL);
}

static void fetch_answer(Player *player)
{
    player->needs_refresh = false;
    GVariant *query = page_query(player);
    if (query)
        jobs_send(player, request_hurried(query), on_answer);
    else
        on_answer(player, NULL);
}

static void on_code(Player *player, GVariant *code)
{
    record_replace(&player->view->code, code);
    fetch_answer(player);
}

void details_fetch(Player *player)
{
    if (!record_update(&player->code_query, view_code_query(player->view)))
        fetch_answer(player);
    else if (player->code_query)
        jobs_send(player, player->code_query, on_code);
    else
        on_code(player, NULL);
}

void details_forget(Player *player)
{
    g_clear_handle_id(&player->refine_timer, g_source_remove);
    record_replace(&player->whole_answer, NULL);
}
