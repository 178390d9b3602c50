/* `jvmscope explore`: it finds classic mistakes, and each outcome repeats from its options. */
#include "engine/protocol/schedule.h"
#include "tests/support/support.h"

#include <json-glib/json-glib.h>
#include <sched.h>

#define PROGRAMS "tests/app/schedules"

typedef struct {
    const char *program;
    const char *ending;
    const char *sign; /* the output, or the exception's class */
    int switches;     /* at most, once it is reduced; 0 is not checked */
    bool needs_stale_reads;
    bool is_sampled; /* without JVMSCOPE_TEST_FULL */
} Mistake;

static const Mistake mistakes[] = {
    {"LostUpdate", "exit", "some lost\n", .switches = 4},
    {"Overdraft", "exit", "balance -40\n", .switches = 4, .is_sampled = true},
    {"LazySingleton", "exit", "two instances\n", .switches = 4},
    {"Transfer", "deadlock", .switches = 3, .is_sampled = true},
    {"Philosophers", .ending = "deadlock"},
    {"IfAroundWait", "exception", .sign = "java.util.NoSuchElementException"},
    {"LostNotification", "deadlock", .switches = 4},
    {"NotifyOne", .ending = "deadlock"},
    {"UnsafePublication", "exit", "size 0\n", .needs_stale_reads = true},
    {"StaleFlag", "endless", .needs_stale_reads = true, .is_sampled = true},
    {"EscapingThis", "exception", "java.lang.NullPointerException", .switches = 2},
    {"SharedDateFormat", "exit", "wrong dates\n", .is_sampled = true},
    {"SharedList", "exit", .sign = "some lost\n"},
    {"IterateWhileAdding", "exception", "java.util.ConcurrentModificationException",
     .is_sampled = true},
    {"PutIfAbsent", "exit", .sign = "5 words\n"},
    {"BoxedLock", "exit", .sign = "some lost\n"},
    {"SleepForJoin", "exit", .sign = "result 0\n"},
};

/* The words, and then `-cp CLASSES PROGRAM`. */
static CommandResult *jvmscope(const Jdk *jdk, const char *const *words, const char *const *options,
                               const char *program, const TestSetting *setting)
{
    g_autofree char *classes = test_compile(test_jdk(), PROGRAMS, NULL);
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_addv(builder, (const char **)words);
    if (options)
        g_strv_builder_addv(builder, (const char **)options);
    g_strv_builder_add_many(builder, "-cp", classes, NULL);
    g_auto(GStrv) command = g_strsplit(program, " ", -1);
    g_strv_builder_addv(builder, (const char **)command);
    g_auto(GStrv) line = g_strv_builder_end(builder);
    return test_run_jvmscope(jdk, (const char *const *)line, setting);
}

/* Of JsonObject. */
static GPtrArray *parse_lines(const CommandResult *run)
{
    if (run->status != 0)
        g_error("status %d: %s", run->status, run->err);
    GPtrArray *objects = g_ptr_array_new_with_free_func((GDestroyNotify)json_object_unref);
    g_auto(GStrv) lines = g_strsplit(run->out, "\n", -1);
    for (char **line = lines; *line && **line; line++) {
        g_autoptr(JsonNode) node = json_from_string(*line, NULL);
        g_ptr_array_add(objects, json_node_dup_object(node));
    }
    return objects;
}

static GPtrArray *explore(const char *const *options, const char *program,
                          const TestSetting *setting)
{
    g_autoptr(CommandResult) run =
        jvmscope(test_jdk(), WORDS("explore"), options, program, setting);
    return parse_lines(run);
}

static const char *text_of(JsonObject *object, const char *member)
{
    return json_object_get_string_member_with_default(object, member, "");
}

static gint64 number_of(JsonObject *object, const char *member)
{
    return json_object_get_int_member_with_default(object, member, 0);
}

static bool flag_of(JsonObject *object, const char *member)
{
    return json_object_get_boolean_member_with_default(object, member, false);
}

