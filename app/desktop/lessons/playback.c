#include "app/desktop/lessons/playback.h"

#include "app/desktop/lessons/verdicts.h"
#include "app/questions/prediction.h"

#include <glib/gi18n.h>

static guint stop_count(const WindowContext *context)
{
    return context->lesson ? context->lesson->stops->len : 0;
}

static Caption opening_caption(const Lesson *lesson)
{
    return (Caption){.text = lesson_text(&lesson->summary),
                     .question = _("Page Down runs this lesson’s program, up to its first stop.")};
}

/* It borrows the prediction's words. The last stop has none after it to judge an answer. */
static Caption caption_at(const Lesson *lesson, guint index, const Prediction *prediction)
{
    const LessonStop *stop = lesson->stops->pdata[index];
    return (Caption){.text = lesson_text(&stop->text),
                     .question = prediction->text,
                     .hint = prediction_answered_at(lesson, index + 1) ? prediction->hint : NULL,
                     .choices = (const char *const *)prediction->choices,
                     .has_verdict = prediction_answered_at(lesson, index) != NULL};
}

static void show_stop(WindowContext *context)
{
    verdicts_forget(context);
    bool awaits_start = context_awaits_start(context);
    if (awaits_start) {
        Caption caption = opening_caption(context->lesson);
        window_show_stop(context->window, -1, (int)stop_count(context), &caption);
    } else if (context->stop < stop_count(context)) {
        g_autoptr(Prediction) prediction =
            prediction_new(context->lesson->stops->pdata[context->stop], NULL);
        Caption caption = caption_at(context->lesson, context->stop, prediction);
        window_show_stop(context->window, (int)context->stop, (int)stop_count(context), &caption);
    }
    window_enable_action(context->window, "previous-stop", !awaits_start && context->stop > 0);
    window_enable_action(context->window, "next-stop",
                         awaits_start || context->stop + 1 < stop_count(context));
}

/* In bytes, with about a line's worth for the answers and for a verdict. */
static int caption_length(const Lesson *lesson, guint index)
{
    enum {
        LINE = 120
    };
    const LessonStop *stop = lesson->stops->pdata[index];
    return (int)(strlen(lesson_text(&stop->text)) + strlen(lesson_text(&stop->question))) +
           (stop->predict ? LINE : 0) + (prediction_answered_at(lesson, index) ? LINE : 0);
}

static int longest_first(gconstpointer a, gconstpointer b, gpointer lesson)
{
    return caption_length(lesson, *(const guint *)b) - caption_length(lesson, *(const guint *)a);
}

/* So that the bar is as tall at one stop as at the next. */
static void make_room_for_captions(WindowContext *context)
{
    enum {
        MOST_MEASURED = 16
    };
    Lesson *lesson = context->lesson;
    if (context_awaits_start(context)) {
        Caption caption = opening_caption(lesson);
        window_make_room_for_stop(context->window, &caption);
    }
    g_autoptr(GArray) indexes = g_array_new(FALSE, FALSE, sizeof(guint));
    for (guint i = 0; i < lesson->stops->len; i++)
        g_array_append_val(indexes, i);
    g_array_sort_with_data(indexes, longest_first, lesson);
    for (guint i = 0; i < MIN(indexes->len, MOST_MEASURED); i++) {
        guint index = g_array_index(indexes, guint, i);
        g_autoptr(Prediction) prediction = prediction_new(lesson->stops->pdata[index], NULL);
        Caption caption = caption_at(lesson, index, prediction);
        window_make_room_for_stop(context->window, &caption);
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
    verdicts_expect(context);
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
    verdicts_init(context);
}
