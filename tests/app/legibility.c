#include "tests/app/legibility.h"

/* Where its small letters and capitals are, in the scene. */
static Rect ink_of(const Shape *text)
{
    Rect rect = text->rect;
    if (text->style.wrap)
        rect.height = text_height(text->style.font, text->text, rect.width);
    double height = text->style.wrap ? rect.height - 6 : font_size(text->style.font) * 0.8;
    return transform_rect(text->viewport->to_scene,
                          rect_inset(rect, 1, (rect.height - height) / 2));
}

static bool is_empty(Rect rect)
{
    return rect.width <= 0 || rect.height <= 0;
}

static Rect seen_ink_of(const Shape *text)
{
    return text->viewport->parent ? rect_intersection(ink_of(text), text->viewport->clip)
                                  : ink_of(text);
}

char *find_illegible_words(const Scene *scene)
{
    GString *faults = g_string_new(NULL);
    g_autoptr(GPtrArray) earlier = g_ptr_array_new();
    for (guint i = 0; i < scene->shapes->len; i++) {
        const Shape *text = scene->shapes->pdata[i];
        if (text->kind != SHAPE_TEXT || !*text->text || is_empty(seen_ink_of(text)))
            continue;
        Rect ink = seen_ink_of(text);
        double size = font_size(text->style.font) * text->viewport->to_scene.scale;
        if (size < SMALLEST_TEXT)
            g_string_append_printf(faults, "  “%s” is %.1f px high\n", text->text, size);
        if (ink.x < 0 || ink.y < 0 || rect_right(ink) > scene->width ||
            rect_bottom(ink) > scene->height)
            g_string_append_printf(faults, "  “%s” leaves the picture\n", text->text);
        for (guint j = 0; j < earlier->len; j++) {
            const Shape *other = earlier->pdata[j];
            if (rect_overlaps(ink, seen_ink_of(other)))
                g_string_append_printf(faults, "  “%s” lies on “%s”\n", text->text, other->text);
        }
        g_ptr_array_add(earlier, (gpointer)text);
    }
    return g_string_free(faults, FALSE);
}
