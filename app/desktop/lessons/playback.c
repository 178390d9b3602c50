#include "app/desktop/lessons/playback.h"

#include <glib/gi18n.h>

static guint stop_count(const WindowContext *context)
{
    return context->lesson ? context->lesson->stops->len : 0;
}

static const char *how_to_start(void)
{
    return _("Page Down runs this lesson’s program, up to its first stop.");
}

static void show_stop(WindowContext *context)
{
    bool awaits_start = context_awaits_start(context);
    if (awaits_start) {
        window_show_stop(context->window, -1, (int)stop_count(context),
                         lesson_text(&context->lesson->summary), how_to_start());
    } else if (context->stop < stop_count(context)) {
        const LessonStop *stop = context->lesson->stops->pdata[context->stop];
        window_show_stop(context->window, (int)context->stop, (int)stop_count(context),
                         lesson_text(&stop->text), lesson_text(&stop->question));
    }
    window_enable_action(context->window, "previous-stop", !awaits_start && context->stop > 0);
    window_enable_action(context->window, "next-stop",
                         awaits_start || context->stop + 1 < stop_count(context));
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
static void make_room_for_captions(WindowContext *context)
{
    enum {
        MOST_MEASURED = 16
    };
    if (context_awaits_start(context))
        window_make_room_for_stop(context->window, lesson_text(&context->lesson->summary),
                                  how_to_start());
    g_autoptr(GPtrArray) stops = g_ptr_array_new();
    g_ptr_array_extend(stops, context->lesson->stops, NULL, NULL);
    g_ptr_array_sort(stops, longest_first);
    for (guint i = 0; i < MIN(stops->len, MOST_MEASURED); i++) {
        const LessonStop *stop = stops->pdata[i];
        window_make_room_for_stop(context->window, lesson_text(&stop->text),
                                  lesson_text(&stop->question));
    }
}

void playback_show_lesson(WindowContext *context)
{
    window_set_lesson(context->window,
                      stop_count(context) ? lesson_text(&context->lesson->title) : NULL);
    if (context->lesson)
        make_room_for_captions(context);
    show_stop(context);
    context_update_subject(context);
}

void playback_go_to_stop(WindowContext *context)
{
    if (context->stop >= stop_count(context)) {
        player_move(context->player, request_begin());
        return;
    }
    const LessonStop *stop = context->lesson->stops->pdata[context->stop];
    show_stop(context);
    player_visit(context->player, request_go(stop->moment), stop->select);
    window_open_page(context->window, page_find(stop->page) ? stop->page : overview_page.name);
}

void playback_restart(WindowContext *context)
{
    context->may_run = true;
    show_stop(context);
    context_request_restart(context);
}

static void on_stop(GSimpleAction *action, GVariant *unused, gpointer data)
{
    WindowContext *context = data;
    if (context_awaits_start(context)) {
        /* The waiting run was given none of the lesson's actions. */
        playback_restart(context);
        return;
    }
    const char *name = g_action_get_name(G_ACTION(action));
    context->stop += g_str_equal(name, "next-stop") - g_str_equal(name, "previous-stop");
    playback_go_to_stop(context);
}

void playback_init(WindowContext *context)
{
    static const GActionEntry actions[] = {
        {.name = "next-stop", .activate = on_stop},
        {.name = "previous-stop", .activate = on_stop},
        {.name = "this-stop", .activate = on_stop},
    };
    context_add_actions(context, actions, G_N_ELEMENTS(actions));
}
