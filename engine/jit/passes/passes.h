/* The optimisations, a pass to a file. Each leaves a graph that obeys the rules in ir.h, and
 * returns how many changes it made. compiler.c lists the order in which they run. */
#pragma once

#include "engine/jit/ir/ir.h"

int simplify_phis(Graph *graph);
int elide_locks(Graph *graph);
int replace_scalars(Graph *graph);
int fold_constants(Graph *graph);
int number_values(Graph *graph);
int remove_dead_code(Graph *graph);
int thread_branches(Graph *graph);
int hoist_invariants(Graph *graph);
int remove_range_checks(Graph *graph);
int remove_empty_loops(Graph *graph);
int unroll_loops(Graph *graph);

/* folding.c, which value numbering uses too. */
/* Simplifies one node, whose inputs are resolved. It may be replaced or removed. */
bool fold_node(Graph *graph, Node *node);
/* Turns an if into a goto. */
void decide_branch(Node *branch, bool holds);
/* After branches were decided, or values replaced. */
void graph_tidy(Graph *graph);

/* loops.c */
/* for (counter = ...; counter < limit; counter += stride), or the same with <=. */
typedef struct {
    Node *counter, *limit;
    int64_t stride;
    bool is_inclusive;
    BasicBlock *body; /* where the header goes to stay in the loop */
} CountedLoop;

bool loop_is_counted(const Loop *loop, CountedLoop *counted);
/* The constant that each round adds to a header's phi, or NULL. */
Node *phi_stride(const Node *phi);
/* Whether the loop is its header and one more block. */
bool loop_is_straight(const Loop *loop, const CountedLoop *counted);
Node *loop_safepoint(const Loop *loop);
/* Whether no check in the loop has ever thrown. Only then are checks hoisted out of it. */
bool loop_checks_have_passed(const Loop *loop);
/* Makes the code depend on that: the first exception from one of them deoptimises it. */
void loop_assume_checks_pass(Graph *graph, const Loop *loop);
/* Puts a node just before the loop. A check there leaves to the start of the first round. */
Node *loop_prepend(Graph *graph, const Loop *loop, Node *node);
void loop_require(Graph *graph, const Loop *loop, ConditionCode condition, Node *a, Node *b);
/* A value from outside the loop, as a long. */
Node *loop_widen(Graph *graph, const Loop *loop, Node *value);

static inline bool loop_is_invariant(const Loop *loop, const Node *value)
{
    return !loop_contains(loop, value->block);
}
