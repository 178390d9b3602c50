/* Programs of the kind that a course on data structures sets, as they look in a window of 1280×720:
 * whole, with no word dropped, cut, too small or under another. */
#include "tests/app/legibility.h"
#include "tests/ui/stepper.h"
#include "ui/pages/filling.h"
#include "ui/pages/listing.h"
#include "ui/pages/magnification.h"

#include <math.h>

enum {
    PAGE_WIDTH = 836,
    PAGE_HEIGHT = 510,
};

typedef struct {
    const char *name, *moment;
} Program;

static const Program programs[] = {
    {"BinaryHeap", "BinaryHeap.java:15"},
    {"Bst15", "Bst15.java:4"},
    {"Bst31", "Bst31.java:16"},
    {"ChainedHash", "ChainedHash.java:11"},
    {"School", "School.java:18"},
    {"DpTable", "DpTable.java:8#60"},
    {"GraphBfs", "GraphBfs.java:13#4"},
    {"ListReverse", "ListReverse.java:8#4"},
    {"Lru", "Lru.java:21"},
    {"MazeRecursion", "MazeRecursion.java:7#9"},
    {"SearchTree", "SearchTree.java:15#20"},
    {"Sort100", "Sort100.java:9#900"},
    {"StringsLambdas", "StringsLambdas.java:20"},
};

static Stepper watch_at(const char *class, const char *moment)
{
    g_autofree char *classes = test_compile(test_jdk(), "tests/ui/programs/pictures", NULL);
    Stepper stepper = stepper_start_in(classes, class);
    g_assert_true(stepper_move(&stepper, request_go(moment)));
    return stepper;
}

static Scene *picture_of(const Stepper *stepper, const char *page)
{
    g_assert_true(fill_overview(stepper->view, page_find(page), stepper->session, NULL));
    g_assert_true(fill_view(stepper->view, page_find(page), stepper->session, NULL));
    return page_scene(page_find(page), stepper->view, PAGE_WIDTH, PAGE_HEIGHT);
}

static bool is_in_graph(const Shape *shape)
{
    return text_is(shape->viewport->id, "objects.graph") ||
           text_is(shape->viewport->id, "overview.objects");
}

static bool is_in_view(const Shape *shape)
{
    Rect seen = shape_visible_rect(shape),
         whole = transform_rect(shape->viewport->to_scene, shape->rect);
    return seen.width >= whole.width - 1 && seen.height >= whole.height - 1;
}

static void assert_whole_and_readable(const Scene *scene)
{
    g_autofree char *faults = find_illegible_words(scene);
    g_assert_cmpstr(faults, ==, "");
    guint words = 0;
    for (guint i = 0; i < scene->shapes->len; i++) {
        const Shape *shape = scene->shapes->pdata[i];
        if (g_str_has_prefix(shape->viewport->id ?: "", "figure:"))
            g_error("%s has become dots", shape->viewport->id);
        if (!is_in_graph(shape) || shape->kind == SHAPE_PATH)
            continue;
        if (!is_in_view(shape))
            g_error("%s is out of view", shape->id);
        if (shape->kind == SHAPE_TEXT && !shape->style.wrap &&
            text_width(shape->style.font, shape->text) > shape->rect.width + 0.5)
            g_error("“%s” is cut", shape->text);
        words += shape->kind == SHAPE_TEXT;
    }
    g_assert_cmpuint(words, >, 0);
}

/* The text in view that holds these words, or NULL. */
static const Shape *find_words(const Scene *scene, const char *words)
{
    for (guint i = 0; i < scene->shapes->len; i++) {
        const Shape *shape = scene->shapes->pdata[i];
        if (shape->kind == SHAPE_TEXT && is_in_graph(shape) && is_in_view(shape) &&
            strstr(shape->text, words))
            return shape;
    }
    return NULL;
}

