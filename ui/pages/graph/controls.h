/* The buttons that go with an object graph, the same on every page that has one. */
#pragma once

#include "ui/pages/graph/graph.h"

#define GRAPH_BUTTON "button:" /* starts the ids of their shapes */

/* The style that the user has chosen for the graph with this id. */
GraphStyle graph_chosen_style(const View *view, const char *id, GraphStyle otherwise);

/* These cut their buttons off the right of `line`. */
Shape *add_graph_button(Scene *scene, Rect *line, const char *text, const char *link, bool is_on);
void add_style_buttons(Scene *scene, Rect *line, const Graph *graph);
void add_tidy_button(Scene *scene, Rect *line, const Graph *graph);
void add_graph_zoom_buttons(Scene *scene, Rect *line, const Graph *graph);

/* What can be done with the selected object or field. Gives a line about it; NULL if there is no
 * such selection. */
const char *add_selection_buttons(Scene *scene, Rect *line, Graph *graph);

/* Counts what is not drawn. */
const char *graph_counts_text(Scene *scene, const Graph *graph);

/* For a page's activate(). */
bool graph_activate(View *view, const char *link);
