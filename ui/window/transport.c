/* The controls that move the machine. Each forward one has a backward twin. */
#include "ui/window/private.h"
#include "ui/words/names.h"

enum {
    STEP_DURATION = 420
};

/* In the order of the speed chooser. */
static const double speeds[] = {0.5, 1, 2, 4, 10, 30};

static const struct {
    const char *action;
    MoveKind move;
    MoveFlags direction;
} moves[] = {
    {"step-into", MOVE_INTO, MOVE_FORWARD}, {"back-into", MOVE_INTO, MOVE_BACK},
    {"step-over", MOVE_OVER, MOVE_FORWARD}, {"back-over", MOVE_OVER, MOVE_BACK},
    {"step-out", MOVE_OUT, MOVE_FORWARD},   {"back-out", MOVE_OUT, MOVE_BACK},
    {"run", MOVE_RUN, MOVE_FORWARD},        {"run-back", MOVE_RUN, MOVE_BACK},
};

static double speed_of(Window *window)
{
    return speeds[MIN(gtk_drop_down_get_selected(window->speed), G_N_ELEMENTS(speeds) - 1)];
}

static MoveFlags flags_of(Window *window, MoveFlags direction)
{
    return direction |
           (g_settings_get_boolean(window->settings, "enter-library") ? MOVE_IN_LIBRARY : 0);
}

static Request *request_of(Window *window, MoveKind move, MoveFlags direction)
{
    return request_move(gtk_drop_down_get_selected(window->grain), move,
                        flags_of(window, direction));
}

int window_move_duration(Window *window)
{
    bool is_playing = player_get_activity(window->player) == ACTIVITY_PLAYING;
    return is_playing ? (int)MIN(STEP_DURATION, 850 / speed_of(window)) : STEP_DURATION;
}

static void on_move(GSimpleAction *action, GVariant *unused, gpointer data)
{
    Window *window = data;
    for (guint i = 0; i < G_N_ELEMENTS(moves); i++)
        if (g_str_equal(moves[i].action, g_action_get_name(G_ACTION(action))))
            player_move(window->player, request_of(window, moves[i].move, moves[i].direction));
}

static void play(Window *window)
{
    player_play(window->player,
                request_of(window, MOVE_INTO, window->plays_backwards ? MOVE_BACK : MOVE_FORWARD),
                speed_of(window));
}

static bool is_going(Window *window)
{
    return player_get_activity(window->player) >= ACTIVITY_PLAYING;
}

static void on_play(GSimpleAction *action, GVariant *unused, gpointer data)
{
    Window *window = data;
    window->plays_backwards = g_str_equal(g_action_get_name(G_ACTION(action)), "play-back");
    if (player_is_under_way(window->player))
        player_pause(window->player);
    else
        play(window);
}

static void on_pace_changed(Window *window)
{
    if (window->player && player_get_activity(window->player) == ACTIVITY_PLAYING)
        play(window);
}

static void on_event(GSimpleAction *action, GVariant *kinds, gpointer data)
{
    Window *window = data;
    bool back = g_str_has_prefix(g_action_get_name(G_ACTION(action)), "previous");
    MoveFlags flags = flags_of(window, back ? MOVE_BACK : MOVE_FORWARD);
    const char *wanted = g_variant_get_string(kinds, NULL);
    player_move(window->player, *wanted ? request_move_to_event(wanted, flags)
                                        : request_move(GRANULARITY_EVENT, MOVE_INTO, flags));
}

static void on_rewind(GSimpleAction *action, GVariant *unused, gpointer data)
{
    player_visit(((Window *)data)->player, request_begin(), NULL);
}

static void on_newest(GSimpleAction *action, GVariant *unused, gpointer data)
{
    Player *player = ((Window *)data)->player;
    player_visit(player, request_go_to_step(G_MAXINT64, 0), NULL);
}

static void on_run_again(GSimpleAction *action, GVariant *unused, gpointer data)
{
    Window *window = data;
    window_show_work(window, _("Running again up to this moment…"));
    window->is_running_again = true;
    player_visit(window->player, request_run_again(), NULL);
}

static void follow_library_setting(Window *window)
{
    View *view = player_get_view(window->player);
    view_set(view, SETTING_LIBRARY,
             g_settings_get_boolean(window->settings, "enter-library") ? "1" : NULL);
    view_changed(view);
}

