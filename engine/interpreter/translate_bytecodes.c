/* The ops for each instruction, and the operands that have not been pushed yet. */
#include "engine/classfile/descriptor.h"
#include "engine/interpreter/spin_loops.h"
#include "engine/interpreter/translator.h"
#include "engine/memory_model/library_rules.h"
#include "engine/memory_model/memory_model.h"

/* See ops_observe.c. */
static Op *emit_observer(Translator *t, OpHandler handler)
{
    Op *op = emit(t, handler);
    op->steps = t->is_boundary ? t->places[t->now.pc].steps_ahead - 1 : 0;
    return op;
}

/* The op that reports an instruction's access before it is made, or NULL. */
static OpHandler access_observer(uint8_t opcode)
{
    if (!memory_model.is_observed)
        return NULL;
    switch (opcode) {
    case OP_GETSTATIC ... OP_PUTFIELD:
        return op_observe_field;
    case OP_IALOAD ... OP_SALOAD:
        return op_observe_load;
    case OP_IASTORE ... OP_SASTORE:
        return opcode == OP_AASTORE ? op_observe_reference_store : op_observe_store;
    default:
        return NULL;
    }
}

/* It is given the slots of the op that follows it. */
static void emit_access_observer(Translator *t, uint16_t a, uint16_t b, uint16_t result)
{
    OpHandler handler = access_observer(t->now.opcode);
    if (!handler)
        return;
    Op *op = emit_observer(t, handler);
    op->class_id = element_role(t->method);
    op->a = a;
    op->b = t->now.opcode == OP_PUTSTATIC ? a : b;
    op->result = result;
}

bool access_is_observed(uint8_t opcode)
{
    return access_observer(opcode) != NULL;
}

static uint16_t slot_at(const Translator *t, uint32_t depth)
{
    return t->first_operand + depth;
}

static StackValue operand_at(const Translator *t, uint32_t depth)
{
    return depth < t->flushed ? (StackValue){.slot = slot_at(t, depth)}
                              : t->operands[depth - t->flushed];
}

/* Whether the operand at this depth, which is not flushed, is anywhere but in its own slot. */
static inline bool is_pending(const Translator *t, uint32_t depth)
{
    const StackValue *operand = &t->operands[depth - t->flushed];
    return operand->is_constant || (operand->slot != slot_at(t, depth) && operand->slot != NOWHERE);
}

static inline void emit_move(Translator *t, uint16_t to, StackValue from)
{
    Op *last = t->op_count > t->fixed_ops ? &t->ops[t->op_count - 1] : NULL;
    if (!from.is_constant && last && last->handler == op_move && last->result + 1 == to) {
        last->handler = op_move_two;
        last->b = from.slot;
        return;
    }
    Op *op = emit(t, from.is_constant ? op_constant : op_move);
    op->result = to;
    op->a = from.slot;
    op->value = from.constant;
}

static inline void materialize(Translator *t, uint32_t depth)
{
    StackValue *operand = &t->operands[depth - t->flushed];
    emit_move(t, slot_at(t, depth), *operand);
    *operand = (StackValue){.slot = slot_at(t, depth)};
}

void flush_below(Translator *t, uint32_t kept)
{
    for (uint32_t depth = t->flushed; depth + kept < t->depth; depth++)
        if (is_pending(t, depth))
            materialize(t, depth);
    if (kept == 0)
        t->flushed = t->depth;
}

static void before_writing(Translator *t, uint16_t local, uint32_t kept)
{
    for (uint32_t depth = t->flushed; depth + kept < t->depth; depth++)
        if (!operand_at(t, depth).is_constant && operand_at(t, depth).slot == local)
            materialize(t, depth);
}

static inline void push(Translator *t, StackValue operand, int slots)
{
    StackValue *top = &t->operands[t->depth - t->flushed];
    top[0] = operand;
    top[1] = (StackValue){.slot = NOWHERE};
    t->depth += slots;
}

static void drop(Translator *t, uint32_t slots)
{
    t->depth -= slots;
    t->flushed = MIN(t->flushed, t->depth);
}

/* Notes what op_slow_path() must push if the next op gives up. */
static inline void note_pending(Translator *t)
{
    for (uint32_t depth = t->flushed; t->is_boundary && depth < t->depth; depth++) {
        const StackValue *from = &t->operands[depth - t->flushed];
        if (is_pending(t, depth))
            *APPEND(t, pending) = (Pending){t->op_count, slot_at(t, depth), from->slot,
                                            from->is_constant, from->constant};
    }
}

/* Whether the next instruction, if its general form is in this range, can join the current op.
 * `depth` is the operand stack's between the two. */
