/* A field of an object or of a class, or an element of an array: what the JLS calls a variable. */
#pragma once

#include "engine/model/class.h"

typedef struct {
    Object *holder;     /* for a static field, the class's mirror */
    const Field *field; /* NULL for an element */
    uint32_t index;     /* of its cell */
} Variable;

/* An object's fields are numbered from its topmost class down, and a class's statics apart. */
uint32_t instance_cell_count(const Class *class);
uint32_t field_cell_index(const Field *field);
/* The variable whose bytes include this address. False if that is in no field or element. */
bool variable_at(Object *holder, const void *address, Variable *variable);
void *variable_address(const Variable *variable);
static inline char variable_kind(const Variable *variable)
{
    return variable->field ? variable->field->kind : object_class(variable->holder)->element_kind;
}

static inline bool variable_is_static(const Variable *variable)
{
    return variable->field && (variable->field->access & ACC_STATIC);
}

/* A variable without its holder, which may move or die. */
typedef struct {
    uint32_t class_id; /* of the array, or the one that declares the field */
    const Field *field;
    uint32_t index;
} VariableName;

static inline VariableName variable_name(const Variable *variable)
{
    const Field *field = variable->field;
    return (VariableName){field ? field->owner->id : variable->holder->class_id, field,
                          variable->index};
}

/* "Counter.count", or "int[3]" for element 3; NULL once the class has been unloaded. Free it. */
char *variable_name_text(VariableName variable);
