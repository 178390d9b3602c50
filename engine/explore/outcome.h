/* Watches one explored run: what it prints, what it throws and how it ends. At its end, or at its
 * limit, or just before a side effect, it sends the report and ends the process. */
#pragma once

#include "engine/protocol/schema/explore.h"

/* Call before the boot. Forks inherit what has been seen until then. */
void outcome_watch(const ExploreSetup *setup);
/* In a fresh fork: its number and limits. */
void outcome_begin_run(const RunOrder *order);

/* On behalf of a fork that died without a word. */
void outcome_send_failure(const RunOrder *order, const char *failure);
