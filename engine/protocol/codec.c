#include "engine/protocol/codec.h"

/* Encoding */

static void write_number(GString *out, gint64 number)
{
    guint64 bits = (guint64)number << 1 ^ (number < 0 ? G_MAXUINT64 : 0);
    for (; bits >= 0x80; bits >>= 7)
        g_string_append_c(out, (char)(bits | 0x80));
    g_string_append_c(out, (char)bits);
}

static void write_bytes(GString *out, const void *bytes, gsize count)
{
    write_number(out, (gint64)count);
    g_string_append_len(out, bytes, (gssize)count);
}

static void write_text(GString *out, const char *text)
{
    text = text ? text : "";
    g_autofree char *mended = g_utf8_validate(text, -1, NULL) ? NULL : g_utf8_make_valid(text, -1);
    text = mended ? mended : text;
    write_bytes(out, text, strlen(text) + 1);
}

static bool has_text(ValueKind kind)
{
    return kind == VALUE_REFERENCE || kind == VALUE_CHAR;
}

static void write_field(GString *out, const SchemaField *field, const void *record)
{
    const void *contents = schema_field_contents(field, record);
    if (field->is_optional)
        write_number(out, contents != NULL);
    if (contents && field->is_list) {
        const AnyList *list = contents;
        write_number(out, (gint64)list->count);
        for (gsize i = 0; i < list->count; i++)
            codec_encode(field->type, list->items + i * field->type->size, out);
    } else if (contents) {
        codec_encode(field->type, contents, out);
    }
}

void codec_encode(const Schema *type, const void *record, GString *out)
{
    const Value *value = record;
    switch (type->kind) {
    case SCHEMA_INT:
        write_number(out, *(const gint64 *)record);
        break;
    case SCHEMA_BOOL:
        write_number(out, *(const bool *)record);
        break;
    case SCHEMA_ENUM:
        write_number(out, *(const guint *)record);
        break;
    case SCHEMA_TEXT:
        write_text(out, *(const char *const *)record);
        break;
    case SCHEMA_BYTES:
        write_bytes(out, ((const Bytes *)record)->items, ((const Bytes *)record)->count);
        break;
    case SCHEMA_VALUE:
        write_number(out, value->kind);
        write_number(out, value->integer);
        if (has_text(value->kind))
            write_text(out, value->text);
        break;
    case SCHEMA_RECORD:
        for (gsize i = 0; i < type->count; i++)
            write_field(out, &type->fields[i], record);
        break;
    }
}

Bytes codec_pack(const Schema *type, const void *record, Arena *arena)
{
    GString *out = g_string_new(NULL);
    codec_encode(type, record, out);
    gsize count = out->len;
    return (Bytes){arena_adopt(arena, g_string_free(out, FALSE)), count};
}

bool codec_equal(const Schema *type, const void *a, const void *b)
{
    if (!a || !b)
        return a == b;
    g_autoptr(GString) first = g_string_sized_new(256), second = g_string_sized_new(256);
    codec_encode(type, a, first);
    codec_encode(type, b, second);
    return g_string_equal(first, second);
}

/* Decoding. After the first damage, everything reads as zero. */

typedef struct {
    const guint8 *next, *end;
    Arena *arena;
    bool is_damaged;
} Reader;

static gint64 refuse(Reader *reader)
{
    reader->is_damaged = true;
    reader->next = reader->end;
    return 0;
}

static gint64 read_number(Reader *reader)
{
    guint64 bits = 0;
    for (int shift = 0; shift < 64 && reader->next < reader->end; shift += 7) {
        guint8 byte = *reader->next++;
        bits |= (guint64)(byte & 0x7f) << shift;
        if (byte < 0x80)
            return (gint64)(bits >> 1 ^ -(bits & 1));
    }
    return refuse(reader);
}

static gsize read_below(Reader *reader, gsize limit)
{
    guint64 number = read_number(reader);
    return number < limit ? number : (gsize)refuse(reader);
}

/* Each item takes at least `least_bytes`, so a short message cannot ask for much memory. */
static gsize read_count(Reader *reader, gsize least_bytes)
{
    guint64 count = read_number(reader);
    return count <= (reader->end - reader->next) / least_bytes ? count : (gsize)refuse(reader);
}

static Bytes read_bytes(Reader *reader)
{
    gsize count = read_count(reader, 1);
    reader->next += count;
    return (Bytes){reader->next - count, count};
}

static const char *read_text(Reader *reader)
{
    Bytes bytes = read_bytes(reader);
    const char *text = (const char *)bytes.items;
    if (bytes.count > 0 && !text[bytes.count - 1] &&
        g_utf8_validate_len(text, bytes.count - 1, NULL))
        return text;
    refuse(reader);
    return "";
}

static void read_item(Reader *reader, const Schema *type, void *place);

static void read_field(Reader *reader, const SchemaField *field, void *record)
{
    const Schema *type = field->type;
    if (field->is_optional && !read_below(reader, 2)) {
        if (field->fallback)
            *(gint64 *)((char *)record + field->offset) = field->fallback;
        return;
    }
    void *place = schema_add_field(field, record, reader->arena);
    if (!field->is_list) {
        read_item(reader, type, place);
        return;
    }
    AnyList *list = place;
    list->count = read_count(reader, type->kind == SCHEMA_RECORD ? type->count : 1);
    list->items = list->count ? arena_allocate(reader->arena, list->count * type->size) : NULL;
    for (gsize i = 0; i < list->count; i++)
        read_item(reader, type, list->items + i * type->size);
}

static void read_item(Reader *reader, const Schema *type, void *place)
{
    Value *value = place;
    switch (type->kind) {
    case SCHEMA_INT:
        *(gint64 *)place = read_number(reader);
        break;
    case SCHEMA_BOOL:
        *(bool *)place = read_below(reader, 2);
        break;
    case SCHEMA_ENUM:
        *(guint *)place = read_below(reader, type->count);
        break;
    case SCHEMA_TEXT:
        *(const char **)place = read_text(reader);
        break;
    case SCHEMA_BYTES:
        *(Bytes *)place = read_bytes(reader);
        break;
    case SCHEMA_VALUE:
        value->kind = read_below(reader, VALUE_KIND_COUNT);
        value->integer = read_number(reader);
        value->text = has_text(value->kind) ? read_text(reader) : NULL;
        break;
    case SCHEMA_RECORD:
        for (gsize i = 0; i < type->count; i++)
            read_field(reader, &type->fields[i], place);
        break;
    }
}

bool codec_decode(const Schema *type, Bytes bytes, void *record, Arena *arena)
{
    const guint8 *start = bytes.count ? bytes.items : (const guint8 *)"";
    Reader reader = {start, start + bytes.count, arena, false};
    read_item(&reader, type, record);
    return !reader.is_damaged && reader.next == reader.end;
}
