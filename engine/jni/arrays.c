/* JNI's functions for arrays and strings. */
#include "engine/heap/arrays.h"
#include "engine/heap/heap.h"
#include "engine/heap/strings.h"
#include "engine/jni/handlers.h"
#include "engine/loader/linking.h"
#include "engine/loader/loading.h"
#include "engine/model/observer.h"
#include "engine/model/text.h"
#include "engine/model/upcalls_exceptions.h"

static Object *array_operand(const JniRequest *request)
{
    Object *array = object_operand(request, 0);
    if (!object_class(array)->element_kind)
        call_fail("passed another object to a JNI function that needs an array");
    return array;
}

static Object *string_operand(const JniRequest *request)
{
    Object *string = object_operand(request, 0);
    if (object_class(string)->name != SYMBOL("java/lang/String"))
        call_fail("passed another object to a JNI function that needs a string");
    return string;
}

Slot handle_array_length(const JniRequest *request)
{
    return int_slot(array_operand(request)->length);
}

Slot handle_new_primitive_array(const JniRequest *request)
{
    Class *component = class_primitive(jni_family_kind(request->function, JNI_NewBooleanArray));
    return local_new(array_of(component, int_operand(request, 0)));
}

Slot handle_new_object_array(const JniRequest *request)
{
    Object *array = array_of(class_operand(request, 1), int_operand(request, 0));
    Object *element = nullable_operand(request, 2);
    for (int32_t i = 0; array && element && i < array->length; i++)
        heap_store(element_slot(array, i), element);
    return local_new(array);
}

/* NULL with an exception pending. */
static HeapSlot *element_operand(const JniRequest *request)
{
    const Object *array = array_operand(request);
    int32_t index = int_operand(request, 1);
    if (object_class(array)->element_kind != 'L')
        call_fail("passed primitives to a JNI function that needs an array of objects");
    if (range_fits(array->length, index, 1))
        return element_slot(array, index);
    throw_new("java/lang/ArrayIndexOutOfBoundsException", "Index %d out of bounds for length %d",
              index, array->length);
    return NULL;
}

Slot handle_get_element(const JniRequest *request)
{
    HeapSlot *cell = element_operand(request);
    return local_new(cell ? heap_load(cell) : NULL);
}

Slot handle_set_element(const JniRequest *request)
{
    HeapSlot *cell = element_operand(request);
    if (!cell)
        return NO_VALUE;
    Object *value = nullable_operand(request, 2);
    const Class *component = object_class(array_operand(request))->component;
    if (array_accepts(array_operand(request), value)) {
        heap_store(cell, value);
        observer_note_write(array_operand(request), cell, heap_slot_size());
    } else {
        g_autofree char *stored = class_dotted_name(object_class(value));
        g_autofree char *wanted = class_dotted_name(component);
        throw_new("java/lang/ArrayStoreException", "type mismatch: can not store %s to %s[%d]",
                  stored, wanted, int_operand(request, 1));
    }
    return NO_VALUE;
}

Slot handle_check_region(const JniRequest *request)
{
    int32_t length = array_operand(request)->length;
    int32_t start = int_operand(request, 1), count = int_operand(request, 2);
    if (count < 0)
        throw_new("java/lang/ArrayIndexOutOfBoundsException", "Length %d is negative", count);
    else if (!range_fits(length, start, count))
        throw_new("java/lang/ArrayIndexOutOfBoundsException",
                  "Array region %d..%" G_GINT64_FORMAT " out of bounds for length %d", start,
                  (int64_t)start + count, length);
    return int_slot(!exception_pending());
}

static void store_bytes(const JniRequest *request, size_t offset)
{
    Object *array = array_operand(request);
    const JniArgument *source = &request->operands[request->count - 1];
    if (object_class(array)->element_kind == 'L')
        call_fail("passed objects to a JNI function that needs an array of primitives");
    if (source->word > 0)
        memmove(ELEMENTS(uint8_t, array) + offset, source->bytes, source->word);
    observer_note_write(array, ELEMENTS(uint8_t, array) + offset, source->word);
}

Slot handle_store_region(const JniRequest *request)
{
    if (handle_check_region(request).i)
        store_bytes(request, elements_size(array_operand(request), int_operand(request, 1)));
    return NO_VALUE;
}

Slot handle_store_elements(const JniRequest *request)
{
    store_bytes(request, request->operands[1].word);
    return NO_VALUE;
}

Slot handle_new_string(const JniRequest *request)
{
    const JniArgument *chars = &request->operands[0];
    return local_new(string_from_utf16(chars->bytes, (int32_t)(chars->word / sizeof(uint16_t))));
}

Slot handle_new_string_utf(const JniRequest *request)
{
    const char *text = request->operands[0].bytes;
    return local_new(text ? string_new(text) : NULL);
}

Slot handle_string_length(const JniRequest *request)
{
    return int_slot(string_length(string_operand(request)));
}

Slot handle_string_utf_length(const JniRequest *request)
{
    g_autofree char *text = string_to_modified_utf8(string_operand(request));
    return long_slot((int64_t)strlen(text));
}

Slot handle_check_string_region(const JniRequest *request)
{
    if (!range_fits(string_length(string_operand(request)), int_operand(request, 1),
                    int_operand(request, 2)))
        throw_new("java/lang/StringIndexOutOfBoundsException", NULL);
    return int_slot(!exception_pending());
}
