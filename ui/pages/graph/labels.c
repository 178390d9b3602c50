/* The few words inside a node of a list or tree. */
#include "ui/pages/graph/entries.h"

enum {
    ALPHABET = 26,
    MOST_LABEL_FIELDS = 3,
};

/* In a trie, a node is known by the key or the index that leads to it. */
static const char *incoming_caption(const Graph *graph, const Link *link)
{
    const Member *member = link ? link->member : NULL;
    if (!member || member->name || member->owner->kind == NODE_LIST)
        return NULL;
    if (member->key)
        return member_cell_text(graph, member->key);
    gint64 code = member->owner->length == ALPHABET ? 'a' + member->index
                  : member->owner->length >= 128    ? member->index
                                                    : 0;
    return code > ' ' && code < 127 ? scene_format(graph->scene, "%c", (int)code)
                                    : member_caption(graph, member);
}

int label_field_limit(const Graph *graph)
{
    return graph->level.is_last ? 2 : MOST_LABEL_FIELDS;
}

static const char *joined(const Graph *graph, const char *first, const char *second)
{
    return first ? scene_format(graph->scene, "%s %s", first, second) : second;
}

/* Keys that are left over in the array are the note, as far as they are not blank. */
static NodeLabel label_of_keys(const Graph *graph, const Node *node)
{
    NodeLabel label = {0};
    int used = node_keys_in_use(node);
    FOR_EACH_MEMBER(element, node->keys) {
        bool is_entry = element->target && element->target->kind == NODE_RECORD;
        const Member *key = is_entry ? entry_value(element->target) : element;
        bool is_used = element->index < used;
        if (!key || key->is_null || (!is_used && key->is_number && key->number == 0))
            continue;
        const char **part = is_used ? &label.main : &label.note;
        *part = joined(graph, *part, cut_text(graph, member_cell_text(graph, key), LONGEST_LABEL));
    }
    label.main = label.main ?: "";
    return label;
}

NodeLabel node_label(const Graph *graph, const Node *node, const Link *incoming)
{
    NodeLabel label = {0};
    int fields = 0, booleans = 0;
    FOR_EACH_MEMBER(member, node)
        booleans += member_is_data(member) && member->is_boolean;
    const char *caption = incoming_caption(graph, incoming);
    if (caption && (incoming->member->key || incoming->member->owner->length >= ALPHABET)) {
        label.main = caption;
        fields++;
    } else if (node->keys) {
        return label_of_keys(graph, node);
    }
    bool is_only_contents = !label.main;
    FOR_EACH_MEMBER(member, node) {
        if (!member_is_data(member) || (member->is_boolean && member->number == 0))
            continue;
        if (member->is_boolean && booleans == 1) {
            label.has_true_flag = true;
            continue;
        }
        const Node *target = member->target;
        const char *text = member->is_boolean         ? member->name
                           : target && target->family ? target->title /* no label inside a label */
                           : member->showing == SHOWN_AS_NAME ? node_short_name(graph, target)
                                                              : member_cell_text(graph, member);
        text = target && node_is_tuple(target) ? text : cut_text(graph, text, LONGEST_LABEL);
        if (g_strcmp0(text, caption) == 0 || ++fields > label_field_limit(graph))
            continue;
        /* An array names nothing, so a later field goes before it. */
        bool is_contents = target && node_is_container(target);
        if (label.main && is_only_contents && !is_contents) {
            label.note = label.note ? joined(graph, label.main, label.note) : label.main;
            label.main = text;
        } else if (label.main) {
            label.note = joined(graph, label.note, text);
        } else {
            label.main = text;
        }
        is_only_contents &= is_contents;
    }
    if (!label.main)
        label.main = !g_str_equal(node->class, node->family_name) ? node->class : caption ?: "";
    return label;
}
