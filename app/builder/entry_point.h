/* The places where a program can start. They come from outlines, so listing them compiles nothing.
 */
#pragma once

#include <glib.h>

typedef enum {
    ENTRY_MAIN,
    ENTRY_TESTS, /* a class with JUnit tests */
} EntryKind;

typedef struct {
    char *name;       /* for --main and for lists: the class, or "hw1:Main" if it has a namesake */
    char *class_name; /* binary */
    char *path;       /* of its source, or of its class file if it has none */
    int line;         /* of main or the first test; 0 in a class file */
    EntryKind kind;
} EntryPoint;

void entry_point_free(EntryPoint *entry);
