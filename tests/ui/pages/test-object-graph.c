/* Random lists, trees, grids, tables and buckets, under random names, are changed line by line in a
 * real run, forwards and back. Every picture of them must keep the object graph's promises. */
#include "tests/ui/stepper.h"
#include "ui/scene/picture.h"

#include <math.h>

/* $0 to $9 and $a to $z stand for random names. At the line of `rest`, every structure is whole. */
static const char program[] =
    "import java.util.*;\n"
    "public class Main {\n"
    "  static class $0 { $FIELDS_OF_LIST $0(int v) { $2 = v; } }\n"
    "  static class $4 { $FIELDS_OF_TREE $4(int v) { $7 = v; } }\n"
    "  static class $9 { String $a; int $b; $9(int v) { $a = \"r\" + v; $b = v; } }\n"
    "  static $0 $c; static $4 $d; static int[][] $e = new int[$ROWS][$COLUMNS];\n"
    "  static List<$9> $f = new ArrayList<>(); static $h[] $g = new $h[4];\n"
    "  static void rest() {}\n"
    "  static void link($0 a, $0 b) {\n"
    "    if (a == null) $c = b; else a.$1 = b;\n"
    "    $LINK_BACK\n"
    "  }\n"
    "  static $0 at(int i) { $0 n = null; for ($0 m = $c; m != null && i-- > 0; m = m.$1) n = m; "
    "return n; }\n"
    "  static void insert(int i, int v) {\n"
    "    $0 before = at(i), fresh = new $0(v);\n"
    "    link(fresh, before == null ? $c : before.$1);\n"
    "    link(before, fresh);\n"
    "  }\n"
    "  static void remove(int i) {\n"
    "    $0 before = at(i), gone = before == null ? $c : before.$1;\n"
    "    if (gone != null) link(before, gone.$1);\n"
    "  }\n"
    "  static void reverse() {\n"
    "    $0 done = null, here = $c;\n"
    "    while (here != null) {\n"
    "      $0 next = here.$1;\n"
    "      link(here, done);\n"
    "      done = here; here = next;\n"
    "    }\n"
    "    link(null, done);\n"
    "  }\n"
    "  static $4 adopt($4 parent, $4 child) { $ADOPT return child; }\n"
    "  static $4 add($4 n, int v) {\n"
    "    if (n == null) return new $4(v);\n"
    "    if (v < n.$7) n.$5 = adopt(n, add(n.$5, v)); else if (v > n.$7) n.$6 = adopt(n, add(n.$6, "
    "v));\n"
    "    return n;\n"
    "  }\n"
    "  static $4 rotate($4 n) {\n"
    "    $4 up = n == null ? null : n.$5;\n"
    "    if (up == null) return n;\n"
    "    n.$5 = adopt(n, up.$6);\n"
    "    up.$6 = adopt(up, n);\n"
    "    return adopt(null, up);\n"
    "  }\n"
    "  static class $h { int $i; $h $j; $h(int v) { $i = v; } }\n"
    "  static void put(int i, int v) {\n"
    "    $h fresh = new $h(v);\n"
    "    fresh.$j = $g[i];\n"
    "    $g[i] = fresh;\n"
    "  }\n"
    "  static void drop(int i) { if ($g[i] != null && (i > 0 || $g[i].$j != null)) $g[i] = "
    "$g[i].$j; }\n"
    "  public static void main(String[] args) {\n"
    "    for (int i = 0; i < 3; i++) insert(i, 10 + i);\n"
    "    for (int v : new int[] {50, 30, 70}) $d = add($d, v);\n"
    "    $f.add(new $9(10)); put(0, 10); put(2, 11);\n"
    "    rest();\n"
    "$CHANGES"
    "  }\n"
    "}\n";

enum {
    REST_LINE = 8,
    CHANGES = 12
};

