/* Switching pages, and remembering the sizes of the window and its panes. */
#include "ui/window/private.h"
#include "ui/window/toolbars/toolbars.h"

enum {
    EDITOR_SHARE = 46,
    LISTING_SHARE = 68,
    SIDE_SHARE = 29,
    MOST_SIDE_SHARE = 34,
    PANEL_HEIGHT = 64,
    LESSON_SOURCE_WIDTH = 430, /* 44 columns and the margin */
};

bool window_is_on(Window *window, const char *action)
{
    g_autoptr(GVariant) state = g_action_group_get_action_state(G_ACTION_GROUP(window), action);
    return g_variant_get_boolean(state);
}

static void on_lessons(GSimpleAction *action, GVariant *state, gpointer data)
{
    Window *window = data;
    g_simple_action_set_state(action, state);
    gtk_stack_set_visible_child_name(window->screens,
                                     g_variant_get_boolean(state) ? "gallery" : "work");
    gtk_widget_set_sensitive(GTK_WIDGET(window->switcher), !g_variant_get_boolean(state));
    if (!g_variant_get_boolean(state))
        gtk_widget_grab_focus(GTK_WIDGET(window->canvas));
}

static void on_page(GSimpleAction *action, GVariant *name, gpointer data)
{
    Window *window = data;
    const Page *page = page_find(g_variant_get_string(name, NULL));
    if (!page || page == player_get_page(window->player))
        return;
    g_simple_action_set_state(action, name);
    gtk_label_set_text(window->page_title, _(page->title));
    GtkWidget *toolbar = gtk_stack_get_child_by_name(window->toolbars, page->name);
    gtk_widget_set_visible(GTK_WIDGET(window->toolbars), toolbar != NULL);
    if (toolbar)
        gtk_stack_set_visible_child(window->toolbars, toolbar);
    player_set_page(window->player, page);
}

void window_open_page(Window *window, const char *name)
{
    g_action_group_change_action_state(G_ACTION_GROUP(window), "page", g_variant_new_string(name));
}

static void add_pages(Window *window)
{
    for (const Page *const *page = pages; *page; page++) {
        GtkWidget *button = gtk_toggle_button_new_with_label(_((*page)->title));
        gtk_widget_add_css_class(button, "flat");
        gtk_widget_set_focus_on_click(button, FALSE);
        gtk_actionable_set_action_name(GTK_ACTIONABLE(button), "win.page");
        gtk_actionable_set_action_target(GTK_ACTIONABLE(button), "s", (*page)->name);
        gtk_box_append(window->switcher, button);
    }
    View *view = player_get_view(window->player);
    gtk_stack_add_named(window->toolbars, loaders_toolbar_new(view), "loaders");
    gtk_stack_add_named(window->toolbars, methods_toolbar_new(view), "methods");
}

void window_remember_layout(Window *window)
{
    if (window_is_on(window, "present"))
        return;
    int width, height;
    gtk_window_get_default_size(GTK_WINDOW(window), &width, &height);
    g_settings_set(window->settings, "window-size", "(ii)", width, height);
    g_settings_set_boolean(window->settings, "maximized",
                           gtk_window_is_maximized(GTK_WINDOW(window)));
    window_restore_console(window);
    if (gtk_widget_get_mapped(GTK_WIDGET(window->editor)) &&
        gtk_widget_get_mapped(GTK_WIDGET(window->tabs)) &&
        gtk_widget_get_visible(GTK_WIDGET(window->console)))
        g_settings_set(window->settings, "panes", "(iii)", gtk_paned_get_position(window->columns),
                       gtk_paned_get_position(window->side_panes),
                       gtk_paned_get_position(window->lower_panes));
}

static void on_first_size(GtkPaned *paned, GParamSpec *unused, gpointer percent)
{
    g_signal_handlers_disconnect_by_func(paned, on_first_size, percent);
    gtk_paned_set_position(paned, gtk_widget_get_height(GTK_WIDGET(paned)) *
                                      GPOINTER_TO_INT(percent) / 100);
}

/* A divider that has no remembered position gets its share once there is a height to share. */
static void restore_divider(GtkPaned *paned, int position, int percent)
{
    if (position > 0)
        gtk_paned_set_position(paned, position);
    else
        g_signal_connect(paned, "notify::max-position", G_CALLBACK(on_first_size),
                         GINT_TO_POINTER(percent));
}

int window_side_width(int width, double zoom)
{
    return CLAMP((int)(LESSON_SOURCE_WIDTH * zoom), width * SIDE_SHARE / 100,
                 width * MOST_SIDE_SHARE / 100);
}

static void restore_layout(Window *window)
{
    int width, height, side, editor, listing;
    g_settings_get(window->settings, "window-size", "(ii)", &width, &height);
    g_autoptr(GdkMonitor) monitor =
        g_list_model_get_item(gdk_display_get_monitors(gdk_display_get_default()), 0);
    GdkRectangle screen = {0, 0, width, height};
    if (monitor)
        gdk_monitor_get_geometry(monitor, &screen);
    /* Only the desktop knows how much its panels take, and it maximises within that. */
    g_autoptr(GVariant) chosen = g_settings_get_user_value(window->settings, "window-size");
    bool fits = width <= screen.width && height + (chosen ? 0 : PANEL_HEIGHT) <= screen.height;
    width = MIN(width, screen.width);
    height = MIN(height, screen.height);
    gtk_window_set_default_size(GTK_WINDOW(window), width, height);
    if ((monitor && !fits) || g_settings_get_boolean(window->settings, "maximized"))
        gtk_window_maximize(GTK_WINDOW(window));

    g_settings_get(window->settings, "panes", "(iii)", &side, &editor, &listing);
    gtk_paned_set_position(window->columns, side > 0 ? side : window_side_width(width, 1));
    restore_divider(window->side_panes, editor, EDITOR_SHARE);
    restore_divider(window->lower_panes, listing, LISTING_SHARE);
}

void window_init_layout(Window *window)
{
    static const GActionEntry actions[] = {
        {.name = "page", .parameter_type = "s", .state = "'overview'", .change_state = on_page},
        {.name = "lessons", .state = "false", .change_state = on_lessons},
    };
    static const char *const toggles[] = {"show-source",   "show-bytecode",       "show-console",
                                          "show-controls", "show-console-as-tab", "enter-library"};
    g_action_map_add_action_entries(G_ACTION_MAP(window), actions, G_N_ELEMENTS(actions), window);
    for (guint i = 0; i < G_N_ELEMENTS(toggles); i++) {
        g_autoptr(GAction) toggle = g_settings_create_action(window->settings, toggles[i]);
        g_action_map_add_action(G_ACTION_MAP(window), toggle);
    }
    add_pages(window);
    gtk_label_set_text(window->page_title, _(overview_page.title));

    restore_layout(window);
    window_init_panes(window);
}
