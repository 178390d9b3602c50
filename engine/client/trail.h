/* What the last search backwards passed on its way. The next step back usually asks the same
 * question a little earlier, and finds its answer here without a replay. */
#pragma once

#include "engine/client/search.h"

typedef struct {
    GVariant *question; /* NULL if there is no trail */
    GVariant *matches;  /* of Match: all from the first of them until `end` */
    Moment end;
} Trail;

/* For a scan that has found its match. */
void trail_keep(Trail *trail, const Search *search);

/* Settles a scan, if the trail holds its last match. */
gboolean trail_answers(const Trail *trail, Search *search);

void trail_clear(Trail *trail);
