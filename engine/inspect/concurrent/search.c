/* Finds the objects to show, and their names. The search starts at the program's variables and goes
 * a few references deep, so its cost does not grow with the heap. */
#include "engine/heap/heap.h"
#include "engine/inspect/concurrent/parts.h"
#include "engine/inspect/contents.h"
#include "engine/inspect/frames.h"
#include "engine/inspect/parking.h"
#include "engine/inspect/picture/lambdas.h"
#include "engine/thread/scheduler.h"

enum {
    MAX_VISITS = 4000,
    MAX_DEPTH = 4,
    MAX_ELEMENTS = 32, /* of each array or collection */
    MAX_FRAMES = 64,   /* of each thread's own */
    MAX_THREADS = 256,
};

typedef struct {
    Object *object;
    const char *name;
    int depth;
} Visit;

typedef struct {
    GArray *visits;
    GHashTable *seen;
    GArray *instances;
    GHashTable *names;  /* if wanted: the first name of each object */
    GHashTable *places; /* in `instances`, from 1; by the object that stands for each */
} Search;

static Sort sort_of(Object *object)
{
    static const struct {
        const char *type;
        Sort sort;
    } sorts[] = {
        {CONCURRENT "ThreadPoolExecutor", SORT_POOL},
        {CONCURRENT "BlockingQueue", SORT_QUEUE},
        {CONCURRENT "atomic/AtomicInteger", SORT_ATOMIC},
        {CONCURRENT "atomic/AtomicLong", SORT_ATOMIC},
        {CONCURRENT "atomic/AtomicBoolean", SORT_ATOMIC},
        {CONCURRENT "atomic/AtomicReference", SORT_ATOMIC},
        {CONCURRENT "atomic/AtomicStampedReference", SORT_ATOMIC},
        {CONCURRENT "atomic/AtomicMarkableReference", SORT_ATOMIC},
        {CONCURRENT "locks/Condition", SORT_CONDITION},
    };
    /* A class of the program's that only implements such an interface has fields of its own. */
    const Class *class = object_class(object);
    while (class->is_user && class->super)
        class = class->super;
    if (!g_str_has_prefix(class->name, CONCURRENT) ||
        is_a(object, CONCURRENT "ThreadPoolExecutor$Worker"))
        return SORT_NONE;
    for (size_t i = 0; i < G_N_ELEMENTS(sorts); i++)
        if (inspect_supertype(class, sorts[i].type))
            return sorts[i].sort;
    return synchronizer_in(object) ? SORT_SYNCHRONIZER : SORT_NONE;
}

/* A ReadLock and its ReentrantReadWriteLock are one lock. The first to be found names it. */
static void consider(Search *search, Object *object, const char *name)
{
    while (is_a(object, CONCURRENT "Executors$DelegatedExecutorService"))
        object = inspect_field(object, "e");
    Sort sort = object ? sort_of(object) : SORT_NONE;
    void *key = sort == SORT_SYNCHRONIZER ? synchronizer_in(object) : object;
    if (sort == SORT_NONE)
        return;
    guint place = GPOINTER_TO_UINT(g_hash_table_lookup(search->places, key));
    if (place) {
        Instance *known = &g_array_index(search->instances, Instance, place - 1);
        known->name = known->name ?: name;
        return;
    }
    g_array_append_vals(search->instances, &(Instance){object, sort, name}, 1);
    g_hash_table_insert(search->places, key, GUINT_TO_POINTER(search->instances->len));
}

static bool is_worth_a_visit(const Object *object)
{
    const Class *class = object_class(object);
    return class->is_user || class->element_kind == 'L' || class_is_lambda(class) ||
           g_str_has_prefix(class->name, "java/util/");
}

static void note_name(const Search *search, Object *object, const char *name)
{
    if (g_str_equal(name, "this") || g_hash_table_contains(search->names, object))
        return;
    g_hash_table_insert(search->names, object, (char *)name);
    if (sort_of(object) == SORT_SYNCHRONIZER)
        note_name(search, synchronizer_in(object), name);
}

static void reach(Search *search, Object *object, const char *name, int depth)
{
    if (search->names && object && name)
        note_name(search, object, name);
    if (object && depth <= MAX_DEPTH && search->visits->len < MAX_VISITS &&
        is_worth_a_visit(object) && g_hash_table_add(search->seen, object))
        g_array_append_vals(search->visits, &(Visit){object, name, depth}, 1);
}

static void reach_element(Search *search, Visit holder, Object *element, int index)
{
    if (element && (search->names || is_worth_a_visit(element)))
        reach(search, element,
              holder.name ? reply_keep(g_strdup_printf("%s[%d]", holder.name, index)) : NULL,
              holder.depth + 1);
}

/* "forks[2].lock" tells five locks apart, where "this.lock" would say nothing more than "lock". */
static const char *member_name(Visit holder, const Field *field)
{
    if (strchr(field->name, '$'))
        return g_str_has_prefix(field->name, "val$") ? field->name + strlen("val$") : NULL;
    bool is_short = holder.name && !strchr(holder.name, '.') && !g_str_equal(holder.name, "this");
    return is_short ? reply_keep(g_strconcat(holder.name, ".", field->name, NULL)) : field->name;
}

