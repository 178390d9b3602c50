/* The call tree, with what each call returned. Beside the objects it is an outline, and where it
 * has the room a tree as textbooks draw it. */
#pragma once

#include "ui/pages/page.h"

bool shows_call_tree(const View *view);

/* For the page: NULL unless the tree is on show. A reply is a sketch until the replay is done. */
Request *call_tree_query(const View *view);
bool call_tree_is_sketch(const Message *answer);
Message *call_tree_fill_in(const View *view, const Message *sketch, const Message *whole);
bool call_tree_activate(View *view, const char *link);

void add_call_tree(Scene *scene, Rect rect, View *view);
