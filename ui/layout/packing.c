#include "ui/layout/packing.h"

#include <math.h>

enum {
    /* A new box looks for a place only beside this many of the latest, which keeps packing quick.
     */
    NEIGHBOURS = 48
};

typedef struct {
    Rect **placed;
    double *depths; /* how far down the placed boxes reach, up to and with each */
    int count;
    double width;
    Point gap;
    Point size;
} Strip;

static const Rect *obstacle_to(const Strip *strip, Rect box)
{
    box = rect_inset(box, 0.5 - strip->gap.x, 0.5 - strip->gap.y);
    for (int i = strip->count - 1; i >= 0 && strip->depths[i] > box.y; i--)
        if (rect_overlaps(box, *strip->placed[i]))
            return strip->placed[i];
    return NULL;
}

static bool is_within(const Strip *strip, Rect box)
{
    return box.x == 0 || rect_right(box) <= strip->width;
}

/* The highest free place that is no higher than `top`, and of those the leftmost. */
static Rect find_place(const Strip *strip, Rect box, double top)
{
    Rect best = {0, strip->count ? strip->size.y + strip->gap.y : 0, box.width, box.height};
    for (int i = MAX(strip->count - NEIGHBOURS, 0) - 1; i < strip->count; i++) {
        Rect other = i < 0 ? (Rect){0, top, -strip->gap.x, -strip->gap.y} : *strip->placed[i];
        double right = rect_right(other) + strip->gap.x, below = rect_bottom(other) + strip->gap.y;
        const Point corners[] = {{right, other.y}, {other.x, below}, {0, below}};
        for (guint c = 0; c < G_N_ELEMENTS(corners); c++) {
            Rect trial = {corners[c].x, corners[c].y, box.width, box.height};
            bool is_better = trial.y < best.y || (trial.y == best.y && trial.x < best.x);
            if (is_better && trial.y >= top && is_within(strip, trial) &&
                !obstacle_to(strip, trial))
                best = trial;
        }
    }
    return best;
}

static Rect keep_place(const Strip *strip, Rect box)
{
    for (const Rect *other; is_within(strip, box) && (other = obstacle_to(strip, box));) {
        double right = rect_right(*other) + strip->gap.x, down = rect_bottom(*other) + strip->gap.y;
        if (right - box.x < down - box.y && right + box.width <= strip->width)
            box.x = right;
        else
            box.y = down;
    }
    return is_within(strip, box) ? box : find_place(strip, box, box.y);
}

/* Reading order, with the new boxes last and as they were given. */
static int compare_places(const void *first, const void *second)
{
    const Rect *a = *(Rect *const *)first, *b = *(Rect *const *)second;
    if ((a->x == UNPLACED) != (b->x == UNPLACED))
        return a->x == UNPLACED ? 1 : -1;
    if (a->x != UNPLACED && (a->y != b->y || a->x != b->x))
        return a->y < b->y || (a->y == b->y && a->x < b->x) ? -1 : 1;
    return a < b ? -1 : 1;
}

Point pack_boxes(Rect *boxes, int count, double width, Point gap)
{
    g_autofree Rect **order = g_new(Rect *, count + 1);
    for (int i = 0; i < count; i++)
        order[i] = &boxes[i];
    qsort(order, count, sizeof *order, compare_places);

    g_autofree double *depths = g_new(double, count + 1);
    Strip strip = {.placed = order, .depths = depths, .width = width, .gap = gap};
    for (; strip.count < count; strip.count++) {
        Rect *box = order[strip.count];
        *box = box->x == UNPLACED ? find_place(&strip, *box, 0) : keep_place(&strip, *box);
        strip.size =
            (Point){fmax(strip.size.x, rect_right(*box)), fmax(strip.size.y, rect_bottom(*box))};
        depths[strip.count] = strip.size.y;
    }
    return strip.size;
}
