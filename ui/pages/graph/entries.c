#include "ui/pages/graph/entries.h"

enum {
    MOST_ENTRY_FIELDS = 3,
    MOST_KEYS = 12,
};

/* An edge that names both of its ends leads to the other one. */
Member *entry_link(const Node *owner, const Node *entry)
{
    FOR_EACH_MEMBER(field, entry)
        if (field->target != owner && node_is_kin(owner, field->target))
            return field;
    return NULL;
}

static bool is_entry(const Node *owner, const Node *entry)
{
    if (!entry || entry->kind != NODE_RECORD || node_is_kin(owner, entry) ||
        entry->member_count > MOST_ENTRY_FIELDS)
        return false;
    FOR_EACH_MEMBER(field, entry)
        if (field->target && !node_is_plain(field->target) && !node_is_kin(owner, field->target))
            return false;
    return true;
}

bool holds_entries(const Member *member, bool needs_link)
{
    const Node *container = member->target;
    if (!node_is_private_container(container) || container->kind == NODE_MAP)
        return false;
    bool has_link = false;
    FOR_EACH_MEMBER(element, container) {
        if (!element->is_null && !is_entry(member->owner, element->target))
            return false;
        has_link |= element->target && entry_link(member->owner, element->target);
    }
    return has_link || !needs_link;
}

const Member *entry_value(const Node *entry)
{
    FOR_EACH_MEMBER(field, entry)
        if (!field->is_null && (!field->target || node_is_plain(field->target)))
            return field;
    return NULL;
}

/* A graph's entries all lead somewhere. A B-tree's lowest ones do not. */
static bool has_leaf_entries(const Family *family)
{
    FOR_EACH_NODE(node, family->nodes)
        FOR_EACH_MEMBER(member, node)
            if (member->showing == SHOWN_BY_FIGURE && holds_entries(member, false))
                FOR_EACH_MEMBER(element, member->target)
                    if (element->target && !entry_link(node, element->target))
                        return true;
    return false;
}

static bool holds_values(const Member *member)
{
    const Node *container = member->target;
    if (!node_is_private_container(container) || container->kind == NODE_MAP ||
        container->length > MOST_KEYS)
        return false;
    FOR_EACH_MEMBER(element, container)
        if (element->target && !node_is_plain(element->target))
            return false;
    return true;
}

/* A node that has a name is known by that, whatever lists it has. */
static Node *keys_of(const Node *node, bool entries_are_keys)
{
    Node *keys = NULL;
    FOR_EACH_MEMBER(member, node) {
        if (member->target && member->target->kind == NODE_STRING)
            return NULL;
        bool is_link = member->showing == SHOWN_BY_FIGURE;
        if (!keys && (is_link ? entries_are_keys && holds_entries(member, false)
                              : !member->may_link && holds_values(member)))
            keys = member->target;
    }
    return keys;
}

/* How well a field would serve to count the keys in use: not at all if it is out of range in some
 * node, and best if it differs between nodes, which the tree's degree does not. */
static int merit_as_count(const Family *family, const char *name)
{
    const Member *first = NULL;
    int merit = 1;
    FOR_EACH_NODE(node, family->nodes)
        FOR_EACH_MEMBER(member, node) {
            if (member->name != name || !node->keys)
                continue;
            if (!member->is_number || member->number < 0 ||
                member->number > (double)node->keys->length)
                return 0;
            first = first ?: member;
            merit = first->number != member->number ? 2 : merit;
        }
    return merit;
}

static void find_key_count(Family *family, const Node *sample)
{
    int best = 0;
    FOR_EACH_MEMBER(member, sample) {
        int merit = merit_as_count(family, member->name);
        if (merit > 0 && merit >= best) {
            best = merit;
            family->key_count = member->name;
        }
    }
}

void find_keys(Family *family)
{
    bool entries_are_keys = family->has_entries && has_leaf_entries(family), has_children = false;
    for (int i = 0; i < family->field_count; i++)
        has_children |= family->fields[i].is_container;
    FOR_EACH_NODE(node, family->nodes) {
        node->keys = has_children ? keys_of(node, entries_are_keys) : NULL;
        if (node->keys)
            node->keys->is_in_place = node->keys->is_part_of_node = family->has_keys = true;
    }
    const Node *sample = family->nodes->pdata[0];
    if (sample->keys && sample->keys->kind == NODE_ARRAY)
        find_key_count(family, sample);
    FOR_EACH_NODE(node, family->nodes)
        FOR_EACH_LINK(link, node)
            link->is_back = link->entry && link->entry->referrers > 1 && node->keys &&
                            link->slot >= node_keys_in_use(node);
}

int node_keys_in_use(const Node *node)
{
    FOR_EACH_MEMBER(member, node)
        if (member->name == node->family->key_count)
            return (int)member->number;
    return node->keys->member_count;
}
