#include "engine/heap/allocation.h"

#include "engine/heap/cards.h"
#include "engine/heap/collector.h"
#include "engine/heap/exhaustion.h"
#include "engine/heap/system_space.h"
#include "engine/heap/tlab.h"
#include "engine/heap/verify.h"
#include "engine/model/flags.h"
#include "engine/model/upcalls_exceptions.h"
#include "engine/model/upcalls_library.h"
#include "engine/model/upcalls_memory_model.h"

#include <string.h>

/* Zeroed just before use, a window is still in the processor's cache when objects fill it. */
#define WINDOW_SIZE (16 * KB)
#define MAX_ARRAY_LENGTH (INT32_MAX - 2)

static struct {
    bool is_on;
    uint64_t interval; /* 0 to follow the size of the heap */
    uint64_t skip, count;
} stress;

static const char *shortage; /* why the program heap last gave no memory */

void allocation_init(void)
{
    heap.program.next_mark = heap.system.next_mark = mark_of_new_object(1);
    stress.interval = flag_number(FLAG_StressGCInterval);
    if (!flag_is_given(FLAG_StressGC))
        flag_set_ergonomic(FLAG_StressGC, stress.interval > 0);
    stress.is_on = flag_is_on(FLAG_StressGC);
    if (!flag_is_given(FLAG_VerifyHeap))
        flag_set_ergonomic(FLAG_VerifyHeap, stress.is_on);
    verify_init(flag_is_on(FLAG_VerifyHeap), stress.is_on);
    tlabs_init(stress.is_on);
}

static void close_window(AllocationWindow *window)
{
    Block rest = {window->top, window->end - window->top};
    window->top = window->end = NULL;
    if (window == &heap.system && rest.start)
        system_space_close(rest);
    else if (rest.size)
        collector->give_back(rest);
}

void allocation_close_windows(void)
{
    if (tlabs.are_on)
        tlabs_retire_all();
    close_window(&heap.program);
    close_window(&heap.system);
}

/* A collection at every allocation, while that is affordable: a larger heap gets them less often.
 */
static void apply_stress(void)
{
    if (stress.skip > 1) {
        stress.skip--;
        return;
    }
    if (++stress.count % 1024 == 0)
        collector->collect_all("Stress", EXTENT_WHOLE);
    else
        collector->collect("Stress", 0);
    stress.skip = stress.interval ? stress.interval : 1 + heap_used() / (8 * KB);
}

static Block take_from_program_heap(size_t size, size_t preferred_size)
{
    collection_sample();
    if (collector->pace)
        collector->pace(size);
    Block block = collector->take(size, preferred_size, false);
    if (!block.size) {
        collector->collect("Allocation Failure", size);
        if (overhead_limit_is_exceeded()) {
            shortage = "GC overhead limit exceeded";
            return block;
        }
        block = collector->take(size, preferred_size, true);
    }
    for (Extent extent = EXTENT_WHOLE; !block.size && extent <= EXTENT_LAST_DITCH; extent++) {
        memory_model_drop_old_references();
        if (extent == EXTENT_WHOLE && collection.was_whole)
            continue;
        collector->collect_all("Allocation Failure", extent);
        block = collector->take(size, preferred_size, true);
    }
    shortage = "Java heap space";
    return block;
}

static Block take_from_system_space(size_t size, size_t preferred_size)
{
    Block block = system_space_take(size, preferred_size, !machine.booted);
    for (Extent extent = EXTENT_WHOLE; !block.size && extent <= EXTENT_LAST_DITCH; extent++) {
        collector->collect_all("System Space Threshold", extent);
        block = system_space_take(size, preferred_size, true);
    }
    return block;
}

static void report_exhaustion(Class *class, size_t size, const char *message)
{
    RAISE(EVENT_GC_EXHAUSTED, .class = class, .cause = message,
          .facts = {{FACT(size), .number = size},
                    {FACT(used), .number = heap_used()},
                    {FACT(capacity), .number = heap_max_capacity()}});
    exhaustion_throw(message);
}

static Object *allocate_in_new_window(AllocationWindow *window, Class *class, size_t size)
{
    if (collection.placement)
        RAISE(EVENT_GC_PLACE, .class = class, .cause = collection.placement,
              .facts = {{FACT(size), .number = size},
                        {FACT(space), .text = space_of(window->top)->name}});
    return heap_try_allocate(window, class->id, size);
}

