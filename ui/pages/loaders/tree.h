/* The tree of loaders, parents above their children, with one request's hops drawn on it. tree.c
 * places the loaders, card.c draws each, and passages.c the arrows between them. */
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
} Node;

typedef struct {
    Scene *scene;
    View *view;
    const RequestDetails *request;
    GArray *nodes;
    bool is_live; /* the machine is stopped at the request's latest hop */
} Tree;

Node *tree_node(const Tree *tree, int index);
int tree_index(const Tree *tree, gint64 id); /* of the loader with this id, or -1 */
const char *tree_node_id(const Tree *tree, const Node *node);

/* The loader's latest hop, or the latest of all if `loader` is NULL. A new reference, or NULL. */
const HopRecord *tree_latest_hop(const Tree *tree, const LoaderDetails *loader);

void add_loader_card(const Tree *tree, const Node *node, bool is_current);
void add_passages(const Tree *tree);
