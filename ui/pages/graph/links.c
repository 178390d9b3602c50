#include "ui/pages/graph/links.h"

#include "ui/pages/graph/entries.h"

enum {
    /* Objects with this much data that all sit in one collection are its rows first of all. */
    FIELDS_OF_A_RECORD = 3,
    /* So are this many in one of the library's, as long as none of them links to any. */
    UNLINKED_ROWS = 10,
};

/* An array or collection of the owner's kin that nothing else holds: a node's children. */
static bool holds_links(const Member *member)
{
    const Node *container = member->target;
    if (!node_is_private_container(container))
        return false;
    bool has_kin = member->may_link;
    FOR_EACH_MEMBER(element, container) {
        if (!element->is_null && !node_is_kin(member->owner, element->target))
            return false;
        has_kin |= !element->is_null;
    }
    return has_kin;
}

static bool is_direct_link(const Member *member)
{
    return member->may_link && !member->is_minor &&
           (member->is_null || node_is_kin(member->owner, member->target));
}

static Family *family_of(Graph *graph, const Node *node)
{
    Family *family = g_hash_table_lookup(graph->families, node->family_name);
    if (!family) {
        family = graph_allocate(graph, 1, sizeof(Family));
        *family = (Family){.name = node->family_name, .nodes = g_ptr_array_new()};
        g_hash_table_insert(graph->families, (gpointer)family->name, family);
    }
    return family;
}

int family_field_number(const Family *family, const char *name)
{
    for (int i = 0; i < family->field_count; i++)
        if (family->fields[i].name == name)
            return i;
    return -1;
}

static void declare_fields(Graph *graph, const Node *node)
{
    FOR_EACH_MEMBER(member, node) {
        bool has_entries = graph->level.writes_in_place && holds_entries(member, true);
        bool is_container = has_entries || holds_links(member);
        if (!is_container && !is_direct_link(member))
            continue;
        Family *family = family_of(graph, node);
        family->has_entries |= has_entries;
        if (family_field_number(family, member->name) < 0 && family->field_count < MOST_LINK_FIELDS)
            family->fields[family->field_count++] = (LinkField){.name = member->name};
        int number = family_field_number(family, member->name);
        if (number >= 0)
            family->fields[number].is_container |= is_container;
    }
}

static bool has_links(const Family *family)
{
    FOR_EACH_NODE(node, family->nodes)
        FOR_EACH_MEMBER(member, node)
            if (family_field_number(family, member->name) >= 0 && member->target_id &&
                !(member->target && node_is_container(member->target) &&
                  member->target->length == 0))
                return true;
    return false;
}

/* A variable may have led to the first of them before their collection did. */
static const Node *first_element(const Family *family)
{
    FOR_EACH_NODE(node, family->nodes)
        if (node->owned_by)
            return node_is_container(node->owned_by->owner) ? node : NULL;
    return NULL;
}

static bool is_table_of_records(const Graph *graph, const Family *family)
{
    const Node *first = first_element(family);
    /* The variable may also hold the root of a tree, and the collection its children. */
    if (!first || (first != family->nodes->pdata[0] && has_links(family)))
        return false;
    const Node *container = first->owned_by->owner;
    int data = 0;
    guint rows = 0;
    FOR_EACH_MEMBER(member, first)
        data += !member->is_minor && family_field_number(family, member->name) < 0;
    FOR_EACH_MEMBER(element, container)
        rows += node_is_kin(first, element->target);
    if (rows >= UNLINKED_ROWS && container->is_folded && !has_links(family))
        return true;
    return graph->level.writes_in_place && data >= FIELDS_OF_A_RECORD && rows > 1 &&
           rows + 1 >= family->nodes->len;
}

/* An empty collection in a field that holds links elsewhere is a leaf's children. */
static bool is_link_container(const Family *family, const Member *member)
{
    int number = family_field_number(family, member->name);
    const Node *target = member->target;
    return number >= 0 && family->fields[number].is_container && target &&
           (holds_links(member) || (node_is_container(target) && target->length == 0) ||
            (family->has_entries && holds_entries(member, false)));
}

static void add_link(Node *node, Member *member, const char *field, int slot)
{
    member->showing = SHOWN_BY_FIGURE;
    node->links[node->link_count++] =
        (Link){node, member->target, member, .field = field, .slot = slot};
}

static void add_element_link(Node *node, Member *element, const char *field, int slot)
{
    Node *entry = node_is_kin(node, element->target) ? NULL : element->target;
    Member *member = entry ? entry_link(node, entry) : element;
    if (entry)
        entry->is_in_place = true;
    if (member) {
        add_link(node, member, field, slot);
        node->links[node->link_count - 1].entry = entry;
    }
}

static void collect_links(Graph *graph, Node *node, Family *family)
{
    gsize most = node->member_count;
    FOR_EACH_MEMBER(member, node)
        most += is_link_container(family, member) ? member->target->member_count : 0;
    node->family = family;
    node->links = graph_allocate(graph, most, sizeof(Link));
    int slot = 0;
    FOR_EACH_MEMBER(member, node) {
        if (is_link_container(family, member)) {
            member->showing = SHOWN_BY_FIGURE;
            member->target->is_in_place = member->target->is_part_of_node = true;
            FOR_EACH_MEMBER(element, member->target) {
                if (element->target)
                    add_element_link(node, element, member->name, slot);
                slot++;
            }
        } else if (family_field_number(family, member->name) >= 0 &&
                   (is_direct_link(member) || node_is_kin(node, member->target))) {
            /* A File's parent is a link like a Folder's, though it is declared as a Folder. */
            add_link(node, member, member->name, slot++);
        }
    }
}

bool node_is_loose(const Node *node)
{
    FOR_EACH_LINK(link, node)
        if (link->to)
            return false;
    return node->referrers == 0;
}

const Link *link_between(const Node *from, const Node *to)
{
    const Link *found = NULL;
    FOR_EACH_LINK(link, from)
        if (link->to == to && (!found || found->is_back))
            found = link;
    return found;
}

void find_links(Graph *graph)
{
    FOR_EACH_NODE(node, graph->nodes)
        if (node->kind == NODE_RECORD)
            declare_fields(graph, node);
    FOR_EACH_NODE(node, graph->nodes) {
        Family *family = g_hash_table_lookup(graph->families, node->family_name);
        if (family && node->kind == NODE_RECORD)
            g_ptr_array_add(family->nodes, node);
    }
    g_autoptr(GList) families = g_hash_table_get_values(graph->families);
    for (const GList *each = families; each; each = each->next) {
        Family *family = each->data;
        if (is_table_of_records(graph, family))
            continue;
        FOR_EACH_NODE(node, family->nodes)
            collect_links(graph, node, family);
        if (graph->level.writes_in_place)
            find_keys(family);
        find_directions(graph, family);
    }
}

Node *node_linked_by(const Node *node, const char *field)
{
    FOR_EACH_LINK(link, node)
        if (link->field == field)
            return link->to;
    return NULL;
}

Node *node_successor(const Node *node)
{
    return node_linked_by(node, node->family->forward);
}

Node *node_next_sibling(const Node *node)
{
    return node_linked_by(node, node->family->next_sibling);
}
