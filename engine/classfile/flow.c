/* Kinds are kept only where paths meet, at the start of each block; those at other instructions are
 * worked out from there when first asked for, and remembered.
 *
 * A subroutine (jsr and ret) is followed once for each caller: where the return addresses in two
 * states differ, the states are kept apart instead of being merged. A real frame then picks its
 * state by the return addresses that it holds. */
#include "engine/classfile/flow.h"

#include "engine/classfile/descriptor.h"
#include "engine/classfile/subroutines.h"

static int slots_of(const char *kinds)
{
    int slots = 0;
    for (; kinds && *kinds; kinds++)
        slots += kind_slots(*kinds);
    return slots;
}

/* The kind that an instruction pushes, or 'V'. Not for the shuffles. */
static char pushed_kind(const ClassFile *file, const Instruction *instruction)
{
    const OpcodeInfo *info = &opcode_info[instruction->opcode];
    if (info->pushes)
        return info->pushes[0] ? info->pushes[0] : 'V';
    if (instruction->general == OP_LDC)
        return constant_kind(file, instruction->index);
    const char *descriptor = constant_member_descriptor(file, instruction->index);
    return kind_on_stack(
        *(info->family == FAMILY_INVOKE ? descriptor_result(descriptor) : descriptor));
}

static bool is_shuffle(uint8_t opcode)
{
    return opcode >= OP_POP && opcode <= OP_SWAP;
}

static int popped_slots(const ClassFile *file, const Instruction *instruction)
{
    uint8_t opcode = instruction->opcode;
    if (opcode_info[opcode].pops)
        return slots_of(opcode_info[opcode].pops);
    if (opcode == OP_MULTIANEWARRAY)
        return instruction->value;
    if (opcode_info[opcode].family == FAMILY_INVOKE)
        return flow_call_effect(file, instruction).pops;
    return kind_slots(*constant_member_descriptor(file, instruction->index)) +
           (opcode == OP_PUTFIELD);
}

StackEffect flow_call_effect(const ClassFile *file, const Instruction *call)
{
    MethodShape shape = descriptor_shape(constant_member_descriptor(file, call->index));
    bool has_receiver = call->opcode != OP_INVOKESTATIC && call->opcode != OP_INVOKEDYNAMIC;
    return (StackEffect){has_receiver + shape.parameter_slots, kind_slots(*shape.result)};
}

StackEffect flow_stack_effect(const ClassFile *file, const Instruction *instruction)
{
    if (opcode_info[instruction->opcode].family == FAMILY_INVOKE)
        return flow_call_effect(file, instruction);
    if (is_shuffle(instruction->opcode)) {
        Shuffle shuffle = opcode_shuffle(instruction->opcode);
        return (StackEffect){shuffle.taken, (int)strlen(shuffle.result)};
    }
    return (StackEffect){popped_slots(file, instruction),
                         kind_slots(pushed_kind(file, instruction))};
}

typedef struct {
    uint16_t *depths;
    uint16_t *pending;
    uint32_t pending_count;
} DepthWalk;

static void reach_depth(DepthWalk *walk, uint32_t pc, int depth)
{
    if (walk->depths[pc] == FLOW_UNREACHABLE) {
        walk->depths[pc] = depth;
        walk->pending[walk->pending_count++] = pc;
    }
}

/* How an instruction changes the depth. For most, the opcode alone decides, so that is kept. */
static int depth_change(const ClassFile *file, const uint8_t *code, uint32_t pc)
{
    static _Thread_local struct {
        bool is_known;
        int8_t change;
    } by_opcode[OPCODE_COUNT];
    uint8_t opcode = code[pc];
    if (by_opcode[opcode].is_known)
        return by_opcode[opcode].change;
    Instruction instruction = instruction_decode(code, pc);
    StackEffect effect = flow_stack_effect(file, &instruction);
    const OpcodeInfo *info = &opcode_info[opcode];
    by_opcode[opcode].is_known =
        info->length && (is_shuffle(opcode) || (info->pops && info->pushes));
    by_opcode[opcode].change = (int8_t)(effect.pushes - effect.pops);
    return effect.pushes - effect.pops;
}

