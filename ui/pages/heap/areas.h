/* The parts of the Heap page. Each draws from view->answer, the reply of the topic "heap". */
#pragma once

#include "engine/protocol/schema/heap.h"
#include "ui/pages/graph/values.h"
#include "ui/pages/page.h"

enum {
    PILL_HEIGHT = 22
};

static inline const HeapReply *heap_reply(const View *view)
{
    return VIEW_ANSWER(HeapReply, view);
}

/* A line of small, dim text. */
static inline void add_note(Scene *scene, Rect rect, Align align, const char *text)
{
    scene_text(scene, NULL, rect, STYLE(.fill = COLOUR_DIM, .font = FONT_SMALL, .align = align),
               text)
        ->tooltip = text;
}

void add_phase_strip(Scene *scene, Rect rect, const View *view);
/* "Minor collection [GC(0)]", from a record with `collection` and `log_id`. */
char *numbered_collection_title(const CollectionRecord *collection);

/* "Old 12" */
const char *region_title(Scene *scene, const char *role, gint64 index);
void add_memory_area(Scene *scene, Rect rect, View *view);
void add_memory_legend(Scene *scene, Rect line, const View *view, bool has_bare_ages);
/* Zooms about the address under the point. Returns false if there is none. */
bool memory_zoom_at(View *view, Point point, double factor);
/* A length of 0 shows the whole heap. */
void memory_zoom_to(View *view, gint64 from, gint64 length);

#define HEAP_GRAPH "heap.graph"
void add_objects_tab(Scene *scene, Rect rect, View *view);
void add_charts_tab(Scene *scene, Rect rect, View *view);
void add_census_tab(Scene *scene, Rect rect, View *view);
/* Deals with LINK_CARDS. */
bool cards_activate(View *view, const char *link);

void add_details_area(Scene *scene, Rect rect, View *view);
/* Cuts what it takes off the top of `rest`, and folds the middle of a chain that would not fit. */
void add_chain(Scene *scene, Rect *rest, const ObjectDetails *object);
/* "static field" */
const char *root_kind_title(RootSort root);
/* "main: head" or "main: slot 3"; NULL for a root that has no name. */
const char *root_name_text(Scene *scene, const RootRecord *root);

bool heap_is_sketch(const Message *answer);
Message *fill_in_sketch(const View *view, const Message *sketch, const Message *earlier);
/* Says that what is reachable is not known for this moment; NULL if it is. */
const char *sketch_note(const View *view);

char *explain_collector(const EventRecord *event, const View *view);
