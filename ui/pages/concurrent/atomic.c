/* An atomic variable, with the compare-and-set that is being tried on it. */
#include "ui/pages/concurrent/lines.h"

#include "ui/words/names.h"

static Chip value_chip(Scene *scene, Value value, const char *below, Hue hue)
{
    const char *text = scene_take(scene, value_title(value));
    return (Chip){.text = text, .below = below, .tooltip = text, .hue = hue};
}

static Line value_line(Scene *scene, const AtomicRecord *atomic, bool has_changed)
{
    Line line = {.label = _("value")};
    if (atomic->value.kind)
        line_add(&line, value_chip(scene, atomic->value, NULL, HUE_HEAP));
    line.chips[0].is_lit = has_changed;
    if (atomic->stamp.kind)
        line.remark =
            scene_format(scene, atomic->stamp.kind == VALUE_BOOLEAN ? _("mark %s") : _("stamp %s"),
                         scene_take(scene, value_title(atomic->stamp)));
    return line;
}

static Line attempt_line(Scene *scene, const EventRecord *event)
{
    bool is_set = event->kind == EVENT_ATOMIC_SET;
    const AttemptRecord *attempt = event->attempt;
    Line line = {.label = event->thread ?: ""};
    Hue verdict = is_set ? HUE_HEAP : HUE_ALERT;
    line_add(&line, value_chip(scene, attempt->expected, _("expected"), verdict));
    line_add(&line, (Chip){.text = is_set ? "=" : "≠", .hue = verdict});
    line_add(&line, value_chip(scene, attempt->found, _("found"), verdict));
    Chip update =
        value_chip(scene, attempt->update, is_set ? _("written") : _("not written"), HUE_HEAP);
    update.is_empty = !is_set;
    line_add(&line, update);
    return line;
}

void add_atomic_card(Scene *scene, Rect *rest, const View *view, const AtomicRecord *atomic)
{
    const EventRecord *event = view->overview->event;
    bool is_tried = event && event->attempt && event->attempt->found.kind &&
                    event->object == value_reference(atomic->object);
    Line lines[2] = {value_line(scene, atomic, is_tried && event->kind == EVENT_ATOMIC_SET)};
    if (is_tried)
        lines[1] = attempt_line(scene, event);
    const char *note = atomic->has_failures ? scene_format(scene, _("failed attempts: %s"),
                                                           scene_count(scene, atomic->failures))
                                            : NULL;
    add_lines_card(scene, rest, view,
                   (LinesCard){&atomic->instance, note, NULL, lines, 1 + is_tried});
}
