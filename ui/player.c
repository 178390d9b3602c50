#include "ui/player.h"

#include "ui/signals.h"

enum {
    MOST_QUEUED = 16,  /* a held key must not run on for long after it is let go */
    SILENCE_MS = 3000, /* a machine that runs reports many times a second */
    SAMPLE_INTERVAL = G_USEC_PER_SEC / 4,
};

struct _Player {
    GObject parent;
    View *view;
    const Page *page;
    Session *session;
    guint epoch; /* replies from an earlier epoch are out of date */

    GQueue moves;
    bool is_busy, is_moving, is_sampling, is_slow, wants_input;
    bool is_beginning, needs_refresh, has_moved;
    bool is_held_up;
    guint silence_timer;
    gint64 next_sample;
    char *selection_to_come;
    GVariant *sent_breakpoints, *sent_parameters, *code_query;

    GVariant *played;
    guint play_interval, play_timer;
};

G_DEFINE_FINAL_TYPE(Player, player, G_TYPE_OBJECT)

enum {
    SHOWN,
    ACTIVITY,
    FAILED,
    PAGE,
    SIGNAL_COUNT
};
static guint signals[SIGNAL_COUNT];

/* `reply` is NULL if the request failed. */
typedef void (*Continuation)(Player *player, GVariant *reply);

typedef struct {
    Player *player;
    guint epoch;
    Continuation then;
} Call;

static void pump(Player *player);

static void on_reply(GObject *session, GAsyncResult *result, gpointer data)
{
    g_autofree Call *call = data;
    g_autoptr(Player) player = call->player;
    g_autoptr(GError) error = NULL;
    g_autoptr(GVariant) reply = session_call_finish(JVMSCOPE_SESSION(session), result, &error);
    if (call->epoch == player->epoch && error && !player->is_sampling)
        g_signal_emit(player, signals[FAILED], 0, error);
    if (call->epoch == player->epoch)
        call->then(player, reply);
}

static void send(Player *player, GVariant *request, Continuation then)
{
    Call *call = g_new(Call, 1);
    *call = (Call){g_object_ref(player), player->epoch, then};
    session_call_async(player->session, request, on_reply, call);
}

static void finish_job(Player *player, GVariant *unused)
{
    player->is_busy = false;
    pump(player);
    g_signal_emit(player, signals[ACTIVITY], 0);
}

static gboolean on_play_timer(gpointer data)
{
    Player *player = data;
    player->play_timer = 0;
    g_queue_push_tail(&player->moves, g_variant_ref(player->played));
    pump(player);
    return G_SOURCE_REMOVE;
}

static void stop_playing(Player *player)
{
    g_clear_handle_id(&player->play_timer, g_source_remove);
    record_replace(&player->played, NULL);
}

static void on_silence(gpointer data)
{
    Player *player = data;
    player->silence_timer = 0;
    player->is_held_up = true;
    g_signal_emit(player, signals[ACTIVITY], 0);
}

static void expect_news(Player *player, bool expects)
{
    player->is_held_up = false;
    g_clear_handle_id(&player->silence_timer, g_source_remove);
    if (expects)
        player->silence_timer = g_timeout_add_once(SILENCE_MS, on_silence, player);
}

static void show(Player *player, GVariant *answer)
{
    View *view = player->view;
    if (!player->needs_refresh || player->is_sampling) {
        record_replace(&view->answer, answer);
        view_read_timeline(view, player->session);
        if (g_queue_is_empty(&player->moves))
            view_set(view, "timeline.dragged", NULL);
        bool moved = player->has_moved;
        player->has_moved = false;
        g_signal_emit(player, signals[SHOWN], 0, moved);
    }
    if (player->is_sampling) {
        player->is_sampling = false;
        player->next_sample = g_get_monotonic_time() + SAMPLE_INTERVAL;
        return;
    }
    if (player->played && !player->play_timer && g_queue_is_empty(&player->moves))
        player->play_timer = g_timeout_add(player->play_interval, on_play_timer, player);
    finish_job(player, NULL);
}

static void fetch_answer(Player *player)
{
    player->needs_refresh = false;
    GVariant *query = player->page->query ? player->page->query(player->view) : NULL;
    if (query)
        send(player, query, show);
    else
        show(player, NULL);
}

static void on_code(Player *player, GVariant *code)
{
    record_replace(&player->view->code, code);
    fetch_answer(player);
}

