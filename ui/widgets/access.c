#include "ui/widgets/access.h"

#include <glib/gi18n.h>

static void name(GtkWidget *widget, const char *text)
{
    if (!text || !*text)
        return;
    gtk_accessible_reset_relation(GTK_ACCESSIBLE(widget), GTK_ACCESSIBLE_RELATION_LABELLED_BY);
    gtk_accessible_update_property(GTK_ACCESSIBLE(widget), GTK_ACCESSIBLE_PROPERTY_LABEL, text, -1);
}

static bool is_menu_item(GtkWidget *widget)
{
    GtkAccessibleRole role = gtk_accessible_get_accessible_role(GTK_ACCESSIBLE(widget));
    return role == GTK_ACCESSIBLE_ROLE_MENU_ITEM || role == GTK_ACCESSIBLE_ROLE_MENU_ITEM_RADIO ||
           role == GTK_ACCESSIBLE_ROLE_MENU_ITEM_CHECKBOX;
}

static const char *first_label_in(GtkWidget *widget)
{
    GtkWidget *child = gtk_widget_get_first_child(widget);
    while (child && !GTK_IS_LABEL(child))
        child = gtk_widget_get_next_sibling(child);
    return child ? gtk_label_get_text(GTK_LABEL(child)) : NULL;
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
        /* Newer GTK names it after the chosen item, whatever label it was given. */
        gtk_accessible_reset_relation(GTK_ACCESSIBLE(widget), GTK_ACCESSIBLE_RELATION_LABELLED_BY);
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
    } else if (is_menu_item(widget)) {
        name(widget, first_label_in(widget));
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

static gboolean on_any_map(GSignalInvocationHint *hint, guint count, const GValue *arguments,
                           gpointer unused)
{
    GtkWidget *widget = g_value_get_object(&arguments[0]);
    if (GTK_IS_WINDOW(widget) || GTK_IS_POPOVER_MENU(widget))
        access_name_controls(widget);
    return TRUE;
}

void access_name_all_windows(void)
{
    /* A signal exists only once its class does. */
    g_type_class_ref(GTK_TYPE_WIDGET);
    g_signal_add_emission_hook(g_signal_lookup("map", GTK_TYPE_WIDGET), 0, on_any_map, NULL, NULL);
}
