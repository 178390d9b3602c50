/* The Method Area page's search entry, and the way to the class-file inspector. */
#include "ui/pages/methods/methods.h"
#include "ui/widgets/inspector_window.h"
#include "ui/window/toolbars/toolbars.h"

#include <glib/gi18n.h>

static void search(GtkEditable *entry, View *view)
{
    methods_search(view, gtk_editable_get_text(entry));
}

GtkWidget *methods_toolbar_new(View *view)
{
    GtkWidget *bar = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6);
    GtkWidget *entry = g_object_new(GTK_TYPE_SEARCH_ENTRY, "placeholder-text",
                                    _("Search classes and strings"), "width-chars", 28, NULL);
    GtkWidget *button =
        g_object_new(GTK_TYPE_BUTTON, "label", _("Inspect a Class File…"), "hexpand", TRUE,
                     "halign", GTK_ALIGN_END, "tooltip-text",
                     _("Look into a .class, .jar or .war file without running it"), NULL);
    g_signal_connect(entry, "search-changed", G_CALLBACK(search), view);
    g_signal_connect(button, "clicked", G_CALLBACK(inspector_window_choose), NULL);
    gtk_box_append(GTK_BOX(bar), entry);
    gtk_box_append(GTK_BOX(bar), button);
    return bar;
}
