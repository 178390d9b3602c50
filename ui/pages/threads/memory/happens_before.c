/* Happens-before: a lane for each thread, with its latest accesses and synchronisation in the order
 * of the run. Along a lane everything is ordered. Between lanes, a solid arrow orders memory, and a
 * dashed red one joins two accesses that nothing orders. A click on a node goes to its moment. */
#include "ui/pages/threads/memory/areas.h"
#include "ui/words/names.h"

#include <math.h>

enum {
    LANE_HEIGHT = 30,
    NODE_HEIGHT = 21,
    NODE_PADDING = 7,
    NODE_GAP = 14,
    WIDEST_NODE = 170,
    WIDEST_NAME = 110,
    DOT = 9,
    MAX_NODES = 72,
    MOST_LANES = 5,
};

typedef struct {
    const LaneNode *nodes;
    gsize first, count; /* the older ones do not fit */
    const char *texts[MAX_NODES];
    Rect rects[MAX_NODES];
    const LaneNode *lanes[MOST_LANES]; /* a node of each, by thread id */
    gsize lane_count;
    double lane_height;
} Chart;

static gsize lane_of(const Chart *chart, const LaneNode *node)
{
    gsize lane = 0;
    while (lane < chart->lane_count && chart->lanes[lane]->thread_id != node->thread_id)
        lane++;
    return lane;
}

static int compare_lanes(const void *a, const void *b)
{
    return (int)((*(const LaneNode *const *)a)->thread_id -
                 (*(const LaneNode *const *)b)->thread_id);
}

/* Takes nodes from the newest backwards while their threads have a lane. */
static void find_lanes(Chart *chart, const MemoryReply *reply)
{
    *chart = (Chart){reply->nodes.items, .count = MIN(reply->nodes.count, MAX_NODES)};
    for (chart->first = chart->count; chart->first > 0; chart->first--) {
        const LaneNode *node = &chart->nodes[chart->first - 1];
        if (lane_of(chart, node) == MOST_LANES)
            break;
        if (lane_of(chart, node) == chart->lane_count)
            chart->lanes[chart->lane_count++] = node;
    }
    qsort(chart->lanes, chart->lane_count, sizeof(void *), compare_lanes);
}

/* NULL for the beginning of a thread, which is a dot. */
static const char *synchronization_text(Scene *scene, const LaneNode *node)
{
    bool releases = node->kind == LANE_NODE_RELEASE;
    if (node->ordering == ORDERING_START)
        return releases ? "start()" : NULL;
    if (node->ordering == ORDERING_INITIALISATION)
        return releases ? "<clinit>" : _("uses the class");
    if (!node->method)
        return _("ends");
    if (node->call && !node->library)
        return scene_format(scene, "%s()", node->call);
    if (node->library)
        return releases ? _("hands over") : _("takes over");
    if (node->ordering == ORDERING_MONITOR)
        return releases ? "unlock" : "lock";
    return releases ? _("volatile write") : _("volatile read");
}

static const char *node_text(Scene *scene, const View *view, const LaneNode *node)
{
    if (node->kind == LANE_NODE_RELEASE || node->kind == LANE_NODE_ACQUIRE)
        return synchronization_text(scene, node);
    return scene_format(scene, "%s %s %s%s", variable_label(scene, view, node->variable),
                        node->kind == LANE_NODE_WRITE ? "=" : "→",
                        node->value.kind ? scene_take(scene, value_title(node->value)) : "?",
                        node->is_repeated ? " ⟳" : "");
}

static double node_width(const char *text)
{
    return text ? MIN(text_width(FONT_CODE_SMALL, text) + 2 * NODE_PADDING, WIDEST_NODE) : DOT;
}

/* The arrow from a node must not pass through one in a lane between. */
static double clear_of_lanes_between(const Chart *chart, const LaneLink *link, const double *ends)
{
    gsize from = lane_of(chart, &chart->nodes[link->from]),
          to = lane_of(chart, &chart->nodes[link->to]);
    double x = 0;
    for (gsize lane = MIN(from, to) + 1; lane < MAX(from, to); lane++)
        x = MAX(x, ends[lane] - NODE_GAP / 2.0 - node_width(chart->texts[link->from]) / 2);
    return x;
}

