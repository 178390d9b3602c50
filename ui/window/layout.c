/* Pages, panes, zoom and presenting. */
#include "ui/window/private.h"

#include <math.h>

enum {
    EDITOR_SHARE = 46,
    LISTING_SHARE = 68,
    PRESENTED_HEIGHT = 720 /* presenting zooms so that the screen seems this many pixels high */
};

static bool is_on(Window *window, const char *action)
{
    g_autoptr(GVariant) state = g_action_group_get_action_state(G_ACTION_GROUP(window), action);
    return g_variant_get_boolean(state);
}

static GdkRectangle screen_of(Window *window)
{
    GdkSurface *surface = gtk_native_get_surface(GTK_NATIVE(window));
    GdkMonitor *monitor =
        surface ? gdk_display_get_monitor_at_surface(gdk_display_get_default(), surface) : NULL;
    GdkRectangle screen = {0};
    if (monitor)
        gdk_monitor_get_geometry(monitor, &screen);
    return screen;
}

static double presenting_zoom(Window *window)
{
    return MAX((double)screen_of(window).height / PRESENTED_HEIGHT, 1);
}

static void update_zoom(Window *window)
{
    double zoom = g_settings_get_double(window->settings, "zoom") *
                  (is_on(window, "present") ? presenting_zoom(window) : 1);
    g_autofree char *style =
        g_strdup_printf(".zoomed { font-size: %d%%; } .zoomed .code { font-size: %dpx; }"
                        ".zoomed .transport button image { -gtk-icon-size: %dpx; }",
                        (int)round(zoom * 100), (int)round(13 * zoom), (int)round(16 * zoom));
    gtk_css_provider_load_from_data(window->zoom_style, style, -1);
    /* The window may be measured before GTK sees that the sentence's reserved height has changed.
     */
    gtk_widget_queue_resize(GTK_WIDGET(window->sentence));
    canvas_set_zoom(window->canvas, zoom, (Point){PAGE_MIN_WIDTH, PAGE_MIN_HEIGHT});
    canvas_set_zoom(window->listing, zoom, (Point){330, 0});
    canvas_set_zoom(window->timeline, zoom, (Point){0, 44});
}

static void on_zoom(GSimpleAction *action, GVariant *steps, gpointer data)
{
    GSettings *settings = ((Window *)data)->settings;
    double zoom = g_settings_get_double(settings, "zoom") + 0.1 * g_variant_get_int32(steps);
    g_settings_set_double(settings, "zoom", g_variant_get_int32(steps) ? CLAMP(zoom, 0.6, 3) : 1);
}

static void update_panes(Window *window)
{
    bool source = g_settings_get_boolean(window->settings, "show-source");
    bool bytecode = g_settings_get_boolean(window->settings, "show-bytecode");
    bool console = g_settings_get_boolean(window->settings, "show-console");
    gtk_widget_set_visible(GTK_WIDGET(window->editor), source);
    gtk_widget_set_visible(window->listing_pane, bytecode);
    gtk_widget_set_visible(GTK_WIDGET(window->console), console);
    gtk_widget_set_visible(window->lower_side, bytecode || console);
    gtk_widget_set_visible(window->side, source || bytecode || console);
    gtk_widget_set_visible(window->transport,
                           g_settings_get_boolean(window->settings, "show-controls"));
}

static void on_setting_changed(Window *window, const char *key)
{
    if (g_str_equal(key, "zoom"))
        update_zoom(window);
    else if (g_str_has_prefix(key, "show-"))
        update_panes(window);
}

static void on_present(GSimpleAction *action, GVariant *state, gpointer data)
{
    Window *window = data;
    bool presents = g_variant_get_boolean(state);
    if (presents == is_on(window, "present"))
        return;
    g_simple_action_set_state(action, state);
    g_object_set(window, "fullscreened", presents, NULL);
    gtk_widget_set_visible(window->header, !presents);
    (presents ? gtk_widget_add_css_class : gtk_widget_remove_css_class)(window->content,
                                                                        "presenting");
    /* The side keeps its share of the width. */
    if (presents)
        window->side_width = gtk_paned_get_position(window->columns);
    int width = MAX(gtk_widget_get_width(GTK_WIDGET(window)), 1);
    gtk_paned_set_position(window->columns,
                           window->side_width *
                               (presents ? MAX(screen_of(window).width, width) : width) / width);
    update_zoom(window);
    if (presents) {
        g_action_group_change_action_state(G_ACTION_GROUP(window), "lessons",
                                           g_variant_new_boolean(FALSE));
        gtk_widget_grab_focus(GTK_WIDGET(window->canvas));
    }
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
    gtk_widget_set_visible(GTK_WIDGET(window->toolbars), page->toolbar != NULL);
    if (page->toolbar)
        gtk_stack_set_visible_child_name(window->toolbars, page->name);
    player_set_page(window->player, page);
}

