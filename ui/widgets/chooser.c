#include "ui/widgets/chooser.h"

typedef struct {
    GtkWindow *parent;
    FileChosen chosen;
    gpointer data;
} Asker;

static void on_response(GtkFileChooser *chooser, int response, const Asker *asker)
{
    Asker answer = *asker;
    g_autoptr(GFile) file =
        response == GTK_RESPONSE_ACCEPT ? gtk_file_chooser_get_file(chooser) : NULL;
    g_object_set_data(G_OBJECT(answer.parent), "file-chooser", NULL);
    if (file && g_file_peek_path(file))
        answer.chosen(g_file_peek_path(file), answer.data);
}

void choose_file(GtkWindow *parent, FileChoice choice, FileChosen chosen, gpointer data)
{
    GtkFileChooserNative *chooser =
        gtk_file_chooser_native_new(choice.title, parent, choice.action, NULL, NULL);
    if (choice.name)
        gtk_file_chooser_set_current_name(GTK_FILE_CHOOSER(chooser), choice.name);
    if (choice.patterns) {
        g_autoptr(GtkFileFilter) filter = gtk_file_filter_new();
        g_auto(GStrv) patterns = g_strsplit(choice.patterns, " ", -1);
        gtk_file_filter_set_name(filter, choice.patterns);
        for (char **pattern = patterns; *pattern; pattern++)
            gtk_file_filter_add_pattern(filter, *pattern);
        gtk_file_chooser_add_filter(GTK_FILE_CHOOSER(chooser), filter);
    }
    Asker *asker = g_memdup2(&(Asker){parent, chosen, data}, sizeof(Asker));
    g_object_set_data_full(G_OBJECT(chooser), "asker", asker, g_free);
    g_signal_connect(chooser, "response", G_CALLBACK(on_response), asker);
    /* Nothing else keeps a native dialog alive. */
    g_object_set_data_full(G_OBJECT(parent), "file-chooser", chooser, g_object_unref);
    gtk_native_dialog_set_modal(GTK_NATIVE_DIALOG(chooser), TRUE);
    gtk_native_dialog_show(GTK_NATIVE_DIALOG(chooser));
}
