#include "app/desktop/dialogs/form.h"

GtkBuilder *form_present(GtkWindow *parent, const char *template)
{
    g_autofree char *path = g_strconcat("/org/jvmscope/Jvmscope/", template, NULL);
    GtkBuilder *builder = gtk_builder_new_from_resource(path);
    GtkWindow *dialog = form_field(builder, "dialog");
    g_signal_connect_object(dialog, "unrealize", G_CALLBACK(g_object_unref), builder,
                            G_CONNECT_SWAPPED | G_CONNECT_AFTER);
    gtk_window_set_transient_for(dialog, parent);
    if (gtk_widget_has_css_class(GTK_WIDGET(parent), "uncomposited"))
        gtk_widget_add_css_class(GTK_WIDGET(dialog), "uncomposited");
    gtk_window_present(dialog);
    return builder;
}

gpointer form_field(GtkBuilder *form, const char *id)
{
    return gtk_builder_get_object(form, id);
}

static gpointer text_holder(GtkBuilder *form, const char *id)
{
    gpointer field = form_field(form, id);
    return GTK_IS_TEXT_VIEW(field) ? gtk_text_view_get_buffer(field) : field;
}

void form_set(GtkBuilder *form, const char *id, const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text ?: "", -1);
    g_object_set(text_holder(form, id), "text", valid, NULL);
}

char *form_get(GtkBuilder *form, const char *id)
{
    g_autofree char *text = NULL;
    g_object_get(text_holder(form, id), "text", &text, NULL);
    return *g_strstrip(text) ? g_steal_pointer(&text) : NULL;
}

void form_on_accept(GtkBuilder *form, void (*accept)(GtkBuilder *form), gpointer data)
{
    g_object_set_data(G_OBJECT(form), "data", data);
    g_signal_connect_object(form_field(form, "accept"), "clicked", G_CALLBACK(accept), form,
                            G_CONNECT_SWAPPED);
}

gpointer form_data(GtkBuilder *form)
{
    return g_object_get_data(G_OBJECT(form), "data");
}

void form_complain(GtkBuilder *form, const char *message)
{
    g_object_set(form_field(form, "complaint"), "label", message, "visible", TRUE, NULL);
}

void form_close(GtkBuilder *form)
{
    gtk_window_set_transient_for(form_field(form, "dialog"), NULL);
    gtk_window_destroy(form_field(form, "dialog"));
}
