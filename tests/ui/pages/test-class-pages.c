/* The Loaders and Method Area pages, read as a screen reader would. */
#include "engine/protocol/schema/classes.h"
#include "tests/ui/pages/pages.h"
#include "ui/pages/sentence.h"

static void assert_no_words_overlap(const Scene *scene)
{
    for (guint i = 0; i < scene->shapes->len; i++) {
        const Shape *a = scene->shapes->pdata[i];
        for (guint k = 0; k < i && a->kind == SHAPE_TEXT && a->rect.width > 0; k++) {
            const Shape *b = scene->shapes->pdata[k];
            Rect common = rect_intersection(shape_visible_rect(a), shape_visible_rect(b));
            if (b->kind == SHAPE_TEXT && common.width > 1 && common.height > 1)
                g_error("“%s” overlaps “%s”", a->text, b->text);
        }
    }
}

/* Each of the parts is on the page or in the sentence, in this order. */
static void assert_shows(Debuggee *debuggee, View *view, const char *page, const char *const *parts)
{
    g_autoptr(Scene) scene = pages_show(debuggee, view, page);
    assert_no_words_overlap(scene);
    g_autoptr(GString) text = g_string_new(NULL);
    for (guint i = 0; i < scene->shapes->len; i++) {
        const Shape *shape = scene->shapes->pdata[i];
        if (shape->kind == SHAPE_TEXT && *shape->text)
            g_string_append_printf(text, "|%s", shape->text);
    }
    g_autofree char *sentence = explain_moment(view);
    g_string_append_printf(text, "|%s", sentence);
    for (const char *rest = text->str; *parts; parts++) {
        test_assert_contains(rest, *parts);
        rest = strstr(rest, *parts) + strlen(*parts);
    }
}

static void click(View *view, const char *link)
{
    if (!page_find("methods")->activate(view, link))
        view_activate(view, link);
}

static void test_hops(void)
{
    g_autoptr(Debuggee) debuggee = pages_start("Zoo");
    g_autoptr(View) view = view_new(NULL, NULL);
    debuggee_go(debuggee, "loader.miss[Zoo$Cat]#2");
    assert_shows(debuggee, view, "loaders",
                 WORDS("Who loads Zoo$Cat?", "needed to verify Zoo", "|Bootstrap", "✗ not found",
                       "|Platform", "✗ not found", "|Application", "1 · delegates", "2 · delegates",
                       "3 · hands back", "4 · hands back", "finding the bytes",
                       "Platform (Extension) has no Zoo$Cat"));
    debuggee_go(debuggee, "loader.ask[java.lang.Object]#2");
    assert_shows(debuggee, view, "loaders",
                 WORDS("the superclass of Zoo", "1 · straight to the module", "module java.base"));

    /* A request's row leads back to its first hop. */
    g_autoptr(Scene) scene = pages_show(debuggee, view, "loaders");
    debuggee_go(debuggee, link_argument(scene_find(scene, "request:1")->link, "go:"));
    DEBUGGEE_ASSERT(debuggee, "event.kind", "loader.ask");
    DEBUGGEE_ASSERT(debuggee, "event.cause", "main");
}

static void test_every_hop_is_legible(void)
{
    g_autoptr(Debuggee) debuggee = pages_start("Twins");
    g_autoptr(View) view = view_new(NULL, NULL);
    debuggee_go(debuggee, "loader.ask[Twins$Twin]");
    for (int i = 0; i < 25; i++) {
        assert_shows(debuggee, view, "loaders", WORDS("|isolated"));
        debuggee_do(debuggee, request_move_to_event("loader,class", MOVE_FORWARD));
    }
    debuggee_go(debuggee, "Twins.java:11");
    assert_shows(debuggee, view, "methods",
                 WORDS("|Application", "|Twins$Twin", "|isolated", "|Twins$Twin"));
}

static Request *load_request(const char *name, gint64 loader, bool initialise)
{
    return named_action("load-class",
                        g_variant_new_parsed("{'name': <%s>, 'loader': <%x>, 'initialise': <%b>}",
                                             name, loader, initialise));
}

static void test_load_a_class(void)
{
    g_autoptr(Debuggee) debuggee = pages_start("Zoo");
    g_autoptr(View) view = view_new(NULL, NULL);
    gint64 app = debuggee_int(debuggee_do(debuggee, request_begin()), "loaders.2.id");
    debuggee_do(debuggee, load_request("Zoo$Spare", app, false));
    assert_shows(debuggee, view, "loaders",
                 WORDS("Who loads Zoo$Spare?", "loadClass asks Application"));
    debuggee_go(debuggee, "loader.answer[Zoo$Spare]");
    assert_shows(debuggee, view, "loaders", WORDS("✓ defined it", "loadClass does not trigger it"));
    DEBUGGEE_ASSERT(debuggee, "threads.0.frames.0.method", "<clinit>");
    DEBUGGEE_ASSERT(debuggee, "threads.0.frames.0.pc", "0");

    debuggee_do(debuggee, load_request("Zoo$Spare", app, true));
    DEBUGGEE_ASSERT(debuggee, "event.cause", "forName");
    debuggee_go(debuggee, "class.ready[Zoo$Spare]");
    assert_shows(debuggee, view, "loaders", WORDS("triggered by reflection"));
    debuggee_do(debuggee, load_request("java.util.Absent", 0, false));
    debuggee_go(debuggee, "loader.miss[java.util.Absent]");
    assert_shows(debuggee, view, "loaders",
                 WORDS("no loader could define it", "The request fails"));
    debuggee_run(debuggee, MOVE_FORWARD);
    DEBUGGEE_ASSERT(debuggee, "exit_status", "0");

    /* The requests are part of the run's history. */
    debuggee_go(debuggee, "class.define[Zoo$Spare]");
    g_autofree char *out = debuggee_console(debuggee, "out");
    g_assert_cmpstr(out, ==, "Spare is initialised\n");
}

