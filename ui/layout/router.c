#include "ui/layout/router.h"

#include <math.h>

enum {
    CLEARANCE = 3,   /* the least room between an arrow and an obstacle */
    ELBOW_ROOM = 8,  /* and the room that it would rather have */
    LANE = 5,        /* the distance between neighbouring lanes */
    APPROACH = 14,   /* the straight run before an arrow's head */
    TITLE_LINE = 13, /* arrows meet a box this far below its top */
    TURN_COST = 28,
    CURVE_SAMPLES = 48,
    STEEPEST_CURVE = 8, /* its length, against how far it gets in its heading */
    LARGEST_GRID = 90000,
};

typedef enum {
    ACROSS,
    DOWN
} Axis;

/* A place to meet the target: `tip` on its edge, reached in a straight line from `outside`. */
typedef struct {
    Point outside, tip;
    double cost;
} Port;

enum {
    PORT_LEFT,
    PORT_BELOW,
    PORT_ABOVE,
    PORT_RIGHT,
    PORT_COUNT
};

typedef struct {
    Route *route;
    Point start;
    Point exit; /* where the arrow is free of the box that it starts in */
    int home;   /* that box's index among the obstacles, or -1 */
    Port ports[PORT_COUNT];
    Rect goal;
    Heading heading;
} Arrow;

/* A node is a crossing of two lanes; a state is a node and the axis along which it was reached.
 * The edge from a node to its right or lower neighbour has the same number as that state. */
typedef struct {
    GArray *lanes[2];
    int columns, rows;
    bool *blocked, *cramped;
    const Rect **used_by; /* the target of the arrows on each edge */
    float *cost;
    int *previous;
} Grid;

typedef struct {
    float estimate, cost;
    int state;
} Candidate;

/* Marks a lane that is too close to an arrow for any other to use. */
static const Rect nobody;

static Point way_out(Rect box, Point start, Heading heading)
{
    Rect around = rect_inset(box, -LANE, -LANE);
    if (heading == HEADING_DOWN)
        return (Point){start.x, rect_bottom(around)};
    return (Point){heading == HEADING_LEFT ? around.x : rect_right(around), start.y};
}

static void plan_arrow(Route *route, const GArray *obstacles, Arrow *arrow)
{
    Point start = route->start;
    Rect goal = route->goal;
    *arrow = (Arrow){route, start, start, .home = -1, .goal = goal, .heading = route->heading};
    for (guint i = 0; i < obstacles->len; i++) {
        Rect obstacle = g_array_index(obstacles, Rect, i);
        if (rect_contains(obstacle, start)) {
            arrow->home = (int)i;
            arrow->exit = way_out(obstacle, start, route->heading);
        }
    }

    double x = rect_centre(goal).x, y = goal.y + MIN(TITLE_LINE, goal.height / 2);
    double right = rect_right(goal), bottom = rect_bottom(goal);
    /* From beside a box's rows, the way up to its title crosses the arrows of the rows above. */
    bool is_level = start.x < goal.x && start.y > y + LANE && start.y < bottom + APPROACH;
    arrow->ports[PORT_LEFT] = (Port){{goal.x - APPROACH, y}, {goal.x, y}, is_level ? 70 : 0};
    arrow->ports[PORT_BELOW] = (Port){{x, bottom + APPROACH}, {x, bottom}, 20};
    arrow->ports[PORT_ABOVE] = (Port){{x, goal.y - APPROACH}, {x, goal.y}, is_level ? 90 : 20};
    arrow->ports[PORT_RIGHT] = (Port){{right + APPROACH, y}, {right, y}, 40};
}

static double along(Point direction, Point from, Point to)
{
    return (to.x - from.x) * direction.x + (to.y - from.y) * direction.y;
}

static Point moved(Point point, Point direction, double distance)
{
    return (Point){point.x + direction.x * distance, point.y + direction.y * distance};
}

/* A curve that keeps its heading for the share `early` of the way, and arrives straight for the
 * share `late`. False if the port lies behind it, or so far aside that the curve would kink. */
