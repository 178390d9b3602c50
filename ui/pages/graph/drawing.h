/* The last stage of the object graph: shapes for the figures, and tags for the variables. */
#pragma once

#include "ui/pages/graph/figure.h"

/* drawing.c: adds the shapes that touch `built_for`, and narrows the zooms that they serve for. */
void draw_figures(Graph *graph, Viewport *viewport);

/* arrows.c */
const char *arrow_id(const Graph *graph, const Member *member, gint64 target);
Style arrow_style(const Graph *graph, const Member *member,
                  EdgeKind kind); /* NULL for a mere line */
void draw_arrows(Graph *graph, Rect part);

/* tags.c */

enum {
    TAG_GAP = 3
};

typedef struct {
    const char *id, *text, *link;
    VariableKind kind;
    Rect rect;        /* in the graph */
    double points_at; /* the middle of its cell */
    bool has_pointer; /* to that, since it reaches over other cells too */
} Tag;

double tag_width(const char *text);
/* Finds room for the tags on a figure's nodes and cells, and marks the captions that they cover. */
GArray *place_tags(Graph *graph, Figure *figure, bool has_words);
void draw_tag(Graph *graph, const Tag *tag, Point origin);
void draw_tags(Graph *graph, const GArray *tags, Point origin);

/* headings.c */
void draw_heading(Graph *graph, const Figure *figure, Point origin);

/* revealing.c */
bool graph_finds(const Graph *graph, const char *text); /* it holds what the user is looking for */
void graph_reveal(Graph *graph, const Viewport *viewport);