static void follow_grain(Window *window)
{
    if (!window->player)
        return;
    View *view = player_get_view(window->player);
    view->steps_by_line = gtk_drop_down_get_selected(window->grain) == GRANULARITY_LINE;
    view_changed(view);
}

static const GActionEntry actions[] = {
    {.name = "play", .activate = on_play},
    {.name = "play-back", .activate = on_play},
    {.name = "next-event", .activate = on_event, .parameter_type = "s"},
    {.name = "previous-event", .activate = on_event, .parameter_type = "s"},
    {.name = "rewind", .activate = on_rewind},
    {.name = "newest", .activate = on_newest},
    {.name = "run-again", .activate = on_run_again},
};

void window_update_transport(Window *window)
{
    const Overview *overview = player_get_view(window->player)->overview;
    bool has_run = player_get_activity(window->player) != ACTIVITY_NONE;
    bool is_slow = player_get_activity(window->player) >= ACTIVITY_RUNNING;
    bool is_over =
        overview && overview->ended && player_get_activity(window->player) == ACTIVITY_PAUSED;
    for (guint i = 0; i < G_N_ELEMENTS(moves); i++)
        window_enable_action(window, moves[i].action,
                             has_run && !is_slow &&
                                 !(is_over && moves[i].direction == MOVE_FORWARD));
    for (guint i = 0; i < G_N_ELEMENTS(actions); i++)
        window_enable_action(window, actions[i].name, has_run);
    static const char *const need_a_picture[] = {"export", "export-web", "copy-picture", "compare",
                                                 "bookmark"};
    for (guint i = 0; i < G_N_ELEMENTS(need_a_picture); i++)
        if (g_action_group_has_action(G_ACTION_GROUP(window), need_a_picture[i]))
            window_enable_action(window, need_a_picture[i], overview != NULL);

    const char *label = is_going(window) ? _("Pause (F5)") : _("Play (F5)");
    if (g_strcmp0(gtk_widget_get_tooltip_text(GTK_WIDGET(window->play)), label) == 0)
        return;
    gtk_button_set_icon_name(window->play, is_going(window) ? "jvmscope-pause-symbolic"
                                                            : "jvmscope-play-symbolic");
    gtk_widget_set_tooltip_text(GTK_WIDGET(window->play), label);
    gtk_accessible_update_property(GTK_ACCESSIBLE(window->play), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                   label, -1);
}

static void add_event_section(GMenu *menu, const char *title, const char *action)
{
    g_autoptr(GMenu) section = g_menu_new();
    for (const char *const *kind = notable_events; *kind; kind++) {
        g_autofree char *detailed = g_strconcat(action, "::", *kind, NULL);
        g_menu_append(section, event_title(*kind), detailed);
    }
    if (title)
        g_menu_append_submenu(menu, title, G_MENU_MODEL(section));
    else
        g_menu_append_section(menu, NULL, G_MENU_MODEL(section));
}

void window_init_transport(Window *window)
{
    g_action_map_add_action_entries(G_ACTION_MAP(window), actions, G_N_ELEMENTS(actions), window);
    for (guint i = 0; i < G_N_ELEMENTS(moves); i++)
        g_action_map_add_action_entries(
            G_ACTION_MAP(window), &(GActionEntry){.name = moves[i].action, .activate = on_move}, 1,
            window);
    add_event_section(window->event_menu, _("Next Event"), "win.next-event");
    add_event_section(window->event_menu, _("Previous Event"), "win.previous-event");
    add_event_section(window->break_menu, NULL, "win.break-on-event");

    g_settings_bind(window->settings, "grain", window->grain, "selected", G_SETTINGS_BIND_DEFAULT);
    g_settings_bind(window->settings, "speed", window->speed, "selected", G_SETTINGS_BIND_DEFAULT);
    g_signal_connect_swapped(window->grain, "notify::selected", G_CALLBACK(on_pace_changed),
                             window);
    g_signal_connect_swapped(window->speed, "notify::selected", G_CALLBACK(on_pace_changed),
                             window);
    g_signal_connect_swapped(window->settings, "changed::enter-library",
                             G_CALLBACK(follow_library_setting), window);
    g_signal_connect_swapped(window->grain, "notify::selected", G_CALLBACK(follow_grain), window);
    follow_library_setting(window);
    follow_grain(window);
}
