#include "ui/window/compare.h"

#include "ui/pages/sentence.h"
#include "ui/player/player.h"
#include "ui/widgets/canvas.h"
#include "ui/words/names.h"

enum {
    SIDES = 2,
    DURATION = 300
};

typedef struct {
    Player *player;
    Canvas *canvas;
    GtkDropDown *collector;
    GtkLabel *sentence;
} Side;

typedef struct {
    GtkBuilder *widgets;
    char *engine_path;
    Launch *launch;
    Side sides[SIDES];
} Comparison;

static void on_shown(const Side *side, gboolean moved)
{
    View *view = player_get_view(side->player);
    g_autofree char *sentence = explain_moment(view);
    g_autofree char *step = format_count(view_moment(view).step);
    g_autofree char *moment = g_strdup_printf(_("step %s"), step);
    g_autofree char *text = g_strdup_printf("%s · %s", moment, sentence);
    gtk_label_set_text(side->sentence, text);
    canvas_update(side->canvas, moved ? DURATION : 0);
}

static void on_failed(const Side *side, const GError *error)
{
    gtk_label_set_text(side->sentence, error->message);
}

static void start_side(const Comparison *comparison, const Side *side)
{
    g_autoptr(Launch) launch = launch_copy(comparison->launch);
    g_free(launch->collector);
    launch->collector = g_strdup(collector_names[gtk_drop_down_get_selected(side->collector)]);
    g_autoptr(GError) error = NULL;
    g_autoptr(Session) session =
        session_new(comparison->engine_path, launch, SESSION_CONSOLE, &error);
    player_set_session(side->player, session);
    if (!session) {
        on_failed(side, error);
        return;
    }
    session_send_input(session, NULL);
    player_move(side->player, request_begin());
}

static void restart(Comparison *comparison)
{
    for (int i = 0; i < SIDES; i++)
        start_side(comparison, &comparison->sides[i]);
}

static Request *request_named(const char *name)
{
    MoveFlags direction = g_str_has_suffix(name, "-back") ? MOVE_BACK : MOVE_FORWARD;
    if (g_str_has_prefix(name, "collection"))
        return request_move_to_event("gc.end", direction);
    if (g_str_has_prefix(name, "event"))
        return request_move_to_event("gc", direction);
    return request_move(GRANULARITY_LINE, g_str_has_prefix(name, "run") ? MOVE_RUN : MOVE_INTO,
                        direction);
}

static void on_move(GSimpleAction *action, GVariant *name, gpointer data)
{
    Comparison *comparison = data;
    for (int i = 0; i < SIDES; i++)
        player_move(comparison->sides[i].player, request_named(g_variant_get_string(name, NULL)));
}

static void on_pause(GSimpleAction *action, GVariant *unused, gpointer data)
{
    for (int i = 0; i < SIDES; i++)
        player_pause(((Comparison *)data)->sides[i].player);
}

static gpointer widget_of(const Comparison *comparison, const char *name, int side)
{
    g_autofree char *id = g_strdup_printf("%s%d", name, side);
    return gtk_builder_get_object(comparison->widgets, id);
}

static void set_up_side(Comparison *comparison, int index, guint collector)
{
    Side *side = &comparison->sides[index];
    *side =
        (Side){player_new(), widget_of(comparison, "canvas", index),
               widget_of(comparison, "collector", index), widget_of(comparison, "sentence", index)};
    const Page *page = page_find("heap") ?: &overview_page;
    player_set_page(side->player, page);
    canvas_set_page(side->canvas, page, player_get_view(side->player));
    gtk_drop_down_set_selected(side->collector, collector);
    g_signal_connect_swapped(side->player, "shown", G_CALLBACK(on_shown), side);
    g_signal_connect_swapped(side->player, "failed", G_CALLBACK(on_failed), side);
    g_signal_connect_swapped(side->collector, "notify::selected", G_CALLBACK(restart), comparison);
}

static void comparison_free(Comparison *comparison)
{
    for (int i = 0; i < SIDES; i++) {
        Side *side = &comparison->sides[i];
        g_signal_handlers_disconnect_by_data(side->collector, comparison);
        canvas_set_page(side->canvas, NULL, NULL);
        player_set_session(side->player, NULL);
        g_object_unref(side->player);
    }
    g_object_unref(comparison->widgets);
    launch_free(comparison->launch);
    g_free(comparison->engine_path);
    g_free(comparison);
}

/* The runs share a seed, so that the collector is all that differs. */
static Launch *common_launch(const Launch *original)
{
    Launch *launch = launch_copy(original);
    launch->seeded = TRUE;
    for (guint i = launch->options->len; i-- > 0;)
        if (g_pattern_match_simple("-XX:+Use*GC", launch->options->pdata[i]))
            g_ptr_array_remove_index(launch->options, i);
    return launch;
}

void compare_window_open(GtkWindow *parent, const char *engine_path, const Launch *launch)
{
    static const GActionEntry entries[] = {
        {.name = "move", .activate = on_move, .parameter_type = "s"},
        {.name = "pause", .activate = on_pause},
    };
    Comparison *comparison = g_new(Comparison, 1);
    *comparison =
        (Comparison){.widgets = gtk_builder_new_from_resource("/org/jvmscope/Jvmscope/compare.ui"),
                     .engine_path = g_strdup(engine_path),
                     .launch = common_launch(launch)};
    guint first = 0;
    for (guint i = 0; collector_names[i]; i++) {
        gtk_string_list_append(
            GTK_STRING_LIST(gtk_builder_get_object(comparison->widgets, "collectors")),
            collector_title(collector_names[i]));
        first = g_strcmp0(launch->collector, collector_names[i]) == 0 ? i : first;
    }
    set_up_side(comparison, 0, first);
    set_up_side(comparison, 1, first == 1 ? 2 : 1);

    GtkWindow *window = GTK_WINDOW(gtk_builder_get_object(comparison->widgets, "window"));
    g_autoptr(GSimpleActionGroup) actions = g_simple_action_group_new();
    g_action_map_add_action_entries(G_ACTION_MAP(actions), entries, G_N_ELEMENTS(entries),
                                    comparison);
    gtk_widget_insert_action_group(GTK_WIDGET(window), "both", G_ACTION_GROUP(actions));
    g_signal_connect_swapped(window, "unrealize", G_CALLBACK(comparison_free), comparison);
    gtk_window_set_transient_for(window, parent);
    gtk_window_set_default_size(window, gtk_widget_get_width(GTK_WIDGET(parent)),
                                gtk_widget_get_height(GTK_WIDGET(parent)));
    gtk_window_present(window);
    restart(comparison);
}
