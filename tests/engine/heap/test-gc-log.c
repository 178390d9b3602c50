/* The collector's log has HotSpot's shapes, each of its numbers is explained, and the costs that
 * Compare draws agree with it. */
#include "engine/protocol/schema/heap.h"
#include "engine/protocol/schema/timeline.h"
#include "tests/support/debuggee.h"

#define HEAP "-Xms20m", "-Xmx20m"

static char *classes;

/* As OpenJDK 8 printed them for this program, with each number made 0. */
static const char *const java8_shapes[] = {
    "0.0: [GC (Allocation Failure)  0K->0K(0K), 0.0 secs]",
    "0.0: [Full GC (System.gc())  0K->0K(0K), 0.0 secs]",
#define TIMES " [Times: user=0.0 sys=0.0, real=0.0 secs] "
#define METASPACE ", [Metaspace: 0K->0K(0K)]"
    "[GC (Allocation Failure) [DefNew: 0K->0K(0K), 0.0 secs] 0K->0K(0K), 0.0 secs]" TIMES,
    "[Full GC (System.gc()) [Tenured: 0K->0K(0K), 0.0 secs] 0K->0K(0K)" METASPACE
    ", 0.0 secs]" TIMES,
    "[GC (Allocation Failure) [PSYoungGen: 0K->0K(0K)] 0K->0K(0K), 0.0 secs]" TIMES,
    "[Full GC (System.gc()) [PSYoungGen: 0K->0K(0K)] [ParOldGen: 0K->0K(0K)] 0K->0K(0K)" METASPACE
    ", 0.0 secs]" TIMES,
    "[GC (Allocation Failure) [ParNew: 0K->0K(0K), 0.0 secs] 0K->0K(0K), 0.0 secs]" TIMES,
    "[GC (CMS Initial Mark) [0 CMS-initial-mark: 0K(0K)] 0K(0K), 0.0 secs]" TIMES,
    "[CMS-concurrent-mark-start]",
    "[CMS-concurrent-sweep: 0.0/0.0 secs]" TIMES,
    "0.0: [GC (CMS Final Remark)  0K(0K), 0.0 secs]",
    "0.0: [GC pause (G0 Evacuation Pause) (young) 0K->0K(0K), 0.0 secs]",
    "0.0: [GC pause (G0 Evacuation Pause) (young) (initial-mark) 0K->0K(0K), 0.0 secs]",
    "0.0: [GC pause (G0 Evacuation Pause) (mixed) 0K->0K(0K), 0.0 secs]",
    "0.0: [GC concurrent-mark-end, 0.0 secs]",
    "0.0: [GC remark, 0.0 secs]",
    "0.0: [GC cleanup 0K->0K(0K), 0.0 secs]",
    "[GC pause (G0 Evacuation Pause) (young), 0.0 secs]",
    TIMES,
    " par new generation   total 0K, used 0K [0, 0, 0)",
    " PSYoungGen      total 0K, used 0K [0, 0, 0)",
    "  object space 0K, 0% used [0,0,0)",
    "0-0-0T0:0:0.0+0: Application time: 0.0 seconds\n"
    "{Heap before GC invocations=0 (full 0):\n"
    " def new generation   total 0K, used 0K [0, 0, 0)",
    "}\n0-0-0T0:0:0.0+0: Total time for which application threads were stopped: 0.0 seconds, "
    "Stopping threads took: 0.0 seconds",
    "[GC (Allocation Failure) [DefNew[SoftReference, 0 refs, 0.0 secs][WeakReference, 0 refs, 0.0 "
    "secs][FinalReference, 0 refs, 0.0 secs][PhantomReference, 0 refs, 0.0 secs]\n"
    "Desired survivor size 0 bytes, new threshold 0 (max 0)\n"
    "- age   0:    0 bytes,    0 total",
};

static char *shape_of(const char *text)
{
    g_autoptr(GRegex) numbers = g_regex_new("0x[0-9a-f]+|\\d+", 0, 0, NULL);
    return g_regex_replace_literal(numbers, text, -1, 0, "0", 0, NULL);
}

static CommandResult *run(const char *options)
{
    g_autofree char *line = g_strdup_printf("run --seed 1 -Xms20m -Xmx20m %s -cp", options);
    g_auto(GStrv) split = g_strsplit(line, " ", 0);
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_addv(builder, (const char **)split);
    g_strv_builder_add_many(builder, classes, "Churn", NULL);
    g_auto(GStrv) words = g_strv_builder_end(builder);
    CommandResult *result = test_run_jvmscope(test_jdk(), (const char *const *)words, NULL);
    g_assert_cmpint(result->status, ==, 0);
    return result;
}

