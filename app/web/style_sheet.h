/* The styles of shapes as CSS classes. Colours are variables, so one scene serves both themes. */
#pragma once

#include "app/web/catalogue.h"
#include "ui/scene/scene.h"

enum {
    COLOUR_COUNT = TINT(HUE_COUNT - 1) + 1
};

typedef struct {
    Catalogue *classes;
    GString *css;
} StyleSheet;

/* The number of its class. The overlay is hidden while the reader has scrolled a viewport. */
guint style_sheet_add(StyleSheet *sheet, Style style, ShapeKind kind, bool in_overlay);

/* Appends the variables for the colours of a theme. */
void css_append_palette(GString *css, Theme theme);

/* To two decimals, for CSS, SVG or JSON. The decimal point of printf would follow the locale. */
void append_decimal(GString *text, double number);
