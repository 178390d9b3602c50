/* A figure is one object of the graph. figures.c knows what its card shows and how large that is;
 * graph.c chooses the figures and has them placed. */
#pragma once

#include "ui/layout/placement.h"
#include "ui/pages/objects/graph.h"

enum {
    GUTTER = 40 /* between columns */
};

typedef struct {
    gint64 id;
    const ObjectRecord *record;
    const char *class;
    GArray *values; /* of its fields, elements or entries; none for an array of numbers */
    Placed *place;  /* NULL unless it gets a card */

    /* Of an array or list, once measured. */
    bool is_upright; /* it has rows instead of cells */
    int cell_count, cells_per_line;
    double cell_width;
} Figure;

/* What the figures of one graph share. */
typedef struct {
    Scene *scene;
    View *view;
    ObjectGraph graph;
    GHashTable *figures; /* by id */
    int columns;
    double card_width;
} Sheet;

/* By id. */
GHashTable *figures_new(ObjectRecordList objects);
Figure *figure_with_id(const Sheet *sheet, gint64 id); /* or NULL */

/* The figure that a value of `owner` has an arrow to; NULL if it shows in place. */
Figure *figure_target(const Sheet *sheet, const Figure *owner, Value value);

/* Sets the span and height of its place. */
void figure_measure(const Sheet *sheet, Figure *figure);

/* Cells are many, so they are left out unless the card is in view. */
void figure_add(const Sheet *sheet, const Figure *figure, Rect rect, bool in_view);