static bool make_curve(const Arrow *arrow, int port, double early, double late, Point curve[4])
{
    static const Point headings[] = {
        [HEADING_RIGHT] = {1, 0}, [HEADING_DOWN] = {0, 1}, [HEADING_LEFT] = {-1, 0}};
    static const Point arrivals[] = {[PORT_LEFT] = {1, 0},
                                     [PORT_BELOW] = {0, -1},
                                     [PORT_ABOVE] = {0, 1},
                                     [PORT_RIGHT] = {-1, 0}};
    Point out = headings[arrow->heading], in = arrivals[port], tip = arrow->ports[port].tip;
    double run = along(out, arrow->exit, tip), approach = along(in, arrow->exit, tip);
    curve[0] = arrow->start;
    curve[1] = moved(arrow->exit, out, MAX(run * early, APPROACH));
    curve[2] = moved(tip, in, -MAX(approach * late, APPROACH) - LANE);
    curve[3] = tip;
    return MIN(run, approach) >= APPROACH &&
           hypot(tip.x - arrow->exit.x, tip.y - arrow->exit.y) <= STEEPEST_CURVE * run;
}

/* In the box that it starts in, an arrow keeps to its own row. It may come close to its goal. */
static bool is_in_the_way(const Arrow *arrow, const GArray *obstacles, guint index, Point point)
{
    Rect obstacle = g_array_index(obstacles, Rect, index);
    if (!rect_contains(rect_inset(obstacle, -CLEARANCE, -CLEARANCE), point))
        return false;
    if ((int)index == arrow->home)
        return rect_contains(obstacle, point) &&
               fabs(arrow->heading == HEADING_DOWN ? point.x - arrow->start.x
                                                   : point.y - arrow->start.y) > TITLE_LINE;
    return rect_contains(obstacle, point) || !rect_overlaps(obstacle, arrow->goal);
}

static bool is_clear(const Point curve[4], const Arrow *arrow, const GArray *obstacles)
{
    for (int sample = 1; sample < CURVE_SAMPLES; sample++) {
        Point point = curve_point(curve, (double)sample / CURVE_SAMPLES);
        for (guint i = 0; i < obstacles->len; i++)
            if (is_in_the_way(arrow, obstacles, i, point))
                return false;
    }
    return true;
}

/* The port that an arrow reaches without turning. */
static int port_ahead(const Arrow *arrow)
{
    static const int ports[] = {
        [HEADING_RIGHT] = PORT_LEFT, [HEADING_DOWN] = PORT_ABOVE, [HEADING_LEFT] = PORT_RIGHT};
    return ports[arrow->heading];
}

/* A curve is easier to follow than corners, and needs no lane, so several are tried first. */
static bool find_curve(const Arrow *arrow, const GArray *obstacles, Point curve[4])
{
    static const double bends[][2] = {{0.6, 0.6}, {0.2, 0.9}, {0.9, 0.2}, {0.95, 0.95}, {0, 0.5}};
    for (int turn = 0; turn < PORT_COUNT; turn++)
        for (guint i = 0; i < G_N_ELEMENTS(bends); i++)
            if (make_curve(arrow, (port_ahead(arrow) + turn) % PORT_COUNT, bends[i][0], bends[i][1],
                           curve) &&
                is_clear(curve, arrow, obstacles))
                return true;
    return false;
}

static int compare_lanes(gconstpointer a, gconstpointer b)
{
    return *(const int *)a - *(const int *)b;
}

static void add_lanes(Grid *grid, Point point)
{
    int x = (int)round(point.x), y = (int)round(point.y);
    g_array_append_val(grid->lanes[ACROSS], x);
    g_array_append_val(grid->lanes[DOWN], y);
}

static int sort_lanes(GArray *lanes)
{
    g_array_sort(lanes, compare_lanes);
    int *positions = (int *)lanes->data, count = 0;
    for (guint i = 0; i < lanes->len; i++)
        if (count == 0 || positions[i] != positions[count - 1])
            positions[count++] = positions[i];
    g_array_set_size(lanes, count);
    return count;
}

