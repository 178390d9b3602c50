/* From a program to a run: survey it and show its sources at once, then compile, then launch. The
 * slow parts are on a worker thread. */
#include "app/desktop/workbench.h"

#include "app/program/paths.h"
#include "ui/widgets/inspector_window.h"
#include "ui/window/compare.h"
#include "ui/words/names.h"

void workbench_add_actions(Workbench *bench, const GActionEntry *actions, int count)
{
    g_action_map_add_action_entries(G_ACTION_MAP(bench->window), actions, count, bench);
}

bool workbench_plays_lesson(const Workbench *bench)
{
    return bench->lesson && bench->lesson->path;
}

bool workbench_awaits_start(const Workbench *bench)
{
    return workbench_plays_lesson(bench) && !bench->may_run;
}

void workbench_update_subject(Workbench *bench)
{
    if (!bench->program)
        return;
    g_auto(GStrv) modified = editor_list_modified(bench->editor);
    g_autofree char *file = g_filename_display_basename(bench->program->launch->program);
    bool is_lesson = workbench_plays_lesson(bench);
    const char *chosen =
        bench->program->main_class && bench->build ? bench->build->main_name : NULL;
    const char *name = chosen ? simple_class_name(chosen) : file;
    window_set_subject(bench->window, is_lesson ? lesson_text(&bench->lesson->title) : name,
                       modified[0] || bench->has_unsaved_stops);
    recovery_update_soon(bench);
}

Program *workbench_snapshot(Workbench *bench)
{
    Program *program = program_copy(bench->program);
    program->is_interactive = true;
    g_auto(GStrv) modified = editor_list_modified(bench->editor);
    for (char **path = modified; *path; path++)
        g_hash_table_insert(program->edits, g_strdup(*path), editor_get_text(bench->editor, *path));
    g_autofree char *preferred = g_settings_get_string(bench->settings, "jdk");
    if (!program->launch->jdk && *preferred)
        program->launch->jdk = g_steal_pointer(&preferred);
    MESSAGE_REPLACE(&program->launch->script, bench->lesson ? bench->lesson->script : NULL);
    return program;
}

static void scan_in_thread(GTask *task, gpointer unused, gpointer program,
                           GCancellable *cancellable)
{
    g_task_return_pointer(task, program_scan(program), (GDestroyNotify)build_free);
}

static void build_in_thread(GTask *task, gpointer unused, gpointer program,
                            GCancellable *cancellable)
{
    g_task_return_pointer(task, program_build(program, cancellable), (GDestroyNotify)build_free);
}

static void start_work(Workbench *bench, GTaskThreadFunc work, GAsyncReadyCallback done)
{
    g_cancellable_cancel(bench->building);
    g_clear_object(&bench->building);
    bench->building = g_cancellable_new();
    g_autoptr(GTask) task = g_task_new(NULL, bench->building, done, bench);
    g_task_set_task_data(task, workbench_snapshot(bench), (GDestroyNotify)program_free);
    g_task_run_in_thread(task, work);
}

/* NULL if the work was cancelled, in which case the workbench may be gone. */
static Build *adopt_build(Workbench *bench, GAsyncResult *result)
{
    Build *build = g_task_propagate_pointer(G_TASK(result), NULL);
    if (!build)
        return NULL;
    g_clear_pointer(&bench->build, build_free);
    g_hash_table_remove_all(bench->documents);
    return bench->build = build;
}

static bool leaves_lessons_entry_point(const Workbench *bench)
{
    return workbench_plays_lesson(bench) && bench->program->main_class &&
           (bench->lesson->main_class || bench->program->main_method) &&
           g_strcmp0(bench->build->main_name, bench->lesson->main_class) != 0;
}

