/* The last stage of the object graph: shapes for the figures, and tags for the variables. */
#pragma once

#include "ui/pages/graph/figure.h"

/* drawing.c: adds the shapes that touch `built_for`, and narrows the zooms that they serve for. */
void draw_figures(Graph *graph, Viewport *viewport);

/* tags.c */

/* Finds room for the tags on a figure's nodes and cells, and marks the captions that they cover. */
GArray *place_tags(Graph *graph, Figure *figure, bool has_words);
void draw_tags(Graph *graph, const GArray *tags, Point origin);
void draw_heading(Graph *graph, const Figure *figure, Point origin);

/* graph.c: whether the text holds what the user is looking for. */
bool graph_finds(const Graph *graph, const char *text);
