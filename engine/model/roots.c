#include "engine/model/roots.h"

#include "engine/model/upcalls_roots.h"

enum {
    MAX_HANDLES = 1 << 24
};

/* A free handle is NULL, so the visitors need no list of those in use. */
static Object *handles[MAX_HANDLES];
static uint8_t handle_strengths[MAX_HANDLES];
static uint32_t handle_count;
static GPtrArray *free_handles;

Object **handle_new(Object *object, HandleStrength strength)
{
    Object **handle;
    if (free_handles && free_handles->len > 0)
        handle = g_ptr_array_steal_index_fast(free_handles, free_handles->len - 1);
    else if (handle_count < MAX_HANDLES)
        handle = &handles[handle_count++];
    else
        machine_fail("native code holds more than %d references", MAX_HANDLES);
    handle_strengths[handle - handles] = strength;
    *handle = object;
    return handle;
}

void handle_free(Object **handle)
{
    if (!free_handles)
        free_handles = g_ptr_array_new();
    *handle = NULL;
    g_ptr_array_add(free_handles, handle);
}

typedef struct {
    RootVisitor visit;
    void *data;
    Root root;
} Walk;

static uint64_t walk_count;

/* It is off the heap, so its fields are the roots. Several slots may hold it. */
static void visit_local_object(Walk *walk, Object *object)
{
    if (*local_object_visit(object) == walk_count)
        return;
    *local_object_visit(object) = walk_count;
    const Class *class = object_class(object);
    for (uint32_t i = 0; i < class->reference_count; i++) {
        HeapSlot *cell = field_slot(object, class->reference_offsets[i]);
        if (heap_slot_get(cell))
            walk->visit(any_heap_slot(cell), &walk->root, walk->data);
    }
}

static void visit_cell(Walk *walk, RootKind kind, Object **cell)
{
    walk->root.kind = kind;
    if (object_is_local(*cell))
        visit_local_object(walk, *cell);
    else if (*cell)
        walk->visit(any_root_slot(cell), &walk->root, walk->data);
}

static void visit_slots(Walk *walk, RootKind kind, Slot *slots, const char *kinds, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        walk->root.slot = i;
        if (kinds[i] == 'L')
            visit_cell(walk, kind, &slots[i].ref);
    }
}

static void visit_frame(Walk *walk, Frame *frame, bool with_classes)
{
    walk->root.frame = frame;
    FrameKinds kinds = frame_kinds(walk->root.thread, frame);
    visit_slots(walk, ROOT_LOCAL, frame->slots, kinds.locals, kinds.local_count);
    visit_slots(walk, ROOT_OPERAND, frame_operands(frame), kinds.operands, kinds.operand_count);
    if (frame->method->access & ACC_SYNCHRONIZED)
        visit_cell(walk, ROOT_MONITOR, frame_lock(frame));
    if (with_classes && frame->method->owner->can_unload)
        visit_cell(walk, ROOT_CLASS, &frame->method->owner->mirror);
}

static void visit_thread(Walk *walk, Thread *thread, bool with_classes)
{
    walk->root = (Root){.thread = thread};
    FOR_EACH_FRAME(frame, thread)
        visit_frame(walk, frame, with_classes);

    walk->root = (Root){.thread = thread};
    visit_cell(walk, ROOT_THREAD, &thread->object);
    visit_cell(walk, ROOT_THREAD, &thread->exception);
    for (Kept *kept = thread->kept; kept; kept = kept->next)
        visit_cell(walk, ROOT_THREAD, kept->variable);
}

void roots_visit(RootVisitor visit, void *data, bool with_classes)
{
    Walk walk = {.visit = visit, .data = data};
    walk_count++;
    FOR_EACH_THREAD(thread)
        visit_thread(&walk, thread, with_classes);

    walk.root = (Root){0};
    if (with_classes) {
        FOR_EACH_CLASS(class)
            if (!class->can_unload)
                visit_cell(&walk, ROOT_CLASS, &class->mirror);
    }
    for (uint32_t i = 0; i < handle_count; i++)
        if (handle_strengths[i] == HANDLE_STRONG)
            visit_cell(&walk, ROOT_HANDLE, &handles[i]);
    monitors_visit(visit, data);
    jni_roots_visit(visit, data);
}

void roots_sweep_weak(Survivor survivor, void *data, bool with_system)
{
    for (uint32_t i = 0; i < handle_count; i++)
        if (handles[i] && handle_strengths[i] == HANDLE_WEAK)
            handles[i] = survivor(handles[i], data);
    jni_roots_sweep(survivor, data);
    strings_sweep(survivor, data, with_system);
}
