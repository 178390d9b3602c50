/* What escape analysis allows (see escape.c). An object that no other thread can see needs no
 * locking. And if it is only read and written here, it need not exist at all: each of its fields
 * becomes a value, and a State lists them so that the object can be made on leaving. */
#include "engine/classfile/descriptor.h"
#include "engine/heap/locals.h"
#include "engine/jit/passes/passes.h"

typedef struct {
    Graph *graph;
    Node *object;
    LocalSite *site;
    const Field *fields[MAX_LOCAL_FIELDS];
    uint32_t field_count;
} Scalars;

int elide_locks(Graph *graph)
{
    int count = 0;
    FOR_EACH_BASIC_BLOCK(block, graph) {
        FOR_EACH_NODE(node, block) {
            if ((node->operation == IR_LOCK || node->operation == IR_UNLOCK) &&
                node->inputs[0]->operation == IR_NEW_LOCAL) {
                count += node->operation == IR_LOCK;
                node_remove(node);
            }
        }
    }
    return count;
}

static bool accesses(const Node *node, const Node *object)
{
    return (node->operation == IR_LOAD || node->operation == IR_LOAD_COLOURED ||
            node->operation == IR_STORE) &&
           node->inputs[node->operation == IR_STORE] == object;
}

static bool must_exist(const Graph *graph, const Node *object)
{
    FOR_EACH_BASIC_BLOCK(block, graph) {
        FOR_EACH_NODE(node, block) {
            for (uint32_t i = 0; i < node->input_count; i++)
                if (node->inputs[i] == object && !accesses(node, object))
                    return true;
            for (uint32_t i = 0; node->operation == IR_CALL && i < node->state->count; i++)
                if (node->state->entries[i].node == object)
                    return true;
        }
    }
    return false;
}

static void describe_in_state(const Scalars *s, Node *node, Node *const *values)
{
    uint32_t mentions = 0, count = node->state->count;
    for (uint32_t i = 0; i < count; i++)
        mentions += node->state->entries[i].node == s->object;
    if (!mentions)
        return;
    State *state = node->state = state_copy(s->graph, node->state, mentions * (s->field_count + 1));
    uint32_t kept = 0;
    uint16_t slots[mentions];
    mentions = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (state->entries[i].node == s->object)
            slots[mentions++] = state->entries[i].slot;
        else
            state->entries[kept++] = state->entries[i];
    }
    for (uint32_t i = 0; i < mentions; i++) {
        StateEntry entry = {.slot = slots[i], .depth = s->object->scope->depth, .site = s->site};
        state->entries[kept++] = entry;
        for (uint32_t field = 0; field < s->field_count; field++) {
            entry.node = values[field];
            entry.field = s->fields[field];
            state->entries[kept++] = entry;
        }
    }
    state->count = kept;
}

static void replace_access(const Scalars *s, Node *node, Node **values)
{
    uint32_t field = 0;
    while (field + 1 < s->field_count && s->fields[field]->offset != node->number)
        field++;
    if (node->operation != IR_STORE) {
        node_replace(node, values[field]);
        return;
    }
    values[field] = node->inputs[0];
    if (strchr("BCS", node->cell)) {
        values[field] =
            node_insert_before(node, node_new(s->graph, IR_CONVERT, 'I', node->inputs[0], NULL));
        values[field]->number = narrowing_opcode(node->cell);
    }
    node_remove(node);
}

/* A block's `data` are the fields' values at its end. */
static void replace_in_block(const Scalars *s, BasicBlock *block)
{
    Node **values = block->data = GRAPH_NEW(s->graph, Node *, s->field_count + 1);
    for (uint32_t field = 0; field < s->field_count; field++) {
        char kind = kind_on_stack(s->fields[field]->kind);
        if (block == s->object->block) {
            values[field] = integer_new(s->graph, kind, 0);
        } else if (block->predecessor_count == 1) {
            values[field] = ((Node **)block->predecessors[0]->data)[field];
        } else {
            Node *phi = values[field] = node_new(s->graph, IR_PHI, kind, NULL, NULL);
            phi->number = -1 - (int64_t)field;
            phi->scope = block->first->scope;
            phi->pc = block->first->pc;
            node_insert_first(block, phi);
        }
    }
    FOR_EACH_NODE(node, block) {
        if (accesses(node, s->object))
            replace_access(s, node, values);
        else if (node->state)
            describe_in_state(s, node, values);
    }
}

static void replace_object(Graph *graph, Node *object)
{
    Scalars s = {.graph = graph, .object = object, .site = object->pointer};
    for (const Class *class = s.site->class; class; class = class->super)
        for (uint32_t i = 0; i < class->field_count; i++)
            if (!(class->fields[i].access & ACC_STATIC))
                s.fields[s.field_count++] = &class->fields[i];

    for (BasicBlock *block = object->block; block; block = block->next)
        if (block_dominates(object->block, block))
            replace_in_block(&s, block);
    for (BasicBlock *block = object->block; block; block = block->next) {
        FOR_EACH_PHI(phi, block) {
            for (uint32_t i = phi->input_count; i < block->predecessor_count; i++)
                node_add_input(graph, phi,
                               ((Node **)block->predecessors[i]->data)[-1 - phi->number]);
        }
    }
    node_remove(object);
    simplify_phis(graph);
    remove_dead_code(graph);
}

static Node *next_candidate(const Graph *graph)
{
    FOR_EACH_BASIC_BLOCK(block, graph)
        FOR_EACH_NODE(node, block)
            if (node->operation == IR_NEW_LOCAL && !must_exist(graph, node))
                return node;
    return NULL;
}

int replace_scalars(Graph *graph)
{
    int count = 0;
    for (Node *object; (object = next_candidate(graph)); count++)
        replace_object(graph, object);
    return count;
}
