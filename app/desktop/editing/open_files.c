#include "app/desktop/editing/open_files.h"

#include "app/desktop/dialogs/question.h"

#include <glib/gi18n.h>

/* A file as it was at one reading. */
typedef struct {
    GBytes *contents; /* NULL if it is gone */
    char *text;       /* NULL too if it does not fit its encoding */
    SourceForm form;
    FileVersion version;
} Reading;

static void reading_clear(Reading *reading)
{
    g_clear_pointer(&reading->contents, g_bytes_unref);
    g_free(reading->text);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Reading, reading_clear)

static Reading read_file(const OpenFiles *files, const char *path, GError **error)
{
    const char *encoding = source_encoding(path, files->owner.named_encoding(files->data));
    Reading reading = {source_read_bytes(path, SOURCE_MAX_BYTES, error), .form.encoding = encoding};
    if (reading.contents) {
        reading.version = file_version_of(reading.contents);
        reading.text = source_decode(reading.contents, path, encoding, &reading.form, error);
    }
    return reading;
}

static void show_reading(OpenFile *file, const Reading *reading)
{
    file->form = reading->form;
    file->base = file->announced = reading->version;
    editor_load(file->files->editor, file->path, reading->text ?: "", true);
}

/* Changes on disk */

/* A text that cannot be read stays as it was, and so does its base: saving it will ask. */
static void reload(OpenFile *file, const char *message)
{
    g_auto(Reading) reading = read_file(file->files, file->path, NULL);
    if (reading.text)
        show_reading(file, &reading);
    file->files->owner.reloaded(message, file->files->data);
}

static void on_reload_answered(const char *answer, gpointer data)
{
    OpenFile *file = data;
    file->is_in_question = false;
    if (file->files && g_str_equal(answer, "reload"))
        reload(file, NULL);
}

static void offer_reload(OpenFile *file, const char *reason)
{
    Question question = {reason,
                         _("You have unsaved edits here. Reloading the file discards them."),
                         {{"close", _("_Keep My Edits"), ADW_RESPONSE_DEFAULT},
                          {"reload", _("_Reload"), ADW_RESPONSE_DESTRUCTIVE}}};
    file->is_in_question = true;
    question_ask(file->files->window, &question, on_reload_answered, g_rc_box_acquire(file),
                 g_rc_box_release);
}

/* A file that is gone is left alone: version control and editors delete before they write. */
static void look_at_disk(OpenFile *file)
{
    g_auto(Reading) reading = read_file(file->files, file->path, NULL);
    if (file->is_in_question || !reading.contents ||
        file_version_equal(reading.version, file->announced))
        return;
    file->announced = reading.version;
    if (file_version_equal(reading.version, file->base))
        return;
    g_autofree char *shown = editor_get_text(file->files->editor, file->path);
    g_autofree char *name = g_filename_display_basename(file->path);
    g_autofree char *message = g_strdup_printf(_("%s has changed on disk"), name);
    if (g_strcmp0(reading.text, shown) == 0)
        show_reading(file, &reading);
    else if (!editor_is_modified(file->files->editor, file->path))
        reload(file, message);
    else if (reading.text)
        offer_reload(file, message);
}

static void on_monitor_event(OpenFile *file, GFile *changed, GFile *other, GFileMonitorEvent event)
{
    if (event == G_FILE_MONITOR_EVENT_CHANGES_DONE_HINT)
        look_at_disk(file);
}

/* Monitors miss what is written through another hard link, or by another machine. */
static void on_focus_changed(OpenFiles *files)
{
    g_autoptr(GList) all = g_hash_table_get_values(files->by_path);
    for (const GList *each = all; each && gtk_window_is_active(files->window); each = each->next)
        look_at_disk(each->data);
}

