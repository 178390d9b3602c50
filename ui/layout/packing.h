/* Packing boxes into a strip of fixed width, so that they stay where they are.
 *
 * A box that has a place keeps it, unless one before it in reading order has grown into it; it is
 * then pushed right, or down. A new box takes the highest free place. */
#pragma once

#include "ui/layout/geometry.h"

/* The x of a box that has no place yet. */
#define UNPLACED (-1)

/* Sets each box's x and y, and returns the size of the whole. */
Point pack_boxes(Rect *boxes, int count, double width, Point gap);
