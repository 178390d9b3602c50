/*
 * A summary of a run, for the timeline: marks at notable events, and the heap's curve. It
 * stays small by merging neighbours, since a replay can find any detail again. The session's
 * thread writes it and the window reads it.
 */
#pragma once

#include "engine/protocol/moment.h"
#include "engine/protocol/schema/agent.h"

typedef struct TimelineSummary TimelineSummary;

TimelineSummary *timeline_summary_new(void);
void timeline_summary_free(TimelineSummary *summary);
void timeline_summary_reset(TimelineSummary *summary);

/* Takes the marks, samples and spans of one of the leader's reports. */
void timeline_summary_add(TimelineSummary *summary, const AgentReport *report);

void timeline_summary_set_span(TimelineSummary *summary, gint64 oldest, gint64 newest,
                               gboolean ended, gint64 history_bytes);

Timeline *timeline_summary_read(TimelineSummary *summary, gint64 from, gint64 to, int bins,
                                gboolean folded);
