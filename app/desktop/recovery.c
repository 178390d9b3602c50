/* What a window keeps against a crash, and restores after one: each edited source, under its path,
 * and a draft of the unsaved bookmarks. */
#include "app/desktop/workbench.h"

#include "app/program/options.h"

enum {
    RECOVERY_DELAY = 400
};

static char *absolute_path_of(const Program *program)
{
    return g_canonicalize_filename(program->launch->program, NULL);
}

static char *key_of_stops(const Program *program)
{
    g_autofree char *absolute = absolute_path_of(program);
    return g_strconcat("stops of ", absolute, NULL);
}

/* Restoring */

static bool is_of_source(const RecoveryCopy *copy)
{
    return copy->key && g_path_is_absolute(copy->key);
}

static void restore_edit(Workbench *bench, const RecoveryCopy *copy, const char *path)
{
    if (!copy || editor_is_modified(bench->editor, path) ||
        !recovery_store_adopt(bench->recovery, copy, path))
        return;
    open_files_load_edited(bench->files, path, copy->text, copy->base);
    if (editor_is_modified(bench->editor, path))
        window_toast(bench->window, _("Your unsaved edits are restored"));
}

void recovery_restore_edits(Workbench *bench)
{
    g_autoptr(GPtrArray) copies = recovery_list_abandoned();
    const GPtrArray *paths = bench->build->source_files;
    for (guint i = 0; i < paths->len && copies->len > 0; i++)
        restore_edit(bench, recovery_find(copies, paths->pdata[i]), paths->pdata[i]);

    /* Files that are gone, or that the program has yet to reach. */
    g_autofree char *program = absolute_path_of(bench->program);
    for (guint i = 0; i < copies->len && !workbench_plays_lesson(bench); i++) {
        const RecoveryCopy *copy = copies->pdata[i];
        if (is_of_source(copy) && g_str_equal(copy->program, program))
            restore_edit(bench, copy, copy->key);
    }
}

Lesson *recovery_adopt_stops(Workbench *bench, FileVersion *base)
{
    g_autoptr(GPtrArray) copies = recovery_list_abandoned();
    g_autofree char *key = key_of_stops(bench->program);
    const RecoveryCopy *copy = recovery_find(copies, key);
    g_autoptr(Lesson) draft = copy ? lesson_from_text(copy->text, NULL) : NULL;
    if (!draft || !recovery_store_adopt(bench->recovery, copy, key))
        return NULL;
    *base = copy->base;
    return g_steal_pointer(&draft);
}

void recovery_restore_options(Program **program)
{
    g_auto(GStrv) given = options_to_words(*program);
    g_autoptr(GPtrArray) copies = recovery_list_abandoned();
    g_autofree char *key = key_of_stops(*program);
    const RecoveryCopy *copy = g_strv_length(given) == 1 ? recovery_find(copies, key) : NULL;
    g_autoptr(Lesson) draft = copy ? lesson_from_text(copy->text, NULL) : NULL;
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
    restored->runs_in_root = (*program)->runs_in_root;
    restored->trusts = (*program)->trusts;
    program_free(*program);
    *program = restored;
}

/* An edit is whole without its program, which may have been moved or deleted since. */
char *recovery_find_program(void)
{
    g_autoptr(GPtrArray) copies = recovery_list_abandoned();
    const char *gone = NULL;
    for (guint i = 0; i < copies->len; i++) {
        const RecoveryCopy *copy = copies->pdata[i];
        if (g_file_test(copy->program, G_FILE_TEST_EXISTS))
            return g_strdup(copy->program);
        if (!gone && is_of_source(copy) && !g_str_has_suffix(copy->program, LESSON_SUFFIX))
            gone = copy->program;
    }
    return g_strdup(gone);
}

/* Keeping */

/* Takes the text; NULL removes the copy. Returns 0 or an errno value. */
static int keep(Workbench *bench, char *key, FileVersion base, char *text)
{
    g_autofree char *program = absolute_path_of(bench->program), *owned = text;
    if (text)
        return recovery_store_keep(bench->recovery,
                                   &(RecoveryCopy){program, key, base, .text = owned});
    recovery_store_drop(bench->recovery, key);
    return 0;
}

/* Stops mean nothing in another run, so the draft's options are the whole command line. */
static char *draft_of_stops(const Workbench *bench)
{
    g_autoptr(GPtrArray) none = g_ptr_array_new(), options = g_ptr_array_new();
    g_auto(GStrv) words = options_to_words(bench->program);
    for (char **word = words; *word; word++)
        if (g_utf8_validate(*word, -1, NULL))
            g_ptr_array_add(options, *word);
    Lesson draft = *bench->lesson;
    draft.files = none;
    draft.vm_options = options;
    return lesson_to_text(&draft);
}

static int keep_all(Workbench *bench)
{
    g_autofree char *key = key_of_stops(bench->program);
    int cause = keep(bench, key, bench->lesson_base,
                     bench->has_unsaved_stops ? draft_of_stops(bench) : NULL);
    g_autoptr(GList) files = g_hash_table_get_values(bench->files->by_path);
    for (const GList *each = files; each; each = each->next) {
        const OpenFile *file = each->data;
        bool is_edited = editor_is_modified(bench->editor, file->path);
        char *text = is_edited ? editor_get_text(bench->editor, file->path) : NULL;
        cause = keep(bench, file->path, file->base, text) ?: cause;
    }
    return cause;
}

void recovery_update(Workbench *bench)
{
    g_clear_handle_id(&bench->recovery_timer, g_source_remove);
    int cause = keep_all(bench);
    if (!cause || bench->recovery_has_failed)
        return;
    /* A dialog would swallow what is being typed. */
    g_autofree char *text = g_strdup_printf(
        _("Save soon: no copy of your work can be kept against a crash (%s)"), g_strerror(cause));
    window_warn(bench->window, text);
    bench->recovery_has_failed = true;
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
    g_clear_handle_id(&bench->recovery_timer, g_source_remove);
    recovery_store_drop_all(bench->recovery);
}
