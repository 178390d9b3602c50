#include "tests/support/named.h"

#include "engine/protocol/topics.h"
#include "engine/protocol/variant.h"

static void collect_labels(GVariantDict *labels, const Schema *type, const void *record)
{
    const Value *value = record;
    if (type->kind == SCHEMA_VALUE && value->kind == VALUE_REFERENCE) {
        g_autofree char *id = g_strdup_printf("%" G_GINT64_FORMAT, value->integer);
        g_variant_dict_insert(labels, id, "s", value->text);
    }
    for (gsize i = 0; type->kind == SCHEMA_RECORD && i < type->count; i++) {
        const SchemaField *field = &type->fields[i];
        const void *contents = schema_field_contents(field, record);
        const AnyList *list = contents;
        if (contents && !field->is_list)
            collect_labels(labels, field->type, contents);
        for (gsize j = 0; contents && field->is_list && j < list->count; j++)
            collect_labels(labels, field->type, list->items + j * field->type->size);
    }
}

GVariant *named_message(const Message *message)
{
    if (!message)
        return NULL;
    const Schema *type = message_type(message);
    g_autoptr(GVariant) fields = g_variant_ref_sink(variant_of_record(type, message));
    if (schema_find_field(type, "labels"))
        return g_steal_pointer(&fields);
    GVariantDict labels = G_VARIANT_DICT_INIT(NULL), all = G_VARIANT_DICT_INIT(fields);
    collect_labels(&labels, type, message);
    g_variant_dict_insert_value(&all, "labels", g_variant_dict_end(&labels));
    return g_variant_ref_sink(g_variant_dict_end(&all));
}

GVariant *named_take(Message *message)
{
    g_autoptr(Message) held = message;
    return named_message(held);
}

GVariant *named_call(Session *session, Request *request, GError **error)
{
    return named_take(session_call(session, request, error));
}

static gint64 integer_of(GVariant *number)
{
    return g_variant_is_of_type(number, G_VARIANT_TYPE_INT32) ? g_variant_get_int32(number)
                                                              : g_variant_get_int64(number);
}

static void fill(const Schema *type, void *place, GVariant *given, Arena *arena);

static void fill_list(const Schema *type, AnyList *list, GVariant *given, Arena *arena)
{
    list->count = record_list_length(given);
    list->items = arena_allocate(arena, list->count * type->size);
    for (gsize i = 0; i < list->count; i++) {
        g_autoptr(GVariant) item = record_list_item(given, i);
        fill(type, list->items + i * type->size, item, arena);
    }
}

static void fill_fields(const Schema *type, void *record, GVariant *given, Arena *arena)
{
    for (gsize i = 0; i < record_list_length(given); i++) {
        const char *key;
        g_autoptr(GVariant) member = NULL;
        g_variant_get_child(given, i, "{&sv}", &key, &member);
        const SchemaField *field = schema_find_field(type, key);
        if (!field)
            g_error("%s has no field %s", type->name, key);
        void *place = schema_add_field(field, record, arena);
        if (field->is_list)
            fill_list(field->type, place, member, arena);
        else
            fill(field->type, place, member, arena);
    }
}

static void fill(const Schema *type, void *place, GVariant *given, Arena *arena)
{
    if (type->kind == SCHEMA_INT)
        *(gint64 *)place = integer_of(given);
    else if (type->kind == SCHEMA_BOOL)
        *(bool *)place = g_variant_get_boolean(given);
    else if (type->kind == SCHEMA_TEXT)
        *(char **)place = arena_adopt(arena, g_variant_dup_string(given, NULL));
    else if (type->kind == SCHEMA_ENUM)
        *(int *)place = schema_find_constant(type, g_variant_get_string(given, NULL));
    else
        fill_fields(type, place, given, arena);
}

static void *record_from(const Schema *type, GVariant *given, Arena *arena)
{
    g_autoptr(GVariant) held = given ? g_variant_ref_sink(given) : NULL;
    void *record = arena_allocate(arena, type->size);
    fill_fields(type, record, held, arena);
    return record;
}

