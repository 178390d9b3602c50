#include "app/desktop/controller.h"

#include "app/desktop/actions/file_list.h"
#include "app/desktop/actions/files.h"
#include "app/desktop/actions/opening.h"
#include "app/desktop/actions/preferences.h"
#include "app/desktop/actions/run_options.h"
#include "app/desktop/context/recent.h"
#include "app/desktop/context/recovery.h"
#include "app/desktop/lessons/authoring.h"
#include "app/desktop/lessons/playback.h"
#include "app/desktop/lessons/slides.h"
#include "app/desktop/lessons/thumbnails.h"
#include "app/desktop/lessons/web_export.h"
#include "app/desktop/running/explore_pane.h"
#include "app/desktop/running/failures.h"
#include "app/desktop/running/resume.h"
#include "app/desktop/running/run_target.h"
#include "app/desktop/running/runner.h"

static void transfer_edits(WindowContext *context, WindowContext *old)
{
    g_auto(GStrv) modified = editor_list_modified(old->editor);
    for (char **path = modified; *path; path++) {
        g_autofree char *text = editor_get_text(old->editor, *path);
        open_files_load_edited(context->files, *path, text,
                               open_files_find(old->files, *path)->base);
    }
}

static void transfer_run(WindowContext *context, WindowContext *old)
{
    const View *view = player_get_view(old->player);
    Request *moment = request_go_to_step(view_moment(view).step, (int)view_moment(view).substep);
    g_autofree char *selection = g_strdup(view->selection);
    g_autoptr(Session) session = player_release_session(old->player);
    window_set_session(context->window, session);
    view_copy_settings(player_get_view(context->player), view);
    window_show_work(context->window, _("Opening…"));
    player_visit(context->player, moment, selection);
}

static void transfer_all(WindowContext *context, WindowContext *old)
{
    if (!old->build) {
        runner_open(context, program_copy(old->program));
        return;
    }
    context->program = program_copy(old->program);
    context->build = g_steal_pointer(&old->build);
    context->lesson = g_steal_pointer(&old->lesson);
    context->stop = old->stop;
    context->may_run = old->may_run;
    context->has_unsaved_stops = old->has_unsaved_stops;
    context->lesson_file = g_steal_pointer(&old->lesson_file);
    context->lesson_base = old->lesson_base;
    GPtrArray *breakpoints = player_get_view(context->player)->breakpoints;
    const GPtrArray *old_breakpoints = player_get_view(old->player)->breakpoints;
    for (guint i = 0; i < old_breakpoints->len; i++)
        g_ptr_array_add(breakpoints, MESSAGE_COPY(Breakpoint, old_breakpoints->pdata[i]));
    window_enable_action(context->window, "inspect",
                         path_holds_classes(context->program->launch->program));
    window_open_page(context->window, player_get_page(old->player)->name);
    recovery_transfer(context, old);
    playback_show_lesson(context);
    runner_show_sources(context);
    run_target_offer_options(context);
    /* Edits that are made after the run begins count as ahead of it, here as they did there. */
    bool is_ahead = editor_is_ahead_of_run(old->editor);
    if (!is_ahead)
        transfer_edits(context, old);
    editor_begin_run(context->editor, breakpoints);
    if (is_ahead)
        transfer_edits(context, old);
    if (player_get_view(old->player)->overview &&
        is_ahead == editor_is_ahead_of_run(context->editor))
        transfer_run(context, old);
    else
        runner_restart(context);
}

/* Widgets keep the words that they were made with, so the window is made anew. */
static void replace_window(WindowContext *old)
{
    g_autoptr(GSettings) settings = g_object_ref(old->settings);
    window_remember_layout(old->window);
    preferences_apply_language(settings);
    WindowContext *context =
        controller_open_window(gtk_window_get_application(GTK_WINDOW(old->window)), settings);
    transfer_all(context, old);
    gtk_window_present(GTK_WINDOW(context->window));
    gtk_window_destroy(GTK_WINDOW(old->window));
}

WindowContext *controller_open_window(GtkApplication *application, GSettings *settings)
{
    WindowContext *context = context_new(application, settings);
    recovery_init(context);
    recent_init(context);
    runner_init(context);
    resume_init(context);
    explore_pane_init(context);
    file_list_init(context);
    files_init(context);
    run_target_init(context);
    opening_init(context);
    playback_init(context);
    authoring_init(context);
    slides_init(context);
    web_export_init(context);
    thumbnails_init(context);
    run_options_init(context);
    preferences_init(context);
    g_signal_connect(context, "language-changed", G_CALLBACK(replace_window), NULL);
    return context;
}
