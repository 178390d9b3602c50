/* Filling a view. Once it has the overview of a moment, it needs the bytecode of the frame on show,
 * what the last line did, a tool's text, the page's own answer, and the timeline. The window asks
 * for them without waiting:
 *
 *     Filling filling = {view, page};
 *     while ((query = filling_next_query(&filling)))
 *         filling_take(&filling, the reply, whenever it comes);
 *     view_read_timeline(view, session);
 */
#pragma once

#include "ui/pages/page.h"

typedef struct {
    View *view;
    const Page *page;
    enum {
        FILLING_NOTHING_YET,
        FILLING_CODE,
        FILLING_STATEMENT,
        FILLING_TOOL,
        FILLING_ANSWER,
    } part; /* what the latest query was for */
} Filling;

/* NULL when no more is needed. */
Request *filling_next_query(Filling *filling);
/* `reply` is NULL if the query failed. */
void filling_take(const Filling *filling, const Message *reply);

/* The overview of the session's moment, as this page and the view's settings call for. */
bool fill_overview(View *view, const Page *page, Session *session, GError **error);

/* All the rest, waiting for each reply. */
bool fill_view(View *view, const Page *page, Session *session, GError **error);
