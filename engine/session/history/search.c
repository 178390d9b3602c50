#include "engine/session/history/search.h"

#include "engine/protocol/moment_text.h"
#include "engine/protocol/request.h"
#include "engine/session/process/error.h"

#include <glib/gi18n.h>

void search_init(Search *search, gboolean library)
{
    *search = (Search){
        .conditions = g_ptr_array_new_with_free_func(message_unref),
        .states = g_array_new(FALSE, TRUE, sizeof(ConditionState)),
        .library = library,
        .matched = -1,
        .first_seen = MOMENT_NEVER,
    };
}

void search_clear(Search *search)
{
    g_clear_pointer(&search->conditions, g_ptr_array_unref);
    g_clear_pointer(&search->states, g_array_unref);
    g_clear_pointer(&search->matching, message_unref);
}

gboolean search_has_condition(const Search *search, gint64 index)
{
    return index >= 0 && index < search->conditions->len;
}

const ConditionRecord *search_condition(const Search *search, int index)
{
    return search->conditions->pdata[index];
}

ConditionState *search_state(const Search *search, int index)
{
    return &g_array_index(search->states, ConditionState, index);
}

void search_forget(Search *search)
{
    for (guint i = 0; i < search->states->len; i++)
        *search_state(search, i) = (ConditionState){.needed = search_state(search, i)->needed};
    search->matched = -1;
    search->first_seen = MOMENT_NEVER;
}

ConditionState *search_add(Search *search, const ConditionRecord *condition, gint64 needed)
{
    g_ptr_array_add(search->conditions, MESSAGE_COPY(ConditionRecord, condition));
    ConditionState condition_state = {.needed = needed};
    g_array_append_val(search->states, condition_state);
    return search_state(search, search->states->len - 1);
}

void search_add_step(Search *search, const Request *request, const AgentReport *position)
{
    const StepOrigin *origin = !position         ? NULL
                               : search->library ? position->origin
                                                 : position->own_origin;
    request = OR_EMPTY(Request, request);
    ConditionRecord step = {.kind = CONDITION_STEP,
                            .lines = request->granularity == GRANULARITY_LINE &&
                                     request->move != MOVE_OUT};
    /* Before the first bytecode of the outermost method, there is no frame to stay in. */
    gboolean frameless = !origin || (request->back && origin->outermost && origin->pc == 0);
    if (request->move != MOVE_INTO && !frameless) {
        step.thread = origin->thread;
        step.from_depth = origin->depth;
        SET_FIELD(&step, max_depth, request->move == MOVE_OUT ? origin->depth - 1 : origin->depth);
        SET_FIELD(&step, methods, origin->methods);
    }
    ConditionState *condition_state = search_add(search, &step, 1);
    condition_state->thread = origin ? origin->thread : -1;
    condition_state->depth = origin ? origin->depth : 0;
    condition_state->line = origin ? origin->line : -1;
    search->explain = TRUE;
}

gboolean search_add_breakpoint(Search *search, const Breakpoint *breakpoint, gint64 needed)
{
    ConditionRecord condition = {.breakpoint = *breakpoint};
    if (breakpoint->has_line)
        condition.kind = CONDITION_LINE;
    else if (breakpoint->has_pc)
        condition.kind = CONDITION_BYTECODE;
    else if (breakpoint->field)
        condition.kind = CONDITION_WRITE;
    else if (breakpoint->exception)
        condition.kind = CONDITION_EXCEPTION;
    else if (breakpoint->event)
        condition.kind = CONDITION_EVENT;
    else
        return FALSE;
    search_add(search, &condition, needed);
    return TRUE;
}

/* The groups that a pattern captures from the whole of `text`, or NULL. */
static GStrv capture(const char *pattern, const char *text)
{
    g_autoptr(GRegex) regex =
        g_regex_new(pattern, G_REGEX_ANCHORED | G_REGEX_DOLLAR_ENDONLY, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    return g_regex_match(regex, text, 0, &match) ? g_match_info_fetch_all(match) : NULL;
}

static gint64 number(const char *digits)
{
    return digits ? g_ascii_strtoll(digits, NULL, 10) : 0;
}

static gboolean add_place(Search *search, const char *text, const char *condition, gint64 needed)
{
    g_auto(GStrv) line = capture("(.+):(\\d{1,9})$", text);
    g_auto(GStrv) bytecode = capture("(.+)\\.([^.]+)@(\\d{1,5})$", text);
    g_auto(GStrv) event = capture("([a-z]+\\.[a-z_-]+)(?:\\[(.+)\\])?$", text);
    if (!line && !bytecode && !event)
        return FALSE;

    Breakpoint keys = {.condition = condition};
    if (line) {
        keys.source = line[1];
        SET_FIELD(&keys, line, number(line[2]));
    } else if (bytecode) {
        keys.class = bytecode[1];
        keys.method = bytecode[2];
        SET_FIELD(&keys, pc, number(bytecode[3]));
    } else {
        keys.event = event[1];
        keys.about = event[2];
    }
    return search_add_breakpoint(search, &keys, needed);
}

gboolean search_add_moment(Search *search, const char *text, Moment *until, GError **error)
{
    g_auto(GStrv) step = capture("(\\d{1,18})(?:\\.(\\d{1,18}))?$", text);
    const char *keyword = moment_text_find_condition(text);
    g_autofree char *place = g_strchomp(keyword ? g_strndup(text, keyword - text) : g_strdup(text));
    g_auto(GStrv) counted = capture("(.+)#([1-9]\\d{0,17})$", place);
    *until = step ? (Moment){number(step[1]), number(step[2])} : MOMENT_NEVER;
    if (step || g_str_equal(text, "end") ||
        add_place(search, counted ? counted[1] : place,
                  keyword ? keyword + strlen(MOMENT_IF) : NULL, counted ? number(counted[2]) : 1))
        return TRUE;
    g_set_error(error, SESSION_ERROR, SESSION_ERROR_REQUEST,
                _("“%s” is not a moment. Moments look like 1200, 1200.3, Main.java:12#3, "
                  "Chain.push@16, gc.start#2 or end"),
                text);
    return FALSE;
}

GoalRecord search_to_goal(const Search *search, Moment until, Arena *arena)
{
    GoalRecord goal = {
        .until = until,
        .states = {(ConditionState *)search->states->data, search->states->len},
        .explain = search->explain,
        .library = search->library,
        .uninterruptible = search->uninterruptible,
        .trace = search->trace,
        .scan_end = search->scan ? &search->scan_end : NULL,
    };
    for (guint i = 0; i < search->conditions->len; i++)
        LIST_ADD(arena, goal.conditions, *search_condition(search, (int)i));
    return goal;
}

void search_take_stop(Search *search, const AgentReport *stop)
{
    for (guint i = 0; i < MIN(search->states->len, stop->states.count); i++)
        *search_state(search, (int)i) = stop->states.items[i];
    gboolean match = stop->match && search_has_condition(search, stop->match->condition);
    if (match) {
        search->matched = (int)stop->match->condition;
        search->found = stop->match->at;
        MESSAGE_REPLACE(&search->matching, stop);
    }
    if (stop->first_seen)
        search->first_seen = moment_earlier(search->first_seen, *stop->first_seen);

    if (match && !search->scan)
        search->outcome = OUTCOME_MATCH;
    else if (stop->failure)
        search->outcome = OUTCOME_FAULT;
    else if (stop->paused)
        search->outcome = OUTCOME_PAUSE;
    else
        search->outcome = stop->ended ? OUTCOME_END : OUTCOME_LIMIT;
}
