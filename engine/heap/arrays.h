/* The rules of arrays that bytecode, compiled code, reflection and JNI share. */
#pragma once

#include "engine/heap/heap.h"

#include <string.h>

static inline void *array_element(const Object *array, int32_t index)
{
    return ELEMENTS(uint8_t, array) + ((size_t)index << object_class(array)->element_shift);
}

/* Whether an array of references may hold the value. */
static inline bool array_accepts(const Object *array, const Object *value)
{
    return !value || class_is_subtype(object_class(value), object_class(array)->component);
}

/* The arguments of System.arraycopy. */
typedef struct {
    const Object *from, *to;
    int32_t start, place, count;
} ArrayCopy;

static inline ArrayCopy array_copy_of(const Slot *args)
{
    return (ArrayCopy){args[0].ref, args[2].ref, args[1].i, args[3].i, args[4].i};
}

/* Whether both are arrays of one kind, and long enough. */
static inline bool array_copy_is_valid(ArrayCopy copy)
{
    return copy.from && copy.to && object_class(copy.from)->element_kind &&
           object_class(copy.from)->element_kind == object_class(copy.to)->element_kind &&
           array_holds(copy.from, copy.start, copy.count) &&
           array_holds(copy.to, copy.place, copy.count);
}

/* How many elements come before the first that the destination refuses. */
static inline int32_t array_copy_accepted(ArrayCopy copy)
{
    if (class_is_subtype(object_class(copy.from), object_class(copy.to)))
        return copy.count;
    int32_t count = 0;
    while (count < copy.count &&
           array_accepts(copy.to, element_load(copy.from, copy.start + count)))
        count++;
    return count;
}

static inline void array_copy_first(ArrayCopy copy, int32_t count)
{
    const Class *class = object_class(copy.from);
    void *to = array_element(copy.to, copy.place), *from = array_element(copy.from, copy.start);
    if (class->element_kind == 'L')
        heap_copy_references(to, from, count);
    else
        memmove(to, from, (size_t)count << class->element_shift);
}
