#include "engine/jni/marshalling.h"

#include "engine/classfile/descriptor.h"
#include "engine/heap/heap.h"
#include "engine/jni/binding.h"
#include "engine/jni/handlers.h"
#include "engine/jni/references.h"
#include "engine/jni/table.h"
#include "engine/model/text.h"

/* How a library gives array elements back. */
enum {
    RELEASE_COMMIT = 1, /* store them, and keep the copy */
    RELEASE_ABORT = 2,  /* drop the copy unstored */
};

/* Asks for the function with the parameters in its row, and then `extra` if there is one. */
static Slot ask_with(JniFunction function, const uint64_t *words, const JniArgument *extra)
{
    JniRequest request = {.function = function};
    for (const char *letter = jni_parameters(function); *letter; letter++, words++)
        request.operands[request.count++] = *letter == 's'   ? text_operand((const char *)*words)
                                            : *letter == 'I' ? word_operand((uint32_t)*words)
                                                             : word_operand(*words);
    if (extra)
        request.operands[request.count++] = *extra;
    return call_ask(&request);
}

static Slot ask_with_bytes(JniFunction function, const uint64_t *words, const void *bytes,
                           size_t size)
{
    JniArgument extra = bytes_operand(bytes, size);
    return ask_with(function, words, &extra);
}

static size_t count_word(uint64_t word)
{
    return MAX((int32_t)word, 0);
}

static Slot pointer_slot(const void *pointer)
{
    return (Slot){.bits = (uintptr_t)pointer};
}

/* Returns a buffer, and tells a library that cares whether it is a copy. */
static Slot hand_over(void *buffer, uint64_t is_copy_address, bool is_copy)
{
    if (is_copy_address)
        *(uint8_t *)is_copy_address = is_copy;
    return pointer_slot(buffer);
}

Slot marshal_plain(JniFunction function, const uint64_t *words)
{
    return ask_with(function, words, NULL);
}

/* A method's arguments travel as one slot each, read from `list` or else from `array`. */
static Slot ask_call(JniFunction function, const uint64_t *words, va_list *list, const Slot *array)
{
    const Method *method = method_with_id(words[strlen(jni_parameters(function)) - 1]);
    Slot values[method->argument_slots + 1];
    size_t count = 0;
    for (const char *p = method->descriptor + 1; *p != ')'; p = descriptor_next(p), count++) {
        char kind = kind_is_reference(*p) ? 'J' : *p;
        Slot value = !list         ? array[count]
                     : kind == 'F' ? float_slot((float)va_arg(*list, double))
                     : kind == 'D' ? double_slot(va_arg(*list, double))
                     : kind == 'J' ? long_slot(va_arg(*list, int64_t))
                                   : int_slot(va_arg(*list, int));
        values[count] = jni_narrow(value, kind);
    }
    return ask_with_bytes(function, words, values, count * sizeof(Slot));
}

static void *after_parameters(JniFunction function, const uint64_t *words)
{
    return (void *)words[strlen(jni_parameters(function))];
}

Slot marshal_argument_list(JniFunction function, const uint64_t *words)
{
    va_list list;
    va_copy(list, *(va_list *)after_parameters(function, words));
    Slot result = ask_call(function, words, &list, NULL);
    va_end(list);
    return result;
}

Slot marshal_argument_array(JniFunction function, const uint64_t *words)
{
    return ask_call(function, words, NULL, after_parameters(function, words));
}

Slot marshal_define_class(JniFunction function, const uint64_t *words)
{
    return ask_with_bytes(function, words, (void *)words[2], count_word(words[3]));
}

/* Each method travels as its name, its descriptor and the address of its function. */
Slot marshal_register_natives(JniFunction function, const uint64_t *words)
{
    const struct {
        const char *name, *descriptor;
        void *function;
    } *methods = (void *)words[1];
    g_autoptr(GString) list = g_string_new(NULL);
    for (size_t i = 0; i < count_word(words[2]); i++) {
        g_string_append_printf(list, "%s%c%s%c", methods[i].name, 0, methods[i].descriptor, 0);
        g_string_append_len(list, (const char *)&methods[i].function, sizeof(void *));
    }
    return ask_with_bytes(function, words, list->str, list->len);
}

Slot marshal_get_java_vm(JniFunction function, const uint64_t *words)
{
    *(void **)words[0] = jni_vm();
    return marshal_plain(function, words);
}

Slot marshal_new_string(JniFunction function, const uint64_t *words)
{
    return ask_with_bytes(function, words, (void *)words[0],
                          count_word(words[1]) * sizeof(uint16_t));
}

static void copy_chars(uint16_t *to, uint64_t reference, int32_t start, int32_t count)
{
    const Object *string = reference_object(reference);
    for (int32_t i = 0; i < count; i++)
        to[i] = string_char_at(string, start + i);
}

Slot marshal_get_chars(JniFunction function, const uint64_t *words)
{
    int32_t length = marshal_plain(function, words).i;
    uint16_t *chars = g_new0(uint16_t, (size_t)length + 1);
    copy_chars(chars, words[0], 0, length);
    return hand_over(chars, words[1], true);
}

