/* A panel draws a range of addresses as lines of text are set: left to right, then down. A block
 * takes room in proportion to its size, and goes on in the next line if it must. */
#pragma once

#include "ui/pages/page.h"

typedef struct {
    Rect rect;
    gint64 from, to;
    gint64 capacity; /* of the whole space */
    gint64 line_bytes;
    int lines;
} Panel;

typedef struct {
    char letter; /* in bins */
    const char *name, *title;
    Style style;
    Colour label;
} BlockLook;

/* Ends with a NULL name. */
extern const BlockLook block_looks[];
const BlockLook *block_look(const char *state);

bool area_shows(GVariant *area, const BlockLook *look);

/* Draws one of the topic's `areas`. */
Panel add_panel(Scene *scene, Rect rect, const View *view, GVariant *area, Hue hue);

/* The part of a block that lies on its first line. */
Rect panel_rect(const Panel *panel, gint64 address, gint64 size);
gint64 panel_address(const Panel *panel, Point point);
