/* A panel draws a range of addresses as lines of text are set: left to right, then down. A block
 * takes room in proportion to its size, and goes on in the next line if it must. */
#pragma once

#include "engine/protocol/schema/heap.h"
#include "ui/pages/page.h"

typedef struct {
    Rect rect;
    gint64 from, to;
    gint64 capacity; /* of the whole space */
    gint64 line_bytes;
    int lines;
    gint64 highest_id;
    bool shows_ages;    /* of survivors, for which they decide something */
    bool has_bare_ages; /* some block had room for nothing but its age */
} Panel;

typedef struct {
    BlockState state;
    const char *name, *title;
    Style style;
    Colour label;
    Colour bin; /* where the style would not show in a bin, which has no outline */
} BlockLook;

/* Ends with a NULL name. */
extern const BlockLook block_looks[];
const BlockLook *block_look(BlockState state);

Colour bin_colour(const BlockLook *look);
bool area_has_block(const AreaRecord *area, const BlockLook *look);

/* Draws one of the topic's `areas`. `captions` are those of block_captions(). */
Panel add_panel(Scene *scene, Rect rect, const View *view, const AreaRecord *area, Hue hue,
                GHashTable *captions);

/* The first line's part of the block at this address, or a speck if blocks are not drawn there. */
Rect panel_block_rect(const Panel *panel, const AreaRecord *area, gint64 address);
gint64 panel_address(const Panel *panel, Point point);

/* labels.c. By an object's id, what the program's author would know it by: "'A'" or "kept". */
GHashTable *block_captions(Scene *scene, const View *view);

/* Writes as much as fits on a block. Returns true if that is only its age. */
bool add_block_label(Scene *scene, Rect rect, const Panel *panel, const MapBlock *block,
                     const char *class, const char *caption, Colour colour);