static guint count_in_graph(const Scene *scene, const char *id_pattern)
{
    guint count = 0;
    for (guint i = 0; i < scene->shapes->len; i++) {
        const Shape *shape = scene->shapes->pdata[i];
        count += is_in_graph(shape) && g_regex_match_simple(id_pattern, shape->id, 0, 0);
    }
    return count;
}

static guint count_arrows(const Scene *scene)
{
    return count_in_graph(scene, "->object:\\d+$");
}

static void test_program(gconstpointer data)
{
    const Program *program = data;
    g_auto(Stepper) stepper = watch_at(program->name, program->moment);
    g_autoptr(Scene) scene = picture_of(&stepper, "objects");
    assert_whole_and_readable(scene);
}

static void test_shared_row(void)
{
    g_auto(Stepper) stepper = watch_at("SharedRow", "SharedRow.java:9");
    g_autoptr(Scene) scene = picture_of(&stepper, "objects");
    assert_whole_and_readable(scene);
    g_assert_nonnull(find_words(scene, "same object as \"Ada\""));
}

/* At this moment, with the object of the first local drawn in this way. */
static Scene *drawing_at(Stepper *stepper, const char *moment, const char *drawing)
{
    g_assert_true(stepper_move(stepper, request_go(moment)));
    scene_free(picture_of(stepper, "objects"));
    g_autofree char *key =
        g_strdup_printf(SETTING_DRAWING "%" G_GINT64_FORMAT,
                        value_reference(view_frame(stepper->view)->locals.items[0].value));
    view_set(stepper->view, key, drawing);
    Scene *scene = picture_of(stepper, "objects");
    assert_whole_and_readable(scene);
    return scene;
}

static Scene *figure_at(Stepper *stepper, int line, const char *drawing)
{
    g_autofree char *moment = g_strdup_printf("Figures.java:%d", line);
    return drawing_at(stepper, moment, drawing);
}

static void assert_shows_numbers(const Scene *scene, int first, int count)
{
    for (int number = first; number < first + count; number++) {
        g_autofree char *digits = g_strdup_printf("%d", number);
        g_assert_nonnull(find_words(scene, digits));
    }
}

static void test_figures(void)
{
    g_auto(Stepper) stepper = watch_at("Figures", "Figures.java:6");
    g_autoptr(Scene) grid = figure_at(&stepper, 8, NULL);
    assert_shows_numbers(grid, 100, 120);
    g_autoptr(Scene) numbers = figure_at(&stepper, 13, NULL);
    assert_shows_numbers(numbers, 800, 120);
    g_autoptr(Scene) skip_list = figure_at(&stepper, 30, NULL);
    g_assert_nonnull(find_words(skip_list, "a skip list by next"));
    g_assert_cmpuint(count_arrows(skip_list), ==, 8 + 4 + 2 + 1);
    g_autoptr(Scene) forest = figure_at(&stepper, 34, "forest");
    g_assert_cmpuint(count_arrows(forest), ==, 5);
    g_autoptr(Scene) adjacency = figure_at(&stepper, 38, "graph");
    g_assert_cmpuint(count_arrows(adjacency), ==, 4);
    g_autoptr(Scene) board = figure_at(&stepper, 55, NULL);
    g_assert_nonnull(find_words(board, "B Knight"));
    g_assert_nonnull(find_words(board, "W Pawn"));

    view_set(stepper.view, SETTING_REAL_FIELDS, "1");
    g_autoptr(Scene) buckets = figure_at(&stepper, 60, NULL);
    g_assert_nonnull(find_words(buckets, "Node[8], with chains by next"));
    g_assert_cmpuint(count_arrows(buckets), ==, 1 + 4);
}

static Rect place_of(const Scene *scene, const char *words)
{
    const Shape *shape = find_words(scene, words);
    if (!shape)
        g_error("“%s” is not in view", words);
    return shape_visible_rect(shape);
}

static bool is_in_line(Rect a, Rect b)
{
    return fabs(rect_centre(a).y - rect_centre(b).y) < 1;
}

static bool is_in_column(Rect a, Rect b)
{
    return fabs(rect_centre(a).x - rect_centre(b).x) < 2;
}

