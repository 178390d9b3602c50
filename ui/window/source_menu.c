/* The debugger's part of the source's context menu. */
#include "ui/widgets/pointed_expression.h"
#include "ui/window/private.h"

/* The menu's items act on the cursor's line, so that has to be the one that was clicked. */
static void on_pressed(GtkTextView *text, int count, double x, double y)
{
    int buffer_x, buffer_y;
    GtkTextIter place;
    gtk_text_view_window_to_buffer_coords(text, GTK_TEXT_WINDOW_WIDGET, (int)x, (int)y, &buffer_x,
                                          &buffer_y);
    gtk_text_view_get_iter_at_location(text, &place, buffer_x, buffer_y);
    if (!pointed_expression_is_selected(&place))
        gtk_text_buffer_place_cursor(gtk_text_view_get_buffer(text), &place);
}

void window_init_source_menu(Window *window)
{
    GtkTextView *text = editor_get_text_view(window->editor);
    g_autoptr(GMenu) menu = g_menu_new();
    g_menu_append(menu, _("Run to Here"), "win.run-to-here");
    g_menu_append(menu, _("Run Back to Here"), "win.run-back-to-here");
    g_menu_append(menu, _("Conditional Breakpoint…"), "win.break-if");
    g_menu_append(menu, _("Add Watch"), "win.add-watch");
    g_menu_append(menu, _("Every Time This Line Ran"), "win.every-time");
    /* A small screen cuts the menu short, so the last items are those with another way in. */
    g_menu_append(menu, _("Run an Expression…"), "win.run-expression");
    g_menu_append(menu, _("Line Cou_nts"), "win.show-line-counts");
    gtk_text_view_set_input_hints(text,
                                  gtk_text_view_get_input_hints(text) | GTK_INPUT_HINT_NO_EMOJI);
    gtk_text_view_set_extra_menu(text, G_MENU_MODEL(menu));

    GtkGesture *click = gtk_gesture_click_new();
    gtk_gesture_single_set_button(GTK_GESTURE_SINGLE(click), GDK_BUTTON_SECONDARY);
    gtk_event_controller_set_propagation_phase(GTK_EVENT_CONTROLLER(click), GTK_PHASE_CAPTURE);
    g_signal_connect_swapped(click, "pressed", G_CALLBACK(on_pressed), text);
    gtk_widget_add_controller(GTK_WIDGET(text), GTK_EVENT_CONTROLLER(click));
}
