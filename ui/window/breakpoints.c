/* Setting breakpoints, and the list of them with their conditions and hit counts. */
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

/* The line at the cursor, or the next with code. False, after saying why, if there is none. */
static bool find_cursor_place(Window *window, Breakpoint *place)
{
    const char *name = editor_get_shown(window->editor);
    if (!name)
        return false;
    *place = line_breakpoint(name, editor_get_cursor_line(window->editor));
    int line = (int)place->line;
    if (player_get_session(window->player) && !editor_is_ahead_of_run(window->editor))
        place->line = window->find_code(place->source, line, window->finder_data);
    g_autofree char *news = g_strdup_printf(_("There is no code to stop at from line %d on"), line);
    if (!place->line)
        window_toast(window, news);
    return place->line != 0;
}

static void on_run_to_here(GSimpleAction *action, GVariant *unused, gpointer data)
{
    Window *window = data;
    bool back = strstr(g_action_get_name(G_ACTION(action)), "back") != NULL;
    Breakpoint place;
    if (editor_is_ahead_of_run(window->editor))
        window_toast(window, _("The source has changed. Run it again first (Ctrl+R)"));
    else if (find_cursor_place(window, &place))
        player_move(window->player, request_run_to(place, back ? MOVE_BACK : MOVE_FORWARD));
}

static void on_break_if(GSimpleAction *action, GVariant *unused, gpointer data)
{
    Window *window = data;
    Breakpoint place;
    if (!find_cursor_place(window, &place))
        return;
    add(window, place);
    g_autofree char *title = breakpoint_title(&place);
    GtkWidget *list = GTK_WIDGET(window->breakpoint_list);
    gtk_widget_show(window->transport);
    gtk_popover_popup(GTK_POPOVER(gtk_widget_get_ancestor(list, GTK_TYPE_POPOVER)));
    for (GtkWidget *row = gtk_widget_get_first_child(list); row;
         row = gtk_widget_get_next_sibling(row))
        if (g_strcmp0(g_object_get_data(G_OBJECT(row), "title"), title) == 0)
            gtk_widget_grab_focus(g_object_get_data(G_OBJECT(row), "condition"));
}

static void on_shown(Window *window, gboolean moved)
{
    const char *failure = OR_EMPTY(Overview, view_of(window)->overview)->condition_error;
    if (moved && failure)
        window_toast(window, failure);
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

static void on_condition_changed(GtkEditable *entry, Window *window)
{
    Breakpoint *breakpoint =
        view_of(window)->breakpoints->pdata[index_of_row_with(GTK_WIDGET(entry))];
    const char *text =
        arena_adopt(message_arena(breakpoint), g_strstrip(g_strdup(gtk_editable_get_text(entry))));
    breakpoint->condition = *text ? text : NULL;
    editor_set_breakpoints(window->editor, view_of(window)->breakpoints);
    g_signal_emit_by_name(window, "expects-expression");
    view_changed(view_of(window));
}

static void on_condition_entered(GtkWidget *entry)
{
    gtk_popover_popdown(GTK_POPOVER(gtk_widget_get_ancestor(entry, GTK_TYPE_POPOVER)));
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
    GObject *condition = gtk_builder_get_object(builder, "condition");
    gtk_editable_set_text(GTK_EDITABLE(condition), breakpoint->condition ?: "");
    g_signal_connect(condition, "changed", G_CALLBACK(on_condition_changed), window);
    g_signal_connect(condition, "activate", G_CALLBACK(on_condition_entered), NULL);
    g_object_set_data(row, "condition", condition);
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
        {.name = "break-if", .activate = on_break_if},
        {.name = "run-to-here", .activate = on_run_to_here},
        {.name = "run-back-to-here", .activate = on_run_to_here},
        {.name = "break-on-event", .activate = on_event, .parameter_type = "s"},
        {.name = "break-on-exception", .activate = on_exception},
    };
    g_action_map_add_action_entries(G_ACTION_MAP(window), actions, G_N_ELEMENTS(actions), window);
    g_signal_connect_swapped(window->player, "shown", G_CALLBACK(on_shown), window);
    g_signal_connect_swapped(window->editor, "breakpoint", G_CALLBACK(on_line), window);
    g_signal_connect_swapped(window->exception_entry, "activate", G_CALLBACK(on_exception_entered),
                             window);
}