static void test_several_keys(void)
{
    g_auto(Stepper) stepper = watch_at("Composites", "Composites.java:3");
    g_autoptr(Scene) arrays = drawing_at(&stepper, "Composites.showBTree@0", NULL);
    g_assert_cmpuint(count_arrows(arrays), ==, 3);
    g_assert_cmpstr(find_words(arrays, "30 60")->text, ==, "30 60");
    g_assert_cmpstr(find_words(arrays, "10 20")->text, ==, "10 20"); /* 25 is left over */
    g_assert_true(is_in_line(place_of(arrays, "10 20"), place_of(arrays, "70 80 90")));

    g_autoptr(Scene) entries = drawing_at(&stepper, "Composites.showPages@0", NULL);
    g_assert_cmpuint(count_arrows(entries), ==, 2);
    g_assert_true(is_in_line(place_of(entries, "11 12"), place_of(entries, "21 22")));
}

static void test_weighted_graphs(void)
{
    static const char *const moments[] = {"Composites.showBags@0", "Composites.showPairs@0",
                                          "Composites.showTowns@0"};
    g_auto(Stepper) stepper = watch_at("Composites", "Composites.java:3");
    g_autoptr(Scene) bags = drawing_at(&stepper, moments[0], NULL);
    g_assert_nonnull(find_words(bags, "Bag[3], with chains by next"));
    g_assert_true(is_in_line(place_of(bags, "(0, 1, 41)"), place_of(bags, "(0, 2, 42)")));
    for (guint i = 0; i < G_N_ELEMENTS(moments); i++) {
        g_autoptr(Scene) scene = drawing_at(&stepper, moments[i], "graph");
        g_assert_cmpuint(count_arrows(scene), ==, 4);
        assert_shows_numbers(scene, 41, 4); /* two of them join the same vertices, both ways */
        g_assert_null(find_words(scene, "("));
    }
}

static void test_parallel_arrays(void)
{
    g_auto(Stepper) stepper = watch_at("Composites", "Composites.java:3");
    g_autoptr(Scene) scene = drawing_at(&stepper, "Composites.showSearch@0", NULL);
    g_assert_true(is_in_column(place_of(scene, "77"), place_of(scene, "0.300…")));
    g_assert_true(is_in_line(place_of(scene, "∞"), place_of(scene, "distance")));
}

static void test_wide_table(void)
{
    g_auto(Stepper) stepper = watch_at("Composites", "Composites.java:3");
    g_autoptr(Scene) scene = drawing_at(&stepper, "Composites.showOrders@0", NULL);
    for (int column = 0; column < 12; column++)
        assert_shows_numbers(scene, 1000000 + 10 * column, 3);
}

static void test_sibling_rings(void)
{
    g_auto(Stepper) stepper = watch_at("Composites", "Composites.java:3");
    g_autoptr(Scene) scene = drawing_at(&stepper, "Composites.showRings@0", NULL);
    g_assert_true(is_in_line(place_of(scene, "51"), place_of(scene, "53")));
    g_assert_true(is_in_line(place_of(scene, "61"), place_of(scene, "63")));
    g_assert_true(is_in_column(place_of(scene, "52"), place_of(scene, "62")));
    g_assert_cmpuint(count_arrows(scene), ==, 2 + 2 * (2 + 2));
}

/* Each picture is made, as at a breakpoint, and none of them shows the structure at rest. */
static void test_never_whole(void)
{
    g_auto(Stepper) stepper = watch_at("Composites", "Composites.java:3");
    g_autoptr(Scene) scene = NULL;
    for (int time = 1; time <= 5; time++) {
        g_autofree char *moment = g_strdup_printf("Composites.link@0#%d", time);
        g_clear_pointer(&scene, scene_free);
        scene = drawing_at(&stepper, moment, NULL);
    }
    g_assert_cmpfloat(place_of(scene, "104").x, <, place_of(scene, "103").x);
    g_assert_cmpfloat(place_of(scene, "103").x, <, place_of(scene, "102").x);
    g_assert_cmpfloat(place_of(scene, "102").x, <, place_of(scene, "101").x);

    for (int time = 1; time <= 2; time++) {
        g_autofree char *moment = g_strdup_printf("Composites.showRotation@0#%d", time);
        g_autoptr(Scene) tree = drawing_at(&stepper, moment, NULL);
        g_assert_nonnull(find_words(tree, "a tree by left, right"));
    }
}

