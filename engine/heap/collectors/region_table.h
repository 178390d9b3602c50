/* The regions of G1 and ZGC: spaces of one size, each with a role for the time being.
 * The heap grows by adding regions at its end.
 *
 * An object of half a region or more is humongous. It has a row of regions to itself and never
 * moves; the first region's top lies at the object's end, and the others look empty.
 *
 * A region's remembered set lists the cards of old regions that refer into it, so that it can be
 * collected without reading the rest of the heap. */
#pragma once

#include "engine/heap/collector.h"
#include "engine/protocol/schema/collectors.h"

typedef enum {
    REGION_EDEN,
    REGION_SURVIVOR,
    REGION_OLD,
    REGION_HUMONGOUS,
    REGION_FREE,
    REGION_ROLES,
    /* `zgc` calls its regions pages, and has only these beside the free ones. */
    REGION_SMALL = REGION_EDEN,
    REGION_LARGE = REGION_HUMONGOUS,
} RegionRole;

void regions_init(HeapSizes sizes);
void regions_init_pages(HeapSizes sizes);
size_t region_size(void);
RegionRole region_role(const Space *region);
size_t regions_with_role(RegionRole role);
/* The free regions, and those that the heap may yet add. */
size_t regions_obtainable(void);
/* What the last marking made of an old region. */
RegionReason region_verdict(const Space *region);
void region_set_verdict(Space *region, RegionReason verdict);
int regions_summarize(SpaceUsage spaces[MAX_SPACES]);

/* Adds regions until there are `count`, or the heap is at its largest. */
void regions_grow_to(size_t count);
/* Whether regions_claim() would succeed, if it may grow. */
bool regions_have_row(size_t count);
/* The first of `count` free regions in a row, now with this role; or NULL. */
Space *regions_claim(RegionRole role, size_t count, bool may_grow);
void region_assign(Space *region, RegionRole role);
/* Frees a region, and the rest of its row if it starts a humongous object. */
void region_release(Space *region);

void remembered_set_add(HeapSlot *cell);
bool remembered_set_has(HeapSlot *cell);
bool remembered_set_lists(const Space *region, const void *address);
size_t remembered_set_size(const Space *region);
void remembered_set_forget(const Space *region);
/* Makes dirty the cards that it lists, and forgets them. */
void remembered_set_replay(const Space *region);
