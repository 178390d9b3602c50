#include "app/desktop/running/runner.h"

#include "app/desktop/context/recent.h"
#include "app/desktop/context/recovery.h"
#include "app/desktop/context/untitled.h"
#include "app/desktop/lessons/authoring.h"
#include "app/desktop/lessons/playback.h"
#include "app/desktop/running/explore_pane.h"
#include "app/desktop/running/failures.h"
#include "app/desktop/running/line_tables.h"
#include "app/desktop/running/resume.h"
#include "app/desktop/running/run_target.h"
#include "app/program/expression_compiler.h"
#include "app/program/paths.h"
#include "ui/widgets/inspector_window.h"
#include "ui/window/compare.h"

typedef struct {
    GCancellable *building; /* of the build under way */
    GHashTable *documents;  /* a class's name to the name of its document, or to NULL */
} Runner;

static Runner *runner_of(WindowContext *context)
{
    return g_object_get_data(G_OBJECT(context), "runner");
}

static void scan_in_thread(GTask *task, gpointer unused, gpointer program,
                           GCancellable *cancellable)
{
    g_task_return_pointer(task, program_scan(program), (GDestroyNotify)build_free);
}

static void build_in_thread(GTask *task, gpointer unused, gpointer program,
                            GCancellable *cancellable)
{
    g_auto(Cancellation) cancellation = cancellation_of(cancellable);
    g_task_return_pointer(task, program_build(program, &cancellation), (GDestroyNotify)build_free);
}

static void start_work(WindowContext *context, GTaskThreadFunc work, GAsyncReadyCallback done)
{
    g_cancellable_cancel(runner_of(context)->building);
    g_clear_object(&runner_of(context)->building);
    runner_of(context)->building = g_cancellable_new();
    g_autoptr(GTask) task = g_task_new(NULL, runner_of(context)->building, done, context);
    g_task_set_task_data(task, context_snapshot(context), (GDestroyNotify)program_free);
    g_task_run_in_thread(task, work);
}

/* NULL if the work was cancelled, in which case the context may be gone. */
static Build *adopt_build(WindowContext *context, GAsyncResult *result)
{
    Build *build = g_task_propagate_pointer(G_TASK(result), NULL);
    if (!build)
        return NULL;
    g_clear_pointer(&context->build, build_free);
    g_hash_table_remove_all(runner_of(context)->documents);
    return context->build = build;
}

static bool leaves_lessons_entry_point(const WindowContext *context)
{
    return context_plays_lesson(context) && context->program->main_class &&
           (context->lesson->main_class || context->program->main_method) &&
           g_strcmp0(context->build->main_name, context->lesson->main_class) != 0;
}

static void on_built(GObject *unused, GAsyncResult *result, gpointer data)
{
    WindowContext *context = data;
    const Build *build = adopt_build(context, result);
    if (!build)
        return;
    failures_show_diagnostics(context, build->diagnostics);
    run_target_offer_options(context);
    context_update_subject(context);
    explore_pane_note_build(context);
    /* The way to a test's first line leads through the project's code, so it has to be asked for.
     */
    if (build->runs_tests && !build->error && !build->lesson && !context->program->main_class) {
        failures_show_unchosen_tests(context);
        return;
    }
    /* After an edit, a lesson's stops and actions may no longer be where they were. */
    g_auto(GStrv) modified = editor_list_modified(context->editor);
    bool is_altered = modified[0] || leaves_lessons_entry_point(context);
    bool is_as_saved = context_plays_lesson(context) && !is_altered;
    if (context_awaits_start(context) ||
        (context_plays_lesson(context) && is_altered && !context->has_unsaved_stops))
        MESSAGE_REPLACE(&build->launch->script, NULL);
    resume_prepare_launch(context, build->launch);
    g_autofree char *engine = paths_locate(PATH_ENGINE);
    g_autoptr(GError) error = build->error ? g_error_copy(build->error) : NULL;
    g_autoptr(Session) session =
        error ? NULL : session_new(engine, build->launch, SESSION_CONSOLE, &error);
    if (!session) {
        failures_show(context, error);
        return;
    }
    session_admit_tools(session);
    window_settle_breakpoints(context->window);
    window_set_session(context->window, session);
    window_show_work(context->window, _("Starting the machine…"));
    if (explore_pane_take_run(context))
        return;
    if (is_as_saved && context->may_run)
        playback_go_to_stop(context);
    else if (build->runs_tests && context_awaits_start(context))
        player_move(context->player, request_go_to_step(0, 0));
    else
        player_move(context->player, request_begin());
    resume_offer_or_go(context);
}