static void test_far_element(void)
{
    g_auto(Stepper) stepper = watch_at("Figures", "Figures.java:65");
    scene_free(picture_of(&stepper, "objects"));
    g_assert_true(page_find("objects")->activate(stepper.view, LINK_SEARCH "many[765432]"));
    g_autoptr(Scene) scene = picture_of(&stepper, "objects");
    g_assert_nonnull(find_words(scene, "4242"));
}

static void test_far_values(void)
{
    g_auto(Stepper) stepper = watch_at("Arr", "Arr.java:6");
    g_autoptr(Scene) scene = picture_of(&stepper, "objects");
    g_assert_nonnull(find_words(scene, "4242"));
    g_assert_nonnull(find_words(scene, "FROM THE_END\""));
}

/* The arguments, the Scanner and two pets; none of the Scanner's dead arrays. */
static void test_library_garbage(void)
{
    g_auto(Stepper) stepper = watch_at("Pets", "Pets.java:12");
    g_autoptr(Scene) scene = picture_of(&stepper, "overview");
    g_assert_cmpuint(count_in_graph(scene, "^object:-?\\d+$"), ==, 4);
}

static void test_proxy(void)
{
    g_auto(Stepper) stepper = watch_at("Px", "Px.java:9");
    g_autoptr(Scene) scene = picture_of(&stepper, "overview");
    g_assert_cmpuint(count_in_graph(scene, "/handler/value->object:\\d+$"), ==, 1);
    /* The arguments, the proxy, its handler, the Method, and the dead array that main() made. */
    g_assert_cmpuint(count_in_graph(scene, "^object:-?\\d+$"), ==, 5);
    g_assert_nonnull(find_words(scene, "Class[1]"));
}

/* Zooming draws a smaller page larger. Fitting the graph to that page would undo it. */
static void test_zooming_in(void)
{
    g_auto(Stepper) stepper = watch_at("Bst15", "Bst15.java:4");
    g_autoptr(Scene) before = picture_of(&stepper, "objects");
    double scale = find_words(before, "root")->viewport->to_scene.scale;
    g_assert_cmpfloat(scale, >, 1);

    magnification_hold(stepper.view, "objects", true);
    g_autoptr(Scene) zoomed =
        page_scene(page_find("objects"), stepper.view, PAGE_WIDTH / 1.6, PAGE_HEIGHT / 1.6);
    g_assert_cmpfloat(find_words(zoomed, "root")->viewport->to_scene.scale, ==, scale);

    magnification_hold(stepper.view, "objects", false);
    g_autoptr(Scene) fitted =
        page_scene(page_find("objects"), stepper.view, PAGE_WIDTH / 1.6, PAGE_HEIGHT / 1.6);
    g_assert_cmpfloat(find_words(fitted, "root")->viewport->to_scene.scale, <, scale);
}

static void test_after_a_return(void)
{
    g_auto(Stepper) stepper = stepper_start("Nested");
    stepper_move(&stepper, request_go("Nested.java:6"));
    stepper_move(&stepper, request_move(GRANULARITY_LINE, MOVE_OUT, MOVE_FORWARD));
    g_autoptr(Scene) scene = picture_of(&stepper, "objects");
    g_assert_cmpint(view_frame(stepper.view)->line, ==, 14);
    g_assert_cmpint(listing_marked_line(stepper.view), ==, 13);

    /* Its class is too long to stand beside the variable's name. */
    g_autofree char *frame = frame_link(view_thread(stepper.view), 0);
    g_autofree char *id = g_strconcat(frame, "/" LINK_LOCAL "1/value", NULL);
    test_assert_contains(scene_find(scene, id)->text, "AccountHolderRecord");
    g_autofree char *faults = find_illegible_words(scene);
    g_assert_cmpstr(faults, ==, "");
}