static inline bool take_next(Translator *t, uint8_t first, uint8_t last, uint32_t depth,
                             Instruction *next)
{
    if (!t->is_boundary || t->is_boundary[t->next])
        return false;
    const OpcodeInfo *info = &opcode_info[t->bytecode[t->next]];
    if (info->general < first || info->general > last)
        return false;
    t->places[t->next].depth = depth;
    *next = instruction_decode(t->bytecode, t->next);
    t->next = next->next;
    t->falls_through = info->flags & OPCODE_CONTINUES;
    return true;
}

/* The slot in which an op finds this operand. */
static inline uint16_t operand_slot(Translator *t, uint32_t depth)
{
    if (depth < t->flushed)
        return slot_at(t, depth);
    if (t->operands[depth - t->flushed].is_constant)
        materialize(t, depth);
    return t->operands[depth - t->flushed].slot;
}

/* Emits an op that pops operands of these kinds into a, b and `result`, in that order. `forms[1]`,
 * if there is one, takes the last operand as a constant. Pushes `result_slots`. It is inlined, as
 * most callers' kinds are constants. */
G_ALWAYS_INLINE static inline Op *emit_operation(Translator *t, const OpHandler forms[2],
                                                 const char *pops, int result_slots)
{
    int count = !pops[0] ? 0 : !pops[1] ? 1 : !pops[2] ? 2 : 3;
    uint32_t third = t->depth - (count > 2 ? kind_slots(pops[2]) : 0);
    uint32_t second = third - (count > 1 ? kind_slots(pops[1]) : 0);
    uint32_t first = second - (count > 0 ? kind_slots(pops[0]) : 0);

    Op made = {.handler = forms[0], .pc = t->now.pc};
    if (count > 0)
        made.a = operand_slot(t, first);
    if (count == 2 && forms[1] && operand_at(t, second).is_constant) {
        made.handler = forms[1];
        made.value = operand_at(t, second).constant;
    } else if (count > 1) {
        made.b = operand_slot(t, second);
    }
    if (count > 2)
        made.result = operand_slot(t, third);

    Instruction store;
    bool is_stored =
        result_slots > 0 && take_next(t, OP_ISTORE, OP_ASTORE, first + result_slots, &store);
    if (is_stored)
        before_writing(t, store.index, t->depth - first);
    if (result_slots > 0)
        made.result = is_stored ? store.index : slot_at(t, first);
    if (G_UNLIKELY(memory_model.is_observed))
        emit_access_observer(t, made.a, made.b, made.result);
    if (opcode_info[t->now.opcode].flags & OPCODE_THROWS)
        note_pending(t);

    Op *op = APPEND(t, op);
    *op = made;
    drop(t, t->depth - first);
    if (result_slots > 0 && !is_stored)
        push(t, (StackValue){.slot = made.result}, result_slots);
    return op;
}

G_ALWAYS_INLINE static inline Op *emit_simple(Translator *t, OpHandler handler, const char *pops,
                                              int result_slots)
{
    return emit_operation(t, (OpForms){handler}, pops, result_slots);
}

/* `op->jump` is settled once all ops exist. `from` is the branch instruction's pc. */
static void aim(Translator *t, Op *op, uint32_t from, uint32_t target)
{
    /* A taken branch gets back what was charged for the rest of its superblock. */
    int32_t unused = t->is_boundary ? t->places[from].steps_ahead - 1 : 0;
    bool is_counted = t->profile && target <= from;
    op->result = target;
    op->steps = (is_counted ? 0 : t->places[target].steps_ahead) - unused;
    t->places[target].depth = t->depth;
    *APPEND(t, jump) = (Jump){op - t->ops, is_counted};
}

static void emit_branch(Translator *t, const OpHandler forms[2], const char *pops,
                        const Instruction *branch)
{
    bool against_zero = pops[1] == '\0';
    flush_below(t, kind_slots(pops[0]) * (against_zero ? 1 : 2));
    aim(t, emit_operation(t, against_zero ? (OpForms){forms[1]} : forms, pops, 0), branch->pc,
        branch->target);
}

static void translate_switch(Translator *t)
{
    flush_below(t, 1);
    emit_operation(t, branch_ops[t->now.opcode], "I", 0)->b = t->now.value;
    aim(t, emit(t, branch_ops[OP_GOTO][0]), t->now.pc, t->now.target);
    for (int32_t i = 0; i < t->now.value; i++) {
        Op *op = emit(t, branch_ops[OP_GOTO][0]);
        aim(t, op, t->now.pc, instruction_switch_case(t->bytecode, &t->now, i, &op->value.i));
    }
}

