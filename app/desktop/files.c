/* Loading and saving sources, noticing changes on disk, and never losing an edit. */
#include "app/desktop/workbench.h"

#include "app/program/source.h"
#include "ui/widgets/chooser.h"

enum {
    RECOVERY_DELAY = 400
};

typedef struct {
    Workbench *bench;
    char *path;
    SourceForm form;
    char *text_on_disk;
    GFileMonitor *monitor;
    bool is_in_conflict; /* it changed on disk while it had edits here */
} OpenFile;

/* What is to happen once the user has answered a question. */
typedef struct {
    Workbench *bench;
    WorkbenchStep then;
    gpointer data;
    GDestroyNotify free_data;
} Sequel;

static void open_file_free(OpenFile *file)
{
    if (file->monitor) {
        g_signal_handlers_disconnect_by_data(file->monitor, file);
        g_file_monitor_cancel(file->monitor);
        g_object_unref(file->monitor);
    }
    g_free(file->path);
    g_free(file->text_on_disk);
    g_free(file);
}

static bool is_lesson(const Workbench *bench)
{
    return bench->lesson && bench->lesson->path;
}

static AdwMessageDialog *ask(Workbench *bench, const char *heading, const char *body)
{
    GtkWidget *dialog = adw_message_dialog_new(GTK_WINDOW(bench->window), heading, body);
    gtk_window_set_destroy_with_parent(GTK_WINDOW(dialog), TRUE);
    return ADW_MESSAGE_DIALOG(dialog);
}

static void reload(OpenFile *file)
{
    Workbench *bench = file->bench;
    editor_load(bench->editor, file->path, file->text_on_disk, true);
    workbench_restart(bench);
}

static void on_conflict_answer(AdwMessageDialog *dialog, const char *response, Workbench *bench)
{
    OpenFile *file = g_hash_table_lookup(bench->files, g_object_get_data(G_OBJECT(dialog), "path"));
    if (!file)
        return;
    file->is_in_conflict = false;
    if (g_str_equal(response, "reload"))
        reload(file);
}

static void ask_about_conflict(OpenFile *file, const char *message)
{
    AdwMessageDialog *dialog =
        ask(file->bench, message,
            _("You have unsaved edits here too. Saving them will replace the file."));
    adw_message_dialog_add_responses(dialog, "close", _("_Keep My Edits"), "reload", _("_Reload"),
                                     NULL);
    g_object_set_data_full(G_OBJECT(dialog), "path", g_strdup(file->path), g_free);
    g_signal_connect(dialog, "response", G_CALLBACK(on_conflict_answer), file->bench);
    file->is_in_conflict = true;
    gtk_window_present(GTK_WINDOW(dialog));
}

static void on_disk_changed(OpenFile *file, GFile *changed, GFile *other, GFileMonitorEvent event)
{
    if (event != G_FILE_MONITOR_EVENT_CHANGES_DONE_HINT)
        return;
    g_autofree char *text = source_read(file->path, file->form.encoding, &file->form, NULL);
    if (!text || g_str_equal(text, file->text_on_disk))
        return;
    g_free(file->text_on_disk);
    file->text_on_disk = g_steal_pointer(&text);
    g_autofree char *name = g_filename_display_basename(file->path);
    g_autofree char *message = g_strdup_printf(_("%s has changed on disk"), name);
    if (!editor_is_modified(file->bench->editor, file->path)) {
        window_toast(file->bench->window, message);
        reload(file);
    } else if (!file->is_in_conflict) {
        ask_about_conflict(file, message);
    }
}

bool files_load(Workbench *bench, const char *path)
{
    if (g_hash_table_contains(bench->files, path))
        return true;
    SourceForm form;
    char *text = source_read(path, bench->build ? bench->build->encoding : NULL, &form, NULL);
    if (!text)
        return false;
    g_autoptr(GFile) location = g_file_new_for_path(path);
    OpenFile *file = g_new(OpenFile, 1);
    *file = (OpenFile){
        bench, g_strdup(path), form, text, g_file_monitor_file(location, 0, NULL, NULL), false};
    if (file->monitor)
        g_signal_connect_swapped(file->monitor, "changed", G_CALLBACK(on_disk_changed), file);
    g_hash_table_insert(bench->files, file->path, file);
    editor_load(bench->editor, path, text, true);

    g_autofree char *recovered = recovery_read(path);
    if (recovered && !g_str_equal(recovered, text)) {
        editor_edit(bench->editor, path, recovered);
        window_toast(bench->window, _("Your unsaved edits are restored"));
    }
    return true;
}

static void on_wanted(Workbench *bench, const char *path)
{
    g_autoptr(GError) error = NULL;
    if (!files_load(bench, path)) {
        g_free(source_read(path, bench->build ? bench->build->encoding : NULL, NULL, &error));
        window_toast(bench->window, error ? error->message : path);
    }
}

void files_keep_for_recovery(Workbench *bench)
{
    g_clear_handle_id(&bench->recovery_timer, g_source_remove);
    g_autoptr(GList) paths = g_hash_table_get_keys(bench->files);
    for (const GList *each = paths; each; each = each->next) {
        const char *path = each->data;
        g_autofree char *text =
            editor_is_modified(bench->editor, path) ? editor_get_text(bench->editor, path) : NULL;
        if (text)
            recovery_keep(bench->program->launch->program, path, text);
        else
            recovery_forget(path);
    }
}

