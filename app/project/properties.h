/* Named strings, as Java's .properties files hold them and as build files refer to them. */
#pragma once

#include <glib.h>

/* An empty table, which owns its keys and values. */
GHashTable *properties_new(void);

/* Copies both. A NULL value changes nothing. */
void properties_set(GHashTable *properties, const char *name, const char *value);

/* Adds those of a file, if it exists. */
void properties_read(GHashTable *properties, const char *folder, const char *relative);

/* Replaces each ${name} that has a value, in the values too. NULL gives NULL. */
char *properties_expand(GHashTable *properties, const char *text);
