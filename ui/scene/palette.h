/* Colours are named by meaning, so that one scene can be drawn light, dark or in high contrast.
 *
 * Each area of the machine has a hue, which it keeps on every page. A hue comes in three
 * strengths: ink for text and lines, soft for filled marks, and tint for backgrounds. */
#pragma once

typedef enum {
    THEME_LIGHT = 0,
    THEME_DARK = 1 << 0,
    THEME_HIGH_CONTRAST = 1 << 1,
} Theme;

typedef enum {
    HUE_NEUTRAL,
    HUE_LOADER,
    HUE_THREAD,
    HUE_HEAP,
    HUE_METHOD,
    HUE_ENGINE,
    HUE_ALERT,
    HUE_COUNT,
} Hue;

typedef enum {
    COLOUR_NONE,
    COLOUR_PAGE,      /* behind everything */
    COLOUR_CARD,      /* inside boxes; also text on a box filled with ink */
    COLOUR_TEXT,      /* values */
    COLOUR_DIM,       /* labels and notes */
    COLOUR_FAINT,     /* rules and empty slots */
    COLOUR_HIGHLIGHT, /* behind what just changed */
    COLOUR_CHANGE,    /* a line or arrow that just changed */
    COLOUR_SELECTION,
    COLOUR_WHITE, /* these three are the same in every theme, for three-colour marking */
    COLOUR_GREY,
    COLOUR_BLACK,
    COLOUR_FIRST_HUE,
} Colour;

#define INK(hue) ((Colour)(COLOUR_FIRST_HUE + 3 * (hue)))
#define SOFT(hue) ((Colour)(INK(hue) + 1))
#define TINT(hue) ((Colour)(INK(hue) + 2))

typedef struct {
    double red, green, blue;
} Rgb;

Rgb palette_colour(Theme theme, Colour colour);

/* The colour that lies `amount` (0 to 1) of the way from one to the other. */
Rgb rgb_mix(Rgb from, Rgb to, double amount);
