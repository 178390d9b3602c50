/* From bytecode to ops. A load or a constant makes no op: the translator only notes where that
 * operand can be found, and the op that pops it reads it from there. An op whose result is stored
 * at once writes to the local itself. Operands are really pushed ("flushed") only where paths
 * meet, before a call, and before their source changes. */
#include "engine/classfile/descriptor.h"
#include "engine/interpreter/code.h"
#include "engine/interpreter/profile.h"
#include "engine/interpreter/spin_loops.h"
#include "engine/memory_model/library_rules.h"
#include "engine/memory_model/memory_model.h"
#include "engine/model/switch_point.h"

enum {
    MAX_PENDING_DEPTH = 8,
    /* For the second half of a long or double, which holds nothing. */
    NOWHERE = UINT16_MAX,
    /* For a jump that is not settled yet. A backward one is to be counted on its way. */
    FORWARD = -1,
    BACKWARD = -2,
};

typedef struct {
    uint16_t slot;
    bool is_constant;
    Slot constant;
} StackValue;

typedef struct {
    Method *method;
    const ClassFile *file;
    const Profile *profile; /* NULL while the JIT is off */
    uint16_t first_operand; /* the slot at the bottom of the operand stack */
    Place *places;
    /* By pc; NULL when translating one instruction. Set where an op must begin. */
    const bool *is_boundary;
    Instruction now;
    uint32_t next; /* the pc after what has been translated */

    Op *ops;
    uint32_t op_count, op_capacity;
    uint32_t fixed_ops; /* these may be jumped past, so they must not change */
    Pending *pendings;
    uint32_t pending_count, pending_capacity;
    Probe *probes;
    uint32_t probe_count, probe_capacity;

    uint32_t depth;
    uint32_t flushed; /* the operands below this depth are in their own slots */
    StackValue operands[MAX_PENDING_DEPTH + 4]; /* the others */
} Translator;

