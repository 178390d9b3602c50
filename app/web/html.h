/* Puts a web page together from the files in player/. Its Content-Security-Policy allows the page's
 * own style sheet and script, by their hashes, and no request at all. */
#pragma once

#include <glib.h>

/* `json` goes in compressed and in Base64, so nothing in it can become markup. */
GBytes *html_player(const char *title, const char *styles, const GString *json);

/* The index of a site. `markup` is trusted. */
GBytes *html_index(const char *title, const char *markup);

/* Appends the text, escaped, once for each language. A page shows the one that is chosen. */
void html_append_translated(GString *markup, const char *(*text_of)(gconstpointer data),
                            gconstpointer data);
