#include "ui/scene/palette.h"

#include <stdbool.h>

typedef struct {
    unsigned light, dark;
} Pair;

static const Pair plain_colours[COLOUR_FIRST_HUE] = {
    [COLOUR_PAGE] = {0xffffff, 0x1e1e1e},   [COLOUR_CARD] = {0xffffff, 0x1b1b1f},
    [COLOUR_TEXT] = {0x241f31, 0xf6f5f4},   [COLOUR_DIM] = {0x5e5c64, 0xb5b3ba},
    [COLOUR_FAINT] = {0xc4c2c8, 0x56545c},  [COLOUR_HIGHLIGHT] = {0xfdeeb0, 0x574712},
    [COLOUR_CHANGE] = {0xc64600, 0xffb04a}, [COLOUR_SELECTION] = {0x3584e4, 0x78aeed},
    [COLOUR_WHITE] = {0xffffff, 0xffffff},  [COLOUR_GREY] = {0x77767b, 0x77767b},
    [COLOUR_BLACK] = {0x17141f, 0x000000},
};

static const Pair inks[HUE_COUNT] = {
    [HUE_NEUTRAL] = {0x5e5c64, 0xb5b3ba}, [HUE_LOADER] = {0x813d9c, 0xd59ae6},
    [HUE_THREAD] = {0x1a66c8, 0x82b6f5},  [HUE_HEAP] = {0x177d4c, 0x62d699},
    [HUE_METHOD] = {0xb84200, 0xffa868},  [HUE_ENGINE] = {0x0b7480, 0x5fd0d9},
    [HUE_ALERT] = {0xc01c28, 0xff8a80},
};

/* Mixing dark inks with white gives muddy backgrounds, so tints start from brighter colours. */
static const unsigned vivid[HUE_COUNT] = {
    [HUE_NEUTRAL] = 0x8b8993, [HUE_LOADER] = 0xad5bcb, [HUE_THREAD] = 0x3584e4,
    [HUE_HEAP] = 0x2ec27e,    [HUE_METHOD] = 0xff7f1f, [HUE_ENGINE] = 0x1fadb8,
    [HUE_ALERT] = 0xed333b,
};

static Rgb from_hex(unsigned hex)
{
    return (Rgb){(hex >> 16) / 255.0, (hex >> 8 & 0xff) / 255.0, (hex & 0xff) / 255.0};
}

static Rgb pick(Theme theme, Pair pair)
{
    return from_hex(theme & THEME_DARK ? pair.dark : pair.light);
}

Rgb rgb_mix(Rgb from, Rgb to, double amount)
{
    return (Rgb){from.red + (to.red - from.red) * amount,
                 from.green + (to.green - from.green) * amount,
                 from.blue + (to.blue - from.blue) * amount};
}

static Rgb foreground(Theme theme, Pair pair)
{
    Rgb strongest = pick(theme, (Pair){0x000000, 0xffffff});
    return rgb_mix(pick(theme, pair), strongest, theme & THEME_HIGH_CONTRAST ? 0.45 : 0);
}

Rgb palette_colour(Theme theme, Colour colour)
{
    if (colour < COLOUR_FIRST_HUE) {
        bool is_foreground = colour >= COLOUR_TEXT && colour <= COLOUR_FAINT;
        return (is_foreground ? foreground : pick)(theme, plain_colours[colour]);
    }
    Hue hue = (colour - COLOUR_FIRST_HUE) / 3;
    if (colour == INK(hue))
        return foreground(theme, inks[hue]);
    double tint = theme & THEME_HIGH_CONTRAST ? 0.08 : 0.13;
    return rgb_mix(pick(theme, plain_colours[COLOUR_PAGE]), from_hex(vivid[hue]),
                   colour == SOFT(hue) ? 0.42 : tint);
}