static GStrv options_of(JsonObject *outcome)
{
    JsonArray *words = json_object_get_array_member(outcome, "options");
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    for (guint i = 0; i < json_array_get_length(words); i++)
        g_strv_builder_add(builder, json_array_get_string_element(words, i));
    return g_strv_builder_end(builder);
}

static JsonObject *find_outcome(const GPtrArray *outcomes, const char *ending, const char *sign)
{
    for (guint i = 0; i < outcomes->len; i++) {
        JsonObject *outcome = outcomes->pdata[i];
        const char *its_sign =
            json_object_has_member(outcome, "exception")
                ? text_of(json_object_get_object_member(outcome, "exception"), "class")
                : text_of(outcome, "output");
        if (g_str_equal(text_of(outcome, "ending"), ending) &&
            (!sign || g_str_equal(its_sign, sign)))
            return outcome;
    }
    return NULL;
}

static JsonObject *thread_named(JsonObject *state, const char *name)
{
    JsonArray *threads = json_object_get_array_member(state, "threads");
    for (guint i = 0; i < json_array_get_length(threads); i++)
        if (g_str_equal(text_of(json_array_get_object_element(threads, i), "name"), name))
            return json_array_get_object_element(threads, i);
    g_error("there is no thread %s", name);
}

/* A run that hangs is checked at its moment: first going there, and again after rewinding. */
static void check_hang_repeats(const Jdk *jdk, JsonObject *outcome, const char *program)
{
    g_auto(GStrv) options = options_of(outcome);
    const char *moment = text_of(outcome, "moment");
    g_autofree char *moments = g_strjoin(",", moment, "1000", moment, NULL);
    g_autoptr(CommandResult) run =
        jvmscope(jdk, WORDS("state", "--at", moments), (const char *const *)options, program, NULL);
    g_assert_true(g_str_has_prefix(run->err, text_of(outcome, "output")));
    g_autoptr(GPtrArray) states = parse_lines(run);
    JsonArray *remaining = json_object_get_array_member(outcome, "remaining");
    g_assert_cmpuint(json_array_get_length(remaining), >, 0);
    for (guint i = 0; i < json_array_get_length(remaining); i++) {
        JsonObject *expected = json_array_get_object_element(remaining, i);
        const char *name = text_of(expected, "thread"), *state = text_of(expected, "state");
        const char *java_state = g_str_equal(state, "runnable")  ? "RUNNABLE"
                                 : g_str_equal(state, "blocked") ? "BLOCKED"
                                                                 : "WAITING";
        g_assert_cmpstr(text_of(thread_named(states->pdata[0], name), "state"), ==, java_state);
        g_assert_cmpstr(text_of(thread_named(states->pdata[2], name), "state"), ==, java_state);
    }
}

static void check_repeats(const Jdk *jdk, JsonObject *outcome, const char *program,
                          const TestSetting *setting)
{
    g_assert_false(flag_of(outcome, "is_unrepeatable"));
    if (!json_object_has_member(outcome, "exit_status")) {
        check_hang_repeats(jdk, outcome, program);
        return;
    }
    g_auto(GStrv) options = options_of(outcome);
    g_autoptr(CommandResult) run =
        jvmscope(jdk, WORDS("run"), (const char *const *)options, program, setting);
    test_assert_same_text(run->out, text_of(outcome, "output"));
    test_assert_same_text(run->err, text_of(outcome, "errors"));
    g_assert_cmpint(run->status, ==, number_of(outcome, "exit_status"));
}

