/* Moving everything from one window to a new one, which a change of language calls for. */
#include "app/desktop/workbench.h"

static void take_over_edits(Workbench *bench, Workbench *old)
{
    g_auto(GStrv) modified = editor_list_modified(old->editor);
    for (char **path = modified; *path; path++) {
        g_autofree char *text = editor_get_text(old->editor, *path);
        open_files_load_edited(bench->files, *path, text, open_files_find(old->files, *path)->base);
    }
}

static void take_over_run(Workbench *bench, Workbench *old)
{
    const View *view = player_get_view(old->player);
    Request *moment = request_go_to_step(view_moment(view).step, (int)view_moment(view).substep);
    g_autofree char *selection = g_strdup(view->selection);
    g_autoptr(Session) session = player_release_session(old->player);
    window_set_session(bench->window, session);
    view_copy_settings(player_get_view(bench->player), view);
    window_show_work(bench->window, _("Opening…"));
    player_visit(bench->player, moment, selection);
}

void workbench_take_over(Workbench *bench, Workbench *old)
{
    if (!old->build) {
        workbench_open(bench, program_copy(old->program));
        return;
    }
    bench->program = program_copy(old->program);
    bench->build = g_steal_pointer(&old->build);
    bench->lesson = g_steal_pointer(&old->lesson);
    bench->stop = old->stop;
    bench->may_run = old->may_run;
    bench->has_unsaved_stops = old->has_unsaved_stops;
    bench->lesson_file = g_steal_pointer(&old->lesson_file);
    bench->lesson_base = old->lesson_base;
    bench->recovery_has_failed = old->recovery_has_failed;
    GPtrArray *breakpoints = player_get_view(bench->player)->breakpoints;
    const GPtrArray *old_breakpoints = player_get_view(old->player)->breakpoints;
    for (guint i = 0; i < old_breakpoints->len; i++)
        g_ptr_array_add(breakpoints, MESSAGE_COPY(Breakpoint, old_breakpoints->pdata[i]));
    window_enable_action(bench->window, "inspect",
                         path_holds_classes(bench->program->launch->program));
    window_open_page(bench->window, player_get_page(old->player)->name);
    recovery_store_swap(bench->recovery, old->recovery);
    teaching_show_lesson(bench);
    workbench_show_sources(bench);
    starting_offer_options(bench);
    /* Edits that are made after the run begins count as ahead of it, here as they did there. */
    bool is_ahead = editor_is_ahead_of_run(old->editor);
    if (!is_ahead)
        take_over_edits(bench, old);
    editor_begin_run(bench->editor, breakpoints);
    if (is_ahead)
        take_over_edits(bench, old);
    if (player_get_view(old->player)->overview && is_ahead == editor_is_ahead_of_run(bench->editor))
        take_over_run(bench, old);
    else
        workbench_restart(bench);
}
