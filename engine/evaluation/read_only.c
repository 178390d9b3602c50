#include "engine/evaluation/read_only.h"

#include "engine/classfile/instruction.h"
#include "engine/evaluation/scratch.h"
#include "engine/heap/collection.h"
#include "engine/interpreter/op.h"
#include "engine/loader/members.h"
#include "engine/natives/natives.h"

/* A fork takes about as long as this many bytecodes do here. */
enum {
    MAX_BYTECODES = 50000,
    MAX_SLOTS = 4096,
    MAX_CALL_DEPTH = 200,
};

struct BoundExpression {
    ClassFile *file;
    const MethodInfo *evaluate;
    const Loader *loader;
    int slots[MAX_ARGUMENT_SLOTS];
};

/* A frame. The expression's own class is never loaded, so that has only a file. */
typedef struct {
    const ClassFile *file;
    const MethodInfo *method;
    const Loader *loader;
    const Class *class; /* or NULL */
    Slot *locals, *top;
    int depth;
} Activation;

static struct {
    Slot stack[MAX_SLOTS];
    int bytecodes_left;
    TypedValue result;
} run;

/* Binding */

BoundExpression *bound_expression_new(const CompiledExpression *code, const EvaluationScope *scope)
{
    const ClassBytes *first = LIST_AT(code->classes, 0);
    g_autoptr(BoundExpression) bound = g_new0(BoundExpression, 1);
    bound->loader = scope->class->loader;
    bound->file = first ? classfile_parse(first->bytes.items, first->bytes.count,
                                          &(ParseOptions){.newest_major = UINT16_MAX}, NULL)
                        : NULL;
    for (int i = 0; bound->file && i < bound->file->method_count; i++)
        if (bound->file->methods[i].name == SYMBOL("evaluate"))
            bound->evaluate = &bound->file->methods[i];
    if (!bound->evaluate)
        return NULL;
    const char *parameter = bound->evaluate->descriptor + 1;
    FOR_EACH_ITEM(name, code->locals) {
        const char *type;
        int slot = scope_local(scope, *name, &type);
        if (slot < 0 || kind_on_stack(*type) != kind_on_stack(*parameter))
            return NULL;
        bound->slots[name_index] = slot;
        parameter = descriptor_next(parameter);
    }
    return *parameter == ')' ? g_steal_pointer(&bound) : NULL;
}

void bound_expression_free(BoundExpression *expression)
{
    g_clear_pointer(&expression->file, classfile_free);
    g_free(expression);
}

/* Inside a collection, a reference may name an object's old copy. */
static Slot current(Slot value, char kind)
{
    return collection.is_active && kind_is_reference(kind) && !scratch_holds(value.ref)
               ? ref_slot(heap_current(value.ref))
               : value;
}

void bound_expression_arguments(const BoundExpression *expression, const Frame *frame, Slot *args)
{
    const int *slot = expression->slots;
    for (const char *type = expression->evaluate->descriptor + 1; *type != ')';
         type = descriptor_next(type)) {
        *args = current(frame->slots[*slot++], *type);
        args += kind_slots(*type);
    }
}

/* The operand stack and the constant pool */

static void push(Activation *frame, Slot value, char kind)
{
    *frame->top = current(value, kind);
    frame->top += kind_slots(kind);
}

static Slot pop(Activation *frame, char kind)
{
    return *(frame->top -= kind_slots(kind));
}

static void *already_resolved(const Activation *frame, uint16_t index)
{
    return frame->class ? frame->class->resolved[index].any : NULL;
}

static Class *find_class(const Activation *frame, uint16_t index)
{
    return already_resolved(frame, index)
               ?: scope_loaded_class(frame->loader, frame->file->constants[index].text);
}

/* A field or a method. */
static void *find_member(const Activation *frame, uint16_t index)
{
    const ClassFile *file = frame->file;
    if (already_resolved(frame, index))
        return already_resolved(frame, index);
    const Class *named = find_class(frame, file->constants[index].first);
    Symbol name = constant_member_name(file, index), type = constant_member_descriptor(file, index);
    return !named ? NULL
           : constant_tag(file, index) == CONSTANT_FIELD
               ? (void *)class_lookup_field(named, name, type)
               : class_lookup_method(named, name, type);
}

static bool is_usable(const Class *class)
{
    return class->state == CLASS_INITIALIZED || class->state == CLASS_INITIALIZING;
}

/* One function for each family of bytecodes */

static ReadOnlyOutcome push_object(Activation *frame, Object *object)
{
    push(frame, ref_slot(object), 'L');
    return object ? READ_ONLY_DONE : READ_ONLY_GAVE_UP;
}

