/* Turning an op into its final form, once its constant has been resolved. This only looks, so when
 * it happens makes no difference to the run. */
#include "engine/classfile/descriptor.h"
#include "engine/interpreter/invoke.h"
#include "engine/interpreter/profile.h"
#include "engine/interpreter/step.h"
#include "engine/loader/calls.h"
#include "engine/loader/loading.h"
#include "engine/memory_model/synchronization.h"

static bool quicken_field(Op *op, const Method *method, const Instruction *instruction,
                          bool initialized)
{
    const Field *field = method->owner->resolved[instruction->index].field;
    if (!field || field_misuse(field, method, instruction->opcode) != FIELD_USE_ALLOWED)
        return false;
    if (!(field->access & ACC_STATIC))
        op->number = field->offset;
    else if (initialized || may_use(field->owner, method))
        op->pointer = field->address;
    else
        return false;
    op->handler = op_for_field(instruction->opcode, field->kind);
    return true;
}

static bool quicken_call(Op *op, const Method *method, const Instruction *invoke)
{
    Callee callee;
    if (!callee_find(method, invoke, &callee) || callee.check == RECEIVER_MUST_IMPLEMENT_CALLER)
        return false;
    op->pointer = callee.method;
    switch (callee.dispatch) {
    case DISPATCH_STATIC:
        if (!may_use(callee.method->owner, method))
            return false;
        op->handler =
            sync_class_matters(callee.method->owner) ? op_observe_call_static : op_call_static;
        break;
    case DISPATCH_DIRECT:
        op->handler = callee.check ? op_call_unless_finalizable : op_call_direct;
        break;
    case DISPATCH_VIRTUAL:
        if (tiers.is_on && !callee_is_open(&callee)) {
            op->handler = op_call_not_overridden;
            break;
        }
        op->handler = tiers.is_on ? op_call_virtual_profiled : op_call_virtual;
        op->number = callee.method->vtable_index;
        break;
    case DISPATCH_INTERFACE:
        op->handler = tiers.is_on ? op_call_interface_profiled : op_call_interface;
        op->number = selection_key(callee.named, callee.method);
        break;
    case DISPATCH_SITE:
        op->handler = op_call_site;
        op->b = invoke->opcode != OP_INVOKEDYNAMIC;
        op->pointer = (void *)callee.site;
        break;
    }
    return true;
}

static bool quicken_constant(Op *op, const Class *from, uint16_t index)
{
    const Resolved *entry = &from->resolved[index];
    if (!entry->any)
        return false;
    if (constant_kind(from->file, index) != 'L') {
        op->handler = op_constant;
        op->value = box_value(heap_slot_get(entry->object));
    } else if (from->file->constants[index].tag == CONSTANT_CLASS) {
        op->handler = op_constant; /* mirrors never move */
        op->value = ref_slot(entry->class->mirror);
    } else {
        op->handler = op_for_field(OP_GETSTATIC, 'L');
        op->pointer = entry->object;
    }
    return true;
}

Class *class_linked_by(const Method *method, const Instruction *instruction)
{
    Class *class = instruction->opcode == OP_NEWARRAY
                       ? class_primitive_if_made(kind_of_array_type(instruction->value))
                       : method->owner->resolved[instruction->index].class;
    if (class && (instruction->opcode == OP_NEWARRAY || instruction->opcode == OP_ANEWARRAY))
        return class->array;
    bool needs_care = class && instruction->opcode == OP_NEW &&
                      (!may_use(class, method) || class->has_finalizer ||
                       (class->access & (ACC_ABSTRACT | ACC_INTERFACE)));
    return needs_care ? NULL : class;
}

static bool quicken_class(Op *op, const Method *method, const Instruction *instruction)
{
    Class *class = class_linked_by(method, instruction);
    if (!class)
        return false;

    if ((op->pointer = method_local_site(method, instruction->pc))) {
        op->handler = op_new_local;
        return true;
    }
    op->pointer = class;
    if (instruction->opcode == OP_NEW)
        op->number = class->instance_size;
    op->class_id = class->id;
    op->b = method->owner->is_user;
    op->handler = op_for_object(instruction->opcode);
    return true;
}

bool op_quicken(Op *op, Method *method, bool initialized)
{
    Instruction instruction = instruction_decode(method->info->code, op->pc);
    switch (opcode_info[instruction.opcode].family) {
    case FAMILY_FIELD:
        return quicken_field(op, method, &instruction, initialized);
    case FAMILY_INVOKE:
        return quicken_call(op, method, &instruction);
    case FAMILY_CONSTANT:
        return quicken_constant(op, method->owner, instruction.index);
    default:
        return quicken_class(op, method, &instruction);
    }
}
