/* The JIT page: every tab and every pass, built as the window would build them. */
#include "engine/protocol/schema/jit.h"
#include "tests/ui/pages/pages.h"

static Debuggee *start_lesson(const char *folder, const char *main_class, const char *moment)
{
    g_autofree char *classes = test_compile(test_jdk(), folder, NULL);
    Debuggee *debuggee = debuggee_start(classes, WORDS("-XX:CompileThreshold=20", main_class));
    debuggee_go(debuggee, moment);
    return debuggee;
}

static Scene *show(Debuggee *debuggee, View *view, const char *tab)
{
    view_set(view, "jit.tab", tab);
    return pages_show(debuggee, view, "jit");
}

static const Shape *find_text(const Scene *scene, const char *part)
{
    for (guint i = 0; i < scene->shapes->len; i++) {
        const Shape *shape = scene->shapes->pdata[i];
        if (shape->kind == SHAPE_TEXT && shape->text && strstr(shape->text, part))
            return shape;
    }
    g_error("nothing says \"%s\"", part);
}

static bool lies_in(const Scene *scene, const char *id, const Shape *shape)
{
    return rect_contains(shape_scene_rect(scene_find(scene, id)),
                         rect_centre(shape_scene_rect(shape)));
}

static const Shape *first_tier_box(const Scene *scene, Colour fill)
{
    for (guint i = 0; i < scene->shapes->len; i++) {
        const Shape *shape = scene->shapes->pdata[i];
        if (g_str_has_prefix(shape->id, "tier:") && shape->style.fill == fill)
            return shape;
    }
    g_error("no method has moved");
}

static void test_overloads(void)
{
    g_autofree char *classes =
        test_compile_text(test_jdk(), "Over.java",
                          "class Over { static void f(int i) {} static void f(long l) {}"
                          "public static void main(String[] a) { f(1); f(1L); } }");
    g_autoptr(Debuggee) debuggee = debuggee_start(classes, WORDS("Over"));
    debuggee_go(debuggee, "Over.f@0#2");
    g_autoptr(View) view = view_new(NULL, NULL);
    g_autoptr(Scene) scene = show(debuggee, view, "tiers");
    find_text(scene, "Over.f(int)");
    find_text(scene, "Over.f(long)");
    g_assert_cmpstr(find_text(scene, "Over.main")->text, ==, "Over.main");
}

static void test_tiers(void)
{
    g_autoptr(Debuggee) debuggee =
        start_lesson("examples/707-deoptimisation", "Undo", "jit.compile[Undo]");
    g_autoptr(View) view = view_new(NULL, NULL);
    g_autoptr(Scene) hot = show(debuggee, view, "tiers");
    const Shape *compiled = first_tier_box(hot, COLOUR_HIGHLIGHT);
    g_assert_true(lies_in(hot, "jit/compiled", compiled));

    g_autoptr(Scene) calls = show(debuggee, view, "inlining");
    g_assert_true(lies_in(calls, "jit/call:0", scene_find(calls, "jit/call:1")));
    g_assert_true(lies_in(calls, "jit/call:1", find_text(calls, "no class overrides")));

    debuggee_go(debuggee, "jit.deopt[Undo]");
    g_autoptr(Scene) undone = show(debuggee, view, "tiers");
    g_assert_cmpstr(first_tier_box(undone, COLOUR_HIGHLIGHT)->id, ==, compiled->id);
    g_assert_true(lies_in(undone, "jit/interpreted", scene_find(undone, compiled->id)));
    g_autoptr(Scene) gone = show(debuggee, view, "passes");
    g_assert_nonnull(scene_find(gone, "jit/back"));
}

static void test_work_stands_out(void)
{
    g_autoptr(Debuggee) debuggee =
        start_lesson("examples/704-constant-folding", "Folding", "jit.compile[Folding]");
    g_autoptr(View) view = view_new(NULL, NULL);
    g_autoptr(Scene) scene = show(debuggee, view, "code");
    g_assert_cmpint(find_text(scene, ", 0x2A")->style.font, ==, FONT_CODE_BOLD);
    g_assert_cmpint(find_text(scene, "push [")->style.fill, ==, COLOUR_DIM);
}

/* However far down a pass has changed the listing, some of the change is on screen. */
static void test_changes_are_in_view(void)
{
    g_autoptr(Debuggee) debuggee =
        start_lesson("examples/705-loop-unrolling", "Unrolling", "jit.compile[Unrolling]");
    g_autoptr(View) view = view_new(NULL, NULL);
    scene_free(show(debuggee, view, "passes"));
    g_autoptr(JitReply) reply = message_ref(view->answer);
    int with_changes = 0;
    FOR_EACH_ITEM(pass, reply->explanation->passes) {
        view_set(view, "jit.pass", pass->name);
        g_autoptr(Scene) scene = show(debuggee, view, "passes");
        int marked = 0, in_view = 0;
        for (guint i = 0; i < scene->shapes->len; i++) {
            const Shape *shape = scene->shapes->pdata[i];
            if (g_str_has_prefix(shape->id, "jit/after/") && g_str_has_suffix(shape->id, "/lit")) {
                marked++;
                in_view += shape_visible_rect(shape).height > shape->rect.height - 1;
            }
        }
        g_assert_true(!marked || in_view);
        with_changes += marked > 0;
    }
    g_assert_cmpint(with_changes, >=, 2);
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/jit/page/tiers", test_tiers);
    g_test_add_func("/jit/page/work-stands-out", test_work_stands_out);
    g_test_add_func("/jit/page/changes-are-in-view", test_changes_are_in_view);
    g_test_add_func("/jit/page/overloads", test_overloads);
    return g_test_run();
}
