#include "app/program/outline.h"
#include "tests/support/support.h"

static char *describe(const char *text)
{
    static const char *const kinds[] = {[METHOD_MAIN] = "main",
                                        [METHOD_NEW_MAIN] = "new-main",
                                        [METHOD_STATIC] = "static",
                                        [METHOD_INSTANCE] = "instance",
                                        [METHOD_TEST] = "test"};
    g_autoptr(Outline) outline = outline_parse(text, "/a/File.java");
    GString *words = g_string_new(NULL);
    for (guint i = 0; i < outline->methods->len; i++) {
        const OutlineMethod *method = outline->methods->pdata[i];
        g_string_append_printf(words, "%s%s %s#%s:%d", i ? ", " : "", kinds[method->kind],
                               method->class_name, method->name, method->line);
    }
    return g_string_free(words, FALSE);
}

static const char *const sources[][2] = {
    {"package a . b;\nclass A {\n static public void main(final String... x) {} }",
     "main a.b.A#main:3"},
    {"class A { public static void main(java.lang.String x[]) {} }", "main A#main:1"},
    {"interface A { static void main(String[] x) {} }", "main A#main:1"},
    {"class A { A(int n) {} public static void main(String x) {} void main(String[] x, int n) {} }",
     ""},
    {"class A { static void main(String[] x) {} }", "new-main A#main:1"},
    {"import java.util.*;\nvoid main() {}", "new-main File#main:2"},
    {"class A { /* static void a() {} */ String s = \"} static void b() {\"; char c = '}', d = "
     "'\\'';"
     " String t = \"\"\"\n \\\"\"\" }\n\"\"\"; // }\n static int e() { return 1; } }",
     "static A#e:4"},
    {"class A { Object o = new Object() { public String toString() { return \"\"; } };"
     " Class<?> c = A.class; static class B { static <T> List<T[]> f() throws E {} } }",
     "static A$B#f:1"},
    {"enum E { X(1) { void g() {} }, Y; static void f() {} void g() {} }", "static E#f:1"},
    {"record R(@Marked(a = {1}) int x) { R {} static void f() {} } @interface N { int v() default "
     "1; }",
     "static R#f:1"},
    {"class A { int next() {} class Inner { void f() {} } } abstract class B { void g() {} }",
     "instance A#next:1"},
    {"class T { T(int n) {} @Test(timeout = 1) public void a() {}\n"
     " @org.junit.jupiter.params.ParameterizedTest @ValueSource(ints = {1}) void b(int n) {} }",
     "test T#a:1, test T#b:2"},
    {"import junit.framework.*; class T extends TestCase { T(String n) {} public void testA() {} }",
     "test T#testA:1"},
    {"class 作业 { public static void main(String[] 参数) { String s = \"open;\n if (x) {",
     "main 作业#main:1"},
};

static void test_methods(void)
{
    for (gsize i = 0; i < G_N_ELEMENTS(sources); i++) {
        g_autofree char *found = describe(sources[i][0]);
        g_assert_cmpstr(found, ==, sources[i][1]);
    }
}

/* The editor asks for an outline of whatever has been typed so far. */
static void test_any_piece_has_an_outline(void)
{
    for (gsize i = 0; i < G_N_ELEMENTS(sources); i++) {
        const char *text = sources[i][0];
        for (size_t cut = 0; text[cut]; cut++) {
            g_autofree char *head = g_strndup(text, cut);
            g_autofree char *of_head = describe(head), *of_tail = describe(text + cut);
            g_assert_true(g_utf8_validate(of_head, -1, NULL) && g_utf8_validate(of_tail, -1, NULL));
        }
    }
    g_autoptr(GString) deep = g_string_new(NULL);
    for (int i = 0; i < 100000; i++)
        g_string_append(deep, "class A {");
    g_autoptr(Outline) outline = outline_parse(deep->str, "A.java");
    g_assert_cmpuint(outline->classes->len, <, 100);
}

static void test_loading_by_name(void)
{
    g_autoptr(Outline) constant = outline_parse(
        "class A { void f() { Class.forName(\"p.B\"); Charset.forName(x); } }", "A.java");
    g_assert_false(constant->loads_any_name);
    g_assert_cmpuint(constant->loaded_names->len, ==, 1);
    g_assert_cmpstr(constant->loaded_names->pdata[0], ==, "p.B");
    for (const char *const *code = WORDS("Class.forName(\"p.\" + x)", "l.loadClass(x)",
                                         "map(Class::forName)", "open(x + \".class\")");
         *code; code++) {
        g_autofree char *text = g_strdup_printf("class A { void f() { %s; } }", *code);
        g_autoptr(Outline) computed = outline_parse(text, "A.java");
        g_assert_true(computed->loads_any_name);
    }
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/outline/methods", test_methods);
    g_test_add_func("/outline/any-piece", test_any_piece_has_an_outline);
    g_test_add_func("/outline/loading-by-name", test_loading_by_name);
    return g_test_run();
}
