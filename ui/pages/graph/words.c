/* How objects and values are written in the picture. */
#include "ui/pages/graph/figure.h"

#include <glib/gi18n.h>

enum {
    LONGEST_TEXT = 30, /* characters, in place */
    LONGEST_CELL = 14,
    LONGEST_FRACTION = 7,
    MOST_TUPLE_FIELDS = 4,
    LONGEST_TUPLE = 22,
    MOST_TOOLTIP_FIELDS = 24,
    DEEPEST_PATH = 4,
};

static bool is_longer_than(const char *text, glong characters)
{
    for (; *text && characters >= 0; text++)
        characters -= (*text & 0xc0) != 0x80;
    return characters < 0;
}

const char *cut_text(const Graph *graph, const char *text, glong most)
{
    if (!is_longer_than(text, most))
        return text;
    return scene_format(graph->scene, "%.*s…",
                        (int)(g_utf8_offset_to_pointer(text, most - 1) - text), text);
}

bool member_is_data(const Member *member)
{
    return !member->is_minor && !member->may_link && member->showing != SHOWN_BY_FIGURE &&
           !member->is_null;
}

/* A string names an object, and so does an id. Any other number would be taken for one. */
static const Member *naming_field(const Node *node)
{
    const Member *id = NULL;
    FOR_EACH_MEMBER(member, node) {
        if (member_is_data(member) && member->target && member->target->kind == NODE_STRING)
            return member;
        if (member->is_number && (node->member_count == 1 || g_str_equal(member->name, "id")))
            id = member;
    }
    return id;
}

static const char *plain_text(const Member *member)
{
    return member->target ? member->target->text : member->literal;
}

static void append_member(const Graph *graph, GString *text, const Member *member, int depth);

static void append_node(const Graph *graph, GString *text, const Node *node, int depth)
{
    if (node_is_plain(node)) {
        g_string_append(text, node->text);
        return;
    }
    if (depth == 0) {
        const Member *name = node->kind == NODE_RECORD ? naming_field(node) : NULL;
        g_string_append_printf(text, "%s%s", name ? "→ " : "",
                               name ? plain_text(name) : node->class);
        return;
    }
    const char *brackets = node->kind == NODE_RECORD                      ? "()"
                           : node->kind == NODE_MAP || node->is_unordered ? "{}"
                                                                          : "[]";
    g_string_append_printf(text, "%s%c", node->kind == NODE_RECORD ? node->class : "", brackets[0]);
    const char *separator = "";
    FOR_EACH_MEMBER(member, node) {
        if (text->len > 8 * LONGEST_TEXT)
            break;
        if (member->is_minor)
            continue;
        g_string_append(text, separator);
        separator = ", ";
        if (member->key) {
            append_member(graph, text, member->key, depth - 1);
            g_string_append_c(text, '=');
        }
        append_member(graph, text, member, depth - 1);
    }
    if (node_is_container(node) && node->member_count < node->length)
        g_string_append(text, ", …");
    g_string_append_c(text, brackets[1]);
}

static void append_member(const Graph *graph, GString *text, const Member *member, int depth)
{
    const Node *target = member->target;
    if (!target)
        g_string_append(text, member->literal);
    else
        append_node(graph, text, target, target->owned_by == member ? depth : 0);
}

static const char *whole_text(const Graph *graph, const Node *node)
{
    if (node_is_plain(node))
        return node->text;
    GString *text = g_string_new(NULL);
    append_node(graph, text, node, 2);
    return scene_take(graph->scene, g_string_free(text, FALSE));
}

/* The whole of an object in a line. */
static const char *node_text(const Graph *graph, const Node *node)
{
    return cut_text(graph, whole_text(graph, node), LONGEST_TEXT);
}

bool node_text_is_whole(const Graph *graph, const Node *node)
{
    return !is_longer_than(whole_text(graph, node), LONGEST_TEXT);
}

bool node_is_tuple(const Node *node)
{
    FOR_EACH_MEMBER(member, node)
        if (member->target_id && !(member->target && node_is_plain(member->target)))
            return false;
    return node->kind == NODE_RECORD && node->member_count > 0 &&
           node->member_count <= MOST_TUPLE_FIELDS;
}