static void test_class_details(void)
{
    g_autoptr(Debuggee) debuggee = pages_start("Zoo");
    g_autoptr(View) view = view_new(NULL, NULL);
    debuggee_go(debuggee, "class.prepare[Zoo]");
    assert_shows(debuggee, view, "methods", WORDS("|int|count|0"));
    debuggee_go(debuggee, "class.resolve[Zoo]");
    assert_shows(debuggee, view, "methods",
                 WORDS("|Class|Zoo|→ the loaded class", "becomes a direct one"));

    debuggee_go(debuggee, "Zoo.java:24");
    debuggee_do(debuggee, request_move(GRANULARITY_BYTECODE, MOVE_INTO, MOVE_FORWARD));
    click(view, "tab:vtable");
    assert_shows(debuggee, view, "methods", WORDS("|Zoo$$Lambda", "|speak()|Zoo$Cat|◀ this call"));
    debuggee_do(debuggee, request_move(GRANULARITY_BYTECODE, MOVE_INTO, MOVE_FORWARD));
    click(view, "tab:layout");
    assert_shows(debuggee, view, "methods",
                 WORDS("|0|8|header", "|8|4|header", "|12|1|byte legs|Zoo$Animal|13|3|padding",
                       "|16|8|long born", "|24|4|Object toy|Zoo$Cat|28|4|padding"));
    click(view, "tab:methods");
    assert_shows(debuggee, view, "methods", WORDS("|String speak()|3|1|1"));
    view_set(view, "methods.search", "lang.stringb");
    assert_shows(debuggee, view, "methods", WORDS("|Bootstrap", "StringBuilder"));
}

static void test_inspector(void)
{
    g_autoptr(Debuggee) debuggee = pages_start("Zoo");
    g_autoptr(View) view = view_new(NULL, NULL);
    debuggee_do(debuggee, request_begin());
    click(view, "tab:file");
    assert_shows(debuggee, view, "methods",
                 WORDS("|magic|0xCAFEBABE", "|▸|constant_pool", "|0000|ca|fe|ba|be"));
    click(view, "byte:11");
    assert_shows(debuggee, view, "methods", WORDS("|▾|constant_pool", "|#1 Methodref"));

    Bytes bytes = VIEW_ANSWER(ClassesReply, view)->bytes;
    const guint8 *start = bytes.items;
    const guint8 *code = memmem(start, bytes.count, "\x10\x07\xb3", 3);
    g_autofree char *link = g_strdup_printf("byte:%td", code - start);
    click(view, link);
    assert_shows(debuggee, view, "methods", WORDS("|0: bipush|7", "|2: putstatic"));
}

static void test_string_pool(void)
{
    g_autoptr(Debuggee) debuggee = pages_start("Interning");
    g_autoptr(View) view = view_new(NULL, NULL);
    debuggee_go(debuggee, "Interning.java:4");
    debuggee_do(debuggee, request_move_to_event("string.intern", MOVE_FORWARD));
    assert_shows(debuggee, view, "methods",
                 WORDS("|\"计算机\"", "ldc in Interning", "|\"计算机软件\"", "|intern()",
                       "this very object"));
    debuggee_do(debuggee, request_move_to_event("string.intern", MOVE_FORWARD));
    assert_shows(debuggee, view, "methods", WORDS("ldc finds an equal string"));
}

static void test_many_classes(void)
{
    g_autoptr(Debuggee) debuggee = pages_start("Many");
    g_autoptr(View) view = view_new(NULL, NULL);
    debuggee_go(debuggee, "Many.java:28");
    assert_shows(debuggee, view, "methods", WORDS("|10,000|Many|Class0"));
    g_autoptr(GVariant) answer = named_message(view->answer);
    g_assert_cmpuint(g_variant_get_size(answer), <, 20000);
    click(view, "scroll:down:methods.list");
    assert_shows(debuggee, view, "methods", WORDS("|Class20"));
    click(view, "class:Class9999");
    assert_shows(debuggee, view, "methods", WORDS("|Class9998", "|Class9999"));
    assert_shows(debuggee, view, "loaders", WORDS("10,000 classes: Class0"));
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/pages/hops", test_hops);
    g_test_add_func("/pages/every-hop-is-legible", test_every_hop_is_legible);
    g_test_add_func("/pages/load-a-class", test_load_a_class);
    g_test_add_func("/pages/class-details", test_class_details);
    g_test_add_func("/pages/inspector", test_inspector);
    g_test_add_func("/pages/string-pool", test_string_pool);
    g_test_add_func("/pages/many-classes", test_many_classes);
    return g_test_run();
}
