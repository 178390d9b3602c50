#include "engine/protocol/variant.h"

static GVariant *variant_of_value(const Value *value)
{
    switch (value->kind) {
    case VALUE_REFERENCE:
        return g_variant_new_parsed("{'ref': <%x>}", value->integer);
    case VALUE_BOOLEAN:
        return g_variant_new_boolean(value->integer != 0);
    case VALUE_CHAR:
        return g_variant_new_string(value->text);
    case VALUE_INT:
        return g_variant_new_int32((gint32)value->integer);
    case VALUE_LONG:
        return g_variant_new_int64(value->integer);
    case VALUE_DOUBLE:
        return g_variant_new_double(value->real);
    default:
        return g_variant_new_maybe(G_VARIANT_TYPE_VARIANT, NULL);
    }
}

/* The first field is the key. The value is the second if there is no other, and else the whole. */
static void add_entry(GVariantBuilder *map, const Schema *type, const char *entry)
{
    const SchemaField *first = &type->fields[0], *second = &type->fields[1];
    g_autoptr(GVariant) key =
        g_variant_ref_sink(variant_of_record(first->type, entry + first->offset));
    g_autofree char *name = first->type->kind == SCHEMA_INT ? g_variant_print(key, FALSE)
                                                            : g_variant_dup_string(key, NULL);
    g_variant_builder_add(map, "{sv}", name,
                          type->count == 2 ? variant_of_record(second->type, entry + second->offset)
                                           : variant_of_record(type, entry));
}

static GVariant *variant_of_list(const SchemaField *field, const AnyList *list)
{
    GVariantBuilder items;
    g_variant_builder_init(&items, G_VARIANT_TYPE(field->is_map ? "a{sv}" : "av"));
    for (gsize i = 0; i < list->count; i++) {
        const char *item = list->items + i * field->type->size;
        if (field->is_map)
            add_entry(&items, field->type, item);
        else
            g_variant_builder_add(&items, "v", variant_of_record(field->type, item));
    }
    return g_variant_builder_end(&items);
}

static GVariant *variant_of_fields(const Schema *type, const void *record)
{
    GVariantBuilder members = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE_VARDICT);
    for (const SchemaField *field = type->fields; field < type->fields + type->count; field++) {
        const void *contents = schema_field_contents(field, record);
        if (contents)
            g_variant_builder_add(&members, "{sv}", field->name,
                                  field->is_list ? variant_of_list(field, contents)
                                                 : variant_of_record(field->type, contents));
    }
    return g_variant_builder_end(&members);
}

GVariant *variant_of_record(const Schema *type, const void *record)
{
    switch (type->kind) {
    case SCHEMA_INT:
        return g_variant_new_int64(*(const gint64 *)record);
    case SCHEMA_BOOL:
        return g_variant_new_boolean(*(const bool *)record);
    case SCHEMA_ENUM:
        return g_variant_new_string(type->names[*(const guint *)record]);
    case SCHEMA_TEXT:
        return g_variant_new_string(*(const char *const *)record);
    case SCHEMA_BYTES:
        return g_variant_new_fixed_array(G_VARIANT_TYPE_BYTE, ((const Bytes *)record)->items,
                                         ((const Bytes *)record)->count, 1);
    case SCHEMA_VALUE:
        return variant_of_value(record);
    default:
        return variant_of_fields(type, record);
    }
}
