/* The words for what exploring has found. Free each result. */
#pragma once

#include "engine/protocol/schema/explore.h"

/* One line: what went wrong, or else the part of the output in which the outcomes differ.
 * `outcome` is an item of `all`. */
char *outcome_title(const Outcome *outcome, OutcomeList all);
/* Where its threads were, and what it takes besides a schedule. It may be empty. */
char *outcome_note(const Outcome *outcome);
/* The end of its output. */
char *outcome_excerpt(const Outcome *outcome);
char *forced_switch_text(const ForcedSwitch *forced);

/* How many runs were tried. It never says that the program is right. */
char *explore_conclusion(const ExploreSummary *summary);
