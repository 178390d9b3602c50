#include "engine/inspect/recent.h"

#include "engine/classfile/descriptor.h"
#include "engine/heap/heap.h"
#include "engine/inspect/accesses.h"
#include "engine/inspect/frames.h"
#include "engine/loader/loading.h"
#include "engine/thread/scheduler.h"

/* A value from a while ago. If it is a reference, a collection since then has made it stale. */
typedef struct {
    char kind; /* 0 for none */
    Slot value;
    int64_t id;
    uint32_t class_id;
} Remembered;

static struct {
    bool known;
    uint32_t method_id, thread_id;
    ptrdiff_t depth;
    Instruction instruction;
    uint64_t collections;
    Remembered inputs[UINT8_MAX + 1];
    int input_count;
    Remembered before; /* what a store replaces */
    char declared;     /* see declared_kind() */
} recent;

static Remembered remember(Slot value, char kind)
{
    Remembered remembered = {kind, value, 0, 0};
    if (kind_is_reference(kind) && value.ref) {
        remembered.id = object_id(value.ref);
        remembered.class_id = value.ref->class_id;
    }
    return remembered;
}

static Value recall(const Remembered *remembered)
{
    if (!remembered->kind)
        return (Value){.kind = VALUE_ABSENT};
    if (remembered->id && recent.collections != heap_collection_count())
        return inspect_past_reference(remembered->id, class_table[remembered->class_id]);
    return inspect_value(remembered->value, remembered->kind);
}

const Field *inspect_named_field(const Method *method, uint16_t constant)
{
    const Class *from = method->owner;
    if (from->resolved[constant].field)
        return from->resolved[constant].field;
    Symbol class_name = constant_member_class(from->file, constant);
    const Class *class =
        class_name == from->name ? from : class_find_loaded(from->loader, class_name);
    for (; class; class = class->super) {
        const Field *field = class_declared_field(class, constant_member_name(from->file, constant),
                                                  constant_member_descriptor(from->file, constant));
        if (field)
            return field;
    }
    return NULL;
}

const Slot *inspect_next_inputs(const Instruction *instruction)
{
    const Frame *frame = machine.thread->frame;
    int pops = flow_stack_effect(frame->method->owner->file, instruction).pops;
    return frame_operands(frame) + frame_kinds(machine.thread, frame).operand_count - pops;
}

static Remembered about_to_be_replaced(const Frame *frame, const Instruction *instruction,
                                       const Slot *inputs, const char *locals)
{
    uint8_t opcode = instruction->opcode;
    if (opcode == OP_IINC || opcode_info[opcode].family == FAMILY_STORE) {
        char kind = locals[instruction->index];
        if (kind != SLOT_UNUSABLE && kind != SLOT_SECOND_HALF)
            return remember(frame->slots[instruction->index], kind);
    } else if (opcode >= OP_IASTORE && opcode <= OP_SASTORE) {
        const Object *array = inputs[0].ref;
        if (array && (uint32_t)inputs[1].i < (uint32_t)array->length) {
            const Class *class = object_class(array);
            size_t offset = ARRAY_HEADER_SIZE + ((size_t)inputs[1].i << class->element_shift);
            return remember(value_get(object_at(array, offset), class->element_kind),
                            class->element_kind);
        }
    } else if (opcode == OP_PUTFIELD || opcode == OP_PUTSTATIC) {
        const Field *field = inspect_named_field(frame->method, instruction->index);
        const void *address = field ? field->address : NULL;
        if (field && opcode == OP_PUTFIELD && !(field->access & ACC_STATIC) && inputs[0].ref)
            address = object_at(inputs[0].ref, field->offset);
        if (address)
            return remember(value_get(address, field->kind), field->kind);
    }
    return (Remembered){0};
}

/* The operand stack holds a char or a boolean as an int. This is the type that the variable, field
 * or array element has, or 0 if the instruction touches none. */
static char declared_kind(const Frame *frame, const Instruction *instruction, const Slot *inputs)
{
    const Method *method = frame->method;
    uint8_t opcode = instruction->opcode, family = opcode_info[opcode].family;
    Symbol name, type;
    if (opcode == OP_CALOAD || opcode == OP_CASTORE || opcode == OP_BALOAD || opcode == OP_BASTORE)
        return inputs[0].ref ? object_class(inputs[0].ref)->element_kind : 0;
    if (family == FAMILY_FIELD)
        return constant_member_descriptor(method->owner->file, instruction->index)[0];
    if (opcode == OP_IRETURN)
        return method->result_kind;
    if ((family == FAMILY_LOAD || family == FAMILY_STORE) &&
        method_info_local(method->owner->file, method->info,
                          family == FAMILY_STORE ? instruction->next : instruction->pc,
                          instruction->index, &name, &type))
        return type[0];
    return 0;
}

