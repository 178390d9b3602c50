#include "ui/widgets/access.h"

#include <glib/gi18n.h>

static void name(GtkWidget *widget, const char *text)
{
    if (!text || !*text)
        return;
    gtk_accessible_reset_relation(GTK_ACCESSIBLE(widget), GTK_ACCESSIBLE_RELATION_LABELLED_BY);
    gtk_accessible_update_property(GTK_ACCESSIBLE(widget), GTK_ACCESSIBLE_PROPERTY_LABEL, text, -1);
}

static void name_control(GtkWidget *widget)
{
    GtkWidget *inner = gtk_widget_get_first_child(widget);
    if (GTK_IS_BUTTON(widget) && GTK_IS_LABEL(inner) &&
        gtk_button_get_use_underline(GTK_BUTTON(widget))) {
        name(widget, gtk_label_get_text(GTK_LABEL(inner)));
    } else if (GTK_IS_TOGGLE_BUTTON(widget) &&
               g_strcmp0(gtk_button_get_icon_name(GTK_BUTTON(widget)), "edit-find-symbolic") == 0) {
        name(widget, _("Search"));
    } else if (GTK_IS_DROP_DOWN(widget)) {
        gtk_accessible_update_relation(GTK_ACCESSIBLE(inner), GTK_ACCESSIBLE_RELATION_LABELLED_BY,
                                       widget, NULL, -1);
    } else if (GTK_IS_LABEL(widget) &&
               GTK_IS_DROP_DOWN(gtk_label_get_mnemonic_widget(GTK_LABEL(widget)))) {
        name(gtk_label_get_mnemonic_widget(GTK_LABEL(widget)),
             gtk_label_get_text(GTK_LABEL(widget)));
    } else if (GTK_IS_MENU_BUTTON(widget)) {
        const char *text = gtk_menu_button_get_label(GTK_MENU_BUTTON(widget))
                               ?: gtk_widget_get_tooltip_text(widget);
        name(widget, text);
        name(inner, text);
    } else if (GTK_IS_SEARCH_ENTRY(widget)) {
        g_autofree char *placeholder = NULL;
        g_object_get(widget, "placeholder-text", &placeholder, NULL);
        name(widget, placeholder);
    }
}

void access_name_controls(GtkWidget *widget)
{
    name_control(widget);
    for (GtkWidget *child = gtk_widget_get_first_child(widget); child;
         child = gtk_widget_get_next_sibling(child))
        access_name_controls(child);
}

static void on_windows_changed(GListModel *windows, guint position, guint removed, guint added)
{
    for (guint i = position; i < position + added; i++) {
        g_autoptr(GtkWindow) window = g_list_model_get_item(windows, i);
        g_signal_connect(window, "map", G_CALLBACK(access_name_controls), NULL);
    }
}

void access_name_all_windows(void)
{
    g_signal_connect(gtk_window_get_toplevels(), "items-changed", G_CALLBACK(on_windows_changed),
                     NULL);
}
