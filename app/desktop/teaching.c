/* Going from stop to stop of a lesson. */
#include "app/desktop/workbench.h"

#include <glib/gi18n.h>

static guint stop_count(const Workbench *bench)
{
    return bench->lesson ? bench->lesson->stops->len : 0;
}

static const char *how_to_start(void)
{
    return _("Page Down runs this lesson’s program, up to its first stop.");
}

static void show_stop(Workbench *bench)
{
    bool awaits_start = workbench_awaits_start(bench);
    if (awaits_start) {
        window_show_stop(bench->window, -1, (int)stop_count(bench),
                         lesson_text(&bench->lesson->summary), how_to_start());
    } else if (bench->stop < stop_count(bench)) {
        const LessonStop *stop = bench->lesson->stops->pdata[bench->stop];
        window_show_stop(bench->window, (int)bench->stop, (int)stop_count(bench),
                         lesson_text(&stop->text), lesson_text(&stop->question));
    }
    window_enable_action(bench->window, "previous-stop", !awaits_start && bench->stop > 0);
    window_enable_action(bench->window, "next-stop",
                         awaits_start || bench->stop + 1 < stop_count(bench));
}

static int caption_length(const LessonStop *stop)
{
    return (int)(strlen(lesson_text(&stop->text)) + strlen(lesson_text(&stop->question)));
}

static int longest_first(gconstpointer a, gconstpointer b)
{
    return caption_length(*(LessonStop *const *)b) - caption_length(*(LessonStop *const *)a);
}

/* So that the bar is as tall at one stop as at the next. */
static void make_room_for_captions(Workbench *bench)
{
    enum {
        MOST_MEASURED = 16
    };
    if (workbench_awaits_start(bench))
        window_make_room_for_stop(bench->window, lesson_text(&bench->lesson->summary),
                                  how_to_start());
    g_autoptr(GPtrArray) stops = g_ptr_array_new();
    g_ptr_array_extend(stops, bench->lesson->stops, NULL, NULL);
    g_ptr_array_sort(stops, longest_first);
    for (guint i = 0; i < MIN(stops->len, MOST_MEASURED); i++) {
        const LessonStop *stop = stops->pdata[i];
        window_make_room_for_stop(bench->window, lesson_text(&stop->text),
                                  lesson_text(&stop->question));
    }
}

void teaching_show_lesson(Workbench *bench)
{
    window_set_lesson(bench->window, stop_count(bench) ? lesson_text(&bench->lesson->title) : NULL);
    if (bench->lesson)
        make_room_for_captions(bench);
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
    window_open_page(bench->window, page_find(stop->page) ? stop->page : overview_page.name);
}

void teaching_restart(Workbench *bench)
{
    bench->may_run = true;
    show_stop(bench);
    workbench_restart(bench);
}

static void on_stop(GSimpleAction *action, GVariant *unused, gpointer data)
{
    Workbench *bench = data;
    if (workbench_awaits_start(bench)) {
        /* The waiting run was given none of the lesson's actions. */
        teaching_restart(bench);
        return;
    }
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
