/* The places where a program can start. They come from outlines, so listing them compiles nothing.
 */
#pragma once

#include "app/program/outline.h"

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

GPtrArray *entry_points_new(void);
void entry_points_add(GPtrArray *entries, const char *class_name, const char *path, int line,
                      EntryKind kind);
void entry_points_add_outline(GPtrArray *entries, const Outline *outline, const char *path,
                              bool accepts_new_mains);

/* Gives namesakes a place each, from their paths below `top`. */
void entry_points_tell_apart(GPtrArray *entries, const char *top);

/* Those that a value of --main, [PLACE:]CLASS, means. The result borrows them. */
GPtrArray *entry_points_match(const GPtrArray *entries, const char *requested, const char *top);

/* The parts of such a value. The place may be empty. */
const char *entry_point_class_in(const char *requested);
char *entry_point_place_in(const char *requested);

/* 2 if its place is that whole path, 1 if it is some of the path's names in a row, else 0. */
int entry_point_rate_place(const char *path, const char *requested, const char *top);

/* Says that there is none in what was `opened`, or that there are several. Returns false. */
bool entry_points_refuse(const GPtrArray *candidates, const char *opened, GError **error);
