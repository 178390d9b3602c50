/*
 * Questions about the run as a whole are answered by tracers: replays that keep a log
 * (engine/debug_agent/tracers). Each is started by its first query and then kept, so that a later
 * query only has to take it a little further. A hurried query takes it as far as it gets in a
 * frame's time, which gives progress, and lets steps through meanwhile.
 */
#pragma once

#include "engine/session/navigation/navigator.h"

bool tracers_answer_topic(const char *topic);
Message *serve_tracer_query(Navigator *navigator, const Request *request, GError **error);

/* Has the copy made that a tracer would need for a step back, without waiting for it. */
void tracers_keep_spares(Recording *recording);

Message *serve_last_change(Navigator *navigator, const Request *request, GError **error);

/* Finds the moment just after the `number`th race, from 1, running the program further if need be.
 * `field` may be NULL, or say which races count. The search's outcome says whether there is one. */
gboolean tracers_find_race(Recording *recording, Search *search, const char *field, gint64 number,
                           GError **error);