/* Its initialiser may yet give a static field a value, before the store. */
static bool awaits_initialiser(const Method *method, const Instruction *store)
{
    const Field *field =
        store->opcode == OP_PUTSTATIC ? inspect_named_field(method, store->index) : NULL;
    return field && field->owner->state < CLASS_INITIALIZING;
}

Store inspect_next_store(const Instruction *instruction)
{
    const Frame *frame = machine.thread->frame;
    const Slot *inputs = inspect_next_inputs(instruction);
    FrameKinds kinds = frame_kinds(machine.thread, frame);
    Remembered before = about_to_be_replaced(frame, instruction, inputs, kinds.locals);
    if (instruction->opcode == OP_IINC)
        return (Store){'I',
                       {.i = (int32_t)((uint32_t)before.value.i + instruction->value)},
                       true,
                       before.value};

    uint32_t top = kinds.operand_count - 1;
    top -= kinds.operands[top] == SLOT_SECOND_HALF;
    char kind = kinds.operands[top], declared = declared_kind(frame, instruction, inputs);
    if (kind == SLOT_RETURN_ADDRESS)
        return (Store){0};
    return (Store){kind == 'I' && (declared == 'C' || declared == 'Z') ? declared : kind,
                   frame_operands(frame)[top],
                   kind_on_stack(before.kind) == kind &&
                       !awaits_initialiser(frame->method, instruction),
                   before.value};
}

static char as_declared(char kind)
{
    return kind == 'I' && (recent.declared == 'C' || recent.declared == 'Z') ? recent.declared
                                                                             : kind;
}

void recent_record(void)
{
    const Thread *thread = machine.thread;
    const Frame *frame = thread->frame;
    recent.known = true;
    recent.method_id = frame->method->id;
    recent.thread_id = thread->id;
    recent.depth = thread->stack_end - frame;
    recent.instruction = instruction_decode(frame->method->info->code, frame_pc(frame));
    recent.collections = heap_collection_count();

    FrameKinds kinds = frame_kinds(thread, frame);
    uint32_t first = kinds.operand_count -
                     flow_stack_effect(frame->method->owner->file, &recent.instruction).pops;
    recent.input_count = 0;
    for (uint32_t i = first; i < kinds.operand_count; i++)
        if (kinds.operands[i] != SLOT_SECOND_HALF)
            recent.inputs[recent.input_count++] =
                remember(frame_operands(frame)[i], kinds.operands[i]);
    accesses_record(&recent.instruction, frame_operands(frame) + first);
    recent.before = about_to_be_replaced(frame, &recent.instruction, frame_operands(frame) + first,
                                         kinds.locals);

    recent.declared = declared_kind(frame, &recent.instruction, frame_operands(frame) + first);
    recent.before.kind = as_declared(recent.before.kind);
    if (recent.input_count > 0 &&
        !flow_stack_effect(frame->method->owner->file, &recent.instruction).pushes) {
        Remembered *stored = &recent.inputs[recent.input_count - 1];
        stored->kind = as_declared(stored->kind);
    }
}

void recent_forget(void)
{
    recent.known = false;
}

bool recent_is_known(void)
{
    return recent.known;
}

uint32_t recent_constant(const Class *class)
{
    const Method *method = recent.known ? method_table[recent.method_id] : NULL;
    return method && method->owner == class && opcode_names_constant(recent.instruction.opcode)
               ? recent.instruction.index
               : 0;
}

/* The frame that ran it, unless that has returned. */
static const Frame *frame_now(const Thread *thread, const Method *method)
{
    if (!thread || opcode_info[recent.instruction.opcode].family == FAMILY_RETURN)
        return NULL;
    const Frame *frame = thread->stack_end - recent.depth;
    return frame >= thread->frame && frame->method == method ? frame : NULL;
}

static void put_local(Executed *record, const Method *method, const Frame *frame)
{
    const Instruction *instruction = &recent.instruction;
    bool stores = opcode_info[instruction->opcode].family == FAMILY_STORE;
    LocalAccess local = {0};
    local.slot = instruction->index;
    /* A variable's scope begins just after its first store. */
    uint32_t pc = stores ? instruction->next : instruction->pc;
    local.name = reply_keep(inspect_local_name(method, pc, instruction->index));
    if (inspect_is_temporary(method, pc, instruction->index))
        SET_FIELD(&local, temporary, true);
    local.before = recall(&recent.before);
    if (stores)
        local.value = recall(&recent.inputs[0]);
    else if (frame)
        local.value = inspect_value(frame->slots[instruction->index],
                                    instruction->opcode == OP_IINC
                                        ? 'I'
                                        : as_declared(opcode_info[instruction->opcode].pushes[0]));
    record->local = REPLY_COPY(local);
}

