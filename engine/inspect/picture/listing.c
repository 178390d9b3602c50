/* Chooses the objects of a picture: breadth first from what the reply has mentioned, then around
 * the focus, then the program's newest garbage. One budget of values bounds the whole. */
#include "engine/heap/heap.h"
#include "engine/inspect/contents.h"
#include "engine/inspect/graph.h"
#include "engine/inspect/picture/object.h"
#include "engine/inspect/picture/picture.h"
#include "engine/inspect/picture/traits.h"
#include "engine/inspect/reachability.h"

enum {
    MOST_VALUES = 40000,
    CHARACTERS_PER_VALUE = 16,
    SURROUNDINGS = 100, /* objects around the focus */
    DEAD_ELEMENTS = 4,  /* of a dead or spare array of numbers that is too long to show whole */
};

typedef struct {
    const GraphParams *params;
    ObjectRecordList records;
    GHashTable *places;     /* object -> 1 + its index in `records` */
    GHashTable *insides;    /* the nodes, arrays and inner collections of unfolded collections */
    GPtrArray *stale;       /* objects that were listed before they turned out to be insides */
    const Class *row_class; /* of the elements of the latest array of arrays */
    int64_t values_left;
    guint next_mention;
} Listing;

typedef struct {
    const Listing *listing;
    const Reachability *reachability;
    GPtrArray *own_garbage;
    GPtrArray *own_alive; /* and not yet listed: only the library's folded fields lead to them */
    int64_t garbage, library;
} Census;

static ObjectRecord *record_of(const Listing *listing, const Object *object)
{
    gsize place = GPOINTER_TO_SIZE(g_hash_table_lookup(listing->places, object));
    return place ? &listing->records.items[place - 1] : NULL;
}

static bool has_room(const Listing *listing)
{
    return (int64_t)listing->records.count < listing->params->max_objects &&
           listing->values_left > 0;
}

/* Unfolding */

static bool is_unfolded(const Listing *listing, const Object *object)
{
    if (g_hash_table_contains(listing->insides, object) ||
        graph_unfolds(listing->params, object_id(object)))
        return true;
    return listing->params->real_fields &&
           (contents_are_known(object) || traits_of(object_class(object))->is_node);
}

static void add_inside(Listing *listing, Object *object)
{
    if (object && g_hash_table_add(listing->insides, object) && record_of(listing, object))
        g_ptr_array_add(listing->stale, object);
}

/* A collection's elements are in fields of type Object, and its views are only cached. */
static bool leads_inside(const ShownField *shown, const Object *target)
{
    const Field *field = shown->field;
    return names_library_node(field->descriptor) ||
           (!shown->is_minor && !field->owner->is_user && contents_are_known(target) &&
            field->descriptor != SYMBOL("Ljava/lang/Object;"));
}

static void find_insides(Listing *listing, const Object *object)
{
    const Class *class = object_class(object);
    if (class->element_kind) {
        for (int32_t i = 0; names_library_node(class->name) && i < MIN(object->length, MOST_VALUES);
             i++)
            add_inside(listing, inspect_element(object, i));
    } else if (contents_are_known(object) || traits_of(class)->is_node) {
        FOR_EACH_ITEM(shown, traits_of(class)->unfolded) {
            Object *target =
                shown->field->kind == 'L' ? inspect_reference_in(object, shown->field) : NULL;
            if (target && leads_inside(shown, target))
                add_inside(listing, target);
        }
    }
}

/* Listing */

