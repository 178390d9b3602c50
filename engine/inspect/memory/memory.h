/* The topics "races" and "memory", which read what engine/memory_model has gathered in a replay. */
#pragma once

#include "engine/inspect/values.h"
#include "engine/memory_model/journal.h"
#include "engine/memory_model/races.h"
#include "engine/protocol/schema/memory.h"

RacesReply inspect_races(const RacesParams *params);
MemoryReply inspect_memory(const MemoryParams *params);
EventRecord inspect_race_event(const Race *race);

/* Their parts. */

enum {
    MAX_SHOWN_VARIABLES = 8
};

/* The journal's entries for a reply's variables, in the same order. */
typedef struct {
    const JournalEntry *entries[MAX_SHOWN_VARIABLES];
    size_t count;
} ShownVariables;

const char *inspect_thread_name_of(uint32_t id);
AccessRecord inspect_access(Access access, bool writes);
OrderingEdge inspect_edge(SyncKind kind, Access from, Access to);
Value inspect_journal_value(const JournalEntry *entry, JournalValue value);
void memory_put_lanes(MemoryReply *reply, const ShownVariables *shown, size_t max_nodes);
