/* Between the bytes of a text file and its text. In memory all text is UTF-8 with \n and no
 * byte-order mark; the form remembers the rest, so that saving changes only what was edited. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct {
    const char *encoding; /* interned; NULL is UTF-8 */
    bool has_mark;
    const char *line_end; /* NULL is "\n" */
} SourceForm;

/* A byte-order mark overrules `encoding` (NULL is UTF-8). Bytes that do not fit give
 * PROGRAM_ERROR_ENCODING, which carries `path`. `form` may be NULL. */
char *source_decode(GBytes *contents, const char *path, const char *encoding, SourceForm *form,
                    GError **error);

/* A character that the encoding lacks gives G_CONVERT_ERROR_ILLEGAL_SEQUENCE, with its line. */
GBytes *source_encode(const char *text, const char *path, const SourceForm *form, GError **error);

/* The line, from 1, of the first bytes that do not fit the encoding; 0 if all do. */
int encoding_find_misfit(GBytes *contents, const char *encoding);

/* The same Java source, with a Unicode escape (JLS 3.3) for each character that the encoding lacks.
 */
char *encoding_escape_missing(const char *text, const char *encoding);
