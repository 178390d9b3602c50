/* Loading and saving sources, and noticing changes on disk. */
#include "app/desktop/workbench.h"

#include "app/program/source.h"
#include "ui/widgets/chooser.h"

typedef struct {
    Workbench *bench;
    char *path;
    SourceForm form;
    char *text_on_disk;
    GFileMonitor *monitor;
    bool is_in_conflict; /* it changed on disk while it had edits here */
} OpenFile;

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

static const char *encoding_of(const Workbench *bench)
{
    return bench->build ? bench->build->encoding : NULL;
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
        workbench_ask(file->bench, message,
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
    g_autofree char *text = source_read(file->path, encoding_of(file->bench), &file->form, NULL);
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

/* Takes the text. */
static void add_file(Workbench *bench, const char *path, char *text, SourceForm form)
{
    g_autoptr(GFile) location = g_file_new_for_path(path);
    OpenFile *file = g_new(OpenFile, 1);
    *file = (OpenFile){
        bench, g_strdup(path), form, text, g_file_monitor_file(location, 0, NULL, NULL), false};
    if (file->monitor)
        g_signal_connect_swapped(file->monitor, "changed", G_CALLBACK(on_disk_changed), file);
    g_hash_table_insert(bench->files, file->path, file);
    editor_load(bench->editor, path, text, true);
}

bool files_load(Workbench *bench, const char *path)
{
    if (g_hash_table_contains(bench->files, path))
        return true;
    SourceForm form;
    char *text = source_read(path, encoding_of(bench), &form, NULL);
    if (!text)
        return false;
    add_file(bench, path, text, form);
    g_autofree char *recovered = recovery_read(path);
    if (recovered && !g_str_equal(recovered, text)) {
        editor_edit(bench->editor, path, recovered);
        window_toast(bench->window, _("Your unsaved edits are restored"));
    }
    return true;
}

/* The edit is kept even if its file is gone. */
void files_load_edited(Workbench *bench, const char *path, const char *text)
{
    if (!files_load(bench, path))
        add_file(bench, path, g_strdup(""), (SourceForm){0});
    editor_edit(bench->editor, path, text);
}

static void on_wanted(Workbench *bench, const char *path)
{
    g_autoptr(GError) error = NULL;
    if (!files_load(bench, path)) {
        g_free(source_read(path, encoding_of(bench), NULL, &error));
        window_toast(bench->window, error ? error->message : path);
    }
}

void files_close_all(Workbench *bench)
{
    recovery_forget(bench);
    g_hash_table_remove_all(bench->files);
    editor_clear(bench->editor);
}

static bool write_file(Workbench *bench, const OpenFile *file, const char *path)
{
    g_autofree char *text = editor_get_text(bench->editor, file->path);
    g_autoptr(GError) error = NULL;
    if (source_write(path, text, &file->form, &error))
        return true;
    workbench_tell(bench, _("The File Was Not Saved"), error->message);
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
    }
    recovery_update(bench);
    return true;
}

/* A lesson's sources are saved only as part of a lesson. */
bool files_save(Workbench *bench)
{
    if (!workbench_plays_lesson(bench) && !save_sources(bench))
        return false;
    if (!workbench_plays_lesson(bench) && !bench->has_unsaved_stops)
        return true;
    authoring_save_lesson(bench);
    return false;
}

static void on_save(GSimpleAction *action, GVariant *unused, gpointer bench)
{
    files_save(bench);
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
}
