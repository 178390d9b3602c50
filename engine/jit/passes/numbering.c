/* Value numbering: what has been computed, loaded or checked on every way here is not done again.
 * Each group of cells has a version, which a store or a call changes; a load equals an earlier load
 * or store only under the same version. */
#include "engine/jit/passes/passes.h"

enum {
    ALIAS_GROUPS = 32,
    /* The version of everything else, which only a call changes. */
    ERA = ALIAS_GROUPS,
};

typedef struct {
    uint32_t of[ALIAS_GROUPS + 1];
} Versions;

typedef struct {
    uint8_t operation, condition;
    char kind;
    uint32_t version;
    int64_t number;
    const Node *a, *b;
} Key;

typedef struct {
    Key key;
    Node *value;
    const BasicBlock
        *block; /* it holds in this block from here on, and in those that it dominates */
} Fact;

typedef struct {
    Fact *facts;
    uint32_t mask, room, newest_version;
} Table;

static uint64_t hash_input(const Node *input)
{
    return !input ? 0 : node_is_constant(input) ? input->value.bits : input->id;
}

static bool same_input(const Node *a, const Node *b)
{
    return a == b || (a && b && node_equals(a, b));
}

static bool same_key(const Key *x, const Key *y)
{
    return x->operation == y->operation && x->condition == y->condition && x->kind == y->kind &&
           x->version == y->version && x->number == y->number && same_input(x->a, y->a) &&
           same_input(x->b, y->b);
}

/* The fact that holds in `block`, or else the empty place for one. */
static Fact *find(const Table *table, const Key *key, const BasicBlock *block)
{
    uint64_t hash = hash_input(key->a) * 8191 + hash_input(key->b) * 131 + key->number * 31 +
                    key->version * 524287ULL + key->operation;
    for (uint32_t i = hash * UINT64_C(0x9e3779b97f4a7c15) >> 40;; i++) {
        Fact *fact = &table->facts[i & table->mask];
        if (!fact->block || (same_key(&fact->key, key) && block_dominates(fact->block, block)))
            return fact;
    }
}

/* Returns the earlier value, if there is one. */
static Node *learn(Table *table, Key key, Node *value, const BasicBlock *block)
{
    Fact *fact = find(table, &key, block);
    if (fact->block)
        return fact->value;
    if (table->room > 0) {
        table->room--;
        *fact = (Fact){key, value, block};
    }
    return NULL;
}

static Key key_of(const Node *node, const Versions *versions)
{
    uint32_t first = node->operation == IR_STORE;
    return (Key){
        .operation = first ? IR_LOAD : node->operation,
        .condition = node->condition,
        .kind = node->cell ? node->cell : node->kind,
        .version = node_has(node, IS_CHECK)
                       ? 0
                       : versions->of[node->aliases ? __builtin_ctz(node->aliases) : ERA],
        .number = node->number,
        .a = node->input_count > first ? node->inputs[first] : NULL,
        .b = node->input_count > first + 1 ? node->inputs[first + 1] : NULL,
    };
}

/* What a guard would check, to be sure that the branch goes this way. */
static Key outcome_of(const Node *branch, bool holds)
{
    return (Key){IR_GUARD, branch->condition ^ !holds, .number = branch->number,
                 .a = branch->inputs[0], .b = branch->inputs[1]};
}

static void renew(Table *table, Versions *versions, uint32_t aliases, bool is_call)
{
    for (; aliases; aliases &= aliases - 1)
        versions->of[__builtin_ctz(aliases)] = ++table->newest_version;
    if (is_call)
        versions->of[ERA] = ++table->newest_version;
}

static void enter_block(Table *table, const BasicBlock *block, Versions *all)
{
    Versions *versions = &all[block->id];
    if (block->predecessor_count == 0)
        return;
    const BasicBlock *first = block->predecessors[0];
    *versions = all[first->id];
    if (block_is_header(block)) {
        renew(table, versions, block->loop->stores, block->loop->has_call);
        return;
    }
    for (uint32_t i = 1; i < block->predecessor_count; i++)
        for (int group = 0; group <= ERA; group++)
            if (all[block->predecessors[i]->id].of[group] != versions->of[group])
                versions->of[group] = ++table->newest_version;
    if (first->last->operation == IR_IF)
        learn(table, outcome_of(first->last, block == first->successors[0]), first->last, block);
}

/* As in `if (x instanceof T) ... (T) x`. */
static bool follows_type_test(const Table *table, const Node *cast, const Versions *versions)
{
    static const Node zero = {.operation = IR_CONSTANT, .kind = 'I'};
    Key test = {IR_INSTANCE_OF, .kind = 'I', .version = versions->of[ERA], .number = cast->number,
                .a = cast->inputs[0]};
    const Node *answer = find(table, &test, cast->block)->value;
    return answer &&
           find(table, &(Key){IR_GUARD, IF_NOT_EQUAL, .a = answer, .b = &zero}, cast->block)->block;
}

static bool number_node(Table *table, Node *node, Versions *versions)
{
    BasicBlock *block = node->block;
    if (node->operation == IR_IF) {
        for (int holds = 0; holds < 2; holds++) {
            Key key = outcome_of(node, holds);
            if (find(table, &key, block)->block) {
                decide_branch(node, holds);
                return true;
            }
        }
    } else if (node->operation == IR_CHECK_CAST && follows_type_test(table, node, versions)) {
        node_remove(node);
        return true;
    } else if (!node_has(node, IS_PURE | IS_CHECK)) {
        renew(table, versions, node->aliases, node->operation == IR_CALL);
        if (node->operation == IR_STORE && node->cell == node->inputs[0]->kind)
            learn(table, key_of(node, versions), node->inputs[0], block);
    } else if (node->operation != IR_PHI) {
        Node *earlier = learn(table, key_of(node, versions), node, block);
        if (earlier)
            node_replace(node, earlier);
        return earlier != NULL;
    }
    return false;
}

int number_values(Graph *graph)
{
    uint32_t nodes = 0;
    FOR_EACH_BASIC_BLOCK(block, graph)
        FOR_EACH_NODE(node, block)
            nodes++;
    uint32_t size = 1U << g_bit_storage(2 * nodes);
    Fact *facts = GRAPH_NEW(graph, Fact, size);
    Versions *versions = GRAPH_NEW(graph, Versions, graph->block_count);
    Table table = {facts, size - 1, size * 3 / 4, 0};

    int count = 0;
    FOR_EACH_BASIC_BLOCK(block, graph) {
        enter_block(&table, block, versions);
        FOR_EACH_NODE(node, block) {
            node_resolve_inputs(node);
            count += fold_node(graph, node);
            if (node->block)
                count += number_node(&table, node, &versions[block->id]);
        }
    }
    if (count)
        graph_tidy(graph);
    return count;
}
