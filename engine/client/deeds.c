/* What the user does to a run: an action at its newest moment, or running it again. */
#include "engine/client/breakpoints.h"
#include "engine/client/verbs.h"

#include <glib/gi18n.h>

/* Gives the leader an action, and keeps it for the replays. */
static GVariant *give_action(Run *run, GVariant *action, GError **error)
{
    GVariant *answer = run_ask(run, run->leader, action, error);
    if (answer) {
        Deed deed = {.at = run->newest, .action = g_variant_ref(action)};
        g_array_append_val(run->actions, deed);
        run->leader->actions++;
        g_clear_pointer(&run->viewer, process_end);
    }
    return answer;
}

GVariant *serve_action(Navigator *navigator, GVariant *request, GError **error)
{
    Run *run = navigator->run;
    if (!run->leader || run->ended)
        return refuse(error, SESSION_ERROR_REQUEST, _("The program has ended"));
    if (moment_before(run_shown(run), run->newest))
        return refuse(error, SESSION_ERROR_REQUEST,
                      _("The past cannot be changed. Go to the newest moment, or run again up to "
                        "here"));
    g_autoptr(GVariant) answer = give_action(run, request, error);
    if (!answer)
        return NULL;

    /* The engine says what to run to, so that the action's effect shows. */
    g_autoptr(GVariant) then = record_get(answer, "then");
    g_auto(Search) search;
    search_init(&search, navigator->library);
    if (then) {
        search_add(&search, record_int(then, "kind", 0), then, 1);
        search.explain = TRUE;
        if (!travel_forward(run, &search, MOMENT_NEVER, error))
            return NULL;
    }
    return navigator_arrive(navigator, arrival_of(&search), error);
}

static gboolean repeat_actions(Run *run, const GArray *actions, Search *search, Moment until,
                               GError **error)
{
    for (guint i = 0; i < actions->len; i++) {
        const Deed *deed = &g_array_index(actions, Deed, i);
        if (!moment_before(deed->at, until))
            break;
        if (!travel_forward(run, search, deed->at, error))
            return FALSE;
        if (search->outcome != OUTCOME_LIMIT)
            return TRUE;
        g_autoptr(GVariant) answer = give_action(run, deed->action, NULL);
        if (!answer) /* this run has gone another way, so the later ones mean nothing */
            break;
    }
    return travel_forward(run, search, until, error);
}

GVariant *serve_again(Navigator *navigator, GVariant *request, GError **error)
{
    Run *old = navigator->run;
    Moment until = run_shown(navigator->run);
    Run *run = run_start(navigator->host, error);
    if (!run)
        return NULL;
    for (guint i = 0; i < old->typed->len; i++) {
        const Deed *deed = &g_array_index(old->typed, Deed, i);
        if (moment_before(deed->at, until))
            run_type_later(run, deed->text);
    }
    g_autoptr(GArray) actions = g_array_ref(old->actions);
    run_free(old);
    navigator->run = run;
    console_reset(navigator->host->console);
    chronicle_reset(navigator->host->chronicle);
    navigator->host->printed(navigator->host->session);
    breakpoints_reset(navigator->breakpoints);

    g_auto(Search) search;
    search_init(&search, navigator->library);
    gboolean repeated =
        run_await_start(run, error) && repeat_actions(run, actions, &search, until, error);
    run_stop_retyping(run);
    return repeated ? navigator_arrive(navigator, arrival_of(&search), error) : NULL;
}
