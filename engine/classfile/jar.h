/* Reading the entries of a jar, war or jmod. */
#pragma once

#include <glib.h>

/* Larger entries are refused, so that a small archive cannot fill the memory. */
enum {
    JAR_MAX_ENTRY_SIZE = 64 << 20
};

typedef struct Jar Jar;

/* Errors are in G_FILE_ERROR. */
Jar *jar_open(const char *path, GError **error);
void jar_close(Jar *jar);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Jar, jar_close)

/* The entries' names, in the archive's order, ending with NULL. */
const char *const *jar_names(const Jar *jar);
/* An entry that does not exist gives G_FILE_ERROR_NOENT. */
GBytes *jar_read(Jar *jar, const char *name, GError **error);
