/* The two kinds of place that hold a reference.
 *
 *     Object **    a root slot: a frame's slot, a handle or a C variable. It is a plain pointer.
 *     HeapSlot *   a heap slot: a field, an array element, a static or a resolved constant.
 *
 * Only this header knows how a heap slot encodes its reference, and jit/x86/references.c says the
 * same in machine code. Which function to use depends on who is asking:
 *
 *     the program, and natives for it   heap_load(), and heap_store() in heap/barriers.h
 *     a collector                       heap_slot_get() and heap_slot_set(), with no barrier
 *     a query, or the JIT's parser      heap_peek() in heap/heap.h, which changes nothing
 *
 * A variable that points to a slot of either kind is called a cell, because the type Slot already
 * means a frame's local or operand. */
#pragma once

#include "engine/classfile/descriptor.h"
#include "engine/model/object.h"

/* All zero is null. */
typedef struct {
    uintptr_t encoded;
} HeapSlot;

static inline Object *heap_slot_get(const HeapSlot *cell)
{
    return (Object *)cell->encoded;
}

static inline void heap_slot_set(HeapSlot *cell, Object *value)
{
    cell->encoded = (uintptr_t)value;
}

/* Every reference that the program reads from the heap passes here, so this is the place for a load
 * barrier. No collector has one. */
static inline Object *heap_load(const HeapSlot *cell)
{
    return heap_slot_get(cell);
}

static inline HeapSlot *field_slot(const Object *object, size_t offset)
{
    return object_at(object, offset);
}

static inline HeapSlot *element_slot(const Object *array, size_t index)
{
    return ELEMENTS(HeapSlot, array) + index;
}

static inline Object *element_load(const Object *array, size_t index)
{
    return heap_load(element_slot(array, index));
}

/* The bytes that a field or element of this kind takes. */
static inline int stored_size(char kind)
{
    return kind_is_reference(kind) ? (int)sizeof(HeapSlot) : kind_size(kind);
}

/* Reads a field or element of any kind: the first for the program, the second with no barrier. */
static inline Slot value_load(const void *address, char kind)
{
    return kind_is_reference(kind) ? ref_slot(heap_load(address))
                                   : value_load_primitive(address, kind);
}

static inline Slot value_get(const void *address, char kind)
{
    return kind_is_reference(kind) ? ref_slot(heap_slot_get(address))
                                   : value_load_primitive(address, kind);
}

/* A slot of either kind, for code that traces both. Where that is inlined, the test folds away. */
typedef struct {
    Object **root; /* NULL for a heap slot */
    HeapSlot *heap;
} AnySlot;

static inline AnySlot any_root_slot(Object **cell)
{
    return (AnySlot){.root = cell};
}

static inline AnySlot any_heap_slot(HeapSlot *cell)
{
    return (AnySlot){.heap = cell};
}

static inline Object *any_slot_get(AnySlot cell)
{
    return cell.root ? *cell.root : heap_slot_get(cell.heap);
}

static inline void any_slot_set(AnySlot cell, Object *value)
{
    if (cell.root)
        *cell.root = value;
    else
        heap_slot_set(cell.heap, value);
}
