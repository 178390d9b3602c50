#include "app/program/compiler.h"
#include "app/program/error.h"
#include "app/program/source_index.h"
#include "tests/support/support.h"

#include <sys/wait.h>

static char *compile_with_neighbours(const char *path, GError **error)
{
    g_autoptr(SourceIndex) source_index = source_index_new(NULL, NULL);
    source_index_start_at(source_index, path);
    CompileRequest request = {
        .jdk = test_jdk(), .files = WORDS(path), .source_index = source_index};
    g_auto(Compilation) result;
    compiler_compile(&request, &result, NULL, error);
    return g_steal_pointer(&result.classes);
}

static void assert_prints(const char *source, const char *expected)
{
    g_autoptr(GError) error = NULL;
    g_autofree char *classes = compile_with_neighbours(source, &error);
    g_assert_no_error(error);
    g_autoptr(CommandResult) run = test_run_java(test_jdk(), WORDS("-cp", classes, "Main"), NULL);
    g_assert_cmpstr(run->out, ==, expected);
}

static void test_cache_follows_every_input(void)
{
    g_autofree char *folder = test_scratch_folder();
    g_autofree char *source = test_write(folder, "Main.java",
                                         "class Main { public static void main(String[] a) { "
                                         "System.out.print(Math.abs(Box.SIZE)); } }");
    g_free(test_write(folder, "Box.java", "class Box { static final int SIZE = 1; }"));
    assert_prints(source, "1");
    g_free(test_write(folder, "Box.java", "class Box { static final int SIZE = 2; }"));
    assert_prints(source, "2");
    g_free(test_write(folder, "Math.java", "class Math { static int abs(int x) { return -x; } }"));
    assert_prints(source, "-2");
}

static void test_cached_classes_need_no_compiler(void)
{
    static const char text[] = "class Twice {}";
    g_autofree char *first = test_compile_text(test_jdk(), "Twice.java", text);
    compiler_stop();
    g_autofree char *second = test_compile_text(test_jdk(), "Twice.java", text);
    g_assert_cmpstr(first, ==, second);
    g_autofree char *children = test_read("/proc/thread-self", "children");
    g_assert_cmpstr(children ?: "", ==, "");
}

static void test_errors_have_lines_and_columns(void)
{
    for (const Jdk *const *jdk = test_jdks(); *jdk; jdk++) {
        g_autofree char *folder = test_scratch_folder();
        g_autofree char *path =
            test_write(folder, "Bad.java", "class Bad {\r\n\tString 名 = \"😀\" + missing;\r\n}");
        g_auto(Compilation) result;
        g_autoptr(GError) error = NULL;
        g_assert_false(compiler_compile(&(CompileRequest){.jdk = *jdk, .files = WORDS(path)},
                                        &result, NULL, &error));
        g_assert_error(error, PROGRAM_ERROR, PROGRAM_ERROR_COMPILE);
        g_assert_cmpuint(result.diagnostics->len, ==, 1);
        const Diagnostic *diagnostic = result.diagnostics->pdata[0];
        g_assert_cmpstr(diagnostic->path, ==, path);
        g_assert_cmpint(diagnostic->line, ==, 2);
        g_assert_cmpint(diagnostic->column, ==, 19);
        test_assert_contains(diagnostic->message, "cannot find symbol");
    }
}

static void test_cancelling(void)
{
    g_autofree char *folder = test_scratch_folder();
    g_autofree char *path = test_write(folder, "Unwanted.java", "class Unwanted { int broken }");
    g_autoptr(GCancellable) cancellable = g_cancellable_new();
    g_auto(Cancellation) cancellation = cancellation_of(cancellable);
    g_assert_false(cancellation_is_requested(&cancellation, NULL));
    g_cancellable_cancel(cancellable);
    g_auto(Compilation) result;
    g_autoptr(GError) error = NULL;
    g_assert_false(compiler_compile(&(CompileRequest){.jdk = test_jdk(), .files = WORDS(path)},
                                    &result, &cancellation, &error));
    g_assert_error(error, G_FILE_ERROR, G_FILE_ERROR_INTR);
}

static void test_survives_a_killed_compiler(void)
{
    g_autofree char *folder = test_scratch_folder();
    g_autofree char *source = test_write(folder, "A.java", "class A {}");
    g_free(compile_with_neighbours(source, NULL));
    g_autofree char *children = test_read("/proc/thread-self", "children");
    if (!children) {
        g_test_skip("this kernel does not list a process's children");
        return;
    }
    int helper = atoi(children);
    g_assert_cmpint(helper, >, 1);
    kill(helper, SIGKILL);
    waitid(P_PID, helper, &(siginfo_t){0}, WEXITED | WNOWAIT);

    g_free(test_write(folder, "A.java", "class A { int again; }"));
    g_autofree char *classes = compile_with_neighbours(source, NULL);
    g_assert_nonnull(classes);
}

static void test_deep_nesting_is_refused(void)
{
    g_autofree char *opening = g_strnfill(200000, '('), *closing = g_strnfill(200000, ')');
    g_autofree char *text = g_strdup_printf("class Deep { int x = %s1%s; }", opening, closing);
    g_autofree char *folder = test_scratch_folder();
    g_autofree char *source = test_write(folder, "Deep.java", text);
    g_autoptr(GError) error = NULL;
    g_assert_null(compile_with_neighbours(source, &error));
    g_assert_error(error, PROGRAM_ERROR, PROGRAM_ERROR_COMPILER);
    test_assert_contains(error->message, "StackOverflowError");
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/compiler/cache-follows-every-input", test_cache_follows_every_input);
    g_test_add_func("/compiler/killed", test_survives_a_killed_compiler);
    g_test_add_func("/compiler/cancelling", test_cancelling);
    g_test_add_func("/compiler/cached", test_cached_classes_need_no_compiler);
    g_test_add_func("/compiler/errors", test_errors_have_lines_and_columns);
    g_test_add_func("/compiler/deep-nesting", test_deep_nesting_is_refused);
    return g_test_run();
}
