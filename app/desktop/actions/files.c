#include "app/desktop/actions/files.h"

#include "app/desktop/context/recovery.h"
#include "app/desktop/context/untitled.h"
#include "app/desktop/dialogs/encoding_dialog.h"
#include "app/desktop/dialogs/question.h"
#include "app/desktop/editing/saving.h"
#include "app/desktop/lessons/authoring.h"
#include "app/desktop/running/runner.h"
#include "app/project/project.h"

static OpenFile *shown_file(const WindowContext *context)
{
    return open_files_find(context->files, editor_get_shown(context->editor));
}

/* Encodings */

static char *project_around(const WindowContext *context, const char *path)
{
    if (g_str_has_suffix(path, LESSON_SUFFIX))
        return NULL;
    char *declared = project_root_of(path);
    g_autofree char *inside = g_strconcat(context->build->root, "/", NULL);
    return declared
               ?: inside && g_str_has_prefix(path, inside) ? g_strdup(context->build->root)
                                                           : g_path_get_dirname(path);
}

/* --encoding would overrule the choice. */
static void on_encoding_chosen(gpointer data)
{
    WindowContext *context = data;
    g_clear_pointer(&context->program->encoding, g_free);
    runner_rescan(context);
}

static void choose_encoding(WindowContext *context, const char *path)
{
    g_autofree char *project = project_around(context, path);
    g_autoptr(GError) error = NULL;
    if (!encoding_dialog_present(GTK_WINDOW(context->window),
                                 (EncodingSubject){path, project, context->program->encoding},
                                 on_encoding_chosen, context, &error))
        window_toast(context->window, error->message);
}

static void on_choose_encoding(GSimpleAction *action, GVariant *unused, gpointer data)
{
    WindowContext *context = data;
    const char *at_fault = context->build ? program_error_get_path(context->build->error) : NULL;
    if (at_fault)
        choose_encoding(context, at_fault);
    else if (context->build && shown_file(context) && !context_plays_lesson(context))
        choose_encoding(context, shown_file(context)->path);
    else
        window_toast(context->window, _("No source file of your own is shown"));
}

static void on_wanted(WindowContext *context, const char *path)
{
    g_autoptr(GError) error = NULL;
    if (open_files_load(context->files, path, &error))
        return;
    if (program_error_get_path(error))
        choose_encoding(context, path);
    else
        window_toast(context->window, error->message);
}

/* Saving */

/* What is to happen once the user has answered every question. A GRcBox. */
typedef struct {
    WindowContext *context;
    ConfirmedAction then; /* or NULL */
    gpointer data;
    GDestroyNotify free_data;
} PendingAction;

static PendingAction *pending_action_new(PendingAction pending)
{
    return g_rc_box_dup(sizeof pending, &pending);
}

static void pending_action_clear(PendingAction *pending)
{
    if (pending->free_data)
        pending->free_data(pending->data);
}

static void pending_action_release(gpointer pending)
{
    g_rc_box_release_full(pending, (GDestroyNotify)pending_action_clear);
}

/* A program of one file goes on under the new name. Of a larger one, the file is only copied. */
static void on_saved_as(const char *path, gpointer data)
{
    const PendingAction *pending = data;
    WindowContext *context = pending->context;
    bool was_untitled = path_is_untitled(context->program->launch->program);
    if (g_hash_table_size(context->files->by_path) > 1 || context->build->source_files->len > 1 ||
        context->has_unsaved_stops) {
        window_toast(context->window, _("A copy of the file is saved"));
        return;
    }
    Program *program = program_copy(context->program);
    g_free(program->launch->program);
    program->launch->program = g_strdup(path);
    runner_open(context, program);
    if (was_untitled && pending->then)
        pending->then(context, pending->data);
}

static void on_sources_saved(gpointer data)
{
    const PendingAction *pending = data;
    recovery_update(pending->context);
    if (pending->context->has_unsaved_stops)
        authoring_save_lesson(pending->context);
    else if (pending->then)
        pending->then(pending->context, pending->data);
}

static SaveListener listener_for(PendingAction *pending)
{
    return (SaveListener){on_sources_saved, on_saved_as, pending, pending_action_release};
}

/* A lesson's sources are saved only as part of a lesson, and a new program needs a name first. */
static void save_all(PendingAction *pending)
{
    WindowContext *context = pending->context;
    const char *opened = context->program->launch->program;
    OpenFile *untitled = path_is_untitled(opened) ? open_files_find(context->files, opened) : NULL;
    if (context_plays_lesson(context) || (untitled && context->has_unsaved_stops))
        authoring_save_lesson(context);
    else if (untitled)
        saving_save_as(untitled, listener_for(g_rc_box_acquire(pending)));
    else
        saving_save_all(pending->context->files, listener_for(g_rc_box_acquire(pending)));
}

static void on_save(GSimpleAction *action, GVariant *unused, gpointer context)
{
    PendingAction *nothing = pending_action_new((PendingAction){.context = context});
    save_all(nothing);
    pending_action_release(nothing);
}

static void on_save_as(GSimpleAction *action, GVariant *unused, gpointer context)
{
    if (shown_file(context))
        saving_save_as(shown_file(context),
                       listener_for(pending_action_new((PendingAction){.context = context})));
}

static void on_answered(const char *answer, gpointer data)
{
    PendingAction *pending = data;
    if (g_str_equal(answer, "discard"))
        pending->then(pending->context, pending->data);
    else if (g_str_equal(answer, "save"))
        save_all(pending);
}

void files_confirm_discard(WindowContext *context, ConfirmedAction then, gpointer data,
                           GDestroyNotify free_data)
{
    PendingAction *pending = pending_action_new((PendingAction){context, then, data, free_data});
    g_auto(GStrv) modified = editor_list_modified(context->editor);
    if (!modified[0] && !context->has_unsaved_stops) {
        then(context, data);
        pending_action_release(pending);
        return;
    }
    Question question = {_("Save Your Changes?"),
                         _("Changes that are not saved will be lost."),
                         {{"close", _("_Cancel"), ADW_RESPONSE_DEFAULT},
                          {"discard", _("_Discard"), ADW_RESPONSE_DESTRUCTIVE},
                          {"save", _("_Save"), ADW_RESPONSE_SUGGESTED}}};
    question_ask(GTK_WINDOW(context->window), &question, on_answered, pending,
                 pending_action_release);
}

void files_init(WindowContext *context)
{
    static const GActionEntry actions[] = {
        {.name = "save", .activate = on_save},
        {.name = "save-as", .activate = on_save_as},
        {.name = "choose-encoding", .activate = on_choose_encoding},
    };
    context_add_actions(context, actions, G_N_ELEMENTS(actions));
    g_signal_connect_swapped(context->editor, "wanted", G_CALLBACK(on_wanted), context);
}
