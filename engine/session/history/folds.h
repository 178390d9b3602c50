/* The timeline's scale. A step is one unit long, but a span of the library's steps is folded
 * into a few units, so that the program's own steps get the room. */
#pragma once

#include "engine/protocol/schema/timeline.h"

typedef struct {
    gint64 from, to;
    double start, length; /* in units */
} Fold;

/* An array of Fold, in order. To the functions that only read it, NULL is an empty one. */
GArray *folds_new(void);

/* A span that starts where the last did replaces it. */
void folds_add(GArray *folds, LibrarySpanList spans);
LibrarySpanList folds_spans(const GArray *folds, Arena *arena);

double folds_position(const GArray *folds, gint64 step);
gint64 folds_step(const GArray *folds, double position);
