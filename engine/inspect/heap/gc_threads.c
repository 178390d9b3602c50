/* The workers' queues, the size policy's decisions, and the allocation buffers. */
#include "engine/heap/gc_threads.h"

#include "engine/heap/collectors/size_policy.h"
#include "engine/heap/tlab.h"
#include "engine/heap/work_queues.h"
#include "engine/inspect/frames.h"
#include "engine/inspect/heap/parts.h"
#include "engine/thread/scheduler.h"

enum {
    MOST_QUEUED = 16,
    MOST_TLAB_THREADS = 12,
    MILLION = 1000000,
};

static WorkerRecord worker_record(unsigned number)
{
    WorkerState state = work_queues_worker(number);
    WorkerRecord record = {.current = gc_worker_current() == (int)number,
                           .searching = state.is_searching,
                           .queued = (gint64)state.queue.length,
                           .objects = (gint64)state.objects,
                           .steals = (gint64)state.steals,
                           .busy = state.busy_time};
    for (size_t i = state.queue.length - MIN(state.queue.length, MOST_QUEUED);
         i < state.queue.length; i++)
        if (in_program_heap(state.queue.items[i]))
            REPLY_ADD(record.queue, inspect_reference(state.queue.items[i]));
    return record;
}

static WorkersRecord workers_record(void)
{
    WorkersRecord record = {.elapsed = work_queues_elapsed()};
    for (unsigned i = 0; i < gc_worker_count(); i++) {
        REPLY_ADD(record.workers, worker_record(i));
        /* The one that is running may be behind another. */
        record.elapsed = MAX(record.elapsed, record.workers.items[i].busy);
    }
    return record;
}

static SizesRecord sizes_record(void)
{
    SizesRecord record = {.pause_goal = size_policy.pause_goal,
                          .share_goal = (gint64)(size_policy.share_goal * MILLION)};
    uint64_t count = size_policy.count;
    for (uint64_t i = count - MIN(count, SIZE_DECISIONS_KEPT); i < count; i++) {
        const SizeDecision *decision = &size_policy.decisions[i % SIZE_DECISIONS_KEPT];
        REPLY_ADD(record.decisions, (ResizeRecord){.number = (gint64)decision->collection,
                                                   .old = decision->is_old,
                                                   .reason = decision->reason,
                                                   .before = (gint64)decision->before,
                                                   .after = (gint64)decision->after,
                                                   .pause = decision->pause,
                                                   .share = (gint64)(decision->share * MILLION)});
    }
    return record;
}

static TlabPieceRecord piece_record(uint64_t number)
{
    const TlabPiece *piece = &tlabs.pieces[number % TLAB_PIECES_KEPT];
    const Thread *thread = thread_by_id(piece->thread);
    bool is_in_use = thread && thread->tlab && thread->tlab->piece == number;
    return (TlabPieceRecord){.number = (gint64)number,
                             .thread = piece->thread,
                             .size = (gint64)piece->block.size,
                             .room = is_in_use ? (gint64)tlab_room(thread->tlab) : 0,
                             .waste = (gint64)piece->waste,
                             .outside = piece->is_outside};
}

static TlabRecord tlab_record(const Tlab *tlab)
{
    const Thread *thread = thread_by_id(tlab->thread_id);
    return (TlabRecord){.id = tlab->thread_id,
                        .name = thread ? reply_keep(inspect_thread_name(thread))
                                       : tlab->thread_name ?: "",
                        .size = (gint64)tlab->block.size,
                        .room = (gint64)tlab_room(tlab),
                        .limit = (gint64)tlab->waste_limit,
                        .refills = (gint64)tlab->refills,
                        .outside = (gint64)tlab->outside,
                        .waste = (gint64)(tlab->refill_waste + tlab->gc_waste)};
}

static TlabsRecord tlabs_record(void)
{
    uint64_t first = tlabs.piece_count - MIN(tlabs.piece_count, TLAB_PIECES_KEPT);
    TlabsRecord record = {.capacity = (gint64)tlabs_capacity(), .pieces_omitted = (gint64)first};
    for (uint64_t number = first; number < tlabs.piece_count; number++)
        REPLY_ADD(record.pieces, piece_record(number));
    for (guint i = 0; tlabs.are_on && i < tlabs.all->len; i++) {
        const Tlab *tlab = tlabs.all->pdata[i];
        if (tlab->refills + tlab->outside > 0 &&
            (record.threads.count < MOST_TLAB_THREADS || tlab == machine.thread->tlab))
            REPLY_ADD(record.threads, tlab_record(tlab));
    }
    return record;
}

void put_thread_state(HeapReply *reply, const char *tab)
{
    if (g_strcmp0(tab, "workers") == 0)
        reply->workers = REPLY_COPY(workers_record());
    if (g_strcmp0(tab, "sizes") == 0)
        reply->sizes = REPLY_COPY(sizes_record());
    if (g_strcmp0(tab, "tlabs") == 0)
        reply->tlabs = REPLY_COPY(tlabs_record());
}
