#include "engine/inspect/contents.h"

#include "engine/heap/heap.h"
#include "engine/inspect/values.h"

enum {
    TALLEST_TREE = 128,
    DEEPEST_WRAPPING = 16,
    MOST_SPENT_NODES = 1 << 16, /* that hold nothing, in case they form a ring */
    MOST_TO_COUNT = 1 << 24,
};

/* What a collection shows of the one that it wraps. */
typedef enum {
    PART_ALL,
    PART_KEYS,
    PART_VALUES,
} Part;

typedef struct {
    Contents *contents;
    Part part;
    int64_t position;   /* of the next element */
    int64_t first, end; /* of those wanted */
    bool counts;        /* the collection does not know its length, so all of it is walked */
    bool skips_counting;
} Reader;

typedef struct Layout {
    const char *class_name; /* in java.util */
    /* NULL for a wrapper, whose `start` is the collection that it wraps. */
    void (*read)(Reader *reader, const Object *collection, const struct Layout *layout);
    const char *start; /* the field that leads to the elements */
    const char *size;
    const char *value; /* of a map: the field with a value, or with all of them */
    Part part;
    const char *offset; /* of a sublist, or of a ring's first element */
} Layout;

static bool wants_more(const Reader *reader)
{
    return reader->position <
           (reader->counts && !reader->skips_counting ? MOST_TO_COUNT : reader->end);
}

static bool is_wanted(const Reader *reader)
{
    return reader->position >= reader->first && reader->position < reader->end;
}

static void add_pair(Reader *reader, Object *key, Object *value)
{
    if (is_wanted(reader)) {
        g_ptr_array_add(reader->contents->items, reader->part == PART_VALUES ? value : key);
        if (reader->contents->is_map)
            g_ptr_array_add(reader->contents->items, value);
    }
    reader->position++;
}

static void add(Reader *reader, Object *item)
{
    add_pair(reader, item, NULL);
}

static void add_entry(Reader *reader, const Object *node, const Layout *layout)
{
    if (is_wanted(reader))
        add_pair(reader, inspect_field(node, "key"), inspect_field(node, layout->value));
    else
        reader->position++;
}

/* Some maps keep a marker of their own in place of null. */
static Object *unmasked(Object *item, const Object *map, Symbol marker)
{
    for (const Class *class = object_class(map); class; class = class->super) {
        const Field *field = class->is_user ? NULL : class_declared_field(class, marker, NULL);
        if (field && field->address)
            return item == heap_peek(field->address) ? NULL : item;
    }
    return item;
}

/* Arrays */

static void read_ring(Reader *reader, const Object *array, int32_t head, int32_t length)
{
    reader->contents->length = length;
    reader->position = reader->first;
    while (array && reader->position < MIN(length, array->length) && wants_more(reader))
        add(reader,
            inspect_element(array, (int32_t)(((uint32_t)head + reader->position) % array->length)));
}

static void read_array(Reader *reader, const Object *list, const Layout *layout)
{
    const Object *array = inspect_field(list, layout->start);
    int32_t whole = array ? array->length : 0;
    read_ring(reader, array, layout->offset ? inspect_int_field(list, layout->offset) : 0,
              layout->size ? reader->contents->length : whole);
}

static void read_deque(Reader *reader, const Object *deque, const Layout *layout)
{
    const Object *array = inspect_field(deque, layout->start);
    int32_t head = inspect_int_field(deque, "head");
    int32_t length = inspect_int_field(deque, "tail") - head;
    read_ring(reader, array, head, length < 0 && array ? length + array->length : length);
}

/* A hash table with open addressing: elements, or keys and values in turn. */
static void read_probed(Reader *reader, const Object *table, const Layout *layout)
{
    const Object *array = inspect_field(table, layout->start);
    int stride = layout->value ? 2 : 1;
    for (int32_t i = 0; array && i <= array->length - stride && wants_more(reader); i += stride)
        if (inspect_element(array, i))
            add_pair(reader, unmasked(inspect_element(array, i), table, SYMBOL("NULL_KEY")),
                     inspect_element(array, i + stride - 1));
}

static void read_enum_map(Reader *reader, const Object *map, const Layout *layout)
{
    const Object *keys = inspect_field(map, layout->start),
                 *values = inspect_field(map, layout->value);
    for (int32_t i = 0; keys && values && i < MIN(keys->length, values->length); i++)
        if (inspect_element(values, i))
            add_pair(reader, inspect_element(keys, i),
                     unmasked(inspect_element(values, i), map, SYMBOL("NULL")));
}

