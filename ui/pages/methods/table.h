/* A table of any length, of which only the rows on screen are fetched and drawn. It scrolls row by
 * row, and follows its current row until the user scrolls it. Its state is in the view's settings,
 * under its key. */
#pragma once

#include "engine/protocol/schema/classes.h"
#include "ui/pages/page.h"

enum {
    MAX_COLUMNS = 5
};

/* A list of these ends with one that is all zero. */
typedef struct {
    const char *title; /* marked with N_(); if the first has none, there is no heading */
    double width;      /* in pixels if more than 1; otherwise a share of what those leave */
    Font font;
    Align align;
    bool dim;
} Column;

typedef struct {
    const char *text[MAX_COLUMNS];
    const char *link, *tooltip;
    Colour colour; /* of the last cell */
    bool faint, changed, selected;
} Cells;

typedef struct Table {
    const char *key;
    const Column *columns; /* or NULL */
    gint64 total, first;
    gint64 current; /* highlighted, or -1 */
    void (*add_row)(Scene *scene, Rect line, gint64 index, const struct Table *table);
    void *data;
    const char *when_empty;
} Table;

void add_table(Scene *scene, Rect rect, View *view, Table table);
void add_cells(Scene *scene, Rect line, const Column *columns, Cells cells);

/* The rows that a query should ask for: see engine/protocol/rows.h. */
RowWindow table_window(const View *view, const char *key);
/* For a table whose rows the window has at hand. It is to be drawn in `rect`. */
gint64 table_first(View *view, const char *key, Rect rect, gint64 total, gint64 current);
/* Back to the top, and to following. */
void table_reset(View *view, const char *key);
void table_follow(View *view, const char *key);
/* Stays where it is, as if the user had scrolled there. */
void table_hold(View *view, const char *key);

/* For a Page. */
bool table_activate(View *view, const char *link);
bool table_wheel(View *view, const Scene *scene, Point point, double amount);
bool table_drag(View *view, const Scene *scene, Point start, Point point);