static int node_at(const Grid *grid, Point point)
{
    int x = (int)round(point.x), y = (int)round(point.y);
    guint column = 0, row = 0;
    g_array_binary_search(grid->lanes[ACROSS], &x, compare_lanes, &column);
    g_array_binary_search(grid->lanes[DOWN], &y, compare_lanes, &row);
    return (int)(row * grid->columns + column);
}

static Point node_point(const Grid *grid, int node)
{
    int column = node % grid->columns, row = node / grid->columns;
    return (Point){g_array_index(grid->lanes[ACROSS], int, column),
                   g_array_index(grid->lanes[DOWN], int, row)};
}

static void mark_edges(const Grid *grid, bool *marks, Rect obstacle, double margin)
{
    Rect zone = rect_inset(obstacle, -margin, -margin);
    const int *xs = (int *)grid->lanes[ACROSS]->data, *ys = (int *)grid->lanes[DOWN]->data;
    for (int row = 0; row + 1 < grid->rows && ys[row] < rect_bottom(zone); row++) {
        if (ys[row + 1] <= zone.y)
            continue;
        for (int column = 0; column + 1 < grid->columns && xs[column] < rect_right(zone);
             column++) {
            if (xs[column + 1] <= zone.x)
                continue;
            bool *edges = &marks[2 * (row * grid->columns + column)];
            edges[ACROSS] |= ys[row] > zone.y;
            edges[DOWN] |= xs[column] > zone.x;
        }
    }
}

static void grid_init(Grid *grid, const GArray *obstacles, const GArray *arrows)
{
    *grid = (Grid){
        .lanes = {g_array_new(FALSE, FALSE, sizeof(int)), g_array_new(FALSE, FALSE, sizeof(int))}};
    for (guint i = 0; i < obstacles->len; i++)
        for (int lane = 1; lane <= 3; lane++) {
            Rect ring = rect_inset(g_array_index(obstacles, Rect, i), -lane * LANE, -lane * LANE);
            add_lanes(grid, (Point){ring.x, ring.y});
            add_lanes(grid, (Point){rect_right(ring), rect_bottom(ring)});
        }
    for (guint i = 0; i < arrows->len; i++) {
        const Arrow *arrow = &g_array_index(arrows, Arrow, i);
        add_lanes(grid, arrow->exit);
        for (int port = 0; port < PORT_COUNT; port++)
            add_lanes(grid, arrow->ports[port].outside);
    }
    grid->columns = sort_lanes(grid->lanes[ACROSS]);
    grid->rows = sort_lanes(grid->lanes[DOWN]);
    if (grid->columns * grid->rows > LARGEST_GRID)
        return;
    int states = 2 * grid->columns * grid->rows;
    grid->blocked = g_new0(bool, states);
    grid->cramped = g_new0(bool, states);
    grid->used_by = g_new0(const Rect *, states);
    grid->cost = g_new(float, states);
    grid->previous = g_new(int, states);
    for (guint i = 0; i < obstacles->len; i++) {
        mark_edges(grid, grid->blocked, g_array_index(obstacles, Rect, i), CLEARANCE);
        mark_edges(grid, grid->cramped, g_array_index(obstacles, Rect, i), ELBOW_ROOM);
    }
}

static void grid_clear(Grid *grid)
{
    g_array_unref(grid->lanes[ACROSS]);
    g_array_unref(grid->lanes[DOWN]);
    g_free(grid->blocked);
    g_free(grid->cramped);
    g_free(grid->used_by);
    g_free(grid->cost);
    g_free(grid->previous);
}

/* The candidates form a binary heap, with the least estimate first. */
static void push(GArray *open, Candidate candidate)
{
    guint i = open->len;
    Candidate *heap = (Candidate *)g_array_set_size(open, i + 1)->data;
    for (; i > 0 && heap[(i - 1) / 2].estimate > candidate.estimate; i = (i - 1) / 2)
        heap[i] = heap[(i - 1) / 2];
    heap[i] = candidate;
}

static Candidate pop(GArray *open)
{
    Candidate *heap = (Candidate *)open->data, least = heap[0], last = heap[open->len - 1];
    guint i = 0, count = open->len - 1;
    for (guint child = 1; child < count; i = child, child = 2 * i + 1) {
        child += child + 1 < count && heap[child + 1].estimate < heap[child].estimate;
        if (last.estimate <= heap[child].estimate)
            break;
        heap[i] = heap[child];
    }
    heap[i] = last;
    g_array_set_size(open, count);
    return least;
}

