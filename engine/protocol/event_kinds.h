/* Kinds of event by name. A kind's family is the part before the dot: "gc" for "gc.start". */
#pragma once

#include "engine/protocol/schema/events.h"

#include <stdint.h>

G_STATIC_ASSERT(EVENT_KIND_COUNT <= 64);

static inline uint64_t event_bit(EventKind kind)
{
    return UINT64_C(1) << kind;
}

bool event_is_in_family(EventKind kind, const char *family);
bool event_kinds_share_family(EventKind a, EventKind b);

/* A bit for each kind that is named, or whose family is: "gc.start,loader". Looking for
 * races is slow, so thread.race must be named itself. */
uint64_t event_kinds_named(const char *names);
