/* Unsafe names a place by an object and an offset. With a null object the offset is an address
 * outside the heap, whose contents are inputs (memory.h). A static field's object is its class's
 * mirror. */
#pragma once

#include "engine/natives/natives.h"

int64_t unsafe_field_offset(const Field *field);
void unsafe_read(void *to, Object *object, int64_t offset, size_t size);
void *unsafe_address(Object *object, int64_t offset); /* the object must not be NULL */
