#include "engine/model/fields.h"

#include "engine/model/machine.h"

Field *class_instance_field(const Class *class, const char *name)
{
    Field *inherited = class->super ? class_instance_field(class->super, name) : NULL;
    if (inherited)
        return inherited;
    for (uint32_t i = 0; i < class->field_count; i++) {
        Field *field = &class->fields[i];
        if (!(field->access & ACC_STATIC) && strcmp(field->name, name) == 0)
            return field;
    }
    return NULL;
}

uint32_t field_offset(const Class *class, const char *name)
{
    const Field *field = class_instance_field(class, name);
    if (!field)
        machine_fail("this JDK is not supported: %s has no field %s", class->name, name);
    return field->offset;
}

Class *mirror_class(const Object *mirror)
{
    return class_table[FIELD(uint32_t, mirror, "vm_class")];
}
