/* Which references make a linked structure, and which way it runs.
 *
 * Shape comes from the references that are there, never from names. A field is a link if its
 * declared type is its owner's. One whose links mirror those of the others points back. What is
 * left runs forwards: with one such field a family makes lists, and with more it makes trees. */
#pragma once

#include "ui/pages/graph/model.h"

enum {
    MOST_LINK_FIELDS = 8
};

typedef struct {
    const char *name; /* interned */
    bool is_container;
    int links;       /* that are not null */
    int to_newer;    /* of those, how many lead to a younger object */
    int mirrored;    /* and how many are answered by a link in another field */
    guint mirrors;   /* those other fields, a bit for each */
    int confluences; /* links that lead where another of this field does */
} LinkField;

struct Family {
    const char *name;
    GPtrArray *nodes;
    LinkField fields[MOST_LINK_FIELDS];
    int field_count;
    const char *back; /* the field that points back, or NULL */
    bool is_crossed;  /* `back` mirrors nothing, but leads anywhere: "fail", "random" */
    const struct Figure *described; /* the first of its figures, whose heading serves for all */
    struct Figure *buckets;         /* the newest that holds its nodes, or NULL */
    const char *forward; /* the only field that points forwards; NULL if there are several */
    /* Where each node's children are a ring, as in a Fibonacci heap: the fields that run round it.
     */
    const char *next_sibling, *previous_sibling;
    bool has_entries, has_keys; /* see entries.h */
    const char *key_count;      /* the field that says how many keys are in use, or NULL */
    bool converges;             /* `forward` leads to a parent, as in a union-find forest */
};

/* The place of a field in the family's `fields`, or -1. */
int family_field_number(const Family *family, const char *name);

static inline bool node_is_kin(const Node *owner, const Node *target)
{
    return target && target->kind == NODE_RECORD && target->family_name == owner->family_name;
}

/* Sets the `family` and `links` of each node that is part of a linked structure. */
void find_links(Graph *graph);

/* directions.c: a part of that, once the family's nodes have their links. */
void find_directions(Graph *graph, Family *family);

/* The node that a field leads to, or NULL: any link field, the family's one forward field, or the
 * one that runs round a ring of siblings. */
Node *node_linked_by(const Node *node, const char *field);
Node *node_successor(const Node *node);
Node *node_next_sibling(const Node *node);

/* Whether it links to nothing, and no member refers to it. */
bool node_is_loose(const Node *node);

/* The link from one to the other, or NULL. */
const Link *link_between(const Node *from, const Node *to);
