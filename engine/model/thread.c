#include "engine/model/thread.h"

#include "engine/classfile/descriptor.h"
#include "engine/classfile/instruction.h"

static FrameKinds native_frame_kinds(const Method *method)
{
    static char kinds[UINT8_MAX + 3];
    char *next = kinds;
    if (!(method->access & ACC_STATIC))
        *next++ = 'L';
    for (const char *type = method->descriptor + 1; *type != ')'; type = descriptor_next(type)) {
        *next++ = kind_is_reference(*type) ? 'L' : strchr("JDF", *type) ? *type : 'I';
        if (kind_slots(*type) == 2)
            *next++ = SLOT_SECOND_HALF;
    }
    *next = '\0';
    return (FrameKinds){kinds, next, next - kinds, 0};
}

int call_argument_slots(const Method *caller, uint32_t pc)
{
    Instruction call = instruction_decode(caller->info->code, pc);
    return flow_call_effect(caller->owner->file, &call).pops;
}

FrameKinds frame_kinds(const Thread *thread, const Frame *frame)
{
    Method *method = frame->method;
    if (!method->info->code)
        return native_frame_kinds(method);

    uint32_t pc = frame_pc(frame), local_count = method->info->max_locals;
    const char *kinds =
        flow_slot_kinds(method_flow(method), pc, &frame->slots->bits, &frame_operands(frame)->bits);
    uint32_t operand_count = strlen(kinds + local_count);
    if (frame->op)
        operand_count -= call_argument_slots(method, pc);
    return (FrameKinds){kinds, kinds + local_count, local_count, operand_count};
}