static void test_java8(void)
{
    static const char *const cases[] = {
        "-Xmn10m -verbose:gc -XX:+PrintGCTimeStamps",
        "-Xmn10m -XX:+PrintGCDetails",
        "-Xmn10m -XX:+PrintGCDetails -XX:+UseParallelGC",
        "-Xmn10m -XX:+PrintGCDetails -XX:+UseConcMarkSweepGC",
        "-Xmn10m -XX:+PrintGC -XX:+PrintGCTimeStamps -XX:+UseConcMarkSweepGC",
        "-XX:+PrintGC -XX:+PrintGCTimeStamps -XX:+UseG1GC -XX:InitiatingHeapOccupancyPercent=20",
        "-XX:+PrintGCDetails -XX:+UseG1GC",
        ("-XX:+PrintHeapAtGC -XX:+PrintGCDateStamps -XX:+PrintGCApplicationStoppedTime "
         "-XX:+PrintGCApplicationConcurrentTime"),
        "-Xmn10m -XX:+PrintGCDetails -XX:+PrintReferenceGC -XX:+PrintTenuringDistribution",
    };
    g_setenv("TZ", "UTC", TRUE);
    g_autoptr(GString) all = g_string_new("\n");
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(CommandResult) result = run(cases[i]);
        g_assert_null(strstr(result->out, "GC(0)"));
        test_assert_contains(result->err, "Java 8's flags print Java 8's log; today's is -Xlog:gc");
        g_assert_cmpstr(strchr(result->err, '\n'), ==, "\n");
        g_autofree char *shape = shape_of(result->out);
        g_string_append(all, shape);
    }
    for (size_t i = 0; i < G_N_ELEMENTS(java8_shapes); i++) {
        g_autofree char *lines = g_strconcat("\n", java8_shapes[i], "\n", NULL);
        if (!strstr(all->str, lines))
            g_error("no run printed%s", lines);
    }
}

static void test_java8_file(void)
{
    g_autofree char *folder = test_scratch_folder();
    g_autoptr(CommandResult) result = test_run_jvmscope(
        test_jdk(),
        WORDS("run", HEAP, "-XX:+PrintGCDetails", "-Xloggc:gc.log", "-cp", classes, "Churn"),
        &(TestSetting){.folder = folder});
    g_autofree char *log = test_read(folder, "gc.log"), *shape = shape_of(log);
    test_assert_contains(shape, "0.0: [GC (Allocation Failure) 0.0: [DefNew: ");
    g_assert_cmpstr(result->out, ==, "");
}

