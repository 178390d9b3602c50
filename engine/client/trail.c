#include "engine/client/trail.h"

/* All that decides where a scan matches. */
static GVariant *question_of(const Search *search)
{
    RecordList parts = RECORD_LIST_INIT;
    record_list_add(&parts, g_variant_new_boolean(search->library));
    for (guint i = 0; i < search->conditions->len; i++) {
        record_list_add(&parts, search->conditions->pdata[i]);
        record_list_add(&parts, g_variant_new_int64(search_tally(search, (int)i)->needed));
    }
    return g_variant_ref_sink(g_variant_builder_end(&parts));
}

void trail_keep(Trail *trail, const Search *search)
{
    trail_clear(trail);
    *trail = (Trail){question_of(search), g_variant_ref(search->trail), search->scan_end};
}

gboolean trail_answers(const Trail *trail, Search *search)
{
    g_autoptr(GVariant) question = question_of(search);
    if (!trail->question || moment_before(trail->end, search->scan_end) ||
        !g_variant_equal(trail->question, question))
        return FALSE;
    gsize count;
    const Match *matches = g_variant_get_fixed_array(trail->matches, &count, sizeof(Match));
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

void trail_clear(Trail *trail)
{
    g_clear_pointer(&trail->question, g_variant_unref);
    g_clear_pointer(&trail->matches, g_variant_unref);
}
