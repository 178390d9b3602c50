/* The interpreter does not run bytecode as it stands. A method is first translated into ops that
 * name frame slots, since the depth of the operand stack is known at every instruction:
 *
 *     iload_1; iload_2; iadd; istore_3     becomes     iadd  slot 3 <- slot 1, slot 2
 *
 * An op is a small function that ends by jumping to the next one. Ops do only the easy case. One
 * that would have to throw, resolve, collect or wait changes nothing and leaves for run.c, which
 * rebuilds the operand stack and executes that one bytecode on the slow path (step.c).
 *
 * The budget is the number of steps until the machine must next stop. It is charged in advance, a
 * superblock at a time: the straight-line code from some point up to the next goto, switch, call,
 * return or throw. So only a taken branch, a call and a return touch it. When it is too small for
 * the next superblock, run.c goes on by single bytecodes, so any step can be stopped at. */
#pragma once

#include "engine/classfile/instruction.h"
#include "engine/model/observer.h"
#include "engine/thread/scheduler.h"

/* Why the ops stopped. In each case machine.steps and the thread's frames are exact again. */
typedef enum {
    EXIT_BETWEEN,   /* between two bytecodes */
    EXIT_SLOW_PATH, /* before a bytecode that no op can do */
    EXIT_THROWN,    /* with an exception pending in the innermost frame */
    EXIT_FINISHED,  /* at the boundary frame: the call from C has returned */
} Exit;

/* The interpreter's whole state travels in these argument registers. */
#define OP_PARAMETERS const Op *op, Slot *slots, int64_t budget, Frame *frame
#define OP_ARGUMENTS op, slots, budget, frame
#define OP(name) Exit name(OP_PARAMETERS)
#define RUN(target) return (target)->handler(target, slots, budget, frame)
#define NEXT RUN(op + 1)
#define REQUIRE(condition)        \
    if (G_UNLIKELY(!(condition))) \
    return op_slow_path(OP_ARGUMENTS)

typedef Exit (*OpHandler)(OP_PARAMETERS);

struct Op {
    OpHandler handler;
    uint16_t pc;
    uint16_t result; /* a slot; for a branch or call, the pc at which execution goes on */
    uint16_t a, b;   /* the operands' slots */
    union {
        Slot value; /* a constant in place of `b`; a case's key */
        void *pointer;
        size_t number;
    };
    int32_t steps; /* to pay when a branch is taken, or a call returns */
    union {
        int32_t jump; /* in bytes, from this op */
        uint32_t class_id;
        uint32_t scope; /* of a call in machine code: see jit/code.h */
    };
};

/* The value of machine.steps at which the budget is used up. */
extern uint64_t step_limit;
/* The earlier of the profile's two timers: see profile.h. */
extern uint64_t next_profile_timer;

static inline int64_t budget_open(void)
{
    uint64_t end = MIN(MIN(observer.stop_at, next_profile_timer), scheduler_slice_end);
    step_limit = MAX(end, machine.steps);
    return (int64_t)(step_limit - machine.steps);
}

/* Before C code looks at the machine. */
static inline void budget_close(int64_t budget, Frame *frame)
{
    machine.steps = step_limit - budget;
    machine.thread->frame = frame;
}

/* How C code that expects to be returned to starts the ops. */
Exit ops_run(OP_PARAMETERS);

/* Leaves before the bytecode at `pc`, whose superblock has been charged to the budget. */
Exit op_leave_at(uint32_t pc, Slot *slots, int64_t budget, Frame *frame);
OP(op_leave);
OP(op_slow_path);

/* Stands for an op whose constant is not resolved yet, and turns into it when it is. */
OP(op_unlinked);
OP(op_unlinked_type_test);
/* `initialized` vouches for the class that the op needs. */
bool op_quicken(Op *op, Method *method, bool initialized);

/* By opcode. The second form takes a constant in place of its last operand. */
typedef OpHandler OpForms[2];
extern const OpForms math_ops[OPCODE_COUNT], branch_ops[OPCODE_COUNT];
/* lcmp to dcmpg, each together with an ifeq to ifle. */
extern const OpForms compare_branch_ops[5][6];
/* For the opcodes of arrays, types, allocation and monitors; NULL for any other. */
OpHandler op_for_object(uint8_t opcode);

/* What a math op gives for these operands, which must not make it throw. */
Slot math_evaluate(uint8_t opcode, Slot a, Slot b);

OP(op_new_local);
OP(op_move);
OP(op_move_two);
OP(op_constant);
OP(op_increment_goto);

/* By a field's kind. */
OpHandler op_for_field(uint8_t opcode, char kind);

OP(op_call_static);
OP(op_call_direct);
OP(op_call_virtual);
OP(op_call_interface);
/* The same, for a receiver that the profile knows. */
OP(op_call_not_overridden);
OP(op_call_virtual_profiled);
OP(op_call_interface_profiled);
OP(op_call_site);
OP(op_return);
/* The same, once the result is in place. */
OP(op_resume_caller);
OP(op_return_boolean);
OP(op_return_synchronized);

/* Enters the method of a frame that has just been pushed. */
OP(op_enter);
/* Entries for methods that cannot simply start at their first op. */
extern const Op entry_checked, entry_native, entry_intrinsic;
/* The call that a boundary frame is making. */
extern const Op boundary_call[2];

static inline bool constant_is_number(const ClassFile *file, uint16_t index)
{
    uint8_t tag = file->constants[index].tag;
    return tag >= CONSTANT_INTEGER && tag <= CONSTANT_DOUBLE;
}
