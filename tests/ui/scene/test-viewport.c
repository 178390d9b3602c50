/* Scrolling and zooming change a viewport's transform, and no shape. */
#include "ui/scene/scene.h"

#include <math.h>

typedef struct {
    Scene *scene;
    Viewport *outer, *inner;
    Shape *card;
} Nest;

static Nest nest_new(void)
{
    Nest nest = {.scene = scene_new(800, 600)};
    scene_box(nest.scene, "dot", (Rect){10, 200, 6, 6}, (Style){0});
    nest.outer = scene_begin_viewport(nest.scene, "outer", (Rect){100, 100, 400, 300});
    nest.inner = scene_begin_viewport(nest.scene, "inner", (Rect){150, 150, 600, 600});
    nest.card = scene_box(nest.scene, "card", (Rect){300, 250, 80, 40}, STYLE(.obstacle = true));
    nest.card->link = "card";
    scene_box(nest.scene, "far", (Rect){1900, 1900, 10, 10}, (Style){0});
    scene_end_viewport(nest.scene);
    scene_end_viewport(nest.scene);
    nest.outer->most_zoom = nest.inner->most_zoom = 4;
    scene_connect(nest.scene, "dot", "card", (Style){0});
    scene_finish(nest.scene);
    return nest;
}

static void test_nesting(void)
{
    Nest nest = nest_new();
    guint shapes = nest.scene->shapes->len;
    nest.outer->zoom = 2;
    nest.outer->offset = (Point){100, 60};
    nest.inner->offset = (Point){30, 20};
    scene_finish(nest.scene);

    Rect shown = shape_scene_rect(nest.card);
    g_assert_cmpfloat(shown.x, ==, 100 + 2 * (300 - 30 - 100) - 100);
    g_assert_cmpfloat(shown.y, ==, 100 + 2 * (250 - 20 - 100) - 60);
    g_assert_cmpfloat(shown.width, ==, 160);
    g_assert_cmpfloat(nest.card->rect.x, ==, 300);
    g_assert_cmpuint(nest.scene->shapes->len, ==, shapes);
    g_assert_true(scene_link_at(nest.scene, rect_centre(shown)) == nest.card);
    g_assert_true(scene_viewport_at(nest.scene, rect_centre(shown)) == nest.inner);

    const Shape *arrow = scene_find(nest.scene, "dot->card");
    g_assert_cmpfloat(arrow->points[arrow->point_count - 1].x, ==, shown.x);
    nest.inner->offset = nest.inner->limit;
    scene_finish(nest.scene);
    g_assert_true(scene_find(nest.scene, "dot->card")->style.dashed);
    g_assert_null(scene_link_at(nest.scene, rect_centre(shown)));
    scene_free(nest.scene);
}

static void test_zoom_keeps_its_anchor(void)
{
    Nest nest = nest_new();
    for (int i = 0; i < 20; i++) {
        Point before = rect_centre(shape_scene_rect(nest.card));
        viewport_zoom_about(nest.inner, g_test_rand_double_range(1.2, 4), before);
        Point after = rect_centre(shape_scene_rect(nest.card));
        g_assert_cmpfloat(hypot(after.x - before.x, after.y - before.y), <, 1);
    }
    g_assert_true(viewport_is_complete(nest.inner));
    nest.inner->built_for = viewport_visible_rect(nest.inner);
    nest.inner->offset.y += 50;
    viewport_update(nest.inner);
    g_assert_false(viewport_is_complete(nest.inner));
    scene_free(nest.scene);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/viewport/nesting", test_nesting);
    g_test_add_func("/viewport/zoom-keeps-its-anchor", test_zoom_keeps_its_anchor);
    return g_test_run();
}
