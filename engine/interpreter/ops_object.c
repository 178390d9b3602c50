/* Ops on fields, arrays, types and monitors. */
#include "engine/heap/heap.h"
#include "engine/heap/locals.h"
#include "engine/interpreter/code.h"
#include "engine/thread/stack_lock.h"

/* `op->number` is a field's offset, and `op->pointer` a static's address. A field or static is
 * stored from slot b; an element, from the slot in `op->result`. */
#define FIELD_CELL(type)               \
    Object *object = slots[op->a].ref; \
    REQUIRE(object);                   \
    type *cell = object_at(object, op->number)

#define STATIC_CELL(type) type *cell = op->pointer

#define ELEMENT_AT(type, place)                       \
    Object *array = slots[op->a].ref;                 \
    uint32_t index = slots[op->b].i;                  \
    REQUIRE(array &&index < (uint32_t)array->length); \
    type *cell = (place)

#define ELEMENT_CELL(type) ELEMENT_AT(type, &ELEMENTS(type, array)[index])
#define ELEMENT_SLOT(type) ELEMENT_AT(type, element_slot(array, index))

#define LOAD(name, CELL, type, make_slot)     \
    static OP(name)                           \
    {                                         \
        CELL(type);                           \
        slots[op->result] = make_slot(*cell); \
        NEXT;                                 \
    }

#define STORE(name, CELL, type, expression) \
    static OP(name)                         \
    {                                       \
        CELL(type);                         \
        *cell = (type)(expression);         \
        NEXT;                               \
    }

