#include "ui/view/items.h"

bool next_item(GVariant *list, gsize index, GVariant **item, const char **name)
{
    g_clear_pointer(item, g_variant_unref);
    if (!list || !g_variant_is_container(list) || index >= g_variant_n_children(list))
        return false;
    if (name)
        g_variant_get_child(list, index, "{&sv}", name, item);
    else
        *item = record_list_item(list, index);
    return true;
}

gsize item_count(GVariant *record, const char *key)
{
    g_autoptr(GVariant) list = record_get(record, key);
    return list && g_variant_is_container(list) ? g_variant_n_children(list) : 0;
}

GVariant *item_at(GVariant *record, const char *key, gsize index)
{
    g_autoptr(GVariant) list = record_get(record, key);
    return record_list_item(list, index);
}

GVariant *item_with_id(GVariant *record, const char *key, gint64 id)
{
    FOR_EACH_ITEM(item, record, key)
        if (record_int(item, "id", -1) == id)
            return g_variant_ref(item);
    return NULL;
}

char *items_joined(GVariant *record, const char *key, gsize most)
{
    GString *text = g_string_new(NULL);
    FOR_EACH_ITEM(item, record, key) {
        if (item_index > 0)
            g_string_append(text, ", ");
        g_string_append(text, item_index < most ? g_variant_get_string(item, NULL) : "…");
        if (item_index >= most)
            break;
    }
    return g_string_free(text, FALSE);
}

bool record_is(GVariant *record, const char *key, const char *expected)
{
    return g_strcmp0(record_string(record, key, NULL), expected) == 0;
}

void record_replace(GVariant **slot, GVariant *value)
{
    GVariant *old = *slot;
    *slot = value ? g_variant_ref_sink(value) : NULL;
    if (old)
        g_variant_unref(old);
}
