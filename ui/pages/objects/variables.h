/* The left side of the Objects page: the calls with their variables, the static fields, and the
 * fields of the selected object. */
#pragma once

#include "ui/pages/graph/graph.h"

void add_variables_area(Scene *scene, Rect rect, View *view, const Graph *graph,
                        const Changes *changes);

/* Cuts the buttons for the selected variable's past off the right of `line`. Gives its name; NULL
 * if no variable is selected. */
const char *add_history_buttons(Scene *scene, Rect *line, const View *view);
