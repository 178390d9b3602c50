/* The heap as the rest of the machine sees it: allocate, collect, and store through barriers.h.
 * There are two heaps. The program heap belongs to the chosen collector. The system space holds
 * what the VM allocates on the program's behalf; its objects never move. */
#pragma once

#include "engine/heap/barriers.h"
#include "engine/model/machine.h"

/* An allocation window is zeroed memory to allocate from by bumping a pointer. The threads
 * share it, unless each has a TLAB (tlab.h). It is empty when every allocation has to take the slow
 * path, as under -XX:+StressGC. */
typedef struct AllocationWindow {
    uint8_t *top, *end;
    MarkWord next_mark; /* the mark word of the next object: its serial number */
} AllocationWindow;

typedef struct {
    AllocationWindow program, system;
} Heap;

extern Heap heap;

/* Reads the heap's options. `name` is the value of --gc, or NULL. */
void heap_init(const char *name);

/* Never collects: returns NULL when the window has no room. */
static inline Object *heap_try_allocate(AllocationWindow *window, uint32_t class_id, size_t size)
{
    if (G_UNLIKELY(size > (size_t)(window->end - window->top)))
        return NULL;
    Object *object = (Object *)window->top;
    window->top += size;
    object->mark = window->next_mark;
    object->class_id = class_id;
    window->next_mark = mark_of_next_object(window->next_mark);
    return object;
}

/* These allocate through machine.thread->window. They may collect, and return NULL with an
 * exception pending: OutOfMemoryError, or NegativeArraySizeException. They initialise no class.
 * object_clone() registers a finalizable copy, as no constructor will. */
Object *object_new(Class *class);
Object *array_new(Class *array_class, int32_t length);
Object *array_new_nested(Class *array_class, const Slot *lengths, int dimensions);
Object *object_clone(Object *original);

static inline void window_restore(AllocationWindow **saved)
{
    machine.thread->window = *saved;
}

/* Until the end of the block, this thread allocates in `heap.system` or `heap.program`. The user's
 * own bytecode always allocates in the program heap. */
#define ALLOCATE_IN(space)                                                             \
    __attribute__((cleanup(window_restore), unused)) AllocationWindow *saved_window_ = \
        machine.thread->window;                                                        \
    machine.thread->window = &(space)

bool heap_is_system(const Object *object);
/* The number that the views show: the serial number, negative in the system space. */
int64_t object_id(const Object *object);
/* The hash that it has, or will get from object_hash(). Never zero or negative. */
int32_t object_identity_hash(const Object *object);

/* A full collection. `cause` is as HotSpot's logs name it: "System.gc()". */
void heap_collect(const char *cause);

typedef struct {
    const char *name; /* "eden", "s0", "s1", "old", ... */
    uint64_t start;   /* as an offset in the heap */
    uint64_t used, capacity;
    uint64_t maximum; /* that the capacity may grow to */
} SpaceUsage;

enum {
    MAX_SPACES = 8
};

/* These change nothing, and may be called at any event. */
const char *heap_collector_name(void);
int heap_spaces(SpaceUsage spaces[MAX_SPACES]);
SpaceUsage heap_system_usage(void);
const char *heap_space_of(const Object *object);
/* Its address as the views show it: an offset in the program heap, or in the system space. */
uint64_t heap_offset_of(const Object *object);
uint64_t heap_used(void);
uint64_t heap_capacity(void);
uint64_t heap_max_capacity(void);
uint64_t heap_collection_count(void);
/* Inside a collection a cell may still name an object's old copy. This gives the present one; or
 * NULL for NULL, and for a freed object that only other garbage still refers to. */
Object *heap_current(Object *object);
/* The same for what a cell holds, even if another object has since taken the freed one's place. */
Object *heap_peek(const HeapSlot *cell);

/* Each object that is not yet freed, live or not, by address, until `visit` returns false. */
void heap_walk(bool system, bool (*visit)(Object *object, void *data), void *data);

/* The references that collections have cleared, chained through `discovered`, for the Reference
 * Handler thread. threads_signal(&heap) announces them. */
bool heap_has_pending_references(void);
Object *heap_take_pending_references(void);

/* Hands the free parts of the spaces back to the kernel, so that a fork has less to copy. It has no
 * visible effect, and may be called at any event. */
void heap_release_unused(void);
/* While this is on, a fork gets zeros for large stretches of free memory. So its parent can go on
 * writing there without page faults. */
void heap_withhold_unused(bool withholds);

/* Prints the summary that -XX:+PrintGCDetails asks for. Call it once, as the program ends. */
void heap_report_at_exit(void);
