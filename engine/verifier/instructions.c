/* What each instruction demands of the types and does to them (JVMS 4.10.1.9). For most, the
 * opcode table says it all. */
#include "engine/verifier/checker.h"

#include "engine/classfile/flow.h"

#define BAD_OPERAND "Bad type on operand stack"

static void push_slot(Checker *checker, Type type)
{
    const MethodInfo *method = checker->method;
    if (checker->now->size == (uint32_t)method->max_locals + method->max_stack)
        reject(checker, "Operand stack overflow");
    checker->now->types[checker->now->size++] = type;
}

void push_type(Checker *checker, Type type)
{
    push_slot(checker, type);
    if (type_is_wide(type))
        push_slot(checker, second_half(type));
}

static Type pop_slot(Checker *checker, Type expected)
{
    if (checker->now->size == checker->method->max_locals)
        reject(checker, "Operand stack underflow");
    Type type = checker->now->types[--checker->now->size];
    if (!type_is_assignable(checker, type, expected))
        reject_type(checker, checker->now->size, expected, BAD_OPERAND);
    return type;
}

Type pop_type(Checker *checker, Type expected)
{
    if (type_is_wide(expected))
        pop_slot(checker, second_half(expected));
    return pop_slot(checker, expected);
}

static Type type_of_kind(char kind)
{
    return kind == 'L' ? plain_type(TYPE_ANY_REFERENCE) : type_of_descriptor(&kind);
}

static void pop_kinds(Checker *checker, const char *kinds)
{
    for (size_t i = strlen(kinds); i > 0; i--)
        pop_type(checker, type_of_kind(kinds[i - 1]));
}

static Type read_local(Checker *checker, uint32_t slot, Type expected)
{
    const Type *locals = checker->now->types;
    if (!type_is_assignable(checker, locals[slot], expected))
        reject_type(checker, slot, expected, "Bad local variable type");
    if (type_is_wide(expected) && !type_equals(locals[slot + 1], second_half(expected)))
        reject_type(checker, slot + 1, second_half(expected), "Bad local variable type");
    return locals[slot];
}

static void store_local(Checker *checker, uint32_t slot, char kind)
{
    Type *types = checker->now->types;
    uint32_t size = checker->now->size, end = slot + kind_slots(kind);
    bool is_address = kind == 'L' && size > checker->method->max_locals &&
                      types[size - 1].tag == TYPE_RETURN_ADDRESS;
    Type type = pop_type(checker, is_address ? types[size - 1] : type_of_kind(kind));
    /* Overwriting one half of a long or double spoils the other. */
    if (type_is_second_half(types[slot]))
        types[slot - 1] = plain_type(TYPE_TOP);
    if (type_is_wide(types[end - 1]))
        types[end] = plain_type(TYPE_TOP);
    types[slot] = type;
    if (type_is_wide(type))
        types[slot + 1] = second_half(type);
}

static void shuffle(Checker *checker, uint8_t opcode)
{
    Shuffle shuffle = opcode_shuffle(opcode);
    Type taken[4];
    for (int i = shuffle.taken - 1; i >= 0; i--) {
        taken[i] = pop_slot(checker, plain_type(TYPE_TOP));
        /* A `top` could be half of a long. */
        if (taken[i].tag == TYPE_TOP)
            reject(checker, BAD_OPERAND);
    }
    /* The stack is cut beneath what is taken, and beneath what moves. Neither may split a value. */
    int cuts[] = {shuffle.result[0] ? shuffle.result[0] - '0' : 0, 0};
    for (int i = 0; i < 2; i++)
        if (type_is_second_half(checker->now->types[checker->now->size + cuts[i]]))
            reject_type(checker, checker->now->size + cuts[i], plain_type(TYPE_TOP), BAD_OPERAND);
    for (const char *from = shuffle.result; *from; from++)
        push_slot(checker, taken[*from - '0']);
}

