/* What collecting has cost: pauses, work and memory, for one run or for several on the same scales.
 */
#pragma once

#include "engine/protocol/schema/costs.h"
#include "ui/view/view.h"

typedef struct {
    const char *collector;
    const CostsReply *costs;
    const char *progress;   /* while it has not ended: "running…" */
    const char *failure;    /* why it ended badly; it is then best at nothing */
    const char *pause_link; /* a pause's number follows it */
} CostsRow;

void add_costs(Scene *scene, Rect rect, View *view, const CostsRow *rows, gsize count);
