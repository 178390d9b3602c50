#include "engine/session/history/folds.h"
#include "tests/ui/stepper.h"
#include "ui/pages/timeline.h"
#include "ui/scene/picture.h"

#include <math.h>

static const Point sizes[] = {{PAGE_MIN_WIDTH, PAGE_MIN_HEIGHT}, {1130, 740}};

static bool is_card(const Shape *shape)
{
    return shape->kind == SHAPE_BOX && shape->style.obstacle &&
           shape_visible_rect(shape).height > 0;
}

static void assert_nothing_overlaps(const Scene *scene)
{
    for (guint i = 0; i < scene->shapes->len; i++)
        for (guint j = 0; j < i; j++) {
            const Shape *a = scene->shapes->pdata[i], *b = scene->shapes->pdata[j];
            Rect shared = rect_intersection(shape_visible_rect(a), shape_visible_rect(b));
            bool are_rivals =
                (is_card(a) && is_card(b)) || (a->kind == SHAPE_TEXT && b->kind == SHAPE_TEXT);
            if (are_rivals && shared.width > 1 && shared.height > 1)
                g_error("%s overlaps %s", a->id, b->id);
        }
}

static Point point_on(const Shape *arrow, double t)
{
    const Point *p = arrow->points;
    if (arrow->kind == SHAPE_CURVE)
        return curve_point(p, t);
    double place = t * (arrow->point_count - 1);
    int i = (int)place;
    return (Point){p[i].x + (p[i + 1].x - p[i].x) * (place - i),
                   p[i].y + (p[i + 1].y - p[i].y) * (place - i)};
}

static void assert_arrows_keep_off_cards(const Scene *scene)
{
    for (guint i = 0; i < scene->shapes->len; i++) {
        const Shape *arrow = scene->shapes->pdata[i];
        for (guint j = 0; strstr(arrow->id, "->") && j < scene->shapes->len; j++) {
            const Shape *card = scene->shapes->pdata[j];
            if (!is_card(card) ||
                rect_contains(rect_inset(shape_scene_rect(card), -1, -1),
                              transform_point(arrow->viewport->to_scene, arrow->points[0])))
                continue;
            /* The part of an arrow that has scrolled out of its viewport is not drawn. */
            Rect exposed = rect_inset(shape_visible_rect(card), 3, 3);
            if (arrow->viewport->parent)
                exposed = rect_intersection(exposed, arrow->viewport->clip);
            for (int sample = 0; sample < 200; sample++)
                if (rect_contains(exposed, transform_point(arrow->viewport->to_scene,
                                                           point_on(arrow, sample / 200.0))))
                    g_error("%s crosses %s", arrow->id, card->id);
        }
    }
}

static int walk(Stepper *stepper, Point size, MoveFlags direction, int most)
{
    int lines = 0;
    for (; lines < most &&
           stepper_move(stepper, request_move(GRANULARITY_LINE, MOVE_INTO, direction));
         lines++) {
        g_autoptr(Scene) scene = page_scene(&overview_page, stepper->view, size.x, size.y);
        assert_nothing_overlaps(scene);
        assert_arrows_keep_off_cards(scene);
    }
    return lines;
}

/* test-object-graph.c checks that things stay where they are. */
static void test_overview(gconstpointer size)
{
    g_auto(Stepper) stepper = stepper_start("Shapes");
    int lines = walk(&stepper, *(const Point *)size, MOVE_FORWARD, G_MAXINT);
    g_assert_cmpint(lines, >, 100);
    g_assert_cmpint(walk(&stepper, *(const Point *)size, MOVE_BACK, lines), ==, lines);
}

static void test_changes_and_words(void)
{
    g_auto(Stepper) stepper = stepper_start("Shapes");
    stepper_move(&stepper, request_go("Shapes.java:42"));
    stepper_move(&stepper, request_move(GRANULARITY_BYTECODE, MOVE_INTO, MOVE_FORWARD));
    stepper_move(&stepper, request_move(GRANULARITY_BYTECODE, MOVE_INTO, MOVE_FORWARD));
    g_autoptr(Scene) scene = page_scene(&overview_page, stepper.view, 1600, 1200);
    g_assert_cmpint(scene_find(scene, "class:Shapes/head")->style.fill, ==, COLOUR_HIGHLIGHT);
    g_assert_cmpint(scene_find(scene, "class:Shapes/root")->style.fill, ==, COLOUR_NONE);
    g_assert_cmpint(scene->flights->len, ==, 1);
    g_assert_cmpstr(g_array_index(scene->flights, Flight, 0).to, ==, "class:Shapes/head/value");

    g_autofree char *words = scene_describe(scene);
    test_assert_contains(words, "head → Link #");
    test_assert_contains(words, "\"树 <b>&\\n\"");
    Point row = rect_centre(shape_scene_rect(scene_find(scene, "class:Shapes/root")));
    view_activate(stepper.view, scene_link_at(scene, row)->link);
    g_assert_true(view_is_selected(stepper.view, "class:Shapes"));
}

static char *overview_words(Stepper *stepper, const char *moment)
{
    stepper_move(stepper, request_go(moment));
    g_autoptr(Scene) scene =
        page_scene(&overview_page, stepper->view, PAGE_MIN_WIDTH, PAGE_MIN_HEIGHT);
    assert_nothing_overlaps(scene);
    return scene_describe(scene);
}

