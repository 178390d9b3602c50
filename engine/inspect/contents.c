#include "engine/inspect/contents.h"

#include "engine/heap/heap.h"
#include "engine/inspect/values.h"

enum {
    LONGEST_WALK = 1 << 16 /* links or empty buckets, in case they form a ring */
};

typedef struct {
    Contents *contents;
    int wanted; /* elements or entries still to be read */
    int fuel;
    const char *value_field; /* NULL when only the keys count */
} Reader;

typedef struct Layout {
    const char *class_name;
    void (*read)(Reader *reader, const Object *collection, const struct Layout *layout);
    const char *start; /* the field that leads to the elements */
    const char *size;
    const char *value; /* of a map's node */
} Layout;

static bool wants_more(Reader *reader)
{
    return reader->wanted > 0 && reader->fuel-- > 0;
}

static Object *element(const Object *array, int32_t index)
{
    return heap_peek(element_slot(array, index));
}

static void add(Reader *reader, Object *item)
{
    g_ptr_array_add(reader->contents->items, item);
    reader->wanted--;
}

static void add_entry(Reader *reader, const Object *node)
{
    add(reader, inspect_field(node, "key"));
    if (reader->value_field)
        g_ptr_array_add(reader->contents->items, inspect_field(node, reader->value_field));
}

static void read_ring(Reader *reader, const Object *array, int32_t first, int32_t length)
{
    reader->contents->length = length;
    for (int32_t i = 0; array && i < MIN(length, array->length) && wants_more(reader); i++)
        add(reader, element(array, ((uint32_t)first + i) % array->length));
}

static void read_array(Reader *reader, const Object *list, const Layout *layout)
{
    const Object *array = inspect_field(list, layout->start);
    int32_t whole = array ? array->length : 0;
    read_ring(reader, array, 0, layout->size ? reader->contents->length : whole);
}

static void read_deque(Reader *reader, const Object *deque, const Layout *layout)
{
    const Object *array = inspect_field(deque, layout->start);
    int32_t head = inspect_int_field(deque, "head");
    int32_t length = inspect_int_field(deque, "tail") - head;
    read_ring(reader, array, head, length < 0 && array ? length + array->length : length);
}

/* List.of(a) marks its second place with a bare Object. */
static void read_pair(Reader *reader, const Object *list, const Layout *layout)
{
    Object *second = inspect_field(list, "e1");
    add(reader, inspect_field(list, "e0"));
    if (second && object_class(second)->super)
        add(reader, second);
    reader->contents->length = reader->contents->items->len;
}

static void read_chain(Reader *reader, const Object *list, const Layout *layout)
{
    for (Object *node = inspect_field(list, layout->start); node && wants_more(reader);
         node = inspect_field(node, "next"))
        add(reader, inspect_field(node, "item"));
}

static void read_buckets(Reader *reader, const Object *map, const Layout *layout)
{
    const Object *table = inspect_field(map, layout->start);
    for (int32_t i = 0; table && i < table->length && wants_more(reader); i++) {
        Object *node = element(table, i);
        Object *tree = inspect_field(node, "first"); /* a ConcurrentHashMap's crowded bucket */
        for (node = tree ? tree : node; node && wants_more(reader);
             node = inspect_field(node, "next"))
            add_entry(reader, node);
    }
}

static void read_linked_map(Reader *reader, const Object *map, const Layout *layout)
{
    for (Object *node = inspect_field(map, layout->start); node && wants_more(reader);
         node = inspect_field(node, "after"))
        add_entry(reader, node);
}

static void read_tree(Reader *reader, const Object *map, const Layout *layout)
{
    g_autoptr(GPtrArray) above = g_ptr_array_new();
    Object *node = inspect_field(map, layout->start);
    while ((node || above->len > 0) && wants_more(reader)) {
        if (node) {
            g_ptr_array_add(above, node);
            node = inspect_field(node, "left");
        } else {
            node = g_ptr_array_steal_index(above, above->len - 1);
            add_entry(reader, node);
            node = inspect_field(node, "right");
        }
    }
}

/* A set is a map whose values mean nothing, and has no reader of its own. */
static const Layout layouts[] = {
    {"ArrayList", read_array, "elementData", "size", NULL},
    {"Vector", read_array, "elementData", "elementCount", NULL},
    {"Stack", read_array, "elementData", "elementCount", NULL},
    {"PriorityQueue", read_array, "queue", "size", NULL},
    {"Arrays$ArrayList", read_array, "a", NULL, NULL},
    {"ImmutableCollections$ListN", read_array, "elements", NULL, NULL},
    {"ImmutableCollections$List12", read_pair, NULL, NULL, NULL},
    {"concurrent/CopyOnWriteArrayList", read_array, "array", NULL, NULL},
    {"ArrayDeque", read_deque, "elements", NULL, NULL},
    {"LinkedList", read_chain, "first", "size", NULL},
    {"HashMap", read_buckets, "table", "size", "value"},
    {"Hashtable", read_buckets, "table", "count", "value"},
    {"concurrent/ConcurrentHashMap", read_buckets, "table", "baseCount", "val"},
    {"LinkedHashMap", read_linked_map, "head", "size", "value"},
    {"TreeMap", read_tree, "root", "size", "value"},
    {"HashSet", NULL, "map", NULL, NULL},
    {"LinkedHashSet", NULL, "map", NULL, NULL},
    {"TreeSet", NULL, "m", NULL, NULL},
};

static const Layout *layout_of(const Object *object)
{
    static const char package[] = "java/util/";
    if (!object || !g_str_has_prefix(object_class(object)->name, package))
        return NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(layouts); i++)
        if (g_str_equal(layouts[i].class_name, object_class(object)->name + strlen(package)))
            return &layouts[i];
    return NULL;
}

bool contents_read(const Object *collection, int limit, Contents *contents)
{
    const Layout *layout = layout_of(collection);
    bool is_set = layout && !layout->read;
    if (is_set) {
        collection = inspect_field(collection, layout->start);
        layout = layout_of(collection);
    }
    if (!layout || !layout->read)
        return false;

    Reader reader = {contents, limit, LONGEST_WALK, is_set ? NULL : layout->value};
    *contents = (Contents){
        .is_map = reader.value_field != NULL,
        .length = layout->size ? inspect_int_field(collection, layout->size) : 0,
        .items = g_ptr_array_new(),
    };
    layout->read(&reader, collection, layout);
    return true;
}
