/* How long expressions keep the user waiting, and how often a condition is tested beside JDI. */
#include "app/builder/build.h"
#include "app/program/options.h"
#include "app/program/paths.h"
#include "engine/session/session.h"
#include "tests/support/support.h"

#include <stdio.h>

enum {
    SAMPLES = 30,
    HITS = 1000000,
    FORKED_HITS = 200,
};

static const char source[] = "import java.util.*;\n"
                             "public class Loop {\n"
                             "    int[] data = new int[100];\n"
                             "    List<String> names = new ArrayList<>(List.of(\"a\", \"b\"));\n"
                             "    public static void main(String[] args) {\n"
                             "        Loop loop = new Loop();\n"
                             "        for (int i = 0; i < 100_000_000; i++) {\n"
                             "            loop.data[i % 100] += i;\n"
                             "        }\n"
                             "    }\n"
                             "}\n";

static double milliseconds(Session *session, Request *request)
{
    gint64 start = g_get_monotonic_time();
    g_autoptr(GError) error = NULL;
    g_autoptr(Message) reply = session_call(session, request, &error);
    g_assert_no_error(error);
    const ExpressionValues *values = MESSAGE_AS(ExpressionValues, reply);
    FOR_EACH_ITEM(value, OR_EMPTY(ExpressionValues, values)->values)
        g_assert_cmpstr(value->error, ==, NULL);
    return (double)(g_get_monotonic_time() - start) / 1000;
}

static double evaluation(Session *session, const char *const *expressions)
{
    return milliseconds(session, request_evaluate((FrameChoice){0}, expressions));
}

static void print_wait(const char *work, double *samples, int budget, const char *target)
{
    printf("%s\t%f\tits budget\t%d\tms\t%s\n", work, test_percentile(samples, SAMPLES, 90), budget,
           target);
}

static void measure_waits(Session *session)
{
    double hover[SAMPLES], element[SAMPLES], fresh[SAMPLES], step[SAMPLES];
    const char *const *watches = WORDS("i", "loop.data[i % 100]", "loop.names.get(1)",
                                       "Arrays.toString(loop.data)", "\"i is \" + i");
    evaluation(session, watches);
    for (int i = 0; i < SAMPLES; i++) {
        g_autofree char *index = g_strdup_printf("loop.data[i + %d]", i);
        g_autofree char *call = g_strdup_printf("loop.names.get(0).repeat(%d) + i", i);
        step[i] = milliseconds(session, request_move(GRANULARITY_LINE, MOVE_OVER, MOVE_FORWARD)) +
                  evaluation(session, watches);
        hover[i] = evaluation(session, WORDS(i % 2 ? "loop.data[i]" : "loop.names"));
        element[i] = evaluation(session, WORDS(index));
        fresh[i] = evaluation(session, WORDS(call));
    }
    print_wait("Hover on a variable, field or element", hover, 50, "at most 1");
    print_wait("Hover on an element whose index is calculated", element, 50, "at most 1");
    print_wait("A new expression with calls", fresh, 200, "at most 1");
    print_wait("A step with five watches", step, 50, "at most 1");
}

static double tests_per_second(Session *session, const char *format, int hits)
{
    g_autoptr(GString) moment = g_string_new(format);
    g_autofree char *count = g_strdup_printf("%d", hits);
    g_string_replace(moment, "HITS", count, 0);
    return hits * 1000 / milliseconds(session, request_go(moment->str));
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_autofree char *classes = test_compile_text(test_jdk(), "Loop.java", source);
    g_autofree char *peers = test_compile(test_jdk(), "tests/benchmarks/peers", NULL);
    g_autoptr(CommandResult) jdi =
        test_run_java(test_jdk(), WORDS("-cp", peers, "Stops", classes, "Loop", "8"), NULL);
    double stops = g_ascii_strtod(jdi->out, NULL);
    g_assert_cmpfloat(stops, >, 0);

    g_autoptr(Program) program =
        options_parse(WORDS("--jdk", test_jdk()->home, "-cp", classes, "Loop"), NULL, NULL);
    g_autoptr(Build) build = program_build(program, NULL);
    g_autofree char *engine = paths_locate(PATH_ENGINE);
    g_autoptr(Session) session = session_new(engine, build->launch, SESSION_CONSOLE, NULL);
    milliseconds(session, request_go("Loop.java:8"));
    measure_waits(session);
    printf("Conditions tested\t%f\tJDI, only stopping\t%f\tper s\tat least 20\n",
           tests_per_second(session, "Loop.java:8 if loop.data[i % 100] != 7 && i == HITS", HITS),
           stops);
    printf("Conditions that need a fork\t%f\tJDI, only stopping\t%f\tper s\t\n",
           tests_per_second(session, "Loop.java:8 if (\"\" + i).equals(\"HITS\")", FORKED_HITS),
           stops);
    return 0;
}