Request *named_query(const char *topic, GVariant *params)
{
    g_auto(Arena) arena = {0};
    const Topic unknown = {topic, SCHEMA_OF(Nothing), SCHEMA_OF(Nothing)};
    const Topic *found = topic_named(topic) ?: &unknown;
    return request_query(found, record_from(found->params, params, &arena));
}

Request *named_action(const char *kind, GVariant *params)
{
    g_auto(Arena) arena = {0};
    Action *action = record_from(SCHEMA_OF(Action), params, &arena);
    action->kind = schema_find_constant(SCHEMA_OF(ActionKind), kind);
    return request_action(action);
}

Request *named_breakpoints(GVariant *list)
{
    g_auto(Arena) arena = {0};
    g_autoptr(GVariant) held = g_variant_ref_sink(list);
    AnyList items;
    fill_list(SCHEMA_OF(Breakpoint), &items, held, &arena);
    return request_set_breakpoints((BreakpointList){(Breakpoint *)items.items, items.count});
}

static GVariant *look_up(GVariant *record, const char *key, const GVariantType *type)
{
    bool is_record = record && g_variant_is_of_type(record, G_VARIANT_TYPE_VARDICT);
    return is_record ? g_variant_lookup_value(record, key, type) : NULL;
}

GVariant *record_get(GVariant *record, const char *key)
{
    return look_up(record, key, NULL);
}

bool record_has(GVariant *record, const char *key)
{
    g_autoptr(GVariant) found = record_get(record, key);
    return found != NULL;
}

gint64 record_int(GVariant *record, const char *key, gint64 fallback)
{
    g_autoptr(GVariant) found =
        look_up(record, key, G_VARIANT_TYPE_INT64) ?: look_up(record, key, G_VARIANT_TYPE_INT32);
    return found ? integer_of(found) : fallback;
}

bool record_bool(GVariant *record, const char *key)
{
    g_autoptr(GVariant) found = look_up(record, key, G_VARIANT_TYPE_BOOLEAN);
    return found && g_variant_get_boolean(found);
}

const char *record_string(GVariant *record, const char *key, const char *fallback)
{
    g_autoptr(GVariant) found = look_up(record, key, G_VARIANT_TYPE_STRING);
    return found ? g_intern_string(g_variant_get_string(found, NULL)) : fallback;
}

Moment moment_of(GVariant *record)
{
    return (Moment){record_int(record, "step", 0), record_int(record, "substep", 0)};
}

gsize record_list_length(GVariant *list)
{
    return list && g_variant_is_container(list) ? g_variant_n_children(list) : 0;
}

GVariant *record_list_item(GVariant *list, gsize index)
{
    if (index >= record_list_length(list))
        return NULL;
    g_autoptr(GVariant) item = g_variant_get_child_value(list, index);
    return g_variant_is_of_type(item, G_VARIANT_TYPE_VARIANT) ? g_variant_get_variant(item)
                                                              : g_steal_pointer(&item);
}

gint64 named_reference(GVariant *value)
{
    return record_int(value, "ref", 0);
}

static char *reference_text(gint64 id, GVariant *reply)
{
    g_autoptr(GVariant) labels = record_get(reply, "labels");
    g_autofree char *key = g_strdup_printf("%" G_GINT64_FORMAT, id);
    const char *label = record_string(labels, key, NULL);
    return label ? g_strdup(label) : g_strconcat("#", key, NULL);
}

char *named_text(GVariant *value, GVariant *reply)
{
    if (!value)
        return g_strdup("");
    switch (g_variant_classify(value)) {
    case G_VARIANT_CLASS_BOOLEAN:
        return value_text((Value){VALUE_BOOLEAN, .integer = g_variant_get_boolean(value)});
    case G_VARIANT_CLASS_INT32:
    case G_VARIANT_CLASS_INT64:
        return value_text((Value){VALUE_LONG, .integer = integer_of(value)});
    case G_VARIANT_CLASS_DOUBLE:
        return value_text((Value){VALUE_DOUBLE, .real = g_variant_get_double(value)});
    case G_VARIANT_CLASS_STRING:
        return value_text((Value){VALUE_CHAR, .text = g_variant_get_string(value, NULL)});
    case G_VARIANT_CLASS_MAYBE:
        return value_text((Value){.kind = VALUE_NULL});
    default:
        return reference_text(named_reference(value), reply);
    }
}