void window_open_page(Window *window, const char *name)
{
    g_action_group_change_action_state(G_ACTION_GROUP(window), "page", g_variant_new_string(name));
}

/* A clicker sends Page Down and Page Up. They belong to the text only while someone is typing. */
static gboolean on_key(Window *window, guint key, guint code, GdkModifierType modifiers)
{
    GActionGroup *actions = G_ACTION_GROUP(window);
    GtkWidget *focus = gtk_root_get_focus(GTK_ROOT(window));
    bool presents = is_on(window, "present");
    if (focus && gtk_widget_get_ancestor(focus, GTK_TYPE_POPOVER))
        return FALSE;
    if (key == GDK_KEY_Escape && (presents || is_on(window, "lessons"))) {
        g_action_group_activate_action(actions, presents ? "present" : "lessons", NULL);
        return TRUE;
    }
    if ((key != GDK_KEY_Page_Down && key != GDK_KEY_Page_Up) || is_on(window, "lessons") ||
        (!presents && GTK_IS_TEXT_VIEW(focus)))
        return FALSE;
    bool has_stops = gtk_widget_get_visible(window->lesson_bar);
    const char *next = has_stops ? "next-stop" : "step-into",
               *back = has_stops ? "previous-stop" : "back-into";
    g_action_group_activate_action(actions, key == GDK_KEY_Page_Down ? next : back, NULL);
    return TRUE;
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
        if ((*page)->toolbar)
            gtk_stack_add_named(window->toolbars, (*page)->toolbar(player_get_view(window->player)),
                                (*page)->name);
    }
}

void window_remember_layout(Window *window)
{
    if (is_on(window, "present"))
        return;
    int width, height;
    gtk_window_get_default_size(GTK_WINDOW(window), &width, &height);
    g_settings_set(window->settings, "window-size", "(ii)", width, height);
    g_settings_set_boolean(window->settings, "maximized",
                           gtk_window_is_maximized(GTK_WINDOW(window)));
    if (gtk_widget_get_mapped(GTK_WIDGET(window->editor)) &&
        gtk_widget_get_mapped(window->listing_pane) &&
        gtk_widget_get_mapped(GTK_WIDGET(window->console)))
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

static void restore_layout(Window *window)
{
    int width, height, side, editor, listing;
    g_settings_get(window->settings, "window-size", "(ii)", &width, &height);
    g_autoptr(GdkMonitor) monitor =
        g_list_model_get_item(gdk_display_get_monitors(gdk_display_get_default()), 0);
    GdkRectangle screen = {0, 0, width, height};
    if (monitor)
        gdk_monitor_get_geometry(monitor, &screen);
    width = MIN(width, screen.width);
    height = MIN(height, screen.height);
    gtk_window_set_default_size(GTK_WINDOW(window), width, height);
    if (g_settings_get_boolean(window->settings, "maximized"))
        gtk_window_maximize(GTK_WINDOW(window));

    g_settings_get(window->settings, "panes", "(iii)", &side, &editor, &listing);
    gtk_paned_set_position(window->columns, side > 0 ? side : (int)(width * 0.29));
    restore_divider(window->side_panes, editor, EDITOR_SHARE);
    restore_divider(window->lower_panes, listing, LISTING_SHARE);
}

void window_init_layout(Window *window)
{
    static const GActionEntry actions[] = {
        {.name = "page", .parameter_type = "s", .state = "'overview'", .change_state = on_page},
        {.name = "present", .state = "false", .change_state = on_present},
        {.name = "lessons", .state = "false", .change_state = on_lessons},
        {.name = "zoom", .activate = on_zoom, .parameter_type = "i"},
    };
    static const char *const toggles[] = {"show-source", "show-bytecode", "show-console",
                                          "show-controls", "enter-library"};
    g_action_map_add_action_entries(G_ACTION_MAP(window), actions, G_N_ELEMENTS(actions), window);
    for (guint i = 0; i < G_N_ELEMENTS(toggles); i++) {
        g_autoptr(GAction) toggle = g_settings_create_action(window->settings, toggles[i]);
        g_action_map_add_action(G_ACTION_MAP(window), toggle);
    }
    add_pages(window);

    GtkEventController *keys = gtk_event_controller_key_new();
    gtk_event_controller_set_propagation_phase(keys, GTK_PHASE_CAPTURE);
    g_signal_connect_swapped(keys, "key-pressed", G_CALLBACK(on_key), window);
    gtk_widget_add_controller(GTK_WIDGET(window), keys);

    window->zoom_style = gtk_css_provider_new();
    gtk_style_context_add_provider_for_display(gdk_display_get_default(),
                                               GTK_STYLE_PROVIDER(window->zoom_style),
                                               GTK_STYLE_PROVIDER_PRIORITY_APPLICATION);
    g_signal_connect_swapped(window->settings, "changed", G_CALLBACK(on_setting_changed), window);
    restore_layout(window);
    update_panes(window);
    update_zoom(window);
}
