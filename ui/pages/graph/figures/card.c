/* An object as a card with a row for each field, and a node of a list or tree as a card or label.
 */
#include "ui/pages/graph/figure.h"

#include <glib/gi18n.h>
#include <math.h>

enum {
    NARROWEST_CARD = 84,
    NARROWEST_VALUE = 34, /* so that a card seldom grows as its fields are set */
    WIDEST_CARD = 380,
    LINK_CELL = 24, /* the height of the strip that holds a tree node's links */
    NOTE_GAP = 6,
};

static bool is_link_below(const Member *member, bool has_links_below)
{
    return has_links_below && member->may_link && member->showing == SHOWN_BY_FIGURE &&
           (!member->target || member->target->kind == NODE_RECORD);
}

/* A collection of links has no card of its own, so its elements are rows of its owner's.
 * Parallel arrays have no rows at all. */
static bool is_link_container(const Member *member)
{
    return member->showing == SHOWN_BY_FIGURE && member->target &&
           node_is_container(member->target);
}

static const char *row_caption(Graph *graph, const Member *member)
{
    if (member->name && strchr(member->name, '.')) /* a hidden field, with its class */
        return strrchr(member->name, '$') ? strrchr(member->name, '$') + 1 : member->name;
    if (member->name || member->key)
        return member_caption(graph, member);
    const Member *holder = member->owner->is_in_place ? member->owner->owned_by : NULL;
    return scene_format(graph->scene, "%s[%" G_GINT64_FORMAT "]",
                        holder && holder->name ? holder->name : "", member->index);
}

static GPtrArray *rows_of(const Node *node, bool has_links_below)
{
    GPtrArray *rows = g_ptr_array_new();
    FOR_EACH_MEMBER(member, node) {
        if (is_link_container(member)) {
            FOR_EACH_MEMBER(element, member->target)
                if (!element->is_null && !member->target->figure)
                    g_ptr_array_add(rows, element);
        } else if (!is_link_below(member, has_links_below)) {
            g_ptr_array_add(rows, member);
        }
    }
    return rows;
}

static const char *card_text(const Graph *graph, const Node *node)
{
    return node->text && !(node->kind == NODE_VALUE && g_str_equal(node->text, node->class))
               ? node->text
               : NULL;
}

Point card_size(Graph *graph, const Node *node, bool has_links_below)
{
    double width = text_width(FONT_LABEL, node->title), links = 0;
    if (graph->options.shows_garbage || node->is_garbage)
        width += text_width(FONT_SMALL, _("garbage")) + 8;
    g_autoptr(GPtrArray) rows = rows_of(node, has_links_below);
    for (guint i = 0; i < rows->len; i++) {
        const Member *member = rows->pdata[i];
        double value = fmax(value_width(graph, member), NARROWEST_VALUE);
        width = fmax(width, text_width(FONT_CODE, row_caption(graph, member)) + 12 + value);
    }
    FOR_EACH_MEMBER(member, node)
        if (is_link_below(member, has_links_below))
            links += text_width(FONT_CODE_SMALL, member->name) + 8;
    const char *text = card_text(graph, node);
    width = fmax(fmax(width, links), text ? text_width(FONT_CODE, text) : 0);
    return (Point){CLAMP(width + 2 * CARD_PADDING, NARROWEST_CARD, WIDEST_CARD),
                   card_height((int)rows->len + (text != NULL)) +
                       (links > 0 ? LINK_CELL + CAPTION_HEIGHT : 0)};
}

static void add_links_below(Figure *figure, Node *node, Rect strip)
{
    int count = 0;
    FOR_EACH_MEMBER(member, node)
        count += is_link_below(member, true);
    double width = floor(strip.width / MAX(count, 1));
    FOR_EACH_MEMBER(member, node) {
        if (!is_link_below(member, true))
            continue;
        Rect cell = cut_left(&strip, width, 0);
        figure_add(figure, (Item){ITEM_CAPTION, cut_top(&cell, CAPTION_HEIGHT, 0), .index = -1,
                                  .text = member->name, .align = ALIGN_CENTRE});
        member->heading = HEADING_DOWN;
        figure_add(figure, (Item){ITEM_CELL, cell, .member = member});
    }
}

