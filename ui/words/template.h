/* Sentences are templates with named gaps, such as "{op} pushed {result}.", so that a translation
 * can put the values in its own order. */
#pragma once

#include <glib.h>

/* Returns the words for a gap, to be freed; or NULL if they are not known. */
typedef char *(*GapFiller)(const char *gap, gconstpointer data);

/* NULL if any gap cannot be filled. The words put in are not searched for gaps again. */
char *fill_template(const char *template, GapFiller filler, gconstpointer data);
