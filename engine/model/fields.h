/* How C code reaches the fields of the JDK's own objects, by name:
 *
 *     FIELD(int32_t, thread, "priority") = 5;
 *     Object *name = REF(thread, "name");
 *
 * Each place in the code looks its offset up once, from the topmost class down, so a subclass's
 * field of the same name does not count. Nothing is loaded, so queries may use these too. Since the
 * offset is cached, all the objects that one such place sees must inherit the field from the same
 * class. References are written with SET_REF, in heap/barriers.h. */
#pragma once

#include "engine/model/class.h"

/* The instance field of that name, or NULL. */
Field *class_instance_field(const Class *class, const char *name);
/* The same field's offset. Its absence is fatal: this JDK is not one that we know. */
uint32_t field_offset(const Class *class, const char *name);

#define FIELD_ADDRESS(object, name)                              \
    ({                                                           \
        static uint32_t offset_;                                 \
        const Object *holder_ = (object);                        \
        if (G_UNLIKELY(!offset_))                                \
            offset_ = field_offset(object_class(holder_), name); \
        object_at(holder_, offset_);                             \
    })

#define FIELD(type, object, name) (*(type *)FIELD_ADDRESS(object, name))
#define REF_SLOT(object, name) ((HeapSlot *)FIELD_ADDRESS(object, name))
#define REF(object, name) heap_load(REF_SLOT(object, name))
/* With no load barrier, for code that a query may call too. The result is only to be looked at. */
#define PEEK_REF(object, name) heap_slot_get(REF_SLOT(object, name))

/* The class that a java.lang.Class stands for. */
Class *mirror_class(const Object *mirror);

/* The method behind a resolved MemberName, whose added field "vm_method" holds the id. */
static inline Method *member_name_method(const Object *member_name)
{
    return method_table[FIELD(uint32_t, member_name, "vm_method")];
}
