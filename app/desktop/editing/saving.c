#include "app/desktop/editing/saving.h"

#include "app/program/encoding_choices.h"
#include "ui/widgets/chooser.h"

#include <glib/gi18n.h>

/* One Save or Save As, which lives on through its questions. A GRcBox. */
typedef struct {
    OpenFiles *files;
    SaveListener listener;
    OpenFile *file;       /* the one being written */
    char *other_path;     /* where Save As writes it; otherwise NULL */
    SourceForm form;      /* to write it in */
    FileVersion expected; /* its base, or the version that the user has agreed to replace */
} Save;

static void save_clear(Save *save)
{
    if (save->listener.free_data)
        save->listener.free_data(save->listener.data);
    g_clear_pointer(&save->file, g_rc_box_release);
    g_free(save->other_path);
}

static void save_release(gpointer save)
{
    g_rc_box_release_full(save, (GDestroyNotify)save_clear);
}

static Save *save_new(OpenFiles *files, SaveListener listener)
{
    Save save = {files, .listener = listener};
    return g_rc_box_dup(sizeof save, &save);
}

static void turn_to(Save *save, OpenFile *file)
{
    g_clear_pointer(&save->file, g_rc_box_release);
    save->file = g_rc_box_acquire(file);
    save->form = file->form;
    save->expected = file->base;
}

static const char *named_encoding(const Save *save)
{
    return save->files->owner.named_encoding(save->files->data);
}

static void write_file(Save *save);

/* Questions */

static void on_place_chosen(const char *path, gpointer data)
{
    Save *save = data;
    g_free(save->other_path);
    save->other_path = g_strdup(path);
    if (save->file->files)
        write_file(save);
}

static void choose_place(Save *save)
{
    GtkWindow *window = save->files->window;
    g_autofree char *name = g_filename_display_basename(save->file->path);
    /* A chooser that is cancelled calls nothing, so the window owns the reference. */
    g_object_set_data_full(G_OBJECT(window), "save-as", g_rc_box_acquire(save), save_release);
    choose_file(window, (FileChoice){GTK_FILE_CHOOSER_ACTION_SAVE, _("Save Source As"), name, NULL},
                on_place_chosen, save);
}

static void escape_missing_characters(const Save *save)
{
    g_autofree char *text = editor_get_text(save->files->editor, save->file->path);
    g_autofree char *escaped = encoding_escape_missing(text, save->form.encoding);
    editor_edit(save->files->editor, save->file->path, escaped);
}

static void on_answered(const char *answer, gpointer data)
{
    Save *save = data;
    save->file->is_in_question = false;
    if (!save->file->files || g_str_equal(answer, "close"))
        return;
    if (g_str_equal(answer, "save-as")) {
        choose_place(save);
        return;
    }
    g_autofree char *folder = g_path_get_dirname(save->file->path);
    if (g_str_equal(answer, "recreate"))
        g_mkdir_with_parents(folder, 0777);
    else if (g_str_equal(answer, "escape"))
        escape_missing_characters(save);
    else if (g_str_equal(answer, "utf-8"))
        save->form.encoding = g_intern_string("UTF-8");
    write_file(save);
}

static void ask(Save *save, const Question *question)
{
    question_ask(save->files->window, question, on_answered, g_rc_box_acquire(save), save_release);
}

void saving_ask_to_replace(GtkWindow *parent, const char *path, FileVersion base,
                           QuestionAnswered answered, gpointer data, GDestroyNotify free_data)
{
    g_autofree char *name = g_filename_display_basename(path);
    g_autofree char *body = g_strdup_printf(
        file_version_equal(base, FILE_VERSION_UNKNOWN)
            ? _("%s may have changed on disk since you made these edits. Replacing it loses "
                "those changes.")
            : _("%s has changed on disk since you began these edits. Replacing it loses those "
                "changes."),
        name);
    Question question = {_("Replace the Newer File?"),
                         body,
                         {{"close", _("_Cancel"), ADW_RESPONSE_DEFAULT},
                          {"save-as", _("Save _As…"), ADW_RESPONSE_DEFAULT},
                          {"replace", _("_Replace"), ADW_RESPONSE_DESTRUCTIVE}}};
    question_ask(parent, &question, answered, data, free_data);
}

