/* What the console shows at each step of a web page. */
#pragma once

#include "engine/session/session.h"

/* Appends the end of the console as an element of a JSON array, unless `*next_chunk` says that it
 * is as at the last call. Returns whether it did. Start `*next_chunk` at -1. */
gboolean transcript_add(GString *json, Session *session, const Overview *overview,
                        gint64 *next_chunk);