/* The letter at the end keeps any two apart. */
static char *random_name(guint number)
{
    GString *name = g_string_new(g_test_rand_bit() ? "q" : "Z");
    for (int i = g_test_rand_int_range(3, 7); i > 0; i--)
        g_string_append_c(name, (char)g_test_rand_int_range('a', 'z' + 1));
    g_string_append_c(name, (char)('A' + number % 26));
    return g_string_free(name, FALSE);
}

static char *random_changes(void)
{
    GString *text = g_string_new(NULL);
    for (int i = 0; i < CHANGES; i++) {
        int place = g_test_rand_int_range(0, 6), value = g_test_rand_int_range(10, 100);
        static const char *const changes[] = {"insert(%d, %d);",
                                              "insert(%d, %d);",
                                              "remove(%d);",
                                              "put(%d %% 4, %d);",
                                              "drop(%d %% 4);",
                                              "reverse();",
                                              "$d = add($d, %d * 0 + %d);",
                                              "$d = add($d, %d * 0 + %d);",
                                              "$d = rotate($d);",
                                              "$e[%d %% $ROWS][0] = %d;",
                                              "$f.add(%d %% $f.size(), new $9(%d));",
                                              "$f.get(%d %% $f.size()).$b = %d;"};
        g_string_append_printf(text, changes[g_test_rand_int_range(0, G_N_ELEMENTS(changes))],
                               place, value);
        g_string_append(text, "\n    rest();\n");
    }
    return g_string_free(text, FALSE);
}

typedef struct {
    char *names[36];
    Stepper stepper;
    Scene *scene;
} Trial;

enum {
    NEXT = 1,
    LEFT = 5,
    RIGHT = 6,
    HEAD = 12,
    ROOT = 13,
    GRID = 14,
    TABLE = 15,
    BUCKETS = 16,
    CHAINED = 17,
    CHAIN = 19,
};

static void replace_by_number(GString *text, const char *name, int number)
{
    g_autofree char *digits = g_strdup_printf("%d", number);
    g_string_replace(text, name, digits, 0);
}

static void trial_start(Trial *trial)
{
    g_autoptr(GString) text = g_string_new(program);
    g_autofree char *changes = random_changes();
    bool is_double = g_test_rand_bit(), has_parents = g_test_rand_bit(),
         is_data_first = g_test_rand_bit();
    g_string_replace(text, "$CHANGES", changes, 0);
    g_string_replace(text, "$FIELDS_OF_LIST",
                     !is_double      ? "int $2; $0 $1;"
                     : is_data_first ? "int $2; $0 $3, $1;"
                                     : "$0 $1, $3; int $2;",
                     0);
    g_string_replace(text, "$LINK_BACK", is_double ? "if (b != null) b.$3 = a;" : "", 0);
    g_string_replace(text, "$FIELDS_OF_TREE",
                     !has_parents    ? "$4 $5, $6; int $7;"
                     : is_data_first ? "int $7; $4 $8, $5, $6;"
                                     : "$4 $5, $6, $8; int $7;",
                     0);
    g_string_replace(text, "$ADOPT", has_parents ? "if (child != null) child.$8 = parent;" : "", 0);
    replace_by_number(text, "$ROWS", g_test_rand_int_range(2, 6));
    replace_by_number(text, "$COLUMNS", g_test_rand_int_range(2, 9));
    for (guint i = 0; i < G_N_ELEMENTS(trial->names); i++) {
        trial->names[i] = random_name(i);
        g_string_replace(text, (char[]){'$', "0123456789abcdefghijklmnopqrstuvwxyz"[i], '\0'},
                         trial->names[i], 0);
    }
    g_autofree char *classes = test_compile_text(test_jdk(), "Main.java", text->str);
    trial->stepper = stepper_start_in(classes, "Main");
}

static const ObjectRecord *object_of(const Trial *trial, Value value)
{
    return LIST_WITH_ID(trial->stepper.view->overview->heap.objects, value_reference(value));
}