static ReadOnlyOutcome load_constant(Activation *frame, const Instruction *instruction)
{
    if (instruction->general != OP_LDC) {
        char kind = *opcode_info[instruction->opcode].pushes;
        int32_t number = instruction->value;
        push(frame,
             kind == 'J'   ? long_slot(number)
             : kind == 'F' ? float_slot((float)number)
             : kind == 'D' ? double_slot(number)
                           : int_slot(number),
             kind);
        return READ_ONLY_DONE;
    }
    const Constant *constant = &frame->file->constants[instruction->index];
    switch (constant->tag) {
    case CONSTANT_INTEGER ... CONSTANT_DOUBLE:
        push(frame, (Slot){.bits = constant->bits}, constant_kind(frame->file, instruction->index));
        return READ_ONLY_DONE;
    case CONSTANT_STRING:
        return push_object(frame, collection.is_active ? NULL : scratch_literal(constant->text));
    case CONSTANT_CLASS: {
        const Class *class = find_class(frame, instruction->index);
        return push_object(frame, class ? class->mirror : NULL);
    }
    default:
        return READ_ONLY_GAVE_UP;
    }
}

static void shuffle(Activation *frame, uint8_t opcode)
{
    Shuffle shuffle = opcode == OP_NOP ? (Shuffle){0, ""} : opcode_shuffle(opcode);
    Slot taken[4];
    frame->top -= shuffle.taken;
    memcpy(taken, frame->top, shuffle.taken * sizeof(Slot));
    for (const char *which = shuffle.result; *which; which++)
        *frame->top++ = taken[*which - '0'];
}

static ReadOnlyOutcome calculate(Activation *frame, const Instruction *instruction)
{
    uint8_t opcode = instruction->opcode;
    const OpcodeInfo *info = &opcode_info[opcode];
    if (opcode == OP_IINC) {
        Slot *local = &frame->locals[instruction->index];
        *local = int_slot(local->i + instruction->value);
        return READ_ONLY_DONE;
    }
    Slot second = info->pops[1] ? pop(frame, info->pops[1]) : NO_VALUE;
    Slot first = pop(frame, info->pops[0]);
    if (info->flags & OPCODE_THROWS && (info->pops[0] == 'I' ? second.i : second.j) == 0)
        return READ_ONLY_THROWS;
    push(frame, math_evaluate(opcode, first, second), *info->pushes);
    return READ_ONLY_DONE;
}

static bool is_taken(Activation *frame, uint8_t opcode)
{
    const char *pops = opcode_info[opcode].pops;
    Slot second = pops[1] ? pop(frame, pops[1]) : NO_VALUE, first = pop(frame, pops[0]);
    if (pops[0] == 'L')
        return (first.ref == second.ref) == (opcode == OP_IF_ACMPEQ || opcode == OP_IFNULL);
    int32_t a = first.i, b = second.i;
    const bool answers[] = {a == b, a != b, (a < b), a >= b, (a > b), a <= b};
    return answers[(opcode - OP_IFEQ) % G_N_ELEMENTS(answers)];
}

static uint32_t branch(Activation *frame, const Instruction *instruction)
{
    if (!(opcode_info[instruction->opcode].flags & OPCODE_SWITCHES))
        return instruction->general == OP_GOTO || is_taken(frame, instruction->opcode)
                   ? instruction->target
                   : instruction->next;
    int32_t wanted = pop(frame, 'I').i, key;
    for (int32_t i = 0; i < instruction->value; i++) {
        uint32_t target = instruction_switch_case(frame->method->code, instruction, i, &key);
        if (key == wanted)
            return target;
    }
    return instruction->target;
}

static ReadOnlyOutcome store(Object *holder, void *address, char kind, Slot value)
{
    if (!scratch_holds(holder))
        return READ_ONLY_GAVE_UP;
    if (kind_is_reference(kind))
        heap_slot_set(address, value.ref);
    else
        value_store_primitive(address, kind, value);
    return READ_ONLY_DONE;
}

static ReadOnlyOutcome access_field(Activation *frame, const Instruction *instruction)
{
    const Field *field = find_member(frame, instruction->index);
    bool is_static = instruction->opcode == OP_GETSTATIC;
    if (!field || is_static != !!(field->access & ACC_STATIC) ||
        instruction->opcode == OP_PUTSTATIC || (is_static && !is_usable(field->owner)))
        return READ_ONLY_GAVE_UP;
    if (is_static) {
        push(frame, value_get(field->address, field->kind), field->kind);
        return READ_ONLY_DONE;
    }
    Slot value = instruction->opcode == OP_PUTFIELD ? pop(frame, field->kind) : NO_VALUE;
    Object *holder = pop(frame, 'L').ref;
    if (!holder)
        return READ_ONLY_THROWS;
    if (!class_is_subtype(object_class(holder), field->owner))
        return READ_ONLY_GAVE_UP;
    if (instruction->opcode == OP_PUTFIELD)
        return store(holder, object_at(holder, field->offset), field->kind, value);
    push(frame, value_get(object_at(holder, field->offset), field->kind), field->kind);
    return READ_ONLY_DONE;
}