void translate_difficult(Translator *t)
{
    flush_below(t, 0);
    emit(t, op_slow_path);
    StackEffect effect = flow_stack_effect(t->file, &t->now);
    t->depth = t->flushed = t->depth - effect.pops + effect.pushes;
    /* What a subroutine leaves on the stack is not known here. */
    t->falls_through &= t->now.general != OP_JSR;
}

static void translate_branch(Translator *t)
{
    uint8_t general = t->now.general;
    if (general == OP_JSR || general == OP_RET) {
        translate_difficult(t);
    } else if (general == OP_TABLESWITCH || general == OP_LOOKUPSWITCH) {
        translate_switch(t);
    } else if (general == OP_GOTO) {
        flush_below(t, 0);
        aim(t, emit(t, branch_ops[OP_GOTO][0]), t->now.pc, t->now.target);
    } else {
        emit_branch(t, branch_ops[general], opcode_info[general].pops, &t->now);
    }
}

/* lcmp and its kin, if a branch tests the result at once. */
static bool translate_comparing_branch(Translator *t)
{
    const char *pops = opcode_info[t->now.opcode].pops;
    Instruction branch;
    if (!take_next(t, OP_IFEQ, OP_IFLE, t->depth - 2 * kind_slots(*pops) + 1, &branch))
        return false;
    emit_branch(t, compare_branch_ops[t->now.opcode - OP_LCMP][branch.opcode - OP_IFEQ], pops,
                &branch);
    return true;
}

static void translate_increment(Translator *t)
{
    Instruction jump;
    bool jumps = take_next(t, OP_GOTO, OP_GOTO, t->depth, &jump);
    if (jumps)
        flush_below(t, 0);
    before_writing(t, t->now.index, 0);
    Op *op = emit(t, jumps ? op_increment_goto : math_ops[OP_IADD][1]);
    op->a = op->result = t->now.index;
    op->value = int_slot(t->now.value);
    if (jumps)
        aim(t, op, jump.pc, jump.target);
}

static void translate_constant(Translator *t)
{
    const Instruction *now = &t->now;
    char kind = now->general == OP_LDC ? constant_kind(t->file, now->index)
                                       : opcode_info[now->opcode].pushes[0];
    Slot value = kind == 'F'   ? float_slot((float)now->value)
                 : kind == 'D' ? double_slot(now->value)
                               : int_slot(now->value);
    if (now->general == OP_LDC && !constant_is_number(t->file, now->index)) {
        emit_simple(t, op_unlinked, "", kind_slots(kind));
        return;
    }
    if (now->general == OP_LDC)
        value.bits = t->file->constants[now->index].bits;
    push(t, (StackValue){.is_constant = true, .constant = value}, kind_slots(kind));
}

static void translate_shuffle(Translator *t)
{
    Shuffle shuffle = opcode_shuffle(t->now.opcode);
    uint32_t base = t->depth - shuffle.taken;
    if (shuffle.result[0] == '\0') {
        drop(t, shuffle.taken);
    } else if (shuffle.result[0] == '0') {
        for (int i = 0; i < shuffle.taken; i++)
            push(t, operand_at(t, base + i), 1);
    } else {
        /* Everything moves up, and the top is copied beneath. A swap is a dup_x1 and a pop; every
         * frame has a spare slot for it. */
        uint32_t length = strlen(shuffle.result), copied = MAX(length - shuffle.taken, 1);
        flush_below(t, 0);
        for (uint32_t depth = t->depth; depth-- > base;)
            emit_move(t, slot_at(t, depth + copied), operand_at(t, depth));
        for (uint32_t i = 0; i < copied; i++)
            emit_move(t, slot_at(t, base + i), (StackValue){.slot = slot_at(t, t->depth + i)});
        t->depth = t->flushed = base + length;
    }
}

static void translate_field(Translator *t)
{
    uint8_t opcode = t->now.opcode;
    char kind = *constant_member_descriptor(t->file, t->now.index);
    const char pops[] = {'L', kind, '\0'};
    if (opcode == OP_GETSTATIC) {
        emit_simple(t, op_unlinked, "", kind_slots(kind));
    } else if (opcode == OP_GETFIELD) {
        emit_simple(t, op_unlinked, "L", kind_slots(kind));
    } else if (opcode == OP_PUTFIELD) {
        emit_simple(t, op_unlinked, pops, 0);
    } else {
        Op *op = emit_simple(t, op_unlinked, pops + 1, 0);
        op->b = op->a;
    }
}

static void translate_invoke(Translator *t)
{
    flush_below(t, 0);
    t->places[t->now.pc].op = t->op_count;
    Op *op = emit(t, method_has_huge_frame(t->method) ? op_slow_path : op_unlinked);
    StackEffect effect = flow_call_effect(t->file, &t->now);
    op->a = slot_at(t, t->depth - effect.pops);
    t->depth = t->flushed = t->depth - effect.pops + effect.pushes;
    op->result = t->next;
    op->steps = t->places[t->next].steps_ahead;
}

