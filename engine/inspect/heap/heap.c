#include "engine/inspect/heap/heap.h"

#include "engine/heap/collector.h"
#include "engine/heap/marking.h"
#include "engine/inspect/graph.h"
#include "engine/inspect/heap/parts.h"
#include "engine/inspect/topics.h"
#include "engine/inspect/values.h"

enum {
    MOST_REPORTED = 8,
    MOST_ROOTS = 64,
};

/* Between its pauses, incremental marking is shown as a collection of its own. */
static const CollectionKind concurrent_cycle = {
    "concurrent", NULL, {"snapshot", "concurrent", "remark", "cleanup"}};

static bool is_at(EventKind kind)
{
    return stop_context.event && stop_context.event->kind == kind;
}

static void put_phases(Record *reply)
{
    bool is_concurrent = !collection.is_active && marking.is_active;
    const CollectionKind *kind = is_concurrent ? &concurrent_cycle
                                 : collection.is_active || is_at(EVENT_GC_END)
                                     ? collection.stats.kind
                                     : collector->usual;
    RecordList phases = RECORD_LIST_INIT;
    for (const char *const *phase = kind->phases; *phase; phase++)
        record_list_add(&phases, g_variant_new_string(*phase));
    record_put_list(reply, "phases", &phases);
    record_put_string(reply, "collection", kind->name);
    record_put_string(reply, "phase", is_concurrent ? "concurrent" : collection.phase);
    record_put_int(reply, "collections", collection.finished);
    record_put_int(reply, "threshold", collection.tenuring_threshold);
}

/* What the event on screen did, by address and by id. */
static void put_action(Record *reply)
{
    Object *object = stop_context.event ? heap_current(stop_context.event->object) : NULL;
    if (!object || !in_program_heap(object))
        return;
    Record action = RECORD_INIT;
    record_put_int(&action, "id", object_id(object));
    record_put_int(&action, "address", heap_offset_of(object));
    if (is_at(EVENT_GC_MOVE))
        record_put_int(&action, "origin", heap_offset_of(collection.edge.origin));
    Object *holder = is_at(EVENT_GC_MOVE) || is_at(EVENT_GC_MARK) ? collection.edge.holder : NULL;
    if (holder) {
        record_put(&action, "holder", inspect_reference(holder));
        record_take_string(&action, "member", reachability_member(holder, object));
    }
    record_put(reply, "action", record_end(&action));
}

static void put_reported(Record *reply)
{
    Object *const *objects = NULL;
    size_t count = marking_reported(&objects);
    RecordList list = RECORD_LIST_INIT;
    for (size_t i = 0; i < MIN(count, MOST_REPORTED); i++)
        record_list_add(&list, inspect_reference(objects[i]));
    record_put_list(reply, "reported", &list);
}

static GVariant *numbers(const uint64_t *values, size_t count)
{
    return g_variant_new_fixed_array(G_VARIANT_TYPE_INT64, values, count, sizeof *values);
}

static void add_point(GArray *table, uint64_t step, const HeapUsage *usage)
{
    g_array_append_val(table, step);
    for (int i = 0; i < usage->count; i++)
        g_array_append_vals(table, &usage->spaces[i].used, 1);
}

/* Returns the first sample that is later than `step`. */
static guint add_samples(GArray *table, guint next, uint64_t step)
{
    for (; collection.samples && next < collection.samples->len; next++) {
        const Sample *sample = &g_array_index(collection.samples, Sample, next);
        if (sample->step > step)
            break;
        add_point(table, sample->step, &sample->usage);
    }
    return next;
}

/* A table in order of time. Each row is a step, and then the use of each space. */
static void put_use(Record *reply)
{
    g_autoptr(GArray) table = g_array_new(false, false, sizeof(uint64_t));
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
    record_put(reply, "use", numbers((uint64_t *)table->data, table->len));
}

static GVariant *stats_record(const CollectionStats *stats)
{
    Record record = RECORD_INIT;
    record_put_int(&record, "number", stats->number);

    record_put_string(&record, "collection", stats->kind->name);
    record_put_int(&record, "marked", stats->marked);
    record_put_int(&record, "moved", stats->moved);
    record_put_int(&record, "freed", stats->freed);

    return record_end(&record);
}

static void put_history(Record *reply)
{
    RecordList history = RECORD_LIST_INIT;
    for (guint i = 0; collection.history && i < collection.history->len; i++)
        record_list_add(&history,
                        stats_record(&g_array_index(collection.history, CollectionStats, i)));
    record_put_list(reply, "history", &history);
    put_use(reply);
}

static void put_ages(Record *reply)
{
    uint64_t bytes_of_age[MAX_AGE + 1] = {0};
    FOR_EACH_SPACE(space) {
        if (space->has_cards)
            continue;
        FOR_EACH_OBJECT(object, space)
            bytes_of_age[object_age(object)] += object_size(object);
    }
    record_put(reply, "ages", numbers(bytes_of_age, G_N_ELEMENTS(bytes_of_age)));
}

/* The graph grows from the objects that have been mentioned so far. */
static void put_graph(Record *reply, GVariant *params)
{
    const GArray *roots = reachability_roots();
    for (guint i = 0; i < roots->len && inspect_mentions()->len < MOST_ROOTS; i++) {
        const ReachedRoot *root = &g_array_index(roots, ReachedRoot, i);
        if (reachability_root_is_own(root) && root->root.kind != ROOT_CLASS)
            g_variant_unref(inspect_reference(root->object));
    }
    inspect_put_graph(reply, params);
}

/* All that takes a look at every object. */
static void put_with_liveness(Record *reply, const Reachability *reachability, GVariant *params)
{
    record_put_int(reply, "live", reachability->live_bytes);
    record_put_int(reply, "live_objects", reachability->live_objects);
    if (record_bool(params, "census"))
        put_census(reply, reachability);
    if (record_bool(params, "charts"))
        put_ages(reply);
    Object *selected = inspect_find_object(record_int(params, "select", 0));
    if (selected)
        record_put(reply, "selected", object_details(reachability, selected));
    put_object_states(reply, reachability, record_bool(params, "counts"));
}

GVariant *inspect_heap(GVariant *params)
{
    const Reachability *reachability =
        record_bool(params, "hurried") ? reachability_if_quick() : reachability_now();
    Record reply = RECORD_INIT;
    if (record_bool(params, "graph"))
        put_graph(&reply, params);
    put_phases(&reply);
    put_action(&reply);
    put_reported(&reply);
    put_memory_map(&reply, reachability, params);
    if (record_bool(params, "charts"))
        put_history(&reply);
    if (reachability)
        put_with_liveness(&reply, reachability, params);
    else
        record_put_bool(&reply, "sketch", true);
    return record_end(&reply);
}