static const ObjectRecord *held_by(const Trial *trial, int variable)
{
    return object_of(trial, value_named(trial->stepper.view->overview->classes.items[0].statics,
                                        trial->names[variable]));
}

static const ObjectRecord *follow(const Trial *trial, const ObjectRecord *object, int field)
{
    return object_of(trial, value_named(object->fields, trial->names[field]));
}

static const Shape *shape_of(const Scene *scene, gint64 object)
{
    g_autofree char *id = g_strdup_printf(LINK_OBJECT "%" G_GINT64_FORMAT, object);
    return scene_find(scene, id);
}

static Point place_of(const Trial *trial, const ObjectRecord *object)
{
    return rect_centre(shape_of(trial->scene, object->id)->rect);
}

/* Keeps the picture, since a message alone seldom shows what is wrong with one. */
G_GNUC_PRINTF(2, 3) G_GNUC_NORETURN static void fail(const Scene *scene, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *fault = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    char *path = g_test_build_filename(G_TEST_BUILT, "object-graph.png", NULL);
    scene_save(scene, THEME_LIGHT, 1, path, NULL);
    g_error("%s; see %s", fault, path);
}

static bool is_object(const Shape *shape)
{
    return link_argument(shape->id, LINK_OBJECT) && !strpbrk(shape->id, "/+>");
}

static bool is_solid(const Shape *shape)
{
    return shape->kind == SHAPE_BOX && !strchr(shape->id, '+') &&
           ((is_object(shape) && shape->style.obstacle && shape->style.stroke) ||
            g_str_has_prefix(shape->id, "tag:"));
}

static void assert_nothing_overlaps(const Scene *scene)
{
    for (guint i = 0; i < scene->shapes->len; i++)
        for (guint j = 0; j < i; j++) {
            const Shape *a = scene->shapes->pdata[i], *b = scene->shapes->pdata[j];
            if (!(is_solid(a) && is_solid(b)) && !(a->kind == SHAPE_TEXT && b->kind == SHAPE_TEXT))
                continue;
            Rect shared = rect_intersection(shape_visible_rect(a), shape_visible_rect(b));
            if (fmin(shared.width, shared.height) > 1.01 * a->viewport->to_scene.scale)
                fail(scene, "%s overlaps %s", a->id, b->id);
        }
}

static void assert_arrow(const Trial *trial, const ObjectRecord *source, const char *member,
                         const ObjectRecord *target)
{
    g_autofree char *id = g_strdup_printf(LINK_OBJECT "%" G_GINT64_FORMAT "/%s/value->" LINK_OBJECT
                                                      "%" G_GINT64_FORMAT,
                                          source->id, member, target->id);
    const Shape *arrow = scene_find(trial->scene, id);
    if (!arrow)
        fail(trial->scene, "%s is missing", id);
    Rect box = shape_of(trial->scene, target->id)->rect;
    Point tip = arrow->points[arrow->point_count - 1];
    if (!rect_contains(rect_inset(box, -1, -1), tip) || rect_contains(rect_inset(box, 1, 1), tip))
        fail(trial->scene, "%s ends at %g, %g of its target", id, tip.x - box.x, tip.y - box.y);
}

/* Each link has an arrow, which ends on the border of its target; and there is no other arrow. */
static void assert_arrows_are_true(const Trial *trial)
{
    guint links = 0, arrows = 0;
    FOR_EACH_ITEM(object, trial->stepper.view->overview->heap.objects)
        FOR_EACH_ITEM(field, object->fields) {
            const ObjectRecord *target = object_of(trial, field->value);
            if (!target || !text_is(target->class, object->class) ||
                !shape_of(trial->scene, object->id) || !shape_of(trial->scene, target->id))
                continue;
            assert_arrow(trial, object, field->name, target);
            links++;
        }
    FOR_EACH_ITEM(bucket, held_by(trial, BUCKETS)->elements)
        if (object_of(trial, *bucket)) {
            assert_arrow(trial, held_by(trial, BUCKETS), (char[]){(char)('0' + bucket_index), '\0'},
                         object_of(trial, *bucket));
            links++;
        }
    for (guint i = 0; i < trial->scene->shapes->len; i++)
        arrows += strstr(((const Shape *)trial->scene->shapes->pdata[i])->id, "->") != NULL;
    g_assert_cmpuint(arrows, ==, links);
}

