/* A long list travels as the few rows that are on screen. A query names them with a
 * RowWindow, and both ends work out the same rows from it. */
#pragma once

#include "engine/protocol/schema/classes.h"

enum {
    LEAST_ROWS_SENT = 80, /* more than most windows show, so a resize needs no new query */
    MOST_ROWS_SENT = 400, /* more than the largest export shows */
};

/* The first row to show. With `follow`, the list moves just enough to show row `current`, unless
 * that is -1. */
static inline gint64 rows_first(const RowWindow *window, gint64 total, gint64 current)
{
    gint64 first = window->first;
    gint64 visible = MAX(window->visible, 1);
    if (current >= 0 && window->follow && (current < first || current >= first + visible))
        first = current - visible / 3;
    return CLAMP(first, 0, MAX(total - visible, 0));
}
