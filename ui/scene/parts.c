#include "ui/scene/parts.h"

#include "ui/scene/vocabulary.h"

#include <glib/gi18n.h>
#include <math.h>

enum {
    DOT = 7,
    HELP_BADGE = 16
};

static const char *part_id(Scene *scene, const char *id, const char *part)
{
    return id ? scene_format(scene, "%s/%s", id, part) : NULL;
}

static const char *kept(Scene *scene, const char *text)
{
    return text ? scene_format(scene, "%s", text) : NULL;
}

static void add_help_badge(Scene *scene, Rect rect, Hue hue, const char *help)
{
    rect = rect_inset(rect, 0, (rect.height - HELP_BADGE) / 2);
    Shape *badge =
        scene_box(scene, NULL, rect, STYLE(.fill = SOFT(hue), .radius = HELP_BADGE, .fade = 0.4));
    badge->tooltip = kept(scene, help);
    badge->link = scene_format(scene, LINK_HELP "%s", help);
    scene_text(scene, NULL, rect,
               STYLE(.fill = INK(hue), .font = FONT_LABEL, .align = ALIGN_CENTRE), "?");
}

Rect add_area(Scene *scene, Rect rect, Area area)
{
    scene_box(scene, area.id, rect, STYLE(.fill = TINT(area.hue), .radius = 12));
    Rect rest = rect_inset(rect, AREA_PADDING, 0);
    Rect header = rect_inset(cut_top(&rest, AREA_HEADER, 0), 0, 7);
    header.y += 1;
    Shape *title = scene_text(scene, NULL, header,
                              STYLE(.fill = INK(area.hue), .font = FONT_HEADING, .obstacle = true),
                              area.title);
    title->link = kept(scene, area.link);
    cut_left(&header, title->rect.width, 7);
    if (area.help && header.width > HELP_BADGE)
        add_help_badge(scene, cut_left(&header, HELP_BADGE, GAP), area.hue, area.help);
    if (area.note && header.width > 30)
        scene_text(
            scene, NULL, header,
            STYLE(.fill = COLOUR_DIM, .font = FONT_SMALL, .align = ALIGN_RIGHT, .obstacle = true),
            area.note);
    rest.height -= AREA_PADDING;
    return rest;
}

double card_height(int rows)
{
    return CARD_HEADER + rows * ROW_HEIGHT + (rows ? 4 : 1);
}

Rect add_card(Scene *scene, Rect rect, Card card)
{
    Colour ink = card.ghost ? COLOUR_DIM : INK(card.hue);
    if (card.selected)
        scene_box(scene, part_id(scene, card.id, "selected"), rect_inset(rect, -4, -4),
                  STYLE(.fill = COLOUR_SELECTION, .radius = 10, .fade = 0.2));
    Shape *box = scene_box(scene, card.id, rect,
                           STYLE(.fill = COLOUR_CARD, .stroke = ink, .radius = 7, .obstacle = true,
                                 .line_width = card.current ? 2 : 1, .dashed = card.ghost,
                                 .fade = card.ghost ? 0.35 : 0));
    box->link = kept(scene, card.link);
    box->tooltip = kept(scene, card.tooltip);

    Rect rest = rect_inset(rect, CARD_PADDING, 0);
    bool has_rows = rect.height >= card_height(1) - 4;
    Rect header = cut_top(&rest, has_rows ? CARD_HEADER : rect.height, 0);
    header.y += has_rows;
    Colour dim = COLOUR_DIM;
    if (card.band != COLOUR_NONE) {
        scene_box(scene, part_id(scene, card.id, "band"), rect_inset(header, 2 - CARD_PADDING, 1.5),
                  STYLE(.fill = card.band, .stroke = COLOUR_GREY, .radius = 5));
        ink = dim = card.band == COLOUR_WHITE ? COLOUR_BLACK : COLOUR_WHITE;
    } else if (card.changed)
        scene_box(scene, part_id(scene, card.id, "new"), rect_inset(header, 3 - CARD_PADDING, 2.5),
                  STYLE(.fill = COLOUR_HIGHLIGHT, .radius = 4));
    Shape *title = scene_text(scene, part_id(scene, card.id, "title"), header,
                              STYLE(.fill = ink, .font = FONT_LABEL), card.title);
    cut_left(&header, title->rect.width, 8);
    if (card.note && header.width >= MIN(text_width(FONT_SMALL, card.note), SHORTEST_NOTE))
        scene_text(scene, NULL, header,
                   STYLE(.fill = dim, .font = FONT_SMALL, .align = ALIGN_RIGHT), card.note);
    return rest;
}

