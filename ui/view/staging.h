/* What a lesson's stop keeps of a view: a selector, "LINK?KEY=VALUE&KEY=VALUE", in which every part
 * is optional. Both directions may need the engine, so each has a query whose reply is `paths`. */
#pragma once

#include "engine/protocol/schema/heap.h"
#include "ui/view/view.h"

/* NULL if the selector names no object by its path. */
Request *staging_query(const char *selector);
/* Undoes the settings of the stop before, and the user's own. `paths` may be NULL. */
void view_apply_selector(View *view, const char *selector, const PathsReply *paths);

Request *bookmark_query(const View *view);
/* The selector for what this page shows now, or NULL if there is nothing to keep. */
char *view_bookmark(const View *view, const char *page, const PathsReply *paths);
