#include "engine/protocol/schema.h"

const Schema int_schema = {SCHEMA_INT, "int", .size = sizeof(gint64)};
const Schema bool_schema = {SCHEMA_BOOL, "bool", .size = sizeof(bool)};
const Schema text_schema = {SCHEMA_TEXT, "text", .size = sizeof(char *)};
const Schema bytes_schema = {SCHEMA_BYTES, "bytes", .size = sizeof(Bytes)};
const Schema Value_schema = {SCHEMA_VALUE, "Value", .size = sizeof(Value)};

const SchemaField *schema_find_field(const Schema *type, const char *name)
{
    for (gsize i = 0; i < type->count; i++)
        if (g_str_equal(type->fields[i].name, name))
            return &type->fields[i];
    return NULL;
}

int schema_find_constant(const Schema *type, const char *name)
{
    for (gsize i = 0; i < type->count; i++)
        if (g_str_equal(type->names[i], name))
            return (int)i;
    return -1;
}

static bool is_pointer_to_record(const SchemaField *field)
{
    return field->is_optional && !field->is_list && field->type->kind == SCHEMA_RECORD;
}

static bool is_set(const SchemaField *field, const void *place)
{
    if (field->is_list || field->type->kind == SCHEMA_BYTES)
        return ((const AnyList *)place)->count > 0;
    switch (field->type->kind) {
    case SCHEMA_INT:
        return *(const gint64 *)place != 0 && *(const gint64 *)place != field->fallback;
    case SCHEMA_BOOL:
        return *(const bool *)place;
    case SCHEMA_TEXT:
        return *(const char *const *)place != NULL;
    case SCHEMA_VALUE:
        return ((const Value *)place)->kind != VALUE_ABSENT;
    default:
        return *(const guint *)place != 0;
    }
}

const void *schema_field_contents(const SchemaField *field, const void *record)
{
    const void *place = (const char *)record + field->offset;
    if (!field->is_optional || (field->has_offset && ((const bool *)record)[field->has_offset]))
        return place;
    if (is_pointer_to_record(field))
        return *(const void *const *)place;
    return is_set(field, place) ? place : NULL;
}

void *schema_add_field(const SchemaField *field, void *record, Arena *arena)
{
    void *place = (char *)record + field->offset;
    if (field->has_offset)
        ((bool *)record)[field->has_offset] = true;
    if (is_pointer_to_record(field))
        return *(void **)place = arena_allocate(arena, field->type->size);
    return place;
}
