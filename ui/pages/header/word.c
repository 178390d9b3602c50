#include "ui/pages/header/word.h"

#include <math.h>

enum {
    WORD_BITS = 64,
    LABEL_HEIGHT = 17,
    DIGITS_HEIGHT = 26,
    FIELD_PADDING = 10,
    WIDTH_FOR_DIGITS = 710,
    LONGEST_IN_A_ROW = 8, /* bits */
};

static const char *field_id(Scene *scene, const Word *word, const WordField *field)
{
    return scene_format(scene, "%s/%s", word->id, field->id);
}

static const char *field_digits(Scene *scene, const Word *word, const WordField *field)
{
    int bit = WORD_BITS;
    for (const WordField *before = word->fields; before < field; before++)
        bit -= before->bits;
    char digits[WORD_BITS + 1] = {0};
    for (int i = 0; i < field->bits; i++)
        digits[i] = word->bits >> --bit & 1 ? '1' : '0';
    return scene_format(scene, "%s", digits);
}

static const char *field_label(Scene *scene, const WordField *field)
{
    return field->label ? scene_format(scene, "%s: %d", field->label, field->bits)
                        : scene_format(scene, "%d", field->bits);
}

static bool is_long(const WordField *field)
{
    return field->bits > LONGEST_IN_A_ROW;
}

static double short_field_width(Scene *scene, const Word *word, const WordField *field)
{
    return FIELD_PADDING + ceil(MAX(text_width(FONT_CODE_SMALL, field_digits(scene, word, field)),
                                    text_width(FONT_SMALL, field_label(scene, field))));
}

/* A filled square is a 1. */
static void add_squares(Scene *scene, Rect rect, const char *digits, Hue hue)
{
    double pitch = rect.width / (double)strlen(digits);
    for (; *digits; digits++)
        scene_box(scene, NULL, cut_left(&rect, pitch - 1, 1),
                  STYLE(.fill = *digits == '1' ? INK(hue) : SOFT(hue),
                        .fade = *digits == '1' ? 0 : 0.45));
}

static void add_field(Scene *scene, Rect rest, const Word *word, const WordField *field,
                      bool has_squares)
{
    const char *id = field_id(scene, word, field);
    bool is_spare = field->hue == HUE_NEUTRAL;
    Rect label = cut_top(&rest, LABEL_HEIGHT, 0), digits = cut_top(&rest, DIGITS_HEIGHT, 1);
    scene_box(scene, id, digits,
              STYLE(.fill = field->is_lit ? COLOUR_HIGHLIGHT
                            : is_spare    ? TINT(HUE_NEUTRAL)
                                          : COLOUR_CARD,
                    .stroke = INK(HUE_HEAP)));
    scene_text(scene, NULL, label,
               STYLE(.fill = is_spare ? COLOUR_DIM : INK(field->hue), .font = FONT_SMALL,
                     .align = ALIGN_CENTRE),
               field_label(scene, field));
    if (has_squares)
        add_squares(scene, rect_inset(digits, 4, 6), field_digits(scene, word, field), field->hue);
    else
        scene_text(scene, scene_format(scene, "%s/digits", id), digits,
                   STYLE(.fill = is_spare ? COLOUR_DIM : COLOUR_TEXT, .font = FONT_CODE_SMALL,
                         .align = ALIGN_CENTRE),
                   field_digits(scene, word, field));
    if (field->meaning && field->bits > 2)
        scene_text(scene, scene_format(scene, "%s/meaning", id), rest,
                   STYLE(.fill = is_spare ? COLOUR_DIM : COLOUR_TEXT,
                         .font = is_spare ? FONT_SMALL : FONT_LABEL, .align = ALIGN_CENTRE),
                   field->meaning);
}

/* The long fields share what the short ones leave, so that the lock bits lie in one place in every
 * state. */
void add_word_line(Scene *scene, Rect rect, const Word *word)
{
    bool has_digits = rect.width >= WIDTH_FOR_DIGITS;
    double left = rect.width;
    int long_bits = 0;
    for (const WordField *field = word->fields; field < word->fields + word->count; field++) {
        left -= is_long(field) ? 0 : short_field_width(scene, word, field);
        long_bits += is_long(field) ? field->bits : 0;
    }
    for (const WordField *field = word->fields; field < word->fields + word->count; field++) {
        double width =
            is_long(field) ? left * field->bits / long_bits : short_field_width(scene, word, field);
        add_field(scene, cut_left(&rect, width, 0), word, field, is_long(field) && !has_digits);
    }
}

static void add_strip(Scene *scene, Rect rect, const Word *word)
{
    double pitch = rect.width / WORD_BITS;
    scene_box(scene, word->id, rect, (Style){0})->tooltip =
        scene_format(scene, "0x%016" G_GINT64_MODIFIER "x", word->bits);
    for (const WordField *field = word->fields; field < word->fields + word->count; field++)
        add_squares(scene, cut_left(&rect, pitch * field->bits, 0),
                    field_digits(scene, word, field), field->hue);
}

static bool has_row(const WordField *field)
{
    return field->hue != HUE_NEUTRAL;
}

int word_row_count(const Word *word)
{
    int count = 1;
    for (int i = 0; i < word->count; i++)
        count += has_row(&word->fields[i]);
    return count;
}

void add_word_rows(Scene *scene, Rect *rest, const Word *word)
{
    add_strip(scene, rect_inset(cut_top(rest, ROW_HEIGHT, 0), 0, 4), word);
    for (const WordField *field = word->fields; field < word->fields + word->count; field++) {
        if (!has_row(field))
            continue;
        const char *digits = field_digits(scene, word, field);
        const char *value = is_long(field) ? field->meaning
                                           : scene_format(scene, "%s (%s)", digits, field->meaning);
        add_row(scene, rest,
                (Row){.id = field_id(scene, word, field),
                      .label = field->label,
                      .value = value,
                      .tooltip = scene_format(scene, "%s\n%s", field_label(scene, field), digits),
                      .prose = true});
    }
}