Slot marshal_get_utf(JniFunction function, const uint64_t *words)
{
    marshal_plain(function, words);
    return hand_over(string_to_modified_utf8(reference_object(words[0])), words[1], true);
}

Slot marshal_release_chars(JniFunction function, const uint64_t *words)
{
    g_free((void *)words[1]);
    return marshal_plain(function, words);
}

Slot marshal_get_chars_region(JniFunction function, const uint64_t *words)
{
    if (marshal_plain(function, words).i)
        copy_chars((uint16_t *)words[3], words[0], (int32_t)words[1], (int32_t)words[2]);
    return NO_VALUE;
}

Slot marshal_get_utf_region(JniFunction function, const uint64_t *words)
{
    char *to = (char *)words[3];
    if (!marshal_plain(function, words).i || !to)
        return NO_VALUE;
    /* Modified UTF-8 spends one sequence on each char. */
    g_autofree char *text = string_to_modified_utf8(reference_object(words[0]));
    const char *start = g_utf8_offset_to_pointer(text, (int32_t)words[1]);
    g_strlcpy(to, start, g_utf8_offset_to_pointer(start, (int32_t)words[2]) - start + 1);
    return NO_VALUE;
}

static void *copy_elements(const Object *array)
{
    size_t size = elements_size(array, array->length);
    return memcpy(g_malloc(size + 1), ELEMENTS(void, array), size);
}

/* Only the span that the library changed is logged and stored. */
static void store_elements(JniFunction function, uint64_t reference, const uint8_t *copy,
                           bool discards)
{
    const Object *array = reference_object(reference);
    const uint8_t *original = ELEMENTS(uint8_t, array);
    size_t start = 0, end = discards ? 0 : elements_size(array, array->length);
    while (end > start && copy[end - 1] == original[end - 1])
        end--;
    while (start < end && copy[start] == original[start])
        start++;
    ASK(function, word_operand(reference), word_operand(start),
        bytes_operand(copy + start, end - start));
}

/* HotSpot gives a critical region the array itself, and libraries rely on that. So all the regions
 * on one array share a copy, which is stored whatever the mode of its release. */
typedef struct {
    int64_t array_id;
    void *elements;
    int regions;
} CriticalCopy;

static GSList *critical_copies;

static CriticalCopy *find_critical_copy(const Object *array)
{
    for (GSList *link = critical_copies; link; link = link->next)
        if (((CriticalCopy *)link->data)->array_id == object_id(array))
            return link->data;
    return NULL;
}

static void *enter_critical_region(const Object *array)
{
    CriticalCopy *copy = find_critical_copy(array);
    if (!copy) {
        copy = g_new(CriticalCopy, 1);
        *copy = (CriticalCopy){object_id(array), copy_elements(array), 0};
        critical_copies = g_slist_prepend(critical_copies, copy);
    }
    copy->regions++;
    return copy->elements;
}

static void leave_critical_region(uint64_t reference)
{
    CriticalCopy *copy = find_critical_copy(reference_object(reference));
    if (!copy) /* a second release, as after RELEASE_COMMIT */
        return;
    store_elements(JNI_ReleasePrimitiveArrayCritical, reference, copy->elements, false);
    if (--copy->regions == 0) {
        critical_copies = g_slist_remove(critical_copies, copy);
        g_free(copy->elements);
        g_free(copy);
    }
}

Slot marshal_get_elements(JniFunction function, const uint64_t *words)
{
    marshal_plain(function, words);
    const Object *array = reference_object(words[0]);
    if (binding_lends_arrays(call_current()->frame->method))
        return hand_over(ELEMENTS(void, array), words[1], false);
    if (function == JNI_GetPrimitiveArrayCritical)
        return hand_over(enter_critical_region(array), words[1], false);
    return hand_over(copy_elements(array), words[1], true);
}

Slot marshal_release_elements(JniFunction function, const uint64_t *words)
{
    if (binding_lends_arrays(call_current()->frame->method))
        return NO_VALUE;
    if (function == JNI_ReleasePrimitiveArrayCritical) {
        leave_critical_region(words[0]);
        return NO_VALUE;
    }
    int32_t mode = (int32_t)words[2];
    store_elements(function, words[0], (void *)words[1], mode == RELEASE_ABORT);
    if (mode != RELEASE_COMMIT)
        g_free((void *)words[1]);
    return NO_VALUE;
}

Slot marshal_get_region(JniFunction function, const uint64_t *words)
{
    if (marshal_plain(function, words).i && count_word(words[2]) > 0) {
        const Object *array = reference_object(words[0]);
        memcpy((void *)words[3], ELEMENTS(uint8_t, array) + elements_size(array, (int32_t)words[1]),
               elements_size(array, (int32_t)words[2]));
    }
    return NO_VALUE;
}

Slot marshal_set_region(JniFunction function, const uint64_t *words)
{
    /* The library need not have the elements of a region that will be refused. */
    const Object *array = reference_object(words[0]);
    int32_t count = (int32_t)words[2];
    bool fits = range_fits(array->length, (int32_t)words[1], count);
    return ask_with_bytes(function, words, (void *)words[3],
                          fits ? elements_size(array, count) : 0);
}