Shape *add_reference(Scene *scene, const char *id, Point centre, const char *target,
                     const char *name, Colour colour, bool changed)
{
    colour = changed ? COLOUR_CHANGE : colour == COLOUR_NONE ? COLOUR_TEXT : colour;
    Shape *dot = scene_box(scene, id, (Rect){centre.x - DOT / 2.0, centre.y - DOT / 2.0, DOT, DOT},
                           STYLE(.fill = colour, .radius = DOT));
    dot->text = name ? scene_format(scene, "→ %s", name) : NULL;
    scene_connect(scene, dot->id, target,
                  STYLE(.stroke = colour, .line_width = changed ? 2.4 : 1.4));
    return dot;
}

void add_row(Scene *scene, Rect *rest, Row row)
{
    Rect line = cut_top(rest, ROW_HEIGHT * (1 + row.value_below), 0);
    Shape *back = scene_box(scene, row.id, rect_inset(line, 3 - CARD_PADDING, 0.5),
                            STYLE(.fill = row.changed ? COLOUR_HIGHLIGHT : COLOUR_NONE, .radius = 4,
                                  .stroke = row.selected ? COLOUR_SELECTION : COLOUR_NONE));
    back->link = kept(scene, row.link);
    back->tooltip = kept(scene, row.tooltip);
    const char *value_id = part_id(scene, back->id, "value");
    back->refers_to = kept(scene, row.target ?: row.refers_to);
    back->arrow = row.target ? scene_format(scene, "%s->%s", value_id, row.target) : NULL;

    bool leftwards = row.target && row.leftwards;
    Rect dot = leftwards ? cut_left(&line, DOT, DOT)
                         : (Rect){rect_right(line) - 1.5 * DOT, line.y, DOT, line.height};

    /* When both are long, the label keeps at least its half of the row. */
    Style label = {.fill = COLOUR_DIM, .font = row.prose ? FONT_SMALL : FONT_CODE};
    if (row.value_below) {
        scene_text(scene, NULL, cut_top(&line, ROW_HEIGHT, 0), label, row.label);
        row.label = NULL;
    }
    Font font = row.narrow_value ? FONT_SMALL : FONT_CODE;
    double wanted = row.target ? 2 * DOT : text_width(font, row.value ? row.value : "");
    double label_width = text_width(label.font, row.label ? row.label : "");
    double room = line.width - (label_width > 0 && wanted > 0 ? 8 : 0);
    label_width = MIN(label_width, MAX(room - wanted, room / 2));
    scene_text(scene, NULL, cut_left(&line, label_width, line.width - room), label, row.label);
    if (row.target) {
        Shape *source = add_reference(scene, value_id, rect_centre(dot), row.target, row.value,
                                      row.ghost ? COLOUR_DIM : row.arrow, row.changed);
        source->leaves = leftwards ? HEADING_LEFT : HEADING_RIGHT;
    } else {
        scene_text(
            scene, value_id, line,
            STYLE(.fill = row.ghost ? COLOUR_DIM : COLOUR_TEXT, .font = font, .align = ALIGN_RIGHT),
            row.value);
    }
}

