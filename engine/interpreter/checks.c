/* What an instruction needs before its op can run, and the exceptions for when that is lacking. */
#include "engine/classfile/descriptor.h"
#include "engine/heap/arrays.h"
#include "engine/interpreter/code.h"
#include "engine/interpreter/step.h"
#include "engine/loader/access.h"
#include "engine/loader/linking.h"
#include "engine/loader/resolution.h"
#include "engine/model/upcalls_calls.h"
#include "engine/model/upcalls_exceptions.h"

void throw_null_pointer(void)
{
    /* The library asks for the helpful message later, if anybody wants it. */
    throw_new("java/lang/NullPointerException", NULL);
}

static bool check_not_null(const Object *object)
{
    if (!object)
        throw_null_pointer();
    return object != NULL;
}

FieldMisuse field_misuse(const Field *field, const Method *method, uint8_t opcode)
{
    bool is_static = field->access & ACC_STATIC;
    if (is_static != (opcode == OP_GETSTATIC || opcode == OP_PUTSTATIC))
        return FIELD_USE_WRONG_KIND;
    if (!(field->access & ACC_FINAL) || opcode == OP_GETSTATIC || opcode == OP_GETFIELD)
        return FIELD_USE_ALLOWED;
    if (field->owner != method->owner)
        return FIELD_USE_FINAL_ELSEWHERE;
    bool in_initializer = method->name == (is_static ? SYMBOL("<clinit>") : SYMBOL("<init>"));
    return in_initializer || method->owner->file->major < 53 ? FIELD_USE_ALLOWED
                                                             : FIELD_USE_FINAL_LATER;
}

static void throw_field_misuse(FieldMisuse misuse, const Field *field, const Method *method)
{
    bool is_static = field->access & ACC_STATIC;
    g_autofree char *owner = class_dotted_name(field->owner);
    g_autofree char *user = class_dotted_name(method->owner);
    if (misuse == FIELD_USE_WRONG_KIND)
        throw_new("java/lang/IncompatibleClassChangeError", "Expected %s field %s.%s",
                  is_static ? "non-static" : "static", owner, field->name);
    else if (misuse == FIELD_USE_FINAL_ELSEWHERE)
        throw_new("java/lang/IllegalAccessError",
                  "Update to %s final field %s.%s attempted from a different class (%s) than the "
                  "field's declaring class",
                  is_static ? "static" : "non-static", owner, field->name, user);
    else
        throw_new("java/lang/IllegalAccessError",
                  "Update to %s final field %s.%s attempted from a different method (%s) than the "
                  "initializer method %s ",
                  is_static ? "static" : "non-static", owner, field->name, method->name,
                  is_static ? "<clinit>" : "<init>");
}

static const Object *field_holder(const Field *field, uint8_t opcode, const Slot *top)
{
    return top[-1 - (opcode == OP_PUTFIELD ? kind_slots(field->kind) : 0)].ref;
}

static bool check_field(Method *method, const Instruction *instruction, const Slot *top)
{
    const Field *field = resolve_field(method->owner, instruction->index);
    if (!field)
        return false;
    FieldMisuse misuse = field_misuse(field, method, instruction->opcode);
    if (misuse != FIELD_USE_ALLOWED) {
        throw_field_misuse(misuse, field, method);
        return false;
    }
    if (field->access & ACC_STATIC)
        return class_initialize(field->owner, opcode_info[instruction->opcode].name);
    return check_not_null(field_holder(field, instruction->opcode, top));
}

static const Slot *operands_of(uint8_t opcode, const Slot *top)
{
    for (const char *kind = opcode_info[opcode].pops; *kind; kind++)
        top -= kind_slots(*kind);
    return top;
}

static bool check_array(uint8_t opcode, const Slot *top)
{
    const Slot *operands = operands_of(opcode, top);
    const Object *array = operands[0].ref;
    if (!check_not_null(array) || opcode == OP_ARRAYLENGTH)
        return !exception_pending();

    if ((uint32_t)operands[1].i >= (uint32_t)array->length) {
        throw_new("java/lang/ArrayIndexOutOfBoundsException",
                  "Index %d out of bounds for length %d", operands[1].i, array->length);
        return false;
    }
    const Object *value = opcode == OP_AASTORE ? operands[2].ref : NULL;
    if (!array_accepts(array, value)) {
        g_autofree char *name = class_dotted_name(object_class(value));
        throw_new("java/lang/ArrayStoreException", "%s", name);
        return false;
    }
    return true;
}

