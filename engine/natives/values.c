#include "engine/natives/values.h"

#include "engine/model/roots.h"

Object *string_or_null(const char *text)
{
    return text ? string_new(text) : NULL;
}

Object *class_name_string(Class *class)
{
    if (!REF(class->mirror, "name")) {
        g_autofree char *name = class_dotted_name(class);
        SET_REF(class->mirror, "name", string_literal(name));
    }
    return REF(class->mirror, "name");
}

Object *primitive_array(char kind, const void *elements, int32_t length)
{
    Object *array = array_of(class_primitive(kind), length);
    if (array && length > 0)
        memcpy(ELEMENTS(uint8_t, array), elements, (size_t)length * kind_size(kind));
    return array;
}

Object *span_array(Span span)
{
    return span.bytes ? primitive_array('B', span.bytes, (int32_t)span.length) : NULL;
}

Object *object_array(Class *element, GPtrArray *objects)
{
    for (guint i = 0; i < objects->len; i++)
        objects->pdata[i] = handle_new(objects->pdata[i], HANDLE_STRONG);
    Object *array = array_of(element, (int32_t)objects->len);
    for (guint i = 0; i < objects->len; i++) {
        if (array)
            SET_ELEMENT(array, i, *(Object **)objects->pdata[i]);
        handle_free(objects->pdata[i]);
    }
    return array;
}

Object *mirror_array(const GPtrArray *classes)
{
    Object *array = LIBRARY_ARRAY("java/lang/Class", classes->len);
    for (guint i = 0; array && i < classes->len; i++)
        SET_ELEMENT(array, i, mirror_or_null(classes->pdata[i]));
    return array;
}

Object *string_array(const GPtrArray *texts)
{
    Object *array = TRY_NULL(LIBRARY_ARRAY("java/lang/String", texts->len));
    KEEP(array);
    for (guint i = 0; i < texts->len; i++)
        SET_ELEMENT(array, i, TRY_NULL(string_or_null(texts->pdata[i])));
    return array;
}

bool value_widen(Slot *value, char from, char to)
{
    static const char ever_wider[] = "BSIJFD";
    if (from == to)
        return true;
    const char *rank = from ? strchr(ever_wider, from == 'C' ? 'S' : from) : NULL;
    if (!rank || !strchr(rank + 1, to))
        return false;

    int64_t whole = from == 'J' ? value->j : value->i;
    if (to == 'J')
        *value = long_slot(whole);
    else if (to == 'F')
        *value = float_slot((float)whole);
    else if (to == 'D')
        *value = double_slot(from == 'F' ? value->f : (double)whole);
    return true;
}

Object *value_to_object(Slot value, char kind)
{
    return kind == 'V' ? NULL : kind == 'L' ? value.ref : box_new(kind, value);
}

void *static_address(const Class *class, const char *name)
{
    const Field *field = class_declared_field(class, symbol_of(name), NULL);
    if (!field)
        machine_fail("this JDK is not supported: %s has no field %s", class->name, name);
    return field->address;
}