/* A bit for each constant, in one long or in an array of them. */
static void read_enum_set(Reader *reader, const Object *set, const Layout *layout)
{
    const Object *constants = inspect_field(set, "universe"),
                 *words = inspect_field(set, layout->start);
    uint64_t only_word = inspect_primitive_field(set, layout->start).bits;
    reader->counts = true;
    for (int32_t i = 0; constants && i < MIN(constants->length, words ? 64 * words->length : 64);
         i++)
        if ((words ? ELEMENTS(uint64_t, words)[i / 64] : only_word) >> i % 64 & 1)
            add(reader, inspect_element(constants, i));
}

/* Collections with their elements in fields */

static void read_nothing(Reader *reader, const Object *collection, const Layout *layout)
{
}

static void read_copies(Reader *reader, const Object *collection, const Layout *layout)
{
    reader->contents->length = layout->size ? reader->contents->length : 1;
    for (reader->position = reader->first;
         reader->position < reader->contents->length && wants_more(reader);)
        add_pair(reader, inspect_field(collection, layout->start),
                 layout->value ? inspect_field(collection, layout->value) : NULL);
}

/* List.of(a) marks its second place with a bare Object. */
static void read_pair(Reader *reader, const Object *list, const Layout *layout)
{
    Object *second = inspect_field(list, "e1");
    reader->counts = true;
    add(reader, inspect_field(list, "e0"));
    if (second && object_class(second)->super)
        add(reader, second);
}

/* Nodes */

static void read_chain(Reader *reader, const Object *list, const Layout *layout)
{
    for (Object *node = inspect_field(list, layout->start); node && wants_more(reader);
         node = inspect_field(node, "next"))
        add(reader, is_wanted(reader) ? inspect_field(node, "item") : NULL);
}

/* The concurrent collections leave emptied nodes in their chains for a while. */
static void read_lazy_chain(Reader *reader, const Object *collection, const Layout *layout)
{
    Object *node = inspect_field(collection, layout->start);
    int spent = 0;
    node = inspect_field(node, "node") ?: node; /* beneath a skip list's index */
    while (inspect_field(node, "prev") && spent++ < MOST_SPENT_NODES) /* a deque's head lags */
        node = inspect_field(node, "prev");
    reader->counts = true;
    for (; node && spent < MOST_SPENT_NODES && wants_more(reader);
         node = inspect_field(node, "next")) {
        Object *item = inspect_field(node, layout->value ?: "item");
        if (!item || (layout->value && !inspect_field(node, "key")))
            spent++;
        else if (layout->value)
            add_entry(reader, node, layout);
        else
            add(reader, item);
    }
}

static void read_buckets(Reader *reader, const Object *map, const Layout *layout)
{
    const Object *table = inspect_field(map, layout->start);
    for (int32_t i = 0; table && i < table->length && wants_more(reader); i++) {
        Object *node = inspect_element(table, i);
        Object *tree = inspect_field(node, "first"); /* a ConcurrentHashMap's crowded bucket */
        for (node = tree ? tree : node; node && wants_more(reader);
             node = inspect_field(node, "next"))
            add_entry(reader, node, layout);
    }
}

/* Not the `next` that it inherits from Reference. */
static Object *next_weak_entry(const Object *entry)
{
    const Field *next = class_declared_field(object_class(entry), SYMBOL("next"), NULL);
    return next ? inspect_reference_in(entry, next) : NULL;
}

/* An entry whose key has been collected stays until the map is next used. */
static void read_weak_buckets(Reader *reader, const Object *map, const Layout *layout)
{
    const Object *table = inspect_field(map, layout->start);
    int spent = 0;
    reader->counts = true;
    for (int32_t i = table ? table->length - 1 : -1; i >= 0; i--) { /* as its iterator goes */
        for (Object *node = inspect_element(table, i);
             node && spent < MOST_SPENT_NODES && wants_more(reader); node = next_weak_entry(node)) {
            Object *key = inspect_field(node, "referent");
            if (key)
                add_pair(reader, unmasked(key, map, SYMBOL("NULL_KEY")),
                         inspect_field(node, layout->value));
            spent += !key;
        }
    }
}

static void read_linked_map(Reader *reader, const Object *map, const Layout *layout)
{
    for (Object *node = inspect_field(map, layout->start); node && wants_more(reader);
         node = inspect_field(node, "after"))
        add_entry(reader, node, layout);
}