#define DEFINE_ACCESS(name, type, make_slot, member)               \
    LOAD(get_field_##name, FIELD_CELL, type, make_slot)            \
    LOAD(get_static_##name, STATIC_CELL, type, make_slot)          \
    LOAD(get_element_##name, ELEMENT_CELL, type, make_slot)        \
    STORE(put_field_##name, FIELD_CELL, type, slots[op->b].member) \
    STORE(put_static_##name, STATIC_CELL, type, slots[op->b].member)

DEFINE_ACCESS(byte, int8_t, int_slot, i)
DEFINE_ACCESS(char, uint16_t, int_slot, i)
DEFINE_ACCESS(short, int16_t, int_slot, i)
DEFINE_ACCESS(32, int32_t, int_slot, i)
DEFINE_ACCESS(64, int64_t, long_slot, j)

STORE(put_field_boolean, FIELD_CELL, int8_t, slots[op->b].i & 1)
STORE(put_static_boolean, STATIC_CELL, int8_t, slots[op->b].i & 1)
STORE(put_element_16, ELEMENT_CELL, int16_t, slots[op->result].i)
STORE(put_element_32, ELEMENT_CELL, int32_t, slots[op->result].i)
STORE(put_element_64, ELEMENT_CELL, int64_t, slots[op->result].j)

static OP(put_element_8)
{
    ELEMENT_CELL(int8_t);
    int8_t value = (int8_t)slots[op->result].i;
    *cell = (value & ~1) && object_class(array)->element_kind == 'Z' ? value & 1 : value;
    NEXT;
}

#define INLINE_OP(name) static inline __attribute__((always_inline)) OP(name)

#define LOAD_REFERENCE(name, CELL)                     \
    INLINE_OP(name)                                    \
    {                                                  \
        CELL(HeapSlot);                                \
        REQUIRE(!heap_load_is_slow(cell));             \
        slots[op->result] = ref_slot(heap_load(cell)); \
        NEXT;                                          \
    }

LOAD_REFERENCE(get_field_reference, FIELD_CELL)
LOAD_REFERENCE(get_static_reference, STATIC_CELL)
LOAD_REFERENCE(get_element_reference, ELEMENT_SLOT)

/* The ops that call C functions only now and then are split in two. The common half then needs no
 * stack frame. */
G_GNUC_NO_INLINE static Exit store_slowly(OP_PARAMETERS, HeapSlot *cell, Object *value)
{
    heap_store(cell, value);
    NEXT;
}

static inline __attribute__((always_inline)) Exit store_reference(OP_PARAMETERS, HeapSlot *cell,
                                                                  Object *value)
{
    if (heap_store_is_slow())
        return store_slowly(OP_ARGUMENTS, cell, value);
    heap_store(cell, value);
    NEXT;
}

INLINE_OP(put_field_reference)
{
    FIELD_CELL(HeapSlot);
    return store_reference(OP_ARGUMENTS, cell, slots[op->b].ref);
}

INLINE_OP(put_static_reference)
{
    return store_reference(OP_ARGUMENTS, op->pointer, slots[op->b].ref);
}

static inline bool is_plainly_instance(const Object *object, const Class *target)
{
    const Class *class = object_class(object);
    if (target->depth < DISPLAY_DEPTH)
        return class->display[target->depth] == target;
    return class->last_supertype == target || class == target;
}

G_GNUC_NO_INLINE static Exit put_element_searching(OP_PARAMETERS, HeapSlot *cell, Object *value)
{
    REQUIRE(class_is_subtype(object_class(value), object_class(slots[op->a].ref)->component));
    return store_reference(OP_ARGUMENTS, cell, value);
}

INLINE_OP(put_element_reference)
{
    ELEMENT_SLOT(HeapSlot);
    Object *value = slots[op->result].ref;
    if (value && !is_plainly_instance(value, object_class(array)->component))
        return put_element_searching(OP_ARGUMENTS, cell, value);
    return store_reference(OP_ARGUMENTS, cell, value);
}

/* Each op on references is compiled once for each encoding, and so never tests which is in use. */
typedef struct {
    OpHandler fields[4], get_element, put_element;
} ReferenceOps;

#define SPECIALISE(name, mode)                 \
    static OP(name##_##mode)                   \
    {                                          \
        ASSUME_ENCODING(ENCODING_##mode);      \
        return name##_reference(OP_ARGUMENTS); \
    }

#define DEFINE_REFERENCE_OPS(mode)                                                  \
    SPECIALISE(get_static, mode)                                                    \
    SPECIALISE(put_static, mode)                                                    \
    SPECIALISE(get_field, mode)                                                     \
    SPECIALISE(put_field, mode)                                                     \
    SPECIALISE(get_element, mode)                                                   \
    SPECIALISE(put_element, mode)                                                   \
    static const ReferenceOps reference_ops_##mode = {                              \
        {get_static_##mode, put_static_##mode, get_field_##mode, put_field_##mode}, \
        get_element_##mode,                                                         \
        put_element_##mode};

DEFINE_REFERENCE_OPS(ZERO_BASED)
DEFINE_REFERENCE_OPS(HEAP_BASED)
DEFINE_REFERENCE_OPS(WIDE)
DEFINE_REFERENCE_OPS(COLOURED)

static const ReferenceOps *const reference_ops[] = {
    [ENCODING_ZERO_BASED] = &reference_ops_ZERO_BASED,
    [ENCODING_HEAP_BASED] = &reference_ops_HEAP_BASED,
    [ENCODING_WIDE] = &reference_ops_WIDE,
    [ENCODING_COLOURED] = &reference_ops_COLOURED,
};

static OP(array_length)
{
    const Object *array = slots[op->a].ref;
    REQUIRE(array);
    slots[op->result] = int_slot(array->length);
    NEXT;
}

G_GNUC_NO_INLINE static OP(check_cast_searching)
{
    REQUIRE(class_is_subtype(object_class(slots[op->a].ref), op->pointer));
    slots[op->result] = slots[op->a];
    NEXT;
}

static OP(check_cast)
{
    Object *object = slots[op->a].ref;
    if (object && !is_plainly_instance(object, op->pointer))
        return check_cast_searching(OP_ARGUMENTS);
    slots[op->result].ref = object;
    NEXT;
}

G_GNUC_NO_INLINE static OP(instance_of_searching)
{
    slots[op->result] = int_slot(class_is_subtype(object_class(slots[op->a].ref), op->pointer));
    NEXT;
}

static OP(instance_of)
{
    const Object *object = slots[op->a].ref;
    const Class *target = op->pointer;
    bool is_instance = object && is_plainly_instance(object, target);
    if (!is_instance && object && target->depth == DISPLAY_DEPTH)
        return instance_of_searching(OP_ARGUMENTS);
    slots[op->result] = int_slot(is_instance);
    NEXT;
}

OP(op_unlinked)
{
    REQUIRE(op_quicken((Op *)op, frame->method, false));
    RUN(op);
}

/* Testing null resolves nothing. The result, null or false, is zero either way. */
OP(op_unlinked_type_test)
{
    if (slots[op->a].ref)
        return op_unlinked(OP_ARGUMENTS);
    slots[op->result] = NO_VALUE;
    NEXT;
}

/* A call of Object's constructor, where the slow path has to register some of the receivers. */
OP(op_call_unless_finalizable)
{
    const Object *receiver = slots[op->a].ref;
    REQUIRE(receiver && !object_class(receiver)->has_finalizer);
    return op_call_direct(OP_ARGUMENTS);
}

/* `op->b` tells whether the code is the user's. */
static inline AllocationWindow *window_for(const Op *op)
{
    return op->b ? &heap.program : machine.thread->window;
}

static OP(new_instance)
{
    Object *object = heap_try_allocate(window_for(op), op->class_id, op->number);
    REQUIRE(object);
    slots[op->result].ref = object;
    NEXT;
}

OP(op_new_local)
{
    slots[op->result].ref = local_object_new(op->pointer, frame);
    NEXT;
}

static OP(new_array)
{
    int32_t length = slots[op->a].i;
    REQUIRE(length >= 0);
    Object *array =
        heap_try_allocate(window_for(op), op->class_id, array_size(op->pointer, length));
    REQUIRE(array);
    array->length = length;
    array->mark = mark_with_own_array(array->mark, op->b);
    slots[op->result].ref = array;
    NEXT;
}

/* `op->b` is the first lock record's slot, and `op->steps` what is left of the superblock. */
static OP(enter_monitor)
{
    REQUIRE(slots[op->a].ref && stack_lock_try_enter((StackLock *)&slots[op->b], slots[op->a].ref,
                                                     step_limit - budget - op->steps));
    NEXT;
}

static OP(exit_monitor)
{
    REQUIRE(slots[op->a].ref && stack_lock_try_exit((StackLock *)&slots[op->b], slots[op->a].ref,
                                                    step_limit - budget - op->steps));
    NEXT;
}

static const OpHandler object_ops[OPCODE_COUNT] = {
    [OP_IALOAD] = get_element_32,      [OP_LALOAD] = get_element_64,
    [OP_FALOAD] = get_element_32,      [OP_DALOAD] = get_element_64,
    [OP_BALOAD] = get_element_byte,    [OP_CALOAD] = get_element_char,
    [OP_SALOAD] = get_element_short,   [OP_IASTORE] = put_element_32,
    [OP_LASTORE] = put_element_64,     [OP_FASTORE] = put_element_32,
    [OP_DASTORE] = put_element_64,     [OP_BASTORE] = put_element_8,
    [OP_CASTORE] = put_element_16,     [OP_SASTORE] = put_element_16,
    [OP_ARRAYLENGTH] = array_length,   [OP_CHECKCAST] = check_cast,
    [OP_INSTANCEOF] = instance_of,     [OP_NEW] = new_instance,
    [OP_NEWARRAY] = new_array,         [OP_ANEWARRAY] = new_array,
    [OP_MONITORENTER] = enter_monitor, [OP_MONITOREXIT] = exit_monitor,
};

OpHandler op_for_object(uint8_t opcode)
{
    const ReferenceOps *ops = reference_ops[reference_encoding.mode];
    return opcode == OP_AALOAD    ? ops->get_element
           : opcode == OP_AASTORE ? ops->put_element
                                  : object_ops[opcode];
}

OpHandler op_for_field(uint8_t opcode, char kind)
{
    /* In opcode order: getstatic, putstatic, getfield, putfield. */
#define ACCESS(get, put)                                                     \
    {                                                                        \
        get_static_##get, put_static_##put, get_field_##get, put_field_##put \
    }
    static const OpHandler by_kind['Z' + 1][4] = {
        ['Z'] = ACCESS(byte, boolean), ['B'] = ACCESS(byte, byte), ['C'] = ACCESS(char, char),
        ['S'] = ACCESS(short, short),  ['I'] = ACCESS(32, 32),     ['F'] = ACCESS(32, 32),
        ['J'] = ACCESS(64, 64),        ['D'] = ACCESS(64, 64),
    };
    const OpHandler *ops =
        kind == 'L' ? reference_ops[reference_encoding.mode]->fields : by_kind[(int)kind];
    return ops[opcode - OP_GETSTATIC];
}
