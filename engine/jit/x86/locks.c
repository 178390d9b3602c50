/* Machine code for locks. The commonest case of thread/stack_lock.c is done on the spot: a frame's
 * first record, and an object that nobody else has locked. The rest is left to that file. */
#include "engine/jit/x86/generator.h"
#include "engine/thread/stack_lock.h"

static Slot try_lock(Slot *args)
{
    return int_slot(
        stack_lock_try_enter((StackLock *)args[1].ref, args[0].ref, machine_code_step()));
}

static Slot try_unlock(Slot *args)
{
    return int_slot(
        stack_lock_try_exit((StackLock *)args[1].ref, args[0].ref, machine_code_step()));
}

/* A member of the node's first lock record. */
#define RECORD(node, member) \
    at(SLOTS, (node)->number *(int64_t)sizeof(Slot) + (int64_t)offsetof(StackLock, member), 8)

static void ask_helper(Generator *g, const Stub *stub)
{
    const Node *node = stub->node;
    set_helper_argument(g, 0, node->inputs[0]);
    ASM(LEA, reg(RAX, 8), RECORD(node, displaced));
    ASM(MOV, global(&scratch.helper_arguments[1], 8), reg(RAX, 8));
    set_helper_step(g, node);
    call_helper(g, node->operation == IR_LOCK ? try_lock : try_unlock);
    ASM(TEST, reg(RAX, 4), reg(RAX, 4));
    JUMP(JNZ, stub->resume);
    JUMP(JMP, stub->failure);
}

static void jump_if_wanted(Generator *g, EventKind kind, CodeLabel target)
{
    ASM(TEST, global((const uint8_t *)&events.wanted + kind / 8, 1), imm((int8_t)(1 << kind % 8)));
    JUMP(JNZ, target);
}

/* As event_count_first_of(machine_code_step()) does it. */
static void count_event(Generator *g, const Node *node)
{
    ASM(MOV, reg(RAX, 8), global(&step_limit, 8));
    ASM(SUB, reg(RAX, 8), reg(BUDGET, 8));
    ASM(ADD, reg(RAX, 8), imm(1 - node->prepaid));
    ASM(MOV, global(&events.step, 8), reg(RAX, 8));
    ASM(MOV, global(&events.count, 8), imm(1));
}

/* The record lies beyond those in use, so it does no harm to fill it and then give up. */
static void lock(Generator *g, const Node *node, CodeLabel slow)
{
    Operand rax = reg(RAX, 8), rdi = reg(RDI, 8);
    ASM(MOV, rdi, global(&machine.thread, 8));
    ASM(MOV, rdi, MEMBER(RDI, Thread, locks));
    ASM(LEA, rax, RECORD(node, displaced));
    ASM(CMP, rdi, rax);
    JUMP(JNB, slow);
    ASM(MOV, RECORD(node, previous), rdi);

    move_value(g, in_register(RDI), node->inputs[0]);
    ASM(MOV, rax, rdi);
    ASM(SUB, rax, global(&local_objects, 8));
    ASM(CMP, rax, imm(LOCAL_OBJECTS_SIZE));
    JUMP(JB, slow);
    ASM(MOV, rax, MEMBER(RDI, Object, mark));
    ASM(MOV, RECORD(node, displaced), rax);
    ASM(AND, reg(RAX, 4), imm(MARK_FORWARDED));
    ASM(CMP, reg(RAX, 4), imm(MARK_UNLOCKED));
    JUMP(JNZ, slow);

    ASM(MOV, RECORD(node, object), rdi);
    ASM(LEA, rax, RECORD(node, displaced));
    ASM(MOV, MEMBER(RDI, Object, mark), rax);
    ASM(MOV, rdi, global(&machine.thread, 8));
    ASM(MOV, MEMBER(RDI, Thread, locks), rax);
}

static void unlock(Generator *g, const Node *node, CodeLabel slow)
{
    Operand rax = reg(RAX, 8), rdi = reg(RDI, 8);
    ASM(MOV, rdi, global(&machine.thread, 8));
    ASM(LEA, rax, RECORD(node, displaced));
    ASM(CMP, MEMBER(RDI, Thread, locks), rax);
    JUMP(JNZ, slow);
    move_value(g, in_register(RDI), node->inputs[0]);
    ASM(CMP, MEMBER(RDI, Object, mark), rax);
    JUMP(JNZ, slow);

    ASM(MOV, rax, RECORD(node, displaced));
    ASM(MOV, MEMBER(RDI, Object, mark), rax);
    ASM(MOV, rax, RECORD(node, previous));
    ASM(MOV, rdi, global(&machine.thread, 8));
    ASM(MOV, MEMBER(RDI, Thread, locks), rax);
}

void generate_lock_operation(Generator *g, const Node *node)
{
    bool enters = node->operation == IR_LOCK;
    Stub slow = stub_new(g, (Stub){.emit = ask_helper, .node = node, .failure = exit_for(g, node)});
    jump_if_wanted(g, enters ? EVENT_LOCK_ENTER : EVENT_LOCK_EXIT, slow.start);
    (enters ? lock : unlock)(g, node, slow.start);
    count_event(g, node);
    label_place(&g->assembler, slow.resume);
}
