#include "ui/layout/network.h"

#include <math.h>

enum {
    MOST_FOR_STRESS = 250, /* a larger graph is set out in a grid */
    WORK = 1500000,        /* pairs of nodes to look at, over all rounds */
    MOST_ROUNDS = 150,
};

/* All shortest paths, by Floyd and Warshall. Separate parts count as a little more than near. */
static int *find_distances(int count, const NetworkEdge *edges, int edge_count)
{
    int *distance = g_new(int, count *count);
    for (int i = 0; i < count * count; i++)
        distance[i] = i % (count + 1) ? count : 0;
    for (const NetworkEdge *edge = edges; edge < edges + edge_count; edge++)
        if (edge->from != edge->to)
            distance[edge->from * count + edge->to] = distance[edge->to * count + edge->from] = 1;
    for (int via = 0; via < count; via++)
        for (int i = 0; i < count; i++)
            for (int j = 0; j < count; j++)
                distance[i * count + j] = MIN(
                    distance[i * count + j], distance[i * count + via] + distance[via * count + j]);
    int longest = 1;
    for (int i = 0; i < count * count; i++)
        longest = distance[i] < count ? MAX(longest, distance[i]) : longest;
    for (int i = 0; i < count * count; i++)
        distance[i] = distance[i] < count ? distance[i] : longest / 2 + 1;
    return distance;
}

static int farthest_from(const int *distance, int count, int a, int b)
{
    int farthest = 0;
    for (int i = 1; i < count; i++)
        if (MIN(distance[a * count + i], distance[b * count + i]) >
            MIN(distance[a * count + farthest], distance[b * count + farthest]))
            farthest = i;
    return farthest;
}

/* Distances from far-apart nodes give a start that is already unfolded. */
static void start_from_pivots(Point *centres, int count, const int *distance)
{
    int east = farthest_from(distance, count, 0, 0);
    int west = farthest_from(distance, count, east, east);
    int north = farthest_from(distance, count, east, west);
    int south = farthest_from(distance, count, north, north);
    for (int i = 0; i < count; i++)
        centres[i] =
            (Point){distance[west * count + i] - distance[east * count + i] + cos(2.4 * i) / 2,
                    distance[north * count + i] - distance[south * count + i] + sin(2.4 * i) / 2};
}

static void reduce_stress(Point *centres, int count, const int *distance)
{
    for (int i = 0; i < count; i++) {
        Point sum = {0};
        double weights = 0;
        for (int j = 0; j < count; j++) {
            if (j == i)
                continue;
            Point away = {centres[i].x - centres[j].x, centres[i].y - centres[j].y};
            double wanted = distance[i * count + j], weight = 1 / (wanted * wanted);
            double stretch = wanted / fmax(sqrt(away.x * away.x + away.y * away.y), 1e-3);
            sum.x += weight * (centres[j].x + away.x * stretch);
            sum.y += weight * (centres[j].y + away.y * stretch);
            weights += weight;
        }
        centres[i] = (Point){sum.x / weights, sum.y / weights};
    }
}

/* Turns the principal axis across, with the first node in the upper left half. */
static void turn_level(Point *centres, int count, double scale)
{
    Point mean = {0};
    for (int i = 0; i < count; i++)
        mean = (Point){mean.x + centres[i].x / count, mean.y + centres[i].y / count};
    double xx = 0, xy = 0, yy = 0;
    for (int i = 0; i < count; i++) {
        Point p = centres[i] = (Point){centres[i].x - mean.x, centres[i].y - mean.y};
        xx += p.x * p.x;
        xy += p.x * p.y;
        yy += p.y * p.y;
    }
    double angle = atan2(2 * xy, xx - yy) / 2, c = cos(angle), s = sin(angle);
    Point mirror = {0};
    for (int i = 0; i < count; i++) {
        Point p = {centres[i].x * c + centres[i].y * s, centres[i].y * c - centres[i].x * s};
        if (i == 0)
            mirror = (Point){p.x > 0 ? -scale : scale, p.y > 0 ? -scale : scale};
        centres[i] = (Point){p.x * mirror.x, p.y * mirror.y};
    }
}

static bool is_clear(const Point *centres, int count, Point point, Point node)
{
    for (int i = 0; i < count; i++)
        if (fabs(centres[i].x - point.x) < node.x && fabs(centres[i].y - point.y) < node.y)
            return false;
    return true;
}

/* A node that overlaps an earlier one moves out along a spiral until it is clear. */
static void remove_overlaps(Point *centres, int count, Point node)
{
    for (int i = 1; i < count; i++) {
        Point home = centres[i];
        for (int turn = 1; !is_clear(centres, i, centres[i], node); turn++)
            centres[i] = (Point){home.x + sqrt(turn) * cos(2.4 * turn) * node.x / 4,
                                 home.y + sqrt(turn) * sin(2.4 * turn) * node.y / 4};
    }
}

Point network_layout(Point *centres, int count, const NetworkEdge *edges, int edge_count,
                     Point node, double edge_length)
{
    if (count < 2 || count > MOST_FOR_STRESS) {
        int columns = (int)ceil(sqrt(count));
        for (int i = 0, row = 0; i < count; i++, row = i / columns)
            centres[i] = (Point){i % columns * node.x * 1.5, row * node.y * 1.5};
    } else {
        g_autofree int *distance = find_distances(count, edges, edge_count);
        start_from_pivots(centres, count, distance);
        for (int round = MIN(WORK / (count * count), MOST_ROUNDS); round > 0; round--)
            reduce_stress(centres, count, distance);
        turn_level(centres, count, edge_length);
        remove_overlaps(centres, count, node);
    }
    Rect bounds = rect_inset(rect_around(centres, count), -node.x / 2, -node.y / 2);
    for (int i = 0; i < count; i++)
        centres[i] = (Point){round(centres[i].x - bounds.x), round(centres[i].y - bounds.y)};
    return (Point){ceil(bounds.width), ceil(bounds.height)};
}
