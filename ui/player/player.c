/* What the user asks of the player: it becomes a queue of moves. */
#include "ui/player/private.h"
#include "ui/signals.h"

enum {
    MOST_QUEUED = 16, /* a held key must not run on for long after it is let go */
};

G_DEFINE_FINAL_TYPE(Player, player, G_TYPE_OBJECT)

guint player_signals[SIGNAL_COUNT];

static gboolean on_play_timer(gpointer data)
{
    Player *player = data;
    player->play_timer = 0;
    g_queue_push_tail(&player->moves, message_ref(player->played));
    jobs_pump(player);
    return G_SOURCE_REMOVE;
}

void player_play_on(Player *player)
{
    if (player->played && !player->play_timer && g_queue_is_empty(&player->moves))
        player->play_timer = g_timeout_add(player->play_interval, on_play_timer, player);
}

void player_stop_playing(Player *player)
{
    g_clear_handle_id(&player->play_timer, g_source_remove);
    MESSAGE_REPLACE(&player->played, NULL);
}

static void drop_moves(Player *player)
{
    g_queue_clear_full(&player->moves, message_unref);
    g_clear_pointer(&player->selection_to_come, g_free);
    player->visit = VISIT_NONE;
    player_stop_playing(player);
}

static void on_console(Player *player)
{
    g_signal_emit(player, player_signals[ACTIVITY], 0);
}

void player_set_session(Player *player, Session *session)
{
    drop_moves(player);
    if (player->session) {
        g_signal_handlers_disconnect_by_data(player->session, player);
        session_close(player->session);
    }
    g_set_object(&player->session, session);
    jobs_expect_progress(player, false);
    player->epoch++;
    player->is_busy = player->is_moving = player->is_sampling = false;
    player->is_slow = player->wants_input = false;
    bool library = view_flag(player->view, SETTING_LIBRARY);
    view_reset(player->view);
    view_set(player->view, SETTING_LIBRARY, library ? "1" : NULL);
    MESSAGE_REPLACE(&player->sent_breakpoints, NULL);
    MESSAGE_REPLACE(&player->sent_parameters, NULL);
    details_forget(player);
    if (session) {
        g_signal_connect_swapped(session, "progress", G_CALLBACK(jobs_on_progress), player);
        g_signal_connect_swapped(session, "console", G_CALLBACK(on_console), player);
    }
    g_signal_emit(player, player_signals[ACTIVITY], 0);
}

Session *player_release_session(Player *player)
{
    player_pause(player);
    player->epoch++;
    g_signal_handlers_disconnect_by_data(player->session, player);
    return g_steal_pointer(&player->session);
}

void player_move(Player *player, Request *request)
{
    g_autoptr(Request) held = request;
    bool scrubs = request->kind == REQUEST_SCRUB;
    if (!player->session || (player->is_slow && !scrubs))
        return;
    player_stop_playing(player);
    if (scrubs)
        drop_moves(player);
    if (player->is_slow)
        session_pause(player->session);
    if (g_queue_get_length(&player->moves) < MOST_QUEUED)
        g_queue_push_tail(&player->moves, g_steal_pointer(&held));
    jobs_pump(player);
    g_signal_emit(player, player_signals[ACTIVITY], 0);
}

void player_visit(Player *player, Request *request, const char *select)
{
    g_autoptr(Request) held = request;
    if (!player->session)
        return;
    player_pause(player);
    player->selection_to_come = g_strdup(select ? select : "");
    player->visit = VISIT_QUEUED;
    g_queue_push_tail(&player->moves, g_steal_pointer(&held));
    jobs_pump(player);
    g_signal_emit(player, player_signals[ACTIVITY], 0);
}

void player_play(Player *player, Request *request, double moves_per_second)
{
    bool was_playing = player->played != NULL;
    message_unref(player->played);
    player->played = request;
    player->play_interval = (guint)(1000 / moves_per_second);
    if (!was_playing && !player->is_moving)
        on_play_timer(player);
    g_signal_emit(player, player_signals[ACTIVITY], 0);
}

void player_pause(Player *player)
{
    drop_moves(player);
    if (player->is_moving && !player->is_stalled)
        jobs_expect_progress(player, true);
    if (player->is_moving)
        session_pause(player->session);
    g_signal_emit(player, player_signals[ACTIVITY], 0);
}

static void on_view_changed(gpointer data)
{
    Player *player = data;
    player->needs_refresh = true;
    if (player->is_slow)
        jobs_sample(player);
    else if (!player->view->overview)
        g_signal_emit(player, player_signals[SHOWN], 0, FALSE);
    jobs_pump(player);
}

static void on_view_move(gpointer player, Request *request)
{
    player_move(player, request);
}

static void on_view_page(gpointer player, const char *name)
{
    g_signal_emit(player, player_signals[PAGE], 0, name);
}

void player_set_page(Player *player, const Page *page)
{
    player->page = page;
    MESSAGE_REPLACE(&player->view->answer, NULL);
    details_forget(player);
    on_view_changed(player);
}

const Page *player_get_page(Player *player)
{
    return player->page;
}

View *player_get_view(Player *player)
{
    return player->view;
}

Session *player_get_session(Player *player)
{
    return player->session;
}

Activity player_get_activity(Player *player)
{
    if (!player->session)
        return ACTIVITY_NONE;
    if (player->is_stalled)
        return ACTIVITY_STALLED;
    if (player->is_slow)
        return player->wants_input ? ACTIVITY_READING : ACTIVITY_RUNNING;
    if (player->played)
        return ACTIVITY_PLAYING;
    return player->is_busy ? ACTIVITY_STEPPING : ACTIVITY_PAUSED;
}

bool player_is_under_way(Player *player)
{
    return player->played || !g_queue_is_empty(&player->moves) ||
           (player->is_moving && (player->is_slow || !player->is_beginning));
}

static void player_finalize(GObject *object)
{
    Player *player = JVMSCOPE_PLAYER(object);
    view_free(player->view);
    g_hash_table_unref(player->latest_questions);
    G_OBJECT_CLASS(player_parent_class)->finalize(object);
}

static void player_dispose(GObject *object)
{
    player_set_session(JVMSCOPE_PLAYER(object), NULL);
    G_OBJECT_CLASS(player_parent_class)->dispose(object);
}

static void player_class_init(PlayerClass *class)
{
    G_OBJECT_CLASS(class)->finalize = player_finalize;
    G_OBJECT_CLASS(class)->dispose = player_dispose;
    player_signals[SHOWN] = declare_signal(class, "shown", G_TYPE_BOOLEAN);
    player_signals[VISITED] = declare_signal(class, "visited", G_TYPE_POINTER);
    player_signals[ACTIVITY] = declare_signal(class, "activity", G_TYPE_NONE);
    player_signals[FAILED] = declare_signal(class, "failed", G_TYPE_ERROR);
    player_signals[PAGE] = declare_signal(class, "page", G_TYPE_STRING);
}

static void player_init(Player *player)
{
    static const ViewListener listener = {on_view_changed, on_view_move, on_view_page};
    player->view = view_new(&listener, player);
    player->page = &overview_page;
    player->latest_questions = g_hash_table_new(NULL, NULL);
}

Player *player_new(void)
{
    return g_object_new(PLAYER_TYPE, NULL);
}
