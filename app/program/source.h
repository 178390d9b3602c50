/* Reading and writing sources. Nothing is guessed: a file is in the encoding of its byte-order
 * mark, or else in the one that source_encoding() gives. */
#pragma once

#include "app/program/encoding.h"
#include "app/program/replace.h"

enum {
    SOURCE_MAX_BYTES = 16 << 20,
    CLASS_FILE_MAX_BYTES = 64 << 20,
};

/* The first there is of: `named`, which is the value of --encoding or NULL; the user's remembered
 * choice; the encoding that the file's project declares; UTF-8. Interned. */
const char *source_encoding(const char *path, const char *named);

/* `form` may be NULL. */
char *source_read(const char *path, const char *named, SourceForm *form, GError **error);

/* Replaces the file as file_replace() does. `version`, unless NULL, is the one that the disk must
 * hold, and becomes the one that was written. */
bool source_write(const char *path, const char *text, const SourceForm *form, FileVersion *version,
                  GError **error);

/* Any plain file of at most `limit` bytes. */
GBytes *source_read_bytes(const char *path, gsize limit, GError **error);
