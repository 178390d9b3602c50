#include "engine/classfile/monitor_pairing.h"

#include "engine/classfile/descriptor.h"
#include "engine/classfile/instruction.h"

enum {
    UNREACHED = -2,
    NONE = -1,
};

/* What is known before an instruction. */
typedef struct {
    int32_t entry;  /* the pc of the innermost monitorenter that is in force, or NONE */
    int32_t local;  /* a local that holds the reference on top of the stack, or NONE */
    bool is_copied; /* the top two operands are the same, by dup */
} State;

typedef struct {
    const MethodInfo *method;
    State *states;     /* by pc */
    uint16_t *pending; /* pcs; each comes once, and again for each of the two facts that it loses */
    uint32_t pending_count;
} Walk;

/* False if paths meet that hold different monitors. */
static bool reach(Walk *walk, uint32_t pc, State state)
{
    State *known = &walk->states[pc];
    if (known->entry != UNREACHED) {
        if (known->entry != state.entry)
            return false;
        state.local = known->local == state.local ? state.local : NONE;
        state.is_copied &= known->is_copied;
        if (state.local == known->local && state.is_copied == known->is_copied)
            return true;
    }
    *known = state;
    walk->pending[walk->pending_count++] = pc;
    return true;
}

static bool reach_handlers(Walk *walk, uint32_t pc, int32_t entry)
{
    for (int i = 0; i < walk->method->handler_count; i++) {
        const Handler *handler = &walk->method->handlers[i];
        if (pc < handler->start || pc >= handler->end)
            continue;
        if (!reach(walk, handler->handler, (State){entry, NONE, false}))
            return false;
        if (!handler->catch_type)
            return true;
    }
    return entry == NONE;
}

static bool overwrites_lock(const Walk *walk, const Instruction *store, int32_t entry)
{
    int32_t end = store->index + kind_slots(*opcode_info[store->opcode].pops);
    for (; entry != NONE; entry = walk->states[entry].entry)
        if (walk->states[entry].local >= store->index && walk->states[entry].local < end)
            return true;
    return false;
}

static bool follow(Walk *walk, uint32_t pc)
{
    Instruction now = instruction_decode(walk->method->code, pc);
    const OpcodeInfo *info = &opcode_info[now.opcode];
    State before = walk->states[pc];
    State after = {before.entry, NONE, now.opcode == OP_DUP};
    if (now.general == OP_JSR || (info->family == FAMILY_RETURN && before.entry != NONE) ||
        (info->family == FAMILY_STORE && overwrites_lock(walk, &now, before.entry)))
        return false;

    if (now.general == OP_ALOAD || (now.general == OP_ASTORE && before.is_copied))
        after.local = now.index;
    if (now.opcode == OP_MONITORENTER) {
        if (before.local == NONE)
            return false;
        after.entry = (int32_t)pc;
    }
    if (now.opcode == OP_MONITOREXIT) {
        if (before.entry == NONE || before.local != walk->states[before.entry].local)
            return false;
        after.entry = walk->states[before.entry].entry;
    } else if ((info->flags & OPCODE_THROWS) && !reach_handlers(walk, pc, before.entry)) {
        return false;
    }

    for (int i = 0; i < instruction_target_count(&now); i++)
        if (!reach(walk, instruction_target(walk->method->code, &now, i), after))
            return false;
    return !(info->flags & OPCODE_CONTINUES) || reach(walk, now.next, after);
}

static bool uses_monitors(const MethodInfo *method)
{
    /* Most code has neither byte anywhere, and searching is quicker than decoding. */
    if (!method->code || (!memchr(method->code, OP_MONITORENTER, method->code_length) &&
                          !memchr(method->code, OP_MONITOREXIT, method->code_length)))
        return false;
    for (uint32_t pc = 0; pc < method->code_length; pc = instruction_next(method->code, pc))
        if (opcode_info[method->code[pc]].family == FAMILY_MONITOR)
            return true;
    return false;
}

/* A monitorenter that the walk never came to could still be reached, by Thread.stop's exception. */
static bool measure_depth(const Walk *walk, uint32_t *depth)
{
    const MethodInfo *method = walk->method;
    uint32_t deepest = 0;
    for (uint32_t pc = 0; pc < method->code_length; pc = instruction_next(method->code, pc)) {
        if (method->code[pc] != OP_MONITORENTER)
            continue;
        if (walk->states[pc].entry == UNREACHED)
            return false;
        uint32_t levels = 0;
        for (int32_t entry = (int32_t)pc; entry != NONE; entry = walk->states[entry].entry)
            levels++;
        deepest = MAX(deepest, levels);
    }
    *depth = deepest;
    return true;
}

bool method_pairs_monitors(const MethodInfo *method, uint32_t *depth)
{
    *depth = 0;
    if (!uses_monitors(method))
        return true;
    g_autofree State *states = g_new(State, method->code_length);
    g_autofree uint16_t *pending = g_new(uint16_t, 3 * (size_t)method->code_length);
    for (uint32_t pc = 0; pc < method->code_length; pc++)
        states[pc].entry = UNREACHED;
    Walk walk = {method, states, pending, 0};
    reach(&walk, 0, (State){NONE, NONE, false});
    for (uint32_t i = 0; i < walk.pending_count; i++)
        if (!follow(&walk, pending[i]))
            return false;
    return measure_depth(&walk, depth);
}
