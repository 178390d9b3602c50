#include "tests/support/random_records.h"

static void fill_at_random(const Schema *type, void *place, RandomNumber number, Arena *arena);

static void fill_field_at_random(const SchemaField *field, void *record, RandomNumber number,
                                 Arena *arena)
{
    void *place = schema_add_field(field, record, arena);
    if (!field->is_list) {
        fill_at_random(field->type, place, number, arena);
        return;
    }
    AnyList *list = place;
    list->count = g_test_rand_int_range(0, 3);
    list->items = arena_allocate(arena, list->count * field->type->size);
    for (gsize i = 0; i < list->count; i++)
        fill_at_random(field->type, list->items + i * field->type->size, number, arena);
}

static void fill_at_random(const Schema *type, void *place, RandomNumber number, Arena *arena)
{
    static const char *const texts[] = {"", "a", "链表"};
    const char *text = texts[g_test_rand_int_range(0, G_N_ELEMENTS(texts))];
    if (type->kind == SCHEMA_INT)
        *(gint64 *)place = number();
    else if (type->kind == SCHEMA_BOOL)
        *(bool *)place = g_test_rand_bit();
    else if (type->kind == SCHEMA_ENUM)
        *(int *)place = g_test_rand_int_range(0, (int)type->count);
    else if (type->kind == SCHEMA_TEXT)
        *(const char **)place = text;
    else if (type->kind == SCHEMA_BYTES)
        *(Bytes *)place = (Bytes){(const guint8 *)text, strlen(text)};
    else if (type->kind == SCHEMA_VALUE)
        *(Value *)place =
            (Value){g_test_rand_int_range(0, VALUE_KIND_COUNT), .integer = number(), .text = text};
    for (gsize i = 0; type->kind == SCHEMA_RECORD && i < type->count; i++)
        if (!type->fields[i].is_optional || type->fields[i].fallback || g_test_rand_bit())
            fill_field_at_random(&type->fields[i], place, number, arena);
}

void *random_record(const Schema *type, RandomNumber number, Arena *arena)
{
    void *record = arena_allocate(arena, type->size);
    fill_at_random(type, record, number, arena);
    return record;
}
