/* Statements without a class around them, compiled by us and run by the JDK's own java. */
#include "app/program/snippet.h"
#include "tests/app/opening.h"

#define LINE "Thread.currentThread().getStackTrace()[1].getLineNumber()"

static Build *build_text(const char *name, const char *text)
{
    g_autofree char *folder = test_scratch_folder();
    write_files(folder, WORDS(name, text));
    g_autofree char *path = g_build_filename(folder, name, NULL);
    return build_words(WORDS(path));
}

static const char mixed[] =
    "import java.time.Duration; int n = 1;\n"
    "if (n > 1) { n = 5; } else if (n > 0) { n = twice(n); }\n"
    "int twice(int x) { System.out.print(" LINE " + \" \"); return 2 * x; }\n"
    "record Point(int x) {}\n"
    "@SuppressWarnings(\"unused\") public class Cell { int line = " LINE "; }\n"
    "static int calls; static { calls = 7; }\n"
    "static <T extends Comparable<T>> T max(List<T> all) throws Exception { return "
    "Collections.max(all); }\n"
    "int[] pair = {1, 2}; Runnable say = () -> { System.out.print(" LINE " + \" \"); };\n"
    "outer: for (;;) { do { break outer; } while (true); }\n"
    "try (var in = new StringReader(\"}\")) { say.run(); } finally { n++; }\n"
    "synchronized (pair) { new Thread() { public void run() { calls++; } }.run(); }\n"
    "\"text\".length(); String block = \"\"\"\n  class X {\"\"\"; // }\n"
    "switch (n) { case 3: n = Point.class.getSimpleName().length(); }\n"
    "System.out.print(List.of(n, new Point(2), new Cell().line, calls, max(List.of(1, 4)),\n"
    "    Duration.ZERO, " LINE "));";

static void test_runs_with_true_lines(void)
{
    static const char *const cases[][3] = {
        {"Scratch.java", mixed, "3 8 [5, Point[x=2], 5, 8, 4, PT0S, 16]"},
        {"1st try.java", "\r\n\r\nSystem.out.print(" LINE ");\r\n", "3"},
        {"Scratch.java", "int n = 2;\n" MAIN(PRINT("n + " LINE)), "4"},
        {"Scratch.java", "public class Hello { " MAIN(PRINT("Hello.class.getName()")) " }",
         "Hello"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(Build) build = build_text(cases[i][0], cases[i][1]);
        assert_prints(build, cases[i][2]);
    }
}

static void test_errors_are_where_they_were_typed(void)
{
    g_autoptr(Build) build =
        build_text("Scratch.java", "int a = 1;\nvoid f() {}\nint 数 = 2; int b = missing;\n");
    g_assert_cmpuint(build->diagnostics->len, ==, 1);
    const Diagnostic *error = build->diagnostics->pdata[0];
    g_assert_cmpint(error->line, ==, 3);
    g_assert_cmpint(error->column, ==, 20);
}

static void test_ordinary_sources_are_left_alone(void)
{
    for (const char *const *text =
             WORDS("", "// int a;", "class A {};", "package p; int a;", "class File {} int a;",
                   "class A {} } void f() {}", "public clas A { int a; }", "int a; void main() {}",
                   "static void main() {}", "class A { int a;");
         *text; text++)
        g_assert_null(snippet_wrap(*text, "/a/File.java"));
}

/* As while it is being typed. */
static void test_any_piece_keeps_its_lines(void)
{
    for (int round = 0; round < 2000; round++) {
        int start = g_test_rand_int_range(0, sizeof mixed);
        g_autofree char *text = g_strndup(mixed + start, g_test_rand_int_range(0, sizeof mixed));
        g_autoptr(Snippet) snippet = snippet_wrap(text, "Scratch.java");
        g_auto(GStrv) typed = g_strsplit(text, "\n", -1);
        g_auto(GStrv) generated = g_strsplit(snippet ? snippet->text->str : "", "\n", -1);
        for (int i = 0; generated[i]; i++)
            if (strstr(generated[i], "getLineNumber"))
                g_assert_nonnull(strstr(typed[snippet_source_line(snippet, i + 1) - 1],
                                        g_strstrip(generated[i])));
    }
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/snippets/true-lines", test_runs_with_true_lines);
    g_test_add_func("/snippets/errors", test_errors_are_where_they_were_typed);
    g_test_add_func("/snippets/ordinary-sources", test_ordinary_sources_are_left_alone);
    g_test_add_func("/snippets/any-piece", test_any_piece_keeps_its_lines);
    return g_test_run();
}
