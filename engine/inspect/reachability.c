#include "engine/inspect/reachability.h"

#include "engine/heap/cells.h"
#include "engine/heap/collection.h"
#include "engine/inspect/frames.h"

#include <sys/mman.h>

/* Either takes about 6 ms. */
enum {
    QUICK_TO_REACH = 300000,
    QUICK_TO_WALK = 1500000,
};

enum {
    OBJECTS_PER_SAMPLE = 16384
};

typedef struct {
    uint64_t objects, bytes_left, sample_bytes;
    bool is_too_many;
} Estimate;

static Reachability current;
static bool is_too_slow; /* at this moment */
static size_t most_to_reach;
static uint32_t parent;
static bool may_meet_forwarded;
static Liveness liveness;
static GArray *references; /* the indices of the Reference objects reached so far */

static G_GNUC_NO_INLINE void make_room(void)
{
    current.capacity = MAX(2 * current.capacity, MIN(65536 + heap_used() / 16, 4 * MB));
    current.objects = g_renew(Object *, current.objects, current.capacity);
    current.parents = g_renew(uint32_t, current.parents, current.capacity);
}

/* Whatever a live object refers to has not been freed, though it may have been copied. */
INLINE void reach(Object *object)
{
    if (!object || liveness_at(current.bits, object))
        return;
    if (G_UNLIKELY(may_meet_forwarded)) {
        object = heap_current(object);
        if (!object || liveness_at(current.bits, object))
            return;
    }
    liveness_set(current.bits, object, liveness);
    if (G_UNLIKELY(current.count == current.capacity))
        make_room();
    current.objects[current.count] = object;
    current.parents[current.count++] = parent;
}

INLINE void reach_through(HeapSlot *cell, Object *holder)
{
    reach(heap_slot_get(cell));
}

static void search_from(size_t first)
{
    for (parent = first; parent < current.count && current.count <= most_to_reach; parent++) {
        Object *object = current.objects[parent];
        __builtin_prefetch(current.objects[MIN(parent + 24, current.count - 1)]);
        Class *class = object_class(object);
        visit_strong_cells(object, class, reach_through);
        if (G_UNLIKELY(class->can_unload))
            reach(class->mirror);
        if (class->reference_kind)
            g_array_append_vals(references, &(uint32_t){parent}, 1);
        if (liveness == LIVENESS_STRONG && in_program_heap(object)) {
            current.live_objects++;
            current.live_bytes += object_size(object);
        }
    }
}

static void add_root(AnySlot cell, const Root *root, void *data)
{
    g_array_append_vals(current.roots,
                        &(ReachedRoot){heap_current(any_slot_get(cell)), *root, NULL}, 1);
}

/* The statics of a class that can unload are no roots: they live as long as its mirror does. */
static void add_statics(const Class *class)
{
    for (uint32_t i = 0; i < class->field_count && !class->can_unload; i++) {
        const Field *field = &class->fields[i];
        Object *object =
            field->address && field->kind == 'L' ? heap_slot_get(field->address) : NULL;
        if (object)
            g_array_append_vals(current.roots, &(ReachedRoot){heap_current(object), .field = field},
                                1);
    }
}

bool reachability_root_is_own(const ReachedRoot *root)
{
    if (root->field)
        return root->field->owner->is_user;
    return root->root.frame && root->root.frame->method->owner->is_user;
}

static void search_from_roots(bool own)
{
    size_t first = current.count;
    for (guint i = 0; i < current.roots->len; i++) {
        ReachedRoot *root = &g_array_index(current.roots, ReachedRoot, i);
        parent = FROM_ROOT + i;
        if (reachability_root_is_own(root) == own)
            reach(root->object);
    }
    search_from(first);
}

static void search_from_referents(Liveness level)
{
    liveness = level;
    for (guint i = 0; i < references->len; i++) {
        size_t first = current.count;
        parent = g_array_index(references, uint32_t, i);
        const Object *reference = current.objects[parent];
        if (level == LIVENESS_WEAK || object_class(reference)->reference_kind == REFERENCE_SOFT)
            reach_through(referent_cell(reference), NULL);
        search_from(first);
    }
}

static size_t liveness_table_size(void)
{
    return ((memory.end - memory.base) / 16 / 32 + 1) * sizeof(uint64_t);
}

/* A table covers all that the heap may grow to, and a step makes a new one. A mapping costs only
 * the pages that are touched, where calloc() may clear every one. */
uint64_t *liveness_table_new(void)
{
    return memory_map_zeros(liveness_table_size());
}

void liveness_table_free(uint64_t *table)
{
    if (table)
        munmap(table, liveness_table_size());
}

const GArray *reachability_roots(void)
{
    if (!current.roots) {
        current.roots = g_array_new(false, false, sizeof(ReachedRoot));
        FOR_EACH_CLASS(class)
            add_statics(class);
        roots_visit(add_root, NULL, true);
    }
    return current.roots;
}

