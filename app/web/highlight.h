/* Java source as coloured runs of text, for the web page. */
#pragma once

#include <glib.h>

/* Adds an array of lines. A line is an array of runs, and a run is [kind, text], where the kind is
 * "", "comment", "literal" or "keyword". */
void highlight_add_lines(GString *json, const char *key, const char *const *lines);
