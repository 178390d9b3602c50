/* Going from stop to stop of a lesson. */
#include "app/desktop/workbench.h"

static guint stop_count(const Workbench *bench)
{
    return bench->lesson ? bench->lesson->stops->len : 0;
}

static void show_stop(Workbench *bench)
{
    window_show_stop(bench->window, (int)bench->stop, (int)stop_count(bench));
    window_enable_action(bench->window, "previous-stop", bench->stop > 0);
    window_enable_action(bench->window, "next-stop", bench->stop + 1 < stop_count(bench));
}

void teaching_show_lesson(Workbench *bench)
{
    window_set_lesson(bench->window, stop_count(bench) ? lesson_text(&bench->lesson->title) : NULL);
    for (guint i = 0; i < stop_count(bench); i++) {
        const LessonStop *stop = bench->lesson->stops->pdata[i];
        window_add_stop(bench->window, lesson_text(&stop->text), lesson_text(&stop->question));
    }
    show_stop(bench);
    workbench_update_subject(bench);
}

void teaching_go_to_stop(Workbench *bench)
{
    if (bench->stop >= stop_count(bench)) {
        player_move(bench->player, request_begin());
        return;
    }
    const LessonStop *stop = bench->lesson->stops->pdata[bench->stop];
    show_stop(bench);
    player_visit(bench->player, request_go(stop->moment), stop->select);
    window_open_page(bench->window, page_find(stop->page) ? stop->page : pages[0]->name);
}

static void on_stop(GSimpleAction *action, GVariant *unused, gpointer data)
{
    Workbench *bench = data;
    const char *name = g_action_get_name(G_ACTION(action));
    bench->stop += g_str_equal(name, "next-stop") - g_str_equal(name, "previous-stop");
    teaching_go_to_stop(bench);
}

void teaching_init(Workbench *bench)
{
    static const GActionEntry actions[] = {
        {.name = "next-stop", .activate = on_stop},
        {.name = "previous-stop", .activate = on_stop},
        {.name = "this-stop", .activate = on_stop},
    };
    workbench_add_actions(bench, actions, G_N_ELEMENTS(actions));
}
