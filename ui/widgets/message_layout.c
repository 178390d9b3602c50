#include "ui/widgets/message_layout.h"

#include <adwaita.h>

static GtkSizeRequestMode request_mode(GtkWidget *widget)
{
    return GTK_SIZE_REQUEST_HEIGHT_FOR_WIDTH;
}

static void measure(GtkWidget *widget, GtkOrientation orientation, int for_size, int *minimum,
                    int *natural, int *minimum_baseline, int *natural_baseline)
{
    gtk_widget_measure(gtk_widget_get_first_child(widget), orientation,
                       orientation == GTK_ORIENTATION_HORIZONTAL ? -1 : for_size, minimum, natural,
                       minimum_baseline, natural_baseline);
}

static void allocate(GtkWidget *widget, int width, int height, int baseline)
{
    gtk_widget_allocate(gtk_widget_get_first_child(widget), width, height, baseline, NULL);
}

/* The large heading is measured even at widths where only the small one is shown. */
static void ellipsize_large_heading(GtkWidget *widget)
{
    if (GTK_IS_LABEL(widget) && gtk_widget_has_css_class(widget, "title-2"))
        gtk_label_set_ellipsize(GTK_LABEL(widget), PANGO_ELLIPSIZE_END);
    for (GtkWidget *child = gtk_widget_get_first_child(widget); child;
         child = gtk_widget_get_next_sibling(child))
        ellipsize_large_heading(child);
}

static void on_windows_changed(GListModel *windows, guint position, guint removed, guint added)
{
    for (guint i = position; i < position + added; i++) {
        g_autoptr(GtkWindow) window = g_list_model_get_item(windows, i);
        if (!ADW_IS_MESSAGE_DIALOG(window))
            continue;
        ellipsize_large_heading(GTK_WIDGET(window));
        gtk_widget_set_layout_manager(gtk_window_get_child(window),
                                      gtk_custom_layout_new(request_mode, measure, allocate));
    }
}

void message_layout_install(void)
{
    if (adw_get_minor_version() >= 6)
        g_signal_connect(gtk_window_get_toplevels(), "items-changed",
                         G_CALLBACK(on_windows_changed), NULL);
}
