/* The Loaders page: a request for a class climbs the tree of loaders, and the class it finds goes
 * through the phases of its life. These are the page's parts. */
#pragma once

#include "engine/protocol/schema/loaders.h"
#include "ui/pages/page.h"

static inline const LoadersReply *loaders_reply(const View *view)
{
    return VIEW_ANSWER(LoadersReply, view);
}

/* `request` and `class` are the answer's, and may be NULL. */
void add_loader_tree(Scene *scene, Rect rect, View *view, const RequestDetails *request);
void add_class_life(Scene *scene, Rect rect, View *view, const RequestDetails *request,
                    const ClassSummary *class);
double class_life_height(void);

char *explain_loading(const EventRecord *event, const View *view);
/* Why the request was made, in a few words. Free the result. */
char *request_reason(const RequestDetails *request);
/* What a class.init event's cause means, in a few words. Free the result. */
char *initialisation_reason(const char *cause);
/* A path entry or a class's source, short enough for a label. Free the result. */
char *place_title(const char *place);