static void add_card_items(Graph *graph, Figure *figure, Node *node, Rect rect,
                           bool has_links_below)
{
    figure_add(figure, (Item){ITEM_CARD, rect, .node = node});
    Rect rest = rect_inset(rect, CARD_PADDING, 0);
    cut_top(&rest, CARD_HEADER, 0);
    if (card_text(graph, node))
        figure_add(figure, (Item){ITEM_TEXT, cut_top(&rest, ROW_HEIGHT, 0), node,
                                  .text = card_text(graph, node)});
    g_autoptr(GPtrArray) rows = rows_of(node, has_links_below);
    for (guint i = 0; i < rows->len; i++)
        figure_add(figure, (Item){ITEM_ROW, cut_top(&rest, ROW_HEIGHT, 0), .member = rows->pdata[i],
                                  .text = row_caption(graph, rows->pdata[i])});
    if (has_links_below)
        add_links_below(figure, node,
                        (Rect){rest.x, rest.y, rest.width, LINK_CELL + CAPTION_HEIGHT - 2});
}

void lay_out_card(Graph *graph, Figure *figure)
{
    Point size = card_size(graph, figure->head, false);
    g_autoptr(GArray) arrays = NULL;
    if (figure->nodes->len > 0) { /* they decide the card's size, but are drawn over it */
        add_parallel_arrays(graph, figure, (Point){CARD_PADDING, size.y - 2});
        size = (Point){fmax(size.x, figure->size.x + CARD_PADDING), figure->size.y + CARD_PADDING};
        arrays = g_steal_pointer(&figure->items);
        figure->items = g_array_new(FALSE, FALSE, sizeof(Item));
    }
    add_card_items(graph, figure, figure->head, (Rect){0, 0, size.x, size.y}, false);
    if (arrays)
        g_array_append_vals(figure->items, arrays->data, arrays->len);
    if (node_is_container(figure->head) && !figure->head->is_collapsed)
        figure_add_pager(graph, figure, figure->head, figure->head->member_count);
}

/* Where each reference is an object, a label says which one it is. */
static NodeLabel label_of(Graph *graph, const Node *node, const Link *incoming)
{
    NodeLabel label = node_label(graph, node, incoming);
    if (!graph->level.writes_in_place && !*label.main)
        label.main = strrchr(node->title, '#') ?: "";
    return label;
}

Point linked_node_size(Graph *graph, const Node *node, const Link *incoming, bool has_links_below)
{
    if (graph->level.uses_cards)
        return card_size(graph, node, has_links_below);
    NodeLabel label = label_of(graph, node, incoming);
    double text = text_width(FONT_CODE, label.main) +
                  (label.note ? NOTE_GAP + text_width(FONT_CODE, label.note) : 0);
    return graph->level.is_tight ? (Point){fmax(text + 9, 26), 23}
                                 : (Point){fmax(text + 20, 37), 30};
}

void add_linked_node(Graph *graph, Figure *figure, Node *node, const Link *incoming, Rect rect,
                     bool has_links_below)
{
    if (graph->level.uses_cards) {
        add_card_items(graph, figure, node, rect, has_links_below);
        return;
    }
    NodeLabel label = label_of(graph, node, incoming);
    figure_add(figure, (Item){ITEM_LABEL, rect, node, .text = label.main, .note = label.note,
                              .is_heavy = label.has_true_flag});
    FOR_EACH_MEMBER(member, node)
        member->port = (Point){rect_right(rect) - 1, rect_centre(rect).y};
}

static void append_name(GString *list, const char *name)
{
    /* Translators: between the names of fields. */
    g_string_append_printf(list, "%s%s", list->len ? _(", ") : "", name);
}

void describe_linked(Graph *graph, Figure *figure, const char *format)
{
    const Node *first = figure->nodes->pdata[0];
    Family *family = first->family;
    /* The chains that hang from one table need not each say what they are. */
    family->described = family->described ?: figure;
    if (family->described != figure && figure->parent &&
        figure->parent == family->described->parent)
        return;
    g_autoptr(GString) links = g_string_new(NULL), labels = g_string_new(NULL);
    for (int i = 0; i < family->field_count; i++)
        if (!family->is_crossed || family->fields[i].name != family->back)
            append_name(links, family->fields[i].name);
    int left = label_field_limit(graph);
    FOR_EACH_MEMBER(member, first)
        if (first->keys
                ? member->target == first->keys && member->showing != SHOWN_BY_FIGURE
                : !member->may_link && !member->is_minor && member->showing != SHOWN_BY_FIGURE &&
                      (member->is_boolean || left-- > 0))
            append_name(labels, member->name);
    const char *shape = scene_format(graph->scene, format, links->str);
    const char *count = scene_count(graph->scene, figure->nodes->len);
    /* Translators: a class, a count, and a shape such as "a tree by left, right". */
    figure->description = scene_format(graph->scene, _("%s × %s: %s"), family->name, count, shape);
    /* Translators: follows that description, and names the fields whose values the nodes show. */
    figure->legend = labels->len > 0 && !graph->level.uses_cards
                         ? scene_format(graph->scene, _("; shows %s"), labels->str)
                         : NULL;
}