static Axis axis_into(int port)
{
    return port == PORT_LEFT || port == PORT_RIGHT ? ACROSS : DOWN;
}

/* The cost from a state to a port if nothing were in the way; at the port itself it is exact. */
static double cost_to_port(const Arrow *arrow, int port, Point from, Axis axis)
{
    Point to = arrow->ports[port].outside;
    bool must_go[2] = {fabs(to.x - from.x) > 0.5, fabs(to.y - from.y) > 0.5};
    int turns = axis != axis_into(port) ? 1 : must_go[axis == ACROSS ? DOWN : ACROSS] ? 2 : 0;
    return fabs(to.x - from.x) + fabs(to.y - from.y) + turns * TURN_COST + arrow->ports[port].cost;
}

static double least_cost_left(const Grid *grid, const Arrow *arrow, int state)
{
    Point from = node_point(grid, state / 2);
    double least = INFINITY;
    for (int port = 0; port < PORT_COUNT; port++) {
        double cost = cost_to_port(arrow, port, from, state % 2);
        least = MIN(least, cost);
    }
    return least;
}

static void offer(Grid *grid, GArray *open, const Arrow *arrow, int state, int from, float cost)
{
    if (cost >= grid->cost[state])
        return;
    grid->cost[state] = cost;
    grid->previous[state] = from;
    push(open, (Candidate){cost + least_cost_left(grid, arrow, state), cost, state});
}

static void offer_neighbours(Grid *grid, GArray *open, const Arrow *arrow, int state)
{
    int node = state / 2;
    Point here = node_point(grid, node);
    for (Axis axis = ACROSS; axis <= DOWN; axis++)
        for (int sign = -1; sign <= 1; sign += 2) {
            int index = (axis == ACROSS ? node % grid->columns : node / grid->columns) + sign;
            if (index < 0 || index >= (int)grid->lanes[axis]->len)
                continue;
            int next = node + sign * (axis == ACROSS ? 1 : grid->columns);
            int edge = 2 * MIN(node, next) + (int)axis;
            if (grid->blocked[edge])
                continue;
            Point there = node_point(grid, next);
            double length = fabs(there.x - here.x) + fabs(there.y - here.y);
            const Rect *user = grid->used_by[edge], *target = &arrow->route->target;
            bool taken = user && (user->x != target->x || user->y != target->y);
            double toll = taken ? 6 : grid->cramped[edge] ? 1.3 : 1;
            double cost = length * toll + (state % 2 != (int)axis ? TURN_COST : 0);
            offer(grid, open, arrow, 2 * next + (int)axis, state, grid->cost[state] + cost);
        }
}

/* A* search. Returns the state at the best port, or -1 if the target is walled in. */
static int search(Grid *grid, const Arrow *arrow, const Port **best_port)
{
    for (int i = 0; i < 2 * grid->columns * grid->rows; i++)
        grid->cost[i] = INFINITY;
    int port_nodes[PORT_COUNT];
    for (int i = 0; i < PORT_COUNT; i++)
        port_nodes[i] = node_at(grid, arrow->ports[i].outside);

    g_autoptr(GArray) open = g_array_new(FALSE, FALSE, sizeof(Candidate));
    Axis first_axis = arrow->heading == HEADING_DOWN ? DOWN : ACROSS;
    offer(grid, open, arrow, 2 * node_at(grid, arrow->exit) + (int)first_axis, -1, 0);
    int best = -1;
    double best_cost = INFINITY;
    while (open->len > 0) {
        Candidate candidate = pop(open);
        if (candidate.cost > grid->cost[candidate.state])
            continue;
        if (candidate.estimate >= best_cost)
            break;
        for (int i = 0; i < PORT_COUNT; i++) {
            if (candidate.state / 2 != port_nodes[i])
                continue;
            double cost = candidate.cost + cost_to_port(arrow, i, node_point(grid, port_nodes[i]),
                                                        candidate.state % 2);
            if (cost < best_cost) {
                best = candidate.state;
                best_cost = cost;
                *best_port = &arrow->ports[i];
            }
        }
        offer_neighbours(grid, open, arrow, candidate.state);
    }
    return best;
}

