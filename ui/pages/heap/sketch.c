/* In a very large heap, a step is first answered by a sketch: a partial answer, made without
 * tracing the heap. A few steps change nothing that can be seen at that size, so the page keeps the
 * last trace's findings until the next one comes, and does not blink. */
#include "ui/pages/heap/areas.h"

enum {
    MOST_STEPS_APART = 10000
};

bool heap_is_sketch(const Message *answer)
{
    return OR_EMPTY(HeapReply, MESSAGE_AS(HeapReply, answer))->sketch;
}

static bool is_near(const HeapReply *sketch, const HeapReply *whole)
{
    return ABS(sketch->step - whole->step) <= MOST_STEPS_APART &&
           sketch->collections == whole->collections && text_is(sketch->phase, whole->phase);
}

static bool maps_same_range(AreaRecordList a, AreaRecordList b)
{
    return a.count == b.count &&
           (a.count == 0 || (a.items->from == b.items->from && a.items->to == b.items->to));
}

Message *fill_in_sketch(const View *view, const Message *sketch, const Message *earlier)
{
    const HeapReply *whole = MESSAGE_AS(HeapReply, earlier);
    if (!whole || !is_near(sketch, whole))
        return message_ref(sketch);
    HeapReply filled = *(const HeapReply *)sketch;
    SET_FIELD(&filled, live, whole->live);
    filled.live_objects = whole->live_objects;
    if (filled.cms && whole->cms)
        filled.cms = whole->cms;
    filled.ages = whole->ages;
    filled.classes = whole->classes;
    filled.classes_omitted = whole->classes_omitted;
    filled.holders = whole->holders;
    if (maps_same_range(filled.areas, whole->areas))
        filled.areas = whole->areas;
    if (whole->selected && whole->selected->id == view_selected_object(view))
        filled.selected = whole->selected;
    return MESSAGE_COPY(HeapReply, &filled);
}

const char *sketch_note(const View *view)
{
    if (!heap_reply(view)->sketch)
        return NULL;
    return heap_reply(view)->has_live ? _("Tracing the heap again…") : _("Not traced yet");
}
