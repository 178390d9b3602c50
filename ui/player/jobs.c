/* The player does one job at a time: it sends a setting, makes a move, or refreshes the page. A
 * long move is sampled meanwhile. */
#include "ui/player/private.h"

enum {
    SILENCE_MS = 3000, /* a machine that runs reports many times a second */
    SAMPLE_INTERVAL = G_USEC_PER_SEC / 4,
};

typedef struct {
    Player *player;
    guint epoch;
    Continuation then;
    bool may_fail; /* unreported: a sample, or a query that the next request cancels */
} Call;

static void on_reply(GObject *session, GAsyncResult *result, gpointer data)
{
    g_autofree Call *call = data;
    g_autoptr(Player) player = call->player;
    g_autoptr(GError) error = NULL;
    g_autoptr(GVariant) reply = session_call_finish(JVMSCOPE_SESSION(session), result, &error);
    if (call->epoch == player->epoch && error && !call->may_fail)
        g_signal_emit(player, player_signals[FAILED], 0, error);
    if (call->epoch == player->epoch)
        call->then(player, reply);
}

void jobs_send(Player *player, GVariant *request, Continuation then)
{
    Call *call = g_new(Call, 1);
    *call = (Call){g_object_ref(player), player->epoch, then,
                   player->is_sampling || record_is(request, "verb", "aside")};
    session_call_async(player->session, request, on_reply, call);
}

void jobs_finish(Player *player, GVariant *unused)
{
    player->is_busy = false;
    jobs_pump(player);
    g_signal_emit(player, player_signals[ACTIVITY], 0);
}

static void on_silence(gpointer data)
{
    Player *player = data;
    player->silence_timer = 0;
    player->is_held_up = true;
    g_signal_emit(player, player_signals[ACTIVITY], 0);
}

void jobs_expect_news(Player *player, bool expects)
{
    player->is_held_up = false;
    g_clear_handle_id(&player->silence_timer, g_source_remove);
    if (expects)
        player->silence_timer = g_timeout_add_once(SILENCE_MS, on_silence, player);
}

static void arrive(Player *player, GVariant *overview)
{
    View *view = player->view;
    record_replace(&view->previous, player->is_slow ? NULL : view->overview);
    record_replace(&view->overview, overview);
    player->has_moved = true;
    /* A frame is known by its depth, which means another call at another moment. */
    if (link_argument(view->selection, "frame:"))
        view_select(view, NULL);
}

static void on_moved(Player *player, GVariant *overview)
{
    jobs_expect_news(player, false);
    /* A sample that is still under way would be older than this. */
    player->epoch++;
    if (player->is_sampling)
        record_replace(&player->code_query, g_variant_new("()"));
    if (overview)
        arrive(player, overview);
    player->is_moving = player->is_sampling = player->is_slow = player->wants_input = false;
    if (overview && player->selection_to_come && g_queue_is_empty(&player->moves)) {
        g_autofree char *link = g_steal_pointer(&player->selection_to_come);
        view_stage(player->view, link);
        record_replace(&player->view->previous, NULL);
    }
    if (!overview ||
        !(record_is(overview, "reason", "step") || record_is(overview, "reason", "pause")))
        player_stop_playing(player);
    if (overview) {
        details_fetch(player);
    } else {
        view_set(player->view, "timeline.dragged", NULL);
        jobs_finish(player, NULL);
    }
}

static void on_unfolded(Player *player, GVariant *overview)
{
    if (overview && player->view->overview) {
        record_replace(&player->view->overview, overview);
        player->needs_refresh = true;
    }
    jobs_finish(player, NULL);
}

static GVariant *breakpoint_list(const View *view)
{
    RecordList list = RECORD_LIST_INIT;
    for (guint i = 0; i < view->breakpoints->len; i++)
        record_list_add(&list, view->breakpoints->pdata[i]);
    return g_variant_builder_end(&list);
}

void jobs_pump(Player *player)
{
    if (player->is_busy || !player->session)
        return;
    player->is_busy = true;
    if (record_update(&player->sent_breakpoints, breakpoint_list(player->view))) {
        jobs_send(player, request_set_breakpoints(player->sent_breakpoints), jobs_finish);
    } else if (record_update(&player->sent_parameters, view_overview_parameters(player->view))) {
        jobs_send(player, request_set_overview(player->sent_parameters), on_unfolded);
    } else if (!g_queue_is_empty(&player->moves)) {
        g_autoptr(GVariant) request = g_queue_pop_head(&player->moves);
        player->is_moving = true;
        jobs_expect_news(player, true);
        player->is_beginning = record_is(request, "verb", "begin");
        player->next_sample = g_get_monotonic_time() + SAMPLE_INTERVAL;
        jobs_send(player, request, on_moved);
    } else if (player->needs_refresh && player->view->overview) {
        details_fetch(player);
    } else {
        player->is_busy = false;
        details_refine_soon(player);
    }
}

void jobs_end_sample(Player *player)
{
    player->is_sampling = false;
    player->next_sample = g_get_monotonic_time() + SAMPLE_INTERVAL;
}

static void on_sample(Player *player, GVariant *overview)
{
    if (!overview) {
        jobs_end_sample(player);
        return;
    }
    arrive(player, overview);
    details_fetch(player);
}

void jobs_sample(Player *player)
{
    if (player->is_sampling)
        return;
    player->is_sampling = true;
    jobs_send(player, request_query("overview", player->sent_parameters), on_sample);
}

/* During a long move the pictures follow the machine a few times a second. */
void jobs_on_progress(Player *player, GVariant *status)
{
    if (!player->is_moving)
        return;
    player->wants_input = record_bool(status, "wants_input");
    jobs_expect_news(player, !record_bool(status, "waiting"));
    if (record_bool(status, "waiting") || player->wants_input ||
        g_get_monotonic_time() >= player->next_sample) {
        player->is_slow = true;
        if (player->view->overview && !view_get(player->view, "timeline.dragged", NULL))
            jobs_sample(player);
    }
    g_signal_emit(player, player_signals[ACTIVITY], 0);
}
