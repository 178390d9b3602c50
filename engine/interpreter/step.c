#include "engine/interpreter/step.h"

#include "engine/classfile/descriptor.h"
#include "engine/heap/collectors/load_barrier.h"
#include "engine/heap/heap.h"
#include "engine/heap/locals.h"
#include "engine/interpreter/frame_monitors.h"
#include "engine/interpreter/invoke.h"
#include "engine/interpreter/profile.h"
#include "engine/loader/linking.h"
#include "engine/loader/loading.h"
#include "engine/loader/resolution.h"
#include "engine/memory_model/synchronization.h"
#include "engine/model/upcalls_exceptions.h"

/* The class of what an instruction creates, ready for use. */
static Class *class_to_create(Class *from, const Instruction *instruction)
{
    if (instruction->opcode == OP_NEWARRAY)
        return class_array_of(class_primitive(kind_of_array_type(instruction->value)));
    Class *class = resolve_class(from, instruction->index);
    if (!class || instruction->opcode == OP_MULTIANEWARRAY)
        return class;
    if (instruction->opcode == OP_ANEWARRAY)
        return class_array_of(class);

    if (class->access & (ACC_ABSTRACT | ACC_INTERFACE)) {
        g_autofree char *name = class_dotted_name(class);
        throw_new("java/lang/InstantiationError", "%s", name);
        return NULL;
    }
    return class_initialize(class, "new") ? class : NULL;
}

static void mark_own_arrays(Object *array, int dimensions)
{
    array->mark = mark_with_own_array(array->mark, true);
    for (int32_t i = 0; dimensions > 1 && i < array->length; i++)
        mark_own_arrays(element_load(array, i), dimensions - 1);
}

static void step_create(const Frame *frame, const Instruction *instruction, Slot *top)
{
    LocalSite *site = method_local_site(frame->method, instruction->pc);
    if (site) {
        if (memory_model.is_observed)
            sync_class_used(site->class);
        top->ref = local_object_new(site, frame);
        return;
    }
    Class *from = frame->method->owner;
    Class *class = class_to_create(from, instruction);
    if (!class)
        return;
    AllocationWindow *window = from->is_user ? &heap.program : machine.thread->window;
    ALLOCATE_IN(*window);
    int dimensions = instruction->opcode == OP_MULTIANEWARRAY ? instruction->value
                                                              : instruction->opcode != OP_NEW;
    Slot *lengths = top - dimensions;
    Object *object = dimensions ? array_new_nested(class, lengths, dimensions) : object_new(class);
    if (object && dimensions && from->is_user)
        mark_own_arrays(object, dimensions);
    if (object)
        lengths[0].ref = object;
}

static Exit go_to(Frame *frame, uint32_t pc)
{
    if (exception_pending())
        return EXIT_THROWN;
    frame->pc = pc;
    return EXIT_BETWEEN;
}

/* False unless the instruction uses a local. */
static bool step_local(Frame *frame, const Instruction *instruction, Slot *top)
{
    const OpcodeInfo *info = &opcode_info[instruction->opcode];
    Slot *local = &frame->slots[instruction->index];
    if (info->family == FAMILY_LOAD)
        *top = *local;
    else if (info->family == FAMILY_STORE)
        *local = top[-kind_slots(*info->pops)];
    else if (instruction->opcode == OP_IINC)
        *local = math_evaluate(OP_IADD, *local, int_slot(instruction->value));
    else
        return false;
    return true;
}

/* The slot from which a checked instruction reads a reference, or NULL. */
static HeapSlot *slot_to_load(const Class *from, const Instruction *instruction, const Slot *top,
                              Object **holder)
{
    if (instruction->opcode == OP_AALOAD)
        return element_slot(*holder = top[-2].ref, top[-1].i);
    if (instruction->general == OP_LDC)
        return constant_kind(from->file, instruction->index) == 'L' &&
                       constant_tag(from->file, instruction->index) != CONSTANT_CLASS
                   ? from->resolved[instruction->index].object
                   : NULL;
    if (instruction->opcode != OP_GETFIELD && instruction->opcode != OP_GETSTATIC)
        return NULL;
    const Field *field = from->resolved[instruction->index].field;
    if (field->kind != 'L')
        return NULL;
    return instruction->opcode == OP_GETSTATIC ? field->address
                                               : field_slot(*holder = top[-1].ref, field->offset);
}

/* An op reads only a reference with a good colour. */
static void apply_load_barrier(const Class *from, const Instruction *instruction, const Slot *top)
{
    Object *holder = NULL;
    HeapSlot *cell = slot_to_load(from, instruction, top, &holder);
    if (cell && heap_load_is_slow(cell))
        load_barrier_heal_for_bytecode(cell, holder);
}

Exit step(Frame *frame)
{
    Method *method = frame->method;
    Instruction instruction = instruction_decode(method->info->code, frame->pc);
    Slot *top = frame_operands(frame) + method_code(method)->places[frame->pc].depth;
    machine.steps++;

    switch (instruction.general) {
    case OP_INVOKEVIRTUAL ... OP_INVOKEDYNAMIC:
        return step_invoke(frame, &instruction);
    case OP_IRETURN ... OP_RETURN:
        return step_return(frame, top);
    case OP_NEW:
    case OP_NEWARRAY:
    case OP_ANEWARRAY:
    case OP_MULTIANEWARRAY:
        step_create(frame, &instruction, top);
        return go_to(frame, instruction.next);
    case OP_JSR:
        *top = int_slot((int32_t)instruction.next);
        return go_to(frame, instruction.target);
    case OP_RET:
        return go_to(frame, frame->slots[instruction.index].i);
    default:
        if (!instruction_check(method, &instruction, top))
            return EXIT_THROWN;
    }

    if (references_are_coloured())
        apply_load_barrier(method->owner, &instruction, top);
    if (method_has_huge_frame(method) && step_local(frame, &instruction, top))
        return go_to(frame, instruction.next);

    switch (instruction.opcode) {
    case OP_ATHROW:
        machine.thread->exception = top[-1].ref;
        machine.thread->escaping = 0;
        return EXIT_THROWN;
    case OP_MONITORENTER:
        frame_enter_monitor(frame, top[-1].ref);
        return go_to(frame, instruction.next);
    case OP_MONITOREXIT:
        frame_exit_monitor(frame, top[-1].ref);
        return go_to(frame, instruction.next);
    default:
        /* With nothing in the budget, the ops leave wherever they would go next. */
        step_limit = machine.steps;
        const Op *op = translate_instruction(method, &instruction);
        return ops_run(op, frame_op_slots(frame), 0, frame);
    }
}