/* Keeps only the corners: a point in line with the two before it replaces the nearer one. */
static void prepend_corner(GArray *corners, Point point)
{
    point = (Point){round(point.x), round(point.y)};
    Point *known = (Point *)corners->data;
    if (corners->len >= 2 && ((known[0].x == point.x && known[1].x == point.x) ||
                              (known[0].y == point.y && known[1].y == point.y)))
        known[0] = point;
    else
        g_array_prepend_val(corners, point);
}

static void set_route(const Arrow *arrow, RouteKind kind, const Point *points, guint count)
{
    arrow->route->kind = kind;
    g_array_append_vals(arrow->route->points, points, count);
}

static void add_curve(const Arrow *arrow)
{
    Point curve[4];
    make_curve(arrow, port_ahead(arrow), 0.6, 0.6, curve);
    set_route(arrow, ROUTE_CURVE, curve, 4);
}

/* Lanes can lie closer than the eye tells apart, so an arrow takes those beside its own too. */
static void occupy(Grid *grid, int node, Axis axis, const Rect *target)
{
    const GArray *lanes = grid->lanes[axis == ACROSS ? DOWN : ACROSS];
    int own = axis == ACROSS ? node / grid->columns : node % grid->columns;
    int stride = axis == ACROSS ? grid->columns : 1;
    for (int lane = MAX(own - LANE, 0); lane < MIN(own + LANE, (int)lanes->len); lane++)
        if (abs(g_array_index(lanes, int, lane) - g_array_index(lanes, int, own)) < LANE)
            grid->used_by[2 * (node + (lane - own) * stride) + axis] =
                lane == own ? target : &nobody;
}

static void add_stub(const Arrow *arrow)
{
    double length = hypot(arrow->exit.x - arrow->start.x, arrow->exit.y - arrow->start.y);
    Point end = point_mix(arrow->start, arrow->exit, 1 + 2 * LANE / MAX(length, 1));
    set_route(arrow, ROUTE_STUB, (Point[]){arrow->start, end}, 2);
}

static void add_routed(Grid *grid, const Arrow *arrow)
{
    const Port *port = NULL;
    int state = grid->blocked ? search(grid, arrow, &port) : -1;
    if (state < 0) {
        (grid->blocked ? add_stub : add_curve)(arrow);
        return;
    }
    Route *route = arrow->route;
    route->kind = ROUTE_CORNERS;
    prepend_corner(route->points, port->tip);
    for (; state >= 0; state = grid->previous[state]) {
        prepend_corner(route->points, node_point(grid, state / 2));
        if (grid->previous[state] >= 0)
            occupy(grid, MIN(state / 2, grid->previous[state] / 2), state % 2, &route->target);
    }
    prepend_corner(route->points, arrow->start);
}

void route_arrows(Route *routes, guint count, const GArray *obstacles)
{
    g_autoptr(GArray) obstructed = g_array_new(FALSE, FALSE, sizeof(Arrow));
    for (guint i = 0; i < count; i++) {
        Arrow arrow;
        Point curve[4];
        routes[i].points = g_array_new(FALSE, FALSE, sizeof(Point));
        plan_arrow(&routes[i], obstacles, &arrow);
        if (arrow.goal.width < 1 ||
            arrow.goal.height < MIN(TITLE_LINE, routes[i].target.height) - 0.01)
            add_stub(&arrow);
        else if (find_curve(&arrow, obstacles, curve))
            set_route(&arrow, ROUTE_CURVE, curve, 4);
        else
            g_array_append_val(obstructed, arrow);
    }
    if (obstructed->len == 0)
        return;
    Grid grid;
    grid_init(&grid, obstacles, obstructed);
    for (guint i = 0; i < obstructed->len; i++)
        add_routed(&grid, &g_array_index(obstructed, Arrow, i));
    grid_clear(&grid);
}