static Type constant_type(const ClassFile *file, uint16_t index)
{
    switch (constant_tag(file, index)) {
    case CONSTANT_STRING:
        return object_type(SYMBOL("java/lang/String"));
    case CONSTANT_CLASS:
        return object_type(SYMBOL("java/lang/Class"));
    case CONSTANT_METHOD_HANDLE:
        return object_type(SYMBOL("java/lang/invoke/MethodHandle"));
    case CONSTANT_METHOD_TYPE:
        return object_type(SYMBOL("java/lang/invoke/MethodType"));
    case CONSTANT_DYNAMIC:
        return type_of_descriptor(constant_member_descriptor(file, index));
    default:
        return type_of_kind(constant_kind(file, index));
    }
}

static Type primitive_array(char kind)
{
    return object_type(symbol_from_bytes((char[]){'[', kind}, 2));
}

/* `element` is 'L' for any reference, and 0 for anything at all. */
static Type pop_array(Checker *checker, uint8_t opcode, char element)
{
    Type array = pop_type(checker, plain_type(TYPE_ANY_REFERENCE));
    char found = type_is_array(array) ? array.name[1] : 0;
    found = found == '[' ? 'L' : found == 'Z' ? 'B' : found;
    if (array.tag != TYPE_NULL && (!found || (element && found != element)))
        reject_type(checker, checker->now->size,
                    element && element != 'L' ? primitive_array(element)
                                              : type_array_of(OBJECT_TYPE.name),
                    BAD_OPERAND " in %s", opcode_info[opcode].name);
    return array;
}

static void check_element_access(Checker *checker, uint8_t opcode)
{
    bool stores = opcode >= OP_IASTORE;
    char element = "IJFDLBCS"[opcode - (stores ? OP_IASTORE : OP_IALOAD)];
    if (stores)
        pop_type(checker, element == 'L' ? OBJECT_TYPE : type_of_kind(element));
    pop_kinds(checker, "I");
    Type array = pop_array(checker, opcode, element);
    if (!stores)
        push_type(checker, element != 'L'           ? type_of_kind(element)
                           : array.tag == TYPE_NULL ? array
                                                    : type_of_descriptor(array.name + 1));
}

static void check_return(Checker *checker, char kind)
{
    const char *result = descriptor_result(checker->method->descriptor);
    if (!kind) {
        if (*result != 'V')
            reject(checker, "Method expects a return value");
        if (checker->now->this_uninitialized && checker->method->name == SYMBOL("<init>"))
            reject(checker, "Constructor must call super() or this() before return");
        return;
    }
    Type type = pop_type(checker, type_of_kind(kind));
    if (*result == 'V')
        reject(checker, "Method does not expect a return value");
    if (!type_is_assignable(checker, type, type_of_descriptor(result)))
        reject_type(checker, checker->now->size, type_of_descriptor(result), "Bad return type");
}

/* A return address may be used only once. */
static void leave_subroutine(Checker *checker, uint16_t slot)
{
    Type *types = checker->now->types, address = types[slot];
    if (address.tag != TYPE_RETURN_ADDRESS)
        reject_type(checker, slot, plain_type(TYPE_RETURN_ADDRESS), "Bad local variable type");
    for (uint32_t i = 0; i < checker->now->size; i++)
        if (type_equals(types[i], address))
            types[i] = plain_type(TYPE_TOP);
    checker->reach(checker, address.pc, EDGE_FALLS);
}

/* Objects from one `new` share a type, so a constructor call on this one would also pass for
 * initialising an earlier one. No earlier one may stay usable. */
static void check_new(Checker *checker, uint32_t pc)
{
    Type made = {.tag = TYPE_UNINITIALIZED, .pc = pc};
    count_work(checker, checker->now->size);
    for (uint32_t i = 0; i < checker->now->size; i++) {
        if (!type_equals(checker->now->types[i], made))
            continue;
        if (i >= checker->method->max_locals)
            reject(checker, "Uninitialized object of this new instruction is still on the stack");
        checker->now->types[i] = plain_type(TYPE_TOP);
    }
    push_type(checker, made);
}

static Type named_type(const Checker *checker, const Instruction *instruction)
{
    return object_type(checker->file->constants[instruction->index].text);
}

