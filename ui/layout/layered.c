#include "ui/layout/layered.h"

#include <math.h>

typedef struct {
    int box, layer;
    double wanted; /* y */
    int pulls;     /* how many edges that is the sum of */
} Entry;

static int compare_sources(const void *a, const void *b)
{
    return ((const LayeredEdge *)a)->from - ((const LayeredEdge *)b)->from;
}

static int compare_heights(const void *first, const void *second)
{
    const Entry *a = first, *b = second;
    return a->wanted != b->wanted ? (a->wanted > b->wanted ? 1 : -1) : a->box - b->box;
}

/* Boxes that would overlap form a group, which stands at the mean of what its members want. This is
 * the "pool adjacent violators" algorithm. */
static void stack_layer(Rect *boxes, const Entry *entries, int count, double gap)
{
    typedef struct {
        int first, count;
        double sum, height;
    } Group;
    g_autofree Group *groups = g_new(Group, count);
    int group_count = 0;
    for (int i = 0; i < count; i++) {
        Group group = {i, 1, entries[i].wanted, boxes[entries[i].box].height + gap};
        while (group_count > 0) {
            Group above = groups[group_count - 1];
            if (fmax(above.sum / above.count, 0) + above.height <= group.sum / group.count)
                break;
            group = (Group){above.first, above.count + group.count,
                            above.sum + group.sum - group.count * above.height,
                            above.height + group.height};
            group_count--;
        }
        groups[group_count++] = group;
    }
    for (int g = 0; g < group_count; g++) {
        double y = round(fmax(groups[g].sum / groups[g].count, 0));
        for (int i = groups[g].first; i < groups[g].first + groups[g].count; i++) {
            boxes[entries[i].box].y = y;
            y += boxes[entries[i].box].height + gap;
        }
    }
}

Point layered_layout(Rect *boxes, int count, const LayeredEdge *edges, int edge_count, Point gap,
                     bool is_compact)
{
    g_autofree LayeredEdge *sorted = g_new(LayeredEdge, edge_count + 1);
    int forward_count = 0, layer_count = 1;
    for (int i = 0; i < edge_count; i++)
        if (edges[i].from < edges[i].to)
            sorted[forward_count++] = edges[i];
    qsort(sorted, forward_count, sizeof *sorted, compare_sources);

    g_autofree Entry *entries = g_new0(Entry, count), *layer = g_new(Entry, count);
    for (int i = 0; i < forward_count; i++) {
        Entry *target = &entries[sorted[i].to];
        target->layer = MAX(target->layer, entries[sorted[i].from].layer + 1);
        layer_count = MAX(layer_count, target->layer + 1);
    }

    Point size = {-gap.x, 0};
    for (int number = 0; number < layer_count; number++) {
        for (const LayeredEdge *edge = sorted; edge < sorted + forward_count; edge++) {
            if (entries[edge->to].layer != number)
                continue;
            entries[edge->to].wanted += boxes[edge->from].y + edge->from_y;
            entries[edge->to].pulls++;
        }
        int members = 0;
        for (int i = 0; i < count; i++)
            if (entries[i].layer == number)
                layer[members++] =
                    (Entry){.box = i, .wanted = entries[i].wanted / MAX(entries[i].pulls, 1)};
        /* The order follows where the arrows leave; the height also where they arrive. */
        qsort(layer, members, sizeof *layer, compare_heights);
        for (const LayeredEdge *edge = sorted; edge < sorted + forward_count; edge++)
            if (entries[edge->to].layer == number)
                entries[edge->to].wanted -= edge->to_y;
        for (int i = 0; i < members; i++)
            layer[i].wanted = entries[layer[i].box].wanted / MAX(entries[layer[i].box].pulls, 1);
        stack_layer(boxes, layer, members, gap.y);

        double overhang = rect_bottom(boxes[layer[members - 1].box]) - size.y;
        double lift = is_compact ? CLAMP(overhang, 0, boxes[layer[0].box].y) : 0;
        double left = size.x + gap.x;
        for (int i = 0; i < members; i++) {
            Rect *box = &boxes[layer[i].box];
            box->x = left;
            box->y -= lift;
            size = (Point){fmax(size.x, rect_right(*box)), fmax(size.y, rect_bottom(*box))};
        }
    }
    return size;
}
