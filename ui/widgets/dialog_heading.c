#include "ui/widgets/dialog_heading.h"

#include <adwaita.h>

enum {
    ROOM_FOR_ELLIPSIS = 100
};

static void ellipsize_large_heading(GtkWidget *widget)
{
    if (GTK_IS_LABEL(widget) && gtk_widget_has_css_class(widget, "title-2") &&
        !gtk_label_get_wrap(GTK_LABEL(widget))) {
        gtk_label_set_ellipsize(GTK_LABEL(widget), PANGO_ELLIPSIZE_END);
        gtk_widget_set_size_request(gtk_widget_get_parent(widget), ROOM_FOR_ELLIPSIS, -1);
    }
    for (GtkWidget *child = gtk_widget_get_first_child(widget); child;
         child = gtk_widget_get_next_sibling(child))
        ellipsize_large_heading(child);
}

static void on_windows_changed(GListModel *windows, guint position, guint removed, guint added)
{
    for (guint i = position; i < position + added; i++) {
        g_autoptr(GtkWidget) window = g_list_model_get_item(windows, i);
        if (ADW_IS_MESSAGE_DIALOG(window))
            ellipsize_large_heading(window);
    }
}

void dialog_heading_allow_any_width(void)
{
    g_signal_connect(gtk_window_get_toplevels(), "items-changed", G_CALLBACK(on_windows_changed),
                     NULL);
}
