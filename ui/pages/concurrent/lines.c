#include "ui/pages/concurrent/lines.h"

#include "ui/words/names.h"

#include <math.h>

enum {
    LABEL_WIDTH = 104,
    CHIP_PADDING = 7,
    NARROWEST_CHIP = 34,
    WIDEST_CHIP = 150,
    CHIP_GAP = 5,
    LINK_GAP = 20,
    MORE_WIDTH = 56,
    SENTENCE_LINES = 2, /* are always kept free, so that the cards below stay put */
};

const char *concurrent_card_id(Scene *scene, gint64 object)
{
    return scene_format(scene, "concurrent#%" G_GINT64_FORMAT, object);
}

const char *instance_card_id(Scene *scene, const NamedInstance *instance)
{
    return concurrent_card_id(scene, value_reference(instance->object));
}

void line_add(Line *line, Chip chip)
{
    if (line->count < MOST_CHIPS)
        line->chips[line->count++] = chip;
}

/* "thread-2" says enough of pool-1-thread-2. */
Chip thread_chip(Scene *scene, const char *card, const char *name)
{
    const char *end = g_str_has_prefix(name, "pool-") ? strstr(name, "thread-") : NULL;
    return (Chip){.id = scene_format(scene, "%s/thread:%s", card, name),
                  .text = end ?: name,
                  .link = scene_format(scene, LINK_THREAD "%s", name),
                  .tooltip = scene_format(scene, "%s", name),
                  .hue = HUE_THREAD};
}

static Chip item_chip(Scene *scene, const QueueItem *item)
{
    gint64 id = value_reference(item->value);
    return (Chip){.id = scene_format(scene, "item#%" G_GINT64_FORMAT, id),
                  .text = item->label,
                  .link = id ? object_link(scene, id) : NULL,
                  .tooltip = scene_take(scene, value_title(item->value)),
                  .hue = HUE_HEAP};
}

Line threads_line(Scene *scene, const char *card, const char *label, const ThreadQueue *threads)
{
    Line line = {.label = label, .total = threads->count};
    FOR_EACH_ITEM(name, threads->names)
        line_add(&line, thread_chip(scene, card, *name));
    return line;
}

Line queue_line(Scene *scene, const BlockingQueueRecord *queue)
{
    const char *size = scene_count(scene, queue->size);
    Line line = {.total = queue->size};
    /* Translators: the elements in a queue, and its capacity. */
    line.label = scene_format(scene, _("queue %s / %s"), size,
                              queue->has_capacity ? scene_count(scene, queue->capacity) : "∞");
    FOR_EACH_ITEM(item, queue->items)
        line_add(&line, item_chip(scene, item));
    while (line.count >= queue->size && line.count < MIN(queue->capacity, MOST_CHIPS))
        line_add(&line, (Chip){.text = "", .hue = HUE_HEAP, .is_empty = true});
    return line;
}

static double chip_width(const Chip *chip)
{
    double widest =
        MAX(text_width(FONT_LABEL, chip->text), text_width(FONT_SMALL, chip->below ?: ""));
    return CLAMP(ceil(widest) + 2 * CHIP_PADDING, NARROWEST_CHIP, WIDEST_CHIP);
}

static double line_height(const Line *line)
{
    return line->count > 0 && line->chips[0].below ? TALL_CHIP_HEIGHT : CHIP_HEIGHT;
}

static void add_chip(Scene *scene, Rect rect, const Chip *chip)
{
    Colour ink = chip->is_empty ? COLOUR_DIM : INK(chip->hue);
    Shape *box = scene_box(scene, chip->id && !scene_find(scene, chip->id) ? chip->id : NULL, rect,
                           STYLE(.fill = chip->is_lit     ? COLOUR_HIGHLIGHT
                                         : chip->is_empty ? COLOUR_NONE
                                                          : TINT(chip->hue),
                                 .stroke = ink, .radius = 5, .dashed = chip->is_empty));
    box->link = chip->link;
    box->tooltip = chip->tooltip;
    Rect inside = rect_inset(rect, CHIP_PADDING - 1, 2);
    if (*chip->text)
        scene_text(scene, NULL, cut_top(&inside, inside.height / (chip->below ? 2 : 1), 0),
                   STYLE(.fill = ink, .font = FONT_LABEL, .align = ALIGN_CENTRE), chip->text);
    if (chip->below)
        scene_text(scene, NULL, inside,
                   STYLE(.fill = chip->is_empty ? COLOUR_DIM : COLOUR_TEXT, .font = FONT_SMALL,
                         .align = ALIGN_CENTRE),
                   chip->below);
}

