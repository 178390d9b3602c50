/*
 * The coarse story of a run, for the timeline: marks at notable events, and the heap's curve. It
 * stays small by merging neighbours, since a replay can find any detail again. The session's
 * thread writes it and the window reads it.
 */
#pragma once

#include "engine/client/moment.h"

typedef struct Chronicle Chronicle;

Chronicle *chronicle_new(void);
void chronicle_free(Chronicle *chronicle);
void chronicle_reset(Chronicle *chronicle);

/* Takes the "marks", "heap" and "stretches" of one of the leader's messages. */
void chronicle_add(Chronicle *chronicle, GVariant *message);

void chronicle_set_span(Chronicle *chronicle, gint64 oldest, gint64 newest, gboolean ended,
                        gint64 history_bytes);

GVariant *chronicle_summarise(Chronicle *chronicle, gint64 from, gint64 to, int bins,
                              gboolean folded);