static void on_built(GObject *unused, GAsyncResult *result, gpointer data)
{
    Workbench *bench = data;
    const Build *build = adopt_build(bench, result);
    if (!build)
        return;
    failures_show_diagnostics(bench, build->diagnostics);
    starting_offer_options(bench);
    workbench_update_subject(bench);
    /* The way to a test's first line leads through the project's code, so it has to be asked for.
     */
    if (build->runs_tests && !build->error && !build->lesson && !bench->program->main_class) {
        failures_show_unchosen_tests(bench);
        return;
    }
    /* After an edit, a lesson's stops and actions may no longer be where they were. */
    g_auto(GStrv) modified = editor_list_modified(bench->editor);
    bool is_altered = modified[0] || leaves_lessons_entry_point(bench);
    bool is_as_saved = workbench_plays_lesson(bench) && !is_altered;
    if (workbench_awaits_start(bench) ||
        (workbench_plays_lesson(bench) && is_altered && !bench->has_unsaved_stops))
        MESSAGE_REPLACE(&build->launch->script, NULL);
    g_autofree char *engine = paths_locate(PATH_ENGINE);
    g_autoptr(GError) error = build->error ? g_error_copy(build->error) : NULL;
    g_autoptr(Session) session =
        error ? NULL : session_new(engine, build->launch, SESSION_CONSOLE, &error);
    if (!session) {
        failures_show(bench, error);
        return;
    }
    window_settle_breakpoints(bench->window);
    window_set_session(bench->window, session);
    window_show_work(bench->window, _("Starting the machine…"));
    if (is_as_saved && bench->may_run)
        teaching_go_to_stop(bench);
    else if (build->runs_tests && workbench_awaits_start(bench))
        player_move(bench->player, request_go_to_step(0, 0));
    else
        player_move(bench->player, request_begin());
}

void workbench_restart(Workbench *bench)
{
    window_set_session(bench->window, NULL);
    window_show_work(bench->window, _("Compiling…"));
    editor_begin_run(bench->editor, player_get_view(bench->player)->breakpoints);
    start_work(bench, build_in_thread, on_built);
}

void workbench_show_sources(Workbench *bench)
{
    const GPtrArray *paths = bench->build->source_files;
    for (guint i = 0; i < paths->len; i++)
        editor_list(bench->editor, paths->pdata[i]);
    open_files_apply_encodings(bench->files);
    recovery_restore_edits(bench);
    if (paths->len > 0)
        files_load(bench, paths->pdata[0]);
    if (paths->len > 0 && editor_has(bench->editor, paths->pdata[0]))
        editor_show(bench->editor, paths->pdata[0]);
    g_auto(GStrv) restored = editor_list_modified(bench->editor);
    if (!editor_get_shown(bench->editor))
        editor_show(bench->editor, restored[0]);
}

static void on_scanned(GObject *unused, GAsyncResult *result, gpointer data)
{
    Workbench *bench = data;
    Build *scan = adopt_build(bench, result);
    if (!scan)
        return;
    if (!bench->lesson) {
        bench->lesson = g_steal_pointer(&scan->lesson);
        authoring_recover(bench);
    }
    starting_recall_trust(bench);
    teaching_show_lesson(bench);
    workbench_show_sources(bench);
    if (!scan->error)
        opening_remember(bench, bench->program->launch->program);
    workbench_restart(bench);
}

void workbench_rescan(Workbench *bench)
{
    start_work(bench, scan_in_thread, on_scanned);
}

/* An edit is most likely followed by a run, so the compiler may as well get ready. */
static void on_editor_changed(Workbench *bench)
{
    static bool is_warm;
    workbench_update_subject(bench);
    if (!is_warm && bench->build && bench->build->jdk && editor_is_ahead_of_run(bench->editor)) {
        compiler_warm_up(bench->build->jdk);
        is_warm = true;
    }
}

void workbench_open(Workbench *bench, Program *program)
{
    files_close_all(bench);
    g_clear_pointer(&bench->program, program_free);
    g_clear_pointer(&bench->build, build_free);
    g_clear_pointer(&bench->lesson, lesson_free);
    recovery_restore_options(&program);
    bench->program = program;
    starting_reset(bench);
    bench->stop = 0;
    bench->may_run = path_is_in_examples(program->launch->program);
    bench->has_unsaved_stops = false;
    g_ptr_array_set_size(player_get_view(bench->player)->breakpoints, 0);
    window_set_session(bench->window, NULL);
    window_clear(bench->window);
    window_enable_action(bench->window, "inspect", path_holds_classes(program->launch->program));
    window_show_work(bench->window, _("Opening…"));
    teaching_show_lesson(bench);
    start_work(bench, scan_in_thread, on_scanned);
}