/* Lines that both machines are sure to print for this program. */
static void test_unified(void)
{
    static const char *const cases[][4] = {
        {"-XX:+UseSerialGC", "DefNew:", "Tenured:", "Pause Young (Allocation Failure) 0"},
        {"-XX:+UseParallelGC", "PSYoungGen:", "ParOldGen:", "User="},
        {"-XX:+UseG1GC", "Old regions:", "Pause Young (Normal) (G0 Evacuation Pause) 0",
         "Pause Full (System.gc()) 0"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        const char *const *words =
            WORDS("run", HEAP, cases[i][0], "-Xlog:gc*::none", "-cp", classes, "Churn");
        g_autoptr(CommandResult) ours = test_run_jvmscope(test_jdk(), words, NULL);
        g_autoptr(CommandResult) javas = test_run_java(test_jdk(), words + 1, NULL);
        g_autofree char *our_shape = shape_of(ours->out), *javas_shape = shape_of(javas->out);
        for (size_t j = 1; j < G_N_ELEMENTS(cases[i]); j++) {
            g_autofree char *start = g_strconcat("\nGC(0) ", cases[i][j], NULL);
            const char *line = strstr(our_shape, start);
            g_assert_nonnull(line);
            g_autofree char *whole = g_strndup(line, strcspn(line + 1, "\n") + 2);
            test_assert_contains(javas_shape, whole);
        }
    }
}

static Message *ask(Debuggee *debuggee, Request *request)
{
    g_autoptr(GError) error = NULL;
    Message *reply = session_call(debuggee->session, request, &error);
    g_assert_no_error(error);
    return reply;
}

static void assert_numbers_are_terms(const LogLine *line)
{
    g_autofree char *rest = g_strdup(line->text);
    for (gsize i = 0; i < line->terms.count; i++) {
        const LogTerm *term = &line->terms.items[i];
        g_assert_cmpint(term->end, <=, (gint64)strlen(rest));
        memset(rest + term->start, '_', term->end - term->start);
    }
    if (g_regex_match_simple("(?<!G)\\d(?! CMS-)", rest, 0, 0))
        g_error("a number is not explained in %s", rest);
}

/* At the moment that a click on a printed line leads to, the page has that very line. */
static void assert_leads_to_its_line(Debuggee *debuggee, const ConsoleChunk *chunk)
{
    g_autofree char *moment = g_strdup_printf("gc.end#%d", (int)chunk->log->collection);
    debuggee_do(debuggee, chunk->log->collection ? request_go(moment)
                                                 : request_go_to_step(chunk->step + 1, 0));
    HeapParams params = {.tab = "log", .log_format = chunk->log->is_java8 ? "java8" : "unified"};
    g_autoptr(Message) answer = ask(debuggee, QUERY_HEAP(&params));
    const LogRecord *log = MESSAGE_AS(HeapReply, answer)->log;
    for (gsize i = 0; i < log->lines.count; i++) {
        const LogLine *line = &log->lines.items[i];
        if (line->place.entry == chunk->log->entry && line->place.line == chunk->log->line) {
            g_autofree char *text = g_strconcat(line->text, "\n", NULL);
            g_assert_cmpstr(text, ==, chunk->text);
            assert_numbers_are_terms(line);
            return;
        }
    }
    g_error("the page lacks %s", chunk->text);
}

static void test_explained(gconstpointer collector)
{
    g_autoptr(Debuggee) debuggee = debuggee_start(
        classes, WORDS("--gc", collector, "--seed", "1", HEAP, "-XX:+PrintGCDetails",
                       "-XX:+PrintGCTimeStamps", "-Xlog:gc*,gc+age,safepoint::none", "Churn"));
    debuggee_go(debuggee, "end");
    g_autoptr(Message) answer = ask(debuggee, QUERY_COSTS(NULL));
    const CostsReply *costs = MESSAGE_AS(CostsReply, answer);
    g_autoptr(ConsoleText) console = session_get_console(debuggee->session, 0);
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GRegex) pause = g_regex_new("GC\\(\\d+\\) Pause .* ([\\d.]+)ms$", 0, 0, NULL);
    double total = 0, longest = 0;
    int pauses = 0;
    for (const ConsoleChunk *chunk = console->chunks.items;
         chunk < console->chunks.items + console->chunks.count; chunk++) {
        if (chunk->log && g_hash_table_add(seen, shape_of(chunk->text)))
            assert_leads_to_its_line(debuggee, chunk);
        g_autoptr(GMatchInfo) match = NULL;
        if (g_regex_match(pause, chunk->text, 0, &match)) {
            g_autofree char *millis = g_match_info_fetch(match, 1);
            total += g_ascii_strtod(millis, NULL) * 1e6;
            longest = MAX(longest, g_ascii_strtod(millis, NULL) * 1e6);
            pauses++;
        }
    }
    g_assert_cmpuint(g_hash_table_size(seen), >=, 4);
    g_assert_cmpint(costs->pauses, ==, pauses);
    g_assert_cmpfloat_with_epsilon((double)costs->pause_time, total, 501 * pauses);
    g_assert_cmpfloat((double)costs->longest, >, longest - 501);
    g_assert_cmpint(costs->time, ==,
                    costs->program_time + costs->pause_time + costs->concurrent_work);
    g_assert_cmpint(costs->footprint, ==, 20 << 20);
    g_assert_cmpint(costs->most_used, >, 6000000);
}

/* The lesson on tuning leaves this to the student. */
static void test_tuning_can_be_done(void)
{
    g_autofree char *server = test_compile(test_jdk(), "examples/523-tuning/Server.java", NULL);
    g_autoptr(CommandResult) result = test_run_jvmscope(
        test_jdk(),
        WORDS("run", "-Xms16m", "-Xmx16m", "-Xmn8m", "-Xlog:gc", "-cp", server, "Server"), NULL);
    test_assert_contains(result->out, "Pause Young");
    g_assert_null(strstr(result->out, "Pause Full"));
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    classes = test_compile_text(test_jdk(), "Churn.java",
                                "class Churn { public static void main(String[] a) {"
                                "byte[][] kept = new byte[300][];"
                                "for (int i = 0; i < 2500; i++) kept[i % 300] = new byte[20000];"
                                "System.gc(); } }");
    g_test_add_func("/gc-log/java8", test_java8);
    g_test_add_func("/gc-log/java8-file", test_java8_file);
    g_test_add_func("/gc-log/unified", test_unified);
    g_test_add_func("/gc-log/tuning", test_tuning_can_be_done);
    test_add_for_each_collector("/gc-log/explained", test_explained);
    return g_test_run();
}
