/* Chooses the level of detail: the first at which the whole picture fits. */
#include "ui/pages/graph/figure.h"

#include <math.h>

enum {
    MANY_OBJECTS = 600 /* more than this never fit in any detail */
};

typedef struct {
    Level level;
    double tolerance; /* the share of the room that it may take */
} Choice;

static const Choice SHAPES[] = {
    {{.writes_in_place = true, .zoom = 1.5}, 1},
    {{.writes_in_place = true, .zoom = 1.22}, 1},
    {{.writes_in_place = true, .is_tight = true, .zoom = 1.3}, 1},
    {{.writes_in_place = true, .is_tight = true, .zoom = 1.14}, 1},
    {{.writes_in_place = true, .zoom = 1}, 1},
    {{.writes_in_place = true, .is_tight = true, .is_last = true, .zoom = 1}, INFINITY}};
static const Choice REFERENCES[] = {{{.uses_cards = true, .zoom = 1.5}, 1},
                                    {{.uses_cards = true, .zoom = 1.22}, 1},
                                    {{.uses_cards = true, .zoom = 1}, 1},
                                    {{.zoom = 1}, 1},
                                    {{.is_tight = true, .is_last = true, .zoom = 1}, INFINITY}};
static const Choice REFERENCES_IF_ROOM[] = {
    {{.uses_cards = true, .zoom = 1.5}, 1},
    {{.uses_cards = true, .zoom = 1.22}, 1},
    {{.uses_cards = true, .zoom = 1}, 1},
    {{.zoom = 1}, 1.3},
    {{.writes_in_place = true, .zoom = 1}, 1},
    {{.writes_in_place = true, .is_tight = true, .is_last = true, .zoom = 1}, INFINITY}};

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
    /* Lists in one row, and arrows, read better than larger words without them. */
    if (graph->is_cramped && graph->level.zoom > 1)
        return false;
    return isinf(tolerance) || (graph->size.x <= graph->room.x + GRAPH_MARGIN &&
                                graph->size.y <= graph->room.y * tolerance);
}

/* Detail is dropped as soon as it must be, but comes back only when there is room to spare, so that
 * the picture does not flicker between two levels. */
Graph *lay_out_to_fit(const Graph *common)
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
    LayoutHistory *history = common->history;
    bool continues = history->picture > 0 && history->style == style &&
                     fabs(history->room.x - common->room.x) < 1 &&
                     fabs(history->room.y - common->room.y) < 1;
    int level = common->options.objects.objects.count > MANY_OBJECTS ? last
                : continues && !history->has_jumped                  ? MAX(history->level, first)
                                                                     : first;
    Graph *graph = lay_out_at(common, choices[level].level, continues && level == history->level);
    while (!fits(graph, choices[level].tolerance)) {
        graph_free(graph);
        level++;
        graph = lay_out_at(common, choices[level].level, continues && level == history->level);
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
