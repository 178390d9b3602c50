/* Decides which figure draws each object, which objects are only written in place, and which
 * references get an arrow. */
#include "ui/pages/graph/figure.h"

enum {
    MOST_ARROWS = 12,       /* from one figure; with more, each is named instead */
    MOST_SHARED_ARROWS = 3, /* the same, to objects that something else holds first */
    SMALL_RECORD = 3,       /* fields */
    DEEPEST_IN_PLACE = 2,
    LONGEST_COLUMN = 6,
    LONGEST_IN_TABLE = 64, /* numbers in an array that a row of a long table holds */
    LONGEST_IN_FRAME = 16, /* characters of a value that surely fit beside a variable's name */
};

static bool is_unclaimed(const Node *node)
{
    return !node->figure && !node->is_in_place;
}

/* A map from keys to the nodes of one list, as in an LRU cache. */
static bool try_index(const Graph *graph, Node *map)
{
    const Node *first = map->member_count > 0 ? map->members[0].target : NULL;
    Figure *list = first ? first->figure : NULL;
    if (!list || list->lay_out != lay_out_list || list->index || !graph->level.writes_in_place ||
        map->member_count < map->length)
        return false;
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    int heads = 0; /* one node may be on its way into the list; more are lists of their own */
    FOR_EACH_MEMBER(entry, map)
        if (!entry->target || entry->target->figure != list ||
            !g_hash_table_add(seen, entry->target) || (heads += entry->target->referrers == 1) > 1)
            return false;
    list->index = map;
    map->figure = list;
    FOR_EACH_MEMBER(entry, map)
        entry->showing = SHOWN_BY_FIGURE;
    return true;
}

static bool owns(const Member *member)
{
    return member->target && member->target->owned_by == member;
}

/* Writing it in place must hide nothing: what it alone leads to has to be written there too. */
static bool can_be_written(const Node *node, int depth)
{
    if (node_is_plain(node))
        return true;
    if (depth == 0 || node->figure || node->is_collapsed || node->family || node->referrers > 1)
        return false;
    FOR_EACH_MEMBER(member, node)
        if ((owns(member) && !can_be_written(member->target, depth - 1)) ||
            (member->key && owns(member->key) && !can_be_written(member->key->target, depth - 1)))
            return false;
    return true;
}

static void write_in_place(Node *node)
{
    node->is_in_place = true;
    FOR_EACH_MEMBER(member, node) {
        if (owns(member))
            write_in_place(member->target);
        if (member->key && owns(member->key))
            write_in_place(member->key->target);
    }
}

static bool suits_grid(const Graph *graph, const Node *row)
{
    if (!row || !is_unclaimed(row) || row->is_collapsed ||
        (row->kind != NODE_ARRAY && row->kind != NODE_LIST))
        return false;
    FOR_EACH_MEMBER(cell, row) {
        const Node *target = cell->target;
        if (!target)
            continue;
        bool is_large = target->kind == NODE_RECORD && target->member_count > SMALL_RECORD &&
                        row->kind == NODE_LIST && (target->family || is_unclaimed(target));
        bool is_pair =
            target->kind == NODE_ARRAY && target->length <= SMALL_RECORD && row->kind == NODE_LIST;
        if (graph->level.writes_in_place ? is_large || (node_is_container(target) && !is_pair)
                                         : row->kind == NODE_ARRAY || !node_is_plain(target))
            return false;
    }
    return true;
}

static void claim_rows(Figure *figure)
{
    FOR_EACH_MEMBER(member, figure->head)
        if (member->target && is_unclaimed(member->target)) {
            figure_claim(figure, member->target);
            member->showing = SHOWN_BY_FIGURE;
        }
}

static bool try_grid(Graph *graph, Node *container)
{
    int rows = 0;
    FOR_EACH_MEMBER(member, container) {
        if (!member->is_null && (member->target == container || !suits_grid(graph, member->target)))
            return false;
        rows += !member->is_null;
    }
    if (rows > 0)
        claim_rows(figure_new(graph, lay_out_grid, container));
    return rows > 0;
}

/* A long table of one column would be mostly margin, so such objects are written in cells. */
static void write_single_fields(const Node *container)
{
    FOR_EACH_MEMBER(element, container)
        if (!element->target || element->target->member_count != 1 ||
            !node_is_tuple(element->target))
            return;
    FOR_EACH_MEMBER(element, container)
        element->target->is_in_place |= !element->target->figure;
}

