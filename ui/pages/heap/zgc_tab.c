/* ZGC's tab: which colour is good, the program's references with theirs, and the forwarding tables.
 */
#include "ui/pages/heap/areas.h"
#include "ui/pages/heap/tabs.h"
#include "ui/words/names.h"

#include <math.h>

enum {
    LINE = 24,
    SHORTEST_WORDS = 24,
    BIT_WIDTH = 17,
    ADDRESS_WIDTH = 64,
    TABLES_WIDTH = 216,
    WIDEST_REFERENCES = 560,
};

static const struct {
    const char *name, *letters;
    Hue hue;
} looks[REFERENCE_COLOUR_COUNT] = {
    [REFERENCE_MARKED0] = {"Marked0", "M0", HUE_LOADER},
    [REFERENCE_MARKED1] = {"Marked1", "M1", HUE_THREAD},
    [REFERENCE_REMAPPED] = {"Remapped", "R", HUE_METHOD},
};

static const char *address_text(Scene *scene, gint64 address)
{
    return scene_format(scene, "0x%" G_GINT64_MODIFIER "x", address);
}

static void add_words(Scene *scene, Rect *line, Style style, const char *text)
{
    double width = MIN(ceil(text_width(style.font, text)), line->width);
    if (line->width > SHORTEST_WORDS)
        scene_text(scene, NULL, cut_left(line, width, 8), style, text);
}

static void add_good_colour(Scene *scene, Rect line, const ZgcRecord *zgc)
{
    const Style dim = STYLE(.fill = COLOUR_DIM, .font = FONT_SMALL);
    add_words(scene, &line, STYLE(.font = FONT_LABEL), _("Good colour"));
    for (ReferenceColour colour = 0; colour < REFERENCE_COLOUR_COUNT; colour++) {
        const char *name = looks[colour].name;
        add_pill(scene, scene_format(scene, "zgc/good/%s", name),
                 cut_left(&line, pill_width(name), 5), looks[colour].hue, name, colour == zgc->good,
                 NULL);
    }
    const char *counts = scene_format(
        scene, _("The barrier has healed %s: %s marked, %s moved"), scene_count(scene, zgc->healed),
        scene_count(scene, zgc->marked), scene_count(scene, zgc->relocated));
    if (text_width(dim.font, counts) + 8 > line.width)
        counts = scene_format(scene, _("%s healed"), scene_count(scene, zgc->healed));
    cut_left(&line, 0, 5);
    add_words(scene, &line, dim, counts);
}

/* The bits in the order in which they lie in the word, and then the address. */
static void add_bits(Scene *scene, const char *id, Rect *line, ColouredBits bits, bool is_past)
{
    Hue hue = looks[bits.colour].hue;
    double fade = is_past ? 0.35 : 0;
    for (int colour = REFERENCE_COLOUR_COUNT; colour-- > 0;) {
        bool is_set = colour == (int)bits.colour;
        Rect cell = rect_inset(cut_left(line, BIT_WIDTH + (is_set ? 10 : 0), 0), 0, 2);
        scene_box(scene, scene_format(scene, "%s/bit%d", id, colour), cell,
                  STYLE(.fill = is_set ? INK(hue) : COLOUR_CARD, .stroke = INK(hue), .fade = fade))
            ->tooltip = looks[colour].name;
        scene_text(scene, NULL, cell,
                   STYLE(.fill = is_set ? COLOUR_CARD : COLOUR_DIM, .font = FONT_CODE_SMALL,
                         .align = ALIGN_CENTRE),
                   is_set ? looks[colour].letters : "0");
    }
    const char *address = address_text(scene, bits.address);
    double width = MAX(ADDRESS_WIDTH, text_width(FONT_CODE_SMALL, address) + 8);
    Rect cell = rect_inset(cut_left(line, width, 6), 0, 2);
    scene_box(scene, scene_format(scene, "%s/address", id), cell,
              STYLE(.fill = TINT(hue), .stroke = INK(hue), .fade = fade));
    scene_text(scene, NULL, cell,
               STYLE(.fill = is_past ? COLOUR_DIM : COLOUR_TEXT, .font = FONT_CODE_SMALL,
                     .align = ALIGN_CENTRE),
               address);
}