static void check_mistake(const Mistake *mistake, const Jdk *jdk)
{
    enum {
        MOST_REPEATED = 6
    };
    /* The first runs are always the same, so a mistake that they find is found in any more. */
    const char *runs = test_is_full() ? "1000" : mistake->needs_stale_reads ? "60" : "150";
    const char *memory = mistake->needs_stale_reads ? "weak" : "sequential";
    g_autoptr(CommandResult) run = jvmscope(
        jdk, WORDS("explore", "--runs", runs, "--memory", memory), NULL, mistake->program, NULL);
    g_autoptr(GPtrArray) outcomes = parse_lines(run);
    JsonObject *found = find_outcome(outcomes, mistake->ending, mistake->sign);
    g_assert_nonnull(found);
    g_test_message("JDK %d: first in run %d, %d times, %d switches", jdk->release,
                   (int)number_of(found, "id"), (int)number_of(found, "count"),
                   (int)number_of(found, "switches"));
    g_assert_cmpint(flag_of(found, "stale_reads"), ==, mistake->needs_stale_reads);
    g_assert_false(flag_of(found, "spurious_wakeups"));
    if (mistake->switches)
        g_assert_cmpint(number_of(found, "switches"), <=, mistake->switches);
    g_assert_nonnull(find_outcome(outcomes, "exit", NULL));

    gint64 total = 0;
    for (guint i = 0; i < outcomes->len; i++) {
        total += number_of(outcomes->pdata[i], "count");
        if (outcomes->pdata[i] == found || (test_is_full() && i < MOST_REPEATED))
            check_repeats(jdk, outcomes->pdata[i], mistake->program, NULL);
    }
    g_assert_cmpint(total, ==, g_ascii_strtoll(runs, NULL, 10));
}

static void test_mistake(gconstpointer mistake)
{
    for (const Jdk *const *jdk = test_jdks(); *jdk && (jdk == test_jdks() || test_is_full()); jdk++)
        check_mistake(mistake, *jdk);
}

static void test_correct_program(void)
{
    const char *runs = test_is_full() ? "1000" : "40";
    g_autoptr(GPtrArray) outcomes =
        explore(WORDS("--runs", runs, "--memory=weak"), "Correct", NULL);
    g_assert_cmpuint(outcomes->len, ==, 1);
    g_assert_nonnull(find_outcome(outcomes, "exit", "40 6 true\n"));
}

static void test_every_interleaving(void)
{
    g_autoptr(CommandResult) run =
        jvmscope(test_jdk(), WORDS("explore", "--runs", "50"), NULL, "Reorder", NULL);
    test_assert_contains(run->err, "Runs: 50. Different outcomes: 3. Other schedules may give");
    g_autoptr(GPtrArray) outcomes = parse_lines(run);
    g_assert_nonnull(find_outcome(outcomes, "exit", "a=0 b=1\n"));
    g_assert_nonnull(find_outcome(outcomes, "exit", "a=1 b=0\n"));
    JsonObject *both = find_outcome(outcomes, "exit", "a=1 b=1\n");
    JsonArray *preemptions = json_object_get_array_member(both, "preemptions");
    g_assert_cmpuint(json_array_get_length(preemptions), ==, 1);

    /* `trace` has that switch at the step which explore gave. */
    JsonObject *preemption = json_array_get_object_element(preemptions, 0);
    g_auto(GStrv) options = options_of(both);
    g_autoptr(CommandResult) trace =
        jvmscope(test_jdk(), WORDS("trace", "--events", "thread.switch,thread.race"),
                 (const char *const *)options, "Reorder", NULL);
    g_assert_cmpstr(trace->err, ==, "a=1 b=1\n");
    g_autoptr(GPtrArray) events = parse_lines(trace);
    int matches = 0;
    for (guint i = 0; i < events->len; i++)
        matches += g_str_equal(text_of(events->pdata[i], "kind"), "thread.switch") &&
                   number_of(events->pdata[i], "step") + 1 == number_of(preemption, "step") &&
                   g_str_equal(text_of(events->pdata[i], "thread"), text_of(preemption, "next"));
    g_assert_cmpint(matches, ==, 1);

    g_autofree char *jvmscope_path = test_build_path("app/jvmscope");
    g_autofree char *classes = test_compile(test_jdk(), PROGRAMS, NULL);
    g_autofree char *core = g_strdup_printf("%d", sched_getcpu());
    g_autoptr(CommandResult) one_core =
        test_run(WORDS("taskset", "-c", core, jvmscope_path, "explore", "--jdk", test_jdk()->home,
                       "--runs", "50", "-cp", classes, "Reorder"),
                 NULL);
    test_assert_same_text(one_core->out, run->out);
}

