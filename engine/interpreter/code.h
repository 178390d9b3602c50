/* A method's translation into ops, and the way back from an op to the bytecode's own state. */
#pragma once

#include "engine/interpreter/op.h"

/* What is known of one instruction. */
typedef struct {
    uint32_t op;          /* where to go on from just before it, or NO_OP in the middle of an op */
    uint16_t depth;       /* of the operand stack */
    uint16_t steps_ahead; /* bytecodes from here to the end of the superblock, this one included */
} Place;

enum {
    NO_OP = INT32_MAX
};

/* A value that the bytecode has pushed, but that the ops read from where it came from. */
typedef struct {
    uint32_t op; /* the op before which this is so */
    uint16_t slot, source;
    bool is_constant;
    Slot constant;
} Pending;

/* Until the profile has seen a block, its first op is replaced by a probe, which leaves the ops so
 * that the block is recorded. After that the profile costs nothing. */
typedef struct {
    uint32_t pc, op;
    Op original;
} Probe;

typedef struct Code {
    Place *places; /* by pc */
    Op *ops;
    Pending *pendings; /* in order of op */
    uint32_t pending_count;
    Probe *probes; /* in order of pc */
    uint32_t probe_count;
    GList link; /* among all the translated methods; its data is the method */
} Code;

/* One more op lies before the first, to count calls while the JIT is on. There a call reaches it,
 * the counters and the first op without waiting for one cache miss after another. */
static inline Op *code_entry_op(const Code *code)
{
    return code->ops - 1;
}

/* Translates on first use. Valid until the observer is next called. */
const Code *method_code(Method *method);
/* Points method->entry at the quickest way in that there is now. */
void method_choose_entry(Method *method);

/* An op has 16 bits for a slot's number. A method that needs more runs one bytecode at a time in
 * step.c, which moves its locals, and its ops count slots from the operand stack. */
static inline bool method_has_huge_frame(const Method *method)
{
    return method->frame_slots > UINT16_MAX;
}

static inline Slot *frame_op_slots(const Frame *frame)
{
    return method_has_huge_frame(frame->method) ? frame_operands(frame) : frame->slots;
}

/* Whether entering and leaving it takes more than pushing and popping a frame. */
static inline bool method_is_guarded(const Method *method)
{
    return (method->access & ACC_SYNCHRONIZED) || method->hooks || method->allocates_for_system ||
           method->has_unpaired_monitors;
}

static inline bool is_watched(const Method *method, uint32_t pc)
{
    return observer.watches && observer.watches(method, pc);
}

/* Removes the probe of the block at `pc`, if it has one. */
void code_remove_probe(const Code *code, uint32_t pc);

/* Whether interpreter_forget_watches() with these arguments means this method. */
static inline bool method_is_affected(const Method *method, const Method *only, bool library)
{
    return only ? method == only : library || method->owner->is_user;
}

/* The op of the call at `pc`. */
static inline const Op *method_call_op(Method *method, uint32_t pc)
{
    const Code *code = method_code(method);
    return &code->ops[code->places[pc].op];
}

/* ops_object.c */
OP(op_call_unless_finalizable);

/* ops_observe.c */
OP(op_observe_field);
OP(op_observe_load);
OP(op_observe_store);
OP(op_observe_reference_store);
OP(op_observe_class_use);
OP(op_observe_call_static); /* in place of op_call_static */
OP(op_observe_lock);
OP(op_observe_unlock);
/* Follows a switch point. */
OP(op_leave_if_preempted);

/* translate.c */
void translate_method(Method *method, Code *code);
/* Ops for just this instruction, whose constant must be ready. They leave after it, and are valid
 * until the next call. */
const Op *translate_instruction(Method *method, const Instruction *instruction);
