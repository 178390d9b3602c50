#include "ui/slide.h"

#include "ui/export.h"
#include "ui/pages/listing.h"

#include <math.h>

enum {
    MARGIN = 14,
    SIDE_SHARE = 32, /* per cent of the width */
    HEADING = 26,
    LINE = 18,
    NUMBER_WIDTH = 26,
    MARK_WIDTH = 12,
    MOST_OUTPUT_LINES = 4,
};

static Rect add_pane(Scene *scene, const char *id, Rect rect)
{
    scene_box(scene, id, rect, STYLE(.stroke = COLOUR_FAINT, .radius = 12));
    return rect_inset(rect, PAGE_MARGIN, PAGE_MARGIN);
}

/* Source */

/* A line as its indentation, and the rest, which wraps under its own beginning. */
typedef struct {
    const char *text;
    double indent, height;
} SourceLine;

static SourceLine measure_line(Scene *scene, const char *line, double width)
{
    g_autoptr(GString) text = g_string_new(line);
    g_string_replace(text, "\t", "  ", 0);
    double indent = (double)strspn(text->str, " ") * text_width(FONT_CODE_SMALL, "          ") / 10;
    SourceLine measured = {scene_format(scene, "%s", g_strstrip(text->str)),
                           .indent = MIN(indent, width / 3)};
    measured.height = text_height(FONT_CODE_SMALL, measured.text, width - measured.indent) + 2;
    measured.height = MAX(measured.height, LINE);
    return measured;
}

static void add_source_line(Scene *scene, Rect row, int number, SourceLine line, int next,
                            int marked)
{
    if (number == marked)
        scene_box(scene, NULL, rect_inset(row, -4, 0),
                  STYLE(.fill = COLOUR_HIGHLIGHT, .radius = 5));
    Rect gutter = cut_left(&row, MARK_WIDTH + NUMBER_WIDTH, 8 + line.indent);
    gutter.height = LINE;
    scene_text(scene, NULL, cut_left(&gutter, MARK_WIDTH, 0),
               STYLE(.fill = INK(HUE_THREAD), .font = FONT_CODE), number == next ? "▶" : "");
    scene_text(scene, NULL, rect_inset(gutter, number > 999 ? -4 : 0, 0),
               STYLE(.fill = COLOUR_DIM, .font = FONT_CODE_SMALL, .align = ALIGN_RIGHT),
               scene_format(scene, "%d", number));
    scene_text(scene, scene_format(scene, "source/%d", number), rect_inset(row, 0, 1),
               STYLE(.font = FONT_CODE_SMALL, .wrap = true), line.text);
}

/* The lines around the next one, as many as there is room for. Returns the height that they take,
 * which is more than `rest` has only if the next line alone is. */
static double choose_lines(Scene *scene, Rect rest, const char *const *lines, int *first, int *last)
{
    int count = (int)g_strv_length((GStrv)lines);
    count -= count > 1 && !*lines[count - 1];
    double width = rest.width - MARK_WIDTH - NUMBER_WIDTH - 8;
    *first = *last = CLAMP(*first, 1, count);
    double height = measure_line(scene, lines[*first - 1], width).height;
    for (bool has_grown = true; has_grown;) {
        double above = *first > 1 ? measure_line(scene, lines[*first - 2], width).height : INFINITY;
        double below = *last < count ? measure_line(scene, lines[*last], width).height : INFINITY;
        bool takes_above = height + above <= rest.height;
        height += takes_above ? above : 0;
        bool takes_below = height + below <= rest.height;
        height += takes_below ? below : 0;
        *first -= takes_above;
        *last += takes_below;
        has_grown = takes_above || takes_below;
    }
    return height;
}

/* Cuts what it takes off the top of `side`. */
static void add_source(Scene *scene, Rect *side, View *view)
{
    const FrameRecord *frame = OR_EMPTY(FrameRecord, view_frame(view));
    const char *const *lines = view_source(view, &frame->running);
    if (!lines[0])
        return;
    int next = (int)frame->line, first = next, last = next;
    Rect room = rect_inset(*side, PAGE_MARGIN, PAGE_MARGIN);
    room.height *= 0.62;
    double height = MIN(choose_lines(scene, room, lines, &first, &last), room.height);
    Rect rest = add_pane(scene, "source", cut_top(side, height + 2 * PAGE_MARGIN, GAP));
    scene_begin_viewport(scene, "slide.source", rect_inset(rest, -4, 0));
    for (int number = first; number <= last; number++) {
        SourceLine line =
            measure_line(scene, lines[number - 1], rest.width - MARK_WIDTH - NUMBER_WIDTH - 8);
        add_source_line(scene, cut_top(&rest, line.height, 0), number, line, next,
                        listing_marked_line(view));
    }
    scene_end_viewport(scene);
}

/* The last lines, wrapped like the source. */
static void add_output(Scene *scene, Rect *side, const View *view)
{
    g_auto(GStrv) lines = g_strsplit(view_get(view, SETTING_EXPORT_OUTPUT, ""), "\n", -1);
    int count = (int)g_strv_length(lines), first = count - 1;
    if (count == 0)
        return;
    double width = side->width - 2 * PAGE_MARGIN, most = MOST_OUTPUT_LINES * LINE;
    const char *text = lines[first];
    while (first > 0) {
        const char *longer = scene_take(scene, g_strjoinv("\n", lines + --first));
        if (text_height(FONT_CODE_SMALL, longer, width) > most)
            break;
        text = longer;
    }
    double height = text_height(FONT_CODE_SMALL, text, width);
    bool wraps = height <= 2 * most; /* a longer line ends in "…" */
    height = wraps ? height : LINE;
    Rect rest = add_pane(scene, "output", cut_bottom(side, LINE + height + 2 * PAGE_MARGIN, GAP));
    scene_text(scene, NULL, cut_top(&rest, LINE, 0), STYLE(.fill = COLOUR_DIM, .font = FONT_LABEL),
               _("Console"));
    scene_text(scene, NULL, rest, STYLE(.font = FONT_CODE_SMALL, .wrap = wraps), text);
}

/* Returns the room between the two. */
static Rect add_heading_and_caption(Scene *scene, const char *heading, const char *caption)
{
    Rect rest = rect_inset((Rect){0, 0, scene->width, scene->height}, MARGIN, MARGIN);
    scene_text(scene, "heading", rect_inset(cut_top(&rest, HEADING, GAP), CAPTION_MARGIN, 0),
               STYLE(.font = FONT_LARGE), heading);
    add_caption_below(scene, &rest, caption);
    return rest;
}

Scene *slide_without_page(Point size, const char *heading, const char *caption, const char *reason)
{
    Scene *scene = scene_new(size.x, size.y);
    add_placeholder(scene, "missing", add_heading_and_caption(scene, heading, caption), reason);
    scene_finish(scene);
    return scene;
}

Scene *slide_scene(const Page *page, View *view, Point size, const char *heading,
                   const char *caption)
{
    Scene *scene = scene_new(size.x, size.y);
    Rect rest = add_heading_and_caption(scene, heading, caption);
    if (view->code) {
        Rect side = cut_left(&rest, round(size.x * SIDE_SHARE / 100), GAP);
        add_output(scene, &side, view);
        add_source(scene, &side, view);
        page_add(scene, add_pane(scene, "bytecode", side), &listing_page, view);
        /* The listing is meant to be an excerpt. */
        scene->first_counted_viewport = scene->viewports->len;
    } else {
        add_output(scene, &rest, view);
    }
    page_add(scene, rest, page, view);
    scene_finish(scene);
    return scene;
}
