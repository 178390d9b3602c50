/* System.arraycopy and java.lang.reflect.Array. */
#include "engine/memory_model/accesses.h"
#include "engine/model/observer.h"
#include "engine/natives/values.h"

#define ARRAY_STORE "java/lang/ArrayStoreException"

static const char *element_name(const Object *array)
{
    char kind = object_class(array)->element_kind;
    return kind == 'L' ? "object array" : kind_name(kind);
}

static Slot throw_not_an_array(const char *role, const Object *object)
{
    g_autofree char *name = class_dotted_name(object_class(object));
    return THROW(ARRAY_STORE, "arraycopy: %s type %s is not an array", role, name);
}

static Slot throw_bad_index(const char *role, int64_t index, const Object *array)
{
    return THROW(INDEX_OUT_OF_BOUNDS,
                 "arraycopy: %s index %" G_GINT64_FORMAT " out of bounds for %s[%d]", role, index,
                 element_name(array), array->length);
}

static Slot refuse_copy(const Object *from, int32_t start, const Object *to, int32_t place,
                        int32_t count)
{
    if (!from || !to)
        return THROW(NULL_POINTER, NULL);
    if (!object_class(from)->element_kind)
        return throw_not_an_array("source", from);
    if (!object_class(to)->element_kind)
        return throw_not_an_array("destination", to);
    if (object_class(from)->element_kind != object_class(to)->element_kind)
        return THROW(ARRAY_STORE, "arraycopy: type mismatch: can not copy %s[] into %s[]",
                     element_name(from), element_name(to));
    if (start < 0)
        return throw_bad_index("source", start, from);
    if (place < 0)
        return throw_bad_index("destination", place, to);
    if (count < 0)
        return THROW(INDEX_OUT_OF_BOUNDS, "arraycopy: length %d is negative", count);
    if (!array_holds(from, start, count))
        return throw_bad_index("last source", (int64_t)start + count, from);
    return throw_bad_index("last destination", (int64_t)place + count, to);
}

static Slot throw_element_mismatch(Class *from, Class *to)
{
    g_autofree char *from_name = class_dotted_name(from);
    g_autofree char *to_name = class_dotted_name(to);
    if (!class_is_subtype(to, from))
        return THROW(ARRAY_STORE, "arraycopy: type mismatch: can not copy %s[] into %s[]",
                     from_name, to_name);
    return THROW(ARRAY_STORE,
                 "arraycopy: element type mismatch: can not cast one of the elements of %s[] to "
                 "the type of the destination array, %s",
                 from_name, to_name);
}

static void report_copy(ArrayCopy copy, int32_t count)
{
    size_t size = (size_t)count << object_class(copy.from)->element_shift;
    access_native_read((Object *)copy.from, array_element(copy.from, copy.start), size);
    memory_model_note_write((Object *)copy.to, array_element(copy.to, copy.place), size);
}

static Slot array_copy(Slot *args)
{
    ArrayCopy copy = array_copy_of(args);
    if (!array_copy_is_valid(copy))
        return refuse_copy(copy.from, copy.start, copy.to, copy.place, copy.count);
    int32_t accepted = array_copy_accepted(copy);
    array_copy_first(copy, accepted);
    if (memory_model.is_observed)
        report_copy(copy, accepted);
    if (accepted == copy.count)
        return NO_VALUE;
    return throw_element_mismatch(object_class(copy.from)->component,
                                  object_class(copy.to)->component);
}

static Slot get_length(Slot *args)
{
    if (!args[0].ref)
        return THROW(NULL_POINTER, NULL);
    if (!object_class(args[0].ref)->element_kind)
        return THROW(ILLEGAL_ARGUMENT, "Argument is not an array");
    return int_slot(args[0].ref->length);
}

/* The element that an array and an index name, or NULL with an exception pending. */
static void *checked_element(Slot *args, bool must_be_primitive)
{
    TRY_NULL(get_length(args));
    if (must_be_primitive && object_class(args[0].ref)->element_kind == 'L')
        throw_new(ILLEGAL_ARGUMENT, "Argument is not an array of primitive type");
    else if (!array_holds(args[0].ref, args[1].i, 1))
        throw_new(INDEX_OUT_OF_BOUNDS, NULL);
    return exception_pending() ? NULL : array_element(args[0].ref, args[1].i);
}

static Slot get_boxed(Slot *args)
{
    const void *element = TRY(checked_element(args, false));
    char kind = object_class(args[0].ref)->element_kind;
    return ref_slot(value_to_object(value_load(element, kind), kind));
}

