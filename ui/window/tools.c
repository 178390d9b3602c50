/* Opening and closing the Tools pane, which is drawn as a part of the page. */
#include "ui/pages/tools_pane.h"
#include "ui/window/private.h"

static void on_tools(GSimpleAction *action, GVariant *state, gpointer data)
{
    View *view = player_get_view(((Window *)data)->player);
    g_simple_action_set_state(action, state);
    view_set(view, SETTING_TOOL, g_variant_get_boolean(state) ? FIRST_TOOL : NULL);
    view_changed(view);
}

/* A lesson's stop and the pane's own button change it too. */
static void on_shown(Window *window)
{
    bool is_open = view_get(player_get_view(window->player), SETTING_TOOL, NULL) != NULL;
    GAction *action = g_action_map_lookup_action(G_ACTION_MAP(window), "show-tools");
    g_simple_action_set_state(G_SIMPLE_ACTION(action), g_variant_new_boolean(is_open));
}

void window_init_tools(Window *window)
{
    g_action_map_add_action_entries(
        G_ACTION_MAP(window),
        &(GActionEntry){.name = "show-tools", .state = "false", .change_state = on_tools}, 1,
        window);
    g_signal_connect_swapped(window->player, "shown", G_CALLBACK(on_shown), window);
}
