#include "engine/session/explore/outcomes.h"

/* This bounds memory, however many runs there are. What went wrong may take as many places again.
 */
enum {
    MAX_OUTCOMES = 1000,
};

static void group_free(gpointer data)
{
    OutcomeGroup *group = data;
    message_unref(group->example);
    g_free(group);
}

void outcome_table_init(OutcomeTable *table)
{
    *table = (OutcomeTable){.by_signature =
                                g_hash_table_new_full(g_str_hash, g_str_equal, g_free, group_free)};
}

void outcome_table_clear(OutcomeTable *table)
{
    g_clear_pointer(&table->by_signature, g_hash_table_unref);
}

bool run_went_wrong(const RunReport *report)
{
    return report->outcome.exception ||
           (report->outcome.ending != ENDING_EXIT && report->outcome.ending != ENDING_IDLE);
}

static gint64 count_of(const char *text, char letter)
{
    gint64 count = 0;
    for (; *text; text++)
        count += *text == letter;
    return count;
}

static int compare_simplicity(const RunReport *a, const RunReport *b)
{
    gint64 costs[2][4];
    for (int i = 0; i < 2; i++) {
        const RunReport *report = i ? b : a;
        const Outcome *outcome = &report->outcome;
        costs[i][0] = outcome->stale_reads * 4 + outcome->spurious_wakeups * 2 + outcome->delays;
        costs[i][1] = report->is_cut_short ? 0 : outcome->switches;
        costs[i][2] = count_of(report->schedule, ':');
        /* A switch inside the library is hard to follow, and may be elsewhere in another JDK. */
        costs[i][3] = count_of(report->schedule, '+');
    }
    for (gsize k = 0; k < G_N_ELEMENTS(costs[0]); k++)
        if (costs[0][k] != costs[1][k])
            return costs[0][k] < costs[1][k] ? -1 : 1;
    return 0;
}

bool run_is_simpler(const RunReport *a, const RunReport *b)
{
    return compare_simplicity(a, b) < 0;
}

void outcome_table_add(OutcomeTable *table, const RunReport *report)
{
    table->runs++;
    OutcomeGroup *group = g_hash_table_lookup(table->by_signature, report->signature);
    if (!group) {
        if (g_hash_table_size(table->by_signature) >=
            MAX_OUTCOMES * (run_went_wrong(report) ? 2U : 1)) {
            table->unlisted++;
            return;
        }
        group = g_new(OutcomeGroup, 1);
        *group = (OutcomeGroup){message_ref(report), .first_run = report->number};
        g_hash_table_insert(table->by_signature, g_strdup(report->signature), group);
    }
    group->count++;
    group->first_run = MIN(group->first_run, report->number);
    int order = compare_simplicity(report, group->example);
    if (order < 0 ||
        (order == 0 && !group->is_reduced && report->number < group->example->number)) {
        MESSAGE_REPLACE(&group->example, report);
        group->is_reduced = false;
    }
}

static int compare_groups(gconstpointer a, gconstpointer b)
{
    const OutcomeGroup *x = *(OutcomeGroup *const *)a, *y = *(OutcomeGroup *const *)b;
    if (run_went_wrong(x->example) != run_went_wrong(y->example))
        return run_went_wrong(x->example) ? -1 : 1;
    if (x->count != y->count)
        return x->count > y->count ? -1 : 1;
    return x->first_run < y->first_run ? -1 : 1;
}

GPtrArray *outcome_table_sorted(const OutcomeTable *table)
{
    GPtrArray *groups = g_ptr_array_new();
    GHashTableIter each;
    g_hash_table_iter_init(&each, table->by_signature);
    for (gpointer group; g_hash_table_iter_next(&each, NULL, &group);)
        g_ptr_array_add(groups, group);
    g_ptr_array_sort(groups, compare_groups);
    return groups;
}