static bool try_table(Graph *graph, Node *container)
{
    int rows = 0, shared = 0;
    FOR_EACH_MEMBER(member, container) {
        const Node *row = member->target;
        if (row ? row->kind != NODE_RECORD || row->family : !member->is_null && !member->target_id)
            return false;
        if (row)
            *(is_unclaimed(row) ? &rows : &shared) += 1;
    }
    if (rows == 0 || rows < shared || !graph->level.writes_in_place)
        return false;
    claim_rows(figure_new(graph, lay_out_table, container));
    return true;
}

/* A label or a cell has no room for an arrow, and takes whatever can be written. A card or a table
 * takes what is short. A card's own arrays and collections are what the student came to see. */
static bool belongs_in_place(const Graph *graph, const Member *member)
{
    const Node *owner = member->owner, *target = member->target;
    if (!target || target->is_in_place || target->is_indexed || target->figure)
        return false;
    const Figure *figure = owner->figure;
    bool is_part = figure && (figure->is_linked || figure->head != owner);
    bool has_no_arrows = is_part && figure->lay_out != lay_out_table;
    /* An edge is in the lists of both its ends, and a card for each would drown them. */
    if (has_no_arrows && node_is_tuple(target))
        return true;
    if (!owns(member) || !can_be_written(target, DEEPEST_IN_PLACE))
        return false;
    if (has_no_arrows && target->kind == NODE_RECORD)
        return true;
    /* A long array for each row would bury the table. Selecting one opens it. */
    if (is_part && figure->lay_out == lay_out_table && figure->nodes->len > LONGEST_COLUMN &&
        target->kind == NODE_ARRAY && target->length > LONGEST_IN_TABLE && !target->variables &&
        target->member_count > 0 && target->members[0].is_number)
        return true;
    bool is_small = target->kind == NODE_RECORD ? target->member_count <= SMALL_RECORD
                                                : is_part || node_is_container(owner);
    return is_small && node_text_is_whole(graph, target);
}

/* Strings and values need a figure only where the user would miss something without one. */
static bool needs_figure(const Graph *graph, const Node *node)
{
    bool is_named =
        node_is_plain(node) && node->variables && node->variables->kind != VARIABLE_UNNAMED;
    if (node->is_part_of_node)
        return false;
    return node->is_indexed || (node->id == graph->selected && !node_text_is_whole(graph, node)) ||
           (is_named && node->text != node->class &&
            g_utf8_strlen(node->text, -1) > LONGEST_IN_FRAME);
}

static void choose_in_place(Graph *graph)
{
    FOR_EACH_NODE(node, graph->nodes) {
        bool is_empty = node_is_container(node) && node->length == 0 &&
                        (node->kind == NODE_ARRAY || !node->variables);
        if (!node->figure && (node_is_plain(node) || is_empty))
            node->is_in_place = true;
        FOR_EACH_MEMBER(member, node) {
            if (member->key && owns(member->key) &&
                can_be_written(member->key->target, DEEPEST_IN_PLACE))
                write_in_place(member->key->target);
            if (member->showing != SHOWN_BY_FIGURE && belongs_in_place(graph, member))
                write_in_place(member->target);
        }
    }
}

/* Even where each reference is an arrow, a folded collection writes its strings and numbers. */
static bool is_only_in_collections(const Node *node)
{
    return node_is_plain(node) && !node->variables && node->owned_by &&
           node->owned_by->owner->is_folded;
}

static FigureLayout *layout_of_single(const Node *node)
{
    return node->kind == NODE_STRING                        ? lay_out_string
           : node_is_container(node) && !node->is_collapsed ? lay_out_cells
                                                            : lay_out_card;
}

static bool leaves_figure(const Member *member)
{
    const Node *target = member->target;
    bool is_link_out = member->showing == SHOWN_BY_FIGURE && target && target->figure &&
                       target->figure != member->owner->figure;
    return target && target->figure && !target->is_in_place &&
           (member->showing != SHOWN_BY_FIGURE || is_link_out);
}

static bool has_room_for_dot(const Graph *graph, const Member *member)
{
    const Node *owner = member->owner;
    if (owner->family)
        return graph->level.uses_cards;
    FigureLayout *lay_out = owner->figure->lay_out;
    return lay_out != lay_out_grid && (lay_out != lay_out_card || owner == owner->figure->head);
}

