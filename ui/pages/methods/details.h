/* The tables that the Method Area page can show of one class, and the string pool. */
#pragma once

#include "ui/pages/methods/table.h"

#define DETAILS "methods.details"

/* The answer's "details", for its "tab". */
void add_details(Scene *scene, Rect rect, View *view);
