/* Copies of unsaved work, which outlive a crash. Each is a file in the user's state folder, named
 * after a source's path, or after the program's if it holds bookmarks. Its first line is the URI of
 * the program that it belongs to, and the rest is the text. */
#include "app/desktop/workbench.h"

#include "app/program/options.h"

#include <glib/gstdio.h>

enum {
    RECOVERY_DELAY = 400
};

static char *recovery_folder(void)
{
    return g_build_filename(g_get_user_state_dir(), "jvmscope", "unsaved", NULL);
}

static char *copy_of(const char *key)
{
    g_autofree char *folder = recovery_folder();
    g_autofree char *name = g_compute_checksum_for_string(G_CHECKSUM_SHA256, key, -1);
    return g_build_filename(folder, name, NULL);
}

static char *key_of_stops(const Program *program)
{
    g_autofree char *absolute = g_canonicalize_filename(program->launch->program, NULL);
    return g_strconcat("stops of ", absolute, NULL);
}

/* Reading */

/* The program's URI and the text, or NULL. */
static GStrv read_copy(const char *copy)
{
    g_autofree char *contents = NULL;
    if (!g_file_get_contents(copy, &contents, NULL, NULL) || !g_utf8_validate(contents, -1, NULL) ||
        !strchr(contents, '\n'))
        return NULL;
    return g_strsplit(contents, "\n", 2);
}

char *recovery_read(const char *path)
{
    g_autofree char *copy = copy_of(path);
    g_auto(GStrv) parts = read_copy(copy);
    return parts ? g_strdup(parts[1]) : NULL;
}

Lesson *recovery_read_stops(const Program *program)
{
    g_autofree char *key = key_of_stops(program), *text = recovery_read(key);
    return text ? lesson_from_text(text, NULL) : NULL;
}

static GStrv command_line_of(const Program *program)
{
    g_autoptr(Launch) launch = launch_copy(program->launch);
    g_clear_pointer(&launch->jdk, g_free);
    g_auto(GStrv) argv = launch_to_argv(launch, "");
    g_autoptr(GStrvBuilder) words = g_strv_builder_new();
    g_autofree char *release = g_strdup_printf("%d", program->release);
    if (program->release)
        g_strv_builder_add_many(words, "--release", release, NULL);
    if (program->main_class)
        g_strv_builder_add_many(words, "--main", program->main_class, NULL);
    if (program->encoding)
        g_strv_builder_add_many(words, "--encoding", program->encoding, NULL);
    g_strv_builder_addv(words, (const char **)argv + 1);
    return g_strv_builder_end(words);
}

void recovery_restore_options(Program **program)
{
    g_auto(GStrv) given = command_line_of(*program);
    g_autoptr(Lesson) draft = g_strv_length(given) == 1 ? recovery_read_stops(*program) : NULL;
    if (!draft)
        return;
    g_ptr_array_add(draft->vm_options, NULL);
    Program *restored = options_parse((const char *const *)draft->vm_options->pdata, NULL, NULL);
    if (!restored)
        return;
    g_free(restored->launch->program);
    restored->launch->kind = (*program)->launch->kind;
    restored->launch->program = g_steal_pointer(&(*program)->launch->program);
    restored->launch->jdk = restored->launch->jdk ?: g_steal_pointer(&(*program)->launch->jdk);
    restored->launch->history = (*program)->launch->history;
    program_free(*program);
    *program = restored;
}

char *recovery_find_program(void)
{
    g_autofree char *folder = recovery_folder();
    g_autoptr(GDir) copies = g_dir_open(folder, 0, NULL);
    for (const char *name = copies ? g_dir_read_name(copies) : NULL; name;
         name = g_dir_read_name(copies)) {
        g_autofree char *copy = g_build_filename(folder, name, NULL);
        g_auto(GStrv) parts = read_copy(copy);
        g_autofree char *program = parts ? g_filename_from_uri(parts[0], NULL, NULL) : NULL;
        if (program && g_file_test(program, G_FILE_TEST_EXISTS))
            return g_steal_pointer(&program);
    }
    return NULL;
}

/* Writing */

/* A NULL text removes the copy. Only the first error is kept. */
static void keep(const Program *program, const char *key, const char *text, GError **error)
{
    g_autofree char *folder = recovery_folder(), *copy = copy_of(key);
    if (!text) {
        (void)g_unlink(copy);
        return;
    }
    g_autofree char *absolute = g_canonicalize_filename(program->launch->program, NULL);
    g_autofree char *uri = g_filename_to_uri(absolute, NULL, NULL);
    g_autofree char *contents = g_strconcat(uri, "\n", text, NULL);
    g_mkdir_with_parents(folder, 0700);
    g_file_set_contents_full(copy, contents, -1, G_FILE_SET_CONTENTS_CONSISTENT, 0600,
                             *error ? NULL : error);
}

/* Stops mean nothing in another run, so the draft's options are the whole command line. */
static char *draft_of_stops(const Workbench *bench)
{
    g_autoptr(GPtrArray) none = g_ptr_array_new(), options = g_ptr_array_new();
    g_auto(GStrv) words = command_line_of(bench->program);
    for (char **word = words; *word; word++)
        if (g_utf8_validate(*word, -1, NULL))
            g_ptr_array_add(options, *word);
    Lesson draft = *bench->lesson;
    draft.files = none;
    draft.vm_options = options;
    return lesson_to_text(&draft);
}

static void keep_all(Workbench *bench, bool is_wanted, GError **error)
{
    g_clear_handle_id(&bench->recovery_timer, g_source_remove);
    g_autoptr(GList) paths = g_hash_table_get_keys(bench->files);
    for (const GList *each = paths; each; each = each->next) {
        g_autofree char *text = is_wanted && editor_is_modified(bench->editor, each->data)
                                    ? editor_get_text(bench->editor, each->data)
                                    : NULL;
        keep(bench->program, each->data, text, error);
    }
    /* Until the program is surveyed, a copy of its stops has yet to be read. */
    if (!bench->build)
        return;
    g_autofree char *key = key_of_stops(bench->program);
    g_autofree char *draft = is_wanted && bench->has_unsaved_stops ? draft_of_stops(bench) : NULL;
    keep(bench->program, key, draft, error);
}

void recovery_update(Workbench *bench)
{
    g_autoptr(GError) error = NULL;
    keep_all(bench, true, &error);
    if (error && !bench->recovery_has_failed) {
        /* A dialog would swallow what is being typed. The copy's name would hide the cause. */
        const char *cause = g_strrstr(error->message, ": ");
        g_autofree char *text =
            g_strdup_printf(_("Save soon: no copy of your work can be kept against a crash (%s)"),
                            cause ? cause + 2 : error->message);
        window_warn(bench->window, text);
    }
    bench->recovery_has_failed = bench->recovery_has_failed || error != NULL;
}

static void on_timer(gpointer data)
{
    Workbench *bench = data;
    bench->recovery_timer = 0;
    recovery_update(bench);
}

void recovery_update_soon(Workbench *bench)
{
    if (!bench->recovery_timer)
        bench->recovery_timer = g_timeout_add_once(RECOVERY_DELAY, on_timer, bench);
}

void recovery_forget(Workbench *bench)
{
    g_autoptr(GError) error = NULL;
    keep_all(bench, false, &error);
}
