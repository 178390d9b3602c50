/* The dialogs that belong to a workbench's window. */
#include "app/desktop/workbench.h"

#include "engine/session/process/excerpt.h"

GtkBuilder *workbench_present(Workbench *bench, const char *template)
{
    g_autofree char *path = g_strconcat("/org/jvmscope/Jvmscope/", template, NULL);
    GtkBuilder *builder = gtk_builder_new_from_resource(path);
    GtkWindow *dialog = GTK_WINDOW(gtk_builder_get_object(builder, "dialog"));
    g_signal_connect_object(dialog, "unrealize", G_CALLBACK(g_object_unref), builder,
                            G_CONNECT_SWAPPED | G_CONNECT_AFTER);
    gtk_window_set_transient_for(dialog, GTK_WINDOW(bench->window));
    gtk_window_present(dialog);
    return builder;
}

AdwMessageDialog *workbench_ask(Workbench *bench, const char *heading, const char *body)
{
    g_autofree char *valid = text_excerpt(body);
    GtkWidget *dialog = adw_message_dialog_new(GTK_WINDOW(bench->window), heading, valid);
    gtk_window_set_destroy_with_parent(GTK_WINDOW(dialog), TRUE);
    return ADW_MESSAGE_DIALOG(dialog);
}

void workbench_tell(Workbench *bench, const char *heading, const char *body)
{
    AdwMessageDialog *dialog = workbench_ask(bench, heading, body);
    adw_message_dialog_add_response(dialog, "close", _("_Close"));
    gtk_window_present(GTK_WINDOW(dialog));
}
