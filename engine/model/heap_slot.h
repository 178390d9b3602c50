/* The two kinds of place that hold a reference.
 *
 *     Object **    a root slot: a frame's slot, a handle or a C variable. It is a plain pointer.
 *     HeapSlot *   a heap slot: a field, an array element, a static or a resolved constant.
 *
 * A heap slot takes 4 bytes or 8 (reference_encoding.h). Only this header reads and writes its
 * bits, and jit/x86/references.c does the same in machine code. Which function to use depends on
 * who is asking:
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
#include "engine/model/reference_encoding.h"
#include "engine/model/upcalls_heap.h"

#include <glib.h>

/* All zero is null. The type has no size, so that nobody can step through slots by the wrong one.
 */
typedef struct HeapSlot HeapSlot;

/* Declared as a constant, it lets the compiler carry what one test of the mode has found through
 * all the code that is inlined after it. So a function that calls heap_init() must not read it
 * itself. */
extern const ReferenceEncoding reference_encoding;

/* Compiles a statement twice: for the usual encoding, free of any test of it, and for the others.
 */
#define SPECIALISED_BY_ENCODING(statement)                            \
    do {                                                              \
        /* NOLINTNEXTLINE(bugprone-branch-clone) */                   \
        if (G_LIKELY(reference_encoding.mode == ENCODING_ZERO_BASED)) \
            statement;                                                \
        else                                                          \
            statement;                                                \
    } while (0)

/* For a function that is only ever called under one encoding. */
#define ASSUME_ENCODING(expected)              \
    if (reference_encoding.mode != (expected)) \
    __builtin_unreachable()

static inline bool references_are_compressed(void)
{
    return reference_encoding.mode <= ENCODING_HEAP_BASED;
}

static inline size_t heap_slot_size(void)
{
    return references_are_compressed() ? sizeof(uint32_t) : sizeof(uintptr_t);
}

static inline Object *reference_decompress(uint32_t compressed)
{
    uintptr_t offset = (uintptr_t)compressed << COMPRESSION_SHIFT;
    if (G_LIKELY(reference_encoding.mode == ENCODING_ZERO_BASED))
        return (Object *)offset;
    return compressed ? (Object *)(reference_encoding.base + offset) : NULL;
}

static inline uint32_t reference_compress(const Object *object)
{
    if (G_LIKELY(reference_encoding.mode == ENCODING_ZERO_BASED))
        return (uintptr_t)object >> COMPRESSION_SHIFT;
    return object ? ((uintptr_t)object - reference_encoding.base) >> COMPRESSION_SHIFT : 0;
}

static inline bool references_are_coloured(void)
{
    return reference_encoding.mode == ENCODING_COLOURED;
}

/* Of a slot of 8 bytes. */
static inline uintptr_t heap_slot_bits(const HeapSlot *cell)
{
    return *(const uintptr_t *)cell;
}

static inline Object *uncoloured(uintptr_t bits)
{
    return (Object *)(bits & ~ALL_COLOURS);
}

static inline Object *heap_slot_get(const HeapSlot *cell)
{
    if (G_LIKELY(references_are_compressed()))
        return reference_decompress(*(const uint32_t *)cell);
    uintptr_t bits = heap_slot_bits(cell);
    if (!references_are_coloured())
        return (Object *)bits;
    return bits & colours.stale ? forwarding_find(uncoloured(bits)) : uncoloured(bits);
}

static inline void heap_slot_set(HeapSlot *cell, Object *value)
{
    if (G_LIKELY(references_are_compressed()))
        *(uint32_t *)cell = reference_compress(value);
    else if (references_are_coloured() && (uintptr_t)value >= colours.first_coloured)
        *(uintptr_t *)cell = (uintptr_t)value | colours.good;
    else
        *(Object **)cell = value;
}

static inline HeapSlot *heap_slot_after(const HeapSlot *cell, size_t count)
{
    return (HeapSlot *)((const uint8_t *)cell + count * heap_slot_size());
}

/* The load barrier's test. */
static inline bool heap_load_is_slow(const HeapSlot *cell)
{
    return references_are_coloured() && G_UNLIKELY(heap_slot_bits(cell) & colours.bad);
}

/* Every reference that the program reads from the heap passes here. Under `zgc` that may change the
 * heap, so nothing may call it that depends on who is watching. */
static inline Object *heap_load(const HeapSlot *cell)
{
    if (heap_load_is_slow(cell))
        return load_barrier_heal(cell);
    return references_are_coloured() ? uncoloured(heap_slot_bits(cell)) : heap_slot_get(cell);
}

static inline HeapSlot *field_slot(const Object *object, size_t offset)
{
    return object_at(object, offset);
}

static inline HeapSlot *element_slot(const Object *array, size_t index)
{
    return heap_slot_after(ELEMENTS(HeapSlot, array), index);
}

static inline Object *element_load(const Object *array, size_t index)
{
    return heap_load(element_slot(array, index));
}

/* The bytes that a field or element of this kind takes. */
static inline int stored_size(char kind)
{
    return kind_is_reference(kind) ? (int)heap_slot_size() : kind_size(kind);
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