static void forget_search(void)
{
    liveness_table_free(current.bits);
    g_free(current.objects);
    g_free(current.parents);
    current = (Reachability){.roots = current.roots};
}

static const Reachability *reachability_within(size_t most)
{
    if (current.bits)
        return &current;
    reachability_roots();
    current.bits = liveness_table_new();
    most_to_reach = most;
    may_meet_forwarded = collection.is_active;

    references = g_array_new(false, false, sizeof(uint32_t));
    liveness = LIVENESS_STRONG;
    search_from_roots(true);
    search_from_roots(false);
    current.strong_count = current.count;

    search_from_referents(LIVENESS_SOFT);
    search_from_referents(LIVENESS_WEAK);
    g_clear_pointer(&references, g_array_unref);
    if (current.count > most)
        forget_search();
    return current.bits ? &current : NULL;
}

const Reachability *reachability_now(void)
{
    return reachability_within(SIZE_MAX);
}

/* Takes the rest of the heap to be like the latest sample, and so soon gives up on a large one. */
static bool add_to_estimate(Object *object, void *data)
{
    Estimate *estimate = data;
    estimate->sample_bytes += object_size(object);
    if (++estimate->objects % OBJECTS_PER_SAMPLE != 0)
        return true;
    estimate->bytes_left -= MIN(estimate->sample_bytes, estimate->bytes_left);
    uint64_t to_come = estimate->bytes_left * OBJECTS_PER_SAMPLE / estimate->sample_bytes;
    estimate->sample_bytes = 0;
    estimate->is_too_many = estimate->objects + to_come >= QUICK_TO_WALK;
    return !estimate->is_too_many;
}

const Reachability *reachability_if_quick(void)
{
    Estimate estimate = {.bytes_left = heap_used()};
    is_too_slow = is_too_slow || !reachability_within(QUICK_TO_REACH);
    if (!is_too_slow && heap_used() / MIN_OBJECT_SIZE >= QUICK_TO_WALK)
        heap_walk(false, add_to_estimate, &estimate);
    is_too_slow |= estimate.is_too_many;
    return is_too_slow ? NULL : &current;
}

void reachability_forget(void)
{
    forget_search();
    is_too_slow = false;
    g_clear_pointer(&current.roots, g_array_unref);
}

size_t reachability_index(const Reachability *reachability, const Object *object)
{
    size_t index = 0;
    while (index < reachability->count && reachability->objects[index] != object)
        index++;
    return index;
}

static bool is_unnamed_slot(const Root *root)
{
    return root->kind == ROOT_LOCAL &&
           inspect_is_temporary(root->frame->method, frame_pc(root->frame), root->slot);
}

static char *root_name(const ReachedRoot *root)
{
    const Frame *frame = root->root.frame;
    if (root->field) {
        g_autofree char *class = inspect_class_name(root->field->owner);
        const char *dot = strrchr(class, '.');
        return g_strconcat(dot ? dot + 1 : class, ".", root->field->name, NULL);
    }
    if (root->root.kind == ROOT_LOCAL && !is_unnamed_slot(&root->root)) {
        g_autofree char *name = inspect_local_name(frame->method, frame_pc(frame), root->root.slot);
        return g_strconcat(frame->method->name, ": ", name, NULL);
    }
    if (frame)
        return g_strdup(frame->method->name);
    return root->root.thread ? inspect_thread_name(root->root.thread) : NULL;
}

RootRecord reachability_root_record(const ReachedRoot *root)
{
    static const RootSort sorts[] = {
        [ROOT_LOCAL] = ROOT_SORT_LOCAL,   [ROOT_OPERAND] = ROOT_SORT_OPERAND,
        [ROOT_THREAD] = ROOT_SORT_THREAD, [ROOT_MONITOR] = ROOT_SORT_MONITOR,
        [ROOT_CLASS] = ROOT_SORT_CLASS,   [ROOT_HANDLE] = ROOT_SORT_HANDLE,
        [ROOT_JNI_LOCAL] = ROOT_SORT_JNI, [ROOT_JNI_GLOBAL] = ROOT_SORT_JNI,
    };
    RootRecord record = {.root = root->field ? ROOT_SORT_STATIC : sorts[root->root.kind],
                         .name = reply_keep(root_name(root))};
    if (!root->field && is_unnamed_slot(&root->root))
        SET_FIELD(&record, slot, root->root.slot);
    return record;
}

char *reachability_member(Object *holder, const Object *object)
{
    const Class *class = object_class(holder);
    for (int32_t i = 0; class->element_kind == 'L' && i < holder->length; i++)
        if (heap_peek(element_slot(holder, i)) == object)
            return g_strdup_printf("[%d]", i);
    for (; class; class = class->super) {
        for (uint32_t i = 0; i < class->field_count; i++) {
            const Field *field = &class->fields[i];
            if (!(field->access & ACC_STATIC) && field->kind == 'L' &&
                heap_peek(field_slot(holder, field->offset)) == object)
                return g_strconcat(".", field->name, NULL);
        }
    }
    return NULL;
}
