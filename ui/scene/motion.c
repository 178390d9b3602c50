#include "ui/scene/motion.h"

enum {
    MOST_MOVING_POINTS = 16
};

typedef struct {
    const AnimationFrame *frame;
    double amount; /* the progress, eased at both ends */
    ShapeVisitor visit;
    gpointer data;
} Visit;

static void show(const Visit *visit, const Shape *shape, double opacity)
{
    Paint paint = paint_of(shape, visit->frame->theme, opacity);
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
    Theme theme = visit->frame->theme;
    Shape now = *after;
    Point points[MOST_MOVING_POINTS];
    if (now.point_count > 0 && now.point_count <= MOST_MOVING_POINTS &&
        now.point_count == before->point_count) {
        for (int i = 0; i < now.point_count; i++)
            points[i] = point_mix(before->points[i], after->points[i], amount);
        now.points = points;
    }
    Paint from = paint_of(before, theme, 1), paint = paint_of(after, theme, 1);
    if (now.kind != SHAPE_TEXT || g_strcmp0(before->text, after->text) == 0) {
        now.rect.x = number_mix(before->rect.x, after->rect.x, amount);
        now.rect.y = number_mix(before->rect.y, after->rect.y, amount);
        paint.to_scene =
            (Transform){number_mix(from.to_scene.scale, paint.to_scene.scale, amount),
                        point_mix(from.to_scene.offset, paint.to_scene.offset, amount)};
    }
    if (now.kind == SHAPE_BOX) {
        now.rect.width = number_mix(before->rect.width, after->rect.width, amount);
        now.rect.height = number_mix(before->rect.height, after->rect.height, amount);
    }
    if (before->style.fill != COLOUR_NONE)
        paint.fill = rgb_mix(from.fill, paint.fill, amount);
    if (before->style.stroke != COLOUR_NONE)
        paint.stroke = rgb_mix(from.stroke, paint.stroke, amount);
    paint.opacity = number_mix(from.opacity, paint.opacity, amount);
    visit->visit(&now, &paint, visit->data);
}

static bool is_in_view(const Shape *shape)
{
    return rect_overlaps(shape_scene_rect(shape), shape->viewport->clip);
}

static void show_flight(const Visit *visit, const Flight *flight)
{
    const Scene *earlier = visit->frame->earlier, *scene = visit->frame->scene;
    const Shape *from = scene_find(earlier, flight->from), *to = scene_find(scene, flight->to);
    if (!from)
        from = scene_find(scene, flight->from);
    if (!from || !to || !is_in_view(from) || !is_in_view(to))
        return;
    Point centre = point_mix(rect_centre(shape_scene_rect(from)), rect_centre(shape_scene_rect(to)),
                             visit->amount);
    double width = MIN(text_width(FONT_CODE_BOLD, flight->text), 160);
    /* It is as large as the words where it lands. */
    Viewport around = *(const Viewport *)scene->viewports->pdata[0];
    around.to_scene = (Transform){MAX(to->viewport->to_scene.scale, 1), centre};
    Shape label = {.kind = SHAPE_TEXT,
                   .rect = {-width / 2, -12, width, 24},
                   .viewport = &around,
                   .style = {.fill = COLOUR_TEXT, .font = FONT_CODE_BOLD},
                   .text = flight->text};
    Shape chip = {.rect = rect_inset(label.rect, -10, 0),
                  .viewport = label.viewport,
                  .style = {COLOUR_HIGHLIGHT, COLOUR_CHANGE, .line_width = 1.5, .radius = 12}};
    double opacity = MIN(1, 20 * (1 - visit->amount));
    show(visit, &chip, opacity);
    show(visit, &label, opacity);
}

static void show_change(const Visit *visit)
{
    const Scene *earlier = visit->frame->earlier, *scene = visit->frame->scene;
    double progress = visit->frame->progress;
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
    Shape ring = {.rect = rect_inset(shape_visible_rect(shape), -3, -3),
                  .viewport = visit->frame->scene->viewports->pdata[0],
                  .style = {.stroke = COLOUR_TEXT, .line_width = 2, .radius = 8, .dashed = true}};
    show(visit, &ring, 1);
}

/* The point of a box's border that is nearest to a point outside it. */
static Point nearest_on(Rect box, Point point)
{
    return (Point){CLAMP(point.x, box.x, rect_right(box)), CLAMP(point.y, box.y, rect_bottom(box))};
}

static void show_reference(const Visit *visit, const Shape *source)
{
    const Scene *scene = visit->frame->scene;
    const Shape *target = scene_find(scene, source->refers_to);
    if (!target)
        return;
    Style style = {.stroke = INK(HUE_THREAD), .line_width = 3, .radius = 8};
    Shape ring = {
        .viewport = target->viewport, .rect = rect_inset(target->rect, -2, -2), .style = style};
    show(visit, &ring, 1);

    const Shape *drawn = scene_find(scene, source->arrow);
    if (drawn) {
        Shape arrow = *drawn;
        arrow.style = style;
        show(visit, &arrow, 1);
    } else if (is_in_view(target)) {
        Rect from = shape_visible_rect(source), to = shape_visible_rect(target);
        Point start = nearest_on(from, rect_centre(to)), ends[] = {start, nearest_on(to, start)};
        show(visit,
             &(Shape){SHAPE_ARROW, .viewport = scene->viewports->pdata[0],
                      .rect = rect_around(ends, 2), .style = style, .points = ends,
                      .point_count = 2},
             0.85);
    }
}

void animation_frame_visit(const AnimationFrame *frame, ShapeVisitor visitor, gpointer data)
{
    double progress = frame->progress;
    Visit visit = {frame, progress * progress * (3 - 2 * progress), visitor, data};
    if (frame->earlier && progress < 1) {
        show_change(&visit);
    } else {
        for (guint i = 0; i < frame->scene->shapes->len; i++)
            show(&visit, frame->scene->shapes->pdata[i], 1);
    }
    if (frame->focused)
        show_focus(&visit, frame->focused);
    if (frame->hovered)
        show_reference(&visit, frame->hovered);
}
