#include "app/desktop/lessons/verdicts.h"

#include "app/questions/prediction.h"
#include "engine/protocol/moment.h"

#include <glib/gi18n.h>

typedef struct {
    GCancellable *expected; /* NULL unless a verdict is to come */
    Moment arrival;
    char *answer;      /* the latest, or NULL */
    guint judged_stop; /* where it is judged */
} Verdicts;

static Verdicts *verdicts_of(WindowContext *context)
{
    return g_object_get_data(G_OBJECT(context), "verdicts");
}

static void cancel(Verdicts *verdicts)
{
    g_cancellable_cancel(verdicts->expected);
    g_clear_object(&verdicts->expected);
}

static void verdicts_free(gpointer data)
{
    Verdicts *verdicts = data;
    cancel(verdicts);
    g_free(verdicts->answer);
    g_free(verdicts);
}

void verdicts_forget(WindowContext *context)
{
    cancel(verdicts_of(context));
}

void verdicts_expect(WindowContext *context)
{
    Verdicts *verdicts = verdicts_of(context);
    cancel(verdicts);
    if (verdicts->judged_stop != context->stop)
        g_clear_pointer(&verdicts->answer, g_free);
    if (prediction_answered_at(context->lesson, context->stop))
        verdicts->expected = g_cancellable_new();
}

static void show_verdict(Window *window, const Prediction *prediction, const char *answer)
{
    if (!answer || !prediction->pattern) {
        window_show_verdict(window, VERDICT_NEUTRAL, prediction->told);
    } else if (answer_matches(prediction->pattern, answer)) {
        window_show_verdict(window, VERDICT_RIGHT, prediction->right);
    } else {
        g_autofree char *text = g_strdup_printf(_("You answered “%s”, but the machine says: %s."),
                                                answer, prediction->fact);
        window_show_verdict(window, VERDICT_WRONG, text);
    }
}

static void on_read(GObject *session, GAsyncResult *result, gpointer data)
{
    /* There is none after cancelling, when the context may be gone. */
    g_autoptr(Reading) reading = g_task_propagate_pointer(G_TASK(result), NULL);
    if (!reading)
        return;
    WindowContext *context = data;
    Verdicts *verdicts = verdicts_of(context);
    if (!moment_equal(reading->at, verdicts->arrival))
        return;
    g_autoptr(Prediction) prediction =
        prediction_new(context->lesson->stops->pdata[context->stop - 1], reading);
    g_autofree char *answer = g_steal_pointer(&verdicts->answer);
    show_verdict(context->window, prediction, answer);
}

static void read_in_thread(GTask *task, gpointer session, gpointer subject,
                           GCancellable *cancellable)
{
    g_task_return_pointer(task, subject_read(session, subject, NULL), (GDestroyNotify)reading_free);
}

static void on_visited(WindowContext *context, const Overview *overview, Player *player)
{
    Verdicts *verdicts = verdicts_of(context);
    if (!verdicts->expected)
        return;
    verdicts->arrival = overview->at;
    g_autoptr(GTask) task =
        g_task_new(player_get_session(player), verdicts->expected, on_read, context);
    g_task_set_task_data(task, g_strdup(prediction_answered_at(context->lesson, context->stop)),
                         g_free);
    g_task_run_in_thread(task, read_in_thread);
}

static void on_answer(GSimpleAction *action, GVariant *answer, gpointer data)
{
    WindowContext *context = data;
    if (!context->lesson || context_awaits_start(context) ||
        !prediction_answered_at(context->lesson, context->stop + 1))
        return;
    Verdicts *verdicts = verdicts_of(context);
    g_free(verdicts->answer);
    verdicts->answer = g_variant_dup_string(answer, NULL);
    verdicts->judged_stop = context->stop + 1;
    g_action_group_activate_action(G_ACTION_GROUP(context->window), "next-stop", NULL);
}

void verdicts_init(WindowContext *context)
{
    g_object_set_data_full(G_OBJECT(context), "verdicts", g_new0(Verdicts, 1), verdicts_free);
    context_add_actions(
        context, &(GActionEntry){.name = "answer", .activate = on_answer, .parameter_type = "s"},
        1);
    g_signal_connect_object(context->player, "visited", G_CALLBACK(on_visited), context,
                            G_CONNECT_SWAPPED);
}
