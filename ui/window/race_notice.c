/* Tells the user, unasked and once in a run, that the paused program has had a data race. The
 * search is a replay that goes on in short slices while the user rests, so no step waits for it. */
#include "ui/window/private.h"

#include "ui/widgets/toast.h"

#define STALE_READS_ACTION "run-with-stale-reads"

enum {
    REST_MS = 300,
    NOTICE_SECONDS = 20,
    SEARCH_BUDGET = 30 * G_USEC_PER_SEC, /* for one run; the Memory tab has no such limit */
};

/* Of one run. */
typedef struct {
    gint64 searched_to; /* a step */
    gint64 time_spent, asked_at;
    bool has_told;
    guint timer;
    AdwToast *toast;
} RaceNotice;

static void notice_clear(gpointer data)
{
    RaceNotice *notice = data;
    g_clear_handle_id(&notice->timer, g_source_remove);
    g_clear_pointer(&notice->toast, adw_toast_dismiss);
}

static RaceNotice *notice_of(Window *window)
{
    return view_memory(player_get_view(window->player), "race-notice", sizeof(RaceNotice),
                       notice_clear);
}

static void on_show(Window *window)
{
    View *view = player_get_view(window->player);
    notice_clear(notice_of(window)); /* it would cover the list */
    view_set(view, SETTING_THREADS_TAB, "memory");
    view_set(view, "threads" SETTING_FILL, NULL);
    window_open_page(window, "threads");
    view_changed(view);
}

static void on_dismissed(AdwToast *toast, RaceNotice *notice)
{
    notice->toast = NULL;
}

static GtkWidget *title_of(Window *window, const RaceRecord *race)
{
    g_autofree char *text = g_strdup_printf(_("Data race on %s"), race->collection ?: race->field);
    GtkWidget *box = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 12);
    GtkWidget *button = gtk_button_new_with_label(_("Show"));
    gtk_widget_set_valign(button, GTK_ALIGN_CENTER);
    g_signal_connect_swapped(button, "clicked", G_CALLBACK(on_show), window);
    gtk_box_append(GTK_BOX(box), g_object_new(GTK_TYPE_LABEL, "label", text, "ellipsize",
                                              PANGO_ELLIPSIZE_END, NULL));
    gtk_box_append(GTK_BOX(box), button);
    return box;
}

static void tell(Window *window, RaceNotice *notice, const RacesReply *reply)
{
    notice->has_told = true;
    notice->toast =
        g_object_new(ADW_TYPE_TOAST, "custom-title", title_of(window, reply->races.items),
                     "timeout", NOTICE_SECONDS, NULL);
    if (!reply->is_weak && g_action_group_has_action(G_ACTION_GROUP(window), STALE_READS_ACTION))
        g_object_set(notice->toast, "button-label", _("Run with Stale Reads"), "action-name",
                     "win." STALE_READS_ACTION, NULL);
    g_signal_connect(notice->toast, "dismissed", G_CALLBACK(on_dismissed), notice);
    toast_show(window->toasts, notice->toast);
}

/* A lesson says what it has to say at its own pace. */
static bool should_search(Window *window)
{
    const Overview *overview = player_get_view(window->player)->overview;
    const RaceNotice *notice = notice_of(window);
    return overview && overview->step > notice->searched_to && !notice->has_told &&
           notice->time_spent < SEARCH_BUDGET && !gtk_widget_get_visible(window->lesson_bar) &&
           player_get_activity(window->player) == ACTIVITY_PAUSED;
}

static void search(gpointer data);

static void on_races(const Message *answer, gpointer data)
{
    const RacesReply *reply = answer;
    RaceNotice *notice = notice_of(data);
    notice->time_spent += g_get_monotonic_time() - notice->asked_at;
    notice->searched_to = reply->reached;
    if (reply->races.count > 0 && !notice->has_told)
        tell(data, notice, reply);
    else if (reply->is_partial)
        search(data);
}

static void search(gpointer data)
{
    Window *window = data;
    RaceNotice *notice = notice_of(window);
    g_clear_handle_id(&notice->timer, g_source_remove);
    if (!should_search(window))
        return;
    RacesParams params = {player_get_view(window->player)->overview->step, .first_only = true};
    notice->asked_at = g_get_monotonic_time();
    player_ask_latest(window->player, request_hurried(QUERY_RACES(&params)), on_races, window);
}

static void on_shown(Window *window)
{
    RaceNotice *notice = notice_of(window);
    g_clear_handle_id(&notice->timer, g_source_remove);
    if (!notice->has_told)
        notice->timer = g_timeout_add_once(REST_MS, search, window);
}

static void on_destroy(Window *window)
{
    if (window->player)
        notice_clear(notice_of(window));
}

void window_init_race_notice(Window *window)
{
    g_signal_connect_swapped(window->player, "shown", G_CALLBACK(on_shown), window);
    g_signal_connect(window, "unrealize", G_CALLBACK(on_destroy), NULL);
}
