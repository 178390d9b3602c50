#include "engine/memory_model/variable.h"

#include "engine/heap/arrays.h"

static uint32_t count_instance_fields(const Class *class, const Field *before)
{
    uint32_t count = class->super ? count_instance_fields(class->super, NULL) : 0;
    for (uint32_t i = 0; i < class->field_count && &class->fields[i] != before; i++)
        count += !(class->fields[i].access & ACC_STATIC);
    return count;
}

uint32_t instance_cell_count(const Class *class)
{
    static uint32_t counts[MAX_CLASSES];
    if (!counts[class->id])
        counts[class->id] = count_instance_fields(class, NULL);
    return counts[class->id];
}

uint32_t field_cell_index(const Field *field)
{
    return field->access & ACC_STATIC ? (uint32_t)(field - field->owner->fields)
                                      : count_instance_fields(field->owner, field);
}

static bool field_holds(const Field *field, const void *start, const void *address)
{
    return (size_t)((const char *)address - (const char *)start) < (size_t)stored_size(field->kind);
}

bool variable_at(Object *holder, const void *address, Variable *variable)
{
    const Class *class = object_class(holder);
    *variable = (Variable){.holder = holder};
    if (class->element_kind) {
        size_t index =
            (size_t)((const char *)address - ELEMENTS(char, holder)) >> class->element_shift;
        variable->index = index;
        return index < (size_t)holder->length;
    }
    uint32_t index = instance_cell_count(class);
    for (const Class *owner = class; owner; owner = owner->super) {
        for (uint32_t i = owner->field_count; i-- > 0;) {
            const Field *field = &owner->fields[i];
            index -= !(field->access & ACC_STATIC);
            if (!(field->access & ACC_STATIC) &&
                field_holds(field, object_at(holder, field->offset), address)) {
                *variable = (Variable){holder, field, index};
                return true;
            }
        }
    }
    const Class *owner = class->name == SYMBOL("java/lang/Class") ? mirror_class(holder) : NULL;
    for (uint32_t i = 0; owner && i < owner->field_count; i++) {
        const Field *field = &owner->fields[i];
        if ((field->access & ACC_STATIC) && field_holds(field, field->address, address)) {
            *variable = (Variable){holder, field, i};
            return true;
        }
    }
    return false;
}

void *variable_address(const Variable *variable)
{
    if (!variable->field)
        return array_element(variable->holder, (int32_t)variable->index);
    return variable_is_static(variable) ? variable->field->address
                                        : object_at(variable->holder, variable->field->offset);
}

/* Without the package, and without the classes around it unless it is anonymous. */
static const char *simple_name(const Class *class)
{
    const char *slash = strrchr(class->name, '/');
    const char *name = slash && !class->is_hidden ? slash + 1 : class->name;
    const char *dollar = strrchr(name, '$');
    return dollar && dollar[1] && !g_ascii_isdigit(dollar[1]) ? dollar + 1 : name;
}

char *variable_name_text(VariableName variable)
{
    if (!class_table[variable.class_id])
        return NULL;
    if (variable.field)
        return g_strconcat(simple_name(variable.field->owner), ".", variable.field->name, NULL);
    const Class *element = class_table[variable.class_id]->component;
    int dimensions = 0;
    for (; element->component; element = element->component)
        dimensions++;
    GString *name = g_string_new(simple_name(element));
    g_string_append_printf(name, "[%u]", variable.index);
    while (dimensions-- > 0)
        g_string_append(name, "[]");
    return g_string_free(name, false);
}