static void test_only_the_programs_things(void)
{
    g_auto(Stepper) stepper = stepper_start("Leftovers");
    g_autofree char *stored = overview_words(&stepper, "Leftovers.java:19");
    g_assert_null(strstr(stored, "long[")); /* the dead exception's backtrace */
    test_assert_contains(stored, "[321] 42");

    g_autofree char *printing = overview_words(&stepper, "Leftovers.lambda$main$0@5");
    test_assert_contains(printing, "PrintStream \"done\"");
    g_assert_null(strstr(printing, "#-"));
    test_assert_contains(printing, "Leftovers$Late + 1 folded");
}

/* Stepping must land on just the steps that running straight through has left unfolded. */
static void test_library_is_folded(void)
{
    g_auto(Stepper) stepper = stepper_start("Shapes");
    stepper_move(&stepper, request_go("end"));
    view_read_timeline(stepper.view, stepper.session);
    g_autoptr(GArray) folds = folds_new();
    folds_add(folds, stepper.view->timeline->library_spans);
    g_assert_cmpuint(folds->len, >, 3);
    for (guint i = 0; i + 1 < folds->len; i++) {
        Fold fold = g_array_index(folds, Fold, i);
        g_assert_cmpint(folds_step(folds, folds_position(folds, fold.to)), ==, fold.to);
        g_assert_cmpint(folds_step(folds, folds_position(folds, fold.to - 7)), ==, fold.to - 7);
        stepper_move(&stepper, request_go_to_step(fold.from, 0));
        stepper_move(&stepper, request_move(GRANULARITY_BYTECODE, MOVE_INTO, MOVE_FORWARD));
        g_assert_cmpint(stepper.view->overview->step, ==, fold.to);
    }
    g_autoptr(Scene) scene = page_scene(&timeline_page, stepper.view, 600, 44);
    g_assert_cmpfloat(scene_find(scene, "timeline/fold:0")->rect.width, <, 60);
}

static void test_export_formats(void)
{
    static const char *const formats[][2] = {
        {"a.svg", "<?xml"}, {"b.PNG", "\x89PNG"}, {"图.pdf", "%PDF"}};
    g_auto(Stepper) stepper = stepper_start("Shapes");
    g_autoptr(Scene) scene = export_scene(&overview_page, stepper.view, EXPORT_SIZE);
    g_autofree char *folder = test_scratch_folder();
    for (guint i = 0; i < G_N_ELEMENTS(formats); i++) {
        g_autofree char *path = g_build_filename(folder, formats[i][0], NULL);
        g_assert_true(scene_save(scene, THEME_LIGHT, 1, path, NULL));
        g_autofree char *contents = test_read(folder, formats[i][0]);
        g_assert_true(g_str_has_prefix(contents, formats[i][1]));
    }
    g_autoptr(GError) error = NULL;
    g_assert_false(scene_save(scene, THEME_LIGHT, 1, "picture.bmp", &error));
    test_assert_contains(error->message, ".svg");
}

static double luminance(Rgb rgb)
{
    double parts[] = {rgb.red, rgb.green, rgb.blue};
    for (int i = 0; i < 3; i++)
        parts[i] = parts[i] <= 0.04045 ? parts[i] / 12.92 : pow((parts[i] + 0.055) / 1.055, 2.4);
    return 0.2126 * parts[0] + 0.7152 * parts[1] + 0.0722 * parts[2];
}

static double contrast(Theme theme, Colour text, Colour background)
{
    double a = luminance(palette_colour(theme, text)),
           b = luminance(palette_colour(theme, background));
    return (MAX(a, b) + 0.05) / (MIN(a, b) + 0.05);
}

/* WCAG asks 4.5 of ordinary text, and 7 at its enhanced level. */
static void test_contrast(void)
{
    for (Theme theme = THEME_LIGHT; theme <= (THEME_DARK | THEME_HIGH_CONTRAST); theme++)
        for (Hue hue = 0; hue < HUE_COUNT; hue++) {
            double least = theme & THEME_HIGH_CONTRAST ? 7 : 4.5;
            g_assert_cmpfloat(contrast(theme, INK(hue), TINT(hue)), >=, least);
            g_assert_cmpfloat(contrast(theme, INK(hue), COLOUR_CARD), >=, least);
            g_assert_cmpfloat(contrast(theme, COLOUR_DIM, TINT(hue)), >=, least);
            g_assert_cmpfloat(contrast(theme, COLOUR_TEXT, COLOUR_HIGHLIGHT), >=, least);
        }
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_data_func("/overview-page/layout/smallest", &sizes[0], test_overview);
    g_test_add_data_func("/overview-page/layout/usual", &sizes[1], test_overview);
    g_test_add_func("/overview-page/changes-and-words", test_changes_and_words);
    g_test_add_func("/overview-page/only-the-programs-things", test_only_the_programs_things);
    g_test_add_func("/overview-page/library-is-folded", test_library_is_folded);
    g_test_add_func("/overview-page/export-formats", test_export_formats);
    g_test_add_func("/overview-page/contrast", test_contrast);
    return g_test_run();
}
