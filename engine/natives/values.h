/* The arrays, strings and boxes that natives hand to Java and take from it. Whatever allocates
 * returns NULL with an exception pending if it cannot. */
#pragma once

#include "engine/heap/arrays.h"
#include "engine/natives/natives.h"

static inline Object *mirror_or_null(const Class *class)
{
    return class ? class->mirror : NULL;
}

/* Java's null for NULL. */
Object *string_or_null(const char *text);
/* The pool's string for a class's name with dots. */
Object *class_name_string(Class *class);

Object *primitive_array(char kind, const void *elements, int32_t length);
/* A byte[] of an attribute's body, or null if there is no such attribute. */
Object *span_array(Span span);
/* The objects may move meanwhile, so `objects` is stale afterwards. */
Object *object_array(Class *element, GPtrArray *objects);
/* From Class pointers, and from C strings of which any may be NULL. */
Object *mirror_array(const GPtrArray *classes);
Object *string_array(const GPtrArray *texts);

/* `value` is evaluated first, so it may allocate if `array` is marked with KEEP (roots.h). */
#define SET_ELEMENT(array, index, value)                  \
    do {                                                  \
        Object *element_ = (value);                       \
        heap_store(element_slot(array, index), element_); \
    } while (0)

/* The kind of a value of this class: a primitive type's letter, or 'L'. */
static inline char class_kind(const Class *class)
{
    return class->primitive_kind ? class->primitive_kind : 'L';
}

/* Converts a primitive value, if Java would without a cast (JLS 5.1.2). */
bool value_widen(Slot *value, char from, char to);
/* A reference as it is, a primitive in a new box, and null for 'V'. */
Object *value_to_object(Slot value, char kind);

/* A static field of a prepared class of the JDK. */
void *static_address(const Class *class, const char *name);
