/* The player does one job at a time: it sends a setting, makes a move, or refreshes the page. A
 * long move is sampled meanwhile. */
#include "ui/player/private.h"
#include "ui/view/staging.h"

enum {
    SILENCE_MS = 3000, /* a machine that runs reports many times a second */
    SAMPLE_INTERVAL = G_USEC_PER_SEC / 4,
};

typedef struct {
    Player *player;
    guint epoch;
    bool may_fail; /* unreported: a sample, or a query that the next request cancels */

    /* Either a step of a job, or someone else's question. */
    Continuation then;
    Answered answered;
    gpointer data;
    guint number; /* not 0 if a later question of its kind outdates it */
} Call;

static guint latest_number(const Player *player, Answered answered)
{
    return GPOINTER_TO_UINT(g_hash_table_lookup(player->latest_questions, answered));
}

static void on_reply(GObject *source, GAsyncResult *result, gpointer data)
{
    g_autofree Call *call = data;
    g_autoptr(Player) player = call->player;
    g_autoptr(GError) error = NULL;
    Session *session = JVMSCOPE_SESSION(source);
    g_autoptr(Message) reply = session_call_finish(session, result, &error);
    if (call->then ? call->epoch != player->epoch : session != player->session)
        return;
    if (call->number && call->number != latest_number(player, call->answered))
        return;
    if (call->answered)
        details_refine_soon(player); /* the question may have cancelled that */
    if (error && !call->may_fail)
        g_signal_emit(player, player_signals[FAILED], 0, error);
    if (call->answered && reply)
        call->answered(reply, call->data);
    else if (call->then && call->epoch == player->epoch)
        call->then(player, reply);
}

static void send_call(Player *player, Request *request, Call call)
{
    call.player = g_object_ref(player);
    call.epoch = player->epoch;
    session_call_async(player->session, request, on_reply, g_memdup2(&call, sizeof call));
}

void jobs_send(Player *player, Request *request, Continuation then)
{
    bool may_fail = player->is_sampling || request->kind == REQUEST_BACKGROUND_QUERY;
    send_call(player, request, (Call){.may_fail = may_fail, .then = then});
}

void player_ask(Player *player, Request *request, Answered answered, gpointer data)
{
    if (player->session)
        send_call(player, request, (Call){.answered = answered, .data = data});
    else
        message_unref(request);
}

void player_ask_latest(Player *player, Request *request, Answered answered, gpointer data)
{
    guint number = latest_number(player, answered) + 1;
    g_hash_table_insert(player->latest_questions, answered, GUINT_TO_POINTER(number));
    if (player->session)
        send_call(player, request, (Call){.answered = answered, .data = data, .number = number});
    else
        message_unref(request);
}

void jobs_finish(Player *player, Message *unused)
{
    player->is_busy = false;
    jobs_pump(player);
    g_signal_emit(player, player_signals[ACTIVITY], 0);
}

static void on_silence(gpointer data)
{
    Player *player = data;
    player->silence_timer = 0;
    player->is_stalled = true;
    g_signal_emit(player, player_signals[ACTIVITY], 0);
}

void jobs_expect_progress(Player *player, bool expects)
{
    player->is_stalled = false;
    g_clear_handle_id(&player->silence_timer, g_source_remove);
    if (expects)
        player->silence_timer = g_timeout_add_once(SILENCE_MS, on_silence, player);
}

static void arrive(Player *player, const Overview *overview)
{
    View *view = player->view;
    MESSAGE_REPLACE(&view->previous, player->is_slow ? NULL : view->overview);
    MESSAGE_REPLACE(&view->overview, overview);
    player->has_moved = true;
    /* A frame is known by its depth, which means another call at another moment. */
    if (link_argument(view->selection, LINK_FRAME))
        view_select(view, NULL);
}

/* Shows the lesson's stop that the move was for. Another may have been asked for meanwhile. */
static void stage(Player *player, Message *paths)
{
    if (g_queue_is_empty(&player->moves)) {
        g_autofree char *selector = g_steal_pointer(&player->selection_to_come);
        view_apply_selector(player->view, selector, paths);
    }
    MESSAGE_REPLACE(&player->view->previous, NULL);
    details_fetch(player);
}

