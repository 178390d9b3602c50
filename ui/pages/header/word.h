/* A 64-bit word, drawn as its fields. */
#pragma once

#include "ui/pages/page.h"

enum {
    MOST_WORD_FIELDS = 6,
    WORD_LINE_HEIGHT = 62,
};

typedef struct {
    const char *id, *label;
    int bits;
    const char *meaning; /* of its value; or NULL */
    Hue hue;             /* HUE_NEUTRAL for what HotSpot leaves unused */
    bool is_lit;
} WordField;

/* From the highest bit down. */
typedef struct {
    const char *id;
    guint64 bits;
    WordField fields[MOST_WORD_FIELDS];
    int count;
} Word;

/* The fields side by side, with every bit as a digit or, in less room, a square. */
void add_word_line(Scene *scene, Rect rect, const Word *word);

/* For a narrow place: a strip with a square for each bit, and a row for each field that is used. */
void add_word_rows(Scene *scene, Rect *rest, const Word *word);
int word_row_count(const Word *word);
