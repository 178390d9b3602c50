/* The rules for using fields and calling methods: arguments, constructors, protected members. */
#include "engine/verifier/checker.h"

typedef struct {
    Symbol class_name, name, descriptor;
} Member;

static Member member_at(const ClassFile *file, uint16_t index)
{
    bool is_dynamic = constant_tag(file, index) == CONSTANT_INVOKE_DYNAMIC;
    return (Member){is_dynamic ? NULL : constant_member_class(file, index),
                    constant_member_name(file, index), constant_member_descriptor(file, index)};
}

/* Its access flags, or -1 if the file does not declare it. */
static int declared_access(const ClassFile *file, Member member)
{
    for (int i = 0; i < file->field_count; i++)
        if (file->fields[i].name == member.name && file->fields[i].descriptor == member.descriptor)
            return file->fields[i].access;
    for (int i = 0; i < file->method_count; i++)
        if (file->methods[i].name == member.name &&
            file->methods[i].descriptor == member.descriptor)
            return file->methods[i].access;
    return -1;
}

/* Whether it is named through a superclass, and protected in another package. */
static bool is_protected(const Checker *checker, Member member)
{
    const Class *class = checker->class->super;
    while (class && class->file->name != member.class_name)
        class = class->super;
    for (; class; class = class->super) {
        int access = declared_access(class->file, member);
        if (access >= 0)
            return access & ACC_PROTECTED && class->package != checker->class->package;
    }
    return false;
}

/* Such a member may be used only on objects of the present class (JVMS 4.10.1.8). The receiver has
 * just been popped. */
static void check_protected(Checker *checker, Member member, Type receiver, const char *what)
{
    Type own = object_type(checker->file->name);
    if (type_equals(receiver, own) || !is_protected(checker, member))
        return;
    if (type_is_array(receiver) && member.name == SYMBOL("clone"))
        return;
    if (type_equals(receiver, OBJECT_TYPE) || !type_is_assignable(checker, receiver, own))
        reject_type(checker, checker->now->size, own, "Bad access to protected %s", what);
}

void check_field_instruction(Checker *checker, const Instruction *instruction)
{
    uint8_t opcode = instruction->opcode;
    Member field = member_at(checker->file, instruction->index);
    Type type = type_of_descriptor(field.descriptor);
    bool writes = opcode == OP_PUTFIELD || opcode == OP_PUTSTATIC;
    if (writes)
        pop_type(checker, type);
    if (opcode == OP_GETFIELD || opcode == OP_PUTFIELD) {
        if (field.class_name[0] == '[')
            reject(checker, "Expecting reference to class in class %s at constant pool index %u",
                   checker->file->name, instruction->index);
        /* A constructor may set its class's own fields before it calls super(). */
        const TypeState *now = checker->now;
        if (writes && now->size > checker->method->max_locals &&
            now->types[now->size - 1].tag == TYPE_UNINITIALIZED_THIS &&
            field.class_name == checker->file->name && declared_access(checker->file, field) >= 0)
            pop_type(checker, plain_type(TYPE_UNINITIALIZED_THIS));
        else
            check_protected(checker, field, pop_type(checker, object_type(field.class_name)),
                            writes ? "data in putfield" : "data in getfield");
    }
    if (!writes)
        push_type(checker, type);
}

static bool is_self_or_superclass(const Checker *checker, Symbol name)
{
    const ClassFile *file = checker->file;
    return name == file->name || name == file->constants[file->super_class].text;
}

static void check_construction(Checker *checker, Member constructor)
{
    Type uninitialized = pop_type(checker, plain_type(TYPE_ANY_REFERENCE));
    Type made = object_type(checker->file->name);
    if (uninitialized.tag == TYPE_UNINITIALIZED_THIS) {
        if (!is_self_or_superclass(checker, constructor.class_name))
            reject(checker, "Bad <init> method call");
    } else if (uninitialized.tag == TYPE_UNINITIALIZED) {
        Instruction creation = instruction_decode(checker->method->code, uninitialized.pc);
        made = object_type(constructor.class_name);
        if (constant_tag(checker->file, creation.index) != CONSTANT_CLASS ||
            checker->file->constants[creation.index].text != made.name)
            reject(checker, "Call to wrong <init> method");
        check_protected(checker, constructor, made, "<init> method");
    } else {
        reject(checker, "Bad operand type when invoking <init>");
    }
    count_work(checker, checker->now->size);
    for (uint32_t i = 0; i < checker->now->size; i++)
        if (type_equals(checker->now->types[i], uninitialized))
            checker->now->types[i] = made;
    /* If the constructor throws, the object is half made: a handler may take it for neither. */
    reach_handlers(checker);
    if (uninitialized.tag == TYPE_UNINITIALIZED_THIS)
        checker->now->this_uninitialized = false;
}

/* Up to JDK 24, HotSpot goes by the constant's tag alone. Object's class file tells the release. */
static bool names_interface(const Checker *checker, uint16_t index, Symbol owner)
{
    const Class *class = checker->class;
    bool is_superclass = false;
    while (class->super) {
        class = class->super;
        is_superclass |= class->file->name == owner;
    }
    return class->file->major >= JAVA_25
               ? !is_superclass
               : constant_tag(checker->file, index) == CONSTANT_INTERFACE_METHOD;
}

static void check_special_owner(Checker *checker, uint16_t index, Symbol owner)
{
    const ClassFile *file = checker->file;
    if (is_self_or_superclass(checker, owner))
        return;
    for (int i = 0; i < file->interface_count; i++)
        if (file->constants[file->interfaces[i]].text == owner)
            return;
    if (!type_is_assignable(checker, object_type(file->name), object_type(owner)))
        reject(checker,
               "Bad invokespecial instruction: current class isn't assignable to reference class.");
    if (names_interface(checker, index, owner))
        reject(checker, "Bad invokespecial instruction: interface method reference is in an "
                        "indirect superinterface.");
}

/* Pops this parameter and those after it, the last first. */
static void pop_arguments(Checker *checker, const char *parameter)
{
    if (*parameter == ')')
        return;
    pop_arguments(checker, descriptor_next(parameter));
    pop_type(checker, type_of_descriptor(parameter));
}

void check_call(Checker *checker, const Instruction *instruction)
{
    Member method = member_at(checker->file, instruction->index);
    if (descriptor_parameter_slots(method.descriptor) > MAX_ARGUMENT_SLOTS)
        reject(checker, "Signature %s has too many arguments", method.descriptor);
    pop_arguments(checker, method.descriptor + 1);
    if (method.name == SYMBOL("<init>")) {
        check_construction(checker, method);
    } else if (instruction->opcode == OP_INVOKESPECIAL) {
        check_special_owner(checker, instruction->index, method.class_name);
        pop_type(checker, object_type(checker->file->name));
    } else if (instruction->opcode == OP_INVOKEVIRTUAL) {
        check_protected(checker, method, pop_type(checker, object_type(method.class_name)),
                        "data in invokevirtual");
    } else if (instruction->opcode == OP_INVOKEINTERFACE) {
        pop_type(checker, object_type(method.class_name));
    }
    const char *result = descriptor_result(method.descriptor);
    if (*result != 'V')
        push_type(checker, type_of_descriptor(result));
}