static void translate_return(Translator *t)
{
    const Method *method = t->method;
    char kind = method->result_kind;
    bool must_narrow = (kind == 'B' || kind == 'C' || kind == 'S');
    if (method->hooks || method->allocates_for_system || method->has_unpaired_monitors ||
        ((must_narrow || memory_model.is_observed) && method_is_guarded(method))) {
        translate_difficult(t);
        return;
    }
    if (must_narrow) {
        /* The next instruction is not ours to take. */
        t->next = t->now.pc;
        emit_operation(t, math_ops[kind == 'B' ? OP_I2B : kind == 'C' ? OP_I2C : OP_I2S], "I", 1);
        t->next = t->now.next;
    }

    OpHandler handler = kind == 'Z' ? op_return_boolean : op_return;
    bool is_synchronized = method->access & ACC_SYNCHRONIZED;
    if (is_synchronized)
        flush_below(t, 0);
    emit_simple(t, is_synchronized ? op_return_synchronized : handler,
                opcode_info[t->now.opcode].pops, 0)
        ->pointer = (void *)handler;
}

static void translate_monitor(Translator *t)
{
    Op *op = emit_simple(t, op_for_object(t->now.opcode), opcode_info[t->now.opcode].pops, 0);
    op->b = method_block_locks_start(t->method);
    op->steps = t->places[t->now.pc].steps_ahead - 1;
}

static OpHandler first_handler(uint8_t opcode)
{
    switch (opcode) {
    case OP_CHECKCAST:
    case OP_INSTANCEOF:
        return op_unlinked_type_test;
    case OP_NEW:
    case OP_NEWARRAY:
    case OP_ANEWARRAY:
        return op_unlinked;
    default:
        return op_for_object(opcode);
    }
}

static void translate_plainly(Translator *t)
{
    const OpcodeInfo *info = &opcode_info[t->now.opcode];
    int pushed = info->pushes && *info->pushes ? kind_slots(*info->pushes) : 0;
    switch (info->family) {
    case FAMILY_CONSTANT:
        translate_constant(t);
        break;
    case FAMILY_LOAD:
        push(t, (StackValue){.slot = t->now.index}, pushed);
        break;
    case FAMILY_STORE: {
        uint32_t size = kind_slots(*info->pops);
        before_writing(t, t->now.index, size);
        emit_move(t, t->now.index, operand_at(t, t->depth - size));
        drop(t, size);
        break;
    }
    case FAMILY_STACK:
        if (t->now.opcode != OP_NOP)
            translate_shuffle(t);
        break;
    case FAMILY_COMPARISON:
    case FAMILY_CONVERSION:
    case FAMILY_MATH:
        if (t->now.opcode == OP_IINC)
            translate_increment(t);
        else if (info->family != FAMILY_COMPARISON || !translate_comparing_branch(t))
            emit_operation(t, math_ops[t->now.opcode], info->pops, pushed);
        break;
    case FAMILY_BRANCH:
        translate_branch(t);
        break;
    case FAMILY_RETURN:
        translate_return(t);
        break;
    case FAMILY_MONITOR:
        translate_monitor(t);
        break;
    case FAMILY_FIELD:
        translate_field(t);
        break;
    case FAMILY_INVOKE:
        translate_invoke(t);
        break;
    default:
        if (first_handler(t->now.opcode))
            emit_simple(t, first_handler(t->now.opcode), info->pops, pushed);
        else
            translate_difficult(t);
    }
}

static void emit_skip_if_spinning(Translator *t)
{
    SpinLoop loop;
    if (!t->is_boundary || t->depth > 0 || !spin_loop_at(t->method, t->now.pc, &loop))
        return;
    Op *op = emit_observer(t, op_skip_rounds);
    op->class_id = loop.steps;
    op->a = loop.counter;
    op->value = int_slot(loop.increment);
}

void translate_now(Translator *t)
{
    uint8_t opcode = t->now.opcode;
    if (memory_model.is_observed &&
        (opcode == OP_GETSTATIC || opcode == OP_PUTSTATIC || opcode == OP_NEW))
        emit_observer(t, op_observe_class_use);
    if (memory_model.skips_spinning)
        emit_skip_if_spinning(t);
    translate_plainly(t);
    if (memory_model.is_observed && opcode_info[opcode].family == FAMILY_MONITOR) {
        uint16_t object = t->ops[t->op_count - 1].a;
        emit_observer(t, opcode == OP_MONITORENTER ? op_observe_lock : op_observe_unlock)->a =
            object;
    }
}
