/* Text files as people save them. In memory all text is UTF-8 with \n and no byte-order mark;
 * the form remembers the rest, so that saving changes only what was edited. */
#pragma once

#include <glib.h>
#include <stdbool.h>

enum {
    SOURCE_MAX_BYTES = 16 << 20,
    CLASS_FILE_MAX_BYTES = 64 << 20,
};

typedef struct {
    const char *encoding; /* interned; NULL is UTF-8 */
    bool has_mark;
    const char *line_end; /* NULL is "\n" */
} SourceForm;

/* A byte-order mark overrules `encoding` (NULL is UTF-8), and so does Chinese written in UTF-8.
 * `form` may be NULL. */
char *source_read(const char *path, const char *encoding, SourceForm *form, GError **error);

/* Replaces the file atomically, keeping its permissions and any symbolic link to it. */
bool source_write(const char *path, const char *text, const SourceForm *form, GError **error);

/* Any plain file of at most `limit` bytes. */
GBytes *source_read_bytes(const char *path, gsize limit, GError **error);

/* What source_read makes of such bytes. `path` is for messages. */
char *source_decode(GBytes *contents, const char *path, const char *encoding, SourceForm *form,
                    GError **error);
