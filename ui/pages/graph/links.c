#include "ui/pages/graph/links.h"

#include "ui/pages/graph/entries.h"

enum {
    /* Objects with this much data that all sit in one collection are its rows first of all. */
    FIELDS_OF_A_RECORD = 3
};

/* What has been certain once holds for the run, also while a structure is half changed. */
typedef struct {
    const char *back;
    bool is_crossed, converges, branches;
} FamilyHistory;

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

static int field_number(const Family *family, const char *name)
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
        if (field_number(family, member->name) < 0 && family->field_count < MOST_LINK_FIELDS)
            family->fields[family->field_count++] = (LinkField){.name = member->name};
        int number = field_number(family, member->name);
        if (number >= 0)
            family->fields[number].is_container |= is_container;
    }
}

static bool is_table_of_records(const Family *family)
{
    const Node *first = family->nodes->pdata[0];
    const Node *container = first->owned_by ? first->owned_by->owner : NULL;
    if (!container || !node_is_container(container))
        return false;
    int data = 0;
    guint rows = 0;
    FOR_EACH_MEMBER(member, first)
        data += !member->is_minor && field_number(family, member->name) < 0;
    FOR_EACH_MEMBER(element, container)
        rows += node_is_kin(first, element->target);
    return data >= FIELDS_OF_A_RECORD && rows > 1 && rows + 1 >= family->nodes->len;
}

/* An empty collection in a field that holds links elsewhere is a leaf's children. */
static bool is_link_container(const Family *family, const Member *member)
{
    int number = field_number(family, member->name);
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
        } else if (is_direct_link(member) && field_number(family, member->name) >= 0) {
            add_link(node, member, member->name, slot++);
        }
    }
}

const Link *link_between(const Node *from, const Node *to)
{
    const Link *found = NULL;
    FOR_EACH_LINK(link, from)
        if (link->to == to && (!found || found->is_back))
            found = link;
    return found;
}

static void count_links(Family *family)
{
    g_autoptr(GHashTable) targets = g_hash_table_new(NULL, NULL); /* the fields that lead to each */
    FOR_EACH_NODE(node, family->nodes)
        FOR_EACH_LINK(link, node) {
            if (!link->to || link->to == node || link->is_back || node->is_garbage)
                continue;
            int number = field_number(family, link->field);
            LinkField *field = &family->fields[number];
            guint seen = GPOINTER_TO_UINT(g_hash_table_lookup(targets, link->to));
            g_hash_table_insert(targets, link->to, GUINT_TO_POINTER(seen | 1U << number));
            field->links++;
            field->to_newer += link->to->id > node->id;
            field->confluences += (int)(seen >> number & 1);
            FOR_EACH_LINK(answer, link->to)
                if (answer->to == node && answer->field != link->field) {
                    field->mirrored++;
                    field->mirrors |= 1U << field_number(family, answer->field);
                    break;
                }
        }
}

static bool is_mirror(const LinkField *field)
{
    return !field->is_container && field->mirrored > 0 && 2 * field->mirrored >= field->links;
}

/* Only a parent is shared by several children, or answers several fields. */
static bool is_parent(const Family *family, const LinkField *field)
{
    bool answers_container = false;
    for (int i = 0; i < family->field_count; i++)
        answers_container |= field->mirrors >> i & 1 && family->fields[i].is_container;
    return is_mirror(field) && family->field_count + answers_container > 2 &&
           (field->confluences > 0 || answers_container || field->mirrors & (field->mirrors - 1));
}

/* Of two fields that mirror each other, the one that has nowhere to go from the end that the first
 * variable holds. In a ring, the one that leads to older objects. */
static const char *backward_of_pair(const Family *family, const LinkField *a, const LinkField *b)
{
    FOR_EACH_NODE(node, family->nodes) {
        bool has_a = false, has_b = false;
        FOR_EACH_LINK(link, node) {
            has_a |= link->to && link->field == a->name;
            has_b |= link->to && link->field == b->name;
        }
        if (has_a != has_b && !node->is_garbage)
            return has_a ? b->name : a->name;
    }
    return a->to_newer >= b->to_newer ? b->name : a->name;
}