static void test_records(void)
{
    g_auto(Stepper) stepper = watch_at("Records", "Records.show@0#1");
    g_autoptr(Scene) groups = picture_of(&stepper, "objects");
    assert_whole_and_readable(groups);
    g_assert_nonnull(find_words(groups, "manager"));
    g_assert_nonnull(find_words(groups, "TreeMap of ArrayList of Employee"));
    g_assert_null(find_words(groups, "a list by"));

    stepper_move(&stepper, request_go("Records.show@0#2"));
    g_autoptr(Scene) sessions = picture_of(&stepper, "objects");
    g_assert_nonnull(find_words(sessions, "TreeMap of Session"));
    g_assert_cmpint(stepper.view->overview->heap.objects_omitted, ==,
                    stepper.view->overview->heap.garbage_omitted);
    g_assert_null(find_words(sessions, "of 2,000"));

    stepper_move(&stepper, request_go("Records.show@0#3"));
    g_autoptr(Scene) folders = picture_of(&stepper, "objects");
    g_assert_nonnull(find_words(folders, "\"\\ufeffMain"));
    g_assert_null(find_words(folders, "Folder #"));
}

static int count_links(const Scene *scene)
{
    int count = 0;
    for (guint i = 0; i < scene->shapes->len; i++) {
        const Shape *shape = scene->shapes->pdata[i];
        count += g_str_has_prefix(shape->viewport->id ?: "", "figure:") && shape->point_count > 0;
    }
    return count;
}

/* Each person is followed by two others, so each has four links. */
static void test_crowded_network(void)
{
    g_auto(Stepper) stepper = watch_at("Followers", "Followers.show@0#1");
    g_autoptr(Scene) scene = picture_of(&stepper, "objects");
    g_assert_nonnull(find_words(scene, "select a node for its links"));
    g_assert_cmpint(count_links(scene), ==, 4);

    const ObjectRecord *other = LIST_AT(stepper.view->overview->heap.objects, 500);
    g_autofree char *link = g_strdup_printf(LINK_OBJECT "%" G_GINT64_FORMAT, other->id);
    view_select(stepper.view, link);
    g_autoptr(Scene) selected = picture_of(&stepper, "objects");
    g_assert_cmpint(count_links(selected), ==, 8);
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    for (guint i = 0; i < G_N_ELEMENTS(programs); i++) {
        g_autofree char *path = g_strconcat("/object-pictures/", programs[i].name, NULL);
        g_test_add_data_func(path, &programs[i], test_program);
    }
    g_test_add_func("/object-pictures/figures", test_figures);
    g_test_add_func("/object-pictures/shared-row", test_shared_row);
    g_test_add_func("/object-pictures/several-keys", test_several_keys);
    g_test_add_func("/object-pictures/weighted-graphs", test_weighted_graphs);
    g_test_add_func("/object-pictures/parallel-arrays", test_parallel_arrays);
    g_test_add_func("/object-pictures/wide-table", test_wide_table);
    g_test_add_func("/object-pictures/sibling-rings", test_sibling_rings);
    g_test_add_func("/object-pictures/never-whole", test_never_whole);
    g_test_add_func("/object-pictures/far-element", test_far_element);
    g_test_add_func("/object-pictures/far-values", test_far_values);
    g_test_add_func("/object-pictures/library-garbage", test_library_garbage);
    g_test_add_func("/object-pictures/proxy", test_proxy);
    g_test_add_func("/object-pictures/zooming-in", test_zooming_in);
    g_test_add_func("/object-pictures/after-a-return", test_after_a_return);
    g_test_add_func("/object-pictures/crowded-network", test_crowded_network);
    g_test_add_func("/object-pictures/records", test_records);
    return g_test_run();
}
