/* What the numbers and words in a line of the collector's log mean. */
#pragma once

#include "engine/protocol/schema/gc_log.h"

#include <stdbool.h>

/* Whether the two tell of one thing, as the three sizes in "6144K->0K(9216K)" do. */
bool log_terms_belong_together(const LogTerm *first, const LogTerm *next);

/* A sentence for `count` terms of the line that belong together. */
char *explain_log_terms(const LogLine *line, const LogTerm *terms, gsize count);
