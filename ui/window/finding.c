/* Find, Replace and Go to Line. */
#include "ui/window/private.h"

/* NULL if there is no source to search. */
static SearchBar *reveal_search_bar(Window *window)
{
    if (!editor_get_shown(window->editor) || window_is_on(window, "lessons"))
        return NULL;
    g_settings_set_boolean(window->settings, "show-source", TRUE);
    return editor_get_search_bar(window->editor);
}

static void open_search_bar(Window *window, SearchMode mode)
{
    SearchBar *bar = reveal_search_bar(window);
    if (bar)
        search_bar_open(bar, mode);
}

static void on_find(GSimpleAction *action, GVariant *unused, gpointer data)
{
    Window *window = data;
    bool is_in_picture =
        gtk_widget_get_state_flags(GTK_WIDGET(window->canvas)) & GTK_STATE_FLAG_FOCUS_WITHIN;
    if (!is_in_picture || !canvas_open_search(window->canvas))
        open_search_bar(window, SEARCH_FIND);
}

static void on_replace(GSimpleAction *action, GVariant *unused, gpointer window)
{
    open_search_bar(window, SEARCH_REPLACE);
}

static void on_go_to_line(GSimpleAction *action, GVariant *unused, gpointer window)
{
    open_search_bar(window, SEARCH_LINE);
}

static void on_find_again(GSimpleAction *action, GVariant *unused, gpointer window)
{
    SearchBar *bar = reveal_search_bar(window);
    if (bar)
        search_bar_find_again(bar,
                              g_str_equal(g_action_get_name(G_ACTION(action)), "find-previous"));
}

void window_init_finding(Window *window)
{
    static const GActionEntry actions[] = {
        {.name = "find", .activate = on_find},
        {.name = "find-next", .activate = on_find_again},
        {.name = "find-previous", .activate = on_find_again},
        {.name = "replace", .activate = on_replace},
        {.name = "go-to-line", .activate = on_go_to_line},
    };
    g_action_map_add_action_entries(G_ACTION_MAP(window), actions, G_N_ELEMENTS(actions), window);
}
