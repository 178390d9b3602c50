#include "engine/session/history/match_cache.h"

/* All that decides where a scan matches. */
static GVariant *question_of(const Search *search)
{
    RecordList parts = RECORD_LIST_INIT;
    record_list_add(&parts, g_variant_new_boolean(search->library));
    for (guint i = 0; i < search->conditions->len; i++) {
        record_list_add(&parts, search->conditions->pdata[i]);
        record_list_add(&parts, g_variant_new_int64(search_state(search, (int)i)->needed));
    }
    return g_variant_ref_sink(g_variant_builder_end(&parts));
}

void match_cache_keep(MatchCache *match_cache, const Search *search)
{
    match_cache_clear(match_cache);
    *match_cache =
        (MatchCache){question_of(search), g_variant_ref(search->matches), search->scan_end};
}

gboolean match_cache_answers(const MatchCache *match_cache, Search *search)
{
    g_autoptr(GVariant) question = question_of(search);
    if (!match_cache->question || moment_before(match_cache->end, search->scan_end) ||
        !g_variant_equal(match_cache->question, question))
        return FALSE;
    gsize count;
    const Match *matches = g_variant_get_fixed_array(match_cache->matches, &count, sizeof(Match));
    while (count-- > 0) {
        Moment moment = {matches[count].step, matches[count].substep};
        if (moment_before(moment, search->scan_end)) {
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
    g_clear_pointer(&match_cache->question, g_variant_unref);
    g_clear_pointer(&match_cache->matches, g_variant_unref);
}