static GFileMonitor *monitor_path(OpenFile *file, const char *path)
{
    g_autoptr(GFile) location = g_file_new_for_path(path);
    GFileMonitor *monitor = g_file_monitor_file(location, G_FILE_MONITOR_NONE, NULL, NULL);
    if (monitor)
        g_signal_connect_swapped(monitor, "changed", G_CALLBACK(on_monitor_event), file);
    return monitor;
}

/* Loading */

static OpenFile *add_file(OpenFiles *files, const char *path, const Reading *reading)
{
    OpenFile *file = g_rc_box_new0(OpenFile);
    *file = (OpenFile){files, g_strdup(path), .monitors = {monitor_path(file, path)}};
    g_autofree char *real = realpath(path, NULL);
    if (real && !g_str_equal(real, path))
        file->monitors[1] = monitor_path(file, real);
    g_hash_table_insert(files->by_path, file->path, file);
    show_reading(file, reading);
    return file;
}

static void close_file(OpenFile *file)
{
    for (gsize i = 0; i < G_N_ELEMENTS(file->monitors); i++)
        if (file->monitors[i]) {
            g_signal_handlers_disconnect_by_data(file->monitors[i], file);
            g_file_monitor_cancel(file->monitors[i]);
            g_object_unref(file->monitors[i]);
        }
    g_free(file->path);
    file->files = NULL;
    g_rc_box_release(file);
}

OpenFile *open_files_find(const OpenFiles *files, const char *path)
{
    return path ? g_hash_table_lookup(files->by_path, path) : NULL;
}

bool open_files_load(OpenFiles *files, const char *path, GError **error)
{
    if (open_files_find(files, path))
        return true;
    g_auto(Reading) reading = read_file(files, path, error);
    return reading.text && add_file(files, path, &reading);
}

void open_files_load_edited(OpenFiles *files, const char *path, const char *text, FileVersion base)
{
    g_auto(Reading) reading = read_file(files, path, NULL);
    OpenFile *file = open_files_find(files, path) ?: add_file(files, path, &reading);
    if (g_strcmp0(reading.text, text) == 0)
        return;
    file->base = base;
    editor_edit(files->editor, path, text);
}

/* An edited file changes its encoding only if the text that it began from reads the same in both.
 * Otherwise it keeps the one that gives its bytes back, and the user may reload it. */
static void apply_encoding(gpointer path, gpointer data, gpointer unused)
{
    OpenFile *file = data;
    g_auto(Reading) reading = read_file(file->files, path, NULL);
    if (!reading.text || reading.form.encoding == file->form.encoding)
        return;
    g_autofree char *name = g_filename_display_basename(path);
    g_autofree char *message =
        g_strdup_printf(_("%s reads differently as %s"), name, reading.form.encoding);
    g_autofree char *before =
        source_decode(reading.contents, path, file->form.encoding, NULL, NULL);
    if (!editor_is_modified(file->files->editor, path))
        show_reading(file, &reading);
    else if (g_strcmp0(before, reading.text) == 0)
        file->form.encoding = reading.form.encoding;
    else if (!file->is_in_question)
        offer_reload(file, message);
}

void open_files_apply_encodings(OpenFiles *files)
{
    g_hash_table_foreach(files->by_path, apply_encoding, NULL);
}

OpenFiles *open_files_new(GtkWindow *window, Editor *editor, OpenFilesOwner owner, gpointer data)
{
    OpenFiles *files = g_new(OpenFiles, 1);
    *files = (OpenFiles){window, editor, .owner = owner, .data = data};
    files->by_path =
        g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)close_file);
    g_signal_connect_swapped(window, "notify::is-active", G_CALLBACK(on_focus_changed), files);
    return files;
}

void open_files_close_all(OpenFiles *files)
{
    g_hash_table_remove_all(files->by_path);
    editor_clear(files->editor);
}

void open_files_free(OpenFiles *files)
{
    g_signal_handlers_disconnect_by_data(files->window, files);
    g_hash_table_unref(files->by_path);
    g_free(files);
}
