/* The parser makes a phi wherever one might be needed. Most turn out to choose between a value and
 * itself, or between readings of one slot. */
#include "engine/jit/passes/passes.h"

static Node *only_input(const Node *phi)
{
    Node *only = NULL;
    for (uint32_t i = 0; i < phi->input_count; i++) {
        Node *input = node_resolved(phi->inputs[i]);
        if (input == phi || (only && node_equals(input, only)))
            continue;
        if (only)
            return NULL;
        only = input;
    }
    return only;
}

static int remove_trivial(Graph *graph)
{
    int count = 0;
    FOR_EACH_BASIC_BLOCK(block, graph) {
        FOR_EACH_NODE(phi, block) {
            if (phi->operation != IR_PHI)
                break;
            Node *only = only_input(phi);
            if (only)
                node_replace(phi, only);
            count += only != NULL;
        }
    }
    return count;
}

/* A marked phi is taken to equal its slot until an input shows otherwise. */
static bool unmark_strays(Graph *graph)
{
    bool changed = false;
    FOR_EACH_BASIC_BLOCK(block, graph) {
        FOR_EACH_PHI(phi, block) {
            for (uint32_t i = 0; phi->mark && i < phi->input_count; i++) {
                const Node *input = node_resolved(phi->inputs[i]);
                bool is_slot =
                    input->operation == IR_SLOT || (input->operation == IR_PHI && input->mark);
                phi->mark = is_slot && input->number == phi->number;
                changed |= !phi->mark;
            }
        }
    }
    return changed;
}

static int read_slots_instead(Graph *graph)
{
    FOR_EACH_BASIC_BLOCK(block, graph)
        FOR_EACH_PHI(phi, block)
            phi->mark = slot_is_kept(graph, phi->number);
    while (unmark_strays(graph))
        continue;

    int count = 0;
    FOR_EACH_BASIC_BLOCK(block, graph) {
        Node *rest = block->first;
        while (rest->operation == IR_PHI)
            rest = rest->next;
        FOR_EACH_NODE(phi, block) {
            if (phi->operation != IR_PHI)
                break;
            if (!phi->mark)
                continue;
            node_remove(phi);
            phi->operation = IR_SLOT;
            phi->input_count = 0;
            rest = node_insert_before(rest, phi);
            count++;
        }
    }
    return count;
}

int simplify_phis(Graph *graph)
{
    int count = 0;
    for (int removed; (removed = remove_trivial(graph)) > 0;)
        count += removed;
    count += read_slots_instead(graph);
    graph_apply_replacements(graph);
    return count;
}
