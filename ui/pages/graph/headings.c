/* The line over a figure: the variables that hold it, or else its path, and what it is. */
#include "ui/pages/graph/drawing.h"

#include <math.h>

enum {
    MOST_HEADING_TAGS = 3,
    LONGEST_HEADING = 360, /* unless the figure itself is wider */
};

static bool has_heading_tags(const Graph *graph, const Figure *figure)
{
    return !figure->is_linked && graph_has_tags(graph) && next_named(figure->head->variables);
}

/* What no variable names is known by its path. A card says its own class. */
static const char *heading_text(const Graph *graph, const Figure *figure)
{
    const Node *head = figure->head;
    bool has_arrow = head->owned_by && head->owned_by->showing == SHOWN_AS_ARROW;
    const char *path = (figure->is_linked && (figure->description || !figure->is_detached)) ||
                               has_heading_tags(graph, figure) ||
                               (has_arrow && !figure->description)
                           ? ""
                           : node_path(graph, head);
    const char *description =
        graph->level.writes_in_place || (figure->is_linked && !graph->level.uses_cards)
            ? figure->description ?: ""
            : "";
    bool is_too_long =
        has_arrow && text_width(FONT_SMALL, path) + text_width(FONT_SMALL, description) + GAP >
                         figure->most_width;
    if (!graph->level.writes_in_place || is_too_long)
        path = "";
    return scene_format(graph->scene, "%s%s%s", path, *path && *description ? ": " : "",
                        description);
}

/* A card that an arrow leads to keeps room for a tag only once it has had one. */
bool needs_heading(Graph *graph, const Figure *figure)
{
    NodeHistory *history = history_add(graph->history, figure->key);
    history->has_had_tags |= has_heading_tags(graph, figure);
    return *heading_text(graph, figure) || (history->has_had_tags && graph_has_tags(graph));
}

/* Its oldest name, and those that the running method can use. In a recursion, the callers' others
 * would put every name on every array. */
static bool is_in_heading(const Figure *figure, const Variable *variable)
{
    return variable == next_named(figure->head->variables) || variable->kind != VARIABLE_CALLER;
}

double heading_width(const Graph *graph, const Figure *figure, double room)
{
    const char *text = heading_text(graph, figure);
    double width = has_heading_tags(graph, figure)
                       ? tag_width(next_named(figure->head->variables)->name) + 2 * TAG_GAP
                       : 0;
    width += *text ? text_width(FONT_SMALL, text) + 1 : 0;
    double legend = figure->legend ? text_width(FONT_SMALL, figure->legend) : 0;
    bool has_legend =
        !figure->parent && width + legend <= fmax(LONGEST_HEADING, figure->size.x * figure->scale);
    return fmin(width + (has_legend ? legend : 0), room);
}

void draw_heading(Graph *graph, const Figure *figure, Point origin)
{
    if (!figure->has_heading)
        return;
    Rect line = {figure->rect.x, figure->rect.y, figure->rect.width, TAG_HEIGHT};
    const char *link = object_link(graph->scene, figure->head->id);
    int count = 0;
    if (has_heading_tags(graph, figure))
        FOR_EACH_NAMED(variable, figure->head) {
            double width = tag_width(variable->name);
            if (!is_in_heading(figure, variable))
                continue;
            if (count++ == MOST_HEADING_TAGS || (count > 1 && width > line.width + GAP))
                break;
            const char *id = scene_format(graph->scene, "tag:%s:%s", link, variable->name);
            draw_tag(graph,
                     &(Tag){id, variable->name, link, variable->kind,
                            .rect = cut_left(&line, width, TAG_GAP)},
                     origin);
        }
    cut_left(&line, count > 0 ? TAG_GAP : 0, 0);
    const char *text = heading_text(graph, figure);
    const char *whole = scene_format(graph->scene, "%s%s", text, figure->legend ?: "");
    /* More tags than it has room for may push it out. */
    if (!*text || (count > 1 && text_width(FONT_SMALL, text) > line.width))
        return;
    Shape *words =
        scene_text(graph->scene,
                   scene_format(graph->scene, "figure:%" G_GINT64_FORMAT "/heading", figure->key),
                   transform_rect((Transform){1, origin}, line),
                   STYLE(.fill = INK(HUE_HEAP), .font = FONT_SMALL),
                   text_width(FONT_SMALL, whole) <= line.width ? whole : text);
    words->link = link;
    words->tooltip = whole;
}
