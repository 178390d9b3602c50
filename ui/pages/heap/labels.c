/* The words on a block of memory, by which it is matched with its card and with the source. */
#include "ui/pages/heap/panel.h"
#include "ui/words/names.h"

enum {
    LINE_HEIGHT = 16,
    LOWEST_LABELLED = 11,
    NARROWEST_LABELLED = 8,
    SMALLEST_SIZED = 1024,
};

static void add_caption(Scene *scene, GHashTable *captions, gint64 id, const char *text)
{
    if (id > 0 && *text && !g_hash_table_contains(captions, GSIZE_TO_POINTER(id)))
        g_hash_table_insert(captions, GSIZE_TO_POINTER(id),
                            (char *)scene_format(scene, "%s", text));
}

/* Unless the overview has all the objects, some would be captioned and their like not. */
static void add_field_captions(Scene *scene, GHashTable *captions, const View *view)
{
    const HeapRecord *heap = &view->overview->heap;
    if (heap->objects_omitted > 0)
        return;
    FOR_EACH_ITEM(object, heap->objects) {
        FOR_EACH_ITEM(field, object->fields) {
            if (object->library || value_reference(field->value) || field->value.kind == VALUE_NULL)
                continue;
            add_caption(scene, captions, object->id, scene_take(scene, value_title(field->value)));
            break;
        }
    }
}

/* An object's first plain field comes before the name of a variable that holds it. */
GHashTable *block_captions(Scene *scene, const View *view)
{
    GHashTable *captions = g_hash_table_new(NULL, NULL);
    add_field_captions(scene, captions, view);
    FOR_EACH_ITEM(class, view->overview->classes)
        FOR_EACH_ITEM(field, class->statics)
            add_caption(scene, captions, value_reference(field->value), field->name);
    const ThreadRecord *thread = view_thread(view);
    FOR_EACH_ITEM(frame, OR_EMPTY(ThreadRecord, thread)->frames) {
        if (frame->library)
            continue;
        FOR_EACH_ITEM(local, frame->locals) {
            Value value = local->value;
            if (value.kind && !text_is(local->name, "this"))
                add_caption(scene, captions, value_reference(value), local->name);
        }
    }
    return captions;
}

static bool fits(Font font, const char *text, Rect rect)
{
    return text && text_width(font, text) <= rect.width;
}

static void add_line(Scene *scene, Rect rect, Font font, const char *text, Colour colour)
{
    scene_text(scene, NULL, rect, STYLE(.fill = colour, .font = font, .align = ALIGN_CENTRE), text);
}

bool add_block_label(Scene *scene, Rect rect, const Panel *panel, const MapBlock *block,
                     const char *class, const char *caption, Colour colour)
{
    if (rect.height < LOWEST_LABELLED || rect.width < NARROWEST_LABELLED)
        return false;
    const char *number = scene_format(scene, "#%" G_GINT64_FORMAT, block->id);
    /* Blocks of one size are labelled alike, however many digits each one's number has. */
    const char *longest = scene_format(scene, "#%" G_GINT64_FORMAT, panel->highest_id);
    if (!fits(FONT_CODE_SMALL, longest, rect_inset(rect, 1, 0))) {
        const char *age = scene_format(scene, "%d", (int)block->age);
        bool shows_age = panel->shows_ages && block->age && fits(FONT_CODE_SMALL, age, rect);
        if (shows_age)
            add_line(scene, rect, FONT_CODE_SMALL, age, colour);
        return shows_age;
    }
    bool is_whole = block->address >= panel->from && block->address + block->size <= panel->to;
    const char *title = scene_format(scene, "%s %s", class, number);
    const struct {
        const char *text;
        Font font;
    } wanted[] = {
        {fits(FONT_CODE_SMALL, title, rect_inset(rect, 3, 0)) ? title : number, FONT_CODE_SMALL},
        {caption, FONT_CODE_BOLD},
        {block->age ? scene_format(scene, _("age %d"), (int)block->age) : NULL, FONT_SMALL},
        {is_whole && block->size >= SMALLEST_SIZED ? scene_size(scene, block->size) : NULL,
         FONT_SMALL},
    };
    int chosen[G_N_ELEMENTS(wanted)], count = 0;
    for (int i = 0; i < (int)G_N_ELEMENTS(wanted); i++)
        if (i == 0 || (fits(wanted[i].font, wanted[i].text, rect) &&
                       (count + 1) * LINE_HEIGHT <= rect.height))
            chosen[count++] = i;
    /* The lines stand high, since the collector's arrows end near the bottom. */
    cut_top(&rect, (rect.height - count * LINE_HEIGHT) / (rect.height > 3 * LINE_HEIGHT ? 3 : 2),
            0);
    for (int i = 0; i < count; i++)
        add_line(scene, cut_top(&rect, LINE_HEIGHT, 0), wanted[chosen[i]].font,
                 wanted[chosen[i]].text, colour);
    return false;
}
