/* What makes a page readable from the back of a hall: folding, filling, bookmarks that keep them,
 * and exports that show everything. */
#include "tests/app/legibility.h"
#include "tests/support/support.h"
#include "tests/ui/stepper.h"
#include "ui/export.h"
#include "ui/slide.h"
#include "ui/view/staging.h"

#define DEEPEST "Holders.java:12"

static View *fetch(Stepper *stepper, const char *page, const char *selector)
{
    g_autoptr(GError) error = NULL;
    View *view = export_fetch(stepper->session, page_find(page), selector, &error);
    g_assert_no_error(error);
    return view;
}

static Scene *draw(View *view, const char *page)
{
    return page_scene(page_find(page), view, PAGE_MIN_WIDTH, PAGE_MIN_HEIGHT);
}

static double magnification(const Scene *scene)
{
    const Viewport *viewport = scene_find_viewport(scene, PANES_VIEWPORT);
    return viewport ? viewport->zoom : 1;
}

static void assert_legible(const Scene *scene)
{
    g_autofree char *faults = find_illegible_words(scene);
    g_assert_cmpstr(faults, ==, "");
}

static void test_sizes_of_fonts(void)
{
    for (Font font = 0; font < FONT_COUNT; font++)
        g_assert_cmpfloat(font_size(font), >=, SMALLEST_TEXT);

    /* The other tests rely on this check, so it must be able to fail. */
    g_autoptr(Scene) scene = scene_new(100, 100);
    scene_text(scene, "a", (Rect){10, 10, 80, 20}, (Style){0}, "under");
    scene_text(scene, "b", (Rect){20, 14, 80, 20}, (Style){0}, "over");
    scene_text(scene, "c", (Rect){90, 50, 80, 20}, (Style){0}, "outside");
    g_autofree char *faults = find_illegible_words(scene);
    g_assert_cmpstr(faults, ==, "  “over” lies on “under”\n  “outside” leaves the picture\n");
}

static void check_filling(Stepper *stepper, const Page *page, const char *link)
{
    g_autoptr(View) view = fetch(stepper, page->name, "static:Holders.head");
    view_activate(view, link);
    g_autoptr(Scene) scene = draw(view, page->name);
    g_assert_cmpstr(scene_main_pane(scene), ==, strchr(link, '=') + 1);
    for (int x = 20; x < PAGE_MIN_WIDTH; x += 200)
        g_assert_cmpstr(scene_pane_at(scene, (Point){x, 250}), ==, scene_main_pane(scene));
    assert_legible(scene);

    view_activate(view, scene_find(scene, PANES_WHOLE_PAGE)->link);
    g_assert_null(filling_pane(view, page->name));
}

/* In the least room, each page has one area and a button for each of the others. */
static void test_every_area_fills_the_page(void)
{
    g_auto(Stepper) stepper = stepper_start("Holders");
    stepper_move(&stepper, request_go(DEEPEST));
    for (const Page *const *page = pages; *page; page++) {
        g_autoptr(View) view = fetch(&stepper, (*page)->name, "static:Holders.head");
        g_autoptr(Scene) small = page_scene(*page, view, 330, 240);
        g_autofree char *prefix = g_strconcat(LINK_SET, (*page)->name, SETTING_FILL "=", NULL);
        g_autofree char *main_link = g_strconcat(prefix, scene_main_pane(small), NULL);
        check_filling(&stepper, *page, main_link);
        int buttons = 0;
        for (guint i = 0; i < small->shapes->len; i++) {
            const char *link = ((const Shape *)small->shapes->pdata[i])->link;
            if (link_argument(link, prefix)) {
                check_filling(&stepper, *page, link);
                buttons++;
            }
        }
        g_assert_cmpint(buttons, >, 0);
    }
}

static void test_magnification_keeps_still(void)
{
    g_auto(Stepper) stepper = stepper_start("Holders");
    stepper_move(&stepper, request_go("Holders.java:26"));
    fill_page_with(stepper.view, "overview", "thread");
    double last = 2;
    for (int step = 0; step < 60; step++) {
        g_autoptr(Scene) scene = draw(stepper.view, "overview");
        g_assert_cmpfloat(magnification(scene), >, step == 0 ? 1.6 : 0);
        g_assert_cmpfloat(magnification(scene), <=, last);
        g_assert_true(magnification(scene) == 1 || !scene_is_cropped(scene));
        last = magnification(scene);
        stepper_move(&stepper, request_move(GRANULARITY_LINE, MOVE_INTO, MOVE_FORWARD));
    }
    g_assert_cmpfloat(last, ==, 1);
}

static void assert_chain(Stepper *stepper, const char *selector, const char *pattern)
{
    g_autoptr(View) view = fetch(stepper, "heap", selector);
    g_autoptr(Scene) scene = draw(view, "heap");
    g_autoptr(GString) words = g_string_new(NULL);
    for (guint i = 0; i < scene->shapes->len; i++) {
        const Shape *shape = scene->shapes->pdata[i];
        if (shape->kind != SHAPE_TEXT || !link_argument(shape->id, "details/path/") ||
            !*shape->text)
            continue;
        g_assert_false(shape_is_shortened(shape));
        g_assert_cmpfloat_with_epsilon(shape_visible_rect(shape).height, shape->rect.height, 0.01);
        g_string_append_printf(words, "%s ", shape->text);
    }
    if (!g_pattern_match_simple(pattern, words->str))
        g_error("“%s” is not “%s”", words->str, pattern);
}

