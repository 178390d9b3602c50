#include "app/desktop/context/context.h"

#include "app/desktop/dialogs/form.h"
#include "app/desktop/dialogs/question.h"
#include "ui/signals.h"
#include "ui/words/names.h"

G_DEFINE_FINAL_TYPE(WindowContext, context, G_TYPE_OBJECT)

void context_add_actions(WindowContext *context, const GActionEntry *actions, int count)
{
    g_action_map_add_action_entries(G_ACTION_MAP(context->window), actions, count, context);
}

bool context_plays_lesson(const WindowContext *context)
{
    return context->lesson && context->lesson->path;
}

bool context_awaits_start(const WindowContext *context)
{
    return context_plays_lesson(context) && !context->may_run;
}

void context_update_subject(WindowContext *context)
{
    if (!context->program)
        return;
    g_auto(GStrv) modified = editor_list_modified(context->editor);
    g_autofree char *file = g_filename_display_basename(context->program->launch->program);
    bool is_lesson = context_plays_lesson(context);
    const char *chosen =
        context->program->main_class && context->build ? context->build->main_name : NULL;
    const char *name = chosen ? simple_class_name(chosen) : file;
    window_set_subject(context->window, is_lesson ? lesson_text(&context->lesson->title) : name,
                       modified[0] || context->has_unsaved_stops);
    g_signal_emit_by_name(context, "changed");
}

Program *context_snapshot(WindowContext *context)
{
    Program *program = program_copy(context->program);
    program->is_interactive = true;
    g_auto(GStrv) modified = editor_list_modified(context->editor);
    for (char **path = modified; *path; path++)
        g_hash_table_insert(program->edits, g_strdup(*path),
                            editor_get_text(context->editor, *path));
    g_autofree char *preferred = g_settings_get_string(context->settings, "jdk");
    if (!program->launch->jdk && *preferred)
        program->launch->jdk = g_steal_pointer(&preferred);
    MESSAGE_REPLACE(&program->launch->script, context->lesson ? context->lesson->script : NULL);
    return program;
}

bool context_load_file(WindowContext *context, const char *path)
{
    return open_files_load(context->files, path, NULL);
}

GtkBuilder *context_present(WindowContext *context, const char *template)
{
    return form_present(GTK_WINDOW(context->window), template);
}

void context_tell(WindowContext *context, const char *heading, const char *body)
{
    Question notice = {heading, body, {{"close", _("_Close"), ADW_RESPONSE_DEFAULT}}};
    question_ask(GTK_WINDOW(context->window), &notice, NULL, NULL, NULL);
}

void context_request_restart(WindowContext *context)
{
    g_signal_emit_by_name(context, "restart");
}

void context_request_open(WindowContext *context, Program *program)
{
    g_signal_emit_by_name(context, "open", program);
}

static const char *named_encoding(gpointer data)
{
    const WindowContext *context = data;
    return context->build ? context->build->encoding : NULL;
}

static void on_reloaded(const char *message, gpointer data)
{
    WindowContext *context = data;
    if (message)
        window_toast(context->window, message);
    context_request_restart(context);
}

/* A signal that is being emitted keeps the context for a moment longer than its window. */
static void on_window_destroyed(WindowContext *context)
{
    g_clear_pointer(&context->files, open_files_free);
    g_object_unref(context);
}

static void context_finalize(GObject *object)
{
    WindowContext *context = JVMSCOPE_CONTEXT(object);
    g_cancellable_cancel(context->lifetime);
    g_object_unref(context->lifetime);
    g_signal_handlers_disconnect_by_data(context->settings, context);
    g_object_unref(context->settings);
    g_free(context->lesson_file);
    g_clear_pointer(&context->program, program_free);
    g_clear_pointer(&context->build, build_free);
    g_clear_pointer(&context->lesson, lesson_free);
    G_OBJECT_CLASS(context_parent_class)->finalize(object);
}

static void context_class_init(WindowContextClass *class)
{
    G_OBJECT_CLASS(class)->finalize = context_finalize;
    declare_signal(class, "changed", G_TYPE_NONE);
    declare_signal(class, "restart", G_TYPE_NONE);
    declare_signal(class, "open", G_TYPE_POINTER);
    declare_signal(class, "language-changed", G_TYPE_NONE);
}

static void context_init(WindowContext *context)
{
    context->lifetime = g_cancellable_new();
}

WindowContext *context_new(GtkApplication *application, GSettings *settings)
{
    WindowContext *context = g_object_new(CONTEXT_TYPE, NULL);
    context->settings = g_object_ref(settings);
    context->window = window_new(application, settings);
    context->editor = window_get_editor(context->window);
    context->player = window_get_player(context->window);
    context->files = open_files_new(GTK_WINDOW(context->window), context->editor,
                                    (OpenFilesOwner){named_encoding, on_reloaded}, context);
    g_signal_connect_swapped(context->window, "destroy", G_CALLBACK(on_window_destroyed), context);
    return context;
}