/* One of several classes that stand for each other is known by which it is, and by its side or
 * colour: "WHITE Rook". NULL for any other. */
static const char *variant_name(const Graph *graph, const Node *node, bool is_brief)
{
    if (node->kind != NODE_RECORD || node->family || g_str_equal(node->class, node->family_name))
        return NULL;
    FOR_EACH_MEMBER(member, node) {
        const Node *target = member->target;
        if (!target || target->kind != NODE_VALUE ||
            !g_unichar_isalpha(g_utf8_get_char(target->text)))
            continue;
        int initial = (int)(g_utf8_next_char(target->text) - target->text);
        return scene_format(graph->scene, "%.*s %s", is_brief ? initial : (int)strlen(target->text),
                            target->text, node->class);
    }
    return is_brief ? node->class : NULL;
}

const char *node_short_name(const Graph *graph, const Node *node)
{
    if (!graph->level.writes_in_place)
        return node->title;
    if (node->family) {
        const char *label = node_label(graph, node, NULL).main;
        return *label ? label : node->title;
    }
    const Member *field = node->kind == NODE_RECORD ? naming_field(node) : NULL;
    if (field)
        return cut_text(graph, plain_text(field), LONGEST_LABEL);
    if (node->kind != NODE_RECORD)
        return node->class;
    const char *variant = variant_name(graph, node, false);
    if (variant)
        return variant;
    const char *tuple = node_is_tuple(node) ? whole_text(graph, node) + strlen(node->class) : NULL;
    return tuple && !is_longer_than(tuple, LONGEST_TUPLE) ? tuple : node->title;
}

const char *node_name(const Graph *graph, const Node *node)
{
    if (node_is_plain(node) || (node->is_in_place && !node->figure))
        return node_text(graph, node);
    if (node->text && graph->level.writes_in_place && !node->is_collapsed)
        return cut_text(graph, node->text, LONGEST_TEXT);
    if (node->is_folded && graph->level.writes_in_place)
        return scene_format(graph->scene, "%s (%s)", node->class,
                            scene_count(graph->scene, node->length));
    const char *name = node_short_name(graph, node);
    return strstr(name, node->class) || name == node->title
               ? name
               : scene_format(graph->scene, "%s %s", node->class, name);
}

const char *member_text(const Graph *graph, const Member *member)
{
    const Node *target = member->target;
    if (!target)
        return member->literal;
    if (target->is_in_place ||
        (node_is_plain(target) && (member->owner->is_folded || !target->figure)))
        return node_text(graph, target);
    return scene_format(graph->scene, "→ %s", node_short_name(graph, target));
}

static const char *without_quotes(const Graph *graph, const char *text)
{
    gsize length = strlen(text);
    return *text == '\'' && length > 2
               ? scene_format(graph->scene, "%.*s", (int)length - 2, text + 1)
               : text;
}

/* A row that a grid holds twice is drawn once. Gives the other member, beside which it stands. */
static const Member *member_with_same_row(const Member *member)
{
    const Figure *figure = member->owner->figure;
    if (!figure || figure->lay_out != lay_out_grid || member->owner != figure->head ||
        grid_row_of(member))
        return NULL;
    const Member *drawn = NULL;
    bool is_row = false; /* rather than a key */
    FOR_EACH_MEMBER(other, figure->head) {
        is_row |= other == member;
        drawn = grid_row_of(other) == member->target ? other : drawn;
    }
    return is_row ? drawn : NULL;
}

static bool is_in_grid(const Member *member)
{
    const Figure *figure = member->owner->figure;
    return figure && member->owner != figure->head &&
           (figure->lay_out == lay_out_grid || figure->lay_out == lay_out_card);
}

/* What would make every cell of its array wide is shortened. The tooltip has it whole. */
static const char *brief_value(const Graph *graph, const Member *member, const char *text)
{
    static const char *const symbols[][2] = {{"Infinity", "∞"},
                                             {"-Infinity", "-∞"},
                                             {"2147483647", "MAX"},
                                             {"-2147483648", "MIN"},
                                             {"9223372036854775807", "MAX"}};
    if (member->is_boolean && (graph->level.is_tight || is_in_grid(member)))
        return member->number != 0 ? "T" : "F";
    if (!member->is_number)
        return without_quotes(graph, text);
    for (guint i = 0; i < G_N_ELEMENTS(symbols); i++)
        if (g_str_equal(text, symbols[i][0]))
            return symbols[i][1];
    const char *point = strchr(text, '.');
    return point && !strchr(text, 'E') && strlen(point) > LONGEST_FRACTION
               ? cut_text(graph, text, point - text + 5)
               : text;
}

