/* A viewport is a group of shapes with its own scale and offset, seen through a rectangle.
 *
 * Its shapes keep the coordinates that they were laid out in, so scrolling and zooming only change
 * the viewport's transform. Viewports nest; the scene itself is the outermost. Unscrolled and at a
 * zoom of 1, a viewport's coordinates are those of its parent. */
#pragma once

#include "ui/layout/geometry.h"

typedef struct Viewport Viewport;

struct Viewport {
    const char *id;
    const Viewport *parent; /* NULL for the scene's own */
    Rect rect;              /* in the parent's coordinates */
    Point extent;           /* the size of its contents, from the corner of `rect` */

    Point offset, limit; /* how far it is scrolled, and how far it can be, in the parent's units */
    double zoom;
    double least_zoom, most_zoom; /* both 1 unless the page lets the user zoom */

    /* A page may make only the shapes near the view, or choose their detail by the zoom. It then
     * narrows these, and is built again when the view leaves them. */
    Rect built_for;
    double built_from_zoom, built_to_zoom;

    /* Set by viewport_update(). */
    Transform to_scene;
    Rect clip; /* in scene coordinates */
};

Viewport viewport_new(const char *id, const Viewport *parent, Rect rect);

/* Keeps the zoom and the offset within their limits, and works out what follows from them. Parents
 * must be updated first. */
void viewport_update(Viewport *viewport);

/* Changes the zoom so that what lies under `anchor`, a point of the scene, stays there. */
void viewport_zoom_about(Viewport *viewport, double zoom, Point anchor);

/* The part of the contents that is in view. */
Rect viewport_visible_rect(const Viewport *viewport);

/* The nearest offset at which `wanted`, a part of the contents, is in view. Its top left corner
 * wins if it cannot all be. */
Point viewport_offset_to_show(const Viewport *viewport, Rect wanted);

/* Whether the shapes that it has still serve for what is in view. */
bool viewport_is_complete(const Viewport *viewport);
