/* What holds the memory: the roots that lead to the most of it, and a histogram by class. */
#include "ui/pages/heap/areas.h"
#include "ui/words/names.h"

enum {
    BAR_HEIGHT = 22
};

static void add_heading(Scene *scene, Rect *rest, const char *id, const char *text)
{
    scene_text(scene, id, cut_top(rest, 22, 2), STYLE(.fill = INK(HUE_HEAP), .font = FONT_LABEL),
               text);
}

/* A line with a bar behind its words. */
static void add_bar(Scene *scene, Rect *rest, Row row, double share, double faint_share)
{
    Rect line = cut_top(rest, BAR_HEIGHT, 3), words = rect_inset(line, 7, 0), bar = line;
    scene_box(scene, row.id, line, STYLE(.fill = COLOUR_CARD, .radius = 4))->link = row.link;
    scene_box(scene, NULL, cut_left(&bar, line.width * (share - faint_share), 0),
              STYLE(.fill = SOFT(HUE_HEAP), .radius = 4));
    scene_box(scene, NULL, cut_left(&bar, line.width * faint_share, 0),
              STYLE(.fill = COLOUR_FAINT, .radius = 4));
    scene_text(scene, NULL, cut_right(&words, text_width(FONT_SMALL, row.value) + 1, GAP),
               STYLE(.font = FONT_SMALL), row.value);
    scene_text(scene, NULL, words, STYLE(.font = FONT_CODE), row.label)->tooltip = row.tooltip;
}

static void add_holders(Scene *scene, Rect *rest, const View *view)
{
    double live = (double)MAX(heap_reply(view)->live, 1);
    add_heading(scene, rest, "census/holders", _("The roots that lead to the most memory"));
    FOR_EACH_ITEM(holder, heap_reply(view)->holders) {
        gint64 bytes = holder->bytes, last = 0;
        const char *path = root_name_text(scene, &holder->origin) ?: root_kind_title(holder->root);
        FOR_EACH_ITEM(object, holder->chain) {
            last = value_reference(*object);
            path = scene_format(scene, "%s → %s", path, scene_take(scene, value_title(*object)));
        }
        add_bar(scene, rest,
                (Row){.id = scene_format(scene, "holder:%zu", holder_index),
                      .label = path,
                      .tooltip = path,
                      .value = scene_size(scene, bytes),
                      .link = object_link(scene, last)},
                (double)bytes / live, 0);
    }
}

static void add_histogram(Scene *scene, Rect *rest, const View *view)
{
    double most =
        (double)MAX(OR_EMPTY(ClassShare, LIST_AT(heap_reply(view)->classes, 0))->bytes, 1);
    add_heading(scene, rest, "census/classes", _("By class; the grey part is garbage"));
    FOR_EACH_ITEM(class, heap_reply(view)->classes) {
        const char *name = class->class;
        gint64 bytes = class->bytes;
        add_bar(scene, rest,
                (Row){.id = scene_format(scene, "share:%s", name),
                      .label = name,
                      /* Translators: a number of objects, and their size in all. */
                      .value = scene_format(
                          scene, ngettext("%s object · %s", "%s objects · %s", class->count),
                          scene_count(scene, class->count), scene_size(scene, bytes)),
                      .link = scene_format(scene, LINK_CLASS "%s", name)},
                (double)bytes / most, (double)class->garbage / most);
    }
    gint64 omitted = heap_reply(view)->classes_omitted;
    if (omitted)
        scene_text(scene, NULL, cut_top(rest, BAR_HEIGHT, 0),
                   STYLE(.fill = COLOUR_DIM, .font = FONT_SMALL), scene_more(scene, omitted));
}

void add_census_tab(Scene *scene, Rect rect, View *view)
{
    Rect rest = {rect.x, rect.y, rect.width - GAP, 0};
    scene_begin_viewport(scene, "heap.census", rect);
    add_holders(scene, &rest, view);
    cut_top(&rest, 0, 6);
    add_histogram(scene, &rest, view);
    view_end_viewport(view, scene, NULL);
}