const char *member_cell_text(const Graph *graph, const Member *member)
{
    const Node *target = member->target;
    if (member->is_null)
        return "∅";
    if (!target || node_is_plain(target))
        return brief_value(graph, member, member_text(graph, member));
    const Member *alias = graph->level.writes_in_place ? member_with_same_row(member) : NULL;
    if (alias)
        /* Translators: %s is the key or index of another row, which is the very same object. */
        return scene_format(graph->scene, _("same object as %s"), member_caption(graph, alias));
    /* A grid's heading says that its cells are references, so a board can be narrow. */
    if (is_in_grid(member) && target->kind == NODE_RECORD) {
        const char *variant = naming_field(target) ? NULL : variant_name(graph, target, true);
        if (variant || !target->is_in_place)
            return cut_text(graph, variant ?: node_short_name(graph, target), LONGEST_CELL);
    }
    return cut_text(graph, member_column_text(graph, member),
                    node_is_tuple(target)         ? LONGEST_TUPLE
                    : target->kind == NODE_RECORD ? LONGEST_CELL
                                                  : LONGEST_TEXT);
}

const char *member_column_text(const Graph *graph, const Member *member)
{
    const Node *target = member->target;
    const char *text = member_text(graph, member);
    bool is_of_one_class =
        target && target->is_in_place && target->kind == NODE_RECORD && target->member_count > 0 &&
        g_str_equal(target->class, target->family_name) && g_str_has_prefix(text, target->class);
    return is_of_one_class ? text + strlen(target->class) : text;
}

const char *member_caption(const Graph *graph, const Member *member)
{
    if (member->key)
        return member->key->showing == SHOWN_AS_NAME ? node_short_name(graph, member->key->target)
                                                     : member_column_text(graph, member->key);
    return member->name ?: scene_format(graph->scene, "%" G_GINT64_FORMAT, member->index);
}

/* An entry is known by its key, since its place changes as the map grows. */
const char *member_id(const Graph *graph, const Member *member)
{
    gint64 owner = member->owner->id;
    if (member->name)
        return scene_format(graph->scene, LINK_OBJECT "%" G_GINT64_FORMAT "/%s", owner,
                            member->name);
    return scene_format(graph->scene, LINK_OBJECT "%" G_GINT64_FORMAT "/%s%" G_GINT64_FORMAT, owner,
                        member->key ? "key" : "",
                        member->key ? member->key->target_id : member->index);
}

static const char *path_of(const Graph *graph, const Node *node, int depth)
{
    for (const Variable *variable = node->variables; variable; variable = variable->next)
        if (variable->kind < VARIABLE_FIELD)
            return variable->name;
    const Member *member = node->owned_by;
    if (!member || depth == 0)
        return member ? "…" : "";
    const char *owner = path_of(graph, member->owner, depth - 1);
    return member->name
               ? scene_format(graph->scene, "%s%s%s", owner,
                              *owner && !g_str_equal(owner, "…") ? "." : "", member->name)
               : scene_format(graph->scene, "%s[%s]", owner, member_caption(graph, member));
}

const char *node_path(const Graph *graph, const Node *node)
{
    return path_of(graph, node, DEEPEST_PATH);
}

const char *node_tooltip(const Graph *graph, const Node *node)
{
    GString *text = g_string_new(node->title);
    if (node->is_garbage)
        g_string_append_printf(text, "\n%s", _("Unreachable, but not yet collected"));
    FOR_EACH_MEMBER(member, node)
        if (node->kind == NODE_RECORD && member - node->members < MOST_TOOLTIP_FIELDS)
            g_string_append_printf(text, "\n%s = %s", member->name, member_text(graph, member));
    return scene_take(graph->scene, g_string_free(text, FALSE));
}