/* Goes straight on from `pc` until the path ends or joins one that has been followed. */
static void follow_depths(DepthWalk *walk, const ClassFile *file, const MethodInfo *method,
                          uint32_t pc)
{
    const uint8_t *code = method->code;
    for (int depth = walk->depths[pc];; walk->depths[pc] = depth) {
        depth += depth_change(file, code, pc);
        uint8_t flags = opcode_info[instruction_opcode(code, pc)].flags;
        if (flags & OPCODE_JUMPS) {
            Instruction jump = instruction_decode(code, pc);
            for (int i = 0; i < instruction_target_count(&jump); i++)
                reach_depth(walk, instruction_target(code, &jump, i), depth);
        }
        pc = instruction_next(code, pc);
        if (!(flags & OPCODE_CONTINUES) || pc >= method->code_length ||
            walk->depths[pc] != FLOW_UNREACHABLE)
            return;
    }
}

static void fill_depths_from_kinds(const ClassFile *file, const MethodInfo *method,
                                   uint16_t *depths);

uint16_t *flow_stack_depths(const ClassFile *file, const MethodInfo *method)
{
    g_autofree uint16_t *pending = g_new(uint16_t, method->code_length);
    DepthWalk walk = {g_new(uint16_t, method->code_length), pending, 0};
    memset(walk.depths, 0xff, method->code_length * sizeof *walk.depths);
    if (file->major < JAVA_7 && method_has_subroutines(method)) {
        fill_depths_from_kinds(file, method, walk.depths);
        return walk.depths;
    }
    reach_depth(&walk, 0, 0);
    while (walk.pending_count) {
        while (walk.pending_count)
            follow_depths(&walk, file, method, pending[--walk.pending_count]);
        /* A handler counts once any of the code that it guards can run. */
        for (int i = 0; i < method->handler_count; i++) {
            const Handler *handler = &method->handlers[i];
            uint32_t pc = handler->start;
            while (pc < handler->end && walk.depths[pc] == FLOW_UNREACHABLE)
                pc++;
            if (pc < handler->end)
                reach_depth(&walk, handler->handler, 1);
        }
    }
    return walk.depths;
}

/* In bytes. Long straight code is cut up, so that no answer is far from a known state. */
enum {
    LONGEST_BLOCK = 64
};

/* A kind, and above it the pc that a return address leads to. */
typedef uint32_t Cell;

typedef struct State {
    struct State *other; /* at the same pc, for other callers of a subroutine */
    struct State *next_pending;
    bool is_pending;
    uint32_t pc;
    uint32_t size; /* locals and operands */
    Cell cells[];
} State;

struct Flow {
    const ClassFile *file;
    const MethodInfo *method;
    bool *in_subroutine; /* by pc; NULL if there are none */
    bool *starts_block;  /* by pc */
    State **states;      /* by pc */
    State *pending;
    State *scratch, *spare;
    char **answers; /* by pc */
};

static State *state_new(uint32_t size)
{
    return g_malloc0(sizeof(State) + size * sizeof(Cell));
}

static void state_copy(State *to, const State *from)
{
    to->pc = from->pc;
    to->size = from->size;
    memcpy(to->cells, from->cells, from->size * sizeof(Cell));
}

static char cell_kind(Cell cell)
{
    return (char)(cell & 0xff);
}

static void put(State *state, uint32_t slot, Cell cell)
{
    state->cells[slot] = cell;
    if (cell == 'J' || cell == 'D')
        state->cells[slot + 1] = SLOT_SECOND_HALF;
}

static void push(State *state, char kind)
{
    if (kind != 'V')
        put(state, state->size, kind);
    state->size += kind_slots(kind);
}

static void store(const Flow *flow, State *state, uint32_t slot, int width)
{
    /* Overwriting one half of a long or double spoils the other. */
    if (state->cells[slot] == SLOT_SECOND_HALF)
        state->cells[slot - 1] = SLOT_UNUSABLE;
    if (slot + width < flow->method->max_locals && state->cells[slot + width] == SLOT_SECOND_HALF)
        state->cells[slot + width] = SLOT_UNUSABLE;
    state->size -= width;
    put(state, slot, state->cells[state->size]);
}

static void forget_return_addresses(const Flow *flow, Cell *cells)
{
    for (uint32_t i = 0; i < flow->method->max_locals; i++)
        if (cell_kind(cells[i]) == SLOT_RETURN_ADDRESS)
            cells[i] = SLOT_UNUSABLE;
}

