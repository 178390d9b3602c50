/* The question before unsaved work is lost. */
#include "app/desktop/workbench.h"

/* What is to happen once the user has answered. */
typedef struct {
    Workbench *bench;
    WorkbenchStep then;
    gpointer data;
    GDestroyNotify free_data;
} Sequel;

static void sequel_free(gpointer data, GClosure *unused)
{
    Sequel *sequel = data;
    if (sequel->free_data)
        sequel->free_data(sequel->data);
    g_free(sequel);
}

static void on_leaving_answer(AdwMessageDialog *dialog, const char *response, const Sequel *sequel)
{
    /* The dialog may outlive the window by a moment. */
    gtk_window_set_transient_for(GTK_WINDOW(dialog), NULL);
    if (g_str_equal(response, "discard") ||
        (g_str_equal(response, "save") && files_save(sequel->bench)))
        sequel->then(sequel->bench, sequel->data);
}

void workbench_confirm_leaving(Workbench *bench, WorkbenchStep then, gpointer data,
                               GDestroyNotify free_data)
{
    Sequel *sequel = g_memdup2(&(Sequel){bench, then, data, free_data}, sizeof(Sequel));
    g_auto(GStrv) modified = editor_list_modified(bench->editor);
    if (!modified[0] && !bench->has_unsaved_stops) {
        then(bench, data);
        sequel_free(sequel, NULL);
        return;
    }
    AdwMessageDialog *dialog = workbench_ask(bench, _("Save Your Changes?"),
                                             _("Changes that are not saved will be lost."));
    adw_message_dialog_add_responses(dialog, "close", _("_Cancel"), "discard", _("_Discard"),
                                     "save", _("_Save"), NULL);
    adw_message_dialog_set_response_appearance(dialog, "discard", ADW_RESPONSE_DESTRUCTIVE);
    adw_message_dialog_set_response_appearance(dialog, "save", ADW_RESPONSE_SUGGESTED);
    adw_message_dialog_set_default_response(dialog, "save");
    g_signal_connect_data(dialog, "response", G_CALLBACK(on_leaving_answer), sequel, sequel_free,
                          0);
    gtk_window_present(GTK_WINDOW(dialog));
}
