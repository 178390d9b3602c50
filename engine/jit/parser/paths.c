/* The parser's picture of the slots, and how it splits and joins where control does. */
#include "engine/jit/parser/parser.h"

/* A block joins the graph's order when it gets its first node, other than a phi. */
static Node *append(BytecodeParser *p, Path *path, Node *node)
{
    if (!path->block->next && path->block != p->graph->last)
        block_insert_after(p->graph, p->graph->last, path->block);
    path->block->is_cold = path->is_cold;
    node->scope = p->frame->scope;
    node->pc = p->frame->now.pc;
    node->steps = path->steps;
    path->steps = 0;
    node_append(path->block, node);
    return node;
}

Node *emit(BytecodeParser *p, Operation operation, char kind, Node *a, Node *b)
{
    return append(p, &p->path, node_new(p->graph, operation, kind, a, b));
}

static bool is_at_home(const BytecodeParser *p, const StackValue *slots, uint32_t slot)
{
    return !slots[slot].node || node_is_slot(p->graph, slots[slot].node, slot);
}

State *capture_state(BytecodeParser *p, uint32_t pc, uint32_t top)
{
    const StackValue *slots = p->path.slots;
    uint32_t count = 0;
    for (uint32_t i = 0; i < top; i++)
        count += !is_at_home(p, slots, i);
    State *state = state_new(p->graph, p->frame->scope, pc, count);
    for (uint32_t i = 0; i < top; i++)
        if (!is_at_home(p, slots, i))
            state->entries[state->count++] = (StateEntry){.node = slots[i].node, .slot = i};
    return state;
}

Node *emit_check(BytecodeParser *p, Operation operation, Node *a, Node *b)
{
    Activation *frame = p->frame;
    if (!frame->state)
        frame->state = capture_state(p, frame->now.pc, frame->top_before);
    Node *node = emit(p, operation, 0, a, b);
    node->state = frame->state;
    const Site *site = method_find_site(frame->method, frame->now.pc);
    node->has_thrown = site && site->has_thrown;
    return node;
}

Node *emit_guard(BytecodeParser *p, ConditionCode condition, Node *a, Node *b, LeaveReason reason)
{
    Node *guard = emit_check(p, IR_GUARD, a, b);
    guard->condition = condition;
    guard->reason = reason;
    return guard;
}

void emit_lock(BytecodeParser *p, Operation operation, Node *object, const Scope *scope,
               uint32_t first_record)
{
    emit_check(p, operation, object, NULL)->number = scope->base + first_record;
    const Method *method = scope->method;
    for (uint32_t slot = method->locks_start; scope->caller && slot < method->operands_start;
         slot++)
        p->graph->lock_slots |= UINT64_C(1) << (scope->base + slot) % 64;
}

void emit_leave(BytecodeParser *p, LeaveReason reason)
{
    emit_check(p, IR_LEAVE, NULL, NULL)->reason = reason;
    p->path.block = NULL;
}

void emit_safepoint(BytecodeParser *p, uint32_t pc)
{
    Node *safepoint = emit(p, IR_SAFEPOINT, 0, NULL, NULL);
    safepoint->pc = pc;
    safepoint->state = capture_state(p, pc, p->path.top);
    safepoint->reason = LEAVE_BUDGET;
}

static Node *path_read(BytecodeParser *p, Path *path, uint32_t slot)
{
    StackValue *value = &path->slots[slot];
    if (!value->node) {
        value->node = append(p, path, node_new(p->graph, IR_SLOT, value->kind, NULL, NULL));
        value->node->number = slot;
    }
    return value->node;
}

Node *slot_read(BytecodeParser *p, uint32_t slot)
{
    return path_read(p, &p->path, slot);
}

void slot_share_facts(BytecodeParser *p, uint32_t slot)
{
    StackValue *slots = p->path.slots;
    for (uint32_t i = 0; i < p->path.top; i++)
        if (slots[i].node == slots[slot].node)
            slots[i] = slots[slot];
}

Node *slot_read_non_null(BytecodeParser *p, uint32_t slot)
{
    Node *node = slot_read(p, slot);
    if (!p->path.slots[slot].is_non_null) {
        emit_guard(p, IF_NOT_EQUAL, node, integer_new(p->graph, 'L', 0), LEAVE_SLOW_PATH);
        p->path.slots[slot].is_non_null = true;
        slot_share_facts(p, slot);
    }
    return node;
}

void push_value(BytecodeParser *p, StackValue value)
{
    p->path.slots[p->path.top++] = value;
    if (kind_slots(value.kind) == 2)
        p->path.slots[p->path.top++] = (StackValue){0};
}

void push(BytecodeParser *p, Node *node)
{
    push_value(p, (StackValue){.node = node, .kind = node->kind});
}

Node *pop(BytecodeParser *p, char kind)
{
    p->path.top -= kind_slots(kind);
    return slot_read(p, p->path.top);
}

void path_suspend(BytecodeParser *p, Path **list)
{
    if (!p->path.block)
        return;
    Path *path = GRAPH_NEW(p->graph, Path, 1);
    *path = p->path;
    path->slots = GRAPH_NEW(p->graph, StackValue, path->top + 1);
    memcpy(path->slots, p->path.slots, path->top * sizeof(StackValue));
    path->next = *list;
    *list = path;
    p->path.block = NULL;
}

