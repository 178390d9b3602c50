/* How one scene turns into the next: shapes slide, change colour and fade, and values fly. */
#pragma once

#include "ui/scene/draw.h"

/* One instant of that change. */
typedef struct {
    const Scene *earlier; /* or NULL */
    const Scene *scene;
    double progress; /* from 0 to 1 */
    Theme theme;
    const Shape *focused; /* gets a ring; or NULL */
    const Shape *hovered; /* what it refers to lights up; or NULL */
} AnimationFrame;

typedef void (*ShapeVisitor)(const Shape *shape, const Paint *paint, gpointer data);

/* Visits the shapes as they are at that instant, back to front. */
void animation_frame_visit(const AnimationFrame *frame, ShapeVisitor visit, gpointer data);
