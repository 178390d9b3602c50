/* Measuring and shaping the text of scenes. Text is always plain, never markup, and needs no
 * display. Shaped text is cached, since most of a scene's words were in the scene before it. */
#pragma once

#include <pango/pango.h>

/* In pixels: no font is smaller than the first, and presenting zooms it to the second at least. */
enum {
    SMALLEST_TEXT = 13,
    PRESENTED_TEXT = 18,
};

typedef enum {
    FONT_BODY,
    FONT_SMALL,
    FONT_LABEL,   /* small and bold: the title of a card */
    FONT_HEADING, /* the title of an area */
    FONT_LARGE,
    FONT_CAPTION, /* a sentence under a picture */
    FONT_CODE,    /* this and those after it are monospaced */
    FONT_CODE_SMALL,
    FONT_CODE_BOLD,
    FONT_COUNT,
} Font;

double text_width(Font font, const char *text);

/* The height of `text` when it is wrapped to `width`. */
double text_height(Font font, const char *text, double width);

double font_size(Font font);

/* `text` wrapped or shortened to `width`. The layout is valid until the next call. */
PangoLayout *text_layout(Font font, const char *text, double width, gboolean wrap);
