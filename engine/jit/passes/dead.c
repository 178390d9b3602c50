/* Dead code: a value that nothing needs is not computed. A local variable needs its value for as
 * long as it has one, used or not, since the user may stop and look. */
#include "engine/jit/passes/passes.h"

static void need(Node **pending, Node *node)
{
    if (node && node->block && !node->mark) {
        node->mark = true;
        node->link = *pending;
        *pending = node;
    }
}

int remove_dead_code(Graph *graph)
{
    Node *pending = NULL;
    FOR_EACH_BASIC_BLOCK(block, graph) {
        FOR_EACH_NODE(node, block) {
            node->mark = false;
            if (!node_has(node, IS_PURE))
                need(&pending, node);
        }
    }
    while (pending) {
        Node *node = pending;
        pending = node->link;
        FOR_EACH_USED(value, node)
            need(&pending, value);
    }

    int count = 0;
    FOR_EACH_BASIC_BLOCK(block, graph) {
        FOR_EACH_NODE(node, block) {
            count += !node->mark;
            if (!node->mark)
                node_remove(node);
        }
    }
    return count;
}