static ReadOnlyOutcome new_array(Activation *frame, const Instruction *instruction)
{
    const Class *element = instruction->opcode == OP_NEWARRAY
                               ? class_primitive_if_made(kind_of_array_type(instruction->value))
                               : find_class(frame, instruction->index);
    int32_t length = pop(frame, 'I').i;
    return push_object(frame,
                       element && element->array ? scratch_new(element->array, length) : NULL);
}

static ReadOnlyOutcome access_array(Activation *frame, const Instruction *instruction)
{
    const OpcodeInfo *info = &opcode_info[instruction->opcode];
    if (opcode_info[instruction->opcode].format != FORMAT_NONE)
        return instruction->opcode == OP_MULTIANEWARRAY ? READ_ONLY_GAVE_UP
                                                        : new_array(frame, instruction);
    bool is_length = instruction->opcode == OP_ARRAYLENGTH, is_store = !*info->pushes;
    Slot value = is_store ? pop(frame, info->pops[2]) : NO_VALUE;
    int32_t index = is_length ? 0 : pop(frame, 'I').i;
    Object *array = pop(frame, 'L').ref;
    if (!array || (!is_length && (index < 0 || index >= array->length)))
        return READ_ONLY_THROWS;
    const Class *class = object_class(array);
    char kind = class->element_kind;
    if (!kind || (is_store && kind == 'L' && value.ref &&
                  !class_is_subtype(object_class(value.ref), class->component)))
        return READ_ONLY_GAVE_UP;
    void *address = ELEMENTS(uint8_t, array) + ((size_t)index << class->element_shift);
    if (is_store)
        return store(array, address, kind, value);
    push(frame, is_length ? int_slot(array->length) : value_get(address, kind),
         is_length ? 'I' : kind);
    return READ_ONLY_DONE;
}

static ReadOnlyOutcome use_class(Activation *frame, const Instruction *instruction)
{
    const Class *class = find_class(frame, instruction->index);
    if (instruction->opcode == OP_NEW)
        return push_object(frame, class && is_usable(class) ? scratch_new(class, 0) : NULL);
    Object *object = frame->top[-1].ref;
    /* A class that the JDK's loaders have not loaded has no instances. */
    bool is_known = class || (frame->loader->kind <= LOADER_APP &&
                              frame->file->constants[instruction->index].text[0] != '[');
    if (object && !is_known)
        return READ_ONLY_GAVE_UP;
    bool is_instance = object && class && class_is_subtype(object_class(object), class);
    if (instruction->opcode == OP_INSTANCEOF)
        frame->top[-1] = int_slot(is_instance);
    return instruction->opcode == OP_CHECKCAST && object && !is_instance ? READ_ONLY_THROWS
                                                                         : READ_ONLY_DONE;
}

/* The machine's own natives that only read their arguments, and never throw. */
static NativeFunction harmless_native(const Method *method)
{
    Symbol class = method->owner->name, name = method->name;
    bool is_harmless =
        class == SYMBOL("java/lang/Math") || class == SYMBOL("java/lang/Float") ||
        class == SYMBOL("java/lang/Double") ||
        (class == SYMBOL("java/lang/Object") && name == SYMBOL("getClass")) ||
        (class == SYMBOL("java/lang/StringLatin1") && !collection.is_active &&
         (name == SYMBOL("equals") || name == SYMBOL("compareTo") || name == SYMBOL("hashCode")));
    return is_harmless ? native_find(class, method->info) : NULL;
}

static ReadOnlyOutcome interpret(Activation frame);

/* The result takes the place of the arguments. */
static ReadOnlyOutcome call(const Activation *caller, const Method *method, Slot *args)
{
    const Class *class = method->owner;
    if (method->access & ACC_SYNCHRONIZED || class->state < CLASS_PREPARED || !method->info)
        return READ_ONLY_GAVE_UP;
    if (!(method->access & (ACC_NATIVE | ACC_ABSTRACT)))
        return interpret((Activation){class->file, method->info, class->loader, class, args, NULL,
                                      caller->depth + 1});
    NativeFunction native = harmless_native(method);
    if (native)
        *args = native(args);
    return native ? READ_ONLY_DONE : READ_ONLY_GAVE_UP;
}

