/* Chooses the level of detail, and puts the graph in its viewport. */
#include "ui/pages/graph/drawing.h"

#include <math.h>

enum {
    MANY_OBJECTS = 600, /* more than this never fit in any detail */
    MANY_ITEMS = 1500,  /* with more, only the shapes near the view are made */
    REVEAL_MARGIN = 26,
};

typedef struct {
    Level level;
    double tolerance; /* the share of the room that it may take */
} Choice;

static const Choice SHAPES[] = {{{.writes_in_place = true, .zoom = 1.5}, 1},
                                {{.writes_in_place = true, .zoom = 1.22}, 1},
                                {{.writes_in_place = true, .is_tight = true, .zoom = 1.3}, 1},
                                {{.writes_in_place = true, .is_tight = true, .zoom = 1.14}, 1},
                                {{.writes_in_place = true, .zoom = 1}, 1},
                                {{.writes_in_place = true, .is_tight = true, .zoom = 1}, INFINITY}};
static const Choice REFERENCES[] = {{{.uses_cards = true, .zoom = 1.5}, 1},
                                    {{.uses_cards = true, .zoom = 1.22}, 1},
                                    {{.uses_cards = true, .zoom = 1}, 1},
                                    {{.zoom = 1}, 1},
                                    {{.is_tight = true, .zoom = 1}, INFINITY}};
static const Choice REFERENCES_IF_ROOM[] = {
    {{.uses_cards = true, .zoom = 1.5}, 1},
    {{.uses_cards = true, .zoom = 1.22}, 1},
    {{.uses_cards = true, .zoom = 1}, 1},
    {{.zoom = 1}, 1.3},
    {{.writes_in_place = true, .zoom = 1}, 1},
    {{.writes_in_place = true, .is_tight = true, .zoom = 1}, INFINITY}};

static void family_clear(gpointer family)
{
    g_ptr_array_unref(((Family *)family)->nodes);
}

void graph_free(Graph *graph)
{
    g_ptr_array_unref(graph->figures);
    g_hash_table_unref(graph->families);
    g_array_unref(graph->markers);
    g_hash_table_unref(graph->by_id);
    g_ptr_array_unref(graph->nodes);
    g_free(graph->find);
    arena_clear(&graph->arena);
    g_free(graph);
}

/* The whole picture at one level, as items. `common` has what all levels share. */
static Graph *lay_out_at(const Graph *common, Level level, bool keeps_places)
{
    Graph *graph = g_memdup2(common, sizeof(Graph));
    graph->level = level;
    graph->keeps_places = keeps_places;
    graph->room = (Point){floor(common->room.x / level.zoom) - 2 * GRAPH_MARGIN,
                          floor(common->room.y / level.zoom) - GRAPH_MARGIN};
    graph->room = (Point){fmax(graph->room.x, 100), fmax(graph->room.y, 60)};
    graph->nodes = g_ptr_array_new();
    graph->by_id = g_hash_table_new(g_int64_hash, g_int64_equal);
    graph->markers = g_array_new(FALSE, FALSE, sizeof(IndexMarker));
    graph->families = g_hash_table_new_full(NULL, NULL, NULL, family_clear);
    graph->figures = g_ptr_array_new_with_free_func((GDestroyNotify)figure_free);
    graph_read(graph);
    find_structures(graph);
    graph->size = arrange_figures(graph);
    return graph;
}

static double share_of_room(const Graph *graph)
{
    return fmax(graph->size.x / graph->room.x, graph->size.y / graph->room.y);
}

static bool fits(const Graph *graph, double tolerance)
{
    /* A list in one row reads better than a larger one that wraps. */
    if (graph->has_wrapped_list && graph->level.zoom > 1)
        return false;
    return isinf(tolerance) || (graph->size.x <= graph->room.x + GRAPH_MARGIN &&
                                graph->size.y <= graph->room.y * tolerance);
}

/* Detail is dropped as soon as it must be, but comes back only when there is room to spare, so that
 * the picture does not flicker between two levels. */
