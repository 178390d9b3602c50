/* Words for the work that the machine does inside a bytecode. */
#pragma once

#include <glib.h>

/* The general sentence for an event. A page may have a better one: see Page::explain. */
char *explain_event(GVariant *event, GVariant *overview);
