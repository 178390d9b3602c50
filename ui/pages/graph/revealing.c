/* Scrolls to what the user is looking for, has selected, or should see because it has changed. */
#include "ui/pages/graph/drawing.h"

enum {
    REVEAL_MARGIN = 26
};

bool graph_finds(const Graph *graph, const char *text)
{
    return graph->find && text && strcasestr(text, graph->find);
}

static bool item_is_found(const Graph *graph, const Item *item)
{
    if (item_stands_for_node(item))
        for (const Variable *variable = item->node->variables; variable; variable = variable->next)
            if (variable->kind != VARIABLE_UNNAMED && graph_finds(graph, variable->name))
                return true;
    if (item->kind == ITEM_CAPTION)
        return item->node && item->node->kind == NODE_MAP && graph_finds(graph, item->text);
    if (item->kind == ITEM_LABEL || item->kind == ITEM_TEXT)
        return graph_finds(graph, item->text);
    return item->member && item->kind != ITEM_EDGE && item->member->showing != SHOWN_AS_ARROW &&
           item->member->showing != SHOWN_BY_FIGURE &&
           graph_finds(graph, member_text(graph, item->member));
}

/* Counts the matches, and gives the place of the one that the user has stepped on to. */
static Rect place_of_found(Graph *graph)
{
    g_autoptr(GArray) places = g_array_new(FALSE, FALSE, sizeof(Rect));
    FOR_EACH_FIGURE(figure, graph)
        FOR_EACH_FIGURE_ITEM(item, figure)
            if (item_is_found(graph, item))
                g_array_append_vals(
                    places, (Rect[]){transform_rect(figure_to_viewport(graph, figure), item->rect)},
                    1);
    graph->found = places->len;
    return places->len
               ? g_array_index(places, Rect, (guint64)graph->options.find_number % places->len)
               : (Rect){0};
}

/* `link` names an object, or one of its members. */
static Rect place_of_link(const Graph *graph, const char *link)
{
    const char *id = link_argument(link, LINK_OBJECT);
    const Node *node = id ? graph_node(graph, g_ascii_strtoll(id, NULL, 10)) : NULL;
    const Member *holder = NULL;
    for (; node && !node->figure; node = holder ? holder->owner : NULL)
        holder = node->owned_by;
    if (!node)
        return (Rect){0};
    const char *part = holder ? NULL : strchr(id, '/');
    gint64 index =
        part && g_ascii_isdigit(part[1]) ? g_ascii_strtoll(part + 1, NULL, 10) - node->first : -1;
    if (index >= 0 && index < node->member_count && !node->is_in_place)
        holder = &node->members[index];
    Rect rect =
        holder ? rect_inset((Rect){holder->port.x, holder->port.y, 0, 0}, -GAP, -GAP) : node->rect;
    return transform_rect(figure_to_viewport(graph, node->figure), rect);
}

/* After a jump nothing has just changed, and what the running frame holds matters most. */
static const char *link_to_reveal(const Graph *graph)
{
    const Changes *changes = graph->options.changes;
    if (graph->options.reveal)
        return object_link(graph->scene, graph->options.reveal);
    if (graph->selected)
        return graph->view->selection;
    if (changes && changes->touched)
        return changes->touched;
    const Node *latest = NULL;
    FOR_EACH_NODE(node, graph->nodes)
        for (const Variable *variable = node->variables; variable; variable = variable->next)
            if (variable->kind == VARIABLE_RUNNING && node->figure &&
                (!latest || node->id > latest->id))
                latest = node;
    return latest && !view_has_stepped(graph->view) ? object_link(graph->scene, latest->id) : NULL;
}

void graph_reveal(Graph *graph, const Viewport *viewport)
{
    const char *id =
        graph->find ? scene_format(graph->scene, "%s#%d", graph->find, graph->options.find_number)
                    : link_to_reveal(graph);
    Rect wanted = graph->find ? place_of_found(graph) : place_of_link(graph, id);
    if (wanted.width > 0)
        view_reveal(graph->view, viewport->id, viewport->rect, id,
                    rect_inset(wanted, -GRAPH_MARGIN, -REVEAL_MARGIN));
}