/* Stores a value that may be floating or NULL, and says whether it differs from the old one. */
static bool update(GVariant **known, GVariant *value)
{
    bool same = *known && value ? g_variant_equal(*known, value) : *known == value;
    record_replace(known, value);
    return !same;
}

static void fetch_details(Player *player)
{
    if (!update(&player->code_query, view_code_query(player->view)))
        fetch_answer(player);
    else if (player->code_query)
        send(player, player->code_query, on_code);
    else
        on_code(player, NULL);
}

static void drop_moves(Player *player)
{
    g_queue_clear_full(&player->moves, (GDestroyNotify)g_variant_unref);
    g_clear_pointer(&player->selection_to_come, g_free);
    stop_playing(player);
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
    expect_news(player, false);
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
        stop_playing(player);
    if (overview) {
        fetch_details(player);
    } else {
        view_set(player->view, "timeline.dragged", NULL);
        finish_job(player, NULL);
    }
}

static void on_unfolded(Player *player, GVariant *overview)
{
    if (overview && player->view->overview) {
        record_replace(&player->view->overview, overview);
        player->needs_refresh = true;
    }
    finish_job(player, NULL);
}

static GVariant *breakpoint_list(const View *view)
{
    RecordList list = RECORD_LIST_INIT;
    for (guint i = 0; i < view->breakpoints->len; i++)
        record_list_add(&list, view->breakpoints->pdata[i]);
    return g_variant_builder_end(&list);
}

/* Starts the next job, if none is under way. */
static void pump(Player *player)
{
    if (player->is_busy || !player->session)
        return;
    player->is_busy = true;
    if (update(&player->sent_breakpoints, breakpoint_list(player->view))) {
        send(player, request_set_breakpoints(player->sent_breakpoints), finish_job);
    } else if (update(&player->sent_parameters, view_overview_parameters(player->view))) {
        send(player, request_set_overview(player->sent_parameters), on_unfolded);
    } else if (!g_queue_is_empty(&player->moves)) {
        g_autoptr(GVariant) request = g_queue_pop_head(&player->moves);
        player->is_moving = true;
        expect_news(player, true);
        player->is_beginning = record_is(request, "verb", "begin");
        player->next_sample = g_get_monotonic_time() + SAMPLE_INTERVAL;
        send(player, request, on_moved);
    } else if (player->needs_refresh && player->view->overview) {
        fetch_details(player);
    } else {
        player->is_busy = false;
    }
}

static void on_sample(Player *player, GVariant *overview)
{
    if (!overview) {
        player->is_sampling = false;
        return;
    }
    arrive(player, overview);
    fetch_details(player);
}

static void sample(Player *player)
{
    if (player->is_sampling)
        return;
    player->is_sampling = true;
    send(player, request_query("overview", player->sent_parameters), on_sample);
}

/* During a long move the pictures follow the machine a few times a second. */
static void on_progress(Player *player, GVariant *status)
{
    if (!player->is_moving)
        return;
    player->wants_input = record_bool(status, "wants_input");
    expect_news(player, !record_bool(status, "waiting"));
    if (record_bool(status, "waiting") || player->wants_input ||
        g_get_monotonic_time() >= player->next_sample) {
        player->is_slow = true;
        if (player->view->overview && !view_get(player->view, "timeline.dragged", NULL))
            sample(player);
    }
    g_signal_emit(player, signals[ACTIVITY], 0);
}

static void on_console(Player *player)
{
    g_signal_emit(player, signals[ACTIVITY], 0);
}

void player_set_session(Player *player, Session *session)
{
    drop_moves(player);
    if (player->session) {
        g_signal_handlers_disconnect_by_data(player->session, player);
        session_close(player->session);
    }
    g_set_object(&player->session, session);
    expect_news(player, false);
    player->epoch++;
    player->is_busy = player->is_moving = player->is_sampling = false;
    player->is_slow = player->wants_input = false;
    bool library = view_flag(player->view, "library");
    view_reset(player->view);
    view_set(player->view, "library", library ? "1" : NULL);
    record_replace(&player->sent_breakpoints, NULL);
    record_replace(&player->sent_parameters, NULL);
    record_replace(&player->code_query, NULL);
    if (session) {
        g_signal_connect_swapped(session, "progress", G_CALLBACK(on_progress), player);
        g_signal_connect_swapped(session, "console", G_CALLBACK(on_console), player);
    }
    g_signal_emit(player, signals[ACTIVITY], 0);
}

