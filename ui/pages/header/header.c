/* The mark word, laid out as in engine/model/mark_word.h, and what has displaced its header. */
#include "ui/pages/header/header.h"

#include "ui/pages/header/word.h"
#include "ui/words/names.h"

#include <math.h>

enum {
    PILL_HEIGHT = 22,
    ARROW_HEIGHT = 18,
    ARROW_INDENT = 40,
    LOCK_BITS = 2,
    MOST_FACTS = 3,
};

static const struct {
    const char *bits, *address;
} states[] = {
    [LOCK_STATE_UNLOCKED] = {"01", NULL},
    [LOCK_STATE_LIGHTWEIGHT] = {"00", N_("address of a lock record")},
    [LOCK_STATE_HEAVYWEIGHT] = {"10", N_("address of a monitor")},
    [LOCK_STATE_MOVING] = {"11", N_("new address")},
};

static WordField lock_field(LockState state, bool is_lit)
{
    return (WordField){"lock", _("lock"), LOCK_BITS, lock_state_title(state), HUE_THREAD, is_lit};
}

static Word header_word(Scene *scene, const HeaderRecord *header, const char *id)
{
    const char *serial = scene_format(scene, _("ours: serial %s"),
                                      scene_count(scene, ABS(value_reference(header->object))));
    const char *hash =
        header->hashed ? scene_format(scene, "0x%08x", (unsigned)header->hash) : _("not asked for");
    return (Word){id,
                  header->header,
                  {{"unused", _("unused"), 25, .meaning = serial},
                   {"hash", _("identity hash"), 31, hash, .hue = HUE_METHOD},
                   {"gap", NULL, .bits = 1},
                   {"age", _("age"), 4, scene_count(scene, header->age), .hue = HUE_HEAP},
                   {"biased", _("biased"), .bits = 1},
                   lock_field(LOCK_STATE_UNLOCKED, header->lock == LOCK_STATE_UNLOCKED)},
                  6};
}

static const char *address_text(Scene *scene, const HeaderRecord *header)
{
    return scene_format(scene, "0x%" G_GINT64_MODIFIER "x", header->word >> LOCK_BITS << LOCK_BITS);
}

static Word mark_word(Scene *scene, const HeaderRecord *header)
{
    if (header->lock == LOCK_STATE_UNLOCKED)
        return header_word(scene, header, "header/word");
    return (Word){"header/word",
                  header->word,
                  {{"address", _(states[header->lock].address), 62, address_text(scene, header),
                    .hue = HUE_ENGINE},
                   lock_field(header->lock, true)},
                  2};
}

/* "a, b, c", or a dash. */
static const char *thread_queue_text(Scene *scene, const ThreadQueue *queue)
{
    if (queue->count == 0)
        return "—";
    const char *names = scene_take(scene, items_joined(queue->names, queue->names.count));
    gint64 others = queue->count - (gint64)queue->names.count;
    return others > 0 ? scene_format(scene, "%s +%s", names, scene_count(scene, others)) : names;
}

/* Where the header has gone. */
typedef struct {
    Card card;
    Row facts[MOST_FACTS];
    int fact_count;
} Keeper;

static const char *frame_name(Scene *scene, const LockingFrame *frame)
{
    return scene_format(scene, "%s.%s", class_title(frame->class), frame->method);
}

static void add_fact(Keeper *keeper, const char *id, const char *label, const char *value)
{
    keeper->facts[keeper->fact_count++] =
        (Row){.id = id, .label = label, .value = value, .tooltip = value, .prose = true};
}

static void add_owner(Scene *scene, Keeper *keeper, const HeaderRecord *header)
{
    const char *owner = header->owner ?: "—";
    add_fact(keeper, "header/owner", _("owner"),
             header->entries > 1
                 ? scene_format(scene, "%s × %s", owner, scene_count(scene, header->entries))
                 : owner);
}

static Keeper lock_record(Scene *scene, const HeaderRecord *header, bool is_wide)
{
    Keeper keeper = {.card = {.hue = HUE_THREAD, .title = _("Lock record")}};
    const LockingFrame *first = LIST_AT(header->frames, 0), *again = LIST_AT(header->frames, 1);
    add_owner(scene, &keeper, header);
    if (first) {
        keeper.card.link =
            scene_format(scene, LINK_FRAME "%d:%d", (int)header->owner_id, (int)first->level);
        if (is_wide)
            keeper.card.title =
                scene_format(scene, _("Lock record in the frame of %s"), frame_name(scene, first));
        else
            add_fact(&keeper, "header/frame", _("frame"), frame_name(scene, first));
    }
    if (again)
        add_fact(&keeper, "header/again", _("entered again in"), frame_name(scene, again));
    return keeper;
}

