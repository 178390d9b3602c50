/* A snippet is a source that has statements outside any class, as pasted from a slide or a book.
 * javac gets a class made from it: the imports go to the top, the methods and classes become static
 * members, and the statements become main. Each piece keeps its columns, and a table leads from the
 * generated lines back to the user's. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct {
    GString *text;
    GArray *lines;     /* of int: the user's line for each line of `text` */
    bool has_own_main; /* then it is also a compact source file, which Java 25 takes as it is */
} Snippet;

/* NULL if the source is an ordinary one. `path` names the class. */
Snippet *snippet_wrap(const char *source, const char *path);
void snippet_free(Snippet *snippet);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Snippet, snippet_free)

/* Lines count from 1. With a NULL snippet, the line is given back. */
int snippet_source_line(const Snippet *snippet, int generated_line);

/* Rewrites the LineNumberTables of a class that was compiled from the snippet. */
void snippet_fix_line_numbers(const Snippet *snippet, guchar *class_file, gsize size);
