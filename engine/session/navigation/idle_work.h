/* What a session does between requests. Mostly it prepares the step back that may come next:
 * forking a large machine takes longer than a frame, and the user's pause between keys hides that.
 */
#pragma once

#include "engine/session/recording/recording.h"

/* Returns as soon as a request comes. FALSE if that request's wake-up has been consumed already, so
 * that the caller must not sleep. */
gboolean idle_work_do(Recording *recording);
