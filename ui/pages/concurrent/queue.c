/* A blocking queue, between its producers and its consumers. */
#include "ui/pages/concurrent/lines.h"

static const char *sentence_for(const BlockingQueueRecord *queue)
{
    if (queue->has_capacity && queue->capacity == 0)
        return _("It holds nothing. A put() waits for a take(), and a take() for a put().");
    if (queue->has_capacity && queue->size >= queue->capacity)
        return _(
            "It is full. put() waits until a consumer has made room; offer() would return false.");
    if (queue->size == 0)
        return _(
            "It is empty. take() waits until a producer has put something; poll() would return "
            "null.");
    return queue->has_capacity ? _("It is neither full nor empty, so put() and take() go through.")
                               : _("It has no bound, so put() never waits.");
}

void add_queue_card(Scene *scene, Rect *rest, const View *view, const BlockingQueueRecord *queue)
{
    const char *card = instance_card_id(scene, &queue->instance);
    const Line lines[] = {
        threads_line(scene, card, _("waiting to put"), &queue->producers),
        queue_line(scene, queue),
        threads_line(scene, card, _("waiting to take"), &queue->consumers),
    };
    add_lines_card(
        scene, rest, view,
        (LinesCard){&queue->instance, NULL, sentence_for(queue), lines, G_N_ELEMENTS(lines)});
}
