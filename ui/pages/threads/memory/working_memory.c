/* Working memory, as textbooks draw it: for each thread, the value that it last saw of each
 * variable. Where reads may be stale, each value that its next read may see is a button. */
#include "ui/pages/threads/memory/areas.h"
#include "ui/words/names.h"

#include <math.h>

enum {
    COPY_HEIGHT = 24,
    CHOICE_HEIGHT = 20,
    WIDEST_CHOICE = 110,
    WIDEST_CELL = 130,
    FEWEST_ROWS = 2,
};

typedef struct {
    Scene *scene;
    View *view;
    const WorkingMemory *thread;
    bool can_act;
    double label_width, value_width;
} Memory;

static const char *part(const Memory *memory, const char *name)
{
    return scene_format(memory->scene, "memory#%d/%s", (int)memory->thread->id, name);
}

static const char *value_words(Scene *scene, Value value)
{
    return value.kind ? scene_take(scene, value_title(value)) : "–";
}

static const char *state_text(Scene *scene, const CopyRecord *copy, bool is_weak)
{
    switch (copy->state) {
    case COPY_UNPUBLISHED:
        return scene_format(scene, _("not yet seen by %s"),
                            scene_take(scene, items_joined(copy->others, 3)));
    case COPY_STALE:
        return is_weak ? _("stale") : _("out of date");
    case COPY_SUPERSEDED:
        return _("will be read afresh");
    case COPY_UNREAD:
        return _("not read yet");
    default:
        return "";
    }
}

/* An object's number alone stands for it where its label is too long. */
static const char *choice_text(Scene *scene, Value value, double widest)
{
    const char *text = value_words(scene, value);
    bool is_too_long = pill_width(text) > widest && value_reference(value) > 0 && *text != '"';
    return is_too_long ? scene_format(scene, "#%" G_GINT64_FORMAT, value_reference(value)) : text;
}

/* Newest on the right. If they do not all fit, the newest and the oldest come first. */
static void add_choices(const Memory *memory, Rect *rest, const CopyRecord *copy, const char *id)
{
    Scene *scene = memory->scene;
    if (copy->allowed.count == 0)
        return;
    const AllowedValue *oldest = LIST_AT(copy->allowed, copy->allowed.count - 1);
    double widest = MIN(rest->width / 2 - 4, WIDEST_CHOICE);
    double kept = MIN(pill_width(choice_text(scene, oldest->value, widest)), widest) + 4;
    double room = rest->width * 0.6;
    FOR_EACH_ITEM(choice, copy->allowed) {
        const char *text = choice_text(scene, choice->value, widest);
        double width = MIN(pill_width(text), widest);
        if (choice != oldest && choice_index > 0 && width + 4 + kept > room)
            continue;
        room -= width + 4;
        Rect pill = rect_inset(cut_right(rest, width, 4), 0, (COPY_HEIGHT - CHOICE_HEIGHT) / 2.0);
        const char *link = scene_format(scene, LINK_SEE "%d:%d:%s", (int)memory->thread->id,
                                        (int)choice->age, copy->history);
        add_pill(scene, scene_format(scene, "%s/see:%d", id, (int)choice->age), pill, HUE_THREAD,
                 text, choice->is_next, memory->can_act ? link : NULL)
            ->tooltip = scene_format(scene, _("The next read may see %s. Click to make it so."),
                                     value_words(scene, choice->value));
    }
}

static void add_copy(const Memory *memory, Rect rest, const CopyRecord *copy)
{
    Scene *scene = memory->scene;
    const LatestAccess *latest = access_just_made(memory->view);
    bool is_latest =
        latest && latest->thread_id == memory->thread->id && latest->variable == copy->variable;
    const char *id = part(memory, variable_id(scene, memory->view, copy->variable));
    scene_box(scene, id, rect_inset(rest, 3 - CARD_PADDING, 0.5),
              STYLE(.fill = is_latest ? COLOUR_HIGHLIGHT : COLOUR_NONE, .radius = 4))
        ->refers_to = variable_id(scene, memory->view, copy->variable);
    scene_text(scene, NULL, cut_left(&rest, memory->label_width, GAP),
               STYLE(.fill = COLOUR_DIM, .font = FONT_CODE),
               variable_label(scene, memory->view, copy->variable));
    bool is_stale = copy->state == COPY_STALE;
    scene_text(scene, NULL, cut_left(&rest, memory->value_width, GAP),
               STYLE(.fill = is_stale                         ? INK(HUE_ALERT)
                             : copy->state == COPY_SUPERSEDED ? COLOUR_DIM
                                                              : COLOUR_TEXT,
                     .font = FONT_CODE_BOLD),
               value_words(scene, copy->value));
    add_choices(memory, &rest, copy, id);
    const char *state = state_text(scene, copy, memory_reply(memory->view)->is_weak);
    if (*state && rest.width >= MIN(text_width(FONT_SMALL, state), SHORTEST_NOTE))
        scene_text(scene, scene_format(scene, "%s/state", id), rest,
                   STYLE(.fill = is_stale ? INK(HUE_ALERT) : COLOUR_DIM, .font = FONT_SMALL), state)
            ->tooltip = state;
}

static void add_buttons(const Memory *memory, Rect *rest)
{
    Scene *scene = memory->scene;
    const WorkingMemory *thread = memory->thread;
    int id = (int)thread->id;
    if (!memory->can_act)
        return;
    if (memory_reply(memory->view)->is_weak)
        add_button(scene, rest, part(memory, "catch-up"), _("Catch up"), false,
                   scene_format(scene, LINK_CATCH_UP "%d", id))
            ->tooltip = _("Let this thread's next reads see what is in main memory now");
    add_scheduler_buttons(scene, rest, part(memory, ""), id, thread->can_run, thread->held);
}

