#include "engine/inspect/objects.h"

#include "engine/heap/heap.h"
#include "engine/inspect/contents.h"
#include "engine/loader/calls.h"
#include "engine/model/text.h"

enum {
    MAX_TEXT = 200,
    MOST_ELEMENTS = 4096,
};

bool inspect_is_own(const Object *object)
{
    const Class *class = object_class(object);
    while (class->component)
        class = class->component;
    return class->is_user;
}

static bool extends(const Class *class, Symbol name)
{
    while (class && class->name != name)
        class = class->super;
    return class != NULL;
}

/* Of the library's fields, only what a soft, weak or phantom reference refers to is never folded.
 */
static bool is_referent(const Field *field)
{
    return field->name == SYMBOL("referent") &&
           field->owner->name == SYMBOL("java/lang/ref/Reference");
}

static bool is_hidden_by(const Class *subclass, const Field *field)
{
    for (; subclass != field->owner; subclass = subclass->super)
        if (class_declared_field(subclass, field->name, NULL))
            return true;
    return false;
}

/* Superclasses first. A field that a subclass hides is named with its class. */
static void add_fields(Record *fields, const Object *object, const Class *class, bool all)
{
    if (!class)
        return;
    add_fields(fields, object, class->super, all);
    for (uint32_t i = 0; i < class->field_count; i++) {
        const Field *field = &class->fields[i];
        if (!field->info || field->access & ACC_STATIC ||
            !(all || class->is_user || is_referent(field)))
            continue;
        g_autofree char *owner = inspect_class_name(class);
        g_autofree char *name = is_hidden_by(object_class(object), field)
                                    ? g_strconcat(owner, ".", field->name, NULL)
                                    : g_strdup(field->name);
        record_put(fields, name, inspect_value_at(object_at(object, field->offset), field->kind));
    }
}

void inspect_put_fields(Record *record, const Object *object, bool all)
{
    Record fields = RECORD_INIT;
    add_fields(&fields, object, object_class(object), all);
    record_put(record, "fields", record_end(&fields));
}

static void put_array(Record *record, const Object *array, ObjectView view)
{
    const Class *class = object_class(array);
    int32_t first = CLAMP(view.first, 0, array->length);
    int32_t count = MIN(view.max_elements, array->length - first);
    RecordList elements = RECORD_LIST_INIT;
    for (int32_t i = first; i < first + count; i++) {
        const uint8_t *address = ELEMENTS(uint8_t, array) + ((size_t)i << class->element_shift);
        record_list_add(&elements, inspect_value_at(address, class->element_kind));
    }
    record_put_int(record, "length", array->length);
    record_put_int(record, "first", first);
    record_put_list(record, "elements", &elements);
}

static const char *put_contents(Record *record, const Contents *contents)
{
    RecordList list = RECORD_LIST_INIT;
    Object **items = (Object **)contents->items->pdata;
    for (guint i = 0; i < contents->items->len; i++) {
        if (contents->is_map) {
            Record entry = RECORD_INIT;
            record_put(&entry, "key", inspect_reference(items[i++]));
            record_put(&entry, "value", inspect_reference(items[i]));
            record_list_add(&list, record_end(&entry));
        } else {
            record_list_add(&list, inspect_reference(items[i]));
        }
    }
    record_put_int(record, "length", contents->length);
    record_put_int(record, "first", 0);
    record_put_list(record, contents->is_map ? "entries" : "elements", &list);
    return contents->is_map ? "map" : "list";
}

