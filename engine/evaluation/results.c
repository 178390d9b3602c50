#include "engine/evaluation/results.h"

#include "engine/heap/heap.h"
#include "engine/inspect/objects.h"
#include "engine/loader/calls.h"
#include "engine/loader/members.h"
#include "engine/model/text.h"

enum {
    MAX_STRING = 1 << 20,
    MAX_TEXT = 1000,
    MAX_ELEMENTS = 100,
    MAX_NESTING = 3,
};

static uint64_t first_new_serial = UINT64_MAX, first_new_system_serial = UINT64_MAX;

void results_note_end_of_run(void)
{
    first_new_serial = mark_serial(heap.program.next_mark);
    first_new_system_serial = mark_serial(heap.system.next_mark);
}

static bool is_of_run(const Object *object)
{
    return object_is_local(object) ||
           object_serial(object) <
               (heap_is_system(object) ? first_new_system_serial : first_new_serial);
}

static bool is_enum(const Class *class)
{
    return class->access & ACC_ENUM;
}

static void append_quoted(GString *text, const ObjectRecord *string)
{
    g_string_append_c(text, '"');
    for (const char *next = string->text; *next; next = g_utf8_next_char(next)) {
        gunichar character = g_utf8_get_char(next);
        if (character == '"')
            g_string_append(text, "\\\"");
        else if (character > UINT16_MAX)
            g_string_append_unichar(text, character);
        else
            g_string_append(text, inspect_value(int_slot((int32_t)character), 'C').text);
    }
    glong shown;
    g_free(g_utf8_to_utf16(string->text, -1, NULL, &shown, NULL));
    g_string_append(text, shown < string->length ? "…\"" : "\"");
}

static void append_value(GString *text, Value value, int nesting);

static void append_contents(GString *text, const ObjectRecord *record, int nesting)
{
    bool is_map = record->shape == OBJECT_SHAPE_MAP;
    gsize count = is_map ? record->entries.count : record->elements.count, i = 0;
    g_string_append_c(text, is_map ? '{' : '[');
    for (; i < count && text->len < MAX_TEXT; i++) {
        g_string_append(text, i ? ", " : "");
        if (is_map) {
            append_value(text, record->entries.items[i].key, nesting + 1);
            g_string_append_c(text, '=');
        }
        append_value(text, is_map ? record->entries.items[i].value : record->elements.items[i],
                     nesting + 1);
    }
    g_string_append(text, (gint64)i < record->length ? ", …" : "");
    g_string_append_c(text, is_map ? '}' : ']');
}

static void append_fields(GString *text, const ObjectRecord *record)
{
    FOR_EACH_ITEM(field, record->fields) {
        g_string_append_printf(text, "%s%s=", field_index ? ", " : " {", field->name);
        append_value(text, field->value, MAX_NESTING);
    }
    g_string_append(text, record->fields.count ? "}" : "");
}

static void append_value(GString *text, Value value, int nesting)
{
    Object *object = value.kind == VALUE_REFERENCE ? inspect_find_object(value.integer) : NULL;
    if (!object) {
        g_string_append(text, reply_keep(value_text(value)));
        return;
    }
    ObjectRecord record = {0};
    inspect_put_object(&record, object,
                       (ObjectView){.max_elements = nesting < MAX_NESTING ? MAX_ELEMENTS : 0});
    if (record.shape == OBJECT_SHAPE_STRING) {
        append_quoted(text, &record);
    } else if (record.shape == OBJECT_SHAPE_BOX) {
        append_value(text, record.boxed, nesting);
    } else if ((record.has_elements || record.has_entries) && nesting < MAX_NESTING) {
        append_contents(text, &record, nesting);
    } else if (is_enum(object_class(object)) && record.text) {
        g_string_append(text, record.text);
    } else {
        g_string_append_len(text, value.text,
                            is_of_run(object) ? -1 : (gssize)strcspn(value.text, " "));
        if (nesting == 0 || (nesting == 1 && !is_of_run(object)))
            append_fields(text, &record);
    }
}

ExpressionValue result_describe(TypedValue value)
{
    Object *object = value.kind == 'L' ? heap_current(value.slot.ref) : NULL;
    ExpressionValue result = {
        .value.kind = VALUE_NULL, .type = kind_name(value.kind), .text = "void"};
    if (value.kind == 'V')
        return result;
    result.value = inspect_value(value.slot, value.kind);
    GString *text = g_string_new(NULL);
    append_value(text, result.value, 0);
    result.text = reply_keep(g_string_free(text, FALSE));
    if (!object)
        return result;

    const Class *class = object_class(object);
    result.type = reply_keep(inspect_class_name(class));
    if (is_of_run(object))
        SET_FIELD(&result, object, object_id(object));
    if (box_kind(class))
        result.value = inspect_value(box_value(object), box_kind(class));
    else if (class->name == SYMBOL("java/lang/String") && inspect_field(object, "value"))
        result.string = reply_keep(string_to_utf8(object, MAX_STRING));
    else if (!is_of_run(object))
        result.string = result.text;
    if (result.string)
        result.value = (Value){0};
    return result;
}

bool result_needs_to_string(TypedValue value)
{
    Object *object = value.kind == 'L' ? value.slot.ref : NULL;
    if (!object)
        return false;
    ObjectRecord record = {0};
    inspect_put_object(&record, object, (ObjectView){0});
    const Class *class = object_class(object);
    return record.shape == OBJECT_SHAPE_OPAQUE && !is_enum(class) &&
           class_lookup_method(class, SYMBOL("toString"), SYMBOL("()Ljava/lang/String;"))
               ->owner->super;
}

void result_set_text(ExpressionValue *result, const Object *string)
{
    result->text = reply_keep(string_to_utf8(string, MAX_TEXT));
    if (result->string)
        result->string = result->text;
}
