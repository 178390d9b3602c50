/* The panes below the source. They are tabs of one notebook, except that the console has a place of
 * its own under it unless the user has chosen otherwise. */
#include "ui/window/private.h"

static bool console_is_tab(Window *window)
{
    return gtk_notebook_page_num(window->tabs, GTK_WIDGET(window->console)) >= 0;
}

static void add_tab(Window *window, const char *name, const char *title, GtkWidget *pane)
{
    g_object_set_data(G_OBJECT(window->tabs), name, pane);
    gtk_notebook_append_page(window->tabs, pane, gtk_label_new(title));
}

static void place_console(Window *window, bool as_tab)
{
    if (as_tab == console_is_tab(window))
        return;
    g_autoptr(GtkWidget) console = g_object_ref(GTK_WIDGET(window->console));
    gtk_widget_grab_focus(GTK_WIDGET(window->canvas));
    if (as_tab) {
        gtk_paned_set_end_child(window->lower_panes, NULL);
        add_tab(window, "console", _("Console"), console);
    } else {
        gtk_notebook_detach_tab(window->tabs, console);
        gtk_paned_set_end_child(window->lower_panes, console);
    }
}

static int count_visible_tabs(Window *window)
{
    int count = 0;
    for (int i = 0; i < gtk_notebook_get_n_pages(window->tabs); i++)
        count += gtk_widget_get_visible(gtk_notebook_get_nth_page(window->tabs, i));
    return count;
}

static void window_update_panes(Window *window)
{
    bool source = g_settings_get_boolean(window->settings, "show-source");
    bool bytecode = g_settings_get_boolean(window->settings, "show-bytecode");
    bool console = g_settings_get_boolean(window->settings, "show-console");
    gtk_widget_set_visible(GTK_WIDGET(window->editor), source);
    gtk_widget_set_visible(window->listing_pane, bytecode);
    gtk_widget_set_visible(GTK_WIDGET(window->console), console);
    place_console(window, g_settings_get_boolean(window->settings, "show-console-as-tab"));

    int tabs = count_visible_tabs(window);
    bool is_wanted = bytecode || (console && console_is_tab(window));
    bool has_tabs = tabs > 0 && (is_wanted || window->has_raised_pane);
    gtk_notebook_set_show_tabs(window->tabs, tabs > 1);
    gtk_widget_set_visible(GTK_WIDGET(window->tabs), has_tabs);
    gtk_widget_set_visible(window->lower_side, has_tabs || console);
    gtk_widget_set_visible(window->side, source || has_tabs || console);
    bool controls = g_settings_get_boolean(window->settings, "show-controls");
    gtk_widget_set_visible(window->transport, controls);
    gtk_widget_set_visible(window->toolbar_row, controls);
}

void window_add_pane(Window *window, const char *name, const char *title, GtkWidget *pane)
{
    gtk_widget_add_css_class(pane, "pane");
    gtk_widget_set_overflow(pane, GTK_OVERFLOW_HIDDEN);
    add_tab(window, name, title, pane);
    window_update_panes(window);
}

void window_offer_pane(Window *window, const char *name)
{
    gtk_widget_show(g_object_get_data(G_OBJECT(window->tabs), name));
    window_update_panes(window);
    /* GTK 4.8 adds the tab only when it next measures the others. */
    gtk_widget_queue_resize(gtk_notebook_get_tab_label(window->tabs, window->listing_pane));
}

void window_show_pane(Window *window, const char *name)
{
    GtkWidget *pane = g_object_get_data(G_OBJECT(window->tabs), name);
    int page = pane ? gtk_notebook_page_num(window->tabs, pane) : -1;
    if (page < 0)
        return;
    window->has_raised_pane = true;
    gtk_widget_show(pane);
    window_update_panes(window);
    gtk_notebook_set_current_page(window->tabs, page);
}

/* A pane may ask for another size as it is given the new one. GTK loses that request, and skips a
 * frame, unless all that is around the pane is measured again too. */
static void move_divider(GtkPaned *paned, int position)
{
    gtk_paned_set_position(paned, position);
    gtk_widget_queue_resize(GTK_WIDGET(paned));
}

/* Gives the pixels that the divider could not move. */
static int raise_divider(GtkPaned *paned, int pixels, int *former_position)
{
    int position = gtk_paned_get_position(paned), least;
    g_object_get(paned, "min-position", &least, NULL);
    int moved = MIN(pixels, position - least);
    if (moved <= 0 || !gtk_widget_get_visible(gtk_paned_get_start_child(paned)))
        return pixels;
    *former_position = *former_position ?: position;
    move_divider(paned, position - moved);
    return pixels - moved;
}

void window_enlarge_console(Window *window, int height)
{
    GtkWidget *console = GTK_WIDGET(window->console);
    if (!gtk_widget_get_visible(console))
        return;
    window_show_pane(window, "console");
    int lacking = height - gtk_widget_get_height(console);
    if (console_is_tab(window))
        return;
    int rest = raise_divider(window->lower_panes, lacking, &window->former_lower_divider);
    raise_divider(window->side_panes, rest, &window->former_side_divider);
}

void window_restore_console(Window *window)
{
    if (window->former_side_divider)
        move_divider(window->side_panes, window->former_side_divider);
    if (window->former_lower_divider)
        move_divider(window->lower_panes, window->former_lower_divider);
    window->former_side_divider = window->former_lower_divider = 0;
}

static void on_setting_changed(Window *window, const char *key)
{
    if (g_str_equal(key, "show-bytecode"))
        window->has_raised_pane = false;
    if (g_str_has_prefix(key, "show-"))
        window_update_panes(window);
}

/* GTK 4.8 lets a divider catch any click within 25 pixels of it, and so the upper half of a tab. */
static void let_children_go_first(GtkPaned *paned)
{
    g_autoptr(GListModel) controllers = gtk_widget_observe_controllers(GTK_WIDGET(paned));
    for (guint i = 0; i < g_list_model_get_n_items(controllers); i++) {
        g_autoptr(GObject) controller = g_list_model_get_item(controllers, i);
        if (GTK_IS_GESTURE_DRAG(controller))
            gtk_event_controller_set_propagation_phase(GTK_EVENT_CONTROLLER(controller),
                                                       GTK_PHASE_BUBBLE);
    }
}

void window_init_panes(Window *window)
{
    let_children_go_first(window->side_panes);
    let_children_go_first(window->lower_panes);
    g_object_set_data(G_OBJECT(window->tabs), "bytecode", window->listing_pane);
    gtk_notebook_set_tab_label_text(window->tabs, window->listing_pane, _("Bytecode"));
    g_signal_connect_swapped(window->settings, "changed", G_CALLBACK(on_setting_changed), window);
    window_update_panes(window);
}