static bool check_type_test(Class *from, const Instruction *instruction, const Slot *top)
{
    if (!top[-1].ref)
        return true;
    const Class *target = resolve_class(from, instruction->index);
    Class *class = object_class(top[-1].ref);
    if (!target || instruction->opcode == OP_INSTANCEOF || class_is_subtype(class, target))
        return target != NULL;

    g_autofree char *name = class_dotted_name(class);
    g_autofree char *target_name = class_dotted_name(target);
    g_autofree char *origins = class_describe_origin(class, target);
    throw_new("java/lang/ClassCastException", "class %s cannot be cast to class %s (%s)", name,
              target_name, origins);
    return false;
}

static bool divides_by_zero(uint8_t opcode, const Slot *top)
{
    return ((opcode == OP_IDIV || opcode == OP_IREM) && top[-1].i == 0) ||
           ((opcode == OP_LDIV || opcode == OP_LREM) && top[-2].j == 0);
}

static bool check_divisor(uint8_t opcode, const Slot *top)
{
    bool is_zero = divides_by_zero(opcode, top);
    if (is_zero)
        throw_new("java/lang/ArithmeticException", "/ by zero");
    return !is_zero;
}

bool instruction_check(Method *method, const Instruction *instruction, const Slot *top)
{
    Class *from = method->owner;
    switch (opcode_info[instruction->opcode].family) {
    case FAMILY_CONSTANT:
        return instruction->general != OP_LDC ||
               constant_is_number(from->file, instruction->index) ||
               from->resolved[instruction->index].any || resolve_object(from, instruction->index) ||
               !exception_pending();
    case FAMILY_FIELD:
        return check_field(method, instruction, top);
    case FAMILY_ARRAY:
        return check_array(instruction->opcode, top);
    case FAMILY_OBJECT:
        return check_type_test(from, instruction, top);
    case FAMILY_MATH:
        return check_divisor(instruction->opcode, top);
    case FAMILY_THROW:
    case FAMILY_MONITOR:
        return check_not_null(top[-1].ref);
    default:
        return true;
    }
}

static bool field_needs_runtime(const Method *method, const Instruction *instruction,
                                const Slot *top)
{
    const Field *field = method->owner->resolved[instruction->index].field;
    if (!field || field_misuse(field, method, instruction->opcode) != FIELD_USE_ALLOWED)
        return true;
    return field->access & ACC_STATIC ? field->owner->state != CLASS_INITIALIZED
                                      : !field_holder(field, instruction->opcode, top);
}

static bool array_needs_runtime(uint8_t opcode, const Slot *top)
{
    if (opcode == OP_NEWARRAY || opcode == OP_ANEWARRAY || opcode == OP_MULTIANEWARRAY)
        return true;
    const Slot *operands = operands_of(opcode, top);
    const Object *array = operands[0].ref;
    if (!array || opcode == OP_ARRAYLENGTH)
        return !array;
    return (uint32_t)operands[1].i >= (uint32_t)array->length ||
           (opcode == OP_AASTORE && !array_accepts(array, operands[2].ref));
}

static bool may_jump_back(const uint8_t *code, const Instruction *instruction)
{
    for (int i = 0; i < instruction_target_count(instruction); i++)
        if (instruction_target(code, instruction, i) <= instruction->pc)
            return true;
    return instruction->opcode == OP_RET;
}

bool frame_is_at_poll(const Frame *frame)
{
    Method *method = frame->method;
    Instruction next = instruction_decode(method->info->code, frame->pc);
    const Slot *top = frame_operands(frame) + method_code(method)->places[frame->pc].depth;
    switch (opcode_info[next.opcode].family) {
    case FAMILY_LOAD ... FAMILY_COMPARISON:
        return divides_by_zero(next.opcode, top);
    case FAMILY_CONSTANT:
        return next.general == OP_LDC && !constant_is_number(method->owner->file, next.index);
    case FAMILY_BRANCH:
        return may_jump_back(method->info->code, &next);
    case FAMILY_FIELD:
        return field_needs_runtime(method, &next, top);
    case FAMILY_ARRAY:
        return array_needs_runtime(next.opcode, top);
    default:
        return true;
    }
}
