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
static void add_fields(NamedValueList *fields, const Object *object, const Class *class, bool all)
{
    if (!class)
        return;
    add_fields(fields, object, class->super, all);
    for (uint32_t i = 0; i < class->field_count; i++) {
        const Field *field = &class->fields[i];
        if (!field->info || field->access & ACC_STATIC ||
            !(all || class->is_user || is_referent(field)))
            continue;
        const char *name = field->name;
        if (is_hidden_by(object_class(object), field))
            name = reply_keep(g_strconcat(reply_keep(inspect_class_name(class)), ".", name, NULL));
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

static ObjectShape put_contents(ObjectRecord *record, const Contents *contents)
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
    SET_FIELD(record, first, 0);
    return contents->is_map ? OBJECT_SHAPE_MAP : OBJECT_SHAPE_LIST;
}

/* Strings and builders alike keep Latin-1 or UTF-16 in `value`, and say which in `coder`. */
static void put_characters(ObjectRecord *record, const Object *object, bool is_builder)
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
    record->text = reply_keep(g_string_free(text, FALSE));
    SET_FIELD(record, length, length);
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

static ObjectShape put_summary(ObjectRecord *record, Object *object, ObjectView view)
{
    const Class *class = object_class(object);
    bool is_builder = extends(class, SYMBOL("java/lang/AbstractStringBuilder"));
    Contents contents;
    if (class->element_kind) {
        put_array(record, object, view);
        return OBJECT_SHAPE_ARRAY;
    }
    if (is_builder || class->name == SYMBOL("java/lang/String")) {
        put_characters(record, object, is_builder);
        return OBJECT_SHAPE_STRING;
    }
    if (box_kind(class)) {
        record->boxed = inspect_value(box_value(object), box_kind(class));
        return OBJECT_SHAPE_BOX;
    }
    if (contents_read(object, view.max_elements, &contents)) {
        ObjectShape shape = put_contents(record, &contents);
        g_ptr_array_unref(contents.items);
        return shape;
    }
    record->text = reply_keep(nickname(object));
    return class->is_user ? OBJECT_SHAPE_OBJECT : OBJECT_SHAPE_OPAQUE;
}

void inspect_put_object(ObjectRecord *record, Object *object, ObjectView view)
{
    const Class *class = object_class(object);
    view.max_elements = CLAMP(view.max_elements, 0, MOST_ELEMENTS);
    record->id = object_id(object);
    record->class = reply_keep(inspect_class_name(class));
    record->space = heap_space_of(object);
    record->address = (int64_t)heap_offset_of(object);
    record->size = object_size(object);
    record->age = mark_age(object->mark);
    record->library = !inspect_is_own(object);
    record->shape = put_summary(record, object, view);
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
        ObjectView view = {true, params->first, params->max_elements};
        ObjectRecord record = {0};
        inspect_mention(object);
        inspect_put_object(&record, object, view);
        reply.object = REPLY_COPY(record);
    }
    return reply;
}
