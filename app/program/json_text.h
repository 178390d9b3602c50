/* Writing JSON into a string. JSON-GLib's generator cannot be used: it leaves U+001F bare and
 * writes 1e22 as "1e+22.0". */
#pragma once

#include <glib.h>

/* Only the quoted string. Bytes that are not UTF-8 become U+FFFD. */
void json_append_string(GString *json, const char *text);

/* These add a member to an object, or an element to an array if `key` is NULL, with the comma that
 * it needs. json_add_raw() takes text that is JSON already, or an opening bracket. */
void json_add_raw(GString *json, const char *key, const char *value);
void json_add_string(GString *json, const char *key, const char *text); /* NULL is null */
void json_add_int(GString *json, const char *key, gint64 number);
void json_add_list(GString *json, const char *key, const GString *elements);