/* "#3.next", since the class's name would leave no room for the bits. */
static const char *slot_name(Scene *scene, const ColouredReference *reference)
{
    if (!value_reference(reference->holder))
        return reference->name;
    return scene_format(scene, "#%" G_GINT64_FORMAT "%s", value_reference(reference->holder),
                        reference->name);
}

static void add_verdict(Scene *scene, Rect line, const ColouredReference *reference, bool is_good)
{
    const char *target = scene_take(scene, value_title(reference->target));
    bool has_moved = reference->present != reference->bits.address;
    const char *verdict = is_good     ? NULL
                          : has_moved ? scene_format(scene, _("bad, now at %s"),
                                                     address_text(scene, reference->present))
                                      : _("bad");
    double verdict_width = verdict ? text_width(FONT_SMALL, verdict) + 8 : 0;
    if (text_width(FONT_CODE_SMALL, target) + verdict_width > line.width)
        target = scene_format(scene, "#%" G_GINT64_FORMAT, value_reference(reference->target));
    scene_text(scene, NULL, cut_left(&line, ceil(text_width(FONT_CODE_SMALL, target)), 6),
               STYLE(.font = FONT_CODE_SMALL), target)
        ->link = object_link(scene, value_reference(reference->target));
    if (verdict)
        add_words(scene, &line, STYLE(.fill = INK(HUE_ALERT), .font = FONT_SMALL),
                  verdict_width > line.width + 8 ? _("bad") : verdict);
}

static void add_reference_row(Scene *scene, Rect *rest, const ColouredReference *reference,
                              double name_width, ReferenceColour good)
{
    const char *name = slot_name(scene, reference), *id = scene_format(scene, "zgc/%s", name);
    if (reference->before) {
        Rect both = {rest->x, rest->y, rest->width, 2 * LINE};
        scene_box(scene, "zgc/healed", both, STYLE(.fill = COLOUR_HIGHLIGHT, .radius = 5));
        Rect line = cut_top(rest, LINE, 0);
        cut_left(&line, name_width, 6);
        add_bits(scene, "zgc/before", &line, *reference->before, true);
        add_words(scene, &line, STYLE(.fill = COLOUR_DIM, .font = FONT_SMALL), _("as it was read"));
    }
    Rect line = cut_top(rest, LINE, 0);
    scene_text(scene, id, cut_left(&line, name_width, 6),
               STYLE(.font = FONT_CODE_SMALL, .align = ALIGN_RIGHT), name)
        ->tooltip =
        value_reference(reference->holder)
            ? scene_format(scene, "%s%s", scene_take(scene, value_title(reference->holder)),
                           reference->name)
            : name;
    add_bits(scene, id, &line, reference->bits, false);
    add_verdict(scene, line, reference, reference->bits.colour == good);
}

static void add_references(Scene *scene, Rect rect, View *view, const ZgcRecord *zgc)
{
    if (zgc->references.count == 0) {
        add_placeholder(scene, "zgc/no-references", rect,
                        _("No field of the program holds a reference"));
        return;
    }
    double name_width = 0;
    FOR_EACH_ITEM(reference, zgc->references)
        name_width = MAX(name_width, text_width(FONT_CODE_SMALL, slot_name(scene, reference)));
    name_width = MIN(ceil(name_width) + 4, rect.width / 3);
    scene_begin_viewport(scene, "heap.references", rect);
    Rect rest = {rect.x, rect.y, rect.width - 2 * SCROLL_THUMB, G_MAXINT};
    FOR_EACH_ITEM(reference, zgc->references)
        add_reference_row(scene, &rest, reference, name_width, zgc->good);
    view_end_viewport(view, scene, scene_find(scene, "zgc/healed") ? "zgc/healed" : NULL);
}

static const char *table_note(Scene *scene, const ForwardingRecord *table)
{
    if (table->is_in_place)
        return _("in place");
    return table->is_freed
               ? _("page freed")
               : scene_format(scene, _("%s of %s moved"), scene_count(scene, table->moved),
                              scene_count(scene, table->objects));
}

