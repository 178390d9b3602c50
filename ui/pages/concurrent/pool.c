/* A thread pool: its workers, its queue, and what will become of the next task. */
#include "ui/pages/concurrent/lines.h"
#include "ui/words/names.h"

static Line workers_line(Scene *scene, const char *card, const PoolRecord *pool)
{
    bool is_bounded = pool->maximum < G_MAXINT32;
    Line line = {.total = MAX(pool->size, (gint64)pool->workers.count)};
    /* Translators: the threads of a pool, and the most that it may have. */
    line.label = scene_format(scene, _("workers %s / %s"), scene_count(scene, pool->size),
                              is_bounded ? scene_count(scene, pool->maximum) : "∞");
    FOR_EACH_ITEM(worker, pool->workers) {
        Chip chip = thread_chip(scene, card, worker->thread);
        chip.below = worker->task ? worker->task->label : _("idle");
        chip.hue = worker->task ? HUE_THREAD : HUE_NEUTRAL;
        chip.tooltip = scene_format(scene, _("%s. Tasks finished: %s"), worker->thread,
                                    scene_count(scene, worker->completed));
        line_add(&line, chip);
    }
    gint64 places = pool->state != POOL_RUNNING ? 0 : is_bounded ? pool->maximum : pool->core;
    while (line.count >= line.total && line.count < MIN(places, MOST_CHIPS))
        line_add(&line, (Chip){.text = line.count < pool->core ? C_("thread", "core")
                                                               : C_("thread", "extra"),
                               .below = _("not made"),
                               .is_empty = true});
    return line;
}

static Line rejections_line(Scene *scene, const PoolRecord *pool)
{
    Line line = {.label = _("rejected")};
    line_add(&line, (Chip){.text = pool->has_rejected ? scene_count(scene, pool->rejected) : "?",
                           .hue = pool->rejected ? HUE_ALERT : HUE_NEUTRAL});
    line.remark = scene_format(scene, _("%s · tasks finished: %s"), class_title(pool->policy),
                               scene_count(scene, pool->completed));
    return line;
}

/* The order in which execute() decides. */
static const char *fate_of_next_task(const PoolRecord *pool)
{
    const BlockingQueueRecord *queue = OR_EMPTY(BlockingQueueRecord, pool->queue);
    if (pool->state == POOL_SHUTDOWN)
        return _("The pool has been shut down. It finishes the tasks that it has, and rejects new "
                 "ones.");
    if (pool->state != POOL_RUNNING)
        return _("The pool has stopped, and rejects every task.");
    if (pool->scheduled)
        return _("Every task goes into the queue, and a worker takes it when its time has come.");
    if (pool->size < pool->core)
        return _("There are fewer workers than corePoolSize, so the next task gets a new one, even "
                 "if another is idle.");
    if (queue->consumers.count > queue->size)
        return _("An idle worker waits at the queue, and will take the next task at once.");
    if (!queue->has_capacity)
        return pool->size > 0
                   ? _("The next task goes into the queue. That has no bound, so the pool "
                       "never grows past corePoolSize, and never rejects a task.")
                   : _("The next task goes into the queue, and one worker is made for it.");
    if (queue->size < queue->capacity)
        return _("The core workers exist and the queue has room, so the next task is queued.");
    if (pool->size < pool->maximum)
        return _("The queue has no room, so the next task gets an extra worker, up to "
                 "maximumPoolSize.");
    return _(
        "The queue has no room and the pool has its most workers, so the next task is rejected.");
}

void add_pool_card(Scene *scene, Rect *rest, const View *view, const PoolRecord *pool)
{
    const Line lines[] = {
        workers_line(scene, instance_card_id(scene, &pool->instance), pool),
        queue_line(scene, OR_EMPTY(BlockingQueueRecord, pool->queue)),
        rejections_line(scene, pool),
    };
    /* The library's own names for its states. */
    char *state = g_ascii_strup(SCHEMA_OF(PoolState)->names[pool->state], -1);
    const char *note = scene_format(scene, _("core %s · %s"), scene_count(scene, pool->core),
                                    scene_take(scene, state));
    add_lines_card(
        scene, rest, view,
        (LinesCard){&pool->instance, note, fate_of_next_task(pool), lines, G_N_ELEMENTS(lines)});
}