Session *player_release_session(Player *player)
{
    player_pause(player);
    player->epoch++;
    g_signal_handlers_disconnect_by_data(player->session, player);
    return g_steal_pointer(&player->session);
}

void player_move(Player *player, GVariant *request)
{
    g_autoptr(GVariant) held = g_variant_ref_sink(request);
    bool scrubs = record_is(held, "verb", "scrub");
    if (!player->session || (player->is_slow && !scrubs))
        return;
    stop_playing(player);
    if (scrubs)
        drop_moves(player);
    if (player->is_slow)
        session_pause(player->session);
    if (g_queue_get_length(&player->moves) < MOST_QUEUED)
        g_queue_push_tail(&player->moves, g_steal_pointer(&held));
    pump(player);
    g_signal_emit(player, signals[ACTIVITY], 0);
}

void player_visit(Player *player, GVariant *request, const char *select)
{
    g_autoptr(GVariant) held = g_variant_ref_sink(request);
    if (!player->session)
        return;
    player_pause(player);
    player->selection_to_come = g_strdup(select ? select : "");
    g_queue_push_tail(&player->moves, g_steal_pointer(&held));
    pump(player);
    g_signal_emit(player, signals[ACTIVITY], 0);
}

typedef struct {
    Player *player;
    void (*answered)(GVariant *reply, gpointer data);
    gpointer data;
} Question;

static void on_answer(GObject *source, GAsyncResult *result, gpointer data)
{
    g_autofree Question *question = data;
    g_autoptr(Player) player = question->player;
    g_autoptr(GError) error = NULL;
    g_autoptr(GVariant) reply = session_call_finish(JVMSCOPE_SESSION(source), result, &error);
    if (player->session != JVMSCOPE_SESSION(source))
        return;
    if (reply)
        question->answered(reply, question->data);
    else
        g_signal_emit(player, signals[FAILED], 0, error);
}

void player_ask(Player *player, GVariant *request, void (*answered)(GVariant *reply, gpointer data),
                gpointer data)
{
    g_autoptr(GVariant) held = g_variant_ref_sink(request);
    if (player->session)
        session_call_async(
            player->session, held, on_answer,
            g_memdup2(&(Question){g_object_ref(player), answered, data}, sizeof(Question)));
}

void player_play(Player *player, GVariant *request, double moves_per_second)
{
    bool was_playing = player->played != NULL;
    record_replace(&player->played, request);
    player->play_interval = (guint)(1000 / moves_per_second);
    if (!was_playing && !player->is_moving)
        on_play_timer(player);
    g_signal_emit(player, signals[ACTIVITY], 0);
}

void player_pause(Player *player)
{
    drop_moves(player);
    if (player->is_moving && !player->is_held_up)
        expect_news(player, true);
    if (player->is_moving)
        session_pause(player->session);
    g_signal_emit(player, signals[ACTIVITY], 0);
}

static void on_view_changed(gpointer data)
{
    Player *player = data;
    player->needs_refresh = true;
    if (player->is_slow)
        sample(player);
    else if (!player->view->overview)
        g_signal_emit(player, signals[SHOWN], 0, FALSE);
    pump(player);
}

static void on_view_move(gpointer player, GVariant *request)
{
    player_move(player, request);
}

static void on_view_page(gpointer player, const char *name)
{
    g_signal_emit(player, signals[PAGE], 0, name);
}

void player_set_page(Player *player, const Page *page)
{
    player->page = page;
    record_replace(&player->view->answer, NULL);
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
    if (player->is_held_up)
        return ACTIVITY_HELD_UP;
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
    signals[SHOWN] = declare_signal(class, "shown", G_TYPE_BOOLEAN);
    signals[ACTIVITY] = declare_signal(class, "activity", G_TYPE_NONE);
    signals[FAILED] = declare_signal(class, "failed", G_TYPE_ERROR);
    signals[PAGE] = declare_signal(class, "page", G_TYPE_STRING);
}

static void player_init(Player *player)
{
    static const ViewListener listener = {on_view_changed, on_view_move, on_view_page};
    player->view = view_new(&listener, player);
    player->page = pages[0];
}

Player *player_new(void)
{
    return g_object_new(PLAYER_TYPE, NULL);
}