static ObjectView view_of(const Listing *listing, const Object *object, bool is_garbage)
{
    const GraphParams *params = listing->params;
    const ObjectPage *page = LIST_WITH_ID(params->pages, object_id(object));
    char element_kind = object_class(object)->element_kind;
    ObjectView view = {
        .for_picture = true,
        .unfolded = is_unfolded(listing, object),
        .first = page ? CLAMP(page->first, 0, INT32_MAX) : 0,
        .max_elements = CLAMP(params->max_elements, 0, MOST_VALUES),
        .max_text = CLAMP(params->max_text, 0, MOST_VALUES),
    };
    if (view.unfolded && !element_kind)
        view.max_elements = 0; /* its insides hold them */
    if (page || object_id(object) == params->focus)
        return view;
    /* A few dozen buffers would leave nothing for the objects after them. */
    bool is_spare = is_garbage || (listing->values_left < MOST_VALUES / 2 &&
                                   object_class(object) != listing->row_class);
    if (is_spare && element_kind && element_kind != 'L' && object->length > view.max_elements)
        view.max_elements = MIN(view.max_elements, DEAD_ELEMENTS);
    view.max_elements = CLAMP(listing->values_left, 0, view.max_elements);
    return view;
}

static void put_record(Listing *listing, ObjectRecord *record, Object *object, bool is_garbage)
{
    ObjectView view = view_of(listing, object, is_garbage);
    *record = (ObjectRecord){0};
    picture_put_object(record, object, view);
    SET_FIELD(record, reachable, !is_garbage);
    const Class *component = object_class(object)->component;
    if (component && component->element_kind)
        listing->row_class = component;
    if (view.unfolded)
        find_insides(listing, object);
    listing->values_left -=
        (int64_t)(1 + record->fields.count + record->elements.count + 2 * record->entries.count +
                  (record->text ? strlen(record->text) / CHARACTERS_PER_VALUE : 0));
}

static void list_object(Listing *listing, Object *object, bool is_garbage)
{
    /* One that is off the heap is drawn in its frame. */
    if (object_is_local(object) || record_of(listing, object))
        return;
    REPLY_ADD(listing->records, (ObjectRecord){0});
    g_hash_table_insert(listing->places, object, GSIZE_TO_POINTER(listing->records.count));
    put_record(listing, record_of(listing, object), object, is_garbage);
    while (listing->stale->len > 0) {
        Object *inside = g_ptr_array_steal_index(listing->stale, listing->stale->len - 1);
        ObjectRecord *record = record_of(listing, inside);
        put_record(listing, record, inside, !record->reachable);
    }
}

/* Without a search of the heap, nothing is known to be garbage. */
static bool is_garbage(const Reachability *reachability, const Object *object)
{
    return reachability && reachability_liveness(reachability, object) != LIVENESS_STRONG;
}

static bool is_own(const Object *object)
{
    return inspect_is_own(object) || mark_is_own_array(object->mark);
}

/* Listing an object mentions those that it points at. The program's garbage waits its turn. */
static void list_mentions(Listing *listing, const Reachability *reachability)
{
    const GPtrArray *mentions = inspect_mentions();
    while (listing->next_mention < mentions->len && has_room(listing)) {
        Object *object = mentions->pdata[listing->next_mention++];
        bool is_dead = !object_is_local(object) && is_garbage(reachability, object);
        if (!is_dead || !is_own(object))
            list_object(listing, object, is_dead);
    }
}

/* The focus */

static void add_target(GPtrArray *queue, Value value)
{
    Object *object = queue->len < SURROUNDINGS ? inspect_find_object(value_reference(value)) : NULL;
    if (object && !object_is_local(object) && !g_ptr_array_find(queue, object, NULL))
        g_ptr_array_add(queue, object);
}

static void list_focus(Listing *listing)
{
    g_autoptr(GPtrArray) queue = g_ptr_array_new();
    add_target(queue, (Value){VALUE_REFERENCE, .integer = listing->params->focus});
    if (queue->len == 0)
        return;
    const Reachability *reachability =
        record_of(listing, queue->pdata[0]) ? NULL : reachability_if_quick();
    listing->values_left = MAX(listing->values_left, MOST_VALUES / 10);
    for (guint i = 0; i < queue->len; i++) {
        Object *object = queue->pdata[i];
        inspect_mention(object);
        list_object(listing, object, is_garbage(reachability, object));
        const ObjectRecord *record = record_of(listing, object);
        FOR_EACH_ITEM(field, record->fields)
            add_target(queue, field->value);
        FOR_EACH_ITEM(element, record->elements)
            add_target(queue, *element);
        FOR_EACH_ITEM(entry, record->entries) {
            add_target(queue, entry->key);
            add_target(queue, entry->value);
        }
    }
}

