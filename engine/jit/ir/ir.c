#include "engine/jit/ir/ir.h"

const OperationInfo operation_info[] = {
#define X(NAME, text, flags) {text, flags},
    IR_OPERATIONS(X)
#undef X
};

Graph *graph_new(void)
{
    Graph *graph = g_new0(Graph, 1);
    graph->entry = graph->last = block_new(graph);
    return graph;
}

Node *node_new(Graph *graph, Operation operation, char kind, Node *a, Node *b)
{
    Node *node = GRAPH_NEW(graph, Node, 1);
    node->operation = operation;
    node->kind = kind;
    node->id = graph->node_count++;
    if (a)
        node_add_input(graph, node, a);
    if (b)
        node_add_input(graph, node, b);
    return node;
}

Node *constant_new(Graph *graph, char kind, Slot value)
{
    Node *node = node_new(graph, IR_CONSTANT, kind, NULL, NULL);
    node->value = kind == 'I' || kind == 'F' ? int_slot(value.i) : value;
    node->location.storage = IN_CONSTANT;
    return node;
}

Node *integer_new(Graph *graph, char kind, int64_t value)
{
    return constant_new(graph, kind, long_slot(value));
}

void node_add_input(Graph *graph, Node *node, Node *input)
{
    uint32_t count = node->input_count;
    if (count != 1 && (count & (count - 1)) == 0) {
        Node **inputs = GRAPH_NEW(graph, Node *, MAX(2 * count, 2));
        for (uint32_t i = 0; i < count; i++)
            inputs[i] = node->inputs[i];
        node->inputs = inputs;
    }
    node->inputs[node->input_count++] = input;
}

State *state_new(Graph *graph, Scope *scope, uint16_t pc, uint32_t capacity)
{
    State *state = graph_allocate(graph, sizeof(State) + capacity * sizeof(StateEntry));
    state->scope = scope;
    state->pc = pc;
    return state;
}

State *state_copy(Graph *graph, const State *state, uint32_t spare_entries)
{
    State *copy = state_new(graph, state->scope, state->pc, state->count + spare_entries);
    copy->count = state->count;
    memcpy(copy->entries, state->entries, state->count * sizeof(StateEntry));
    return copy;
}

static void link_between(BasicBlock *block, Node *previous, Node *node, Node *next)
{
    node->block = block;
    node->previous = previous;
    node->next = next;
    *(previous ? &previous->next : &block->first) = node;
    *(next ? &next->previous : &block->last) = node;
}

void node_append(BasicBlock *block, Node *node)
{
    link_between(block, block->last, node, NULL);
}

Node *node_insert_before(Node *next, Node *node)
{
    link_between(next->block, next->previous, node, next);
    node->steps = next->steps;
    next->steps = 0;
    if (!node->scope) {
        node->scope = next->scope;
        node->pc = next->pc;
    }
    return node;
}

void node_insert_first(BasicBlock *block, Node *node)
{
    link_between(block, NULL, node, block->first);
}

void node_remove(Node *node)
{
    *(node->previous ? &node->previous->next : &node->block->first) = node->next;
    *(node->next ? &node->next->previous : &node->block->last) = node->previous;
    if (node->next)
        node->next->steps += node->steps;
    node->steps = 0;
    node->block = NULL;
}

void node_replace(Node *node, Node *replacement)
{
    node_remove(node);
    node->replacement = replacement;
}

void node_resolve_inputs(Node *node)
{
    for (uint32_t i = 0; i < node->input_count; i++)
        node->inputs[i] = node_resolved(node->inputs[i]);
}

static void resolve_state(const Graph *graph, State *state)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < state->count; i++) {
        StateEntry entry = state->entries[i];
        if (entry.node)
            entry.node = node_resolved(entry.node);
        if (entry.site || !entry.node || !node_is_slot(graph, entry.node, entry.slot))
            state->entries[kept++] = entry;
    }
    state->count = kept;
}

void graph_apply_replacements(Graph *graph)
{
    FOR_EACH_BASIC_BLOCK(block, graph) {
        FOR_EACH_NODE(node, block) {
            node_resolve_inputs(node);
            if (node->state)
                resolve_state(graph, node->state);
        }
    }
}

void graph_count_uses(Graph *graph)
{
    FOR_EACH_BASIC_BLOCK(block, graph)
        FOR_EACH_NODE(node, block)
            node->mark = 0;
    FOR_EACH_BASIC_BLOCK(block, graph)
        FOR_EACH_NODE(node, block)
            FOR_EACH_USED(value, node)
                value->mark++;
}
