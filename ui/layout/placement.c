#include "ui/layout/placement.h"

#include <math.h>

enum {
    COLUMN_COST = 70,     /* a column counts as this much height */
    FAR_FROM_STACK = 150, /* and as this much for an object that only the stack points at */
    NEAR_ENOUGH = 60,     /* an object moves only to gain more than this */
    MOST_HOMES = 100000,
};

typedef struct {
    gint64 id;
    int column;
    double y;
    bool settled;
} Home;

typedef struct {
    Placed *items;
    guint count;
    bool *is_placed;
    int columns;
    double fold; /* what lies below this needs scrolling to */
} Floor;

void placement_clear(Placement *placement)
{
    g_clear_pointer(&placement->homes, g_hash_table_unref);
}

static Rect footprint(const Placed *item)
{
    return (Rect){item->column, item->y, item->span, item->height + PLACEMENT_ROW_GAP - 0.5};
}

static bool is_free(const Floor *floor, const Placed *item)
{
    if (item->column + item->span > floor->columns)
        return false;
    for (guint i = 0; i < floor->count; i++)
        if (floor->is_placed[i] && floor->items[i].id != item->id &&
            rect_overlaps(footprint(&floor->items[i]), footprint(item)))
            return false;
    return true;
}

static const Placed *find_placed(const Floor *floor, gint64 id)
{
    for (guint i = 0; id && i < floor->count; i++)
        if (floor->is_placed[i] && floor->items[i].id == id)
            return &floor->items[i];
    return NULL;
}

/* Without a neighbour, an object goes near the left, where the stack's arrows come from. Those
 * that a wide object points at hang below it. */
static double cost_of(const Placed *item, const Placed *neighbour)
{
    if (!neighbour)
        return item->y + item->column * FAR_FROM_STACK;
    double rise = item->y - neighbour->y;
    double vertical = rise < 0 ? -1.5 * rise : rise;
    int offset = item->column - neighbour->column;
    if (neighbour->span > 1)
        return rise > 0 ? rise + abs(offset) * COLUMN_COST / 4.0 : 4 * COLUMN_COST + vertical;
    if (offset > 0)
        return vertical * (item->is_branch ? 0.5 : 2) +
               (offset - 1) * COLUMN_COST * (item->is_branch ? 5 : 2);
    if (offset == 0)
        return vertical + COLUMN_COST;
    return 2 * vertical - offset * COLUMN_COST * (item->is_branch ? 3 : 0.8);
}

static double find_best_place(const Floor *floor, Placed *item, const Placed *neighbour)
{
    Placed trial = *item;
    double best = INFINITY;
    for (guint i = 0; i <= floor->count; i++) {
        bool at_top = i == floor->count;
        if (!at_top && !floor->is_placed[i])
            continue;
        double top = at_top ? 0 : floor->items[i].y;
        double below = at_top ? 0 : top + floor->items[i].height + PLACEMENT_ROW_GAP;
        for (int choice = 0; choice < 2 * floor->columns; choice++) {
            trial.column = choice / 2;
            trial.y = choice % 2 ? below : top;
            double cost = cost_of(&trial, neighbour);
            if (!neighbour && trial.y + trial.height > floor->fold)
                cost += floor->columns * FAR_FROM_STACK;
            if (cost < best && is_free(floor, &trial)) {
                best = cost;
                *item = trial;
            }
        }
    }
    return best;
}

static void keep_homes(const Placement *placement, Floor *floor)
{
    for (guint i = 0; i < floor->count; i++) {
        Placed *item = &floor->items[i];
        const Home *home = g_hash_table_lookup(placement->homes, &item->id);
        item->span = CLAMP(item->span, 1, floor->columns);
        if (!home)
            continue;
        item->column = home->column;
        item->y = home->y;
        floor->is_placed[i] = is_free(floor, item);
    }
}

/* The new head of a list is reached before the rest, which already has its places. */
static const Placed *neighbour_of_unlinked(const Floor *floor, const Placed *item)
{
    for (guint i = 0; i < floor->count; i++)
        if (floor->is_placed[i] && floor->items[i].linked_to == item->id)
            return &floor->items[i];
    return find_placed(floor, item->sibling);
}

static void settle(Placement *placement, Floor *floor, guint index)
{
    Placed *item = &floor->items[index];
    Home *home = g_hash_table_lookup(placement->homes, &item->id);
    const Placed *linked = find_placed(floor, item->linked_to);
    if (!floor->is_placed[index]) {
        find_best_place(floor, item, linked ? linked : neighbour_of_unlinked(floor, item));
    } else if (linked && !home->settled && linked->id < item->id) {
        Placed moved = *item;
        if (find_best_place(floor, &moved, linked) + NEAR_ENOUGH < cost_of(item, linked))
            *item = moved;
    }
    floor->is_placed[index] = true;

    if (!home) {
        home = g_new0(Home, 1);
        home->id = item->id;
        g_hash_table_add(placement->homes, home);
    }
    home->column = item->column;
    home->y = item->y;
    home->settled |= linked != NULL;
}

void placement_arrange(Placement *placement, Placed *items, guint count, int columns, double fold)
{
    if (placement->homes &&
        (placement->columns != columns || g_hash_table_size(placement->homes) > MOST_HOMES))
        placement_clear(placement);
    if (!placement->homes)
        placement->homes = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL);
    placement->columns = columns;

    g_autofree bool *is_placed = g_new0(bool, count);
    Floor floor = {items, count, is_placed, columns, fold};
    keep_homes(placement, &floor);
    for (guint i = 0; i < count; i++)
        settle(placement, &floor, i);
}