static Graph *lay_out_to_fit(const Graph *common)
{
    GraphStyle style = common->options.style;
    const Choice *choices = style == GRAPH_SHAPES       ? SHAPES
                            : style == GRAPH_REFERENCES ? REFERENCES
                                                        : REFERENCES_IF_ROOM;
    int first = 0, last = 0;
    while (!common->options.is_main_subject && choices[first].level.zoom > 1)
        first++;
    while (!isinf(choices[last].tolerance))
        last++;
    History *history = common->history;
    bool continues = history->picture > 0 && history->style == style &&
                     fabs(history->room.x - common->room.x) < 1 &&
                     fabs(history->room.y - common->room.y) < 1;
    int level = common->options.objects.objects.count > MANY_OBJECTS ? last
                : continues                                          ? MAX(history->level, first)
                                                                     : first;
    Graph *graph = lay_out_at(common, choices[level].level, continues && level == history->level);
    while (!fits(graph, choices[level].tolerance)) {
        graph_free(graph);
        graph = lay_out_at(common, choices[++level].level, false);
    }
    while (continues && level <= history->level && level > first &&
           graph->nodes->len * 3 < history->count * 2) {
        Graph *finer = lay_out_at(common, choices[level - 1].level, false);
        bool is_better = share_of_room(finer) <= 0.9;
        graph_free(is_better ? graph : finer);
        if (!is_better)
            break;
        graph = finer;
        level--;
    }
    if (!continues || level != history->level)
        history->count = 0;
    history->count = MAX(history->count, graph->nodes->len);
    history->level = level;
    history->style = style;
    history->room = common->room;
    return graph;
}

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

static Rect in_viewport(const Graph *graph, const Figure *figure, Rect rect)
{
    return transform_rect(transform_then(figure_transform(figure), (Transform){1, graph->origin}),
                          rect);
}

/* Counts the matches, and gives the place of the one that the user has stepped on to. */
static Rect place_of_found(Graph *graph)
{
    g_autoptr(GArray) places = g_array_new(FALSE, FALSE, sizeof(Rect));
    FOR_EACH_FIGURE(figure, graph)
        FOR_EACH_FIGURE_ITEM(item, figure)
            if (item_is_found(graph, item))
                g_array_append_vals(places, (Rect[]){in_viewport(graph, figure, item->rect)}, 1);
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
    return in_viewport(graph, node->figure, rect);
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

static void reveal(Graph *graph, const Viewport *viewport)
{
    const char *id =
        graph->find ? scene_format(graph->scene, "%s#%d", graph->find, graph->options.find_number)
                    : link_to_reveal(graph);
    Rect wanted = graph->find ? place_of_found(graph) : place_of_link(graph, id);
    if (wanted.width > 0)
        view_reveal(graph->view, viewport->id, viewport->rect, id,
                    rect_inset(wanted, -GRAPH_MARGIN, -REVEAL_MARGIN));
}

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
    reveal(graph, viewport);
    view_restore_viewport(graph->view, viewport);
    viewport_update(viewport);
    if (items > MANY_ITEMS) {
        Rect seen = viewport_visible_rect(viewport);
        viewport->built_for = rect_inset(seen, -seen.width / 4, -seen.height / 3);
    }
}

Graph *add_object_graph(Scene *scene, Rect rect, View *view, GraphOptions options)
{
    History *history = history_of(view, options.id);
    history->moment += history->step != view->overview->step + 1;
    history->step = view->overview->step + 1;
    Graph common = {.scene = scene,
                    .view = view,
                    .options = options,
                    .room = {rect.width, rect.height},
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

const char *object_link(Scene *scene, gint64 id)
{
    return scene_format(scene, LINK_OBJECT "%" G_GINT64_FORMAT, id);
}

const char *graph_value_text(const Graph *graph, Value value)
{
    const Node *node = graph_node(graph, value_reference(value));
    return node ? node_name(graph, node) : scene_take(graph->scene, value_text(value));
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