/* The rest of the heap */

static bool count_down(Object *object, void *left)
{
    return --*(int64_t *)left >= 0;
}

static bool is_quick_to_count(const Listing *listing)
{
    int64_t left = MOST_OBJECTS_TO_WALK;
    if (!has_room(listing) && heap_used() > MOST_BYTES_TO_COUNT)
        return false;
    if (heap_used() / MIN_OBJECT_SIZE > MOST_OBJECTS_TO_WALK)
        heap_walk(false, count_down, &left);
    return left >= 0;
}

static bool count_object(Object *object, void *data)
{
    Census *census = data;
    if (record_of(census->listing, object))
        return true;
    bool is_dead = is_garbage(census->reachability, object);
    if (is_dead ? is_own(object) : inspect_is_own(object))
        g_ptr_array_add(is_dead ? census->own_garbage : census->own_alive, object);
    else
        census->library += !is_dead;
    census->garbage += is_dead;
    return true;
}

static int newest_first(const void *a, const void *b)
{
    uint64_t x = object_serial(*(Object *const *)a), y = object_serial(*(Object *const *)b);
    return (x < y) - (x > y);
}

/* Gives how many of them are left out. */
static int64_t list_newest(Listing *listing, GPtrArray *objects, int64_t most)
{
    int64_t omitted = 0;
    if (has_room(listing))
        g_ptr_array_sort(objects, newest_first);
    for (guint i = 0; i < objects->len && i < most && has_room(listing); i++) {
        inspect_mention(objects->pdata[i]);
        list_object(listing, objects->pdata[i], is_garbage(reachability_now(), objects->pdata[i]));
        list_mentions(listing, reachability_now());
    }
    for (guint i = 0; i < objects->len; i++)
        omitted += !record_of(listing, objects->pdata[i]);
    return omitted;
}

static void list_rest(Listing *listing, GraphRecord *graph)
{
    g_autoptr(GPtrArray) own_garbage = g_ptr_array_new(), own_alive = g_ptr_array_new();
    Census census = {listing, reachability_now(), .own_garbage = own_garbage,
                     .own_alive = own_alive};
    heap_walk(false, count_object, &census);

    gsize counted_from = listing->records.count;
    int64_t alive_omitted = list_newest(listing, own_alive, INT64_MAX);
    list_newest(listing, own_garbage, listing->params->max_garbage);
    for (gsize i = counted_from; i < listing->records.count; i++)
        census.garbage -= listing->records.items[i].id > 0 && !listing->records.items[i].reachable;
    graph->objects_omitted = alive_omitted;
    graph->garbage_omitted = census.garbage;
    graph->library_objects = census.library;
}

static int64_t count_unlisted_mentions(const Listing *listing)
{
    const GPtrArray *mentions = inspect_mentions();
    int64_t count = 0;
    for (guint i = listing->next_mention; i < mentions->len; i++)
        count += !record_of(listing, mentions->pdata[i]);
    return count;
}

void picture_put_graph(GraphRecord *graph, const GraphParams *params)
{
    if (!params->for_picture) {
        inspect_put_graph(graph, params);
        return;
    }
    g_autoptr(GHashTable) places = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) insides = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) stale = g_ptr_array_new();
    Listing listing = {params, .places = places, .insides = insides, .stale = stale,
                       .values_left = MOST_VALUES};
    traits_forget();
    list_mentions(&listing, NULL);
    graph->counted_all = is_quick_to_count(&listing);
    list_focus(&listing);
    int64_t unlisted = count_unlisted_mentions(&listing);
    if (graph->counted_all)
        list_rest(&listing, graph);
    if (!has_room(&listing))
        graph->objects_omitted = MAX(graph->objects_omitted, unlisted);
    graph->objects_omitted += graph->garbage_omitted;
    graph->objects = graph_sorted(listing.records);
}