/* Every run reads the input and the file from where the first thread was started. */
static void test_same_input(void)
{
    g_autofree char *folder = test_scratch_folder();
    g_free(test_write(folder, "data", "abc"));
    const TestSetting setting = {"xyz", folder};
    g_autoptr(GPtrArray) outcomes = explore(WORDS("--runs", "20"), "Outside read", &setting);
    g_assert_cmpuint(outcomes->len, ==, 1);
    g_assert_true(g_str_has_prefix(text_of(outcomes->pdata[0], "output"), "xa yb "));
    check_repeats(test_jdk(), outcomes->pdata[0], "Outside read", &setting);
}

static void test_side_effects(void)
{
    static const char *const refusals[][2] = {
        {"Outside append", "about to change log"},
        {"Outside delete", "about to change data"},
        {"Outside move", "about to change data"},
        {"Outside listen", "about to use the network"},
        {"Outside spawn", "start or stop a process"},
        {"Outside load", "native code in"},
    };
    g_autofree char *folder = test_scratch_folder();
    g_free(test_write(folder, "data", "abc"));
    g_autofree char *library =
        test_compile_library(test_jdk(), "examples/603-native-method/squares/squares.c");
    const TestSetting setting = {.folder = folder};
    for (gsize i = 0; i < G_N_ELEMENTS(refusals); i++) {
        g_autoptr(CommandResult) run =
            jvmscope(test_jdk(), WORDS("explore", library), NULL, refusals[i][0], &setting);
        g_assert_cmpint(run->status, ==, 1);
        g_assert_cmpstr(run->out, ==, "");
        test_assert_contains(run->err, refusals[i][1]);
        test_assert_contains(run->err, "--allow-effects");
    }
    g_autofree char *data = test_read(folder, "data");
    g_assert_cmpstr(data, ==, "abc");
    g_assert_null(test_read(folder, "log"));

    /* Three runs, and one to see that the outcome repeats. */
    g_autoptr(GPtrArray) outcomes =
        explore(WORDS("--runs", "3", "--allow-effects"), "Outside append", &setting);
    g_assert_cmpint(number_of(outcomes->pdata[0], "count"), ==, 3);
    g_autofree char *log = test_read(folder, "log");
    g_assert_cmpstr(log, ==, "!!!!");
}

static void test_other_endings(void)
{
    g_autoptr(GPtrArray) alone = explore(NULL, "Outside alone", NULL);
    g_assert_cmpuint(alone->len, ==, 1);
    g_assert_cmpint(number_of(alone->pdata[0], "count"), ==, 1);
    g_assert_cmpint(number_of(alone->pdata[0], "exit_status"), ==, 3);
    check_repeats(test_jdk(), alone->pdata[0], "Outside alone", NULL);

    g_autoptr(GPtrArray) pool = explore(WORDS("--runs", "5"), "Outside pool", NULL);
    g_assert_cmpint(number_of(find_outcome(pool, "idle", "done\n"), "count"), ==, 5);

    g_autoptr(GPtrArray) loop =
        explore(WORDS("--runs", "5", "--max-steps", "200000"), "Outside loop", NULL);
    g_assert_cmpint(number_of(find_outcome(loop, "endless", NULL), "count"), ==, 5);

    g_autoptr(GPtrArray) queue = explore(WORDS("--runs", "30"), "Outside queue", NULL);
    g_assert_nonnull(find_outcome(queue, "exit", "first second "));
    check_repeats(test_jdk(), find_outcome(queue, "exit", "second first "), "Outside queue", NULL);

    g_autoptr(GPtrArray) pipe = explore(WORDS("--runs", "4"), "Outside pipe", NULL);
    g_assert_cmpint(number_of(find_outcome(pipe, "exit", "1\n"), "count"), ==, 4);
}