static bool is_drawn(const Chart *chart, const LaneLink *link)
{
    return link->from >= (gint64)chart->first && link->from < link->to &&
           link->to < (gint64)chart->count;
}

/* From the left, and as close as they may be: a node follows the one before it in its lane, and
 * starts no earlier than the middle of any other earlier one. Returns the width used. */
static double place_nodes(Chart *chart, const MemoryReply *reply, Rect room)
{
    double lane_ends[MOST_LANES] = {0}, earliest = 0, width = 0;
    for (gsize i = chart->first; i < chart->count; i++) {
        gsize lane = lane_of(chart, &chart->nodes[i]);
        double x = MAX(earliest, lane_ends[lane]);
        FOR_EACH_ITEM(link, reply->links) {
            if (is_drawn(chart, link) && link->to == (gint64)i)
                x = MAX(x, rect_centre(chart->rects[link->from]).x - room.x + 2 * NODE_GAP);
            if (is_drawn(chart, link) && link->from == (gint64)i)
                x = MAX(x, clear_of_lanes_between(chart, link, lane_ends));
        }
        Rect lane_rect = {room.x + x, room.y + (double)lane * room.height,
                          node_width(chart->texts[i]), room.height};
        chart->rects[i] =
            rect_inset(lane_rect, 0, (room.height - (chart->texts[i] ? NODE_HEIGHT : DOT)) / 2);
        lane_ends[lane] = x + lane_rect.width + NODE_GAP;
        earliest = x + lane_rect.width / 2 + NODE_GAP / 2.0;
        width = MAX(width, x + lane_rect.width);
    }
    return width;
}

/* Drops the oldest until the rest fit, and spreads those out. */
static void fit_nodes(Chart *chart, const MemoryReply *reply, Rect room)
{
    double width;
    while ((width = place_nodes(chart, reply, room)) > room.width &&
           chart->first + 1 < chart->count)
        chart->first++;
    double gap =
        MIN((room.width - width) / (double)MAX(chart->count - chart->first, 1), 2 * NODE_GAP);
    for (gsize i = chart->first; i < chart->count; i++)
        chart->rects[i].x += floor(MAX(gap, 0) * (double)(i - chart->first));
}

static const char *node_id(Scene *scene, const LaneNode *node)
{
    return scene_format(scene, "action:%d:%" G_GINT64_FORMAT, (int)node->thread_id, node->step);
}

/* It leaves its node vertically, and comes into the other from the left. */
static void add_link(Scene *scene, const Chart *chart, const LaneLink *link, int *detours)
{
    Rect from = chart->rects[link->from], to = chart->rects[link->to];
    bool descends = to.y > from.y;
    Point start = {rect_centre(from).x, descends ? rect_bottom(from) : from.y};
    Point end = {to.x, rect_centre(to).y};
    Point bend = {start.x, end.y};
    /* Over a distance it would run along the lane, behind the nodes that are there. */
    bool is_obstructed = false;
    for (gint64 i = (gint64)chart->first; i < link->to; i++)
        is_obstructed |= fabs(rect_centre(chart->rects[i]).y - end.y) < 1 &&
                         rect_right(chart->rects[i]) > start.x;
    Style style = {.stroke = INK(link->is_race ? HUE_ALERT : HUE_THREAD),
                   .line_width = 1.6,
                   .dashed = link->is_race};
    const char *id = scene_format(scene, "%s->%s", node_id(scene, &chart->nodes[link->from]),
                                  node_id(scene, &chart->nodes[link->to]));
    if (!is_obstructed) {
        scene_curve(scene, id, (Point[]){start, bend, point_mix(bend, end, 0.3), end}, style);
        return;
    }
    double spread = (chart->lane_height - NODE_HEIGHT) / 4;
    double between =
        end.y + (descends ? -1 : 1) * (chart->lane_height / 2 + spread * (1 - (*detours)++ % 3));
    double before = to.x - NODE_GAP + 3;
    scene_arrow(scene, id,
                (Point[]){start, {start.x, between}, {before, between}, {before, end.y}, end}, 5,
                style);
}