/* Returns false if the opcode has no rule of its own. */
static bool apply_own_rule(Checker *checker, const Instruction *instruction)
{
    switch (instruction->general) {
    case OP_ACONST_NULL:
        push_type(checker, plain_type(TYPE_NULL));
        return true;
    case OP_LDC:
        push_type(checker, constant_type(checker->file, instruction->index));
        return true;
    case OP_IINC:
        read_local(checker, instruction->index, plain_type(TYPE_INT));
        return true;
    case OP_JSR:
        push_type(checker, (Type){.tag = TYPE_RETURN_ADDRESS, .pc = instruction->next});
        return true;
    case OP_RET:
        leave_subroutine(checker, instruction->index);
        return true;
    case OP_NEW:
        check_new(checker, instruction->pc);
        return true;
    case OP_NEWARRAY:
        pop_kinds(checker, "I");
        push_type(checker, primitive_array(kind_of_array_type(instruction->value)));
        return true;
    case OP_ANEWARRAY:
        pop_kinds(checker, "I");
        push_type(checker, type_array_of(named_type(checker, instruction).name));
        return true;
    case OP_MULTIANEWARRAY:
        for (int i = 0; i < instruction->value; i++)
            pop_kinds(checker, "I");
        push_type(checker, named_type(checker, instruction));
        return true;
    case OP_ARRAYLENGTH:
        pop_array(checker, OP_ARRAYLENGTH, 0);
        push_type(checker, plain_type(TYPE_INT));
        return true;
    case OP_ATHROW:
        pop_type(checker, object_type(SYMBOL("java/lang/Throwable")));
        return true;
    case OP_CHECKCAST:
    case OP_INSTANCEOF:
        pop_type(checker, OBJECT_TYPE);
        push_type(checker, instruction->opcode == OP_CHECKCAST ? named_type(checker, instruction)
                                                               : plain_type(TYPE_INT));
        return true;
    default:
        return false;
    }
}

static void apply_family_rule(Checker *checker, const Instruction *instruction)
{
    const OpcodeInfo *info = &opcode_info[instruction->opcode];
    switch (info->family) {
    case FAMILY_LOAD:
        push_type(checker, read_local(checker, instruction->index, type_of_kind(info->pushes[0])));
        break;
    case FAMILY_STORE:
        store_local(checker, instruction->index, info->pops[0]);
        break;
    case FAMILY_STACK:
        if (instruction->opcode != OP_NOP)
            shuffle(checker, instruction->opcode);
        break;
    case FAMILY_ARRAY:
        check_element_access(checker, instruction->opcode);
        break;
    case FAMILY_RETURN:
        check_return(checker, info->pops[0]);
        break;
    case FAMILY_FIELD:
        check_field_instruction(checker, instruction);
        break;
    case FAMILY_INVOKE:
        check_call(checker, instruction);
        break;
    default:
        pop_kinds(checker, info->pops);
        if (info->pushes[0])
            push_type(checker, type_of_kind(info->pushes[0]));
    }
}

void check_instruction(Checker *checker, const Instruction *instruction)
{
    checker->now->pc = instruction->pc;
    checker->size_before = checker->now->size;
    reach_handlers(checker);
    if (!apply_own_rule(checker, instruction))
        apply_family_rule(checker, instruction);
    for (int i = 0; i < instruction_target_count(instruction); i++)
        checker->reach(checker, instruction_target(checker->method->code, instruction, i),
                       EDGE_JUMPS);
}

static bool constant_suits(const ClassFile *file, const Instruction *instruction)
{
    ConstantTag tag = constant_tag(file, instruction->index);
    char kind = constant_kind(file, instruction->index);
    switch (instruction->opcode) {
    case OP_LDC:
    case OP_LDC_W:
        return kind && kind_slots(kind) == 1 && (tag != CONSTANT_CLASS || file->major >= JAVA_5);
    case OP_LDC2_W:
        return kind_slots(kind) == 2;
    case OP_INVOKEVIRTUAL:
        return tag == CONSTANT_METHOD;
    case OP_INVOKESPECIAL:
    case OP_INVOKESTATIC:
        return tag == CONSTANT_METHOD ||
               (tag == CONSTANT_INTERFACE_METHOD && file->major >= JAVA_8);
    case OP_INVOKEINTERFACE:
        return tag == CONSTANT_INTERFACE_METHOD;
    case OP_INVOKEDYNAMIC:
        return tag == CONSTANT_INVOKE_DYNAMIC;
    default:
        return tag == (opcode_info[instruction->opcode].family == FAMILY_FIELD ? CONSTANT_FIELD
                                                                               : CONSTANT_CLASS);
    }
}

