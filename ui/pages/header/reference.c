/* A compressed reference counts in units of 8 bytes, since every object starts at such a multiple.
 */
#include "ui/pages/header/header.h"

static const char *hexadecimal(Scene *scene, gint64 number)
{
    return scene_format(scene, "0x%" G_GINT64_MODIFIER "x", number);
}

static void add_term(Scene *scene, Rect *rest, const char *name, const char *label,
                     const char *value)
{
    add_row(scene, rest,
            (Row){.id = scene_format(scene, "reference/%s", name),
                  .label = label,
                  .value = value,
                  .tooltip = scene_format(scene, "%s  %s", label, value),
                  .prose = true});
}

static double reference_picture_height(const ReferenceBits *reference)
{
    return card_height(reference->shift ? 4 : 2);
}

void add_reference_picture(Scene *scene, Rect *rest, const ReferenceBits *reference)
{
    Rect inside = add_card(scene, cut_top(rest, reference_picture_height(reference), 0),
                           (Card){.id = "reference/card",
                                  .title = reference->shift ? _("Compressed reference")
                                           : reference->stored == reference->address
                                               ? _("Plain reference")
                                               : _("Coloured reference"),
                                  .note = scene_size(scene, reference->bytes)});
    add_term(scene, &inside, "stored", _("a field holds"), hexadecimal(scene, reference->stored));
    if (reference->shift) {
        add_term(scene, &inside, "shifted", _("× 8, or << 3"),
                 hexadecimal(scene, reference->address - reference->base));
        add_term(scene, &inside, "base", _("+ the heap's base"),
                 hexadecimal(scene, reference->base));
    }
    scene_path(scene, "reference/rule",
               (Point[]){{inside.x, inside.y}, {rect_right(inside), inside.y}}, 2,
               STYLE(.stroke = COLOUR_FAINT));
    add_term(scene, &inside, "address", _("= the address"), hexadecimal(scene, reference->address));
}
