/* Moments as users write them. One may end in a condition: `Main.java:12#3 if i == 70`. */
#pragma once

#include <glib.h>

/* Splits a list at its commas, but not at those inside a condition's brackets or quotes. */
GStrv moment_text_split_list(const char *list);

/* Where " if " starts, or NULL. It follows a line, an offset, a count or an event. */
const char *moment_text_find_condition(const char *moment);

#define MOMENT_IF " if "