/* The fields of an object that wraps a list or tree become tags on the nodes, as in a textbook. */
static bool becomes_tag(const Graph *graph, const Member *member)
{
    return graph->level.writes_in_place && member->owner->figure->lay_out == lay_out_card &&
           member->name && member->target->figure->is_linked;
}

static void choose_arrows(Graph *graph, Figure *figure)
{
    g_autoptr(GPtrArray) references = g_ptr_array_new();
    guint shared = 0;
    for (int i = figure->is_linked ? 0 : -1; i < (int)figure->nodes->len; i++) {
        const Node *node = i < 0 ? figure->head : figure->nodes->pdata[i];
        FOR_EACH_MEMBER(member, node) {
            if (member->key && leaves_figure(member->key))
                member->key->showing = SHOWN_AS_NAME;
            if (leaves_figure(member)) {
                g_ptr_array_add(references, member);
                shared += !owns(member);
            }
        }
    }
    for (guint i = 0; i < references->len; i++) {
        Member *member = references->pdata[i];
        const Figure *target = member->target->figure;
        bool is_few = owns(member) && target->head == member->target
                          ? references->len - shared <= MOST_ARROWS
                          : shared <= MOST_SHARED_ARROWS && figure->lay_out == lay_out_card &&
                                target->lay_out == lay_out_card;
        /* The nodes of one structure are all named, rather than all but one. */
        const Member *other = references->pdata[i > 0 ? i - 1 : references->len - 1];
        is_few &= !(node_is_container(member->owner) && other != member &&
                    other->target->figure == target);
        is_few &= !(member->owner->kind == NODE_LIST && target->is_linked);
        bool is_arrow = has_room_for_dot(graph, member) && !becomes_tag(graph, member) &&
                        (!graph->level.writes_in_place || is_few);
        member->showing = is_arrow ? SHOWN_AS_ARROW : SHOWN_AS_NAME;
        if (becomes_tag(graph, member))
            node_add_variable(graph, member->target, member->name, VARIABLE_FIELD);
    }
}

/* Whether it is an element of another, or a field of such an element. */
static bool is_inner(const Node *container)
{
    const Node *owner = container->owned_by ? container->owned_by->owner : NULL;
    return owner && (node_is_container(owner) ||
                     (owner->owned_by && node_is_container(owner->owned_by->owner)));
}

static int compare_ages(gconstpointer first, gconstpointer second)
{
    const Node *a = *(Node *const *)first, *b = *(Node *const *)second;
    return is_inner(a) - is_inner(b) ?: (a->id > b->id) - (a->id < b->id);
}

void find_structures(Graph *graph)
{
    find_links(graph);
    /* Of two collections that hold the same objects, the older one draws them. */
    g_autoptr(GPtrArray) containers = g_ptr_array_new();
    FOR_EACH_NODE(node, graph->nodes)
        if (node_is_container(node) && !node->is_in_place)
            g_ptr_array_add(containers, node);
    g_ptr_array_sort(containers, compare_ages);

    FOR_EACH_NODE(node, containers)
        find_buckets(graph, node);
    adopt_loose_nodes(graph);
    find_linked_structures(graph);
    FOR_EACH_NODE(node, graph->nodes)
        if (graph->level.writes_in_place && node->kind == NODE_RECORD && is_unclaimed(node) &&
            !(node->owned_by && node_is_container(node->owned_by->owner)))
            find_parallel_arrays(graph, node);
    FOR_EACH_NODE(node, containers)
        if (graph->level.writes_in_place && node->member_count > LONGEST_COLUMN)
            write_single_fields(node);
    FOR_EACH_NODE(node, containers)
        if (is_unclaimed(node) && !(node->kind == NODE_MAP && try_index(graph, node)) &&
            !try_grid(graph, node))
            try_table(graph, node);

    if (graph->level.writes_in_place)
        choose_in_place(graph);
    FOR_EACH_NODE(node, graph->nodes) {
        node->is_in_place |= !graph->level.writes_in_place && is_only_in_collections(node);
        if (!node->figure && (!node->is_in_place || needs_figure(graph, node)))
            figure_new(graph, layout_of_single(node), node);
    }
    FOR_EACH_FIGURE(figure, graph)
        choose_arrows(graph, figure);
}
