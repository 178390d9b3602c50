/* The tree of loaders, parents above their children, with one request's hops drawn on it. tree.c
 * places the loaders, card.c draws each, and hop_arrows.c the arrows between them. */
#pragma once

#include "ui/pages/loaders/loaders.h"

enum {
    LOADER_HEIGHT = 74,
    DETOUR = 26, /* how far to the side an arrow goes that passes other loaders */
};

typedef struct {
    const LoaderDetails *record;
    int parent; /* its index, or -1 */
    int depth;
    int leaves;
    int first_column, next_column;
    Rect rect;
} LoaderNode;

typedef struct {
    Scene *scene;
    View *view;
    const RequestDetails *request;
    GArray *nodes;
    bool is_live; /* the machine is stopped at the request's latest hop */
} LoaderTree;

LoaderNode *tree_node(const LoaderTree *tree, int index);
int tree_index(const LoaderTree *tree, gint64 id); /* of the loader with this id, or -1 */
const char *tree_node_id(const LoaderTree *tree, const LoaderNode *node);

/* The loader's latest hop, or the latest of all if `loader` is NULL. NULL if there is none. */
const HopRecord *tree_latest_hop(const LoaderTree *tree, const LoaderDetails *loader);

void add_loader_card(const LoaderTree *tree, const LoaderNode *node, bool is_current);
void add_hop_arrows(const LoaderTree *tree);
