/* The heap as jstat has it, whatever the collector: Eden, two survivor spaces and an old space. A
 * heap without generations is all old space, as HotSpot reports ZGC's. */
#pragma once

#include "engine/heap/pause_totals.h"

typedef struct {
    SpaceUsage eden, survivors[2], old;
} JstatSpaces;

JstatSpaces jstat_spaces(const HeapUsage *usage);
