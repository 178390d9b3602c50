/* A Java value outside the object graph, in a row or a cell: text, or an arrow into the graph. */
#pragma once

#include "ui/pages/graph/graph.h"

/* Fills in a row: an arrow if the value's object is in view and takes arrows, otherwise text. */
Row row_with_value(Scene *scene, Row row, Value value);

/* The same for a value in a box of its own, as on an operand stack. Its arrow leaves downwards. */
void add_value_cell(Scene *scene, Rect rect, Hue hue, Row row);
