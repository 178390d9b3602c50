/* Which of a family's link fields run forwards, and which point back, across or round a ring. */
#include "ui/pages/graph/links.h"

/* What has been certain once holds for the run, also while a structure is half changed. */
typedef struct {
    const char *back;
    bool is_crossed, converges, branches;
    const char *next_sibling, *previous_sibling;
} FamilyHistory;

static void count_links(Family *family)
{
    g_autoptr(GHashTable) targets = g_hash_table_new(NULL, NULL); /* the fields that lead to each */
    FOR_EACH_NODE(node, family->nodes)
        FOR_EACH_LINK(link, node) {
            if (!link->to || link->to == node || link->is_back || node->is_garbage)
                continue;
            int number = family_field_number(family, link->field);
            LinkField *field = &family->fields[number];
            guint seen = GPOINTER_TO_UINT(g_hash_table_lookup(targets, link->to));
            g_hash_table_insert(targets, link->to, GUINT_TO_POINTER(seen | 1U << number));
            field->links++;
            field->to_newer += link->to->id > node->id;
            field->confluences += (int)(seen >> number & 1);
            FOR_EACH_LINK(answer, link->to)
                if (answer->to == node && answer->field != link->field) {
                    field->mirrored++;
                    field->mirrors |= 1U << family_field_number(family, answer->field);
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
    int number = name ? family_field_number(family, name) : -1;
    const LinkField *field = number < 0 ? NULL : &family->fields[number];
    return field && !family->forward && field->links - field->mirrored > MAX(2, field->links / 4);
}

static bool are_inverse(const Family *family, const char *a, const char *b)
{
    FOR_EACH_NODE(node, family->nodes)
        if (!node->is_garbage && node->referrers > 0 &&
            (!node_linked_by(node, a) || node_linked_by(node_linked_by(node, a), b) != node))
            return false;
    return true;
}

/* Two fields that put every node on a ring, while another leads from ring to ring. */
static bool find_sibling_rings(Family *family, FamilyHistory *history)
{
    int links = 0;
    for (int i = 0; i < family->field_count; i++)
        links += family->fields[i].links;
    for (int i = 0; i + 1 < family->field_count && !history->next_sibling; i++) {
        const LinkField *a = &family->fields[i], *b = a + 1;
        if (!a->is_container && !b->is_container && a->links > 0 && links > a->links + b->links &&
            are_inverse(family, a->name, b->name))
            *history = (FamilyHistory){.previous_sibling = a->name, .next_sibling = b->name};
    }
    family->next_sibling = history->next_sibling;
    family->previous_sibling = history->previous_sibling;
    return family->next_sibling != NULL;
}

/* Beside the rings, the field with the most links leads to parents, if there are two. */
static void mark_ring_directions(Family *family)
{
    const LinkField *most = NULL;
    for (const LinkField *field = family->fields; field < family->fields + family->field_count;
         field++)
        if (field->name != family->next_sibling && field->name != family->previous_sibling &&
            family->field_count > 3 && (!most || field->links > most->links))
            most = field;
    FOR_EACH_NODE(node, family->nodes)
        FOR_EACH_LINK(link, node)
            link->is_back =
                link->field == family->previous_sibling || (most && link->field == most->name);
}

void find_directions(Graph *graph, Family *family)
{
    count_links(family);
    FamilyHistory *history = g_hash_table_lookup(graph->history->families, family->name);
    if (!history) {
        history = g_new0(FamilyHistory, 1);
        g_hash_table_insert(graph->history->families, (gpointer)family->name, history);
    }
    if (find_sibling_rings(family, history)) {
        mark_ring_directions(family);
        return;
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

    bool has_back = family->back && family_field_number(family, family->back) >= 0;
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
