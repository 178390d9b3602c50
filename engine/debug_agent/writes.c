#include "engine/debug_agent/writes.h"

#include "engine/classfile/descriptor.h"
#include "engine/heap/heap.h"
#include "engine/inspect/recent.h"
#include "engine/inspect/values.h"
#include "engine/loader/loading.h"
#include "engine/natives/unsafe.h"

#define UNSAFE_PLACE "(Ljava/lang/Object;J"

static bool is_arraycopy(const ClassFile *file, const Instruction *call)
{
    return call->opcode == OP_INVOKESTATIC &&
           constant_member_name(file, call->index) == SYMBOL("arraycopy") &&
           constant_member_class(file, call->index) == SYMBOL("java/lang/System");
}

/* Unsafe's other ways to write all call these natives. */
static bool is_unsafe_write(const ClassFile *file, const Instruction *call)
{
    Symbol unsafe_name = SYMBOL("jdk/internal/misc/Unsafe");
    if (call->opcode != OP_INVOKEVIRTUAL || constant_member_class(file, call->index) != unsafe_name)
        return false;
    Symbol name = constant_member_name(file, call->index);
    Symbol descriptor = constant_member_descriptor(file, call->index);
    const Class *unsafe = class_find_loaded(bootstrap_loader(), unsafe_name);
    const Method *callee = class_declared_method(unsafe, name, descriptor);
    return callee && callee->access & ACC_NATIVE && g_str_has_prefix(descriptor, UNSAFE_PLACE) &&
           (g_str_has_prefix(name, "put") || g_str_has_prefix(name, "compareAnd"));
}

uint8_t array_store_opcode(const char *type)
{
    static const struct {
        const char *type;
        uint8_t opcode;
    } stores[] = {
        {"int[]", OP_IASTORE},    {"long[]", OP_LASTORE},  {"float[]", OP_FASTORE},
        {"double[]", OP_DASTORE}, {"byte[]", OP_BASTORE},  {"boolean[]", OP_BASTORE},
        {"char[]", OP_CASTORE},   {"short[]", OP_SASTORE},
    };
    for (size_t i = 0; type && i < G_N_ELEMENTS(stores); i++)
        if (g_str_equal(type, stores[i].type))
            return stores[i].opcode;
    return type ? OP_AASTORE : 0;
}

bool write_is_possible(const WriteTarget *target, const Method *method, uint32_t pc)
{
    const ClassFile *file = method->owner->file;
    Instruction instruction = instruction_decode(method->info->code, pc);
    uint8_t opcode = instruction.opcode;
    if (is_unsafe_write(file, &instruction))
        return true;
    if (!target->field)
        return (target->store ? opcode == target->store
                              : opcode >= OP_IASTORE && opcode <= OP_SASTORE) ||
               is_arraycopy(file, &instruction);
    return (opcode == OP_PUTFIELD || (opcode == OP_PUTSTATIC && !target->object)) &&
           constant_member_name(file, instruction.index) == target->field;
}

static bool is_holder(const WriteTarget *target, const Object *object)
{
    return object && (!target->object || object_id(object) == target->object);
}

static bool is_owner(const WriteTarget *target, const Field *field)
{
    return !target->class || (field && inspect_class_is_named(field->owner, target->class));
}

/* The target's offset in an object, as Unsafe counts it; -1 if the object does not hold it. */
static int64_t unsafe_offset(const WriteTarget *target, const Object *object)
{
    const Class *class = object_class(object);
    if (!target->field)
        return class->element_kind && is_holder(target, object)
                   ? ARRAY_HEADER_SIZE + (target->index << class->element_shift)
                   : -1;
    bool is_static = !target->object && class->name == SYMBOL("java/lang/Class");
    for (class = is_static ? mirror_class(object) : class; class; class = class->super) {
        const Field *field = class_declared_field(class, target->field, NULL);
        if (field && is_static == !!(field->access & ACC_STATIC) && is_owner(target, field))
            return is_holder(target, object) ? unsafe_field_offset(field) : -1;
    }
    return -1;
}

/* The inputs are Unsafe itself, an object, an offset in two slots, and one or two values. */
static bool unsafe_will_write(const WriteTarget *target, const ClassFile *file, uint16_t constant,
                              const Slot *inputs)
{
    Object *object = inputs[1].ref;
    int64_t offset = inputs[2].j;
    char kind = constant_member_descriptor(file, constant)[strlen(UNSAFE_PLACE)];
    int size = stored_size(kind);
    int64_t wanted = object ? unsafe_offset(target, object) : -1;
    if (wanted < offset || wanted >= offset + size)
        return false;
    if (g_str_has_prefix(constant_member_name(file, constant), "put"))
        return true;
    if (kind_is_reference(kind))
        return heap_peek(unsafe_address(object, offset)) == inputs[4].ref;
    Slot present = NO_VALUE;
    unsafe_read(&present, object, offset, size);
    return size == sizeof(int32_t) ? present.i == inputs[4].i : present.bits == inputs[4].bits;
}

bool write_covers(const WriteTarget *target, Object *holder, const void *start, size_t size)
{
    int64_t offset = unsafe_offset(target, holder);
    return offset >= 0 && (uintptr_t)unsafe_address(holder, offset) - (uintptr_t)start < size;
}

const void *write_target_address(const WriteTarget *target, const Object *holder, char *kind)
{
    if (!target->field) {
        if (!holder || (uint64_t)target->index >= (uint64_t)holder->length)
            return NULL;
        *kind = object_class(holder)->element_kind;
        return *kind ? object_at(holder, unsafe_offset(target, holder)) : NULL;
    }
    FOR_EACH_CLASS(class) {
        bool may_declare = holder ? class_is_subtype(object_class(holder), class) : !target->object;
        const Field *field = may_declare ? class_declared_field(class, target->field, NULL) : NULL;
        if (!field || !is_owner(target, field) || !holder != !!(field->access & ACC_STATIC))
            continue;
        *kind = field->kind;
        return holder ? object_at(holder, field->offset) : field->address;
    }
    return NULL;
}

bool write_hits(const WriteTarget *target, const Instruction *instruction, const Slot *inputs)
{
    const Method *method = machine.thread->frame->method;
    const ClassFile *file = method->owner->file;
    if (instruction->opcode == OP_INVOKEVIRTUAL)
        return unsafe_will_write(target, file, instruction->index, inputs);
    if (instruction->opcode == OP_INVOKESTATIC)
        return is_holder(target, inputs[2].ref) && target->index >= inputs[3].i &&
               target->index < (int64_t)inputs[3].i + inputs[4].i;
    if (!target->field)
        return inputs[1].i == target->index && is_holder(target, inputs[0].ref);
    return (instruction->opcode == OP_PUTSTATIC || is_holder(target, inputs[0].ref)) &&
           (is_owner(target, inspect_named_field(method, instruction->index)) ||
            constant_member_class(file, instruction->index) == target->class);
}

bool write_is_next(const WriteTarget *target)
{
    const Method *method = machine.thread->frame->method;
    uint32_t pc = frame_pc(machine.thread->frame);
    Instruction instruction = instruction_decode(method->info->code, pc);
    return write_is_possible(target, method, pc) &&
           write_hits(target, &instruction, inspect_next_inputs(&instruction));
}