static void test_why_is_it_alive(void)
{
    g_auto(Stepper) stepper = stepper_start("Holders");
    stepper_move(&stepper, request_go(DEEPEST));
    assert_chain(&stepper, "newest:long[]",
                 "池 a/b?c&d=e#2 thread .threadLocals *ThreadLocalMap #* .table *Entry[] #* [*] "
                 "*Entry #* key: null .value long[12345] #* ");
    assert_chain(&stepper, "newest:Holders$Link#100",
                 "Holders.head static field *Link #* × 99 .next *Link #* ");
}

/* Bookmarks the view, and stages that in another one. */
static void assert_bookmark(Stepper *stepper, View *view, const char *pattern)
{
    g_autoptr(PathsReply) paths = session_call(stepper->session, bookmark_query(view), NULL);
    g_autofree char *selector = view_bookmark(view, "heap", paths);
    g_assert_nonnull(selector);
    if (!g_pattern_match_simple(pattern, selector))
        g_error("“%s” is not “%s”", selector, pattern);
    g_autoptr(View) staged = fetch(stepper, "heap", selector);
    g_assert_cmpstr(staged->selection, ==, view->selection);
    g_autofree char *again = view_bookmark(staged, "heap", paths);
    g_assert_cmpstr(again, ==, selector);
}

static void test_bookmarks(void)
{
    static const char *const selections[][2] = {
        {"local:own/0", "local:own/0"},
        {"static:Holders.head/next", "static:Holders.head/next"},
        {"newest:Holders$Link#3", "path:static:Holders.head:.next.next"},
        {"newest:Holders$Link#100", "newest:Holders$Link#100"},
        {"newest:Holders$Lost#2", "newest:Holders$Lost#2"},
        {"path:local:dive: own#3:", "path:local:dive: own#3:"},
        {"newest:long[]", "path:thread:池 a%2Fb%3Fc%26d%3De#2#1:.threadLocals.table[*].value"},
        {"call:main:3", "call:main:3"},
        {"class:Holders/head", "class:Holders/head"},
        {"local:own?heap.fill=details&heap.tab=census&jit.tab=code&drawing.newest:long[]=bars",
         "local:own?drawing.path:thread:*.value=bars&heap.fill=details&heap.tab=census"},
    };
    g_auto(Stepper) stepper = stepper_start("Holders");
    stepper_move(&stepper, request_go(DEEPEST));
    for (gsize i = 0; i < G_N_ELEMENTS(selections); i++) {
        g_autoptr(View) view = fetch(&stepper, "heap", selections[i][0]);
        g_assert_nonnull(view->selection);
        assert_bookmark(&stepper, view, selections[i][1]);
        view_apply_selector(view, "", NULL);
        g_assert_null(view_bookmark(view, "heap", NULL));
    }

    static const char *const nothing[] = {"path:",
                                          "path:static:Holders.head:.none",
                                          "newest:",
                                          "call:",
                                          "path:static:Holders.head:[0]",
                                          "path:local:dive: own:[0]",
                                          "newest:Holders$Lost#3",
                                          "newest:Holders$Lost#0"};
    for (gsize i = 0; i < G_N_ELEMENTS(nothing); i++) {
        g_autoptr(View) view = fetch(&stepper, "heap", nothing[i]);
        g_assert_null(view->selection);
    }
}

static char *read_source(const char *class, const char *source, gpointer unused)
{
    g_autofree char *folder = test_source_path("tests/ui/programs");
    return test_read(folder, source);
}

static void test_exports(void)
{
    static const char *const stops[][2] = {{"overview", ""},
                                           {"methods", "class:Holders$Link?methods.tab=constants"},
                                           {"heap", "static:Holders.head?heap.tab=census"}};
    g_auto(Stepper) stepper = stepper_start("Holders");
    stepper_move(&stepper, request_go(DEEPEST));
    for (gsize i = 0; i < G_N_ELEMENTS(stops); i++) {
        const Page *page = page_find(stops[i][0]);
        g_autoptr(View) view = fetch(&stepper, page->name, stops[i][1]);
        g_autoptr(Scene) small = export_scene(page, view, (Point){600, 320});
        g_assert_true(scene_is_cropped(small));
        g_autoptr(Scene) whole = export_whole_scene(stepper.session, page, view, NULL);
        g_assert_false(scene_is_cropped(whole));
        assert_legible(whole);
    }

    g_autoptr(View) view = fetch(&stepper, "overview", "");
    view->sources = (SourceReader){.read = read_source};
    g_autoptr(Scene) slide = slide_scene(&overview_page, view, SLIDE_SIZE, "Heading", "Caption");
    const Shape *line = scene_find(slide, "source/12");
    g_assert_true(line->style.wrap && g_str_has_suffix(line->text, "it has to wrap\");"));
    g_assert_cmpfloat(shape_visible_rect(line).height, >=,
                      text_height(line->style.font, line->text, line->rect.width));
    assert_legible(slide);
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/back-row/sizes-of-fonts", test_sizes_of_fonts);
    g_test_add_func("/back-row/every-area-fills-the-page", test_every_area_fills_the_page);
    g_test_add_func("/back-row/magnification-keeps-still", test_magnification_keeps_still);
    g_test_add_func("/back-row/why-is-it-alive", test_why_is_it_alive);
    g_test_add_func("/back-row/bookmarks", test_bookmarks);
    g_test_add_func("/back-row/exports", test_exports);
    return g_test_run();
}
