/* Reducing a run: leave choices out of its schedule for as long as the outcome stays the same and
 * the run gets simpler, first in large blocks and then one by one (Zeller's delta debugging). */
#pragma once

#include "engine/session/explore/outcomes.h"
#include "engine/session/explore/workers.h"

/* Replaces the group's example by simpler ones. `limits` is an order to take the limits from. Each
 * run that it tries is taken off `*budget`. False with an error; the group is valid even then. */
bool reduce_example(OutcomeGroup *group, Workers *workers, const RunOrder *limits, gint64 *budget,
                    GCancellable *cancellable, GError **error);