static void read_tree(Reader *reader, const Object *map, const Layout *layout)
{
    Object *above[TALLEST_TREE], *node = inspect_field(map, layout->start);
    int depth = 0;
    while ((node ? depth < TALLEST_TREE : depth > 0) && wants_more(reader)) {
        if (node) {
            above[depth++] = node;
            node = inspect_field(node, "left");
        } else {
            node = above[--depth];
            add_entry(reader, node, layout);
            node = inspect_field(node, "right");
        }
    }
}

/* A set is mostly the keys of a map. */
static const Layout common_layouts[] = {
    {"ArrayList", read_array, .start = "elementData", .size = "size"},
    {"Vector", read_array, .start = "elementData", .size = "elementCount"},
    {"Stack", read_array, .start = "elementData", .size = "elementCount"},
    {"PriorityQueue", read_array, .start = "queue", .size = "size"},
    {"Arrays$ArrayList", read_array, .start = "a"},
    {"ImmutableCollections$ListN", read_array, .start = "elements"},
    {"ImmutableCollections$List12", .read = read_pair},
    {"concurrent/CopyOnWriteArrayList", read_array, .start = "array"},
    {"ArrayDeque", read_deque, .start = "elements"},
    {"LinkedList", read_chain, .start = "first", .size = "size"},
    {"HashMap", read_buckets, .start = "table", .size = "size", .value = "value"},
    {"Hashtable", read_buckets, .start = "table", .size = "count", .value = "value"},
    {"concurrent/ConcurrentHashMap", read_buckets, .start = "table", .size = "baseCount",
     .value = "val"},
    {"LinkedHashMap", read_linked_map, .start = "head", .size = "size", .value = "value"},
    {"TreeMap", read_tree, .start = "root", .size = "size", .value = "value"},
    {"HashSet", .start = "map", .part = PART_KEYS},
    {"LinkedHashSet", .start = "map", .part = PART_KEYS},
    {"TreeSet", .start = "m", .part = PART_KEYS},
};

static const Layout picture_layouts[] = {
    {"ImmutableCollections$Set12", .read = read_pair},
    {"ImmutableCollections$SetN", read_probed, .start = "elements", .size = "size"},
    {"ImmutableCollections$Map1", read_copies, .start = "k0", .value = "v0"},
    {"ImmutableCollections$MapN", read_probed, .start = "table", .size = "size", .value = "table"},
    {"IdentityHashMap", read_probed, .start = "table", .size = "size", .value = "table"},
    {"EnumMap", read_enum_map, .start = "keyUniverse", .size = "size", .value = "vals"},
    {"EnumSet", read_enum_set, .start = "elements"},
    {"WeakHashMap", read_weak_buckets, .start = "table", .value = "value"},
    {"Collections$EmptyList", .read = read_nothing},
    {"Collections$EmptySet", .read = read_nothing},
    {"Collections$EmptyMap", read_nothing, .value = ""},
    {"Collections$SingletonList", read_copies, .start = "element"},
    {"Collections$SingletonSet", read_copies, .start = "element"},
    {"Collections$SingletonMap", read_copies, .start = "k", .value = "v"},
    {"Collections$CopiesList", read_copies, .start = "element", .size = "n"},

    {"concurrent/ArrayBlockingQueue", read_array, .start = "items", .size = "count",
     .offset = "takeIndex"},
    {"concurrent/PriorityBlockingQueue", read_array, .start = "queue", .size = "size"},
    {"concurrent/ScheduledThreadPoolExecutor$DelayedWorkQueue", read_array, .start = "queue",
     .size = "size"},
    {"concurrent/LinkedBlockingDeque", read_chain, .start = "first", .size = "count"},
    {"concurrent/LinkedBlockingQueue", read_lazy_chain, .start = "head"},
    {"concurrent/LinkedTransferQueue", read_lazy_chain, .start = "head"},
    {"concurrent/ConcurrentLinkedQueue", read_lazy_chain, .start = "head"},
    {"concurrent/ConcurrentLinkedDeque", read_lazy_chain, .start = "head"},
    {"concurrent/ConcurrentSkipListMap", read_lazy_chain, .start = "head", .value = "val"},
    {"concurrent/ConcurrentSkipListSet", .start = "m", .part = PART_KEYS},
    {"concurrent/ConcurrentHashMap$KeySetView", .start = "map", .part = PART_KEYS},
    {"concurrent/ConcurrentHashMap$ValuesView", .start = "map", .part = PART_VALUES},
    {"concurrent/CopyOnWriteArraySet", .start = "al"},
    {"concurrent/DelayQueue", .start = "q"},

    {"Properties", .start = "map"},
    {"Collections$UnmodifiableCollection", .start = "c"},
    {"Collections$SynchronizedCollection", .start = "c"},
    {"Collections$CheckedCollection", .start = "c"},
    {"Collections$UnmodifiableMap", .start = "m"},
    {"Collections$SynchronizedMap", .start = "m"},
    {"Collections$CheckedMap", .start = "m"},
    {"Collections$SetFromMap", .start = "m", .part = PART_KEYS},
    {"ArrayList$SubList", .start = "root", .size = "size", .offset = "offset"},
    {"AbstractList$SubList", .start = "root", .size = "size", .offset = "offset"},
    {"ImmutableCollections$SubList", .start = "root", .size = "size", .offset = "offset"},
    {"HashMap$KeySet", .start = "this$0", .part = PART_KEYS},
    {"HashMap$Values", .start = "this$0", .part = PART_VALUES},
    {"HashMap$EntrySet", .start = "this$0"},
    {"LinkedHashMap$LinkedKeySet", .start = "this$0", .part = PART_KEYS},
    {"LinkedHashMap$LinkedValues", .start = "this$0", .part = PART_VALUES},
    {"LinkedHashMap$LinkedEntrySet", .start = "this$0"},
    {"TreeMap$KeySet", .start = "m", .part = PART_KEYS},
    {"TreeMap$Values", .start = "this$0", .part = PART_VALUES},
    {"TreeMap$EntrySet", .start = "this$0"},
};