static void check_call_operands(Checker *checker, const Instruction *instruction)
{
    const uint8_t *bytes = checker->method->code + instruction->pc;
    Symbol name = constant_member_name(checker->file, instruction->index);
    if (instruction->opcode == OP_INVOKEINTERFACE &&
        instruction->value != flow_stack_effect(checker->file, instruction).pops)
        reject(checker, "Inconsistent args count operand in invokeinterface");
    if (instruction->opcode == OP_INVOKEINTERFACE && bytes[4])
        reject(checker, "Fourth operand byte of invokeinterface must be zero");
    if (instruction->opcode == OP_INVOKEDYNAMIC && (bytes[3] || bytes[4]))
        reject(checker, "Third and fourth operand bytes of invokedynamic must be zero");
    if (name[0] == '<' && (instruction->opcode != OP_INVOKESPECIAL || name != SYMBOL("<init>")))
        reject(checker, "Illegal call to internal method");
}

static void check_constant_operand(Checker *checker, const Instruction *instruction)
{
    const ClassFile *file = checker->file;
    if (!constant_suits(file, instruction))
        reject(checker, "Illegal type at constant pool entry %u in class %s", instruction->index,
               file->name);
    if (opcode_info[instruction->opcode].family == FAMILY_INVOKE)
        check_call_operands(checker, instruction);
    if (constant_tag(file, instruction->index) != CONSTANT_CLASS)
        return;
    int dimensions = (int)strspn(file->constants[instruction->index].text, "[");
    if (instruction->opcode == OP_NEW && dimensions > 0)
        reject(checker, "Illegal new instruction");
    if (instruction->opcode == OP_ANEWARRAY && dimensions == MAX_ARRAY_DIMENSIONS)
        reject(checker, "Illegal anewarray instruction, array has more than 255 dimensions");
    if (instruction->opcode == OP_MULTIANEWARRAY &&
        (instruction->value == 0 || instruction->value > dimensions))
        reject(checker, "Illegal dimension in multianewarray instruction: %d", instruction->value);
}

static void check_switch_operands(Checker *checker, const Instruction *instruction)
{
    const uint8_t *code = checker->method->code;
    for (uint32_t at = instruction->pc + 1; at % 4 && checker->file->major < JAVA_7; at++)
        if (code[at])
            reject(checker, "Nonzero padding byte in lookupswitch or tableswitch");
    for (int32_t i = 0, previous = 0, key; i < instruction->value; i++, previous = key) {
        instruction_switch_case(code, instruction, i, &key);
        if (i > 0 && key <= previous)
            reject(checker, "Bad lookupswitch instruction");
    }
}

void check_operands(Checker *checker, const Instruction *instruction)
{
    const OpcodeInfo *info = &opcode_info[instruction->general];
    checker->now->pc = instruction->pc;
    checker->size_before = checker->now->size;
    if ((instruction->general == OP_JSR || instruction->general == OP_RET) && !checker->infers)
        reject(checker, "Bad instruction");
    switch (info->format) {
    case FORMAT_LOCAL:
    case FORMAT_IINC: {
        const char *kind = info->family == FAMILY_LOAD ? info->pushes : info->pops;
        if (instruction->index + kind_slots(*kind) > checker->method->max_locals)
            reject(checker, info->family == FAMILY_STORE ? "Local variable table overflow"
                                                         : "Illegal local variable number");
        break;
    }
    case FORMAT_CONSTANT_BYTE:
    case FORMAT_CONSTANT:
    case FORMAT_INTERFACE_CALL:
    case FORMAT_DYNAMIC_CALL:
    case FORMAT_DIMENSIONS:
        check_constant_operand(checker, instruction);
        break;
    case FORMAT_ARRAY_TYPE:
        if (!kind_of_array_type(instruction->value))
            reject(checker, "Illegal primitive array type");
        break;
    case FORMAT_TABLE_SWITCH:
    case FORMAT_LOOKUP_SWITCH:
        check_switch_operands(checker, instruction);
        break;
    default:
        break;
    }
}
