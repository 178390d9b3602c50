/* Stale reads give what the JLS allows and nothing else; races are found where they are and nowhere
 * else; and the user's choices replay. */
#include "engine/protocol/schema/memory.h"
#include "tests/support/collectors.h"
#include "tests/support/debuggee.h"

#define PROGRAMS "tests/engine/memory_model/programs"

typedef enum {
    RACE_FREE,
    RACY,
    UNREPORTED, /* its only race is on what the library does not have tracked */
} Synchronization;

/* The tests of Litmus.java. An outcome that is not listed is forbidden, or needs a read to see a
 * write that comes later in the run, which never happens here. */
static const struct {
    const char *name;
    const char *sequential; /* what some interleaving gives */
    const char *weak;       /* what else the memory model allows */
    Synchronization synchronization;
} litmus_tests[] = {
    {"store-buffering", "0,1 1,0 1,1", "0,0", RACY},
    {"store-buffering-volatile", "0,1 1,0 1,1", "", RACE_FREE},
    {"store-buffering-fenced", "0,1 1,0 1,1", "", RACY},
    {"message", "0,0 0,1 1,1", "1,0", RACY},
    {"message-in-array", "0,0 0,1 1,1", "1,0", RACY},
    {"read-twice", "0,0 0,1 1,1", "1,0", RACY},
    {"read-twice-volatile", "0,0 0,1 1,1", "", RACE_FREE},
    {"own-write", "1 2", "", RACY},
    {"overwritten", "2 3", "", RACY},
    {"thin-air", "0,0", "", RACY},
    {"guarded-writes", "0,0", "", RACE_FREE},
    {"independent-reads", "false,false false,true true,false", "true,true", RACY},
    {"independent-reads-volatile", "false,false false,true true,false", "", RACE_FREE},
    {"causality", "false", "true", RACY},
    {"sleep-orders-nothing", "false", "true", RACY},
    {"no-word-tearing", "1,2", "", RACE_FREE},
    {"library-write", "1", "", RACY},
    {"native-write", "1", "", RACY},
    {"reflective-write", "1", "", RACY},
    {"volatile-flag", "1 unset", "", RACE_FREE},
    {"volatile-flag-too-early", "false", "true", RACY},
    {"transitive", "1", "", RACE_FREE},
    {"release-acquire", "1", "", RACE_FREE},
    {"same-monitor", "0,0 1,1", "", RACE_FREE},
    {"different-monitors", "0,0 0,1 1,1", "1,0", RACY},
    {"reentrant-lock", "0,0 1,1", "", RACE_FREE},
    {"wait-notify", "1", "", RACE_FREE},
    {"compare-and-set", "1", "", RACE_FREE},
    {"volatile-is-not-atomic", "0,0 0,1 1,0", "", RACE_FREE},
    {"start", "1", "", RACE_FREE},
    {"join", "1", "", RACE_FREE},
    {"is-alive", "1", "", RACE_FREE},
    {"interrupt", "1", "", RACE_FREE},
    {"unsafe-publication", "42 null", "0", RACY},
    {"double-checked", "42", "0 null", RACY},
    {"double-checked-volatile", "42", "", RACE_FREE},
    {"final-field", "3,4 null", "3,0", RACY},
    {"final-array", "7 null", "", RACY},
    {"final-chain", "8 null", "", RACY},
    {"final-map", "9 null", "", RACY},
    {"final-in-library", "6 null", "", RACY},
    {"final-in-lambda", "2 null", "", RACY},
    {"final-through-library-field", "7 null", "", UNREPORTED},
    {"final-through-library-array", "7 null", "", UNREPORTED},
    {"final-through-copy", "7 null", "", UNREPORTED},
    {"plain-through-library", "4 null", "0", RACY},
    {"final-escapes", "0 5 null", "", RACY},
    {"string", "/usr null", "", RACY},
};

static CommandResult *run(const Jdk *jdk, const char *const *options, const char *const *program)
{
    g_autofree char *classes = test_compile(jdk, PROGRAMS, NULL);
    g_autoptr(GStrvBuilder) line = g_strv_builder_new();
    g_strv_builder_addv(line, (const char **)options);
    g_strv_builder_add_many(line, "-cp", classes, NULL);
    g_strv_builder_addv(line, (const char **)program);
    g_auto(GStrv) words = g_strv_builder_end(line);
    CommandResult *result = test_run_jvmscope(jdk, (const char *const *)words, NULL);
    if (result->status != 0)
        g_error("%s failed:\n%s", program[0], result->err);
    return result;
}