void runner_restart(WindowContext *context)
{
    resume_note_run(context);
    window_set_session(context->window, NULL);
    window_show_work(context->window, _("Compiling…"));
    editor_begin_run(context->editor, player_get_view(context->player)->breakpoints);
    start_work(context, build_in_thread, on_built);
}

void runner_show_sources(WindowContext *context)
{
    const GPtrArray *paths = context->build->source_files;
    for (guint i = 0; i < paths->len; i++)
        editor_list(context->editor, paths->pdata[i]);
    open_files_apply_encodings(context->files);
    recovery_restore_edits(context);
    if (paths->len > 0)
        context_load_file(context, paths->pdata[0]);
    if (paths->len > 0 && editor_has(context->editor, paths->pdata[0]))
        editor_show(context->editor, paths->pdata[0]);
    g_auto(GStrv) restored = editor_list_modified(context->editor);
    if (!editor_get_shown(context->editor))
        editor_show(context->editor, restored[0]);
}

static void on_scanned(GObject *unused, GAsyncResult *result, gpointer data)
{
    WindowContext *context = data;
    Build *scan = adopt_build(context, result);
    if (!scan)
        return;
    if (!context->lesson) {
        context->lesson = g_steal_pointer(&scan->lesson);
        authoring_recover(context);
    }
    run_target_recall_trust(context);
    playback_show_lesson(context);
    runner_show_sources(context);
    const char *shown = editor_get_shown(context->editor);
    if (path_is_untitled(shown))
        editor_focus(context->editor, !editor_is_modified(context->editor, shown));
    else if (!scan->error)
        recent_add(context, context->program->launch->program);
    runner_restart(context);
}

void runner_rescan(WindowContext *context)
{
    start_work(context, scan_in_thread, on_scanned);
}

/* Whoever watches an expression or sets a condition is about to need the compiler. */
static void warm_up_expressions(WindowContext *context)
{
    static bool is_warm;
    if (!is_warm && context->build && context->build->jdk) {
        expression_compiler_warm_up(context->build->jdk);
        is_warm = true;
    }
}

/* An edit is most likely followed by a run, so the compiler may as well get ready. */
static void on_editor_changed(WindowContext *context)
{
    static bool is_warm;
    context_update_subject(context);
    if (!is_warm && context->build && context->build->jdk &&
        editor_is_ahead_of_run(context->editor)) {
        compiler_warm_up(context->build->jdk);
        is_warm = true;
    }
}

void runner_open(WindowContext *context, Program *program)
{
    recovery_forget(context);
    open_files_close_all(context->files);
    g_clear_pointer(&context->program, program_free);
    g_clear_pointer(&context->build, build_free);
    g_clear_pointer(&context->lesson, lesson_free);
    recovery_restore_options(&program);
    context->program = program;
    run_target_reset(context);
    resume_forget(context);
    context->stop = 0;
    context->may_run = path_is_in_examples(program->launch->program);
    context->has_unsaved_stops = false;
    g_ptr_array_set_size(player_get_view(context->player)->breakpoints, 0);
    window_set_session(context->window, NULL);
    window_clear(context->window);
    window_enable_action(context->window, "inspect", path_holds_classes(program->launch->program));
    window_show_work(context->window, _("Opening…"));
    playback_show_lesson(context);
    start_work(context, scan_in_thread, on_scanned);
}

static char *open_document_of(WindowContext *context, const char *class, const char *source)
{
    char *path = NULL;
    g_autofree char *text = build_find_source(context->build, class, source, &path);
    if (path) {
        context_load_file(context, path);
        return path;
    }
    if (text && source && !editor_has(context->editor, source))
        editor_load(context->editor, source, text, false);
    return text ? g_strdup(source) : NULL;
}

static char *find_document(const char *class, const char *source, gpointer data)
{
    WindowContext *context = data;
    if (!g_hash_table_contains(runner_of(context)->documents, class))
        g_hash_table_insert(runner_of(context)->documents, g_strdup(class),
                            open_document_of(context, class, source));
    return g_strdup(g_hash_table_lookup(runner_of(context)->documents, class));
}

static char *read_source(const char *class, const char *source, gpointer data)
{
    g_autofree char *document = find_document(class, source, data);
    return editor_get_text(((WindowContext *)data)->editor, document);
}

