/* What the last search backwards passed on its way. The next step back usually asks the same
 * question a little earlier, and finds its answer here without a replay. */
#pragma once

#include "engine/session/history/search.h"

typedef struct {
    GoalRecord *question; /* NULL while the cache is empty */
    AgentReport *report;  /* its `matches` are all from the first of them until `end` */
    Moment end;
} MatchCache;

/* For a scan that has found its match. */
void match_cache_keep(MatchCache *match_cache, const Search *search);

/* Finishes a scan (search.h) without a replay, if the cache holds its last match. */
gboolean match_cache_answers(const MatchCache *match_cache, Search *search);

void match_cache_clear(MatchCache *match_cache);
