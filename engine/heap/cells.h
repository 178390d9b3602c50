/* The cells of an object are its fields or elements that hold references. These walks are inlined
 * together with their visitor and for the usual encoding apart, so each tracing loop is compiled as
 * if written out by hand. */
#pragma once

#include "engine/model/fields.h"

#define INLINE static inline __attribute__((always_inline))

/* The cell may hold NULL. */
typedef void (*CellVisitor)(HeapSlot *cell, Object *holder);

INLINE void walk_strong_cells(Object *object, const Class *class, CellVisitor visit)
{
    if (class->element_kind == 'L') {
        HeapSlot *end = element_slot(object, object->length);
        for (HeapSlot *cell = element_slot(object, 0); cell < end; cell = heap_slot_after(cell, 1))
            visit(cell, object);
        return;
    }
    const uint32_t *offsets = class->reference_offsets;
    for (uint32_t i = 0, count = class->reference_count; i < count; i++)
        visit(field_slot(object, offsets[i]), object);
}

/* All but the referent of a java.lang.ref.Reference. */
INLINE void visit_strong_cells(Object *object, const Class *class, CellVisitor visit)
{
    SPECIALISED_BY_ENCODING(walk_strong_cells(object, class, visit));
}

static inline HeapSlot *referent_cell(const Object *reference)
{
    return REF_SLOT(reference, "referent");
}

INLINE void visit_cells(Object *object, CellVisitor visit)
{
    const Class *class = object_class(object);
    visit_strong_cells(object, class, visit);
    if (G_UNLIKELY(class->reference_kind))
        visit(referent_cell(object), object);
}

static inline bool class_has_cells(const Class *class)
{
    return class->reference_count || class->element_kind == 'L' || class->reference_kind;
}

/* A stack of objects, such as the mark stack. */
typedef struct {
    Object **items;
    size_t length, capacity;
} ObjectStack;

static inline void stack_push(ObjectStack *stack, Object *object)
{
    if (G_UNLIKELY(stack->length == stack->capacity)) {
        stack->capacity = MAX(256, 2 * stack->capacity);
        stack->items = g_renew(Object *, stack->items, stack->capacity);
    }
    stack->items[stack->length++] = object;
}

static inline Object *stack_pop(ObjectStack *stack)
{
    return stack->length ? stack->items[--stack->length] : NULL;
}

/* Turns round what was pushed since the stack had this length. An object's first field is then
 * traced first, which is usually the order of allocation, and so of addresses. */
static inline void stack_reverse_from(ObjectStack *stack, size_t length)
{
    for (size_t low = length, high = stack->length; low + 1 < high; low++, high--) {
        Object *swapped = stack->items[low];
        stack->items[low] = stack->items[high - 1];
        stack->items[high - 1] = swapped;
    }
}

static inline void stack_clear(ObjectStack *stack)
{
    g_free(stack->items);
    *stack = (ObjectStack){0};
}
