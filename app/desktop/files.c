/* The actions on source files: Save, Save As and Encoding. The work is done in editing/. */
#include "app/desktop/workbench.h"

#include "app/desktop/editing/saving.h"
#include "app/desktop/encoding_dialog.h"
#include "app/project/project.h"

static const char *named_encoding(gpointer data)
{
    const Workbench *bench = data;
    return bench->build ? bench->build->encoding : NULL;
}

static void on_reloaded(const char *message, gpointer data)
{
    Workbench *bench = data;
    if (message)
        window_toast(bench->window, message);
    workbench_restart(bench);
}

static OpenFile *shown_file(const Workbench *bench)
{
    return open_files_find(bench->files, editor_get_shown(bench->editor));
}

bool files_load(Workbench *bench, const char *path)
{
    return open_files_load(bench->files, path, NULL);
}

void files_close_all(Workbench *bench)
{
    recovery_forget(bench);
    open_files_close_all(bench->files);
}

/* Encodings */

static char *project_around(const Workbench *bench, const char *path)
{
    if (g_str_has_suffix(path, LESSON_SUFFIX))
        return NULL;
    char *declared = project_root_of(path);
    g_autofree char *inside = g_strconcat(bench->build->root, "/", NULL);
    return declared
               ?: inside && g_str_has_prefix(path, inside) ? g_strdup(bench->build->root)
                                                           : g_path_get_dirname(path);
}

/* --encoding would overrule the choice. */
static void on_encoding_chosen(gpointer data)
{
    Workbench *bench = data;
    g_clear_pointer(&bench->program->encoding, g_free);
    workbench_rescan(bench);
}

static void choose_encoding(Workbench *bench, const char *path)
{
    g_autofree char *project = project_around(bench, path);
    g_autoptr(GError) error = NULL;
    if (!encoding_dialog_present(GTK_WINDOW(bench->window),
                                 (EncodingSubject){path, project, bench->program->encoding},
                                 on_encoding_chosen, bench, &error))
        window_toast(bench->window, error->message);
}

static void on_choose_encoding(GSimpleAction *action, GVariant *unused, gpointer data)
{
    Workbench *bench = data;
    const char *at_fault = bench->build ? program_error_get_path(bench->build->error) : NULL;
    if (at_fault)
        choose_encoding(bench, at_fault);
    else if (bench->build && shown_file(bench) && !workbench_plays_lesson(bench))
        choose_encoding(bench, shown_file(bench)->path);
    else
        window_toast(bench->window, _("No source file of your own is shown"));
}

static void on_wanted(Workbench *bench, const char *path)
{
    g_autoptr(GError) error = NULL;
    if (open_files_load(bench->files, path, &error))
        return;
    if (program_error_get_path(error))
        choose_encoding(bench, path);
    else
        window_toast(bench->window, error->message);
}

/* Saving */

/* A program of one file goes on under the new name. Of a larger one, the file is only copied. */
static void on_saved_as(const char *path, gpointer data)
{
    Workbench *bench = ((const Sequel *)data)->bench;
    if (g_hash_table_size(bench->files->by_path) > 1 || bench->build->source_files->len > 1 ||
        bench->has_unsaved_stops) {
        window_toast(bench->window, _("A copy of the file is saved"));
        return;
    }
    Program *program = program_copy(bench->program);
    g_free(program->launch->program);
    program->launch->program = g_strdup(path);
    workbench_open(bench, program);
}

static void on_sources_saved(gpointer data)
{
    const Sequel *sequel = data;
    recovery_update(sequel->bench);
    if (sequel->bench->has_unsaved_stops)
        authoring_save_lesson(sequel->bench);
    else if (sequel->then)
        sequel->then(sequel->bench, sequel->data);
}

static SaveListener listener_for(Sequel *sequel)
{
    return (SaveListener){on_sources_saved, on_saved_as, sequel, sequel_release};
}

/* A lesson's sources are saved only as part of a lesson. */
void files_save(Sequel *sequel)
{
    if (workbench_plays_lesson(sequel->bench))
        authoring_save_lesson(sequel->bench);
    else
        saving_save_all(sequel->bench->files, listener_for(g_rc_box_acquire(sequel)));
}

static void on_save(GSimpleAction *action, GVariant *unused, gpointer bench)
{
    Sequel *nothing = sequel_new((Sequel){.bench = bench});
    files_save(nothing);
    sequel_release(nothing);
}

static void on_save_as(GSimpleAction *action, GVariant *unused, gpointer bench)
{
    if (shown_file(bench))
        saving_save_as(shown_file(bench), listener_for(sequel_new((Sequel){.bench = bench})));
}

void files_init(Workbench *bench)
{
    static const GActionEntry actions[] = {
        {.name = "save", .activate = on_save},
        {.name = "save-as", .activate = on_save_as},
        {.name = "choose-encoding", .activate = on_choose_encoding},
    };
    bench->files = open_files_new(GTK_WINDOW(bench->window), bench->editor,
                                  (OpenFilesOwner){named_encoding, on_reloaded}, bench);
    bench->recovery = recovery_store_new();
    workbench_add_actions(bench, actions, G_N_ELEMENTS(actions));
    g_signal_connect_swapped(bench->editor, "wanted", G_CALLBACK(on_wanted), bench);
}
