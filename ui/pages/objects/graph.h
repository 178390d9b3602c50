/* The object graph: a card for each object and an arrow for each reference, in a viewport that
 * scrolls. Cards have the ids and links "object:7"; rows and cells "object:7/next", "object:7/3".
 */
#pragma once

#include "ui/scene/parts.h"
#include "ui/view/changes.h"

typedef struct {
    const char *id; /* of the viewport, and of the memory of where each object stands */
    ObjectRecordList objects;
    const Changes *changes; /* or NULL */
    const char *reveal;     /* the id to scroll to; by default what changed or is selected */

    /* Optional: adjusts each card before it is added. */
    void (*decorate)(Scene *scene, const ObjectRecord *object, Card *card, gpointer data);
    gpointer data;
} ObjectGraph;

void add_object_graph(Scene *scene, Rect rect, View *view, ObjectGraph graph);

/* Lets the graph with this id be laid out afresh. */
void object_graph_tidy(View *view, const char *id);

/* The id and link of an object's card. */
const char *object_link(Scene *scene, gint64 id);

/* Fills in a row for a Java value: an arrow if its object has a card in view, otherwise text. */
Row row_with_value(Scene *scene, Row row, Value value);

/* The same for a value in a box of its own, as on an operand stack. Its arrow leaves downwards. */
void add_value_cell(Scene *scene, Rect rect, Hue hue, Row row);
