/* The sentence under the picture, which says what has just happened, with its real values. */
#pragma once

#include "ui/pages/view.h"

char *explain_moment(const View *view);

/* The general sentence for an event. A page may have a better one: see Page::explain. */
char *explain_event(GVariant *event, GVariant *overview);
