/* What the user does to a run: an action at its newest moment, or running it again. */
#include "engine/session/navigation/breakpoints.h"
#include "engine/session/navigation/handlers.h"

#include <glib/gi18n.h>

/* Gives the leader an action, and keeps it for the replays. */
static AgentReport *give_action(Recording *recording, const Action *action, GError **error)
{
    AgentReport *answer = recording_act(recording, recording->leader, action, error);
    if (answer) {
        UserAction user_action = {.at = recording->newest, .action = MESSAGE_COPY(Action, action)};
        g_array_append_val(recording->actions, user_action);
        recording->leader->actions++;
        g_clear_pointer(&recording->viewer, process_end);
    }
    return answer;
}

Message *serve_action(Navigator *navigator, const Request *request, GError **error)
{
    Recording *recording = navigator->recording;
    if (!recording->leader || recording->ended)
        return refuse(error, SESSION_ERROR_REQUEST, _("The program has ended"));
    if (moment_before(recording_shown(recording), recording->newest))
        return refuse(error, SESSION_ERROR_REQUEST,
                      _("The past cannot be changed. Go to the newest moment, or run again up to "
                        "here"));
    g_autoptr(AgentReport) answer = give_action(recording, &request->action, error);
    if (!answer)
        return NULL;

    /* The engine says what to run to, so that the action's effect shows. */
    g_auto(Search) search;
    search_init(&search, navigator->library);
    if (answer->then) {
        search_add(&search, answer->then, 1);
        search.explain = TRUE;
        if (!travel_forward(recording, &search, MOMENT_NEVER, error))
            return NULL;
    }
    return navigator_arrive(navigator, stop_cause_of(&search), error);
}

static gboolean repeat_actions(Recording *recording, const GArray *actions, Search *search,
                               Moment until, GError **error)
{
    for (guint i = 0; i < actions->len; i++) {
        const UserAction *user_action = &g_array_index(actions, UserAction, i);
        if (!moment_before(user_action->at, until))
            break;
        if (!travel_forward(recording, search, user_action->at, error))
            return FALSE;
        if (search->outcome != OUTCOME_LIMIT)
            return TRUE;
        g_autoptr(AgentReport) answer = give_action(recording, user_action->action, NULL);
        if (!answer) /* this run has gone another way, so the later ones mean nothing */
            break;
    }
    return travel_forward(recording, search, until, error);
}

Message *serve_again(Navigator *navigator, const Request *request, GError **error)
{
    Recording *old = navigator->recording;
    Moment until = recording_shown(navigator->recording);
    Recording *recording = recording_start(navigator->host, error);
    if (!recording)
        return NULL;
    for (guint i = 0; i < old->typed->len; i++) {
        const UserAction *user_action = &g_array_index(old->typed, UserAction, i);
        if (moment_before(user_action->at, until))
            recording_type_later(recording, user_action->text);
    }
    g_autoptr(GArray) actions = g_array_ref(old->actions);
    recording_free(old);
    navigator->recording = recording;
    console_reset(navigator->host->console);
    timeline_summary_reset(navigator->host->summary);
    navigator->host->printed(navigator->host->session);
    breakpoints_reset(navigator->breakpoints);

    g_auto(Search) search;
    search_init(&search, navigator->library);
    gboolean repeated = recording_await_start(recording, error) &&
                        repeat_actions(recording, actions, &search, until, error);
    recording_stop_retyping(recording);
    return repeated ? navigator_arrive(navigator, stop_cause_of(&search), error) : NULL;
}