static void add_node(Scene *scene, const View *view, const Chart *chart, gsize index)
{
    const LaneNode *node = &chart->nodes[index];
    const LatestAccess *latest = access_just_made(view);
    const char *text = chart->texts[index];
    bool is_access = node->kind == LANE_NODE_READ || node->kind == LANE_NODE_WRITE;
    bool is_latest = latest && is_access && latest->thread_id == node->thread_id &&
                     latest->variable == node->variable && latest->writes == node->writes;
    for (gsize later = index + 1; is_latest && later < chart->count; later++)
        is_latest = chart->nodes[later].thread_id != node->thread_id ||
                    chart->nodes[later].kind != node->kind ||
                    chart->nodes[later].variable != node->variable;
    Colour ink = INK(node->is_stale ? HUE_ALERT : HUE_THREAD);
    Shape *box = scene_box(scene, node_id(scene, node), chart->rects[index],
                           STYLE(.fill = !text       ? ink
                                         : is_latest ? COLOUR_HIGHLIGHT
                                                     : COLOUR_CARD,
                                 .stroke = ink, .radius = is_access ? 5 : NODE_HEIGHT));
    box->link = link_to_access(scene, &node->at);
    if (!text)
        return;
    box->tooltip = node->method ? access_place(scene, &node->at) : NULL;
    scene_text(scene, NULL, rect_inset(chart->rects[index], 2, 0),
               STYLE(.font = FONT_CODE_SMALL, .align = ALIGN_CENTRE), text);
}

static void label_nodes(Scene *scene, const View *view, Chart *chart)
{
    for (gsize i = chart->first; i < chart->count; i++)
        chart->texts[i] = node_text(scene, view, &chart->nodes[i]);
}

static double names_width(const Chart *chart)
{
    double width = 0;
    for (gsize i = 0; i < chart->lane_count; i++)
        width = MAX(width, text_width(FONT_SMALL, chart->lanes[i]->thread));
    return MIN(width, WIDEST_NAME) + 1;
}

double happens_before_width(const View *view)
{
    g_autoptr(Scene) scratch = scene_new(0, 0);
    Chart chart;
    find_lanes(&chart, memory_reply(view));
    label_nodes(scratch, view, &chart);
    return place_nodes(&chart, memory_reply(view), (Rect){0}) + names_width(&chart) + GAP +
           2 * AREA_PADDING + 1;
}

double happens_before_height(const View *view)
{
    Chart chart;
    find_lanes(&chart, memory_reply(view));
    return AREA_HEADER + (double)MAX(chart.lane_count, 2) * LANE_HEIGHT + 4;
}

void add_happens_before(Scene *scene, Rect rect, const View *view)
{
    const MemoryReply *reply = memory_reply(view);
    Rect rest = add_area(
        scene, rect,
        (Area){"order", HUE_THREAD, _("Happens-before"), _("solid: orders memory · red: a race"),
               .help =
                   _("A read is sure to see a write only if the write happens before it: by "
                     "program order along a lane, and by the solid arrows between lanes. Those "
                     "come from monitors, volatile variables, start, join, interrupts and class "
                     "initialisation. The classes of java.util.concurrent are built on them.\n\n"
                     "x = 1 is a write and x → 1 a read; ⟳ marks one that a loop repeats.")});
    rest.height += AREA_PADDING - 4;
    Chart chart;
    find_lanes(&chart, reply);
    Rect names = cut_left(&rest, names_width(&chart), GAP);
    rest.height = MIN(floor(rest.height / (double)MAX(chart.lane_count, 1)), 3 * LANE_HEIGHT);
    chart.lane_height = rest.height;
    for (gsize i = 0; i < chart.lane_count; i++) {
        Rect name = cut_top(&names, rest.height, 0);
        scene_text(scene, scene_format(scene, "order/lane:%d", (int)chart.lanes[i]->thread_id),
                   name, STYLE(.font = FONT_SMALL), chart.lanes[i]->thread);
        scene_box(scene, NULL, (Rect){rest.x, rect_centre(name).y - 1, rest.width, 2},
                  STYLE(.fill = SOFT(HUE_NEUTRAL)));
    }

    label_nodes(scene, view, &chart);
    fit_nodes(&chart, reply, rest);
    int detours = 0;
    FOR_EACH_ITEM(link, reply->links)
        if (is_drawn(&chart, link))
            add_link(scene, &chart, link, &detours);
    for (gsize i = chart.first; i < chart.count; i++)
        add_node(scene, view, &chart, i);
}
