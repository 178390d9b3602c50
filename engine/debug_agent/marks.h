/* What the leader tells the timeline as it goes: a mark for each notable event, and samples of the
 * heap's size. A flood of one kind becomes a count. */
#pragma once

#include "engine/model/event.h"
#include "engine/protocol/record.h"

uint64_t marks_events(void);
void marks_hear(const Event *event);
void marks_sample_heap(void);

/* Puts "marks" and "heap": all since the last call. */
void marks_take(Record *record);
