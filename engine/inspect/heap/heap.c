#include "engine/inspect/heap/heap.h"

#include "engine/heap/collector.h"
#include "engine/heap/collectors/load_barrier.h"
#include "engine/heap/cycle.h"
#include "engine/heap/marking.h"
#include "engine/inspect/heap/parts.h"
#include "engine/inspect/picture/picture.h"
#include "engine/inspect/topics.h"
#include "engine/inspect/values.h"

enum {
    MOST_REPORTED = 8,
    MOST_ROOTS = 64,
};

static bool is_at(EventKind kind)
{
    return stop_context.event && stop_context.event->kind == kind;
}

/* Between its pauses, a concurrent cycle is shown as a collection of its own. */
static void put_cycle_phases(HeapReply *reply)
{
    for (size_t i = 0; i < cycle.kind->phase_count; i++) {
        const CyclePhase *phase = &cycle.kind->phases[i];
        REPLY_ADD(reply->phases, phase->name);
        if (phase->step)
            REPLY_ADD(reply->concurrent, phase->name);
    }
    reply->collection = cycle.kind->name;
    if (cycle.phase && (cycle.phase->step || collection.is_active || is_at(EVENT_GC_END)))
        reply->phase = cycle.phase->name;
}

static void put_phases(HeapReply *reply)
{
    reply->collections = collection.finished;
    reply->threshold = collection.tenuring_threshold;
    bool is_paused = collection.is_active || is_at(EVENT_GC_END);
    if (!collector->usual || (cycle.phase && !is_paused)) {
        put_cycle_phases(reply);
        return;
    }
    const CollectionKind *kind = is_paused ? collection.stats.kind : collector->usual;
    for (const char *const *phase = kind->phases; *phase; phase++)
        REPLY_ADD(reply->phases, *phase);
    reply->collection = kind->name;
    reply->phase = collection.phase;
}

/* The records of the tabs that only some collectors have. */
static void put_collector_state(HeapReply *reply, const Reachability *reachability,
                                const HeapParams *params)
{
    const char *tab = params->tab ?: "";
    if (g_str_equal(tab, "log"))
        put_log(reply, params);
    if (g_str_equal(tab, "costs"))
        reply->costs = REPLY_COPY(inspect_costs(NULL));
    if (g_str_equal(tab, "cards"))
        put_card_table(reply, params);
    if (g_str_equal(collector->name, "cms"))
        put_cms(reply, g_str_equal(tab, "cms") ? reachability : NULL);
    if (g_str_equal(collector->name, "regions") && g_str_equal(tab, "set"))
        put_collection_set(reply);
    if (references_are_coloured() && g_str_equal(tab, "colours"))
        put_zgc(reply, reachability);
}

/* What the event on screen did, by address and by id. */
static void put_action(HeapReply *reply)
{
    Object *object = stop_context.event ? heap_current(stop_context.event->object) : NULL;
    if (!object || !in_program_heap(object))
        return;
    CollectorAction action = {0};
    action.id = object_id(object);
    action.address = heap_offset_of(object);
    if (is_at(EVENT_GC_MOVE))
        SET_FIELD(&action, origin, heap_offset_of(collection.edge.origin));
    else if (is_at(EVENT_GC_BARRIER) && healings.kind == HEALED_RELOCATED)
        SET_FIELD(&action, origin, heap_offset_of(uncoloured(healings.before)));
    reply->action = REPLY_COPY(action);
}

static void put_reported(HeapReply *reply)
{
    Object *const *objects = NULL;
    size_t count = marking_reported(&objects);
    for (size_t i = 0; i < MIN(count, MOST_REPORTED); i++)
        REPLY_ADD(reply->reported, inspect_reference(objects[i]));
}

static void add_point(IntList *table, uint64_t step, const HeapUsage *usage)
{
    REPLY_ADD(*table, step);
    for (int i = 0; i < usage->count; i++)
        REPLY_ADD(*table, usage->spaces[i].used);
}

/* Returns the first sample that is later than `step`. */
static guint add_samples(IntList *table, guint next, uint64_t step)
{
    for (; collection.samples && next < collection.samples->len; next++) {
        const Sample *sample = &g_array_index(collection.samples, Sample, next);
        if (sample->step > step)
            break;
        add_point(table, sample->step, &sample->usage);
    }
    return next;
}

static void put_use(HeapReply *reply)
{
    IntList *table = &reply->use;
    guint next = 0;
    for (guint i = 0; collection.history && i < collection.history->len; i++) {
        const CollectionStats *stats = &g_array_index(collection.history, CollectionStats, i);
        next = add_samples(table, next, stats->step);
        add_point(table, stats->step, &stats->before);
        add_point(table, stats->step, &stats->after);
    }
    add_samples(table, next, UINT64_MAX);
    HeapUsage now = heap_usage();
    add_point(table, machine.steps, &now);
}

static CollectionRecord stats_record(const CollectionStats *stats)
{
    CollectionRecord record = {0};
    record.number = stats->number;
    record.log_id = stats->id;
    record.collection = stats->kind->name;
    record.marked = stats->marked;
    record.moved = stats->moved;
    record.freed = stats->freed;
    return record;
}

static void put_history(HeapReply *reply)
{
    for (guint i = 0; collection.history && i < collection.history->len; i++)
        REPLY_ADD(reply->history,
                  stats_record(&g_array_index(collection.history, CollectionStats, i)));
    put_use(reply);
}

static void put_ages(HeapReply *reply)
{
    reply->ages.count = MAX_AGE + 1;
    reply->ages.items = arena_allocate(&reply_arena, reply->ages.count * sizeof(gint64));
    FOR_EACH_SPACE(space) {
        if (space->has_cards)
            continue;
        FOR_EACH_OBJECT(object, space)
            reply->ages.items[object_age(object)] += (gint64)object_size(object);
    }
}

/* The graph grows from the objects that have been mentioned so far. */
static void put_graph(HeapReply *reply, const HeapParams *params)
{
    const GArray *roots = reachability_roots();
    for (guint i = 0; i < roots->len && inspect_mentions()->len < MOST_ROOTS; i++) {
        const ReachedRoot *root = &g_array_index(roots, ReachedRoot, i);
        if (reachability_root_is_own(root) && root->root.kind != ROOT_CLASS)
            inspect_mention(root->object);
    }
    picture_put_graph(&reply->graph, &params->objects);
}

/* All that takes a look at every object. */
static void put_with_liveness(HeapReply *reply, const Reachability *reachability,
                              const HeapParams *params)
{
    SET_FIELD(reply, live, reachability->live_bytes);
    reply->live_objects = reachability->live_objects;
    if (params->census)
        put_census(reply, reachability);
    if (params->charts)
        put_ages(reply);
    Object *selected = inspect_find_object(params->select);
    if (selected)
        reply->selected = REPLY_COPY(object_details(reachability, selected));
    put_object_states(reply, reachability, params->counts);
}

HeapReply inspect_heap(const HeapParams *params)
{
    const Reachability *reachability =
        stop_context.is_hurried ? reachability_if_quick() : reachability_now();
    HeapReply reply = {.at = stop_context.moment};
    if (params->graph)
        put_graph(&reply, params);
    put_phases(&reply);
    put_action(&reply);
    put_reported(&reply);
    put_memory_map(&reply, reachability, params);
    put_collector_state(&reply, reachability, params);
    put_thread_state(&reply, params->tab);
    if (params->charts)
        put_history(&reply);
    if (reachability)
        put_with_liveness(&reply, reachability, params);
    else
        SET_FIELD(&reply, sketch, true);
    return reply;
}
