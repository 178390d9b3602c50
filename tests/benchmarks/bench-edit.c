/* From an edit to the first state of the new run, with a warm compiler, against one cold javac. */
#include "app/program/paths.h"
#include "app/program/program.h"
#include "engine/client/session.h"
#include "tests/support/support.h"

enum {
    ROUNDS = 9
};

static double time_edit(const char *path, const char *text)
{
    g_autoptr(Program) program = program_new(path);
    program->launch->jdk = g_strdup(test_jdk()->home);
    /* The text is new each time, so the cache cannot answer. */
    g_hash_table_insert(program->edits, g_strdup(path),
                        g_strdup_printf("%s class Edit%u {}", text, g_random_int()));
    g_autofree char *engine = paths_locate(PATH_ENGINE);
    g_autoptr(GTimer) timer = g_timer_new();
    g_autoptr(Build) build = program_build(program, NULL);
    g_assert_no_error(build->error);
    g_autoptr(Session) session = session_new(engine, build->launch, SESSION_CONSOLE, NULL);
    g_autoptr(GVariant) overview = session_call(session, request_begin(), NULL);
    g_assert_nonnull(overview);
    return 1000 * g_timer_elapsed(timer, NULL);
}

static double time_javac(const char *path)
{
    g_autofree char *javac = g_build_filename(test_jdk()->home, "bin", "javac", NULL);
    g_autoptr(GTimer) timer = g_timer_new();
    g_autoptr(TestRun) run = test_run(WORDS(javac, "-g", "-d", ".", path), NULL);
    g_assert_cmpint(run->status, ==, 0);
    return 1000 * g_timer_elapsed(timer, NULL);
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_autofree char *path = test_source_path("examples/Chain/Chain.java");
    g_autofree char *text = test_read(path, NULL);
    double ours[ROUNDS], peer[ROUNDS];
    time_edit(path, text);
    for (int i = 0; i < ROUNDS; i++) {
        ours[i] = time_edit(path, text);
        peer[i] = time_javac(path);
    }
    g_print("From an edit to the new run's first state\t%.1f\tone cold `javac`\t%.1f\tms\tat most "
            "0.5\n",
            test_median(ours, ROUNDS), test_median(peer, ROUNDS));
    return 0;
}
