/* What a run does between requests. Mostly it prepares the step back that may come next: forking a
 * large machine takes longer than a frame, and the user's pause between keys hides that. */
#pragma once

#include "engine/session/recording/recording.h"

/* Returns as soon as there is a request; FALSE if it has heard of one, so that nobody may sleep. */
gboolean idle_work_do(Recording *recording);
