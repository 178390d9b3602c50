/* Presenting: the full screen, one zoom for everything, and a clicker's keys. */
#include "ui/pages/magnification.h"
#include "ui/window/private.h"

#include <math.h>

/* Presenting zooms so that the screen seems this large. */
enum {
    PRESENTED_WIDTH = 1280,
    PRESENTED_HEIGHT = 720,
    TIMELINE_HEIGHT = 44,
};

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
    GdkRectangle screen = screen_of(window);
    return MAX(
        MIN((double)screen.width / PRESENTED_WIDTH, (double)screen.height / PRESENTED_HEIGHT), 1);
}

/* The window may be measured before GTK sees that a length in em has changed. */
static void forget_sizes(GtkWidget *widget)
{
    gtk_widget_queue_resize(widget);
    for (GtkWidget *child = gtk_widget_get_first_child(widget); child;
         child = gtk_widget_get_next_sibling(child))
        forget_sizes(child);
}

static void update_zoom(Window *window)
{
    double chosen = g_settings_get_double(window->settings, "zoom");
    bool presents = window_is_on(window, "present");
    double zoom = chosen * (presents ? presenting_zoom(window) : 1);
    /* On a small screen the words grow more than the buttons around them. */
    double content = presents ? MAX(zoom, chosen * PRESENTED_TEXT / SMALLEST_TEXT) : zoom;
    g_autofree char *style =
        g_strdup_printf(".zoomed { font-size: %d%%; } .zoomed .code { font-size: %dpx; }"
                        ".presenting .transport label { font-size: %dpx; }"
                        ".zoomed button image, .zoomed button arrow { -gtk-icon-size: %dpx; }",
                        (int)round(zoom * 100), (int)round(SMALLEST_TEXT * content),
                        (int)round(SMALLEST_TEXT * content), (int)round(16 * zoom));
    gtk_css_provider_load_from_data(window->zoom_style, style, -1);
    forget_sizes(GTK_WIDGET(window));
    editor_set_zoom(window->editor, content);
    canvas_set_zoom(window->canvas, content);
    canvas_set_zoom(window->listing, content);
    canvas_set_zoom(window->values, content);
    gtk_widget_set_size_request(GTK_WIDGET(window->timeline), -1,
                                (int)ceil(TIMELINE_HEIGHT * content));
    canvas_set_zoom(window->timeline, content);
}

static void on_zoom(GSimpleAction *action, GVariant *steps, gpointer data)
{
    Window *window = data;
    GSettings *settings = window->settings;
    magnification_hold(player_get_view(window->player), player_get_page(window->player)->name,
                       g_variant_get_int32(steps) != 0);
    double zoom = g_settings_get_double(settings, "zoom") + 0.1 * g_variant_get_int32(steps);
    g_settings_set_double(settings, "zoom", g_variant_get_int32(steps) ? CLAMP(zoom, 0.6, 3) : 1);
}

static void on_fill_page(GSimpleAction *action, GVariant *unused, gpointer data)
{
    canvas_toggle_filling(((Window *)data)->canvas);
}

static void on_present(GSimpleAction *action, GVariant *state, gpointer data)
{
    Window *window = data;
    bool presents = g_variant_get_boolean(state);
    if (presents == window_is_on(window, "present"))
        return;
    g_simple_action_set_state(action, state);
    g_object_set(window, "fullscreened", presents, NULL);
    gtk_widget_set_visible(window->header, !presents);
    gtk_widget_set_visible(window->page_label, presents);
    console_pane_set_bare(window->console, presents);
    (presents ? gtk_widget_add_css_class : gtk_widget_remove_css_class)(window->content,
                                                                        "presenting");
    update_zoom(window);
    if (!presents) {
        gtk_paned_set_position(window->columns, window->side_width);
        return;
    }
    /* The side keeps at least its share of the width. */
    window->side_width = gtk_paned_get_position(window->columns);
    int width = MAX(gtk_widget_get_width(GTK_WIDGET(window)), 1);
    int full = MAX(screen_of(window).width, width);
    gtk_paned_set_position(window->columns, MAX(window->side_width * full / width,
                                                window_side_width(full, presenting_zoom(window))));
    g_action_group_change_action_state(G_ACTION_GROUP(window), "lessons",
                                       g_variant_new_boolean(FALSE));
    gtk_widget_grab_focus(GTK_WIDGET(window->canvas));
    window_focus_answers(window);
}

/* The desktop has its own ways out of the full screen. */
static void on_fullscreened(Window *window)
{
    if (!gtk_window_is_fullscreen(GTK_WINDOW(window)))
        g_action_group_change_action_state(G_ACTION_GROUP(window), "present",
                                           g_variant_new_boolean(FALSE));
}

/* A clicker sends Page Down and Page Up. They belong to the text only while someone is typing. */
static gboolean on_key(Window *window, guint key, guint code, GdkModifierType modifiers)
{
    GActionGroup *actions = G_ACTION_GROUP(window);
    GtkWidget *focus = gtk_root_get_focus(GTK_ROOT(window));
    bool presents = window_is_on(window, "present");
    if (focus && gtk_widget_get_ancestor(focus, GTK_TYPE_POPOVER))
        return FALSE;
    if (key == GDK_KEY_Escape && (presents || window_is_on(window, "lessons"))) {
        g_action_group_activate_action(actions, presents ? "present" : "lessons", NULL);
        return TRUE;
    }
    if ((key != GDK_KEY_Page_Down && key != GDK_KEY_Page_Up) || window_is_on(window, "lessons") ||
        (!presents && GTK_IS_TEXT_VIEW(focus)))
        return FALSE;
    bool has_stops = gtk_widget_get_visible(window->lesson_bar);
    const char *next = has_stops ? "next-stop" : "step-into",
               *back = has_stops ? "previous-stop" : "back-into";
    g_action_group_activate_action(actions, key == GDK_KEY_Page_Down ? next : back, NULL);
    return TRUE;
}

void window_init_presenting(Window *window)
{
    static const GActionEntry actions[] = {
        {.name = "present", .state = "false", .change_state = on_present},
        {.name = "fill-page", .activate = on_fill_page},
        {.name = "zoom", .activate = on_zoom, .parameter_type = "i"},
    };
    g_action_map_add_action_entries(G_ACTION_MAP(window), actions, G_N_ELEMENTS(actions), window);

    GtkEventController *keys = gtk_event_controller_key_new();
    gtk_event_controller_set_propagation_phase(keys, GTK_PHASE_CAPTURE);
    g_signal_connect_swapped(keys, "key-pressed", G_CALLBACK(on_key), window);
    gtk_widget_add_controller(GTK_WIDGET(window), keys);

    window->zoom_style = gtk_css_provider_new();
    gtk_style_context_add_provider_for_display(gdk_display_get_default(),
                                               GTK_STYLE_PROVIDER(window->zoom_style),
                                               GTK_STYLE_PROVIDER_PRIORITY_APPLICATION);
    g_signal_connect_swapped(window->settings, "changed::zoom", G_CALLBACK(update_zoom), window);
    g_signal_connect(window, "notify::fullscreened", G_CALLBACK(on_fullscreened), NULL);
    update_zoom(window);
}