/* Returns the id of the row that the event is about, if it is here. */
static const char *add_table(Scene *scene, Rect *rest, const ForwardingRecord *table, gint64 focus)
{
    const char *id = scene_format(scene, "zgc/table/%" G_GINT64_FORMAT, table->start),
               *found = NULL;
    gint64 omitted = table->objects - (gint64)table->rows.count;
    Rect rows = add_card(
        scene, cut_top(rest, card_height((int)table->rows.count + (omitted > 0)), 6),
        (Card){.id = id,
               .hue = HUE_HEAP,
               .title = scene_format(scene, _("Page %s"), address_text(scene, table->start)),
               .note = table_note(scene, table),
               .tooltip =
                   scene_format(scene, _("Its forwarding table. It was chosen with %s alive."),
                                scene_size(scene, table->live))});
    FOR_EACH_ITEM(row, table->rows) {
        gint64 object = value_reference(row->object);
        Row line = {.id = scene_format(scene, "%s/%" G_GINT64_FORMAT, id, row->from),
                    .label = object ? scene_format(scene, "#%" G_GINT64_FORMAT, object) : "",
                    .value = scene_format(scene, "%s → %s", address_text(scene, row->from),
                                          row->has_to ? address_text(scene, row->to) : "?"),
                    .link = object ? object_link(scene, object) : NULL,
                    .changed = object && object == focus && row->has_to};
        add_row(scene, &rows, line);
        found = line.changed ? line.id : found;
    }
    if (omitted > 0)
        add_row(scene, &rows,
                (Row){.id = scene_format(scene, "%s/more", id),
                      .label = scene_format(scene, _("and %s more"), scene_count(scene, omitted)),
                      .prose = true});
    return found;
}

static void add_tables(Scene *scene, Rect rect, View *view, const ZgcRecord *zgc)
{
    if (zgc->tables.count == 0) {
        add_placeholder(scene, "zgc/no-tables", rect, _("No forwarding tables"));
        return;
    }
    const EventRecord *event = view->overview->event;
    bool is_about_move = event &&
                         (event->kind == EVENT_GC_MOVE || event->kind == EVENT_GC_BARRIER) &&
                         event->old_address != event->address;
    scene_begin_viewport(scene, "heap.tables", rect);
    Rect rest = {rect.x + 1, rect.y + 1, rect.width - 2 * SCROLL_THUMB - 2, G_MAXINT};
    const char *focus = NULL;
    FOR_EACH_ITEM(table, zgc->tables)
        focus = add_table(scene, &rest, table, is_about_move ? event->object : 0) ?: focus;
    gint64 omitted = zgc->table_count - (gint64)zgc->tables.count;
    if (omitted > 0)
        add_placeholder(scene, "zgc/more-tables", cut_top(&rest, LINE, 0),
                        scene_format(scene, _("and %s more"), scene_count(scene, omitted)));
    view_end_viewport(view, scene, focus);
}

static void add_zgc_tab(Scene *scene, Rect rect, View *view)
{
    const ZgcRecord *zgc = heap_reply(view)->zgc;
    if (!zgc)
        return;
    add_good_colour(scene, cut_top(&rect, PILL_HEIGHT, 8), zgc);
    double width = MIN(rect.width - TABLES_WIDTH - GAP, WIDEST_REFERENCES);
    add_references(scene, cut_left(&rect, width, GAP), view, zgc);
    add_tables(scene, cut_left(&rect, MIN(rect.width, 1.5 * TABLES_WIDTH), 0), view, zgc);
}

