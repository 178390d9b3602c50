/* The TLABs tab: Eden as the threads have cut it up, and each thread's present buffer. */
#include "ui/pages/heap/areas.h"
#include "ui/pages/heap/tabs.h"

#include <math.h>

enum {
    STRIP_HEIGHT = 34,
    THREAD_HEIGHT = 24,
    HEADING_HEIGHT = 18,
    NAME_WIDTH = 110,
    COUNT_WIDTH = 66,
    SWATCH_WIDTH = 14,
};

#define WASTE INK(HUE_ALERT)

static Hue hue_of(const TlabsRecord *tlabs, gint64 thread)
{
    static const Hue hues[] = {HUE_THREAD, HUE_HEAP, HUE_METHOD, HUE_LOADER, HUE_ENGINE};
    FOR_EACH_ITEM(each, tlabs->threads)
        if (each->id == thread)
            return hues[each_index % G_N_ELEMENTS(hues)];
    return HUE_NEUTRAL;
}

static void add_piece(Scene *scene, Rect rect, const TlabsRecord *tlabs,
                      const TlabPieceRecord *piece)
{
    Hue hue = hue_of(tlabs, piece->thread);
    const TlabRecord *owner = LIST_WITH_ID(tlabs->threads, piece->thread);
    const char *name = owner ? owner->name : "", *size = scene_size(scene, piece->size);
    double scale = rect.width / (double)MAX(piece->size, 1);
    Rect rest = rect;
    scene_box(scene, scene_format(scene, "piece:%d", (int)piece->number),
              cut_left(&rest, scale * (double)(piece->size - piece->room - piece->waste), 0),
              STYLE(.fill = piece->outside ? INK(hue) : SOFT(hue)));
    if (piece->waste)
        scene_box(scene, NULL, cut_right(&rest, MIN(MAX(rest.width, 2), rect.width), 0),
                  STYLE(.fill = WASTE));
    scene_box(scene, NULL, rect, STYLE(.stroke = INK(hue)))->tooltip =
        piece->outside ? scene_format(scene, _("%s: an object of %s outside its TLAB"), name, size)
                       : scene_format(scene, _("%s: a TLAB of %s, with %s wasted"), name, size,
                                      scene_size(scene, piece->waste));
    rect.width -= scale * (double)piece->waste;
    if (!piece->outside && text_width(FONT_SMALL, name) + 6 < rect.width)
        scene_text(scene, NULL, rect, STYLE(.font = FONT_SMALL, .align = ALIGN_CENTRE), name);
}

static void add_strip(Scene *scene, Rect rest, const TlabsRecord *tlabs)
{
    gint64 total = 0;
    FOR_EACH_ITEM(piece, tlabs->pieces)
        total += piece->size;
    if (!tlabs->pieces_omitted)
        total = MAX(total, tlabs->capacity);
    scene_box(scene, "tlabs/eden", rest, STYLE(.fill = COLOUR_CARD, .stroke = COLOUR_FAINT));
    double scale = rest.width / (double)MAX(total, 1);
    FOR_EACH_ITEM(piece, tlabs->pieces)
        add_piece(scene, cut_left(&rest, scale * (double)piece->size, 0), tlabs, piece);
}

static void add_key(Scene *scene, Rect *line, Colour colour, const char *text)
{
    add_note(scene, cut_right(line, text_width(FONT_SMALL, text) + 1, 4), ALIGN_LEFT, text);
    scene_box(scene, NULL, rect_inset(cut_right(line, SWATCH_WIDTH, GAP), 0, 3),
              STYLE(.fill = colour));
}

static void add_legend(Scene *scene, Rect line, const TlabsRecord *tlabs)
{
    scene_box(scene, "tlabs/legend", line, STYLE(.fill = COLOUR_NONE));
    add_key(scene, &line, WASTE, _("wasted"));
    add_key(scene, &line, INK(HUE_THREAD), _("outside"));
    add_key(scene, &line, SOFT(HUE_THREAD), _("in a TLAB"));
    add_note(scene, line, ALIGN_LEFT,
             tlabs->pieces_omitted ? _("The latest pieces of Eden")
                                   : _("Eden, in the order of taking"));
}

/* Returns the room for the buffer. */
static Rect add_counts(Scene *scene, Rect line, Style style, const char *const texts[4])
{
    style.align = ALIGN_RIGHT;
    for (int i = 3; i >= 0; i--)
        scene_text(scene, NULL, cut_right(&line, COUNT_WIDTH, 0), style, texts[i]);
    cut_left(&line, NAME_WIDTH, GAP);
    return line;
}

static void add_thread(Scene *scene, Rect line, const TlabsRecord *tlabs, const TlabRecord *tlab)
{
    Hue hue = hue_of(tlabs, tlab->id);
    scene_text(scene, scene_format(scene, "tlab:%d", (int)tlab->id),
               (Rect){line.x, line.y, NAME_WIDTH, line.height},
               STYLE(.fill = INK(hue), .font = FONT_LABEL), tlab->name);
    Rect buffer = add_counts(
        scene, line, STYLE(.font = FONT_CODE_SMALL),
        (const char *[]){scene_size(scene, tlab->limit), scene_count(scene, tlab->refills),
                         scene_count(scene, tlab->outside), scene_size(scene, tlab->waste)});
    const char *id = scene_format(scene, "tlab:%d/buffer", (int)tlab->id);
    if (tlab->size == 0)
        add_placeholder(scene, id, buffer, _("retired"));
    else
        add_meter(scene, id, buffer, hue, 1 - (double)tlab->room / (double)tlab->size,
                  scene_format(scene, _("%s of %s left"), scene_size(scene, tlab->room),
                               scene_size(scene, tlab->size)));
}

static void add_tlabs_tab(Scene *scene, Rect rect, View *view)
{
    const TlabsRecord *tlabs = heap_reply(view)->tlabs;
    if (!tlabs)
        return;
    Rect rest = {rect.x + 1, rect.y, rect.width - GAP, 0};
    scene_begin_viewport(scene, "heap.tlabs", rect);
    add_legend(scene, cut_top(&rest, HEADING_HEIGHT, 3), tlabs);
    /* It grows into the room that there is, as if for at least three threads. */
    double wanted = STRIP_HEIGHT + (THREAD_HEIGHT + 4) * (double)MAX(tlabs->threads.count, 3);
    double scale = CLAMP((rect.height - 2 * HEADING_HEIGHT - 2 * GAP) / wanted, 1, 2);
    add_strip(scene, cut_top(&rest, floor(STRIP_HEIGHT * scale * (1 + scale) / 2), 8), tlabs);
    Rect headings = cut_top(&rest, HEADING_HEIGHT, 2);
    scene_box(scene, "tlabs/headings", headings, STYLE(.fill = COLOUR_NONE));
    add_note(scene,
             add_counts(scene, headings, STYLE(.fill = COLOUR_DIM, .font = FONT_SMALL),
                        (const char *[]){_("may waste"), _("refills"), _("outside"), _("wasted")}),
             ALIGN_CENTRE, _("its TLAB now"));
    FOR_EACH_ITEM(tlab, tlabs->threads)
        add_thread(scene, cut_top(&rest, floor(THREAD_HEIGHT * (1 + scale) / 2), 4), tlabs, tlab);
    view_end_viewport(view, scene, NULL);
}

static bool has_tlabs(const View *view)
{
    return view->overview->heap.tlabs;
}

const HeapTab tlabs_tab = {
    .name = "tlabs",
    .title = N_("TLABs"),
    .applies = has_tlabs,
    .add = add_tlabs_tab,
    .least = {580, 220},
};