typedef struct {
    Program *program;
    char *name;
    Request *request;
} ClassRequest;

static void class_request_free(gpointer data)
{
    g_autofree ClassRequest *wanted = data;
    program_free(wanted->program);
    g_free(wanted->name);
    message_unref(wanted->request);
}

static void compile_class_in_thread(GTask *task, gpointer unused, gpointer data,
                                    GCancellable *cancellable)
{
    const ClassRequest *wanted = data;
    g_auto(Cancellation) cancellation = cancellation_of(cancellable);
    g_task_return_pointer(task,
                          program_build_with_class(wanted->program, wanted->name, &cancellation),
                          (GDestroyNotify)build_free);
}

static void on_class_compiled(GObject *unused, GAsyncResult *result, gpointer data)
{
    WindowContext *context = data;
    const ClassRequest *wanted = g_task_get_task_data(G_TASK(result));
    g_autoptr(Build) fresh = g_task_propagate_pointer(G_TASK(result), NULL);
    if (!fresh)
        return;
    build_add_classes(context->build, fresh);
    window_end_work(context->window);
    view_move(player_get_view(context->player), message_ref(wanted->request));
}

/* A class of the project that the program does not use has yet to be compiled. Its name is kept, so
 * that it is there when a restart repeats the request. A restart also cancels the compiling. */
static void on_load_class(GSimpleAction *action, GVariant *parameter, gpointer data)
{
    WindowContext *context = data;
    if (!context->build || !player_get_session(context->player))
        return;
    Action load = {.kind = ACTION_LOAD_CLASS};
    gboolean initialise;
    g_variant_get(parameter, "(&sxb)", &load.name, &load.loader, &initialise);
    load.initialise = initialise;
    g_ptr_array_add(context->program->loaded_classes, g_strdup(load.name));
    if (!build_may_gain_class(context->build, load.name)) {
        view_move(player_get_view(context->player), request_action(&load));
        return;
    }
    ClassRequest *wanted = g_new(ClassRequest, 1);
    *wanted = (ClassRequest){context_snapshot(context), g_strdup(load.name), request_action(&load)};
    g_autoptr(GTask) task =
        g_task_new(NULL, runner_of(context)->building, on_class_compiled, context);
    g_task_set_task_data(task, wanted, class_request_free);
    g_task_run_in_thread(task, compile_class_in_thread);
    window_show_work(context->window, _("Compiling…"));
}

static void on_restart(GSimpleAction *action, GVariant *unused, gpointer data)
{
    WindowContext *context = data;
    if (context->build)
        playback_restart(context);
}

static void on_compare(GSimpleAction *action, GVariant *unused, gpointer data)
{
    const WindowContext *context = data;
    g_autofree char *engine = paths_locate(PATH_ENGINE);
    if (player_get_session(context->player))
        compare_window_open(GTK_WINDOW(context->window), engine, context->build->launch);
}

static void on_inspect(GSimpleAction *action, GVariant *unused, gpointer data)
{
    const WindowContext *context = data;
    inspector_window_open(GTK_WINDOW(context->window), context->program->launch->program);
}

static void runner_free(gpointer data)
{
    g_autofree Runner *runner = data;
    g_cancellable_cancel(runner->building);
    g_clear_object(&runner->building);
    g_hash_table_unref(runner->documents);
}

void runner_init(WindowContext *context)
{
    static const GActionEntry actions[] = {
        {.name = "restart", .activate = on_restart},
        {.name = "load-class", .activate = on_load_class, .parameter_type = "(sxb)"},
        {.name = "compare", .activate = on_compare},
        {.name = "inspect", .activate = on_inspect},
    };
    g_object_set_data_full(G_OBJECT(context), "runner", g_new0(Runner, 1), runner_free);
    runner_of(context)->documents = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    g_signal_connect(context, "restart", G_CALLBACK(runner_restart), NULL);
    g_signal_connect(context, "open", G_CALLBACK(runner_open), NULL);
    g_signal_connect_swapped(context->editor, "changed", G_CALLBACK(on_editor_changed), context);
    g_signal_connect_swapped(context->window, "expects-expression", G_CALLBACK(warm_up_expressions),
                             context);
    window_set_finders(context->window, find_document, line_tables_find_code, context);
    player_get_view(context->player)->sources = (SourceReader){read_source, context};
    context_add_actions(context, actions, G_N_ELEMENTS(actions));
}
