/* A scrolling card of code. Every row knows the source line that it came from, and a click on one
 * lights that line's rows in all the listings. */
#pragma once

#include "engine/protocol/schema/jit.h"
#include "ui/pages/page.h"

typedef struct {
    Scene *scene;
    View *view;
    const char *id;
    Rect rest;
    int count;
    Rect span, longest_span; /* of rows that are lit or marked: the longest is scrolled to */
} Listing;

typedef struct {
    const char *gutter, *text;
    CodeSource origin; /* its line is 0 if it has none */
    Colour ink;
    bool bold;
    bool marked; /* a pass has added or removed it */
} Line;

Listing listing_begin(Scene *scene, View *view, Rect rect, const char *id, const char *title,
                      const char *note);
void listing_add(Listing *listing, Line line);
void listing_end(Listing *listing);

bool is_from_lit_line(const View *view, const CodeSource *origin);
/* A click on the text lights the line that it came from, or puts the light out. */
void link_to_line(Scene *scene, Shape *text, const View *view, const CodeSource *origin);

/* Whole listings. A graph's nodes are marked if `other` is given and lacks them. */
void add_bytecode_listing(Scene *scene, Rect rect, View *view, const CodeReply *code);
void add_graph_listing(Listing listing, const IrGraph *graph, const IrGraph *other);