/* Large methods become hot just before the runs are forked, and each run then needs their code. */
static void test_pending_compilations(void)
{
    g_autoptr(GString) source = g_string_new("class Main {\n"), calls = g_string_new(NULL);
    for (int method = 0; method < 12; method++) {
        g_string_append_printf(source, "static int m%d(int[] a, int d) { int s = 0;\n", method);
        for (int line = 0; line < 400; line++)
            g_string_append(source, "s += a[s & 7] / d;\n");
        g_string_append(source, "return s; }\n");
        g_string_append_printf(calls, "try { m%d(a, d); } catch (Exception e) { n++; }\n", method);
    }
    g_string_append_printf(source,
                           "static int all(int[] a, int d) { int n = 0; %s return n; }\n"
                           "public static void main(String[] args) {\n"
                           "  Thread thread = new Thread();\n"
                           "  for (int i = 0; i < 2000; i++) all(new int[8], 1);\n"
                           "  thread.start();\n"
                           "  System.out.println(all(new int[8], 0)); } }\n",
                           calls->str);
    g_autofree char *classes = test_compile_text(test_jdk(), "Main.java", source->str);
    g_autoptr(CommandResult) run = test_run_jvmscope(
        test_jdk(), WORDS("explore", "--runs", "4", "-cp", classes, "Main"), NULL);
    g_autoptr(GPtrArray) outcomes = parse_lines(run);
    g_assert_cmpuint(outcomes->len, ==, 1);
    g_assert_nonnull(find_outcome(outcomes, "exit", "12\n"));
}

static void test_bad_options(void)
{
    static const struct {
        const char *words[4];
        const char *complaint;
    } mistaken[] = {
        {{"explore", "--runs", "0"}, "not a valid value for --runs"},
        {{"explore", "-XX:+Nonsense"}, "unrecognized option"},
        {{"explore", "-o", "no/folder"}, "cannot write to no/folder"},
        {{"run", "--schedule", "2.1"}, "not a valid value for --schedule"},
        {{"run", "--schedule", "2.1:3"}, "needs the --seed"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(mistaken); i++) {
        g_autoptr(CommandResult) run =
            jvmscope(test_jdk(), mistaken[i].words, NULL, "Reorder", NULL);
        test_assert_contains(run->err, mistaken[i].complaint);
        g_assert_cmpint(run->status, !=, 0);
    }
    /* As after an edit: choices that cannot be followed are passed over. */
    g_autoptr(CommandResult) run =
        jvmscope(test_jdk(), WORDS("run", "--seed=1", "--schedule=2.1:9,1.1:3,7.7r:1,2.1w1:2s"),
                 NULL, "Reorder", NULL);
    g_assert_cmpstr(run->out, ==, "a=0 b=1\n");
}

static void test_schedule_text(void)
{
    static const char *const good[] = {"default", "2.5:3", "2.5+13:3,1.0w2:4s,3.1r:99"};
    static const char *const bad[] = {"",       "2",       "2.5",    "2.5:",   "2.5:3,",
                                      "2.5w:3", "2.5r:1s", "2.5:3 ", "-2.5:3", "2.4294967296:3",
                                      "2.5w0:1"};
    for (gsize i = 0; i < G_N_ELEMENTS(good); i++) {
        g_autoptr(GArray) choices = schedule_parse(good[i]);
        g_autofree char *text = schedule_format(choices);
        g_assert_cmpstr(text, ==, good[i]);
    }
    for (gsize i = 0; i < G_N_ELEMENTS(bad); i++)
        g_assert_null(schedule_parse(bad[i]));
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    for (gsize i = 0; i < G_N_ELEMENTS(mistakes); i++) {
        g_autofree char *path = g_strconcat("/explore/mistakes/", mistakes[i].program, NULL);
        if (mistakes[i].is_sampled || test_is_full())
            g_test_add_data_func(path, &mistakes[i], test_mistake);
    }
    g_test_add_func("/explore/correct-program", test_correct_program);
    g_test_add_func("/explore/every-interleaving", test_every_interleaving);
    g_test_add_func("/explore/same-input", test_same_input);
    g_test_add_func("/explore/side-effects", test_side_effects);
    g_test_add_func("/explore/other-endings", test_other_endings);
    g_test_add_func("/explore/pending-compilations", test_pending_compilations);
    g_test_add_func("/explore/bad-options", test_bad_options);
    g_test_add_func("/explore/schedule-text", test_schedule_text);
    return g_test_run();
}