static const Sentence sentences[] = {
    {EVENT_GC_PLACE, "large", NULL,
     N_("The new {class} of {size} takes at least half a page, so it gets a large page of its own "
        "and will never move.")},
    {EVENT_GC_START, "Allocation Stall", "mark-start",
     N_("No page is free, so the thread that wants one stalls, and a cycle starts.")},
    {EVENT_GC_START, "System.gc()", "mark-start",
     N_("The program called System.gc(), so a cycle starts, and the program waits for its end.")},
    {EVENT_GC_START, NULL, "mark-start",
     N_("With {used} in use, a cycle starts, early enough to end before memory runs out. The "
        "program stops briefly.")},
    {EVENT_GC_PHASE, "roots", "mark-start",
     N_("A marked colour is now the good one, so every reference in the heap is bad. The pause "
        "marks only what the roots refer to.")},
    {EVENT_GC_END, NULL, "mark-start",
     N_("The program goes on. Its roots are good, and the load barrier checks each reference that "
        "it reads from the heap.")},
    {EVENT_GC_PHASE, "concurrent-mark", NULL,
     N_("Marking runs beside the program. It gives each reference that it follows the good colour, "
        "and the present address.")},
    {EVENT_GC_START, NULL, "mark-end",
     N_("Nothing grey is left, so the program stops briefly for marking to finish.")},
    {EVENT_GC_PHASE, "remark", "mark-end",
     N_("The load barrier has marked whatever the program read, so nothing needs scanning again.")},
    {EVENT_GC_END, NULL, "mark-end",
     N_("Marking is complete. Every live reference is good, so the old forwarding tables can go.")},
    {EVENT_GC_PHASE, "select", NULL,
     N_("Beside the program, the collector frees the pages where nothing lives, and picks the "
        "emptiest of the rest as the relocation set.")},
    {EVENT_GC_FREE, "empty page", NULL,
     N_("Nothing on the page at {address} is marked, so its {size} are free at once.")},
    {EVENT_GC_START, NULL, "relocate-start",
     N_("The relocation set is chosen, with an empty forwarding table for each page. The program "
        "stops briefly.")},
    {EVENT_GC_PHASE, "roots", "relocate-start",
     N_("Remapped is now the good colour, so every reference in the heap is bad again. The pause "
        "moves only what the roots refer to.")},
    {EVENT_GC_MOVE, "root", NULL,
     N_("A root refers to {object}, so it moves from {old_address} to {address} in the pause. No "
        "reference in the heap is rewritten.")},
    {EVENT_GC_END, NULL, "relocate-start",
     N_("The program goes on, while the other objects of the relocation set have yet to move.")},
    {EVENT_GC_PHASE, "relocate", NULL,
     N_("Relocation runs beside the program. Each move goes into a forwarding table, and the "
        "references stay as they are.")},
    {EVENT_GC_MOVE, "relocated", NULL,
     N_("The collector moves {object} from {old_address} to {address}, and notes that in the "
        "forwarding table.")},
    {EVENT_GC_MOVE, "in place", NULL,
     N_("No page is free to copy into, so {object} and its neighbours slide together within their "
        "own.")},
    {EVENT_GC_FREE, "relocated page", NULL,
     N_("The page at {address} is empty, and free at once. References may still name it; its "
        "forwarding table stays for them.")},
    {EVENT_GC_BARRIER, "marked", NULL,
     N_("The program reads a bad reference to {object}, which is white. The load barrier marks it, "
        "and heals the reference: {from} becomes {to}.")},
    {EVENT_GC_BARRIER, "relocated", NULL,
     N_("The program reads a bad reference to {object}, which has yet to move. The load barrier "
        "moves it to {address} itself, and heals the reference.")},
    {EVENT_GC_BARRIER, "remapped", NULL,
     N_("The program reads a bad reference to {old_address}. The load barrier finds in the "
        "forwarding table that {object} is at {address}, and heals the reference.")},
    {EVENT_GC_BARRIER, NULL, NULL,
     N_("The program reads a bad reference to {object}. Its address is right, so the load barrier "
        "only heals its colour: {from} becomes {to}.")},
    {0},
};

static const NamedTitle phases[] = {
    {"mark-start", N_("Mark start")},        {"mark-end", N_("Mark end")},
    {"select", N_("Select pages")},          {"relocate-start", N_("Relocate start")},
    {"relocate", N_("Concurrent relocate")}, {0},
};

static const NamedTitle collections[] = {
    {"zgc", N_("ZGC cycle")},
    {"mark-start", N_("Mark start")},
    {"mark-end", N_("Mark end")},
    {"relocate-start", N_("Relocate start")},
    {0},
};

const HeapTab zgc_tab = {.name = "colours",
                         .title = N_("Coloured references"),
                         .collectors = COLLECTORS("zgc"),
                         .add = add_zgc_tab,
                         .least = {580, 270},
                         .sentences = sentences,
                         .phases = phases,
                         .collections = collections};
