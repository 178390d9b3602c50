/* Keeps the Watch pane's values those of the moment and frame on screen. They are asked for after
 * the picture is shown, and give way to the next move, so that no watch holds a step up. */
#include "engine/protocol/moment.h"
#include "ui/widgets/pointed_expression.h"
#include "ui/widgets/watch_pane.h"
#include "ui/window/private.h"

typedef struct {
    Window *window;
    WatchPane *pane;
    Request *asked; /* the latest request, with the moment that it was for; or NULL */
    bool has_moved; /* since values were last shown */
} Watches;

static Watches *watches_of(Window *window)
{
    return g_object_get_data(G_OBJECT(window), "watches");
}

static void on_answered(const Message *reply, gpointer data)
{
    Watches *watches = data;
    const ExpressionValues *values = reply;
    if (!moment_equal(values->at, view_moment(player_get_view(watches->window->player))))
        return;
    watch_pane_show_values(watches->pane, values->values, watches->has_moved);
    watches->has_moved = false;
    FOR_EACH_ITEM(value, values->values)
        if (value->pending)
            MESSAGE_REPLACE(&watches->asked, NULL);
}

static void update(Watches *watches)
{
    Player *player = watches->window->player;
    const View *view = player_get_view(player);
    g_auto(GStrv) expressions = watch_pane_get_expressions(watches->pane);
    if (!*expressions || !view->overview || player_get_activity(player) >= ACTIVITY_RUNNING)
        return;
    g_autoptr(Request) request =
        request_evaluate(view_frame_choice(view), (const char *const *)expressions);
    request->at = view_moment(view);
    if (RECORDS_EQUAL(Request, watches->asked, request))
        return;
    MESSAGE_REPLACE(&watches->asked, request);
    player_ask(player, g_steal_pointer(&request), on_answered, watches);
}

static void on_shown(Window *window, gboolean moved)
{
    watches_of(window)->has_moved |= moved;
    update(watches_of(window));
}

/* A request that is made during a move would wait for its end. */
static void on_activity(Window *window)
{
    Watches *watches = watches_of(window);
    Activity activity = window->player ? player_get_activity(window->player) : ACTIVITY_NONE;
    if (activity == ACTIVITY_PAUSED) {
        update(watches);
    } else if (activity == ACTIVITY_NONE || activity >= ACTIVITY_RUNNING) {
        MESSAGE_REPLACE(&watches->asked, NULL);
        watch_pane_set_stale(watches->pane);
    }
}

static void on_pane_mapped(Window *window)
{
    g_signal_emit_by_name(window, "expects-expression");
}

static void on_object(Window *window, gint64 id)
{
    View *view = player_get_view(window->player);
    g_autofree char *link = g_strdup_printf(LINK_OBJECT "%" G_GINT64_FORMAT, id);
    view_select(view, link);
    window_open_page(window, "objects");
    view_changed(view);
}

/* In the source, it takes the selection or the name at the cursor. */
static void on_add_watch(GSimpleAction *action, GVariant *unused, gpointer data)
{
    Window *window = data;
    GtkTextView *text = editor_get_text_view(window->editor);
    GtkTextBuffer *buffer = gtk_text_view_get_buffer(text);
    GtkWidget *focus = gtk_window_get_focus(GTK_WINDOW(window));
    GtkTextIter cursor, start, end;
    gtk_text_buffer_get_iter_at_mark(buffer, &cursor, gtk_text_buffer_get_insert(buffer));
    bool is_in_source =
        focus && (focus == GTK_WIDGET(text) || gtk_widget_is_ancestor(focus, GTK_WIDGET(text)));
    bool is_found =
        is_in_source &&
        (pointed_expression_find(&cursor, &start, &end) ||
         (gtk_text_iter_backward_char(&cursor) && pointed_expression_find(&cursor, &start, &end)));
    g_autofree char *expression =
        is_found ? g_strstrip(g_strdelimit(gtk_text_iter_get_text(&start, &end), "\r\n", ' '))
                 : NULL;
    window_show_pane(window, "watch");
    watch_pane_add(watches_of(window)->pane, expression);
}

static void watches_free(gpointer data)
{
    g_autofree Watches *watches = data;
    message_unref(watches->asked);
}

void window_init_watches(Window *window)
{
    static const GActionEntry actions[] = {{.name = "add-watch", .activate = on_add_watch}};
    WatchPane *pane = g_object_new(WATCH_PANE_TYPE, NULL);
    g_object_set_data_full(G_OBJECT(window), "watches",
                           g_memdup2(&(Watches){.window = window, .pane = pane}, sizeof(Watches)),
                           watches_free);
    window_add_pane(window, "watch", _("Watch"), GTK_WIDGET(pane));
    g_action_map_add_action_entries(G_ACTION_MAP(window), actions, G_N_ELEMENTS(actions), window);
    g_signal_connect_swapped(pane, "changed", G_CALLBACK(on_activity), window);
    g_signal_connect_swapped(pane, "map", G_CALLBACK(on_pane_mapped), window);
    g_signal_connect_swapped(pane, "object", G_CALLBACK(on_object), window);
    g_signal_connect_swapped(window->player, "shown", G_CALLBACK(on_shown), window);
    g_signal_connect_swapped(window->player, "activity", G_CALLBACK(on_activity), window);
}
