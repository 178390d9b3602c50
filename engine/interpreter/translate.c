/* From a method's bytecode to its ops: one pass finds the superblocks, and a second translates.
 * Most methods run only a few times, so start-up depends on how quick these passes are. */
#include "engine/interpreter/translator.h"
#include "engine/model/switch_point.h"

/* Scratch space, by pc. No method's code is longer than this. */
static bool is_boundary[UINT16_MAX + 1];
static uint32_t labels[UINT16_MAX]; /* the op that a branch to a boundary goes to */

static bool may_be_switch_point(uint8_t opcode)
{
    return switch_point_hook &&
           (access_is_observed(opcode) || opcode_info[opcode].family == FAMILY_MONITOR);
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

static void mark_targets(const Translator *t, uint32_t pc)
{
    Instruction jump = instruction_decode(t->bytecode, pc);
    for (int i = 0; i < instruction_target_count(&jump); i++)
        is_boundary[instruction_target(t->bytecode, &jump, i)] = true;
    is_boundary[jump.next] |= needs_probe(t, jump.next);
}

/* Fills in each place's steps, and marks where paths meet or a superblock begins. */
static void find_superblocks(const Translator *t)
{
    const MethodInfo *info = t->method->info;
    memset(is_boundary, false, info->code_length + 1);
    is_boundary[0] = true;
    for (int i = 0; i < info->handler_count; i++)
        is_boundary[info->handlers[i].handler] = true;

    static uint16_t pcs[UINT16_MAX];
    const uint8_t *bytecode = t->bytecode;
    uint32_t count = 0, next = info->code_length;
    for (uint32_t pc = 0; pc < next; pc = instruction_next(bytecode, pc))
        pcs[count++] = pc;

    Place *places = t->places;
    for (uint16_t steps = 0; count > 0; next = pcs[count]) {
        uint32_t pc = pcs[--count];
        uint8_t opcode = instruction_opcode(bytecode, pc);
        bool ends = ends_superblock(opcode);
        is_boundary[next] |= ends;
        steps = ends ? 1 : steps + 1;
        places[pc] = (Place){NO_OP, FLOW_UNREACHABLE, steps};
        if (opcode_info[opcode].flags & OPCODE_JUMPS)
            mark_targets(t, pc);
    }
}

/* Whether some instructions may have to leave the ops, for the observer or for the slow path. */
static bool needs_exits(const Method *method)
{
    return observer.watches || switch_point_hook || method_has_huge_frame(method) ||
           method->has_unpaired_monitors;
}

static void mark_exits(const Translator *t)
{
    for (uint32_t pc = 0, next; pc < t->method->info->code_length; pc = next) {
        uint8_t opcode = instruction_opcode(t->bytecode, pc);
        next = instruction_next(t->bytecode, pc);
        is_boundary[pc] |= method_has_huge_frame(t->method) || is_watched(t->method, pc);
        is_boundary[next] |= is_always_difficult(t->method, opcode) || may_be_switch_point(opcode);
    }
}

/* For an instruction to which nothing before it leads. Nearly always that is a handler. If not,
 * the depths of the whole method are worked out, and then any that is still unknown is dead code.
 */
static void find_depth(const Translator *t, uint32_t pc, bool *has_all_depths)
{
    const MethodInfo *info = t->method->info;
    for (int i = 0; i < info->handler_count; i++) {
        const Handler *handler = &info->handlers[i];
        if (handler->handler == pc && t->places[handler->start].depth != FLOW_UNREACHABLE) {
            t->places[pc].depth = 1;
            return;
        }
    }
    g_autofree uint16_t *depths = flow_stack_depths(t->file, info);
    for (; pc < info->code_length; pc++)
        t->places[pc].depth = depths[pc];
    *has_all_depths = true;
}

/* Here the ops can be entered from elsewhere, so every operand is in its own slot. */
static void begin_block(Translator *t, uint32_t pc, bool has_exits)
{
    if (t->falls_through && t->flushed < t->depth)
        flush_below(t, 0);
    t->depth = t->flushed = t->places[pc].depth;
    /* A block that made no op must not share the next one's probe. */
    if (t->probe_count && t->probes[t->probe_count - 1].op == t->op_count)
        emit(t, op_move)->pc = pc;
    labels[pc] = t->op_count;
    if (needs_probe(t, pc))
        *APPEND(t, probe) = (Probe){.pc = pc, .op = t->op_count};
    if (has_exits && is_watched(t->method, pc))
        emit(t, op_leave)->pc = pc;
    else if (has_exits && may_be_switch_point(t->now.opcode))
        emit(t, op_leave_if_preempted)->pc = pc;
}

/* Each instruction passes the depth of the operand stack on to those that can follow it. */
static void translate_instructions(Translator *t)
{
    bool has_exits = needs_exits(t->method), has_all_depths = false;
    if (has_exits)
        mark_exits(t);
    for (uint32_t pc = 0, end = t->method->info->code_length; pc < end; pc = t->next) {
        Place *place = &t->places[pc];
        if (t->falls_through) {
            place->depth = t->depth;
        } else if (place->depth == FLOW_UNREACHABLE) {
            if (!has_all_depths)
                find_depth(t, pc, &has_all_depths);
            t->next = instruction_next(t->bytecode, pc);
            if (place->depth == FLOW_UNREACHABLE)
                continue;
        }
        if (is_boundary[pc])
            begin_block(t, pc, has_exits);
        else if (t->depth - t->flushed > MAX_PENDING_DEPTH)
            flush_below(t, 0);

        t->now = instruction_decode(t->bytecode, pc);
        t->next = t->now.next;
        t->falls_through = opcode_info[t->now.opcode].flags & OPCODE_CONTINUES;
        place->op = t->fixed_ops = t->op_count;
        if (has_exits && is_always_difficult(t->method, t->now.opcode))
            translate_difficult(t);
        else
            translate_now(t);
    }
}

static int32_t distance(uint32_t from, uint32_t to)
{
    return ((int32_t)to - (int32_t)from) * (int32_t)sizeof(Op);
}

/* Sends each branch that closes a loop through an op of its own, which counts and then jumps. */
static void count_back_edges(Translator *t)
{
    for (Jump *jump = t->jumps; jump < t->jumps + t->jump_count; jump++) {
        if (!jump->is_counted)
            continue;
        Op *op = emit(t, op_back_edge);
        op->result = t->ops[jump->op].result;
        op->pointer = &method_site(t->method, op->result)->loop;
        op->steps = t->places[op->result].steps_ahead;
        t->ops[jump->op].jump = distance(jump->op, op - t->ops);
        jump->op = op - t->ops;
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

/* A translator keeps its arrays from one use to the next, so they seldom have to grow. */
static void translator_reset(Translator *t, Method *method, Place *places)
{
    t->method = method;
    t->file = method->owner->file;
    t->bytecode = method->info->code;
    t->first_operand = method_has_huge_frame(method) ? 0 : method->operands_start;
    t->places = places;
    t->now = (Instruction){0};
    t->falls_through = true;
    t->op_count = t->jump_count = t->pending_count = t->probe_count = 0;
    t->next = t->fixed_ops = t->depth = t->flushed = 0;
}

void translate_method(Method *method, Code *code)
{
    static Translator t;
    translator_reset(&t, method, code->places = g_new(Place, method->info->code_length));
    t.profile = tiers.is_on ? method_profile(method) : NULL;
    t.is_boundary = is_boundary;
    find_superblocks(&t);
    translate_instructions(&t);
    count_back_edges(&t);
    for (const Jump *jump = t.jumps; jump < t.jumps + t.jump_count; jump++)
        t.ops[jump->op].jump = distance(jump->op, labels[t.ops[jump->op].result]);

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
