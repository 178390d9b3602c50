/* A lock, a semaphore or a latch: the state of its AbstractQueuedSynchronizer, and the queue. */
#include "ui/pages/concurrent/lines.h"

enum {
    MOST_CONDITIONS = 6
};

static Line state_line(Scene *scene, const char *card, const SynchronizerRecord *record)
{
    bool is_barrier = record->kind == SYNCHRONIZER_BARRIER;
    Line line = {.label = is_barrier ? "count" : "state"};
    line_add(&line, (Chip){.id = scene_format(scene, "%s/state", card),
                           .text = scene_count(scene, record->state),
                           .hue = HUE_METHOD});
    if (record->kind != SYNCHRONIZER_READ_WRITE)
        return line;
    line.chips[0].text = scene_format(scene, "0x%08" G_GINT64_MODIFIER "x", record->state);
    line.remark =
        scene_format(scene, _("read locks: %s · write locks: %s"),
                     scene_count(scene, record->readers), scene_count(scene, record->holds));
    return line;
}

static Line owner_line(Scene *scene, const char *card, const SynchronizerRecord *record)
{
    Line line = {.label = _("owner")};
    if (record->owner)
        line_add(&line, thread_chip(scene, card, record->owner));
    return line;
}

static Line waiters_line(Scene *scene, const char *card, const SynchronizerRecord *record)
{
    Line line = {
        .label = _("queue"), .total = record->queue_length + record->has_head, .is_linked = true};
    if (record->has_head)
        line_add(&line,
                 (Chip){.text = "head",
                        .tooltip = _(
                            "The first node stands for no thread. The one after it is woken next."),
                        .is_empty = true});
    FOR_EACH_ITEM(node, record->queue) {
        Chip chip = thread_chip(scene, card, node->thread);
        if (node->cancelled)
            chip = (Chip){.text = _("cancelled"), .is_empty = true};
        else if (node->shared && record->kind == SYNCHRONIZER_READ_WRITE)
            chip.text = scene_format(scene, _("%s (reads)"), chip.text);
        line_add(&line, chip);
    }
    return line;
}

static const char *lock_sentence(const SynchronizerRecord *record)
{
    if (record->state != 0)
        return record->queue_length ? _("The state counts the owner's holds. When unlock() brings "
                                        "it to 0, the first "
                                        "thread in the queue is unparked, and tries again.")
                                    : _("The state counts the owner's holds. Another thread that "
                                        "wants the lock will "
                                        "join the queue, and park.");
    if (record->queue_length == 0)
        return _("It is free. lock() takes it by a compare-and-set of the state from 0 to 1.");
    return record->fair
               ? _("It is free, and it is fair: a newcomer must queue behind those that wait.")
               : _("It is free, and not fair: a newcomer may take it before the thread that "
                   "has been woken.");
}

static const char *sentence_for(const SynchronizerRecord *record)
{
    switch (record->kind) {
    case SYNCHRONIZER_LOCK:
        return lock_sentence(record);
    case SYNCHRONIZER_READ_WRITE:
        return _(
            "The state's high half counts the read locks, which are shared. Its low half counts "
            "the holds of the one writer.");
    case SYNCHRONIZER_SEMAPHORE:
        return _("The state counts the permits that are left. A thread that wants more joins the "
                 "queue, and parks.");
    case SYNCHRONIZER_LATCH:
        return record->state ? _("countDown() takes 1 from the state. At 0, every thread in the "
                                 "queue goes on.")
                             : _("It has been counted down to 0, and stays open.");
    case SYNCHRONIZER_BARRIER:
        return _(
            "It counts the threads that have yet to come. The last one lets all go on, and the "
            "count starts again.");
    default:
        return _(
            "Its own class says what the state means. A thread that cannot acquire it joins the "
            "queue, and parks.");
    }
}

void add_synchronizer_card(Scene *scene, Rect *rest, const View *view,
                           const SynchronizerRecord *synchronizer)
{
    const char *card = instance_card_id(scene, &synchronizer->instance);
    SynchronizerKind kind = synchronizer->kind;
    Line lines[3 + MOST_CONDITIONS];
    int count = 0;
    lines[count++] = state_line(scene, card, synchronizer);
    if (kind == SYNCHRONIZER_LOCK || kind == SYNCHRONIZER_READ_WRITE || kind == SYNCHRONIZER_OTHER)
        lines[count++] = owner_line(scene, card, synchronizer);
    if (kind != SYNCHRONIZER_BARRIER)
        lines[count++] = waiters_line(scene, card, synchronizer);
    FOR_EACH_ITEM(condition, synchronizer->conditions) {
        const char *name = condition->name
                               ?: kind == SYNCHRONIZER_BARRIER ? _("waiting")
                                                               : "Condition";
        if (condition_index < MOST_CONDITIONS)
            lines[count++] =
                threads_line(scene, card, strrchr(name, '.') ? strrchr(name, '.') + 1 : name,
                             &condition->waiting);
    }
    const char *note = !synchronizer->has_fair ? NULL
                       : synchronizer->fair    ? _("fair")
                                               : _("not fair");
    add_lines_card(
        scene, rest, view,
        (LinesCard){&synchronizer->instance, note, sentence_for(synchronizer), lines, count});
}
