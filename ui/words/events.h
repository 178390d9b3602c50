/* Words for the work that the machine does inside a bytecode. */
#pragma once

#include "engine/protocol/schema/overview.h"

/* The general sentence for an event. A page may have a better one: see Page::explain. */
char *explain_event(const EventRecord *event);

/* A gap in a sentence's template (template.h) names a field of the event. These give that field if
 * the event has it and it is of this type, and otherwise NULL. */
const char *event_gap_text(const EventRecord *event, const char *gap);
const gint64 *event_gap_number(const EventRecord *event, const char *gap);

/* "Node #7", or NULL if the event is about no object. Free it. */
char *event_object_title(const EventRecord *event);
