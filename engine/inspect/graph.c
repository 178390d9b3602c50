#include "engine/inspect/graph.h"

#include "engine/heap/heap.h"
#include "engine/inspect/objects.h"
#include "engine/inspect/reachability.h"

enum {
    /* Shorter arrays of bytes or chars are almost always the inside of a string. */
    SHORTEST_OWN_BUFFER = 256,
};

typedef struct {
    const GraphParams *params;
    ObjectRecordList drawn;
    GHashTable *seen;
    guint room;
    guint next_mention;
} Graph;

typedef struct {
    GHashTable *seen;
    GPtrArray *unlisted; /* objects that may be the program's, and that nothing drawn leads to */
    int64_t count, library;
} Census;

bool graph_unfolds(const GraphParams *params, int64_t id)
{
    FOR_EACH_ITEM(unfolded, params->unfold)
        if (*unfolded == id)
            return true;
    return false;
}

static void draw(Graph *graph, Object *object, bool reachable)
{
    ObjectView view = {
        .unfolded = graph_unfolds(graph->params, object_id(object)),
        .max_elements = graph->params->max_elements,
    };
    ObjectRecord record = {0};
    inspect_put_object(&record, object, view);
    SET_FIELD(&record, reachable, reachable);
    REPLY_ADD(graph->drawn, record);
    g_hash_table_add(graph->seen, object);
}

static bool is_reachable(const Object *object)
{
    return reachability_liveness(reachability_now(), object) == LIVENESS_STRONG;
}

/* Drawing an object mentions those that it points at, so this is a breadth-first search. */
static void draw_mentions(Graph *graph, bool from_roots)
{
    const GPtrArray *mentions = inspect_mentions();
    while (graph->next_mention < mentions->len && graph->drawn.count < graph->room) {
        Object *object = mentions->pdata[graph->next_mention++];
        if (!object_is_local(object)) /* one that is off the heap is drawn in its frame */
            draw(graph, object, from_roots || is_reachable(object));
    }
}

static bool may_be_own_array(const Object *object)
{
    const Class *class = object_class(object);
    if (class->component && class->component->component)
        return class->name[strspn(class->name, "[")] != 'L';
    bool is_buffer = class->element_kind == 'B' || class->element_kind == 'C';
    return class->element_kind && class->element_kind != 'L' &&
           (!is_buffer || object->length >= SHORTEST_OWN_BUFFER);
}

static bool count_object(Object *object, void *data)
{
    Census *census = data;
    if (!g_hash_table_contains(census->seen, object)) {
        if (inspect_is_own(object) || may_be_own_array(object))
            g_ptr_array_add(census->unlisted, object);
        else
            census->library++;
    }
    return ++census->count <= MOST_OBJECTS_TO_WALK;
}

/* Adds to a set the arrays that an object holds in the library's fields: the digits of a
 * BigInteger, the backtrace of an exception. They are parts of it, alive or dead. */
static bool note_parts(Object *object, void *parts)
{
    const Class *class = object_class(object);
    while (class && class->is_user)
        class = class->super;
    for (uint32_t i = 0; class && !class->element_kind && i < class->reference_count; i++) {
        Object *part = heap_peek(field_slot(object, class->reference_offsets[i]));
        /* A backtrace through classes that can unload is wrapped, together with their mirrors. */
        if (part && object_class(part)->element_kind == 'L' && part->length > 0 &&
            part == inspect_field(object, "backtrace"))
            part = heap_peek(element_slot(part, 0));
        if (part && may_be_own_array(part))
            g_hash_table_add(parts, part);
    }
    return true;
}

static bool is_librarys(const Object *array, GHashTable **parts)
{
    if (is_reachable(array))
        return true;
    if (!*parts) {
        *parts = g_hash_table_new(NULL, NULL);
        heap_walk(false, note_parts, *parts);
    }
    return g_hash_table_contains(*parts, array);
}

/* The newest go first. An array that only the library holds is the library's. */
static int64_t draw_unlisted(Graph *graph, const GPtrArray *unlisted)
{
    int64_t omitted = 0;
    g_autoptr(GHashTable) parts = NULL;
    for (guint i = unlisted->len; i-- > 0;) {
        Object *object = unlisted->pdata[i];
        if (g_hash_table_contains(graph->seen, object) ||
            (!inspect_is_own(object) && is_librarys(object, &parts)))
            continue;
        if (graph->drawn.count < graph->room) {
            inspect_mention(object);
            draw_mentions(graph, false);
        } else {
            omitted++;
        }
    }
    return omitted;
}

/* The program's heap first, then the system space; each in order of birth. */
static int compare_ids(const void *a, const void *b)
{
    int64_t x = ((const ObjectRecord *)a)->id, y = ((const ObjectRecord *)b)->id;
    if ((x < 0) != (y < 0))
        return x < 0 ? 1 : -1;
    return (ABS(x) > ABS(y)) - (ABS(x) < ABS(y));
}

ObjectRecordList graph_sorted(ObjectRecordList records)
{
    if (records.count > 1)
        qsort(records.items, records.count, sizeof(ObjectRecord), compare_ids);
    return records;
}

void inspect_put_graph(GraphRecord *record, const GraphParams *params)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    Graph graph = {.params = params, .seen = seen, .room = MAX(0, params->max_objects)};
    draw_mentions(&graph, true);

    g_autoptr(GPtrArray) unlisted = g_ptr_array_new();
    Census census = {.seen = seen, .unlisted = unlisted};
    bool is_wanted = graph.drawn.count < graph.room || heap_used() <= MOST_BYTES_TO_COUNT;
    if (is_wanted)
        heap_walk(false, count_object, &census);
    bool is_complete = is_wanted && census.count <= MOST_OBJECTS_TO_WALK;
    int64_t omitted = is_complete && graph.drawn.count < graph.room
                          ? draw_unlisted(&graph, unlisted)
                          : unlisted->len;
    omitted = MAX(omitted, inspect_mentions()->len - graph.next_mention);

    record->objects = graph_sorted(graph.drawn);
    record->objects_omitted = omitted;
    record->library_objects = census.library;
    record->counted_all = is_complete;
}
