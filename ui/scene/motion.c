#include "ui/scene/motion.h"

enum {
    MOST_MOVING_POINTS = 16
};

typedef struct {
    const Still *still;
    double amount; /* the progress, eased at both ends */
    ShapeVisitor visit;
    gpointer data;
} Visit;

static void show(const Visit *visit, const Shape *shape, double opacity)
{
    Paint paint = paint_of(shape, visit->still->theme, opacity);
    visit->visit(shape, &paint, visit->data);
}

static bool can_become(const Shape *before, const Shape *after)
{
    return before && after && before->kind == after->kind &&
           before->point_count == after->point_count;
}

static void show_moving(const Visit *visit, const Shape *before, const Shape *after)
{
    double amount = visit->amount;
    Theme theme = visit->still->theme;
    Shape now = *after;
    Point points[MOST_MOVING_POINTS];
    if (now.point_count > 0 && now.point_count <= MOST_MOVING_POINTS &&
        now.point_count == before->point_count) {
        for (int i = 0; i < now.point_count; i++)
            points[i] = point_mix(before->points[i], after->points[i], amount);
        now.points = points;
    }
    if (now.kind != SHAPE_TEXT || g_strcmp0(before->text, after->text) == 0) {
        now.rect.x = number_mix(before->rect.x, after->rect.x, amount);
        now.rect.y = number_mix(before->rect.y, after->rect.y, amount);
    }
    if (now.kind == SHAPE_BOX) {
        now.rect.width = number_mix(before->rect.width, after->rect.width, amount);
        now.rect.height = number_mix(before->rect.height, after->rect.height, amount);
    }
    Paint from = paint_of(before, theme, 1), paint = paint_of(after, theme, 1);
    if (before->style.fill != COLOUR_NONE)
        paint.fill = rgb_mix(from.fill, paint.fill, amount);
    if (before->style.stroke != COLOUR_NONE)
        paint.stroke = rgb_mix(from.stroke, paint.stroke, amount);
    paint.opacity = number_mix(from.opacity, paint.opacity, amount);
    visit->visit(&now, &paint, visit->data);
}

static void show_flight(const Visit *visit, const Flight *flight)
{
    const Scene *earlier = visit->still->earlier, *scene = visit->still->scene;
    const Shape *from = scene_find(earlier, flight->from), *to = scene_find(scene, flight->to);
    if (!from)
        from = scene_find(scene, flight->from);
    if (!from || !to || !rect_overlaps(from->rect, from->clip) ||
        !rect_overlaps(to->rect, to->clip))
        return;
    Point centre = point_mix(rect_centre(from->rect), rect_centre(to->rect), visit->amount);
    double width = MIN(text_width(FONT_CODE_BOLD, flight->text), 160);
    Shape label = {.kind = SHAPE_TEXT,
                   .rect = {centre.x - width / 2, centre.y - 12, width, 24},
                   .clip = {0, 0, scene->width, scene->height},
                   .style = {.fill = COLOUR_TEXT, .font = FONT_CODE_BOLD},
                   .text = flight->text};
    Shape chip = {.rect = rect_inset(label.rect, -10, 0),
                  .clip = label.clip,
                  .style = {COLOUR_HIGHLIGHT, COLOUR_CHANGE, .line_width = 1.5, .radius = 12}};
    double opacity = MIN(1, 20 * (1 - visit->amount));
    show(visit, &chip, opacity);
    show(visit, &label, opacity);
}

static void show_change(const Visit *visit)
{
    const Scene *earlier = visit->still->earlier, *scene = visit->still->scene;
    double progress = visit->still->progress;
    for (guint i = 0; i < scene->shapes->len; i++) {
        const Shape *shape = scene->shapes->pdata[i];
        const Shape *before = scene_find(earlier, shape->id);
        if (!can_become(before, shape))
            before = scene_find(earlier, shape->origin);
        if (before)
            show_moving(visit, before, shape);
        else
            show(visit, shape, MIN(1, 0.2 + 2 * progress));
    }
    for (guint i = 0; i < earlier->shapes->len; i++) {
        const Shape *gone = earlier->shapes->pdata[i];
        if (!can_become(gone, scene_find(scene, gone->id)))
            show(visit, gone, 0.6 - 2 * progress);
    }
    for (guint i = 0; i < scene->flights->len; i++)
        show_flight(visit, &g_array_index(scene->flights, Flight, i));
}

static void show_focus(const Visit *visit, const Shape *shape)
{
    Shape ring = {.rect = rect_inset(shape->rect, -3, -3),
                  .clip = rect_inset(shape->clip, -3, -3),
                  .style = {.stroke = COLOUR_TEXT, .line_width = 2, .radius = 8, .dashed = true}};
    show(visit, &ring, 1);
}

void still_visit(const Still *still, ShapeVisitor visitor, gpointer data)
{
    double progress = still->progress;
    Visit visit = {still, progress * progress * (3 - 2 * progress), visitor, data};
    if (still->earlier && progress < 1) {
        show_change(&visit);
    } else {
        for (guint i = 0; i < still->scene->shapes->len; i++)
            show(&visit, still->scene->shapes->pdata[i], 1);
    }
    if (still->focused)
        show_focus(&visit, still->focused);
}
