#include "engine/protocol/record.h"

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

void record_put_bool(Record *record, const char *key, bool value)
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

/*
 * A page reads thousands of keys a frame, and g_variant_lookup_value() makes two objects for each
 * key that it passes, so keys and plain values are read where they lie. In GVariant's format:
 *
 *     record: entries, each aligned to 8 bytes; then the offset of the end of each
 *     entry:  key, NUL, padding to 8 bytes; value, NUL, type; then the offset of the key's end
 */
typedef struct {
    gssize index; /* -1 if there is no such key */
    char type;    /* 0 unless one letter spells it */
    const char *value;
    gsize size;
} Entry;

static gsize offset_width(gsize container_size)
{
    return container_size <= G_MAXUINT8    ? 1
           : container_size <= G_MAXUINT16 ? 2
           : container_size <= G_MAXUINT32 ? 4
                                           : 8;
}

static gsize read_offset(const char *place, gsize width)
{
    gsize offset = 0;
    while (width-- > 0)
        offset = offset << 8 | (guint8)place[width];
    return offset;
}

static gsize aligned(gsize offset)
{
    return (offset + 7) & ~(gsize)7;
}

static Entry read_entry(gssize index, const char *bytes, gsize size, gsize key_size)
{
    gsize start = aligned(key_size), trailer = 2 + offset_width(size);
    if (size < start + trailer || bytes[size - trailer] != '\0')
        return (Entry){.index = index};
    return (Entry){index, bytes[size - trailer + 1], bytes + start, size - trailer - start};
}

static Entry find_entry(GVariant *record, const char *key)
{
    if (!record || strcmp(g_variant_get_type_string(record), "a{sv}") != 0)
        return (Entry){.index = -1};
    const char *bytes = g_variant_get_data(record);
    gsize size = g_variant_get_size(record), width = offset_width(size), key_size = strlen(key) + 1;
    gsize table = bytes && size ? MIN(read_offset(bytes + size - width, width), size) : size;
    for (gsize i = 0, start = 0; table + (i + 1) * width <= size; i++) {
        gsize end = read_offset(bytes + table + i * width, width);
        if (end > table || end < start)
            break;
        if (key_size <= end - start && bytes[start] == *key &&
            memcmp(bytes + start, key, key_size) == 0)
            return read_entry((gssize)i, bytes + start, end - start, key_size);
        start = aligned(end);
    }
    return (Entry){.index = -1};
}

GVariant *record_get(GVariant *record, const char *key)
{
    gssize index = find_entry(record, key).index;
    if (index < 0)
        return NULL;
    g_autoptr(GVariant) entry = g_variant_get_child_value(record, index);
    g_autoptr(GVariant) boxed = g_variant_get_child_value(entry, 1);
    return g_variant_get_variant(boxed);
}

gboolean record_has(GVariant *record, const char *key)
{
    return find_entry(record, key).index >= 0;
}

gint64 record_int(GVariant *record, const char *key, gint64 fallback)
{
    Entry entry = find_entry(record, key);
    if (entry.type == 'x' && entry.size == sizeof(gint64))
        return *(const gint64 *)entry.value;
    if (entry.type == 'i' && entry.size == sizeof(gint32))
        return *(const gint32 *)entry.value;
    return fallback;
}

gboolean record_bool(GVariant *record, const char *key)
{
    Entry entry = find_entry(record, key);
    return entry.type == 'b' && entry.size == 1 && *entry.value;
}

const char *record_string(GVariant *record, const char *key, const char *fallback)
{
    Entry entry = find_entry(record, key);
    bool is_text = entry.type == 's' && entry.size > 0 && entry.value[entry.size - 1] == '\0';
    return is_text ? entry.value : fallback;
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
