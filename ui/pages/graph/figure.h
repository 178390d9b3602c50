/* A figure is one structure of the picture: a list, a tree, a grid, a table, a single card. Laying
 * it out gives items, in coordinates of its own, which say what stands where but not how it looks.
 */
#pragma once

#include "ui/pages/graph/links.h"

enum {
    GRAPH_MARGIN = 14,
    CAPTION_HEIGHT = 18, /* of the indices over cells */
    TAG_HEIGHT = 18,
    HEADING_HEIGHT = 23,
    ROW_CAPTION_GAP = 6,
    TWO_WAY = 4,          /* each of two opposite arrows lies this far off the middle */
    REFERENCE_WIDTH = 14, /* what the dot of an arrow needs */
};

typedef enum {
    ITEM_CARD,       /* `node`, with its title */
    ITEM_ROW,        /* `member` in a card, after `text` */
    ITEM_OUTLINE,    /* the bounds of `node`, whose members draw it */
    ITEM_LABEL,      /* `node` as a rounded box round `text` and `note` */
    ITEM_CELL,       /* `member` in a box */
    ITEM_BAR,        /* `member` as a height */
    ITEM_VERTEX,     /* `member`, an adjacency list, as a circle round `text` */
    ITEM_TABLE,      /* the frame of `node` */
    ITEM_TABLE_ROW,  /* `node` */
    ITEM_TABLE_CELL, /* `member` */
    ITEM_RULE,       /* the line over a row that goes on in a second band of columns */
    ITEM_COLUMN,     /* `text` at the head of a table */
    ITEM_CAPTION,    /* `text` beside the element `index` of `node`; or of any row, without one */
    ITEM_TEXT,       /* a line of a string */
    ITEM_EDGE,       /* `member` as a line through `points`, to `node` */
    ITEM_BUTTON,     /* `text`, with the link `note` */
} ItemKind;

typedef enum {
    EDGE_LINK,
    EDGE_BACK,  /* it only mirrors another */
    EDGE_CROSS, /* of a field that leads anywhere, or left over in an array */
    EDGE_EXTRA, /* it breaks the shape, and may be the student's bug */
    EDGE_PLAIN, /* a line without a head */
} EdgeKind;

typedef struct {
    ItemKind kind;
    Rect rect;
    Node *node;
    Member *member;
    const char *text, *note;
    gint64 index;
    Align align;
    bool is_heavy;     /* a label or a rule */
    bool is_round;     /* a cell */
    bool is_empty;     /* an outline */
    bool wraps;        /* a text */
    bool has_opposite; /* an edge, beside one that runs the other way */
    bool is_covered;   /* by a tag */

    EdgeKind edge;
    bool is_curve;
    int point_count;
    Point *points;
} Item;

typedef void FigureLayout(Graph *graph, Figure *figure);

struct Figure {
    FigureLayout *lay_out;
    Node *head; /* the array, collection or object; of a list or tree, the first node reached */
    GPtrArray *nodes; /* a linked structure's nodes; a grid's or table's rows; a card's arrays */
    gint64 key;       /* by which history knows it */
    bool is_linked, is_forest;
    Node *index;             /* a map whose values are this list's nodes */
    const char *chain_field; /* of buckets that are objects: the field that starts the chain */
    const Link *spine;    /* one of the links that a list runs along, if its family has several */
    int *parents, *slots; /* a tree as it is drawn: the place of each node's parent, or -1 */

    /* For the layout. */
    double most_width; /* 0 until it has been laid out, or if it must be again */

    /* From the layout. */
    GArray *items;
    Point size;
    const char *description;
    const char *legend; /* goes after that, if there is room */
    bool is_wrapped;    /* though it would read better in one row */
    bool can_shrink;    /* it still says something as dots */

    /* From the arrangement. */
    Figure *parent;   /* the one that holds it */
    bool is_detached; /* from that, for want of room beside it */
    GPtrArray *children;
    const GPtrArray *group;
    int place;    /* in that */
    Point corner; /* of the group, if this is its first figure */
    double scale;
    bool has_heading;
    Rect rect; /* in the graph, with its heading */
};

