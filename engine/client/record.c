#include "engine/client/record.h"

#include "engine/classfile/disassembly.h"

void record_put(Record *record, const char *key, GVariant *value)
{
    if (!value)
        return;
    g_autofree char *mended = g_utf8_validate(key, -1, NULL) ? NULL : g_utf8_make_valid(key, -1);
    GVariant *name = g_variant_new_string(mended ? mended : key);
    g_variant_builder_add_value(record,
                                g_variant_new_dict_entry(name, g_variant_new_variant(value)));
}

void record_put_int(Record *record, const char *key, gint64 value)
{
    record_put(record, key, g_variant_new_int64(value));
}

void record_put_bool(Record *record, const char *key, gboolean value)
{
    record_put(record, key, g_variant_new_boolean(value));
}

void record_put_string(Record *record, const char *key, const char *value)
{
    if (value)
        record_put(record, key, g_variant_new_take_string(g_utf8_make_valid(value, -1)));
}

void record_take_string(Record *record, const char *key, char *value)
{
    record_put_string(record, key, value);
    g_free(value);
}

void record_put_all(Record *record, GVariant *other)
{
    for (gsize i = 0; i < record_list_length(other); i++) {
        g_autoptr(GVariant) entry = g_variant_get_child_value(other, i);
        g_variant_builder_add_value(record, entry);
    }
}

GVariant *record_end(Record *record)
{
    return g_variant_builder_end(record);
}

GVariant *record_text(char *text)
{
    g_autofree char *given = text;
    return g_variant_new_take_string(g_utf8_make_valid(given, -1));
}

void record_list_add(RecordList *list, GVariant *item)
{
    g_variant_builder_add_value(list, g_variant_new_variant(item));
}

void record_put_list(Record *record, const char *key, RecordList *list)
{
    record_put(record, key, g_variant_builder_end(list));
}

GVariant *record_get(GVariant *record, const char *key)
{
    if (!record || !g_variant_is_of_type(record, G_VARIANT_TYPE_VARDICT))
        return NULL;
    return g_variant_lookup_value(record, key, NULL);
}

gboolean record_has(GVariant *record, const char *key)
{
    g_autoptr(GVariant) value = record_get(record, key);
    return value != NULL;
}

gint64 record_int(GVariant *record, const char *key, gint64 fallback)
{
    g_autoptr(GVariant) value = record_get(record, key);
    if (value && g_variant_is_of_type(value, G_VARIANT_TYPE_INT64))
        return g_variant_get_int64(value);
    if (value && g_variant_is_of_type(value, G_VARIANT_TYPE_INT32))
        return g_variant_get_int32(value);
    return fallback;
}

gboolean record_bool(GVariant *record, const char *key)
{
    g_autoptr(GVariant) value = record_get(record, key);
    return value && g_variant_is_of_type(value, G_VARIANT_TYPE_BOOLEAN) &&
           g_variant_get_boolean(value);
}

const char *record_string(GVariant *record, const char *key, const char *fallback)
{
    /* The text belongs to the record, so it outlives this reference. */
    g_autoptr(GVariant) value = record_get(record, key);
    if (!value || !g_variant_is_of_type(value, G_VARIANT_TYPE_STRING))
        return fallback;
    return g_variant_get_string(value, NULL);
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

gint64 value_reference(GVariant *value)
{
    return record_int(value, "ref", 0);
}

gboolean value_is_null(GVariant *value)
{
    return value && g_variant_is_of_type(value, G_VARIANT_TYPE_MAYBE);
}

static char *reference_text(gint64 id, GVariant *reply)
{
    g_autoptr(GVariant) labels = record_get(reply, "labels");
    g_autofree char *key = g_strdup_printf("%" G_GINT64_FORMAT, id);
    const char *label = record_string(labels, key, NULL);
    return label ? g_strdup(label) : g_strconcat("#", key, NULL);
}

char *value_text(GVariant *value, GVariant *reply)
{
    if (!value)
        return g_strdup("");
    switch (g_variant_classify(value)) {
    case G_VARIANT_CLASS_BOOLEAN:
        return g_strdup(g_variant_get_boolean(value) ? "true" : "false");
    case G_VARIANT_CLASS_INT32:
        return g_strdup_printf("%d", g_variant_get_int32(value));
    case G_VARIANT_CLASS_INT64:
        return g_strdup_printf("%" G_GINT64_FORMAT, g_variant_get_int64(value));
    case G_VARIANT_CLASS_DOUBLE:
        return number_text(g_variant_get_double(value), false);
    case G_VARIANT_CLASS_STRING:
        return g_strdup_printf("'%s'", g_variant_get_string(value, NULL));
    case G_VARIANT_CLASS_MAYBE:
        return g_strdup("null");
    default:
        return reference_text(value_reference(value), reply);
    }
}