static ReadOnlyOutcome invoke(Activation *frame, const Instruction *instruction)
{
    const ClassFile *file = frame->file;
    if (instruction->opcode == OP_INVOKEDYNAMIC)
        return READ_ONLY_GAVE_UP;
    if (!frame->class && constant_member_name(file, instruction->index) == SYMBOL("$result")) {
        char kind = constant_member_descriptor(file, instruction->index)[1];
        run.result = (TypedValue){pop(frame, kind), kind};
        return READ_ONLY_DONE;
    }
    Method *method = find_member(frame, instruction->index);
    bool is_static = instruction->opcode == OP_INVOKESTATIC;
    if (!method || is_static != !!(method->access & ACC_STATIC) ||
        (is_static && !is_usable(method->owner)) ||
        (method->access & ACC_NATIVE && method->access & ACC_VARARGS))
        return READ_ONLY_GAVE_UP;
    Slot *args = frame->top - method->argument_slots;
    if (!is_static && !args->ref)
        return READ_ONLY_THROWS;
    if (!is_static && !class_is_subtype(object_class(args->ref), method->owner))
        return READ_ONLY_GAVE_UP;
    if (!is_static && instruction->opcode != OP_INVOKESPECIAL && !(method->access & ACC_PRIVATE))
        method = class_try_select_method(object_class(args->ref), method);
    if (!method)
        return READ_ONLY_GAVE_UP;
    frame->top = args + kind_slots(method->result_kind);
    return call(frame, method, args);
}

static ReadOnlyOutcome execute(Activation *frame, const Instruction *instruction)
{
    const OpcodeInfo *info = &opcode_info[instruction->opcode];
    switch (info->family) {
    case FAMILY_CONSTANT:
        return load_constant(frame, instruction);
    case FAMILY_LOAD:
        push(frame, frame->locals[instruction->index], *info->pushes);
        return READ_ONLY_DONE;
    case FAMILY_STORE:
        frame->locals[instruction->index] = pop(frame, *info->pops);
        return READ_ONLY_DONE;
    case FAMILY_STACK:
        shuffle(frame, instruction->opcode);
        return READ_ONLY_DONE;
    case FAMILY_MATH:
    case FAMILY_CONVERSION:
    case FAMILY_COMPARISON:
        return calculate(frame, instruction);
    case FAMILY_FIELD:
        return access_field(frame, instruction);
    case FAMILY_ARRAY:
        return access_array(frame, instruction);
    case FAMILY_OBJECT:
        return use_class(frame, instruction);
    case FAMILY_INVOKE:
        return invoke(frame, instruction);
    default:
        return READ_ONLY_GAVE_UP;
    }
}

static ReadOnlyOutcome interpret(Activation frame)
{
    const MethodInfo *method = frame.method;
    frame.top = frame.locals + method->max_locals;
    if (frame.depth > MAX_CALL_DEPTH ||
        frame.locals - run.stack + method->max_locals + method->max_stack >= MAX_SLOTS)
        return READ_ONLY_GAVE_UP;
    for (uint32_t pc = 0; run.bytecodes_left-- > 0;) {
        Instruction instruction = instruction_decode(method->code, pc);
        const OpcodeInfo *info = &opcode_info[instruction.opcode];
        if (info->family == FAMILY_RETURN) {
            frame.locals[0] = *info->pops ? pop(&frame, *info->pops) : NO_VALUE;
            return READ_ONLY_DONE;
        }
        if (info->family == FAMILY_BRANCH && instruction.general != OP_JSR) {
            pc = branch(&frame, &instruction);
            continue;
        }
        ReadOnlyOutcome outcome = execute(&frame, &instruction);
        if (outcome != READ_ONLY_DONE)
            return method->handler_count > 0 ? READ_ONLY_GAVE_UP : outcome;
        pc = instruction.next;
    }
    return READ_ONLY_GAVE_UP;
}

ReadOnlyOutcome read_only_evaluate(const BoundExpression *expression, const Frame *frame,
                                   TypedValue *value)
{
    scratch_clear();
    run.bytecodes_left = MAX_BYTECODES;
    run.result = (TypedValue){NO_VALUE, 'V'};
    bound_expression_arguments(expression, frame, run.stack);
    ReadOnlyOutcome outcome = interpret((Activation){expression->file, expression->evaluate,
                                                     expression->loader, NULL, run.stack, NULL, 0});
    *value = run.result;
    return outcome;
}
