/* Setting breakpoints, and the list of them with their hit counts. */
#include "ui/window/private.h"
#include "ui/words/names.h"

static View *view_of(Window *window)
{
    return player_get_view(window->player);
}

static void toggle(Window *window, Breakpoint breakpoint)
{
    view_toggle_breakpoint(view_of(window), breakpoint);
    window_update_breakpoints(window);
}

static void add(Window *window, Breakpoint breakpoint)
{
    if (!view_has_breakpoint(view_of(window), breakpoint))
        toggle(window, breakpoint);
}

/* False if the breakpoint has no place left: no code follows, or that line has one already. */
static bool settle(Window *window, Breakpoint *breakpoint)
{
    const char *source = breakpoint->source;
    int line = (int)breakpoint->line;
    int found = source ? window->find_code(source, line, window->finder_data) : line;
    if (found == line)
        return true;
    g_autofree char *news =
        found ? g_strdup_printf(_("Line %d has no code, so the breakpoint is on line %d"), line,
                                found)
              : g_strdup_printf(_("There is no code to stop at from line %d on"), line);
    window_toast(window, news);
    if (!found || view_has_breakpoint(view_of(window), line_breakpoint(source, found)))
        return false;
    breakpoint->line = found;
    return true;
}

void window_settle_breakpoints(Window *window)
{
    if (editor_is_ahead_of_run(window->editor))
        return;
    GPtrArray *breakpoints = view_of(window)->breakpoints;
    for (guint i = breakpoints->len; i-- > 0;)
        if (!settle(window, breakpoints->pdata[i]))
            g_ptr_array_remove_index(breakpoints, i);
    view_changed(view_of(window));
    window_update_breakpoints(window);
}

static void on_line(Window *window, int line)
{
    const char *name = editor_get_shown(window->editor);
    if (name)
        toggle(window, line_breakpoint(name, line));
    if (player_get_session(window->player))
        window_settle_breakpoints(window);
}

static void on_cursor_line(GSimpleAction *action, GVariant *unused, gpointer window)
{
    on_line(window, editor_get_cursor_line(((Window *)window)->editor));
}

static void on_event(GSimpleAction *action, GVariant *kind, gpointer window)
{
    add(window, (Breakpoint){.event = g_variant_get_string(kind, NULL)});
}

static void on_exception(GSimpleAction *action, GVariant *unused, gpointer data)
{
    Window *window = data;
    g_autofree char *class = g_strdup(gtk_editable_get_text(GTK_EDITABLE(window->exception_entry)));
    add(window, (Breakpoint){.exception = g_strstrip(class)});
    gtk_editable_set_text(GTK_EDITABLE(window->exception_entry), "");
}

static void on_exception_entered(Window *window)
{
    on_exception(NULL, NULL, window);
}

static guint index_of_row_with(GtkWidget *child)
{
    return gtk_list_box_row_get_index(
        GTK_LIST_BOX_ROW(gtk_widget_get_ancestor(child, GTK_TYPE_LIST_BOX_ROW)));
}

static void on_remove(GtkWidget *button, Window *window)
{
    g_ptr_array_remove_index(view_of(window)->breakpoints, index_of_row_with(button));
    view_changed(view_of(window));
    window_update_breakpoints(window);
}

static void on_hit_changed(GtkSpinButton *spin, Window *window)
{
    Breakpoint *breakpoint =
        view_of(window)->breakpoints->pdata[index_of_row_with(GTK_WIDGET(spin))];
    breakpoint->hit = (gint64)gtk_spin_button_get_value(spin);
    view_changed(view_of(window));
}

static GtkWidget *row_for(Window *window, const Breakpoint *breakpoint, const char *title)
{
    g_autoptr(GtkBuilder) builder =
        gtk_builder_new_from_resource("/org/jvmscope/Jvmscope/breakpoint.ui");
    GObject *hit = gtk_builder_get_object(builder, "hit");
    gtk_label_set_text(GTK_LABEL(gtk_builder_get_object(builder, "title")), title);
    gtk_spin_button_set_value(GTK_SPIN_BUTTON(hit), (double)breakpoint->hit);
    g_signal_connect(hit, "value-changed", G_CALLBACK(on_hit_changed), window);
    g_signal_connect(gtk_builder_get_object(builder, "remove"), "clicked", G_CALLBACK(on_remove),
                     window);
    GObject *row = gtk_builder_get_object(builder, "row");
    gtk_accessible_update_property(GTK_ACCESSIBLE(row), GTK_ACCESSIBLE_PROPERTY_LABEL, title, -1);
    g_object_set_data_full(row, "title", g_strdup(title), g_free);
    return GTK_WIDGET(g_object_ref(row));
}

/* Rows that are still right are left alone, so that one being typed in keeps the focus. */
void window_update_breakpoints(Window *window)
{
    const GPtrArray *breakpoints = view_of(window)->breakpoints;
    GtkListBox *list = window->breakpoint_list;
    for (guint i = 0; i <= breakpoints->len; i++) {
        g_autofree char *title =
            i < breakpoints->len ? breakpoint_title(breakpoints->pdata[i]) : NULL;
        GtkListBoxRow *row = gtk_list_box_get_row_at_index(list, (int)i);
        while (row && g_strcmp0(g_object_get_data(G_OBJECT(row), "title"), title) != 0) {
            gtk_list_box_remove(list, GTK_WIDGET(row));
            row = gtk_list_box_get_row_at_index(list, (int)i);
        }
        if (title && !row) {
            g_autoptr(GtkWidget) added = row_for(window, breakpoints->pdata[i], title);
            gtk_list_box_append(list, added);
        }
    }
    editor_set_breakpoints(window->editor, breakpoints);
}

void window_init_breakpoints(Window *window)
{
    static const GActionEntry actions[] = {
        {.name = "break-on-line", .activate = on_cursor_line},
        {.name = "break-on-event", .activate = on_event, .parameter_type = "s"},
        {.name = "break-on-exception", .activate = on_exception},
    };
    g_action_map_add_action_entries(G_ACTION_MAP(window), actions, G_N_ELEMENTS(actions), window);
    g_signal_connect_swapped(window->editor, "breakpoint", G_CALLBACK(on_line), window);
    g_signal_connect_swapped(window->exception_entry, "activate", G_CALLBACK(on_exception_entered),
                             window);
}