/* Strings and builders alike keep Latin-1 or UTF-16 in `value`, and say which in `coder`. */
static void put_characters(Record *record, const Object *object, bool is_builder)
{
    const Object *bytes = inspect_field(object, "value");
    int wide = inspect_int_field(object, "coder") != 0;
    int32_t length = bytes ? bytes->length >> wide : 0;
    if (is_builder)
        length = CLAMP(inspect_int_field(object, "count"), 0, length);

    GString *text = g_string_new(NULL);
    for (int32_t i = 0; i < MIN(length, MAX_TEXT); i++) {
        gunichar unit = wide ? ELEMENTS(uint16_t, bytes)[i] : ELEMENTS(uint8_t, bytes)[i];
        gunichar next = wide && i + 1 < length ? ELEMENTS(uint16_t, bytes)[i + 1] : 0;
        if ((unit & 0xfc00) == 0xd800 && (next & 0xfc00) == 0xdc00) {
            unit = 0x10000 + ((unit & 0x3ff) << 10) + (next & 0x3ff);
            i++;
        }
        g_string_append_unichar(text, unit == 0                  ? 0x2400
                                      : g_unichar_validate(unit) ? unit
                                                                 : 0xfffd);
    }
    record_take_string(record, "text", g_string_free(text, FALSE));
    record_put_int(record, "length", length);
}

/* The few words by which people know an enum constant, a thread, an exception or a class. */
static char *nickname(const Object *object)
{
    const Class *class = object_class(object);
    const Object *name = NULL;
    if (class->name == SYMBOL("java/lang/Class") && mirror_class(object))
        return inspect_class_name(mirror_class(object));
    if (extends(class, SYMBOL("java/lang/Enum")) || extends(class, SYMBOL("java/lang/Thread")))
        name = inspect_field(object, "name");
    else if (extends(class, SYMBOL("java/lang/Throwable")))
        name = inspect_field(object, "detailMessage");
    return name ? string_to_utf8(name, MAX_TEXT) : NULL;
}

/* Returns the shape. */
static const char *put_summary(Record *record, Object *object, ObjectView view)
{
    const Class *class = object_class(object);
    bool is_builder = extends(class, SYMBOL("java/lang/AbstractStringBuilder"));
    Contents contents;
    if (class->element_kind) {
        put_array(record, object, view);
        return "array";
    }
    if (is_builder || class->name == SYMBOL("java/lang/String")) {
        put_characters(record, object, is_builder);
        return "string";
    }
    if (box_kind(class)) {
        record_put(record, "boxed", inspect_value(box_value(object), box_kind(class)));
        return "box";
    }
    if (contents_read(object, view.max_elements, &contents)) {
        const char *shape = put_contents(record, &contents);
        g_ptr_array_unref(contents.items);
        return shape;
    }
    record_take_string(record, "text", nickname(object));
    return class->is_user ? "object" : "opaque";
}

void inspect_put_object(Record *record, Object *object, ObjectView view)
{
    const Class *class = object_class(object);
    view.max_elements = CLAMP(view.max_elements, 0, MOST_ELEMENTS);
    record_put_int(record, "id", object_id(object));
    record_take_string(record, "class", inspect_class_name(class));
    record_put_string(record, "space", heap_space_of(object));
    record_put_int(record, "address", (int64_t)heap_offset_of(object));
    record_put_int(record, "size", object_size(object));
    record_put_int(record, "age", object->mark >> MARK_AGE_SHIFT & MARK_AGE_MASK);
    record_put_bool(record, "library", !inspect_is_own(object));
    record_put_string(record, "shape", put_summary(record, object, view));
    if (!class->element_kind &&
        (class->is_user || view.unfolded || extends(class, SYMBOL("java/lang/ref/Reference"))))
        inspect_put_fields(record, object, view.unfolded);
}

GVariant *inspect_object(GVariant *params)
{
    Object *object = inspect_find_object(record_int(params, "id", 0));
    Record reply = RECORD_INIT;
    if (object) {
        ObjectView view = {true, record_int(params, "first", 0),
                           record_int(params, "max_elements", DEFAULT_MAX_ELEMENTS)};
        Record record = RECORD_INIT;
        g_variant_unref(inspect_reference(object));
        inspect_put_object(&record, object, view);
        record_put(&reply, "object", record_end(&record));
    }
    return record_end(&reply);
}
