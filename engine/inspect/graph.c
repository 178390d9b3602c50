#include "engine/inspect/graph.h"

#include "engine/heap/cells.h"
#include "engine/heap/heap.h"
#include "engine/inspect/objects.h"
#include "engine/inspect/reachability.h"

enum {
    DEFAULT_MAX_OBJECTS = 100,
    /* Finding garbage takes a walk and a trace of the whole heap, too slow for a step in a large
     * one. The Heap page is for those. */
    MOST_OBJECTS_TO_WALK = 100000,
    /* With no room left to draw, a walk would only say how many were left out. */
    MOST_BYTES_TO_COUNT = 1 << 20,
    /* Shorter arrays of bytes or chars are almost always the inside of a string. */
    SHORTEST_OWN_BUFFER = 256,
    /* Of a dead array that is too long to show whole. There may be very many. */
    DEAD_ELEMENTS = 4,
    MOST_DEAD_ARRAYS = 32, /* of numbers; the older ones are only counted */
};

typedef struct {
    int64_t id;
    GVariant *record;
} Drawn;

typedef struct {
    GVariant *params;
    GArray *drawn;
    GHashTable *seen;
    guint room;
    guint next_mention;
} Graph;

typedef struct {
    GHashTable *seen;
    GPtrArray *strays; /* objects that may be the program's, and that nothing drawn leads to */
    int64_t count, library;
} Census;

/* For a picture, unless all are asked for. */
static bool shortens_garbage(const Graph *graph)
{
    return !record_bool(graph->params, "all_garbage");
}

static bool is_unfolded(const Graph *graph, int64_t id)
{
    g_autoptr(GVariant) unfold = record_get(graph->params, "unfold");
    for (gsize i = 0; i < record_list_length(unfold); i++) {
        g_autoptr(GVariant) item = record_list_item(unfold, i);
        if (g_variant_is_of_type(item, G_VARIANT_TYPE_INT64) && g_variant_get_int64(item) == id)
            return true;
    }
    return false;
}

static void draw(Graph *graph, Object *object, bool reachable)
{
    ObjectView view = {
        .unfolded = is_unfolded(graph, object_id(object)),
        .max_elements = record_int(graph->params, "max_elements", DEFAULT_MAX_ELEMENTS),
    };
    if (!reachable && shortens_garbage(graph) && !class_has_cells(object_class(object)) &&
        object_class(object)->element_kind && object->length > view.max_elements)
        view.max_elements = MIN(view.max_elements, DEAD_ELEMENTS);
    Record record = RECORD_INIT;
    inspect_put_object(&record, object, view);
    record_put_bool(&record, "reachable", reachable);
    Drawn drawn = {object_id(object), record_end(&record)};
    g_array_append_val(graph->drawn, drawn);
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
    while (graph->next_mention < mentions->len && graph->drawn->len < graph->room) {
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
            g_ptr_array_add(census->strays, object);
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
        Object *part = heap_current(*(Object **)object_at(object, class->reference_offsets[i]));
        /* A backtrace through classes that can unload is wrapped, together with their mirrors. */
        if (part && object_class(part)->element_kind == 'L' && part->length > 0 &&
            part == inspect_field(object, "backtrace"))
            part = heap_current(ELEMENTS(Object *, part)[0]);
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
static int64_t draw_strays(Graph *graph, const GPtrArray *strays)
{
    int64_t omitted = 0, dead_arrays = 0;
    g_autoptr(GHashTable) parts = NULL;
    for (guint i = strays->len; i-- > 0;) {
        Object *object = strays->pdata[i];
        if (g_hash_table_contains(graph->seen, object) ||
            (!inspect_is_own(object) && is_librarys(object, &parts)))
            continue;
        if (graph->drawn->len < graph->room &&
            (inspect_is_own(object) || !shortens_garbage(graph) ||
             dead_arrays++ < MOST_DEAD_ARRAYS)) {
            g_variant_unref(inspect_reference(object));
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
    int64_t x = ((const Drawn *)a)->id, y = ((const Drawn *)b)->id;
    if ((x < 0) != (y < 0))
        return x < 0 ? 1 : -1;
    return (ABS(x) > ABS(y)) - (ABS(x) < ABS(y));
}

void inspect_put_graph(Record *record, GVariant *params)
{
    g_autoptr(GArray) drawn = g_array_new(FALSE, FALSE, sizeof(Drawn));
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    Graph graph = {params, drawn, seen,
                   MAX(0, record_int(params, "max_objects", DEFAULT_MAX_OBJECTS)), 0};
    draw_mentions(&graph, true);

    g_autoptr(GPtrArray) strays = g_ptr_array_new();
    Census census = {.seen = seen, .strays = strays};
    bool is_wanted = drawn->len < graph.room || heap_used() <= MOST_BYTES_TO_COUNT;
    if (is_wanted)
        heap_walk(false, count_object, &census);
    bool is_complete = is_wanted && census.count <= MOST_OBJECTS_TO_WALK;
    int64_t omitted =
        is_complete && drawn->len < graph.room ? draw_strays(&graph, strays) : strays->len;
    omitted = MAX(omitted, inspect_mentions()->len - graph.next_mention);

    RecordList objects = RECORD_LIST_INIT;
    g_array_sort(drawn, compare_ids);
    for (guint i = 0; i < drawn->len; i++)
        record_list_add(&objects, g_array_index(drawn, Drawn, i).record);
    record_put_list(record, "objects", &objects);
    record_put_int(record, "objects_omitted", omitted);
    record_put_int(record, "library_objects", census.library);
    record_put_bool(record, "counted_all", is_complete);
}
