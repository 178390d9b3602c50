/* The table of an exploration's outcomes. Of the runs that share one, it keeps only the simplest.
 * Which that is does not depend on the order in which their reports came. */
#pragma once

#include "engine/protocol/schema/explore.h"

typedef struct {
    RunReport *example;
    gint64 count;
    gint64 first_run;
    bool is_reduced, is_unrepeatable;
} OutcomeGroup;

typedef struct {
    GHashTable *by_signature;
    gint64 runs;
    gint64 unlisted; /* runs whose outcome there was no room for */
} OutcomeTable;

void outcome_table_init(OutcomeTable *table);
void outcome_table_clear(OutcomeTable *table);
void outcome_table_add(OutcomeTable *table, const RunReport *report);

/* Of OutcomeGroup, which it does not own: whatever went wrong first, then the most frequent. */
GPtrArray *outcome_table_sorted(const OutcomeTable *table);

/* Whether `a` is easier to follow: it needs nothing unusual, and has fewer switches. */
bool run_is_simpler(const RunReport *a, const RunReport *b);
/* Whether it threw, hung or never ended. */
bool run_went_wrong(const RunReport *report);
