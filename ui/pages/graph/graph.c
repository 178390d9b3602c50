/* Puts the graph in its viewport, and answers questions about it. */
#include "ui/pages/graph/drawing.h"

#include "ui/words/names.h"

#include <math.h>

enum {
    MANY_ITEMS = 1500, /* with more, only the shapes near the view are made */
};

static void set_up_viewport(Graph *graph, Viewport *viewport)
{
    guint items = 0;
    double least_scale = 1;
    FOR_EACH_FIGURE(figure, graph) {
        items += figure->items->len;
        least_scale = fmin(least_scale, figure->scale);
    }
    viewport->least_zoom = 0.5;
    viewport->most_zoom = 3 / least_scale;
    viewport->extent = (Point){graph->size.x + GRAPH_MARGIN, graph->size.y + GRAPH_MARGIN};
    /* The zoom follows the level until the user changes it. */
    view_restore_viewport(graph->view, viewport);
    if (fabs(viewport->zoom - (graph->history->zoom ?: 1)) < 0.001)
        viewport->zoom = graph->level.zoom;
    graph->history->zoom = graph->level.zoom;
    view_remember_viewport(graph->view, viewport);
    graph_reveal(graph, viewport);
    view_restore_viewport(graph->view, viewport);
    viewport_update(viewport);
    if (items > MANY_ITEMS) {
        Rect seen = viewport_visible_rect(viewport);
        viewport->built_for = rect_inset(seen, -seen.width / 4, -seen.height / 3);
    }
}

Graph *add_object_graph(Scene *scene, Rect rect, View *view, GraphOptions options)
{
    LayoutHistory *history = history_of(view, options.id);
    bool has_moved = history->step != view->overview->step + 1;

    history->has_jumped = has_moved && view->overview->reason != REASON_STEP;
    history->jump_moment = history->has_jumped ? history->moment : history->jump_moment;
    history->moment += has_moved;
    history->step = view->overview->step + 1;
    Point room = {rect.width, rect.height};
    if (options.keeps_room && history->picture > 0)
        room = (Point){fmax(room.x, history->room.x), fmax(room.y, history->room.y)};
    Graph common = {.scene = scene,
                    .view = view,
                    .options = options,
                    .room = room,
                    .origin = {rect.x + GRAPH_MARGIN, rect.y + GRAPH_MARGIN / 2.0},
                    .history = history,
                    .selected = view_selected_object(view)};
    Graph *graph = lay_out_to_fit(&common);
    graph->find = options.find && *options.find ? g_strdup(options.find) : NULL;
    remember_arrangement(graph);

    Viewport *viewport = scene_begin_viewport(scene, options.id, rect);
    set_up_viewport(graph, viewport);
    draw_figures(graph, viewport);
    view_end_viewport(view, scene, NULL);
    return graph;
}

const char *graph_value_text(const Graph *graph, Value value)
{
    const Node *node = graph_node(graph, value_reference(value));
    return node ? node_name(graph, node) : scene_take(graph->scene, value_title(value));
}

/* Arrows from the variables teach what a reference is, for as long as there are few enough. */
bool graph_has_tags(const Graph *graph)
{
    return graph->options.is_main_subject || !graph->level.uses_cards;
}

bool graph_is_empty(const Graph *graph)
{
    return graph->figures->len == 0;
}

bool graph_shows_fields(const Graph *graph, gint64 object)
{
    const Node *node = graph_node(graph, object);
    return node && node->figure && (!node->family || graph->level.uses_cards);
}

bool graph_is_container(const Graph *graph, gint64 object)
{
    const Node *node = graph_node(graph, object);
    return node && node_is_container(node) && node->figure;
}

gint64 graph_count_found(const Graph *graph)
{
    return graph->found;
}
