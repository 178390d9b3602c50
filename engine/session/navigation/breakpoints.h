/*
 * Breakpoints, as conditions of a search. One with a hit count names a single moment of the run,
 * which is found by counting its hits through history, once.
 */
#pragma once

#include "engine/session/navigation/travel.h"

GArray *breakpoints_new(void);
gboolean breakpoints_set(GArray *breakpoints, BreakpointList list, GError **error);

/* Forgets the counting, for a new run. */
void breakpoints_reset(GArray *breakpoints);

/* Counts hits up to the newest moment. */
gboolean breakpoints_count(GArray *breakpoints, Recording *recording, GError **error);

/* Makes the breakpoints a search's first conditions. Those with a hit count do not stop it yet. */
void breakpoints_add_to(const GArray *breakpoints, Search *search);

/* Lets them stop it, as it goes live. */
void breakpoints_arm(const GArray *breakpoints, Search *search);

/* After that live search. */
void breakpoints_take_counts(GArray *breakpoints, const Search *search, Moment newest);

/* The counted breakpoint nearest to `now` on the way to `moment`, which it then sets; or -1. */
int breakpoints_nearest(const GArray *breakpoints, Moment now, gboolean back, Moment *moment);