static double turn(Point a, Point b, Point c)
{
    return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

static bool cross(const Shape *first, const Shape *second)
{
    for (const Point *a = first->points; a + 1 < first->points + first->point_count; a++)
        for (const Point *b = second->points; b + 1 < second->points + second->point_count; b++)
            if (turn(a[0], a[1], b[0]) * turn(a[0], a[1], b[1]) < 0 &&
                turn(b[0], b[1], a[0]) * turn(b[0], b[1], a[1]) < 0)
                return true;
    return false;
}

/* The arrows of an object that has just died are faded, and may go anywhere. */
static bool is_live_arrow(const Shape *shape)
{
    return strstr(shape->id, "->") && shape->style.fade == 0;
}

static void assert_no_crossings(const Scene *scene)
{
    for (guint i = 0; i < scene->shapes->len; i++)
        for (guint j = 0; is_live_arrow(scene->shapes->pdata[i]) && j < i; j++) {
            const Shape *a = scene->shapes->pdata[i], *b = scene->shapes->pdata[j];
            if (is_live_arrow(b) && cross(a, b))
                fail(scene, "%s crosses %s", a->id, b->id);
        }
}

static bool comes_before(Point a, Point b)
{
    return a.y < b.y || (a.y == b.y && a.x < b.x);
}

static void assert_tree_in_order(const Trial *trial, const ObjectRecord *node)
{
    for (int side = LEFT; side <= RIGHT; side++) {
        const ObjectRecord *child = follow(trial, node, side);
        if (!child)
            continue;
        g_assert_cmpfloat(place_of(trial, child).y, >, place_of(trial, node).y);
        g_assert_true((place_of(trial, child).x < place_of(trial, node).x) == (side == LEFT));
        assert_tree_in_order(trial, child);
    }
}

/* Each chain runs to the right, under the one before it. */
static void assert_buckets_in_order(const Trial *trial)
{
    double above = -INFINITY;
    FOR_EACH_ITEM(bucket, held_by(trial, BUCKETS)->elements) {
        const ObjectRecord *node = object_of(trial, *bucket), *next;
        if (!node)
            continue;
        g_assert_cmpfloat(place_of(trial, node).y, >, above);
        above = place_of(trial, node).y;
        for (; (next = follow(trial, node, CHAIN)); node = next) {
            g_assert_cmpfloat(place_of(trial, next).x, >, place_of(trial, node).x);
            g_assert_cmpfloat(place_of(trial, next).y, ==, above);
        }
    }
}

/* A list that has been reversed keeps its nodes' places, and so runs the other way. */
static void assert_in_order(const Trial *trial)
{
    int forwards = 0, backwards = 0;
    for (const ObjectRecord *node = held_by(trial, HEAD), *next;
         node && (next = follow(trial, node, NEXT)); node = next)
        *(comes_before(place_of(trial, node), place_of(trial, next)) ? &forwards : &backwards) += 1;
    g_assert_true(forwards == 0 || backwards == 0);
    assert_tree_in_order(trial, held_by(trial, ROOT));
    assert_buckets_in_order(trial);
    for (int variable = GRID; variable <= TABLE; variable++)
        FOR_EACH_ITEM(row, held_by(trial, variable)->elements)
            if (row_index > 0) {
                Point above = place_of(trial, object_of(trial, row[-1])),
                      here = place_of(trial, object_of(trial, *row));
                g_assert_cmpfloat(above.y, <, here.y);
                g_assert_cmpfloat(above.x, ==, here.x);
            }
}

/* What the picture's shape depends on: which objects it has, and how they refer to each other. */
static char *describe_references(const Trial *trial, const char *class)
{
    GString *text = g_string_new(NULL);
    FOR_EACH_ITEM(object, trial->stepper.view->overview->heap.objects) {
        if (!shape_of(trial->scene, object->id) || (class && !strstr(object->class, class)))
            continue;
        g_string_append_printf(text, " %d%s:", (int)object->id, object->reachable ? "" : "!");
        FOR_EACH_ITEM(field, object->fields)
            g_string_append_printf(text, "%d,", (int)value_reference(field->value));
        FOR_EACH_ITEM(element, object->elements)
            g_string_append_printf(text, "%d,", (int)value_reference(*element));
    }
    return g_string_free(text, FALSE);
}

/* With `class`, its objects may only have been pushed aside together, by a neighbour that grew. */
static void assert_still(const Trial *trial, const Scene *before, const char *class)
{
    Point pushed = {class ? NAN : 0, 0};
    FOR_EACH_ITEM(object, trial->stepper.view->overview->heap.objects) {
        const Shape *now = shape_of(trial->scene, object->id), *then = shape_of(before, object->id);
        if (!now || !then || (class && !strstr(object->class, class)))
            continue;
        Point way = {now->rect.x - then->rect.x, now->rect.y - then->rect.y};
        pushed = isnan(pushed.x) ? way : pushed;
        if (way.x != pushed.x || way.y != pushed.y)
            fail(trial->scene, "%s has moved by %g, %g", now->id, way.x, way.y);
    }
}

/* From one rest, over this many changes. */
static void follow_run(Trial *trial, Point size, bool is_roomy, MoveFlags direction, int changes)
{
    const Page *page = page_find("objects");

    g_autoptr(Scene) before = NULL;
    const char *const classes[] = {NULL, trial->names[0], trial->names[4], trial->names[CHAINED]};
    char *references[G_N_ELEMENTS(classes)] = {NULL};
    int rests = 0;

    do {
        View *view = trial->stepper.view;
        trial->scene = page_scene(page, view, size.x, size.y);
        assert_nothing_overlaps(trial->scene);
        assert_arrows_are_true(trial);
        if (view_frame(view) && view_frame(view)->line == REST_LINE) {
            assert_no_crossings(trial->scene);
            assert_in_order(trial);
            rests++;
        }
        for (guint i = 0; i < G_N_ELEMENTS(classes); i++) {
            g_autofree char *former = references[i];
            references[i] = describe_references(trial, classes[i]);
            if (before && (is_roomy || !classes[i]) && g_str_equal(former, references[i]))
                assert_still(trial, before, classes[i]);
        }
        g_clear_pointer(&before, scene_free);
        before = trial->scene;
    } while (rests <= changes &&
             stepper_move(&trial->stepper, request_move(GRANULARITY_LINE, MOVE_INTO, direction)));
    g_assert_cmpint(rests, ==, changes + 1);
    for (guint i = 0; i < G_N_ELEMENTS(classes); i++)
        g_free(references[i]);
}

static void test_random_structures(void)
{
    for (int round = 0; round < (test_is_full() ? 100 : 4); round++) {
        Trial trial;
        trial_start(&trial);
        bool is_roomy = round % 2;
        Point size = is_roomy ? (Point){2600, 2000} : (Point){840, 510};
        g_autofree char *rest = g_strdup_printf("Main.java:%d", REST_LINE);
        stepper_move(&trial.stepper, request_go(rest));
        follow_run(&trial, size, is_roomy, MOVE_FORWARD, CHANGES);
        follow_run(&trial, size, is_roomy, MOVE_BACK, test_is_full() ? CHANGES : CHANGES / 4);
        stepper_clear(&trial.stepper);
        for (guint i = 0; i < G_N_ELEMENTS(trial.names); i++)
            g_free(trial.names[i]);
    }
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/object-graph/random-structures", test_random_structures);
    return g_test_run();
}