static void on_recovery_timer(gpointer data)
{
    Workbench *bench = data;
    bench->recovery_timer = 0;
    files_keep_for_recovery(bench);
}

static void on_edited(Workbench *bench)
{
    if (!bench->recovery_timer && g_hash_table_size(bench->files) > 0)
        bench->recovery_timer = g_timeout_add_once(RECOVERY_DELAY, on_recovery_timer, bench);
}

void files_close_all(Workbench *bench)
{
    g_autoptr(GList) paths = g_hash_table_get_keys(bench->files);
    for (const GList *each = paths; each; each = each->next)
        recovery_forget(each->data);
    g_hash_table_remove_all(bench->files);
    editor_clear(bench->editor);
}

static bool write_file(Workbench *bench, const OpenFile *file, const char *path)
{
    g_autofree char *text = editor_get_text(bench->editor, file->path);
    g_autoptr(GError) error = NULL;
    if (source_write(path, text, &file->form, &error))
        return true;
    AdwMessageDialog *dialog = ask(bench, _("The File Was Not Saved"), error->message);
    adw_message_dialog_add_response(dialog, "close", _("_Close"));
    gtk_window_present(GTK_WINDOW(dialog));
    return false;
}

static bool save_sources(Workbench *bench)
{
    g_auto(GStrv) modified = editor_list_modified(bench->editor);
    for (char **path = modified; *path; path++) {
        OpenFile *file = g_hash_table_lookup(bench->files, *path);
        if (!write_file(bench, file, *path))
            return false;
        g_free(file->text_on_disk);
        file->text_on_disk = editor_get_text(bench->editor, *path);
        editor_mark_saved(bench->editor, *path);
        recovery_forget(*path);
    }
    return true;
}

/* True if nothing is left to save. A lesson's sources are saved only as part of a lesson. */
static bool save(Workbench *bench)
{
    if (!is_lesson(bench) && !save_sources(bench))
        return false;
    if (!is_lesson(bench) && !bench->has_unsaved_stops)
        return true;
    authoring_save_lesson(bench);
    return false;
}

static void on_save(GSimpleAction *action, GVariant *unused, gpointer bench)
{
    save(bench);
}

static OpenFile *shown_file(Workbench *bench)
{
    const char *path = editor_get_shown(bench->editor);
    return path ? g_hash_table_lookup(bench->files, path) : NULL;
}

/* A program of one file goes on under the new name. Of a larger one, the file is only copied. */
static void save_shown_as(const char *path, gpointer data)
{
    Workbench *bench = data;
    const OpenFile *file = shown_file(bench);
    if (!file || !write_file(bench, file, path))
        return;
    if (g_hash_table_size(bench->files) > 1 || bench->build->source_files->len > 1 ||
        bench->has_unsaved_stops) {
        window_toast(bench->window, _("A copy of the file is saved"));
        return;
    }
    Program *program = program_copy(bench->program);
    g_free(program->launch->program);
    program->launch->program = g_strdup(path);
    workbench_open(bench, program);
}

static void on_save_as(GSimpleAction *action, GVariant *unused, gpointer data)
{
    Workbench *bench = data;
    g_autofree char *name =
        shown_file(bench) ? g_filename_display_basename(shown_file(bench)->path) : NULL;
    if (name)
        choose_file(GTK_WINDOW(bench->window),
                    (FileChoice){GTK_FILE_CHOOSER_ACTION_SAVE, _("Save Source As"), name, NULL},
                    save_shown_as, bench);
}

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
    if (g_str_equal(response, "discard") || (g_str_equal(response, "save") && save(sequel->bench)))
        sequel->then(sequel->bench, sequel->data);
}

void files_confirm_leaving(Workbench *bench, WorkbenchStep then, gpointer data,
                           GDestroyNotify free_data)
{
    Sequel *sequel = g_memdup2(&(Sequel){bench, then, data, free_data}, sizeof(Sequel));
    g_auto(GStrv) modified = editor_list_modified(bench->editor);
    if (!modified[0] && !bench->has_unsaved_stops) {
        then(bench, data);
        sequel_free(sequel, NULL);
        return;
    }
    AdwMessageDialog *dialog =
        ask(bench, _("Save Your Changes?"), _("Changes that are not saved will be lost."));
    adw_message_dialog_add_responses(dialog, "close", _("_Cancel"), "discard", _("_Discard"),
                                     "save", _("_Save"), NULL);
    adw_message_dialog_set_response_appearance(dialog, "discard", ADW_RESPONSE_DESTRUCTIVE);
    adw_message_dialog_set_response_appearance(dialog, "save", ADW_RESPONSE_SUGGESTED);
    adw_message_dialog_set_default_response(dialog, "save");
    g_signal_connect_data(dialog, "response", G_CALLBACK(on_leaving_answer), sequel, sequel_free,
                          0);
    gtk_window_present(GTK_WINDOW(dialog));
}

void files_init(Workbench *bench)
{
    static const GActionEntry actions[] = {
        {.name = "save", .activate = on_save},
        {.name = "save-as", .activate = on_save_as},
    };
    bench->files =
        g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)open_file_free);
    workbench_add_actions(bench, actions, G_N_ELEMENTS(actions));
    g_signal_connect_swapped(bench->editor, "wanted", G_CALLBACK(on_wanted), bench);
    g_signal_connect_swapped(bench->editor, "changed", G_CALLBACK(on_edited), bench);
}