static int compare_words(const void *a, const void *b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

static char *litmus_output(bool is_weak)
{
    GString *output = g_string_new(NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(litmus_tests); i++) {
        g_autofree char *all =
            g_strjoin(" ", litmus_tests[i].sequential, is_weak ? litmus_tests[i].weak : "", NULL);
        g_auto(GStrv) outcomes = g_strsplit(g_strstrip(all), " ", -1);
        qsort(outcomes, g_strv_length(outcomes), sizeof *outcomes, compare_words);
        g_autofree char *sorted = g_strjoinv(" ", outcomes);
        g_string_append_printf(output, "%s: %s\n", litmus_tests[i].name, sorted);
    }
    return g_string_free(output, false);
}

/* With a seed, the rounds are the same in every run. */
static void test_outcomes(const void *jdk)
{
    for (int is_weak = 0; is_weak <= 1; is_weak++) {
        g_autofree char *expected = litmus_output(is_weak);
        g_autoptr(CommandResult) result =
            run(jdk, WORDS("run", "--seed", "1", "--memory", is_weak ? "weak" : "sequential"),
                WORDS("Litmus", "400"));
        test_assert_same_text(result->out, expected);
    }
}

static void test_litmus_races(const void *jdk)
{
    for (size_t i = 0; i < G_N_ELEMENTS(litmus_tests); i++) {
        if (!test_is_full() && i % 8 != 0)
            continue;
        g_autoptr(CommandResult) result =
            run(jdk, WORDS("trace", "--events", "thread.race", "--seed", "1"),
                WORDS("Litmus", "40", litmus_tests[i].name));
        if ((*result->out != '\0') != (litmus_tests[i].synchronization == RACY))
            g_error("%s has these races:\n%s", litmus_tests[i].name, result->out);
    }

    g_autoptr(GStrvBuilder) race_free = g_strv_builder_new();
    g_strv_builder_add_many(race_free, "Litmus", "40", NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(litmus_tests); i++)
        if (litmus_tests[i].synchronization != RACY)
            g_strv_builder_add(race_free, litmus_tests[i].name);
    g_auto(GStrv) program = g_strv_builder_end(race_free);
    g_autoptr(CommandResult) result =
        run(jdk, WORDS("trace", "--events", "thread.race", "--seed", "1"),
            (const char *const *)program);
    g_assert_cmpstr(result->out, ==, "");
}

static void test_synchronized(const void *jdk)
{
    g_autofree char *classes = test_compile(jdk, PROGRAMS, NULL);
    g_autoptr(CommandResult) java = test_run_java(jdk, WORDS("-cp", classes, "Synchronized"), NULL);
    for (int seed = 1; seed <= (test_is_full() ? 10 : 1); seed++) {
        g_autofree char *text = g_strdup_printf("%d", seed);
        g_autoptr(CommandResult) weak = run(jdk,
                                            WORDS("trace", "--events", "thread.race", "--memory",
                                                  "weak", "--seed", text, "-Xmx32m"),
                                            WORDS("Synchronized"));
        g_assert_cmpstr(weak->out, ==, "");
        test_assert_same_text(weak->err, java->out);
    }
    /* Without a seed, every read sees the oldest value that it may. */
    g_autoptr(CommandResult) oldest =
        run(jdk, WORDS("run", "--memory", "weak", "-Xmx32m"), WORDS("Synchronized"));
    test_assert_same_text(oldest->out, java->out);
}

static Debuggee *start(const char *const *words)
{
    g_autofree char *classes = test_compile(test_jdk(), PROGRAMS, NULL);
    return debuggee_start(classes, words);
}

static const RacesReply *races_up_to(Debuggee *debuggee, gint64 step)
{
    debuggee_do(debuggee, QUERY_RACES(&(RacesParams){.step = step}));
    return debuggee->reply;
}

/* "7 Racy.counter" for each line of Racy.java that ends in such a comment. */
static char *marked_lines(void)
{
    g_autofree char *folder = test_source_path(PROGRAMS);
    g_autofree char *source = test_read(folder, "Racy.java");
    g_auto(GStrv) lines = g_strsplit(source, "\n", -1);
    GString *marks = g_string_new(NULL);
    for (int i = 0; lines[i]; i++)
        if (strstr(lines[i], " // "))
            g_string_append_printf(marks, "%03d %s\n", i + 1, strstr(lines[i], " // ") + 4);
    return g_string_free(marks, false);
}

static void test_races(void)
{
    g_autoptr(Debuggee) debuggee = start(WORDS("--seed", "1", "Racy"));
    debuggee_go(debuggee, "end");
    g_autoptr(RacesReply) reply = message_ref(races_up_to(debuggee, G_MAXINT64));
    g_autoptr(GPtrArray) found = g_ptr_array_new_with_free_func(g_free);
    FOR_EACH_ITEM(race, reply->races) {
        g_assert_true(race->first.writes || race->second.writes);
        const char *subject = race->collection ?: race->field;
        g_ptr_array_add(found, g_strdup_printf("%03d %s\n", (int)race->first.line, subject));
        g_ptr_array_add(found, g_strdup_printf("%03d %s\n", (int)race->second.line, subject));
    }
    g_ptr_array_sort(found, compare_words);
    g_ptr_array_add(found, NULL);
    g_autofree char *actual = g_strjoinv("", (char **)found->pdata), *expected = marked_lines();
    test_assert_same_text(actual, expected);

    const RaceRecord *race = reply->races.items;
    g_assert_cmpstr(race->first.thread, ==, "one");
    g_assert_cmpuint(races_up_to(debuggee, race->second.step - 1)->races.count, ==, 0);
    debuggee_do(debuggee, request_go_to_step(race->first.step, 0));
    DEBUGGEE_ASSERT(debuggee, "ran.opcode", "putstatic");
    debuggee_go(debuggee, "thread.race#1");
    g_assert_cmpint(debuggee_int(debuggee->state, "step"), ==, race->second.step);
    DEBUGGEE_ASSERT(debuggee, "ran.opcode", "getstatic");
    debuggee_refuse(debuggee, request_go("thread.race[nothing]"), SESSION_ERROR_NOT_REACHED);
}

static void test_race_ahead(void)
{
    g_autoptr(Debuggee) debuggee = start(WORDS("--seed", "1", "Racy"));
    debuggee_go(debuggee, "thread.race[field]");
    DEBUGGEE_ASSERT(debuggee, "ran.member.name", "field");
}

static void test_trace(void)
{
    g_autoptr(CommandResult) named = run(
        test_jdk(), WORDS("trace", "--events", "thread.race", "--seed", "1"), WORDS("Flag", "0"));
    test_assert_contains(named->out, "\"kind\":\"thread.race\"");
    test_assert_contains(named->out, "\"field\":\"Flag.going\",\"accesses\":[{");
}

static CommandResult *trace_churn(const char *collector, const char *kinds)
{
    return run(test_jdk(),
               WORDS("trace", "--events", kinds, "--seed", "1", "--gc", collector, "-Xmx1m"),
               WORDS("Churn"));
}

/* Looking for races changes no other event, and a family does not ask for it. */
static void test_unseen(const void *collector)
{
    g_autoptr(CommandResult) family = trace_churn(collector, "thread,jit,gc.start,gc.end");
    g_autoptr(CommandResult) both =
        trace_churn(collector, "thread,jit,gc.start,gc.end,thread.race");
    test_assert_contains(both->out, "\"field\":\"Node.value\"");
    g_autoptr(GRegex) races = g_regex_new(".*thread\\.race.*\n", 0, 0, NULL);
    g_autofree char *others = g_regex_replace_literal(races, both->out, -1, 0, "", 0, NULL);
    test_assert_same_text(others, family->out);
}

static void test_flag(void)
{
    g_autoptr(CommandResult) weak =
        run(test_jdk(), WORDS("run", "--memory", "weak"), WORDS("Flag", "20"));
    g_assert_cmpstr(weak->out, ==, "never saw the write\n");
    g_autoptr(CommandResult) sequential = run(test_jdk(), WORDS("run"), WORDS("Flag", "0"));
    g_assert_cmpstr(sequential->out, ==, "saw the write\n");
    g_autoptr(CommandResult) wrong =
        test_run_jvmscope(test_jdk(), WORDS("run", "--memory", "strong", "Flag"), NULL);
    test_assert_contains(wrong->err, "--memory");
}

static Request *see(gint64 thread, const char *variable, int age)
{
    return request_action(&(Action){ACTION_SEE, thread, .name = variable, .age = age});
}

static const CopyRecord *copy_of(const MemoryReply *reply, gint64 thread, const char *field)
{
    const WorkingMemory *memory = LIST_WITH_ID(reply->threads, thread);
    FOR_EACH_ITEM(copy, memory->copies)
        if (g_str_equal(reply->variables.items[copy->variable].field, field))
            return copy;
    g_assert_not_reached();
}

static const MemoryReply *memory_now(Debuggee *debuggee)
{
    debuggee_do(debuggee, QUERY_MEMORY(&(MemoryParams){0}));
    return debuggee->reply;
}

/* Collections move the object that only the history of `reference` still holds. */
static void test_choices(const void *collector)
{
    g_autoptr(Debuggee) debuggee =
        start(WORDS("--seed", "1", "--memory", "weak", "--gc", collector, "-Xmx256k", "Choice"));
    gint64 reader = debuggee_int(debuggee_go(debuggee, "Choice.java:6"), "thread");
    g_assert_cmpuint(copy_of(memory_now(debuggee), reader, "x")->allowed.count, ==, 4);
    debuggee_refuse(debuggee, see(reader, "Choice.x", 4), SESSION_ERROR_REQUEST);
    debuggee_refuse(debuggee, see(1, "Choice.x", 1), SESSION_ERROR_REQUEST);
    debuggee_do(debuggee, see(reader, "Choice.x", 2));
    g_assert_true(copy_of(memory_now(debuggee), reader, "x")->allowed.items[2].is_next);

    debuggee_go(debuggee, "Choice.java:7");
    const MemoryReply *memory = memory_now(debuggee);
    g_assert_cmpint(copy_of(memory, reader, "x")->state, ==, COPY_STALE);
    g_assert_true(memory->latest->is_stale && memory->latest->order == ACCESS_ORDER_RACE);
    debuggee_do(debuggee, see(reader, "Choice.x", 0));
    debuggee_do(debuggee, see(reader, "Choice.reference", 1));

    debuggee_go(debuggee, "Choice.java:23");
    g_autofree char *output = debuggee_console(debuggee, "out");
    g_assert_cmpstr(output, ==, "1 3 middle\n");
    memory = memory_now(debuggee);
    g_assert_cmpint(memory->latest->edge->kind, ==, ORDERING_END);
    g_assert_cmpstr(memory->latest->edge->to.call, ==, "join");

    debuggee_go(debuggee, "Choice.java:8");
    DEBUGGEE_ASSERT(debuggee, "classes.0.statics.first", "1");
    DEBUGGEE_ASSERT(debuggee, "classes.0.statics.second", "3");
    debuggee_do(debuggee, request_script());
    DEBUGGEE_ASSERT(debuggee, "entries.0.verb", "see");
    DEBUGGEE_ASSERT(debuggee, "entries.0.thread", "reader");
    DEBUGGEE_ASSERT(debuggee, "entries.0.variable", "Choice.x");
    DEBUGGEE_ASSERT(debuggee, "entries.0.age", "2");
}

/* The reader has used no variable yet, and main has used several. */
static void test_running_thread_comes_first(void)
{
    g_autoptr(Debuggee) debuggee = start(WORDS("--seed", "1", "Choice"));
    gint64 reader = debuggee_int(debuggee_go(debuggee, "Choice.java:6"), "thread");
    const MemoryReply *memory = memory_now(debuggee);
    g_assert_cmpint(LIST_WITH_ID(memory->threads, reader)->rank, ==, 0);
    debuggee_do(debuggee, QUERY_MEMORY(&(MemoryParams){.name = "main"}));
    memory = debuggee->reply;
    g_assert_cmpint(LIST_WITH_ID(memory->threads, reader)->rank, ==, 1);
}

/* Going back, the answers come from copies that the replay has left behind. */
static void test_same_going_back(void)
{
    g_autoptr(Debuggee) debuggee = start(WORDS("--seed", "1", "--memory", "weak", "Choice"));
    gint64 last = moment_of(debuggee_go(debuggee, "Choice.java:23")).step;
    gint64 steps[16];
    Message *forwards[G_N_ELEMENTS(steps)];
    for (gsize i = G_N_ELEMENTS(steps); i-- > 0;) {
        steps[i] = MAX(last + 1 - (1 << i), 0);
        debuggee_do(debuggee, request_go_to_step(steps[i], 0));
        forwards[i] = message_ref(memory_now(debuggee));
    }
    for (gsize i = 0; i < G_N_ELEMENTS(steps); i++) {
        debuggee_do(debuggee, request_go_to_step(steps[i], 0));
        g_assert_true(RECORDS_EQUAL(MemoryReply, memory_now(debuggee), forwards[i]));
        message_unref(forwards[i]);
    }
}

static void test_catch_up(void)
{
    g_autoptr(Debuggee) debuggee = start(WORDS("--seed", "1", "--memory", "weak", "Choice"));
    gint64 reader = debuggee_int(debuggee_go(debuggee, "Choice.java:6"), "thread");
    debuggee_do(debuggee, see(reader, "Choice.x", 3));
    debuggee_go(debuggee, "Choice.java:7");
    debuggee_do(debuggee, request_action(&(Action){ACTION_CATCH_UP, .thread = reader}));
    g_assert_cmpint(copy_of(memory_now(debuggee), reader, "x")->state, ==, COPY_SUPERSEDED);
    debuggee_go(debuggee, "end");
    g_autofree char *output = debuggee_console(debuggee, "out");
    g_assert_cmpstr(output, ==, "0 3 new\n");
    /* It orders nothing. */
    g_assert_cmpuint(races_up_to(debuggee, G_MAXINT64)->races.count, ==, 3);
}

/* The replay skips rounds of the loops, and its digests are compared with the run's. */
static void test_spinning(const void *mode)
{
    g_autoptr(Debuggee) debuggee =
        start(WORDS("--seed", "1", mode, "-XX:CheckpointSteps=300000", "Spin"));
    debuggee_go(debuggee, "end");
    g_autoptr(RacesReply) reply = message_ref(races_up_to(debuggee, G_MAXINT64));
    g_autoptr(CommandResult) unskipped = run(test_jdk(),
                                             WORDS("trace", "--events", "thread.race", "--seed",
                                                   "1", mode, "-XX:CheckpointSteps=300000"),
                                             WORDS("Spin"));
    g_assert_cmpuint(reply->races.count, ==, 2);
    FOR_EACH_ITEM(race, reply->races) {
        g_autofree char *step =
            g_strdup_printf("[{\"step\":%" G_GINT64_FORMAT ",", race->first.step);
        test_assert_contains(unskipped->out, step);
    }
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    for (const Jdk *const *jdk = test_jdks(); *jdk; jdk++) {
        g_autofree char *outcomes = g_strdup_printf("/jdk%d/outcomes", (*jdk)->release);
        g_autofree char *races = g_strdup_printf("/jdk%d/litmus-races", (*jdk)->release);
        g_autofree char *correct = g_strdup_printf("/jdk%d/synchronized", (*jdk)->release);
        if (*jdk == test_jdk() || test_is_full()) {
            g_test_add_data_func(outcomes, *jdk, test_outcomes);
            g_test_add_data_func(races, *jdk, test_litmus_races);
        }
        if (*jdk == test_jdk() || !jdk[1] || test_is_full())
            g_test_add_data_func(correct, *jdk, test_synchronized);
    }
    g_test_add_func("/races", test_races);
    g_test_add_func("/race-ahead", test_race_ahead);
    g_test_add_func("/trace", test_trace);
    g_test_add_func("/flag", test_flag);
    g_test_add_data_func("/spinning/interpreted", "-Xint", test_spinning);
    g_test_add_data_func("/spinning/compiled", "-Xmixed", test_spinning);
    g_test_add_func("/running-thread-comes-first", test_running_thread_comes_first);
    g_test_add_func("/same-going-back", test_same_going_back);
    g_test_add_func("/catch-up", test_catch_up);
    for (size_t i = 0; i < G_N_ELEMENTS(test_collectors); i++) {
        g_autofree char *path = g_strconcat("/choices/", test_collectors[i], NULL);
        g_test_add_data_func(path, test_collectors[i], test_choices);
        g_autofree char *unseen = g_strconcat("/unseen/", test_collectors[i], NULL);
        g_test_add_data_func(unseen, test_collectors[i], test_unseen);
    }
    return g_test_run();
}
