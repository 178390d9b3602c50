/* The options that someone else's file may give: a lesson, or a comment in a source. An option is
 * safe if it writes no file that it names, and runs no code in the compiler or before the first
 * pause. Flags that take no text are safe. Any other option is refused unless it is listed as safe.
 */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* Looks at the option at the front of `words`, which ends with NULL. `used` is set to the number
 * of words that it takes, which is at least 1. */
bool option_is_safe(const char *const *words, int *used);
