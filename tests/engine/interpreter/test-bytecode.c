/* Random bytecode computes what it does on HotSpot, and every bytecode is counted once. */
#include "tests/support/support.h"

#include <json-glib/json-glib.h>

static char *compile_generator(void)
{
    return test_compile(test_jdk(), "tests/engine/interpreter/RandomBytecode.java", NULL);
}

static void test_results(void)
{
    g_autofree char *classes = compile_generator();
    const char *count = test_is_full() ? "10000" : "400";
    test_assert_like_java(test_jdk(), WORDS("-cp", classes, "RandomBytecode", "results", count),
                          NULL);
}

/* The steps at which the program threw its marker. */
static GArray *marker_steps(const char *trace)
{
    GArray *steps = g_array_new(false, false, sizeof(gint64));
    g_auto(GStrv) lines = g_strsplit(trace, "\n", -1);
    for (char **line = lines; *line; line++) {
        if (!strstr(*line, "exception.throw") || !strstr(*line, "RandomBytecode$Marker"))
            continue;
        g_autoptr(JsonNode) event = json_from_string(*line, NULL);
        gint64 step = json_object_get_int_member(json_node_get_object(event), "step");
        g_array_append_val(steps, step);
    }
    return steps;
}

static void test_steps(void)
{
    g_autofree char *classes = compile_generator();
    g_autofree char *folder = test_scratch_folder();
    g_autoptr(CommandResult) run = test_run_jvmscope(
        test_jdk(), WORDS("trace", "-o", "trace", "-cp", classes, "RandomBytecode", "steps", "60"),
        &(TestSetting){.folder = folder});
    g_assert_cmpint(run->status, ==, 0);
    g_autofree char *trace = test_read(folder, "trace");
    g_autoptr(GArray) steps = marker_steps(trace);
    g_auto(GStrv) counted = g_strsplit(run->out, "\n", -1);
    g_assert_cmpuint(steps->len, ==, 120);

    /* Around the counted bytecodes: 3 to finish mark(), 4 to call, 2 to clear the ticks, 2 to
     * return, and 3 to reach the next throw. The first round also resolves constants. */
    const gint64 around = 14;
    for (guint round = 1; round < steps->len / 2; round++) {
        const gint64 *pair = &g_array_index(steps, gint64, 2 * round);
        g_assert_cmpint(pair[1] - pair[0], ==, g_ascii_strtoll(counted[round], NULL, 10) + around);
    }
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/interpreter/random-bytecode/results", test_results);
    g_test_add_func("/interpreter/random-bytecode/steps", test_steps);
    return g_test_run();
}