/* The address of one more element at the end of one of the translator's arrays. */
#define APPEND(t, name)                                                                           \
    ({                                                                                            \
        if (G_UNLIKELY((t)->name##_count == (t)->name##_capacity)) {                              \
            (t)->name##_capacity = 2 * (t)->name##_capacity + 64;                                 \
            (t)->name##s = g_realloc_n((t)->name##s, (t)->name##_capacity, sizeof *(t)->name##s); \
        }                                                                                         \
        &(t)->name##s[(t)->name##_count++];                                                       \
    })

static inline Op *emit(Translator *t, OpHandler handler)
{
    Op *op = APPEND(t, op);
    *op = (Op){.handler = handler, .pc = t->now.pc};
    return op;
}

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

static bool may_be_switch_point(uint8_t opcode)
{
    return switch_point_hook &&
           (access_observer(opcode) || opcode_info[opcode].family == FAMILY_MONITOR);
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

static bool is_pending(const Translator *t, uint32_t depth)
{
    StackValue operand = operand_at(t, depth);
    return operand.is_constant || (operand.slot != slot_at(t, depth) && operand.slot != NOWHERE);
}

static void emit_move(Translator *t, uint16_t to, StackValue from)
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

static void materialize(Translator *t, uint32_t depth)
{
    if (is_pending(t, depth)) {
        emit_move(t, slot_at(t, depth), operand_at(t, depth));
        t->operands[depth - t->flushed] = (StackValue){.slot = slot_at(t, depth)};
    }
}

/* All but the top `kept` slots. */
static void flush_below(Translator *t, uint32_t kept)
{
    for (uint32_t depth = t->flushed; depth + kept < t->depth; depth++)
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

static void push(Translator *t, StackValue operand, int slots)
{
    for (int i = 0; i < slots; i++)
        t->operands[t->depth++ - t->flushed] = i == 0 ? operand : (StackValue){.slot = NOWHERE};
}

static void drop(Translator *t, uint32_t slots)
{
    t->depth -= slots;
    t->flushed = MIN(t->flushed, t->depth);
}

/* Notes what op_slow_path() must push if the next op gives up. */
static void note_pending(Translator *t)
{
    for (uint32_t depth = t->flushed; t->is_boundary && depth < t->depth; depth++) {
        StackValue from = operand_at(t, depth);
        if (is_pending(t, depth))
            *APPEND(t, pending) = (Pending){t->op_count, slot_at(t, depth), from.slot,
                                            from.is_constant, from.constant};
    }
}

/* Whether the next instruction, if its general form is in this range, can join the current op. */
static bool take_next(Translator *t, uint8_t first, uint8_t last, Instruction *next)
{
    const uint8_t *code = t->method->info->code;
    if (!t->is_boundary || t->is_boundary[t->next])
        return false;
    uint8_t general = opcode_info[code[t->next]].general;
    if (general < first || general > last)
        return false;
    *next = instruction_decode(code, t->next);
    t->next = next->next;
    return true;
}

/* Emits an op that pops operands of these kinds into a, b and `result`, in that order. `forms[1]`,
 * if there is one, takes the last operand as a constant. Pushes `result_slots`. */
static Op *emit_operation(Translator *t, const OpHandler forms[2], const char *pops,
                          int result_slots)
{
    uint32_t popped = 0, depths[3];
    int count = 0;
    for (const char *kind = pops; *kind; kind++)
        popped += kind_slots(*kind);
    for (uint32_t depth = t->depth - popped; pops[count]; depth += kind_slots(pops[count++]))
        depths[count] = depth;

    bool has_constant = forms[1] && count == 2 && operand_at(t, depths[1]).is_constant;
    for (int i = 0; i < count - has_constant; i++)
        if (operand_at(t, depths[i]).is_constant)
            materialize(t, depths[i]);
    Instruction store;
    bool is_stored = result_slots > 0 && take_next(t, OP_ISTORE, OP_ASTORE, &store);
    if (is_stored)
        before_writing(t, store.index, popped);
    OpHandler observer_op = access_observer(t->now.opcode);
    if (observer_op)
        emit_observer(t, observer_op)->class_id = element_role(t->method);
    if (opcode_info[t->now.opcode].flags & OPCODE_THROWS)
        note_pending(t);

    Op *op = emit(t, forms[has_constant]);
    uint16_t *const fields[] = {&op->a, &op->b, &op->result};
    for (int i = 0; i < count; i++)
        *fields[i] = operand_at(t, depths[i]).slot;
    if (has_constant)
        op->value = operand_at(t, depths[1]).constant;
    drop(t, popped);
    if (result_slots > 0)
        op->result = is_stored ? store.index : slot_at(t, t->depth);
    if (observer_op) {
        op[-1].a = op->a;
        op[-1].b = t->now.opcode == OP_PUTSTATIC ? op->a : op->b;
        op[-1].result = op->result;
    }
    if (!is_stored)
        push(t, (StackValue){.slot = op->result}, result_slots);
    return op;
}

static Op *emit_simple(Translator *t, OpHandler handler, const char *pops, int result_slots)
{
    return emit_operation(t, (OpForms){handler}, pops, result_slots);
}

/* `op->jump` is settled once all ops exist. `from` is the branch instruction's pc. */
static void aim(Translator *t, Op *op, uint32_t from, uint32_t target)
{
    /* A taken branch gets back what was charged for the rest of its superblock. */
    int32_t unused = t->is_boundary ? t->places[from].steps_ahead - 1 : 0;
    op->result = target;
    op->steps = t->places[target].steps_ahead - unused;
    op->jump = FORWARD;
    if (t->profile && target <= from) {
        op->steps = -unused;
        op->jump = BACKWARD;
    }
}

static void emit_branch(Translator *t, const OpHandler forms[2], const char *pops,
                        const Instruction *branch)
{
    flush_below(t, kind_slots(pops[0]) * strlen(pops));
    bool against_zero = pops[1] == '\0';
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
        aim(t, op, t->now.pc,
            instruction_switch_case(t->method->info->code, &t->now, i, &op->value.i));
    }
}

static void translate_difficult(Translator *t)
{
    flush_below(t, 0);
    emit(t, op_slow_path);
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

static void translate_increment(Translator *t)
{
    Instruction jump;
    bool jumps = take_next(t, OP_GOTO, OP_GOTO, &jump);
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
    uint32_t base = t->depth - shuffle.taken, length = strlen(shuffle.result);
    if (length == 0) {
        drop(t, shuffle.taken);
    } else if (shuffle.result[0] == '0') {
        for (int i = 0; i < shuffle.taken; i++)
            push(t, operand_at(t, base + i), 1);
    } else {
        /* Everything moves up, and the top is copied beneath. A swap is a dup_x1 and a pop; every
         * frame has a spare slot for it. */
        uint32_t copied = MAX(length - shuffle.taken, 1);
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
    if (opcode == OP_GETSTATIC || opcode == OP_GETFIELD) {
        emit_simple(t, op_unlinked, opcode == OP_GETFIELD ? "L" : "", kind_slots(kind));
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
    op->a = slot_at(t, t->depth - call_argument_slots(t->method, t->now.pc));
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
    Instruction branch;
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
        else if (info->family == FAMILY_COMPARISON && take_next(t, OP_IFEQ, OP_IFLE, &branch))
            emit_branch(t, compare_branch_ops[t->now.opcode - OP_LCMP][branch.opcode - OP_IFEQ],
                        info->pops, &branch);
        else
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

static void translate_now(Translator *t)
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

static bool is_always_difficult(const Method *method, uint8_t opcode)
{
    if (method_has_huge_frame(method))
        return opcode_info[opcode].family != FAMILY_INVOKE;
    return method->has_unpaired_monitors && opcode_info[opcode].family == FAMILY_MONITOR;
}

/* Whether the next instruction is reached, if at all, by something other than the next op. */
static inline bool ends_superblock(uint8_t opcode)
{
    const OpcodeInfo *info = &opcode_info[opcode];
    return !(info->flags & OPCODE_CONTINUES) || info->family == FAMILY_INVOKE ||
           info->general == OP_JSR || opcode == OP_MULTIANEWARRAY;
}

static bool needs_probe(const Translator *t, uint32_t pc)
{
    return t->profile && t->profile->speculates && t->profile->blocks[pc] == COVERAGE_UNREACHED;
}

static int32_t distance(uint32_t from, uint32_t to)
{
    return ((int32_t)to - (int32_t)from) * (int32_t)sizeof(Op);
}

/* Sends each backward branch through an op of its own that counts, and then goes forward. */
static void count_back_edges(Translator *t)
{
    for (uint32_t i = 0, count = t->op_count; i < count; i++) {
        if (t->ops[i].jump != BACKWARD)
            continue;
        t->ops[i].jump = distance(i, t->op_count);
        Op *op = emit(t, op_back_edge);
        op->result = t->ops[i].result;
        op->pointer = &method_site(t->method, op->result)->loop;
        op->steps = t->places[op->result].steps_ahead;
        op->jump = FORWARD;
    }
}

static void place_probes(Code *code)
{
    for (uint32_t i = 0; i < code->probe_count; i++) {
        Probe *probe = &code->probes[i];
        probe->original = code->ops[probe->op];
        code->ops[probe->op] = (Op){.handler = op_leave, .pc = probe->pc};
    }
}

/* Fills in the places' depths and steps, marks where an op must begin, and lists the pcs of the
 * instructions that can be reached. Returns how many those are. */
static uint32_t find_superblocks(const Translator *t, bool *is_boundary, uint16_t *reachable)
{
    const MethodInfo *info = t->method->info;
    g_autofree uint16_t *depths = flow_stack_depths(t->file, info);
    for (int i = 0; i < info->handler_count; i++)
        is_boundary[info->handlers[i].handler] = true;

    uint32_t count = 0;
    for (uint32_t pc = 0; pc < info->code_length; pc++) {
        t->places[pc] = (Place){.op = NO_OP, .depth = depths[pc]};
        reachable[count] = pc;
        count += depths[pc] != FLOW_UNREACHABLE;
    }

    uint32_t superblock_start = 0;
    for (uint32_t n = 0; n < count; n++) {
        uint32_t pc = reachable[n];
        uint8_t opcode = instruction_opcode(info->code, pc);
        is_boundary[pc] |= n == superblock_start || method_has_huge_frame(t->method) ||
                           is_watched(t->method, pc) || needs_probe(t, pc);
        if (is_always_difficult(t->method, opcode) || may_be_switch_point(opcode))
            is_boundary[instruction_next(info->code, pc)] = true;
        if (opcode_info[opcode].flags & OPCODE_JUMPS) {
            Instruction jump = instruction_decode(info->code, pc);
            for (int i = 0; i < instruction_target_count(&jump); i++)
                is_boundary[instruction_target(info->code, &jump, i)] = true;
        }
        for (; ends_superblock(opcode) && superblock_start <= n; superblock_start++)
            t->places[reachable[superblock_start]].steps_ahead = n - superblock_start + 1;
    }
    return count;
}

/* A translator keeps its arrays from one use to the next, so they seldom have to grow. */
static void translator_reset(Translator *t, Method *method, Place *places)
{
    t->method = method;
    t->file = method->owner->file;
    t->first_operand = method_has_huge_frame(method) ? 0 : method->operands_start;
    t->places = places;
    t->now = (Instruction){0};
    t->op_count = t->pending_count = t->probe_count = 0;
    t->next = t->fixed_ops = t->depth = t->flushed = 0;
}

void translate_method(Method *method, Code *code)
{
    const MethodInfo *info = method->info;
    /* No method's code is longer than this. */
    static bool is_boundary[UINT16_MAX + 1];
    static uint32_t labels[UINT16_MAX];
    static uint16_t reachable[UINT16_MAX];
    memset(is_boundary, false, info->code_length + 1);
    static Translator t;
    translator_reset(&t, method, code->places = g_new(Place, info->code_length));
    t.profile = tiers.is_on ? method_profile(method) : NULL;
    t.is_boundary = is_boundary;
    uint32_t count = find_superblocks(&t, is_boundary, reachable);

    for (uint32_t n = 0; n < count; n++) {
        uint32_t pc = reachable[n];
        if (pc < t.next)
            continue; /* it has joined the op before it */
        bool follows_switch_point = may_be_switch_point(t.now.opcode);
        t.now = instruction_decode(info->code, pc);
        t.next = t.now.next;
        if (is_boundary[pc] || t.depth - t.flushed > MAX_PENDING_DEPTH)
            flush_below(&t, 0);
        if (is_boundary[pc]) {
            t.depth = t.flushed = t.places[pc].depth;
            /* A block that made no op must not share the next one's probe. */
            if (t.probe_count && t.probes[t.probe_count - 1].op == t.op_count)
                emit(&t, op_move);
            labels[pc] = t.op_count;
            if (needs_probe(&t, pc))
                *APPEND(&t, probe) = (Probe){.pc = pc, .op = t.op_count};
            if (is_watched(method, pc))
                emit(&t, op_leave);
            else if (follows_switch_point)
                emit(&t, op_leave_if_preempted);
        }
        t.places[pc].op = t.fixed_ops = t.op_count;
        if (is_always_difficult(method, t.now.opcode))
            translate_difficult(&t);
        else
            translate_now(&t);
        if (ends_superblock(t.now.opcode))
            t.depth = t.flushed = 0;
    }

    count_back_edges(&t);
    for (uint32_t i = 0; i < t.op_count; i++)
        if (t.ops[i].jump == FORWARD)
            t.ops[i].jump = distance(i, labels[t.ops[i].result]);
    code->ops = g_new(Op, 1 + t.op_count) + 1; /* after code_entry_op() */
    memcpy(code->ops, t.ops, t.op_count * sizeof(Op));
    code->pendings = g_memdup2(t.pendings, t.pending_count * sizeof(Pending));
    code->pending_count = t.pending_count;
    code->probes = g_memdup2(t.probes, t.probe_count * sizeof(Probe));
    code->probe_count = t.probe_count;
    place_probes(code);
}

static OP(leave_unpaid)
{
    frame->pc = op->result;
    return EXIT_BETWEEN;
}

const Op *translate_instruction(Method *method, const Instruction *instruction)
{
    static Translator t;
    translator_reset(&t, method, method_code(method)->places);
    t.profile = method->profile;
    t.now = *instruction;
    t.depth = t.flushed = t.places[instruction->pc].depth;
    translate_now(&t);
    flush_below(&t, 0);
    for (uint32_t i = 0; i < t.op_count; i++)
        if (t.ops[i].handler == op_unlinked)
            op_quicken(&t.ops[i], method, true);
    emit(&t, leave_unpaid)->result = instruction->next;
    count_back_edges(&t);
    return t.ops;
}
