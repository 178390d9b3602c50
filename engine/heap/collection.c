#include "engine/heap/collection.h"

#include "engine/heap/allocation.h"
#include "engine/heap/costs.h"
#include "engine/heap/gc_log.h"
#include "engine/heap/gc_threads.h"
#include "engine/heap/hprof.h"
#include "engine/heap/pause_totals.h"
#include "engine/heap/references.h"
#include "engine/heap/verify.h"
#include "engine/model/upcalls_inputs.h"
#include "engine/model/upcalls_roots.h"
#include "engine/model/upcalls_threads.h"

enum {
    HISTORY_LIMIT = 512
};

Collection collection;

static int64_t pause_start;
static GArray *roots; /* of RootCell */
static unsigned roots_traced;

HeapUsage heap_usage(void)
{
    HeapUsage usage = {0};
    usage.count = heap_spaces(usage.spaces);
    for (int i = 0; i < usage.count; i++)
        usage.used += usage.spaces[i].used;
    usage.capacity = heap_capacity();
    return usage;
}

void collection_begin(const CollectionKind *kind, const char *cause)
{
    safepoint_begin(cause);
    pause_start = machine_time();
    allocation_close_windows();
    verify_heap("before");
    hprof_dump_at_pause(kind, false);
    collection.stats = (CollectionStats){.number = collection.finished + 1,
                                         .id = gc_log_next_id(kind),
                                         .step = machine.steps,
                                         .kind = kind,
                                         .cause = cause,
                                         .start_time = input_clock(),
                                         .before = heap_usage(),
                                         .metaspace_before = metaspace_used()};
    gc_work(COST_PAUSE);
    collection.is_active = true;
    collection.was_whole = false;
    collection.phase = kind->phases[0];
    RAISE(EVENT_GC_START, .cause = cause,
          .facts = {{FACT(used), .number = collection.stats.before.used},
                    {FACT(collection), .text = kind->name},
                    {FACT(number), .number = collection.stats.number},
                    {FACT(capacity), .number = collection.stats.before.capacity}});
    monitors_deflate_idle("collection");
}

void collection_phase(const char *phase)
{
    gc_work_counted();
    collection.phase = phase;
    RAISE(EVENT_GC_PHASE, .cause = phase,
          .facts = {{FACT(collection), .text = collection.stats.kind->name},
                    {FACT(number), .number = collection.stats.number},
                    {FACT(threshold), .number = collection.tenuring_threshold},
                    {FACT(max_threshold), .number = collection.stats.max_threshold}});
}

/* Makes a list, or drops every other item of one that is full. Returns whether it dropped any. */
static bool make_room(GArray **list, size_t item_size)
{
    if (!*list)
        *list = g_array_new(false, false, item_size);
    if ((*list)->len < HISTORY_LIMIT)
        return false;
    for (size_t i = 1; i < HISTORY_LIMIT / 2; i++)
        memcpy((*list)->data + i * item_size, (*list)->data + 2 * i * item_size, item_size);
    g_array_set_size(*list, HISTORY_LIMIT / 2);
    return true;
}

static void add_to_history(const CollectionStats *stats)
{
    static uint64_t interval = 1;
    interval <<= make_room(&collection.history, sizeof *stats);
    if ((stats->number - 1) % interval == 0)
        g_array_append_vals(collection.history, stats, 1);
}

void collection_sample(void)
{
    static uint64_t interval = 1, next_step;
    if (machine.steps < next_step)
        return;
    if (make_room(&collection.samples, sizeof(Sample)))
        interval = 2 * machine.steps / HISTORY_LIMIT;
    next_step = machine.steps + interval;
    Sample sample = {machine.steps, heap_usage()};
    g_array_append_val(collection.samples, sample);
    costs_note_use(&sample.usage);
}

int64_t collection_pause_so_far(void)
{
    gc_work_counted();
    return machine_time() - pause_start;
}

void collection_end(void)
{
    CollectionStats *stats = &collection.stats;
    stats->pause = collection_pause_so_far();
    stats->work_time += stats->pause;
    stats->after = heap_usage();
    stats->metaspace_after = metaspace_used();
    stats->end_time = input_clock();
    collection.total_time += stats->end_time - stats->start_time;
    collection.is_active = false;
    collection.phase = NULL;
    collection.finished++;
    add_to_history(stats);
    pause_totals_add(stats);
    verify_heap("after");
    gc_log_end(stats);
    hprof_dump_at_pause(stats->kind, true);
    RAISE(EVENT_GC_END, .cause = stats->cause,
          .facts = {{FACT(used), .number = stats->after.used},
                    {FACT(collection), .text = stats->kind->name},
                    {FACT(number), .number = stats->number},
                    {FACT(before), .number = stats->before.used}});
    references_announce();
    scheduler_end_turn();
    safepoint_end();
}

static void gather_root(AnySlot cell, const Root *root, void *data)
{
    g_array_append_vals(data, &(RootCell){cell, any_slot_get(cell), *root}, 1);
    /* The system space depends on options and paths, so work on it takes no time. */
    if (in_program_heap(any_slot_get(cell)))
        gc_work(COST_ROOT);
}

GArray *collection_gather_roots(bool with_classes)
{
    if (!roots)
        roots = g_array_new(false, false, sizeof(RootCell));
    g_array_set_size(roots, 0);
    roots_traced = 0;
    roots_visit(gather_root, roots, with_classes);
    collection.stats.roots = roots->len;
    return roots;
}

bool collection_trace_next_root(void (*trace)(AnySlot cell))
{
    if (roots_traced == roots->len)
        return false;
    RootCell *root = &g_array_index(roots, RootCell, roots_traced++);
    collection.edge.root = &root->root;
    trace(root->cell);
    collection.edge.root = NULL;
    return true;
}

int64_t collection_set_edge(Object *holder, const Object *origin)
{
    collection.edge.holder = holder;
    collection.edge.origin = origin;
    return holder ? object_id(holder) : 0;
}