void path_resume(BytecodeParser *p, const Path *path)
{
    memcpy(p->path.slots, path->slots, path->top * sizeof(StackValue));
    p->path = (Path){path->block, p->path.slots, path->top, path->steps, path->is_cold, NULL};
}

Path *path_split(BytecodeParser *p, ConditionCode condition, Node *a, Node *b)
{
    BasicBlock *from = p->path.block;
    emit(p, IR_IF, 0, a, b)->condition = condition;
    for (int i = 0; i < 2; i++)
        block_link(p->graph, from, i, block_new(p->graph));
    Path *other = NULL;
    p->path.block = from->successors[1];
    path_suspend(p, &other);
    p->path.block = from->successors[0];
    return other;
}

static void jump(BytecodeParser *p, Path *path, BasicBlock *to)
{
    append(p, path, node_new(p->graph, IR_GOTO, 0, NULL, NULL));
    block_link(p->graph, path->block, 0, to);
}

static Node *add_phi(BytecodeParser *p, BasicBlock *block, char kind, uint32_t slot)
{
    Node *phi = node_new(p->graph, IR_PHI, kind, NULL, NULL);
    phi->number = slot;
    phi->scope = p->frame->scope;
    phi->pc = p->frame->now.pc;
    node_append(block, phi);
    return phi;
}

static StackValue merge_slot(BytecodeParser *p, Path *paths, BasicBlock *block, uint32_t slot)
{
    StackValue merged = paths->slots[slot];
    bool is_same = true, is_home = true;
    for (const Path *path = paths; path; path = path->next) {
        const StackValue *value = &path->slots[slot];
        if (!value->kind || value->kind != merged.kind)
            return (StackValue){0};
        is_same &= value->node == merged.node;
        is_home &= is_at_home(p, path->slots, slot);
        merged.is_non_null &= value->is_non_null;
        merged.class = value->class == merged.class ? merged.class : NULL;
        merged.object = value->object == merged.object ? merged.object : NULL;
        merged.is_exact &= value->is_exact && merged.class;
    }
    if (is_same)
        return merged;
    merged.node = is_home ? NULL : add_phi(p, block, merged.kind, slot);
    for (Path *path = paths; path && !is_home; path = path->next)
        node_add_input(p->graph, merged.node, path_read(p, path, slot));
    return merged;
}

static void forget_unusable(const BytecodeParser *p, StackValue *slots, const char *kinds)
{
    for (uint32_t i = 0; kinds && i < p->frame->method->info->max_locals; i++)
        if (kinds[i] == SLOT_UNUSABLE)
            slots[p->frame->scope->base + i] = (StackValue){0};
}

void paths_merge(BytecodeParser *p, Path *paths, const char *kinds)
{
    if (!paths) {
        p->path.block = NULL;
        return;
    }
    forget_unusable(p, paths->slots, kinds);
    if (!paths->next) {
        path_resume(p, paths);
        return;
    }
    BasicBlock *block = block_new(p->graph);
    for (uint32_t slot = 0; slot < paths->top; slot++)
        p->path.slots[slot] = merge_slot(p, paths, block, slot);
    bool is_cold = true;
    for (Path *path = paths; path; path = path->next) {
        jump(p, path, block);
        is_cold &= path->is_cold;
    }
    p->path = (Path){block, p->path.slots, paths->top, 0, is_cold, NULL};
}

static bool may_change_in(const BytecodeParser *p, const Region *loop, uint32_t slot)
{
    const Activation *frame = p->frame;
    if (slot < frame->scope->base)
        return false;
    slot -= frame->scope->base;
    return slot < frame->method->info->max_locals ? frame->last_stores[slot] >= loop->order
                                                  : slot >= frame->method->operands_start;
}

/* Even a slot that the loop leaves alone gets a phi, since a call would move it to memory. */
void path_enter_loop(BytecodeParser *p, Region *region)
{
    BasicBlock *header = region->header = block_new(p->graph);
    for (uint32_t slot = 0; slot < p->path.top; slot++) {
        StackValue *value = &p->path.slots[slot];
        bool may_change = may_change_in(p, region, slot);
        if (!value->kind || (!may_change && value->node && node_is_constant(value->node)))
            continue;
        Node *phi = add_phi(p, header, value->kind, slot);
        node_add_input(p->graph, phi, slot_read(p, slot));
        if (may_change)
            *value = (StackValue){.kind = value->kind};
        value->node = phi;
    }
    jump(p, &p->path, header);
    p->path.block = header;
    /* However rarely a method gets to a loop of its own, it may stay there for long. */
    p->path.is_cold &= p->frame->is_cold;
    emit_safepoint(p, region->pc);
}

void path_close_loop(BytecodeParser *p, const Region *region)
{
    FOR_EACH_PHI(phi, region->header) {
        p->has_failed |= p->path.slots[phi->number].kind != phi->kind;
        node_add_input(p->graph, phi, slot_read(p, phi->number));
    }
    jump(p, &p->path, region->header);
    p->path.block = NULL;
}
