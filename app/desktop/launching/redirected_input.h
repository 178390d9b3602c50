/* What the shell gave the window as standard input: `jvmscope Twice.java < in.txt`, or a pipe.
 * Every run must be able to read it from the start, so it has to be a file with a name. */
#pragma once

#include <gio/gio.h>

typedef void (*InputFound)(const char *path, gpointer data);

/* For a file, calls `found` at once. What comes from a pipe is copied to the cache, and `found` is
 * called when it has ended. A terminal and an empty pipe give nothing. */
void redirected_input_find(GCancellable *cancellable, InputFound found, gpointer data);

/* Makes such a copy, and gives its path. */
char *redirected_input_store(const char *bytes, gsize size, GError **error);