static void execute(const Flow *flow, State *state, const Instruction *instruction)
{
    const OpcodeInfo *info = &opcode_info[instruction->opcode];
    if (is_shuffle(instruction->opcode)) {
        Shuffle shuffle = opcode_shuffle(instruction->opcode);
        Cell taken[4];
        state->size -= shuffle.taken;
        memcpy(taken, state->cells + state->size, shuffle.taken * sizeof(Cell));
        for (const char *from = shuffle.result; *from; from++)
            state->cells[state->size++] = taken[*from - '0'];
    } else if (info->family == FAMILY_STORE) {
        store(flow, state, instruction->index, kind_slots(info->pops[0]));
    } else if (instruction->general == OP_JSR) {
        if (!flow->in_subroutine[instruction->pc])
            forget_return_addresses(flow, state->cells);
        state->cells[state->size++] = SLOT_RETURN_ADDRESS | instruction->next << 8;
    } else {
        state->size -= popped_slots(flow->file, instruction);
        push(state, pushed_kind(flow->file, instruction));
    }
    state->pc = instruction->next;
}

static bool same_callers(const Cell *a, const Cell *b, uint32_t size)
{
    for (uint32_t i = 0; i < size; i++)
        if (a[i] != b[i] &&
            (cell_kind(a[i]) == SLOT_RETURN_ADDRESS || cell_kind(b[i]) == SLOT_RETURN_ADDRESS))
            return false;
    return true;
}

/* Merges the first `size` cells of the scratch state into what is known at `pc`. */
static void reach(Flow *flow, uint32_t pc, uint32_t size)
{
    Cell *cells = flow->scratch->cells;
    if (flow->in_subroutine && !flow->in_subroutine[pc]) {
        cells = memcpy(flow->spare->cells, cells, size * sizeof(Cell));
        forget_return_addresses(flow, cells);
    }
    State *known = flow->states[pc];
    while (known && flow->in_subroutine && !same_callers(known->cells, cells, size))
        known = known->other;
    bool changed = !known;
    if (!known) {
        known = state_new(size);
        *known = (State){.other = flow->states[pc], .pc = pc, .size = size};
        memcpy(known->cells, cells, size * sizeof(Cell));
        flow->states[pc] = known;
    }
    for (uint32_t i = 0; i < size; i++) {
        if (known->cells[i] != cells[i] && known->cells[i] != SLOT_UNUSABLE) {
            known->cells[i] = SLOT_UNUSABLE;
            changed = true;
        }
    }
    if (changed && !known->is_pending) {
        known->is_pending = true;
        known->next_pending = flow->pending;
        flow->pending = known;
    }
}

static void reach_handlers(Flow *flow, uint32_t pc)
{
    const MethodInfo *method = flow->method;
    Cell *bottom = &flow->scratch->cells[method->max_locals], saved = *bottom;
    *bottom = 'L';
    for (int i = 0; i < method->handler_count; i++)
        if (pc >= method->handlers[i].start && pc < method->handlers[i].end)
            reach(flow, method->handlers[i].handler, method->max_locals + 1);
    *bottom = saved;
}

/* A return address may be used only once, so after `ret` the callers' states can merge again. */
static void leave_subroutine(Flow *flow, uint16_t slot)
{
    State *state = flow->scratch;
    Cell address = state->cells[slot];
    for (uint32_t i = 0; i < state->size; i++)
        if (state->cells[i] == address)
            state->cells[i] = SLOT_UNUSABLE;
    if (cell_kind(address) == SLOT_RETURN_ADDRESS)
        reach(flow, address >> 8, state->size);
}

static void follow_block(Flow *flow, const State *start)
{
    State *state = flow->scratch;
    state_copy(state, start);
    do {
        Instruction instruction = instruction_decode(flow->method->code, state->pc);
        reach_handlers(flow, state->pc);
        execute(flow, state, &instruction);
        for (int i = 0; i < instruction_target_count(&instruction); i++)
            reach(flow, instruction_target(flow->method->code, &instruction, i), state->size);
        if (instruction.opcode == OP_RET)
            leave_subroutine(flow, instruction.index);
        if (instruction.general == OP_JSR ||
            !(opcode_info[instruction.opcode].flags & OPCODE_CONTINUES))
            return;
    } while (!flow->starts_block[state->pc]);
    reach(flow, state->pc, state->size);
}

static void find_blocks(Flow *flow)
{
    const MethodInfo *method = flow->method;
    flow->starts_block[0] = true;
    for (int i = 0; i < method->handler_count; i++)
        flow->starts_block[method->handlers[i].handler] = true;
    for (uint32_t pc = 0; pc < method->code_length;) {
        Instruction instruction = instruction_decode(method->code, pc);
        for (int i = 0; i < instruction_target_count(&instruction); i++)
            flow->starts_block[instruction_target(method->code, &instruction, i)] = true;
        pc = instruction.next;
        flow->starts_block[pc] |= pc / LONGEST_BLOCK != instruction.pc / LONGEST_BLOCK;

        if (instruction.general == OP_JSR ||
            !(opcode_info[instruction.opcode].flags & OPCODE_CONTINUES))
            flow->starts_block[pc] = true;
    }
}