static void put_member(Executed *record, const ClassFile *file, const Instruction *instruction)
{
    MemberRecord member = {0};
    if (instruction->opcode != OP_INVOKEDYNAMIC)
        member.class = reply_keep(name_with_dots(constant_member_class(file, instruction->index)));
    member.name = constant_member_name(file, instruction->index);
    member.descriptor = constant_member_descriptor(file, instruction->index);
    record->member = REPLY_COPY(member);
}

static char *type_named_by(const ClassFile *file, const Instruction *instruction)
{
    if (instruction->opcode == OP_NEWARRAY)
        return g_strdup(kind_name(kind_of_array_type(instruction->value)));
    uint8_t format = opcode_info[instruction->opcode].format;
    if ((format != FORMAT_CONSTANT && format != FORMAT_DIMENSIONS) ||
        constant_tag(file, instruction->index) != CONSTANT_CLASS)
        return NULL;
    Symbol name = file->constants[instruction->index].text;
    return name[0] == '[' ? descriptor_to_source(name) : name_with_dots(name);
}

static const Frame *innermost_frame(const Thread *thread)
{
    FOR_EACH_FRAME(frame, thread)
        return frame;
    return NULL;
}

/* A frame that is still at the instruction is in the middle of it, unless it jumped to itself. */
static void put_outcome(Executed *record, const Thread *thread, const Method *method,
                        const Frame *frame)
{
    const Instruction *instruction = &recent.instruction;
    const OpcodeInfo *info = &opcode_info[instruction->opcode];
    uint32_t pc = frame ? frame_pc(frame) : 0;
    FrameKinds kinds = frame ? frame_kinds(thread, frame) : (FrameKinds){0};

    if (info->family == FAMILY_RETURN) {
        if (recent.input_count > 0)
            REPLY_ADD(record->outputs, recall(&recent.inputs[0]));
    } else if (frame && info->family == FAMILY_BRANCH) {
        bool is_conditional = info->flags == (OPCODE_CONTINUES | OPCODE_JUMPS);
        SET_FIELD(record, target, is_conditional ? instruction->target : pc);
        SET_FIELD(record, taken, !is_conditional || pc == instruction->target);
    } else if (frame && pc == instruction->next && info->flags & OPCODE_CONTINUES) {
        uint32_t pushes = flow_stack_effect(method->owner->file, instruction).pushes;
        for (uint32_t i = kinds.operand_count - MIN(pushes, kinds.operand_count);
             i < kinds.operand_count; i++)
            if (kinds.operands[i] != SLOT_SECOND_HALF)
                REPLY_ADD(record->outputs,
                          inspect_value(frame_operands(frame)[i], as_declared(kinds.operands[i])));
    } else if (frame && pc == instruction->pc) {
        const Frame *callee = frame - 1;
        while (callee >= thread->frame && !callee->method)
            callee--;
        if (callee >= thread->frame) {
            g_autofree char *class = inspect_class_name(callee->method->owner);
            record->entered = reply_keep(g_strconcat(class, ".", callee->method->name, NULL));
            SET_FIELD(record, private, callee->method->access & ACC_PRIVATE);
            FrameRecord innermost = {0};
            inspect_put_frame(&innermost, thread, innermost_frame(thread), false);
            record->innermost = REPLY_COPY(innermost);
        }
    } else if (thread && thread->frame < thread->stack_end && thread->frame->method) {
        /* It threw, and a handler is about to run with the exception as its only operand. */
        kinds = frame_kinds(thread, thread->frame);
        if (kinds.operand_count == 1 && kinds.operands[0] == 'L')
            record->threw = inspect_reference(frame_operands(thread->frame)->ref);
    }
}

const Executed *inspect_recent(void)
{
    const Method *method = recent.known ? method_table[recent.method_id] : NULL;
    if (!method)
        return NULL;
    const Instruction *instruction = &recent.instruction;
    uint8_t family = opcode_info[instruction->opcode].family;
    const Thread *thread = thread_by_id(recent.thread_id);
    const Frame *frame = frame_now(thread, method);

    Executed record = {0};
    record.running = inspect_method(method);
    record.pc = instruction->pc;
    record.line = method_line(method, instruction->pc);
    record.thread = recent.thread_id;
    record.opcode = opcode_info[instruction->opcode].name;
    for (int i = 0; i < recent.input_count; i++)
        REPLY_ADD(record.inputs, recall(&recent.inputs[i]));
    put_outcome(&record, thread, method, frame);

    if (family == FAMILY_LOAD || family == FAMILY_STORE || instruction->opcode == OP_IINC)
        put_local(&record, method, frame);
    else
        record.before = recall(&recent.before);
    if (family == FAMILY_FIELD || family == FAMILY_INVOKE)
        put_member(&record, method->owner->file, instruction);
    record.type = reply_keep(type_named_by(method->owner->file, instruction));
    return REPLY_COPY(record);
}
