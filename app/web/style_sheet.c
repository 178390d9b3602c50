#include "app/web/style_sheet.h"

#include "ui/scene/draw.h"

#include <math.h>

void append_decimal(GString *text, double number)
{
    guint64 hundredths = isfinite(number) ? (guint64)llround(fabs(number) * 100) : 0;
    char digits[24], *start = digits + sizeof digits;
    int decimals = hundredths % 100 == 0 ? 0 : 2;
    guint64 rest = decimals ? hundredths : hundredths / 100;
    for (int place = 0; rest > 0 || place <= decimals; place++, rest /= 10) {
        if (decimals && place == decimals)
            *--start = '.';
        *--start = (char)('0' + rest % 10);
    }
    if (number < 0 && hundredths > 0)
        *--start = '-';
    g_string_append_len(text, start, digits + sizeof digits - start);
}

static void append_colour(GString *css, const char *property, Colour colour)
{
    if (colour != COLOUR_NONE)
        g_string_append_printf(css, "%s:var(--c%d);", property, colour);
}

static void append_length(GString *css, const char *property, double length, const char *rest)
{
    g_string_append_printf(css, "%s:", property);
    append_decimal(css, length);
    g_string_append(css, rest);
}

static void append_font(GString *css, Font font)
{
    PangoLayout *sample = text_layout(font, "", 0, FALSE);
    g_string_append_printf(
        css, "font-family:var(--%s);font-weight:%d;", font >= FONT_CODE ? "code" : "prose",
        pango_font_description_get_weight(pango_layout_get_font_description(sample)));
    append_length(css, "font-size", font_size(font), "px;");
}

guint style_sheet_add(StyleSheet *sheet, Style style, ShapeKind kind, bool in_overlay)
{
    bool is_new, is_crisp = kind == SHAPE_CELLS;
    char name[80];
    g_snprintf(name, sizeof name, "%d %d %d %d %d %d", style.fill, style.stroke,
               (int)(style.line_width * 100), (int)(style.fade * 100),
               style.dashed + 2 * in_overlay + 4 * is_crisp,
               kind == SHAPE_TEXT ? (int)style.font : -1);
    guint number = catalogue_add(sheet->classes, name, &is_new);
    if (!is_new)
        return number;

    GString *css = sheet->css;
    g_string_append_printf(css, ".s%u{", number);
    append_colour(css, "fill", style.fill);
    if (kind == SHAPE_TEXT)
        append_font(css, style.font);
    else
        append_colour(css, "stroke", style.stroke);
    append_length(css, "stroke-width", stroke_width(&style, THEME_LIGHT), "px;");
    append_length(css, "opacity", 1 - style.fade, ";");
    g_string_append_printf(css, "%s%s%s}\n", style.dashed ? "stroke-dasharray:4 3;" : "",
                           is_crisp ? "shape-rendering:crispEdges;" : "",
                           in_overlay ? "visibility:var(--overlay);" : "");
    return number;
}

void css_append_palette(GString *css, Theme theme)
{
    const struct {
        const char *name;
        Colour colour;
    } named[] = {
        {"page", COLOUR_PAGE},        {"text", COLOUR_TEXT},        {"dim", COLOUR_DIM},
        {"faint", COLOUR_FAINT},      {"marked", COLOUR_HIGHLIGHT}, {"change", COLOUR_CHANGE},
        {"bar", TINT(HUE_NEUTRAL)},   {"accent", INK(HUE_THREAD)},  {"caption", TINT(HUE_THREAD)},
        {"keyword", INK(HUE_LOADER)}, {"good", INK(HUE_HEAP)},      {"bad", INK(HUE_ALERT)},
    };
    for (Colour colour = COLOUR_NONE + 1; colour < (Colour)COLOUR_COUNT; colour++) {
        Rgb rgb = palette_colour(theme, colour);
        g_string_append_printf(css, "--c%d:#%02lx%02lx%02lx;", colour, lround(rgb.red * 255),
                               lround(rgb.green * 255), lround(rgb.blue * 255));
    }
    for (gsize i = 0; i < G_N_ELEMENTS(named); i++)
        g_string_append_printf(css, "--%s:var(--c%d);", named[i].name, named[i].colour);
}