static void find_staged_objects(Player *player)
{
    Request *query = staging_query(player->selection_to_come);
    if (query)
        jobs_send(player, query, stage);
    else
        stage(player, NULL);
}

static void on_moved(Player *player, Message *reply)
{
    const Overview *overview = reply;
    jobs_expect_progress(player, false);
    /* A sample that is still under way would be older than this. */
    player->epoch++;
    if (player->visit == VISIT_UNDER_WAY) {
        player->visit = VISIT_NONE;
        if (overview && overview->reason != REASON_PAUSE && overview->reason != REASON_FAULT)
            g_signal_emit(player, player_signals[VISITED], 0, overview);
    }
    if (overview)
        arrive(player, overview);
    player->is_moving = player->is_sampling = player->is_slow = player->wants_input = false;
    if (!overview || !(overview->reason == REASON_STEP || overview->reason == REASON_PAUSE))
        player_stop_playing(player);
    if (overview && player->selection_to_come && g_queue_is_empty(&player->moves)) {
        find_staged_objects(player);
    } else if (overview) {
        details_fetch(player);
    } else {
        view_set(player->view, SETTING_TIMELINE_DRAGGED, NULL);
        jobs_finish(player, NULL);
    }
}

static void on_unfolded(Player *player, Message *overview)
{
    if (overview && player->view->overview) {
        MESSAGE_REPLACE(&player->view->overview, overview);
        player->needs_refresh = true;
    }
    jobs_finish(player, NULL);
}

static Request *breakpoints_request(const View *view)
{
    g_auto(Arena) scratch = {0};
    BreakpointList list = {0};
    for (guint i = 0; i < view->breakpoints->len; i++)
        LIST_ADD(&scratch, list, *(const Breakpoint *)view->breakpoints->pdata[i]);
    return request_set_breakpoints(list);
}

static Request *parameters_request(const Player *player)
{
    g_auto(Arena) scratch = {0};
    OverviewParams parameters =
        view_overview_parameters(player->view, player->page->most_objects, &scratch);
    return request_set_overview(&parameters);
}

/* Takes over a request, and says whether it differs from the last one sent. */
static bool update_setting(Request **sent, Request *request)
{
    g_autoptr(Request) last = *sent;
    *sent = request;
    return !RECORDS_EQUAL(Request, last, request);
}

void jobs_pump(Player *player)
{
    if (player->is_busy || !player->session)
        return;
    player->is_busy = true;
    if (update_setting(&player->sent_breakpoints, breakpoints_request(player->view))) {
        jobs_send(player, message_ref(player->sent_breakpoints), jobs_finish);
    } else if (update_setting(&player->sent_parameters, parameters_request(player))) {
        jobs_send(player, message_ref(player->sent_parameters), on_unfolded);
    } else if (!g_queue_is_empty(&player->moves)) {
        Request *request = g_queue_pop_head(&player->moves);
        player->is_moving = true;
        player->visit = player->visit == VISIT_QUEUED ? VISIT_UNDER_WAY : VISIT_NONE;
        jobs_expect_progress(player, true);
        player->is_beginning = request->kind == REQUEST_BEGIN;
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

static void on_sample(Player *player, Message *overview)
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
    jobs_send(player, QUERY_OVERVIEW(&player->sent_parameters->overview), on_sample);
}

/* During a long move the pictures follow the machine a few times a second. */
void jobs_on_progress(Player *player, const Progress *status)
{
    if (!player->is_moving)
        return;
    player->wants_input = status->wants_input;
    jobs_expect_progress(player, !status->waiting);
    if (status->waiting || player->wants_input || g_get_monotonic_time() >= player->next_sample) {
        player->is_slow = true;
        if (player->view->overview && !view_get(player->view, SETTING_TIMELINE_DRAGGED, NULL))
            jobs_sample(player);
    }
    g_signal_emit(player, player_signals[ACTIVITY], 0);
}