#define FOR_EACH_FIGURE(figure, graph)                                               \
    for (Figure **figure##_at = (Figure **)(graph)->figures->pdata, *figure;         \
         figure##_at &&                                                              \
         figure##_at < (Figure **)(graph)->figures->pdata + (graph)->figures->len && \
         (figure = *figure##_at);                                                    \
         figure##_at++)

#define FOR_EACH_FIGURE_ITEM(item, figure)           \
    for (Item *item = (Item *)(figure)->items->data; \
         item && item < (Item *)(figure)->items->data + (figure)->items->len; item++)

/* figure.c */
Figure *figure_new(Graph *graph, FigureLayout *lay_out, Node *head);
void figure_free(Figure *figure);
void figure_claim(Figure *figure, Node *node);
/* Whether the node with this history stood in the figure in the last picture. */
bool was_in_figure(const Graph *graph, const Figure *figure, NodeHistory history);
/* The room over its items: for the heading, and for tags, which do not shrink with it. */
double figure_top(const Figure *figure);
/* From the figure's coordinates to the graph's. */
Transform figure_transform(const Figure *figure);
Transform figure_to_viewport(const Graph *graph, const Figure *figure);

bool item_stands_for_node(const Item *item);
/* Where its member's arrow goes, if it has one that the figure does not draw itself. */
const Node *item_arrow_target(const Item *item);

/* Each of these grows the figure to hold the item, and notes where its node or member is. */
void figure_add(Figure *figure, Item item);
void figure_add_edge(Graph *graph, Figure *figure, Item edge, const Point *points, int count);
/* Straight from one box to another, `shift` to the side. */
void figure_add_line(Graph *graph, Figure *figure, Item edge, Rect from, Rect to, double shift);
/* The same in an arc, for an edge that must not be taken for part of the shape. */
void figure_add_arc(Graph *graph, Figure *figure, Item edge, Rect from, Rect to);
/* An element as a circle round its index or key, with a place above it for a tag. */
void figure_add_vertex(Graph *graph, Figure *figure, Member *element, Rect rect);
/* Buttons under the figure for the parts of `node` that are not here, if there are any. */
void figure_add_pager(Graph *graph, Figure *figure, const Node *node, gint64 shown);
/* Where each reference is an object of its own, a figure stands inside its head's card. */
void figure_enclose(Graph *graph, Figure *figure);

/* Whether it is drawn as the dot at which an arrow starts. */
bool member_has_dot(const Member *member);
double value_width(const Graph *graph, const Member *member);
double cell_height(const Graph *graph);
/* Of a cell round text of this width. With an `owner`, never narrower than its cells have been. */
double cell_width(Graph *graph, const Node *owner, double text);

/* figures/card.c */
FigureLayout lay_out_card;
Point card_size(Graph *graph, const Node *node, bool has_links_below);

/* A node of a list or tree: a card or a label, as the level says. */
Point linked_node_size(Graph *graph, const Node *node, const Link *incoming, bool has_links_below);
void add_linked_node(Graph *graph, Figure *figure, Node *node, const Link *incoming, Rect rect,
                     bool has_links_below);
/* "Node × 14: a tree by left and right", from a translated format for the fields. */
void describe_linked(Graph *graph, Figure *figure, const char *format);

/* The rest of figures/. */
FigureLayout lay_out_cells, lay_out_string, lay_out_grid, lay_out_table, lay_out_list,
    lay_out_skip_list, lay_out_buckets, lay_out_tree, lay_out_network;

/* figures/buckets.c */
void find_buckets(Graph *graph, Node *container);
void adopt_loose_nodes(Graph *graph);
/* What refers to the first node of this element's chain: the element, or a field of its object. */
Member *chain_start(const Figure *figure, Member *bucket);

/* figures/parallel_arrays.c */
void find_parallel_arrays(Graph *graph, Node *owner);
void add_parallel_arrays(Graph *graph, Figure *figure, Point at);

/* figures/list.c, which also serves the chains of buckets. */
double list_node_gap(const Graph *graph);
void point_list_fields(const Graph *graph, const Node *node);
void add_list_edges(Graph *graph, Figure *figure, double below);

/* figures/cells.c and figures/array_trees.c */
guint cells_drawings(const Node *node); /* the ways to draw it that suit it, a bit for each */
Drawing cells_drawing(Graph *graph, const Node *node);
double cell_content_width(Graph *graph, const Member *member);
void add_rows_of_cells(Graph *graph, Figure *figure, double room);
void add_heap(Graph *graph, Figure *figure);
bool holds_parents(const Node *array);
void add_forest(Graph *graph, Figure *figure);

/* figures/grid.c and figures/adjacency.c */
const Node *grid_row_of(const Member *member); /* or NULL */
bool grid_is_rectangular(const Figure *figure);
/* Of a grid or buckets: whether it can be drawn as a graph, and doing so if the user has asked. */
bool stands_for_graph(Graph *graph, const Figure *figure);
bool add_adjacency_graph(Graph *graph, Figure *figure);

/* structures.c and linked.c: make the figures. */
void find_structures(Graph *graph);
void find_linked_structures(Graph *graph);
/* The node after this one in its list figure, by its links. */
Node *list_successor(const Figure *figure, const Node *node);

/* list_order.c and skeleton.c */
void order_list(Graph *graph, Figure *figure);
void find_skeleton(Graph *graph, Figure *figure);

/* arrangement.c: lays out and places all figures, and returns the size of the whole. */
Point arrange_figures(Graph *graph);
/* Notes this picture in the history. */
void remember_arrangement(Graph *graph);

/* levels.c: the whole picture, as items, in the most detail that fits. `common` has what all levels
 * share. */
Graph *lay_out_to_fit(const Graph *common);

/* tags.c: the room left of rows, for their captions and any tag that they have had. */
double row_caption_width(Graph *graph, const Figure *figure);

/* headings.c */
bool needs_heading(Graph *graph, const Figure *figure);
double heading_width(const Graph *graph, const Figure *figure, double room);