/* In the room that the buttons leave. */
static void add_headings(const Memory *memory, Rect rest)
{
    bool has_choices = false;
    FOR_EACH_ITEM(copy, memory->thread->copies)
        has_choices |= copy->allowed.count > 0;
    const char *seen = memory->thread->copies.count > 0 ? _("last seen") : _("nothing yet");
    const char *next = _("next read may see");
    Style style = {.fill = COLOUR_DIM, .font = FONT_SMALL};
    rest = rect_inset(rest, CARD_PADDING, 0);
    if (rest.width >= text_width(FONT_SMALL, seen))
        scene_text(memory->scene, part(memory, "seen"),
                   cut_left(&rest, text_width(FONT_SMALL, seen) + 1, GAP), style, seen);
    style.align = ALIGN_RIGHT;
    if (has_choices && !memory->can_act && rest.width >= text_width(FONT_SMALL, next))
        scene_text(memory->scene, part(memory, "next"), rest, style, next);
}

/* Between the thread and main memory, for the access that has just been made. A stale read has
 * none, since it did not come from there. */
static void add_transfer(const Memory *memory, Rect area)
{
    const LatestAccess *latest = access_just_made(memory->view);
    if (!latest || latest->thread_id != memory->thread->id || latest->is_stale)
        return;
    Scene *scene = memory->scene;
    const Shape *box = scene_find(scene, variable_id(scene, memory->view, latest->variable));
    if (!box)
        return;
    Point below = {rect_centre(box->rect).x, box->rect.y};
    Point above = {CLAMP(below.x, area.x + 3 * GAP, rect_right(area) - 3 * GAP),
                   rect_bottom(area) - CARD_GAP};
    double middle = rect_bottom(area) + GAP;
    Point from = latest->writes ? above : below, to = latest->writes ? below : above;
    scene_arrow(scene, "memory/transfer", (Point[]){from, {from.x, middle}, {to.x, middle}, to}, 4,
                STYLE(.stroke = COLOUR_CHANGE, .line_width = 2));
}

static void measure_columns(Memory *memory, double width)
{
    Scene *scene = memory->scene;
    double share = 0.45; /* of a value; less if buttons need the room */
    FOR_EACH_ITEM(copy, memory->thread->copies) {
        share = copy->allowed.count > 0 ? 0.28 : share;
        memory->label_width =
            MAX(memory->label_width,
                text_width(FONT_CODE, variable_label(scene, memory->view, copy->variable)));
        memory->value_width =
            MAX(memory->value_width, text_width(FONT_CODE_BOLD, value_words(scene, copy->value)));
    }
    memory->label_width = MIN(memory->label_width, MIN(WIDEST_CELL, width * 0.28)) + 1;
    memory->value_width = MIN(memory->value_width, width * share) + 1;
}

static void add_working_memory(Scene *scene, Rect rect, View *view, const WorkingMemory *thread)
{
    Memory memory = {scene, view, thread,
                     .can_act = view->overview->live && !view->overview->ended && !thread->ended};
    const char *name = *thread->name ? thread->name : _("unnamed");
    Rect rest = add_area(
        scene, rect,
        (Area){
            part(&memory, "area"), HUE_THREAD, scene_format(scene, _("Working memory of %s"), name),
            thread->ended ? _("ended") : _("a model"),
            scene_format(scene, LINK_THREAD "%s", thread->name),
            _("Working memory is a model: no JVM has such a table. The specification only says "
              "which writes a read may see. On a real JVM, stale values come from compilers that "
              "keep a field in a register or reorder accesses, and from the processor's store "
              "buffers.\n\n"
              "jvmscope shows the value that each thread last read or wrote. With stale reads "
              "(Run Options, or --memory weak), a read may see any write that happens-before "
              "does not hide.")});
    rest.height += CARD_GAP;
    Rect buttons = cut_top(&rest, BUTTON_HEIGHT, 4);
    add_buttons(&memory, &buttons);
    add_headings(&memory, buttons);

    scene_box(scene, part(&memory, "card"), rest,
              STYLE(.fill = COLOUR_CARD, .stroke = INK(HUE_THREAD), .radius = 7));
    rest = rect_inset(rest, 3, 3);
    scene_begin_viewport(scene, scene_format(scene, "threads.memory%d", (int)thread->id), rest);
    rest = rect_inset(rest, CARD_PADDING - 3, 0);
    measure_columns(&memory, rest.width);
    FOR_EACH_ITEM(copy, thread->copies)
        add_copy(&memory, cut_top(&rest, COPY_HEIGHT, 0), copy);
    const LatestAccess *latest = access_just_made(view);
    view_end_viewport(view, scene,
                      latest ? part(&memory, variable_id(scene, view, latest->variable)) : NULL);
    add_transfer(&memory, rect);
}

double working_memory_height(const View *view)
{
    gsize rows = FEWEST_ROWS;
    FOR_EACH_ITEM(thread, memory_reply(view)->threads)
        rows = MAX(rows, thread->copies.count);
    return AREA_HEADER + BUTTON_HEIGHT + 4 + (double)rows * COPY_HEIGHT + 2 * CARD_GAP;
}

void add_working_memories(Scene *scene, Rect rect, View *view)
{
    const MemoryReply *reply = memory_reply(view);
    gint64 fitting = MAX((int)((rect.width + GAP) / (NARROWEST_WORKING_MEMORY + GAP)), 1);
    gint64 shown = MIN(fitting, (gint64)reply->threads.count);
    double width = floor((rect.width + GAP) / (double)MAX(shown, 1)) - GAP;
    FOR_EACH_ITEM(thread, reply->threads)
        if (thread->rank < shown)
            add_working_memory(scene, cut_left(&rect, width, GAP), view, thread);
}
