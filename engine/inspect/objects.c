#include "engine/inspect/objects.h"

#include "engine/heap/heap.h"
#include "engine/inspect/contents.h"
#include "engine/inspect/header.h"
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

bool inspect_always_shows(const Field *field)
{
    return field->owner->is_user || (field->name == SYMBOL("referent") &&
                                     field->owner->name == SYMBOL("java/lang/ref/Reference"));
}

static bool is_hidden_by(const Class *subclass, const Field *field)
{
    for (; subclass != field->owner; subclass = subclass->super)
        if (class_declared_field(subclass, field->name, NULL))
            return true;
    return false;
}

const char *inspect_field_name(const Class *class, const Field *field)
{
    if (!is_hidden_by(class, field))
        return field->name;
    return reply_keep(
        g_strconcat(inspect_lasting_class_name(field->owner), ".", field->name, NULL));
}

/* Superclasses first. */
static void add_fields(NamedValueList *fields, const Object *object, const Class *class, bool all)
{
    if (!class)
        return;
    add_fields(fields, object, class->super, all);
    for (uint32_t i = 0; i < class->field_count; i++) {
        const Field *field = &class->fields[i];
        if (!field->info || field->access & ACC_STATIC || !(all || inspect_always_shows(field)))
            continue;
        const char *name = inspect_field_name(object_class(object), field);
        REPLY_ADD(*fields, (NamedValue){name, inspect_value_at(object_at(object, field->offset),
                                                               field->kind)});
    }
}

NamedValueList inspect_fields(const Object *object, bool all)
{
    NamedValueList fields = {0};
    add_fields(&fields, object, object_class(object), all);
    return fields;
}

static void put_array(ObjectRecord *record, const Object *array, ObjectView view)
{
    const Class *class = object_class(array);
    int32_t first = CLAMP(view.first, 0, array->length);
    int32_t count = MIN(view.max_elements, array->length - first);
    for (int32_t i = first; i < first + count; i++) {
        const uint8_t *address = ELEMENTS(uint8_t, array) + ((size_t)i << class->element_shift);
        REPLY_ADD(record->elements, inspect_value_at(address, class->element_kind));
    }
    SET_FIELD(record, length, array->length);
    SET_FIELD(record, first, first);
    record->has_elements = true;
}

static ObjectShape put_contents(ObjectRecord *record, const Contents *contents, int32_t first_index)
{
    Object **items = (Object **)contents->items->pdata;
    for (guint i = 0; i < contents->items->len; i++) {
        Value first = inspect_reference(items[i]);
        if (contents->is_map)
            REPLY_ADD(record->entries, (MapEntry){first, inspect_reference(items[++i])});
        else
            REPLY_ADD(record->elements, first);
    }
    record->has_entries = contents->is_map;
    record->has_elements = !contents->is_map;
    SET_FIELD(record, length, contents->length);
    SET_FIELD(record, first, MIN(first_index, MAX(0, contents->length)));
    return contents->is_map ? OBJECT_SHAPE_MAP : OBJECT_SHAPE_LIST;
}

/* Strings and builders alike keep Latin-1 or UTF-16 in `value`, and say which in `coder`. */
static void put_characters(ObjectRecord *record, const Object *object, bool is_builder,
                           ObjectView view)
{
    const Object *bytes = inspect_field(object, "value");
    int wide = inspect_int_field(object, "coder") != 0;
    int32_t length = bytes ? bytes->length >> wide : 0;
    if (is_builder)
        length = CLAMP(inspect_int_field(object, "count"), 0, length);

    int32_t first = view.for_picture ? MIN(view.first, length) : 0;
    if (wide && first > 0 && first < length &&
        (ELEMENTS(uint16_t, bytes)[first] & 0xfc00) == 0xdc00)
        first--; /* a page does not start inside a surrogate pair */
    int32_t end = first + MIN(length - first, view.for_picture ? view.max_text : MAX_TEXT);
    if (view.for_picture)
        SET_FIELD(record, first, first);
    record->text = bytes ? reply_keep(chars_to_utf8(bytes, wide, first, end)) : "";
    SET_FIELD(record, length, length);
}

/* The few words by which people know an enum constant, a thread, an exception or a class. */
static char *short_description(const Object *object)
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

static ObjectShape put_shape(ObjectRecord *record, Object *object, ObjectView view)
{
    const Class *class = object_class(object);
    bool is_builder = extends(class, SYMBOL("java/lang/AbstractStringBuilder"));
    Contents contents;
    if (class->element_kind) {
        put_array(record, object, view);
        return OBJECT_SHAPE_ARRAY;
    }
    if (is_builder || class->name == SYMBOL("java/lang/String")) {
        put_characters(record, object, is_builder, view);
        return OBJECT_SHAPE_STRING;
    }
    if (box_kind(class)) {
        record->boxed = inspect_value(box_value(object), box_kind(class));
        return OBJECT_SHAPE_BOX;
    }
    ContentsRequest request = {view.first, view.max_elements, .for_picture = view.for_picture};
    if (contents_read(object, request, &contents)) {
        ObjectShape shape = put_contents(record, &contents, view.first);
        g_ptr_array_unref(contents.items);
        return shape;
    }
    record->text = reply_keep(short_description(object));
    return class->is_user ? OBJECT_SHAPE_OBJECT : OBJECT_SHAPE_OPAQUE;
}

void inspect_put_summary(ObjectRecord *record, Object *object, ObjectView view)
{
    const Class *class = object_class(object);
    view.max_elements = CLAMP(view.max_elements, 0, MOST_ELEMENTS);
    view.first = MAX(view.first, 0);
    record->id = object_id(object);
    record->class = inspect_lasting_class_name(class);
    record->space = heap_space_of(object);
    record->address = (int64_t)heap_offset_of(object);
    record->size = object_size(object);
    record->age = mark_age(object->mark);
    record->library = !inspect_is_own(object);
    record->shape = put_shape(record, object, view);
}

void inspect_put_object(ObjectRecord *record, Object *object, ObjectView view)
{
    const Class *class = object_class(object);
    inspect_put_summary(record, object, view);
    record->has_fields =
        !class->element_kind &&
        (class->is_user || view.unfolded || extends(class, SYMBOL("java/lang/ref/Reference")));
    if (record->has_fields)
        record->fields = inspect_fields(object, view.unfolded);
}

ObjectReply inspect_object(const ObjectParams *params)
{
    Object *object = inspect_find_object(params->id);
    ObjectReply reply = {0};
    if (object) {
        ObjectView view = {
            .unfolded = true, .first = params->first, .max_elements = params->max_elements};
        ObjectRecord record = {0};
        inspect_mention(object);
        inspect_put_object(&record, object, view);
        reply.object = REPLY_COPY(record);
        reply.header = REPLY_COPY(inspect_header(object));
    }
    return reply;
}
