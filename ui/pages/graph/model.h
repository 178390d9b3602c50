/* What the files of the object graph share. A picture is made in five stages:
 *
 *   model.c        the engine's objects become nodes, and the program's variables point at them
 *   links.c        references between objects of one family become links (see also entries.h)
 *   structures.c   nodes are grouped into figures: lists, trees, grids, tables, cards
 *   figures/       each figure is laid out on its own, as items; arrangement.c places the figures
 *   drawing.c      items become shapes; arrows.c, tags.c and headings.c add the rest
 *
 * levels.c repeats the first four with less and less detail, until the picture fits. */
#pragma once

#include "ui/pages/graph/graph.h"

typedef struct Node Node;
typedef struct Member Member;
typedef struct Figure Figure;
typedef struct Family Family;

typedef enum {
    NODE_RECORD, /* an object with fields */
    NODE_ARRAY,
    NODE_LIST, /* a list, queue or set of the library's, folded */
    NODE_MAP,
    NODE_STRING,
    NODE_VALUE, /* known by its text: a box, an enum constant, a date, a folded library object */
} NodeKind;

/* The ways to draw an array or a collection. */
typedef enum {
    DRAWING_CELLS,
    DRAWING_BARS,
    DRAWING_HEAP,
    DRAWING_FOREST, /* each element is the index of its parent, as in union-find */
    DRAWING_GRAPH,
    DRAWING_COUNT,
} Drawing;

typedef enum {
    SHOWN_IN_PLACE, /* the value itself is written there */
    SHOWN_AS_ARROW,
    SHOWN_AS_NAME,   /* of a target that is drawn elsewhere; hovering draws the arrow */
    SHOWN_BY_FIGURE, /* a link, or a row of a grid or table */
} Showing;

/* A field, an element or a map's entry. */
struct Member {
    Node *owner;
    const char *name; /* of a field; NULL otherwise */
    gint64 index;
    Member *key; /* of an entry */

    Node *target;        /* NULL unless it refers to an object that the engine has listed */
    gint64 target_id;    /* 0 unless it refers to an object */
    const char *literal; /* what to write if there is no target */
    double number;
    bool is_null, is_number, is_boolean;
    bool may_link; /* its declared type is that of its owner, or an array of that */
    bool is_minor; /* bookkeeping, which a label leaves out */

    Showing showing;
    Point port; /* where its arrow starts, in its figure */
    Heading heading;
};

/* A reference to another object of the same family: from a field, or from an array or collection
 * that belongs to its source alone. */
typedef struct {
    Node *from, *to; /* `to` is NULL for a null field */
    Member *member;
    const Node *entry; /* whose field `member` is, if the link runs through one (entries.h) */
    const char *field; /* interned */
    int slot;          /* its place among the source's links */
    bool is_back;      /* it takes no part in the shape: "previous", "parent", "fail" */
} Link;

typedef enum {
    VARIABLE_RUNNING, /* of the frame on show */
    VARIABLE_CALLER,
    VARIABLE_STATIC,
    VARIABLE_FIELD,   /* of the object that wraps a list or tree */
    VARIABLE_UNNAMED, /* an operand, or a slot of the compiler's own */
} VariableKind;

typedef struct Variable {
    const char *name;
    VariableKind kind;
    struct Variable *next;
} Variable;

/* An int that a method uses as an index into this array, list or string. */
typedef struct {
    Node *array;
    const char *name;
    gint64 index;
    VariableKind kind;
} IndexMarker;

struct Node {
    gint64 id;
    NodeKind kind;
    const ObjectRecord *record;
    const char *class;       /* as the student writes it: "Node", "int[5]" */
    const char *title;       /* "Node #7" */
    const char *family_name; /* interned: what it shares with the objects that can stand for it */
    const char *text;        /* of a string or value */
    const char *characters;  /* of a string, without quotes: those from `first` on */
    gint64 character_count;
    Member *members;
    int member_count;
    gint64 first, length; /* the part of a long array, collection or string that is here */
    gint64 page;          /* the most of it that is shown at a time */
    bool is_garbage, is_unordered;
    bool is_folded;    /* a collection, shown by what it holds */
    bool is_collapsed; /* a long array, shown only by its size */
    Colour colour;     /* COLOUR_BLACK or INK(HUE_ALERT) in a red-black tree */

    Variable *variables;
    int referrers;     /* members that refer to it */
    Member *owned_by;  /* the first of those on the way from a variable; or NULL */
    guint reached;     /* its place in the graph's `nodes` */
    bool is_temporary; /* a slot of the compiler's own holds it, as it does a loop's iterator */
    bool is_indexed;   /* it has a marker */

    Family *family; /* NULL unless it is a node of a linked structure */
    Link *links;
    int link_count;
    Node *keys; /* the array or list that gives it its label, as in a B-tree; or NULL */

    bool is_part_of_node; /* a node's children or keys, which never get a figure of their own */
    bool is_in_place;     /* written where it is referred to, or part of its owner's links */
    Figure *figure;
    int place; /* in the figure's `nodes` */
    Rect rect; /* in the figure */
};

/* How much detail a picture has. The graph takes the first level at which all of it fits. */
typedef struct {
    bool writes_in_place; /* strings, boxes and small records; otherwise each is an object */
    bool uses_cards;      /* for the nodes of lists and trees; otherwise labels */
    bool is_tight;
    bool is_last; /* there is no other to try, so what does not fit is cut or becomes dots */
    double zoom;
} Level;