static char *open_document_of(Workbench *bench, const char *class, const char *source)
{
    char *path = NULL;
    g_autofree char *text = build_find_source(bench->build, class, source, &path);
    if (path) {
        files_load(bench, path);
        return path;
    }
    if (text && source && !editor_has(bench->editor, source))
        editor_load(bench->editor, source, text, false);
    return text ? g_strdup(source) : NULL;
}

static char *find_document(const char *class, const char *source, gpointer data)
{
    Workbench *bench = data;
    if (!g_hash_table_contains(bench->documents, class))
        g_hash_table_insert(bench->documents, g_strdup(class),
                            open_document_of(bench, class, source));
    return g_strdup(g_hash_table_lookup(bench->documents, class));
}

static char *read_source(const char *class, const char *source, gpointer data)
{
    g_autofree char *document = find_document(class, source, data);
    return editor_get_text(((Workbench *)data)->editor, document);
}

/* The name is kept, so that the class is there when a restart repeats the request. */
static void on_prepare_class(GSimpleAction *action, GVariant *name, gpointer data)
{
    Workbench *bench = data;
    if (!bench->build)
        return;
    g_ptr_array_add(bench->program->loaded_classes, g_variant_dup_string(name, NULL));
    g_autoptr(Program) program = workbench_snapshot(bench);
    build_add_class(bench->build, program, g_variant_get_string(name, NULL));
}

static void on_restart(GSimpleAction *action, GVariant *unused, gpointer data)
{
    Workbench *bench = data;
    if (bench->build)
        teaching_restart(bench);
}

static void on_compare(GSimpleAction *action, GVariant *unused, gpointer data)
{
    const Workbench *bench = data;
    g_autofree char *engine = paths_locate(PATH_ENGINE);
    if (player_get_session(bench->player))
        compare_window_open(GTK_WINDOW(bench->window), engine, bench->build->launch);
}

static void on_inspect(GSimpleAction *action, GVariant *unused, gpointer data)
{
    const Workbench *bench = data;
    inspector_window_open(GTK_WINDOW(bench->window), bench->program->launch->program);
}

static void workbench_free(Workbench *bench)
{
    g_cancellable_cancel(bench->lifetime);
    g_cancellable_cancel(bench->building);
    g_clear_object(&bench->lifetime);
    g_clear_object(&bench->building);
    g_clear_handle_id(&bench->recovery_timer, g_source_remove);
    g_signal_handlers_disconnect_by_data(bench->settings, bench);
    open_files_free(bench->files);
    recovery_store_free(bench->recovery);
    g_free(bench->lesson_file);
    g_hash_table_unref(bench->documents);
    starting_free(bench);
    g_clear_pointer(&bench->program, program_free);
    g_clear_pointer(&bench->build, build_free);
    g_clear_pointer(&bench->lesson, lesson_free);
    MESSAGE_REPLACE(&bench->script, NULL);
    g_object_unref(bench->settings);
    g_free(bench);
}

Workbench *workbench_new(GtkApplication *application, GSettings *settings)
{
    static const GActionEntry actions[] = {
        {.name = "restart", .activate = on_restart},
        {.name = "prepare-class", .activate = on_prepare_class, .parameter_type = "s"},
        {.name = "compare", .activate = on_compare},
        {.name = "inspect", .activate = on_inspect},
    };
    Workbench *bench = g_new0(Workbench, 1);
    bench->settings = g_object_ref(settings);
    bench->window = window_new(application, settings);
    bench->editor = window_get_editor(bench->window);
    bench->player = window_get_player(bench->window);
    bench->lifetime = g_cancellable_new();
    bench->documents = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    g_signal_connect_swapped(bench->window, "destroy", G_CALLBACK(workbench_free), bench);
    g_signal_connect_swapped(bench->editor, "changed", G_CALLBACK(on_editor_changed), bench);
    window_set_finders(bench->window, find_document, lines_find_code, bench);
    player_get_view(bench->player)->sources = (SourceReader){read_source, bench};
    workbench_add_actions(bench, actions, G_N_ELEMENTS(actions));
    files_init(bench);
    starting_init(bench);
    opening_init(bench);
    teaching_init(bench);
    authoring_init(bench);
    slides_init(bench);
    covers_init(bench);
    run_options_init(bench);
    preferences_init(bench);
    return bench;
}