static Object *allocate_beyond_tlab(Class *class, size_t size)
{
    Block block = take_from_program_heap(size, tlab_prepare(size));
    Object *object = NULL;
    if (block.size) {
        memory_zero(block);
        tlab_receive(block, class, size);
        object = allocate_in_new_window(&heap.program, class, size);
    }
    tlab_resume();
    if (!object)
        report_exhaustion(class, size, shortage);
    return object;
}

static G_GNUC_NO_INLINE Object *allocate_slowly(Class *class, size_t size)
{
    AllocationWindow *window = machine.booted ? machine.thread->window : &heap.system;
    Object *object = heap_try_allocate(window, class->id, size);
    if (object)
        return object;

    /* The class may have no other root than the C code that asks for an instance. */
    Object *mirror = class->mirror;
    KEEP(mirror);
    bool is_stressed = stress.is_on && machine.booted;
    if (is_stressed)
        apply_stress();
    collection.placement = NULL;
    if (tlabs.are_on && window == &heap.program)
        return allocate_beyond_tlab(class, size);
    close_window(window);
    size_t preferred_size = stress.is_on ? size : WINDOW_SIZE;
    Block block = window == &heap.system ? take_from_system_space(size, preferred_size)
                                         : take_from_program_heap(size, preferred_size);
    if (!block.size) {
        report_exhaustion(class, size, window == &heap.system ? "System space" : shortage);
        return NULL;
    }
    memory_zero(block);
    window->top = block.start;
    window->end = block.start + block.size;
    return allocate_in_new_window(window, class, size);
}

static Object *allocate(Class *class, size_t size)
{
    Object *object = heap_try_allocate(machine.thread->window, class->id, size);
    return G_LIKELY(object) ? object : allocate_slowly(class, size);
}

static Object *register_if_finalizable(Object *object)
{
    if (G_LIKELY(!object || !object_class(object)->has_finalizer))
        return object;
    KEEP(object);
    finalizer_register(object);
    return exception_pending() ? NULL : object;
}

Object *object_new(Class *class)
{
    return allocate(class, class->instance_size);
}

Object *array_new(Class *array_class, int32_t length)
{
    if (G_UNLIKELY(length < 0)) {
        throw_new("java/lang/NegativeArraySizeException", "%d", length);
        return NULL;
    }
    size_t size = array_size(array_class, length);
    if (G_UNLIKELY(length > MAX_ARRAY_LENGTH)) {
        report_exhaustion(array_class, size, "Requested array size exceeds VM limit");
        return NULL;
    }
    Object *array = allocate(array_class, size);
    if (array)
        array->length = length;
    return array;
}

static Object *nest_arrays(Class *array_class, const Slot *lengths, int dimensions)
{
    Object *array = array_new(array_class, lengths[0].i);
    KEEP(array);
    for (int32_t i = 0; array && dimensions > 1 && i < array->length; i++) {
        Object *inner = nest_arrays(array_class->component, lengths + 1, dimensions - 1);
        if (!inner)
            return NULL;
        heap_store(element_slot(array, i), inner);
    }
    return array;
}

Object *array_new_nested(Class *array_class, const Slot *lengths, int dimensions)
{
    /* A negative length counts even inside a dimension that is empty. */
    for (int i = 0; i < dimensions; i++)
        if (lengths[i].i < 0)
            return array_new(array_class, lengths[i].i);
    return nest_arrays(array_class, lengths, dimensions);
}

static void heal(HeapSlot *cell, Object *holder)
{
    heap_load(cell);
}

Object *object_clone(Object *original)
{
    KEEP(original);
    Class *class = object_class(original);
    size_t size = object_size(original);
    Object *copy = allocate(class, size);
    if (!copy)
        return NULL;
    copy->mark = mark_with_own_array(copy->mark, mark_is_own_array(original->mark));
    if (references_are_coloured())
        visit_cells(original, heal);
    memcpy(object_at(copy, OBJECT_HEADER_SIZE), object_at(original, OBJECT_HEADER_SIZE),
           size - OBJECT_HEADER_SIZE);
    if (class_has_cells(class))
        cards_fill(copy, object_at(copy, size), true);
    return register_if_finalizable(copy);
}
