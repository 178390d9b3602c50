#include "engine/session/history/match_cache.h"

/* All that decides where a scan matches. */
static GoalRecord *question_of(const Search *search)
{
    g_auto(Arena) scratch = {0};
    GoalRecord question = {.library = search->library};
    for (guint i = 0; i < search->conditions->len; i++) {
        LIST_ADD(&scratch, question.conditions, *search_condition(search, (int)i));
        LIST_ADD(&scratch, question.states,
                 (ConditionState){.needed = search_state(search, (int)i)->needed});
    }
    return MESSAGE_COPY(GoalRecord, &question);
}

void match_cache_keep(MatchCache *match_cache, const Search *search)
{
    match_cache_clear(match_cache);
    *match_cache =
        (MatchCache){question_of(search), message_ref(search->matching), search->scan_end};
}

gboolean match_cache_answers(const MatchCache *match_cache, Search *search)
{
    g_autoptr(GoalRecord) question = question_of(search);
    if (!RECORDS_EQUAL(GoalRecord, match_cache->question, question) ||
        moment_before(match_cache->end, search->scan_end))
        return FALSE;
    const Match *matches = match_cache->report->matches.items;
    for (gsize count = match_cache->report->matches.count; count-- > 0;) {
        Moment moment = matches[count].at;
        if (moment_before(moment, search->scan_end) &&
            search_has_condition(search, matches[count].condition)) {
            search->found = moment;
            search->matched = (int)matches[count].condition;
            search->outcome = OUTCOME_MATCH;
            return TRUE;
        }
    }
    return FALSE;
}

void match_cache_clear(MatchCache *match_cache)
{
    g_clear_pointer(&match_cache->question, message_unref);
    g_clear_pointer(&match_cache->report, message_unref);
}