static void add_words(Scene *scene, Rect rect, const char *text)
{
    scene_text(scene, NULL, rect, STYLE(.fill = COLOUR_DIM, .font = FONT_SMALL), text);
}

/* Free places that do not fit are just left out; anything else is counted. */
static void add_line(Scene *scene, Rect rest, const char *id, const Line *line)
{
    double label = CLAMP(ceil(text_width(FONT_SMALL, line->label)), LABEL_WIDTH, WIDEST_CHIP);
    scene_text(scene, id, cut_left(&rest, label, CHIP_GAP),
               STYLE(.fill = COLOUR_DIM, .font = FONT_SMALL), line->label)
        ->tooltip = line->label;
    double gap = line->is_linked ? LINK_GAP : CHIP_GAP, middle = rect_centre(rest).y;
    int shown = 0;
    for (; shown < line->count; shown++) {
        const Chip *chip = &line->chips[shown];
        if (chip_width(chip) + (shown + 1 < line->total ? gap + MORE_WIDTH : 0) > rest.width)
            break;
        if (line->is_linked && shown > 0)
            scene_arrow(scene, NULL, (Point[]){{rest.x - gap, middle}, {rest.x, middle}}, 2,
                        STYLE(.stroke = COLOUR_DIM, .line_width = 1.4));
        add_chip(scene, cut_left(&rest, chip_width(chip), gap), chip);
    }
    if (line->total > shown)
        add_words(scene, rest, scene_format(scene, "+%s", scene_count(scene, line->total - shown)));
    else if ((line->remark || shown == 0) && rest.width >= MORE_WIDTH)
        add_words(scene, rect_inset(rest, shown ? CHIP_GAP : 0, 0), line->remark ?: "—");
}

void add_lines_card(Scene *scene, Rect *rest, const View *view, LinesCard card)
{
    const NamedInstance *instance = card.instance;
    gint64 object = value_reference(instance->object);
    const char *id = instance_card_id(scene, instance), *class = class_title(instance->class);
    const char *link = object_link(scene, object);
    double width = rest->width - 2 * CARD_PADDING;
    double words = !card.sentence ? 0
                                  : MAX(text_height(FONT_SMALL, card.sentence, width),
                                        SENTENCE_LINES * text_height(FONT_SMALL, "", width));
    double height = CARD_HEADER + 2 + words + 4;
    for (int i = 0; i < card.line_count; i++)
        height += line_height(&card.lines[i]) + LINE_GAP;
    const EventRecord *event = view->overview->event;
    Rect inside =
        add_card(scene, cut_top(rest, ceil(height), GAP),
                 (Card){.id = id,
                        .hue = HUE_THREAD,
                        .title = instance->name
                                     ? scene_format(scene, "%s (%s)", instance->name, class)
                                     : scene_format(scene, "%s #%" G_GINT64_FORMAT, class, object),
                        .note = card.note,
                        .link = link,
                        .current = event && event->object == object,
                        .selected = view_is_selected(view, link)});
    cut_top(&inside, 2, 0);
    for (int i = 0; i < card.line_count; i++)
        add_line(scene, cut_top(&inside, line_height(&card.lines[i]), LINE_GAP),
                 scene_format(scene, "%s/line:%d", id, i), &card.lines[i]);
    if (card.sentence)
        scene_text(scene, scene_format(scene, "%s/sentence", id), inside,
                   STYLE(.font = FONT_SMALL, .wrap = true), card.sentence);
}