/* A field whose links run together, while the others alone make a tree of nearly every node. */
static const char *find_crossing_field(const Family *family)
{
    const LinkField *crossing = NULL;
    guint other_links = 0;
    for (const LinkField *field = family->fields; field < family->fields + family->field_count;
         field++) {
        if (field->confluences == 0)
            other_links += field->links;
        else if (crossing || field->is_container || field->confluences < 2)
            return NULL;
        else
            crossing = field;
    }
    return crossing && other_links + 2 >= family->nodes->len && other_links > 2 ? crossing->name
                                                                                : NULL;
}

/* A small tree in the middle of a rotation has a pair of links that mirror each other, as a doubly
 * linked list does. What the family's links were like before and after tells which it is. */
static void tell_tree_from_list(const Family *family, FamilyHistory *history)
{
    if (family->field_count != 2 || family->fields[0].is_container ||
        family->fields[1].is_container)
        return;
    const LinkField *a = &family->fields[0], *b = &family->fields[1];
    if (a->mirrored == 0 && a->links + b->links >= (history->back ? 3 : 2) && !history->is_crossed)
        *history = (FamilyHistory){.branches = true};
    else if (a->mirrored >= 2)
        history->branches = false;
}

/* A trie's failure links look like parents for as long as only the root's children have them. */
static bool leads_anywhere(const Family *family, const char *name)
{
    int number = name ? field_number(family, name) : -1;
    const LinkField *field = number < 0 ? NULL : &family->fields[number];
    return field && !family->forward && field->links - field->mirrored > MAX(2, field->links / 4);
}

static void find_directions(Graph *graph, Family *family)
{
    FamilyHistory *history = g_hash_table_lookup(graph->history->families, family->name);
    if (!history) {
        history = g_new0(FamilyHistory, 1);
        g_hash_table_insert(graph->history->families, (gpointer)family->name, history);
    }
    tell_tree_from_list(family, history);
    const LinkField *pair[2] = {NULL, NULL};
    for (const LinkField *field = family->fields; field < family->fields + family->field_count;
         field++) {
        if (is_parent(family, field))
            history->back = field->name;
        if (is_mirror(field) && !history->branches)
            pair[pair[0] != NULL] = field;
    }
    if (!history->back && !pair[1] && find_crossing_field(family))
        *history = (FamilyHistory){.back = find_crossing_field(family), .is_crossed = true};
    family->back = history->back;
    if (!family->back && pair[1])
        family->back = backward_of_pair(family, pair[0], pair[1]);
    if (family->field_count == 2)
        history->back = family->back;

    bool has_back = family->back && field_number(family, family->back) >= 0;
    const LinkField *forward = &family->fields[has_back && family->fields[0].name == family->back];
    if (family->field_count - has_back == 1 && !forward->is_container) {
        family->forward = forward->name;
        history->converges |=
            !has_back && forward->confluences >= 2 && 4 * forward->confluences >= forward->links;
        family->converges = history->converges;
    }
    family->is_crossed = history->is_crossed |= leads_anywhere(family, family->back);
    FOR_EACH_NODE(node, family->nodes)
        FOR_EACH_LINK(link, node)
            link->is_back |= link->field == family->back;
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
        if (graph->level.writes_in_place && is_table_of_records(family))
            continue;
        FOR_EACH_NODE(node, family->nodes)
            collect_links(graph, node, family);
        if (graph->level.writes_in_place)
            find_keys(family);
        count_links(family);
        find_directions(graph, family);
    }
}

Node *node_successor(const Node *node)
{
    FOR_EACH_LINK(link, node)
        if (link->field == node->family->forward)
            return link->to;
    return NULL;
}