static Keeper monitor(Scene *scene, const HeaderRecord *header)
{
    const MonitorRecord *record = OR_EMPTY(MonitorRecord, header->monitor);
    Keeper keeper = {.card = {.hue = HUE_THREAD, .title = _("Monitor")}};
    add_owner(scene, &keeper, header);
    add_fact(&keeper, "header/entering", _("entry queue"),
             thread_queue_text(scene, &record->entering));
    add_fact(&keeper, "header/waiting", _("wait set"), thread_queue_text(scene, &record->waiting));
    return keeper;
}

static Keeper keeper_of(Scene *scene, const HeaderRecord *header, bool is_wide)
{
    Keeper keeper = header->lock == LOCK_STATE_LIGHTWEIGHT ? lock_record(scene, header, is_wide)
                    : header->lock == LOCK_STATE_HEAVYWEIGHT
                        ? monitor(scene, header)
                        : (Keeper){.card = {.hue = HUE_HEAP, .title = _("The new copy")}};
    keeper.card.id = "header/keeper";
    keeper.card.note = header->lock == LOCK_STATE_MOVING ? _("header") : _("displaced header");
    return keeper;
}

static void add_arrow(Scene *scene, double x, double top, double bottom)
{
    scene_arrow(scene, "header/arrow", (Point[]){{x, top}, {x, bottom}}, 2,
                STYLE(.stroke = INK(HUE_ENGINE), .line_width = 2));
}

static void add_legend(Scene *scene, Rect rest, LockState state)
{
    static const LockState order[] = {LOCK_STATE_UNLOCKED, LOCK_STATE_LIGHTWEIGHT,
                                      LOCK_STATE_HEAVYWEIGHT, LOCK_STATE_MOVING};
    for (gsize i = 0; i < G_N_ELEMENTS(order); i++) {
        const char *text =
            scene_format(scene, "%s %s", states[order[i]].bits, lock_state_title(order[i]));
        add_pill(scene, scene_format(scene, "header/state:%d", order[i]),
                 cut_left(&rest, pill_width(text), 6), HUE_HEAP, text, order[i] == state, NULL);
    }
}

static void add_wide_picture(Scene *scene, Rect *rest, const HeaderRecord *header)
{
    add_legend(scene, cut_top(rest, PILL_HEIGHT, 8), header->lock);
    Word word = mark_word(scene, header);
    Rect line = rect_inset(cut_top(rest, WORD_LINE_HEIGHT, 0), CARD_PADDING, 0);
    add_word_line(scene, line, &word);
    if (header->lock == LOCK_STATE_UNLOCKED)
        return;
    cut_top(rest, ARROW_HEIGHT, 0);
    add_arrow(scene, line.x + ARROW_INDENT,
              rect_bottom(scene_find(scene, "header/word/address")->rect), rest->y);
    Keeper keeper = keeper_of(scene, header, true);
    Rect inside =
        add_card(scene, cut_top(rest, card_height(keeper.fact_count > 0) + WORD_LINE_HEIGHT + 4, 0),
                 keeper.card);
    word = header_word(scene, header, "header/displaced");
    add_word_line(scene, cut_top(&inside, WORD_LINE_HEIGHT, 4), &word);
    for (int i = 0; i < keeper.fact_count; i++) {
        const Row *fact = &keeper.facts[i];
        double wanted =
            text_width(FONT_SMALL, fact->label) + text_width(FONT_CODE, fact->value) + 12;
        double most = floor(inside.width / (keeper.fact_count - i));
        Rect place = cut_left(&inside, MIN(wanted, most), 2 * GAP);
        add_row(scene, &place, *fact);
    }
}

static void add_narrow_picture(Scene *scene, Rect *rest, const HeaderRecord *header)
{
    Word word = mark_word(scene, header);
    Rect inside =
        add_card(scene, cut_top(rest, card_height(word_row_count(&word)), 0),
                 (Card){.id = "header/mark", .title = _("Mark word"), .note = _("64 bits")});
    add_word_rows(scene, &inside, &word);
    if (header->lock == LOCK_STATE_UNLOCKED)
        return;
    Rect gap = cut_top(rest, ARROW_HEIGHT, 0);
    add_arrow(scene, gap.x + ARROW_INDENT, gap.y, rest->y);
    Keeper keeper = keeper_of(scene, header, false);
    word = header_word(scene, header, "header/displaced");
    inside =
        add_card(scene, cut_top(rest, card_height(word_row_count(&word) + keeper.fact_count), 0),
                 keeper.card);
    add_word_rows(scene, &inside, &word);
    for (int i = 0; i < keeper.fact_count; i++)
        add_row(scene, &inside, keeper.facts[i]);
}

void add_header_picture(Scene *scene, Rect *rest, const HeaderRecord *header)
{
    if ((guint)header->lock < G_N_ELEMENTS(states))
        (rest->width >= WIDE_HEADER_WIDTH ? add_wide_picture : add_narrow_picture)(scene, rest,
                                                                                   header);
}