static GHashTable *index_by_class(const Layout *layouts, size_t count)
{
    GHashTable *index = g_hash_table_new(NULL, NULL);
    for (size_t i = 0; i < count; i++) {
        g_autofree char *name = g_strconcat("java/util/", layouts[i].class_name, NULL);
        g_hash_table_insert(index, (void *)symbol_of(name), (void *)&layouts[i]);
    }
    return index;
}

static const Layout *layout_of(const Object *object, bool for_picture)
{
    static GHashTable *common, *others;
    if (!common) {
        common = index_by_class(common_layouts, G_N_ELEMENTS(common_layouts));
        others = index_by_class(picture_layouts, G_N_ELEMENTS(picture_layouts));
    }
    const Class *class = object ? object_class(object) : NULL;
    if (class && !for_picture)
        return g_hash_table_lookup(common, class->name);
    const Layout *layout = NULL;
    for (; class && class->super && !layout; class = class->super)
        layout =
            g_hash_table_lookup(common, class->name) ?: g_hash_table_lookup(others, class->name);
    return layout;
}

bool contents_are_known(const Object *object)
{
    return layout_of(object, true) != NULL;
}

bool contents_read(const Object *collection, ContentsRequest request, Contents *contents)
{
    Reader reader = {contents, .first = request.first,
                     .end = (int64_t)request.first + request.limit,
                     .skips_counting = request.skips_counting};
    const Layout *layout = layout_of(collection, request.for_picture);
    int32_t sublist_length = -1;
    for (int depth = 0; layout && !layout->read && depth < DEEPEST_WRAPPING; depth++) {
        if (inspect_int_field(collection, "reversed")) /* such a view would be read backwards */
            return false;
        if (layout->offset) {
            int32_t offset = MAX(0, inspect_int_field(collection, layout->offset));
            int32_t size = MAX(0, inspect_int_field(collection, layout->size));
            sublist_length = sublist_length < 0 ? size : sublist_length;
            reader.first += offset;
            reader.end = MIN(reader.end, size) + offset;
        }
        reader.part = layout->part ?: reader.part;
        collection = inspect_field(collection, layout->start);
        layout = layout_of(collection, request.for_picture);
    }
    if (!layout || !layout->read)
        return false;

    *contents = (Contents){
        .is_map = layout->value && reader.part == PART_ALL,
        .length = layout->size ? inspect_int_field(collection, layout->size) : 0,
        .items = g_ptr_array_new(),
    };
    layout->read(&reader, collection, layout);
    if (sublist_length >= 0)
        contents->length = sublist_length;
    else if (reader.counts)
        contents->length = (int32_t)reader.position;
    return true;
}