static void reach_entry(Flow *flow)
{
    const MethodInfo *method = flow->method;
    State *state = flow->scratch;
    if (!(method->access & ACC_STATIC))
        push(state, 'L');
    for (const char *type = method->descriptor + 1; *type != ')'; type = descriptor_next(type))
        push(state, kind_on_stack(*type));
    while (state->size < method->max_locals)
        push(state, SLOT_UNUSABLE);
    reach(flow, 0, state->size);
}

Flow *flow_new(const ClassFile *file, const MethodInfo *method)
{
    Flow *flow = g_new(Flow, 1);
    *flow = (Flow){.file = file,
                   .method = method,
                   .starts_block = g_new0(bool, method->code_length + 1),
                   .states = g_new0(State *, method->code_length),
                   .scratch = state_new(method->max_locals + method->max_stack + 1),
                   .spare = state_new(method->max_locals + method->max_stack + 1),
                   .in_subroutine = file->major < JAVA_7 ? subroutine_interiors(method) : NULL,
                   .answers = g_new0(char *, method->code_length)};
    find_blocks(flow);
    reach_entry(flow);
    while (flow->pending) {
        State *state = flow->pending;
        flow->pending = state->next_pending;
        state->is_pending = false;
        follow_block(flow, state);
    }
    return flow;
}

void flow_free(Flow *flow)
{
    if (!flow)
        return;
    for (uint32_t pc = 0; pc < flow->method->code_length; pc++) {
        g_free(flow->answers[pc]);
        for (State *state = flow->states[pc], *other; state; state = other) {
            other = state->other;
            g_free(state);
        }
    }
    g_free(flow->answers);
    g_free(flow->scratch);
    g_free(flow->spare);
    g_free(flow->in_subroutine);
    g_free(flow->states);
    g_free(flow->starts_block);
    g_free(flow);
}

static const State *block_states(const Flow *flow, uint32_t pc)
{
    while (!flow->starts_block[pc])
        pc--;
    return flow->states[pc];
}

static const State *advance(Flow *flow, const State *start, uint32_t pc)
{
    state_copy(flow->scratch, start);
    while (flow->scratch->pc < pc) {
        Instruction instruction = instruction_decode(flow->method->code, flow->scratch->pc);
        execute(flow, flow->scratch, &instruction);
    }
    return flow->scratch;
}

static void fill_depths_from_kinds(const ClassFile *file, const MethodInfo *method,
                                   uint16_t *depths)
{
    Flow *flow = flow_new(file, method);
    for (uint32_t pc = 0; pc < method->code_length; pc = instruction_next(method->code, pc))
        if (block_states(flow, pc))
            depths[pc] = advance(flow, block_states(flow, pc), pc)->size - method->max_locals;
    flow_free(flow);
}

/* Whether a real frame holds the return addresses that the state expects. */
static bool describes(const Flow *flow, const State *state, const uint64_t *locals,
                      const uint64_t *operands)
{
    uint32_t local_count = flow->method->max_locals;
    for (uint32_t i = 0; locals && i < state->size; i++)
        if (cell_kind(state->cells[i]) == SLOT_RETURN_ADDRESS &&
            (uint32_t)(i < local_count ? locals[i] : operands[i - local_count]) !=
                state->cells[i] >> 8)
            return false;
    return true;
}

const char *flow_slot_kinds(Flow *flow, uint32_t pc, const uint64_t *locals,
                            const uint64_t *operands)
{
    if (flow->answers[pc] && !flow->in_subroutine)
        return flow->answers[pc];
    char *kinds = NULL;
    for (const State *start = block_states(flow, pc); start; start = start->other) {
        const State *state = advance(flow, start, pc);
        if (!describes(flow, state, locals, operands))
            continue;
        bool first = !kinds;
        if (first)
            kinds = g_malloc0(state->size + 1);
        for (uint32_t i = 0; i < state->size; i++) {
            char kind = cell_kind(state->cells[i]);
            kinds[i] = first || kinds[i] == kind ? kind : SLOT_UNUSABLE;
        }
    }
    g_free(flow->answers[pc]);
    return flow->answers[pc] = kinds ? kinds : g_strnfill(flow->method->max_locals, SLOT_UNUSABLE);
}
