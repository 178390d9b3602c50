/* The object graph: the program's objects, drawn as a textbook would draw them.
 *
 * It finds lists, trees, grids, tables and hash buckets from the references that are there, gives
 * each its own kind of figure, and takes the most detail at which the whole fits its viewport. An
 * object's shape has the id and link "object:7"; a field or element "object:7/next", "object:7/3".
 * model.h describes the stages. */
#pragma once

#include "ui/scene/parts.h"
#include "ui/view/changes.h"

typedef struct Graph Graph;

typedef enum {
    GRAPH_SHAPES,     /* strings, boxes and small records are written in place */
    GRAPH_REFERENCES, /* each is an object, with an arrow to it */
    GRAPH_REFERENCES_IF_ROOM,
} GraphStyle;

typedef struct {
    const char *id; /* of the viewport, and of the history of where things stand */
    GraphRecord objects;
    GraphStyle style;
    bool is_main_subject;   /* it may be enlarged, and its variables are always tags */
    bool shows_garbage;     /* otherwise an object is shown only just after it has died */
    bool keeps_room;        /* in a smaller rectangle it scrolls, and is not fitted anew */
    const Changes *changes; /* or NULL */
    gint64 reveal;          /* the object to scroll to; by default what changed or is selected */
    const char *find;       /* text to mark wherever it appears, or NULL */
    int find_number;        /* which of its matches to scroll to */

    /* Optional: adjusts the look of each object's card or label. */
    void (*decorate)(Scene *scene, const ObjectRecord *object, Card *card, gpointer data);
    gpointer data;
} GraphOptions;

/* The result answers the questions below, for as long as the scene lives. */
Graph *add_object_graph(Scene *scene, Rect rect, View *view, GraphOptions options);
void graph_free(Graph *graph);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Graph, graph_free)

/* A value in the picture's own words: 7, "text", Node 60. */
const char *graph_value_text(const Graph *graph, Value value);

/* Whether the variables that refer to objects are tags, so that they need no arrows. */
bool graph_has_tags(const Graph *graph);
bool graph_is_empty(const Graph *graph);
/* Whether the object is a card or a row, with each of its fields. */
bool graph_shows_fields(const Graph *graph, gint64 object);
bool graph_is_container(const Graph *graph, gint64 object);
gint64 graph_count_found(const Graph *graph);