/* getInt, getLong and the rest differ only in their descriptor, so they share this function. */
static Slot get_primitive(Slot *args)
{
    const void *element = TRY(checked_element(args, true));
    char kind = object_class(args[0].ref)->element_kind;
    Slot value = value_load(element, kind);
    if (!value_widen(&value, kind, machine.thread->frame->method->result_kind))
        return THROW(ILLEGAL_ARGUMENT, "argument type mismatch");
    return value;
}

static Slot store_widened(Slot *args, Slot value, char kind)
{
    void *element = TRY(checked_element(args, true));
    char element_kind = object_class(args[0].ref)->element_kind;
    if (!value_widen(&value, kind, element_kind))
        return THROW(ILLEGAL_ARGUMENT, "argument type mismatch");
    value_store_primitive(element, element_kind, value);
    observer_note_write(args[0].ref, element, kind_size(element_kind));
    return NO_VALUE;
}

static Slot set_primitive(Slot *args)
{
    const char *last_parameter = descriptor_result(machine.thread->frame->method->descriptor) - 2;
    return store_widened(args, args[2], *last_parameter);
}

static Slot set_boxed(Slot *args)
{
    void *element = TRY(checked_element(args, false));
    const Class *class = object_class(args[0].ref);
    Object *value = args[2].ref;
    if (class->element_kind != 'L') {
        if (!value)
            return THROW(ILLEGAL_ARGUMENT, NULL);
        char kind = box_kind(object_class(value));
        return store_widened(args, kind ? box_value(value) : NO_VALUE, kind);
    }
    if (!array_accepts(args[0].ref, value))
        return THROW(ILLEGAL_ARGUMENT, "array element type mismatch");
    heap_store(element, value);
    observer_note_write(args[0].ref, element, heap_slot_size());
    return NO_VALUE;
}

/* The class of an array with that many more dimensions than its element. */
static Class *array_class_for(const Object *element, int32_t dimensions)
{
    if (!element) {
        throw_new(NULL_POINTER, NULL);
        return NULL;
    }
    Class *class = mirror_class(element);
    if (class->primitive_kind == 'V' ||
        strspn(class->name, "[") + dimensions > MAX_ARRAY_DIMENSIONS) {
        throw_new(ILLEGAL_ARGUMENT, NULL);
        return NULL;
    }
    while (class && dimensions-- > 0)
        class = class_array_of(class);
    return class;
}

static Slot new_array(Slot *args)
{
    return ref_slot(array_new(TRY(array_class_for(args[0].ref, 1)), args[1].i));
}

static Slot multi_new_array(Slot *args)
{
    if (!args[1].ref)
        return THROW(NULL_POINTER, NULL);
    int32_t dimensions = args[1].ref->length;
    Slot lengths[MAX_ARRAY_DIMENSIONS];
    if (dimensions == 0 || dimensions > MAX_ARRAY_DIMENSIONS)
        return THROW(ILLEGAL_ARGUMENT, NULL);
    for (int32_t i = 0; i < dimensions; i++)
        lengths[i] = int_slot(ELEMENTS(int32_t, args[1].ref)[i]);
    Class *class = TRY(array_class_for(args[0].ref, dimensions));
    return ref_slot(array_new_nested(class, lengths, dimensions));
}

/* clang-format off */
#define PRIMITIVE_ROWS(type, kind) \
    {"get" type "(LI)" kind, get_primitive}, {"set" type "(LI" kind ")V", set_primitive}
/* clang-format on */

const Native array_natives[] = {
    {"java/lang/System", NULL},
    {"arraycopy(LILII)V", array_copy},

    {"java/lang/reflect/Array", NULL},
    {"get(LI)L", get_boxed},
    {"getLength(L)I", get_length},
    {"multiNewArray(LL)L", multi_new_array},
    {"newArray(LI)L", new_array},
    {"set(LIL)V", set_boxed},
    PRIMITIVE_ROWS("Boolean", "Z"),
    PRIMITIVE_ROWS("Byte", "B"),
    PRIMITIVE_ROWS("Char", "C"),
    PRIMITIVE_ROWS("Short", "S"),
    PRIMITIVE_ROWS("Int", "I"),
    PRIMITIVE_ROWS("Long", "J"),
    PRIMITIVE_ROWS("Float", "F"),
    PRIMITIVE_ROWS("Double", "D"),
    {0},
};