/* What was drawn before, so that things stay where they are. */
typedef struct {
    GHashTable *nodes;    /* NodeHistory, by id */
    GHashTable *families; /* FamilyHistory, by interned name */
    guint picture;        /* counts the pictures made */
    guint moment;         /* counts the moments that they were of */
    guint jump_moment;    /* the last before a jump */
    gint64 step;
    bool has_jumped; /* to this picture, so that it need not look like the last */
    GraphStyle style;
    Point room;
    int level;
    guint count; /* the most objects that there have been at this level */
    double zoom;
} LayoutHistory;

typedef struct {
    gint64 id;
    guint picture;      /* the last that it was in */
    guint alive_moment; /* the last at which it was alive */
    gint64 figure;      /* the key of its list or tree, or 0 */
    int place;          /* in that list */
    gint64 parent;      /* in that tree */
    int slot;
    gint64 bucket;     /* that it was in; of an array of them, the last one chosen */
    double cell_width; /* the widest that its cells have been */
    double tag_width;  /* and the tags on its rows */
    bool has_had_tags, has_corner;
    bool is_detached; /* from the figure that holds it */
    Point corner;     /* of the group of figures that it is the key of */
} NodeHistory;

struct Graph {
    Scene *scene;
    View *view;
    GraphOptions options;
    Level level;
    Point room;   /* at the level's zoom */
    Point origin; /* in the viewport */
    Point size;
    LayoutHistory *history;
    bool keeps_places; /* those of the last picture, which was at the same level */
    bool is_cramped;   /* something has had to wrap, or arrows to give way to names */
    gint64 selected;
    char *find;

    GPtrArray *nodes; /* in the order reached from the variables */
    GHashTable *by_id;
    GArray *markers;
    GHashTable *families;
    GPtrArray *figures;
    Arena arena;
    gint64 folded_garbage, found;
};

/* model.c */
void graph_read(Graph *graph);
Node *graph_node(const Graph *graph, gint64 id); /* or NULL */
gpointer graph_allocate(Graph *graph, gsize count, gsize size);
void node_add_variable(Graph *graph, Node *node, const char *name, VariableKind kind);

static inline bool node_is_container(const Node *node)
{
    return node->kind == NODE_ARRAY || node->kind == NODE_LIST || node->kind == NODE_MAP;
}

static inline bool node_is_plain(const Node *node)
{
    return node->kind == NODE_STRING || node->kind == NODE_VALUE;
}

static inline const Variable *next_named(const Variable *variable)
{
    while (variable && variable->kind == VARIABLE_UNNAMED)
        variable = variable->next;
    return variable;
}

/* An array or a collection, all here, that only one object holds. */
static inline bool node_is_private_container(const Node *node)
{
    return node && node_is_container(node) && node->referrers <= 1 &&
           node->member_count == node->length;
}

#define FOR_EACH_NAMED(variable, node)                                       \
    for (const Variable *variable = next_named((node)->variables); variable; \
         variable = next_named(variable->next))

#define FOR_EACH_NODE(node, array)                                                               \
    for (Node **node##_at = (Node **)(array)->pdata, *node;                                      \
         node##_at && node##_at < (Node **)(array)->pdata + (array)->len && (node = *node##_at); \
         node##_at++)

#define FOR_EACH_MEMBER(member, node)                                                       \
    for (Member *member = (node)->members; member < (node)->members + (node)->member_count; \
         member++)

#define FOR_EACH_LINK(link, node) \
    for (Link *link = (node)->links; link && link < (node)->links + (node)->link_count; link++)

/* controls.c */
Drawing chosen_drawing(const Graph *graph, const Node *node, Drawing otherwise);
/* The link that shows a long array, collection or string from this index on. */
const char *page_link(Scene *scene, gint64 object, gint64 first);

/* history.c */
void graph_forget(View *view, const char *id);
LayoutHistory *history_of(View *view, const char *id);
NodeHistory *history_add(LayoutHistory *history, gint64 id);
/* All zero if it has never been drawn. */
NodeHistory history_find(const LayoutHistory *history, gint64 id);

/* words.c */

enum {
    LONGEST_LABEL = 14, /* characters, of each field in it */
};

/* What is cut ends in "…", and has no closing quote or bracket, so it never looks whole. */
const char *cut_text(const Graph *graph, const char *text, glong most);
/* Whether it is a field that holds something, and neither a link nor bookkeeping. */
bool member_is_data(const Member *member);

/* What is written for a member that has no arrow. */
const char *member_text(const Graph *graph, const Member *member);
/* The same without the class of a record, which goes without saying in a column of them. */
const char *member_column_text(const Graph *graph, const Member *member);
/* Shorter still, and without quotes round a character. */
const char *member_cell_text(const Graph *graph, const Member *member);
/* A field's name, an element's index or an entry's key. */
const char *member_caption(const Graph *graph, const Member *member);
const char *member_id(const Graph *graph, const Member *member);

/* Whether the whole of an object, in a line, is short enough to be written uncut. */
bool node_text_is_whole(const Graph *graph, const Node *node);
/* Whether it has a few fields, and all are values. */
bool node_is_tuple(const Node *node);
/* A few words that tell it from the others. */
const char *node_name(const Graph *graph, const Node *node);
/* The same without the class, where that says enough. */
const char *node_short_name(const Graph *graph, const Node *node);
/* How a variable leads to it: "school.pupils[2]". */
const char *node_path(const Graph *graph, const Node *node);
/* All its fields, a line for each. */
const char *node_tooltip(const Graph *graph, const Node *node);

/* labels.c */

typedef struct {
    const char *main, *note; /* `note` may be NULL */
    bool has_true_flag;      /* its one boolean field is true */
} NodeLabel;

/* Of a node of a list or tree. `incoming` is the link from its parent, or NULL. */
NodeLabel node_label(const Graph *graph, const Node *node, const Link *incoming);
/* How many of a node's fields its label has room for. */
int label_field_limit(const Graph *graph);