static void reach_members(Search *search, Visit visit)
{
    const Class *class = object_class(visit.object);
    Contents contents;
    if (class->element_kind) {
        for (int32_t i = 0; i < MIN(visit.object->length, MAX_ELEMENTS); i++)
            reach_element(search, visit, inspect_element(visit.object, i), i);
        return;
    }
    if (contents_read(visit.object, (ContentsRequest){0, MAX_ELEMENTS, true, true}, &contents)) {
        for (guint i = contents.is_map; i < contents.items->len; i += 1 + contents.is_map)
            reach_element(search, visit, contents.items->pdata[i], (int)i >> contents.is_map);
        g_ptr_array_unref(contents.items);
    }
    for (; class->is_user || class_is_lambda(class); class = class->super)
        for (const Field *field = class->fields; field < class->fields + class->field_count;
             field++)
            if (field->kind == 'L' && !(field->access & ACC_STATIC))
                reach(search, inspect_reference_in(visit.object, field), member_name(visit, field),
                      visit.depth + 1);
}

static void reach_statics(Search *search)
{
    FOR_EACH_CLASS(class)
        for (uint32_t i = 0; class->is_user && i < class->field_count; i++) {
            const Field *field = &class->fields[i];
            if (field->kind == 'L' && field->address && field->info)
                reach(search, heap_peek(field->address), field->name, 0);
        }
}

static void reach_frame(Search *search, const Thread *thread, const Frame *frame)
{
    const Method *method = frame->method;
    FrameKinds kinds = frame_kinds(thread, frame);
    g_autofree char *locals = g_strndup(kinds.locals, kinds.local_count);
    for (uint32_t slot = 0; locals[slot]; slot++)
        if (locals[slot] == 'L' && !inspect_is_temporary(method, frame_pc(frame), slot))
            reach(search, heap_current(frame->slots[slot].ref),
                  reply_keep(inspect_local_name(method, frame_pc(frame), slot)), 0);
}

static void reach_locals(Search *search, const Thread *thread)
{
    int count = 0;
    FOR_EACH_FRAME(frame, thread) {
        if (!frame->method->owner->is_user)
            continue;
        if (count++ == MAX_FRAMES)
            return;
        reach_frame(search, thread, frame);
    }
}

/* The pool that it works for, and whatever the program's own code has called into. */
static void consider_frames(Search *search, const Thread *thread)
{
    const Frame *callee = NULL;
    FOR_EACH_FRAME(frame, thread) {
        const Method *method = frame->method;
        if (method->owner->is_user && callee && !callee->method->owner->is_user)
            consider(search, inspect_receiver(thread, callee), NULL);
        if (method->name == SYMBOL("runWorker") && !method->owner->is_user)
            consider(search, inspect_receiver(thread, frame), NULL);
        callee = frame;
    }
}

GArray *find_instances(Object *first)
{
    g_autoptr(GArray) visits = g_array_new(false, false, sizeof(Visit));
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL),
                          places = g_hash_table_new(NULL, NULL);
    Search search = {visits, seen, g_array_new(false, false, sizeof(Instance)), .places = places};
    consider(&search, first, NULL);
    reach_statics(&search);
    int threads = 0;
    FOR_EACH_THREAD(thread)
        if (threads++ < MAX_THREADS)
            reach_locals(&search, thread);
    for (guint i = 0; i < visits->len; i++) {
        Visit visit = g_array_index(visits, Visit, i);
        consider(&search, visit.object, visit.name);
        reach_members(&search, visit);
    }
    threads = 0;
    FOR_EACH_THREAD(thread)
        if (!thread->is_system && threads++ < MAX_THREADS)
            consider_frames(&search, thread);
    /* A condition is drawn with its lock. */
    for (guint i = 0; i < search.instances->len; i++) {
        Instance instance = g_array_index(search.instances, Instance, i);
        if (instance.sort == SORT_CONDITION)
            consider(&search, inspect_field(instance.object, "this$0"), NULL);
    }
    return search.instances;
}

/* Only the statics and main's own variables count, since one philosopher's "left" is another's
 * "right". */
GHashTable *find_lock_names(void)
{
    g_autoptr(GArray) visits = g_array_new(false, false, sizeof(Visit));
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    Search search = {visits, seen, .names = g_hash_table_new(NULL, NULL)};
    reach_statics(&search);
    const Thread *main_thread = thread_by_id(1);
    const Frame *outermost = NULL;
    if (main_thread)
        FOR_EACH_FRAME(frame, main_thread)
            outermost = frame->method->owner->is_user ? frame : outermost;
    if (outermost)
        reach_frame(&search, main_thread, outermost);
    for (guint i = 0; i < visits->len; i++)
        reach_members(&search, g_array_index(visits, Visit, i));
    return search.names;
}
