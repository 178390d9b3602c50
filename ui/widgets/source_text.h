/* The editor's text view. It keeps the running lines in sight, and lets Tab pass through it until
 * the user begins to work in it. */
#pragma once

#include <gtksourceview/gtksource.h>

#define SOURCE_TEXT_TYPE (source_text_get_type())
G_DECLARE_FINAL_TYPE(SourceText, source_text, JVMSCOPE, SOURCE_TEXT, GtkSourceView)

/* Ties a scroll bar's adjustment to the text's. */
void source_text_set_bar(SourceText *text, GtkAdjustment *bar);

/* Keeps `line` in sight, and `other` too if both fit, until the user types or clicks. Lines count
 * from 1, and 0 is none. */
void source_text_follow(SourceText *text, int line, int other);
