/* Which expression the user means by pointing into source text. */
#pragma once

#include <gtk/gtk.h>
#include <stdbool.h>

/* The selection if `place` is inside it. Otherwise the name or index there, with what leads up to
 * it: on `key` in `nodes[i].key`, all of that. False for a call, a comment or anything else. */
bool pointed_expression_find(const GtkTextIter *place, GtkTextIter *start, GtkTextIter *end);

bool pointed_expression_is_selected(const GtkTextIter *place);
