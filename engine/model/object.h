/* Values and objects.
 *
 *     0           8          12         16
 *     | mark word | class id | length   | elements ...     an array
 *     | mark word | class id | fields ...                  an instance
 *
 * Objects are aligned to 8 bytes. See mark_word.h, and heap_slot.h for the references in them. */
#pragma once

#include "engine/model/mark_word.h"

typedef struct Object {
    MarkWord mark;
    uint32_t class_id;
    int32_t length; /* arrays only */
} Object;

enum {
    OBJECT_HEADER_SIZE = 12,
    ARRAY_HEADER_SIZE = 16,
};

/* A local variable or an operand. Booleans, bytes, chars and shorts are ints here. A long or double
 * takes two slots, and its whole value is in the first. */
typedef union {
    uint64_t bits;
    int32_t i;
    int64_t j;
    float f;
    double d;
    Object *ref;
} Slot;

/* These fill the whole slot: a processor stalls on reading 8 bytes where 4 were just written. */
static inline Slot int_slot(int32_t value)
{
    return (Slot){.bits = (uint32_t)value};
}

static inline Slot float_slot(float value)
{
    return int_slot((Slot){.f = value}.i);
}

static inline Slot long_slot(int64_t value)
{
    return (Slot){.j = value};
}

static inline Slot double_slot(double value)
{
    return (Slot){.d = value};
}

static inline Slot ref_slot(Object *value)
{
    return (Slot){.ref = value};
}

#define NO_VALUE ((Slot){0})

static inline uint64_t object_serial(const Object *object)
{
    return mark_serial(object->mark);
}

static inline void *object_at(const Object *object, size_t offset)
{
    return (uint8_t *)object + offset;
}

/* Where the objects lie that escape analysis keeps off the heap: see heap/locals.h. */
#define LOCAL_OBJECTS_SIZE ((size_t)1 << 29)
extern uint8_t *local_objects;

static inline bool object_is_local(const void *address)
{
    return (uintptr_t)address - (uintptr_t)local_objects < LOCAL_OBJECTS_SIZE;
}

/* The word before such an object holds the number of the last root scan that visited it, so that no
 * scan visits it twice. */
static inline uint64_t *local_object_visit(Object *object)
{
    return (uint64_t *)object - 1;
}

#define ELEMENTS(type, array) ((type *)object_at(array, ARRAY_HEADER_SIZE))

/* Whether `count` elements from `start` lie inside an array or string of this length. */
static inline bool range_fits(int32_t length, int32_t start, int32_t count)
{
    return (start | count) >= 0 && start <= length - count;
}

static inline bool array_holds(const Object *array, int32_t start, int32_t count)
{
    return range_fits(array->length, start, count);
}

/* Reads and writes a primitive field or element of the given kind. */
Slot value_load_primitive(const void *address, char kind);
void value_store_primitive(void *address, char kind, Slot value);
