/* The top floor of the queries: the table of topics, and the overview, which draws on the rest. */
#pragma once

#include <glib.h>

/* The answer, with the moment and its labels; {error} for an unknown topic. It is floating. */
GVariant *inspect_topic(const char *name, GVariant *params);

/* Forgets what queries have learnt about this moment. */
void inspect_move_on(void);

GVariant *inspect_overview(GVariant *params);
