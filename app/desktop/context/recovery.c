#include "app/desktop/context/recovery.h"

#include "app/desktop/editing/recovery_store.h"
#include "app/program/options.h"

enum {
    RECOVERY_DELAY = 400
};

typedef struct {
    RecoveryStore *store;
    guint timer;
    bool has_failed; /* and the user has been told */
} Recovery;

static Recovery *recovery_of(WindowContext *context)
{
    return g_object_get_data(G_OBJECT(context), "recovery");
}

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

static void restore_edit(WindowContext *context, const RecoveryCopy *copy, const char *path)
{
    if (!copy || editor_is_modified(context->editor, path) ||
        !recovery_store_adopt(recovery_of(context)->store, copy, path))
        return;
    open_files_load_edited(context->files, path, copy->text, copy->base);
    if (editor_is_modified(context->editor, path))
        window_toast(context->window, _("Your unsaved edits are restored"));
}

void recovery_restore_edits(WindowContext *context)
{
    g_autoptr(GPtrArray) copies = recovery_list_abandoned();
    const GPtrArray *paths = context->build->source_files;
    for (guint i = 0; i < paths->len && copies->len > 0; i++)
        restore_edit(context, recovery_find(copies, paths->pdata[i]), paths->pdata[i]);

    /* Files that are gone, or that the program has yet to reach. */
    g_autofree char *program = absolute_path_of(context->program);
    for (guint i = 0; i < copies->len && !context_plays_lesson(context); i++) {
        const RecoveryCopy *copy = copies->pdata[i];
        if (is_of_source(copy) && g_str_equal(copy->program, program))
            restore_edit(context, copy, copy->key);
    }
}

Lesson *recovery_adopt_stops(WindowContext *context, FileVersion *base)
{
    g_autoptr(GPtrArray) copies = recovery_list_abandoned();
    g_autofree char *key = key_of_stops(context->program);
    const RecoveryCopy *copy = recovery_find(copies, key);
    g_autoptr(Lesson) draft = copy ? lesson_from_text(copy->text, NULL) : NULL;
    if (!draft || !recovery_store_adopt(recovery_of(context)->store, copy, key))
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
static int keep(WindowContext *context, char *key, FileVersion base, char *text)
{
    g_autofree char *program = absolute_path_of(context->program), *owned = text;
    if (text)
        return recovery_store_keep(recovery_of(context)->store,
                                   &(RecoveryCopy){program, key, base, .text = owned});
    recovery_store_drop(recovery_of(context)->store, key);
    return 0;
}

/* Stops mean nothing in another run, so the draft's options are the whole command line. */
static char *draft_of_stops(const WindowContext *context)
{
    g_autoptr(GPtrArray) none = g_ptr_array_new(), options = g_ptr_array_new();
    g_auto(GStrv) words = options_to_words(context->program);
    for (char **word = words; *word; word++)
        if (g_utf8_validate(*word, -1, NULL))
            g_ptr_array_add(options, *word);
    Lesson draft = *context->lesson;
    draft.files = none;
    draft.vm_options = options;
    return lesson_to_text(&draft);
}

static int keep_all(WindowContext *context)
{
    g_autofree char *key = key_of_stops(context->program);
    int cause = keep(context, key, context->lesson_base,
                     context->has_unsaved_stops ? draft_of_stops(context) : NULL);
    g_autoptr(GList) files = g_hash_table_get_values(context->files->by_path);
    for (const GList *each = files; each; each = each->next) {
        const OpenFile *file = each->data;
        bool is_edited = editor_is_modified(context->editor, file->path);
        char *text = is_edited ? editor_get_text(context->editor, file->path) : NULL;
        cause = keep(context, file->path, file->base, text) ?: cause;
    }
    return cause;
}

void recovery_update(WindowContext *context)
{
    g_clear_handle_id(&recovery_of(context)->timer, g_source_remove);
    int cause = keep_all(context);
    if (!cause || recovery_of(context)->has_failed)
        return;
    /* A dialog would swallow what is being typed. */
    g_autofree char *text = g_strdup_printf(
        _("Save soon: no copy of your work can be kept against a crash (%s)"), g_strerror(cause));
    window_warn(context->window, text);
    recovery_of(context)->has_failed = true;
}

static void on_timer(gpointer data)
{
    WindowContext *context = data;
    recovery_of(context)->timer = 0;
    recovery_update(context);
}

static void update_soon(WindowContext *context)
{
    if (!recovery_of(context)->timer)
        recovery_of(context)->timer = g_timeout_add_once(RECOVERY_DELAY, on_timer, context);
}

void recovery_forget(WindowContext *context)
{
    g_clear_handle_id(&recovery_of(context)->timer, g_source_remove);
    recovery_store_drop_all(recovery_of(context)->store);
}

void recovery_transfer(WindowContext *context, WindowContext *old)
{
    recovery_of(context)->has_failed = recovery_of(old)->has_failed;
    recovery_store_swap(recovery_of(context)->store, recovery_of(old)->store);
}

static void recovery_free(gpointer data)
{
    g_autofree Recovery *recovery = data;
    g_clear_handle_id(&recovery->timer, g_source_remove);
    recovery_store_free(recovery->store);
}

void recovery_init(WindowContext *context)
{
    g_object_set_data_full(G_OBJECT(context), "recovery", g_new0(Recovery, 1), recovery_free);
    recovery_of(context)->store = recovery_store_new();
    g_signal_connect(context, "changed", G_CALLBACK(update_soon), NULL);
}