double pill_width(const char *text)
{
    return text_width(FONT_LABEL, text) + 24;
}

Shape *add_pill(Scene *scene, const char *id, Rect rect, Hue hue, const char *text, bool active,
                const char *link)
{
    Shape *pill = scene_box(scene, id, rect,
                            STYLE(.fill = active ? INK(hue) : TINT(hue), .radius = rect.height,
                                  .stroke = link && !active ? SOFT(hue) : COLOUR_NONE));
    pill->link = kept(scene, link);
    scene_text(scene, NULL, rect_inset(rect, 6, 0),
               STYLE(.fill = active ? COLOUR_CARD : INK(hue), .align = ALIGN_CENTRE,
                     .font = active ? FONT_LABEL : FONT_SMALL),
               text);
    return pill;
}

Shape *add_meter(Scene *scene, const char *id, Rect rect, Hue hue, double fraction,
                 const char *label)
{
    double radius = label ? 5 : rect.height;
    Shape *meter = scene_box(
        scene, id, rect,
        STYLE(.fill = COLOUR_CARD, .stroke = INK(hue), .radius = radius, .obstacle = true));
    Rect level = rect_inset(rect, 2, 2);
    level.width = fraction > 0 ? MAX(level.width * MIN(fraction, 1), 3) : 0;
    scene_box(scene, NULL, level,
              STYLE(.fill = label ? SOFT(hue) : INK(hue), .radius = radius - 2));
    if (label)
        scene_text(scene, NULL, rect_inset(rect, 3, 0),
                   STYLE(.font = FONT_SMALL, .align = ALIGN_CENTRE), label);
    return meter;
}

void add_placeholder(Scene *scene, const char *id, Rect rect, const char *text)
{
    scene_box(scene, id, rect, STYLE(.stroke = COLOUR_FAINT, .radius = 7, .dashed = true));
    scene_text(scene, NULL, rect_inset(rect, 6, 0),
               STYLE(.fill = COLOUR_DIM, .font = FONT_SMALL, .align = ALIGN_CENTRE), text);
}

char *format_count(gint64 count)
{
    GString *digits = g_string_new(NULL);
    g_string_printf(digits, "%" G_GINT64_FORMAT, count);
    for (gssize i = (gssize)digits->len - 3; i > (count < 0); i -= 3)
        g_string_insert_c(digits, i, ',');
    return g_string_free(digits, FALSE);
}

/* The units are those of -Xmx: a kilobyte has 1,024 bytes. */
char *format_size(gint64 bytes)
{
    static const char *const units[] = {"B", "KB", "MB", "GB"};
    double amount = (double)bytes;
    guint unit = 0;
    for (; round(amount) >= 1024 && unit + 1 < G_N_ELEMENTS(units); unit++)
        amount /= 1024;
    bool whole = amount >= 100 || fmod(round(amount * 10), 10) == 0;
    return g_strdup_printf("%.*f %s", whole ? 0 : 1, amount, units[unit]);
}

const char *scene_count(Scene *scene, gint64 count)
{
    return scene_take(scene, format_count(count));
}

const char *scene_more(Scene *scene, gint64 count)
{
    return scene_format(scene, _("… and %s more"), scene_count(scene, count));
}

const char *object_link(Scene *scene, gint64 id)
{
    return scene_format(scene, LINK_OBJECT "%" G_GINT64_FORMAT, id);
}

const char *scene_size(Scene *scene, gint64 bytes)
{
    return scene_take(scene, format_size(bytes));
}

const char *scene_duration(Scene *scene, gint64 nanos)
{
    static const char *const units[] = {"ns", "µs", "ms", "s"};
    double amount = (double)nanos;
    guint unit = 0;
    for (; amount >= 1000 && unit + 1 < G_N_ELEMENTS(units); unit++)
        amount /= 1000;
    return scene_format(scene, "%.*g %s", amount < 999.5 ? 3 : 9, amount, units[unit]);
}