/* The answer covers the version that is there now. If it changes again, so does the question. */
static void ask_about_other_version(Save *save)
{
    OpenFile *file = save->file;
    save->expected = file->announced = file_version_on_disk(file->path);
    if (file_version_exists(save->expected)) {
        saving_ask_to_replace(save->files->window, file->path, file->base, on_answered,
                              g_rc_box_acquire(save), save_release);
        return;
    }
    g_autofree char *name = g_filename_display_name(file->path);
    g_autofree char *body = g_strdup_printf(_("%s has been moved, renamed or deleted."), name);
    ask(save, &(Question){_("The File Is Gone"),
                          body,
                          {{"close", _("_Cancel"), ADW_RESPONSE_DEFAULT},
                           {"save-as", _("Save _As…"), ADW_RESPONSE_DEFAULT},
                           {"recreate", _("Create It A_gain"), ADW_RESPONSE_DEFAULT}}});
}

/* UTF-8 is no way out while --encoding decides how the file will be read back. */
static void ask_about_character(Save *save, const GError *error)
{
    bool is_java = g_str_has_suffix(save->file->path, ".java");
    ask(save,
        &(Question){
            _("The Encoding Lacks a Character"),
            error->message,
            {{"close", _("_Cancel"), ADW_RESPONSE_DEFAULT},
             {"utf-8", named_encoding(save) ? NULL : _("Save as _UTF-8"), ADW_RESPONSE_DEFAULT},
             {"escape", is_java ? _("Use Unicode _Escapes") : NULL, ADW_RESPONSE_SUGGESTED}}});
}

static void ask_about(Save *save, const GError *error)
{
    save->file->is_in_question = true;
    if (g_error_matches(error, PROGRAM_ERROR, PROGRAM_ERROR_CHANGED))
        ask_about_other_version(save);
    else if (error->domain == G_CONVERT_ERROR)
        ask_about_character(save, error);
    else
        ask(save, &(Question){_("The File Was Not Saved"),
                              error->message,
                              {{"close", _("_Close"), ADW_RESPONSE_DEFAULT},
                               {"save-as", _("Save _As…"), ADW_RESPONSE_DEFAULT}}});
}

/* Writing */

static void save_next(Save *save)
{
    Editor *editor = save->files->editor;
    g_auto(GStrv) modified = editor_list_modified(editor);
    /* The text on screen may be the last copy of a file that is gone. */
    OpenFile *next = open_files_find(save->files, modified[0] ?: editor_get_shown(editor));
    if (next && (modified[0] || !g_file_test(next->path, G_FILE_TEST_EXISTS))) {
        turn_to(save, next);
        write_file(save);
    } else {
        save->listener.saved_all(save->listener.data);
    }
}

static void write_file(Save *save)
{
    OpenFile *file = save->file;
    const char *path = save->other_path ?: file->path;
    g_autofree char *text = editor_get_text(save->files->editor, file->path);
    g_autoptr(GError) error = NULL;
    /* The file chooser has asked before it names a file that exists. */
    if (!source_write(path, text, &save->form, save->other_path ? NULL : &save->expected, &error)) {
        ask_about(save, error);
        return;
    }
    /* It must be read back as it was written. Failing that, opening it will ask. */
    if (!save->form.has_mark && save->form.encoding != source_encoding(path, named_encoding(save)))
        encoding_choice_remember(path, path, save->form.encoding, NULL);
    if (save->other_path) {
        save->listener.saved_as(path, save->listener.data);
        return;
    }
    file->form = save->form;
    file->base = file->announced = save->expected;
    editor_mark_saved(save->files->editor, path);
    save_next(save);
}

void saving_save_all(OpenFiles *files, SaveListener listener)
{
    Save *save = save_new(files, listener);
    save_next(save);
    save_release(save);
}

void saving_save_as(OpenFile *file, SaveListener listener)
{
    Save *save = save_new(file->files, listener);
    turn_to(save, file);
    choose_place(save);
    save_release(save);
}
