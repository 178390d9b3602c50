/* Nodes that hold several things at once. A vertex may link through a collection of entries, small
 * objects that each carry a weight. A node of a B-tree has several keys: in an array beside its
 * children, or in such entries. */
#pragma once

#include "ui/pages/graph/links.h"

/* Whether a field holds its owner's entries; with `needs_link`, at least one that leads somewhere.
 */
bool holds_entries(const Member *member, bool needs_link);
/* An entry's field that leads to another node, and its first that is a value. Either may be NULL.
 */
Member *entry_link(const Node *owner, const Node *entry);
const Member *entry_value(const Node *entry);

/* Sets the `keys` of a family's nodes, once they have their links. */
void find_keys(Family *family);
/* The keys beyond these are left over in the array. */
int node_keys_in_use(const Node *node);
