/* The mark word and the states of a lock, as programs read them and as the pages are told. */
#include "engine/model/mark_word.h"
#include "engine/protocol/schema/threads.h"
#include "tests/support/revisit.h"

static char *classes;

static void test_hash_keeps_serial(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int i = 0; i < 100000; i++) {
        uint64_t serial = ((uint64_t)g_rand_int(random) << 32 | g_rand_int(random)) & MAX_SERIAL;
        MarkWord plain = mark_aged(mark_with_own_array(mark_of_new_object(serial), true));
        MarkWord header = mark_hashed(plain, i & 1);
        MarkWord locked = mark_aged(mark_displaced_to(&header, MARK_LIGHTWEIGHT));
        g_assert_cmpuint(mark_without_spare_bits(plain), ==, 1 << MARK_AGE_SHIFT | MARK_UNLOCKED);
        g_assert_cmpuint(mark_serial(locked), ==, serial);
        g_assert_cmpuint(mark_age(locked), ==, 2);
        g_assert_true(mark_is_own_array(locked));
        g_assert_cmpint(mark_hash(locked), !=, mark_hash(mark_hashed(plain, !(i & 1))));
    }
}

static void test_like_java(void)
{
    g_autoptr(CommandResult) java =
        test_run_java(test_jdk(), WORDS("-cp", classes, "Headers"), NULL);
    test_assert_contains(java->out, "contended: fat");
    for (const char *const *tier = WORDS("-Xint", "-Xcomp"); *tier; tier++) {
        g_autoptr(CommandResult) ours =
            test_run_jvmscope(test_jdk(), WORDS("run", *tier, "-cp", classes, "Headers"), NULL);
        test_assert_same_text(ours->out, java->out);
    }
}

static void test_inlined_records(void)
{
    g_autoptr(CommandResult) java =
        test_run_java(test_jdk(), WORDS("-cp", classes, "Inlined", "30000"), NULL);
    g_autoptr(CommandResult) ours =
        test_run_jvmscope(test_jdk(), WORDS("run", "-cp", classes, "Inlined", "30000"), NULL);
    test_assert_contains(java->out, " 90000\n");
    test_assert_same_text(ours->out, java->out);
}

/* Locked objects move, and monitors are deflated, while threads hold and await them. */
static void test_collector(gconstpointer name)
{
    g_autoptr(CommandResult) run =
        test_run_jvmscope(test_jdk(),
                          WORDS("run", "--seed", "1", "--gc", name, "-Xmx2m", "-XX:+VerifyHeap",
                                "-cp", classes, "Turnstiles"),
                          NULL);
    g_assert_cmpstr(run->out, ==, "8000 0\n");
}

static void test_virtual_threads(void)
{
    for (const Jdk *const *jdk = test_jdks(); *jdk; jdk++)
        if ((*jdk)->release >= 21)
            test_assert_like_java(*jdk, WORDS("-cp", classes, "Turnstiles", "virtual"), NULL);
}

static void test_native_locks(void)
{
    g_autofree char *option =
        test_compile_library(test_jdk(), "tests/engine/thread/programs/nativelocks.c");
    g_autoptr(CommandResult) run =
        test_run_jvmscope(test_jdk(), WORDS("run", option, "-cp", classes, "NativeLocks"), NULL);
    g_assert_cmpstr(run->out, ==, "true false released at its end\n");
}

static void test_no_limit(void)
{
    g_autoptr(CommandResult) run =
        test_run_jvmscope(test_jdk(), WORDS("run", "-Xss100m", "-cp", classes, "ManyLocks"), NULL);
    g_assert_cmpstr(run->out, ==, "1080004\n");
    g_assert_cmpint(run->status, ==, 0);
}

static void go_to_header(Debuggee *debuggee, const char *moment, gint64 object)
{
    debuggee_go(debuggee, moment);
    debuggee_do(debuggee, QUERY_THREADS(&(ThreadsParams){.with_header = true, .object = object}));
}

static void test_upgrade(void)
{
    g_autoptr(Debuggee) debuggee =
        debuggee_start(classes, WORDS("--seed", "1", "-Xmx1m", "-Xmn256k", "Upgrade"));
    gint64 door = debuggee_int(debuggee_go(debuggee, "lock.enter[Upgrade$Door]"), "event.object");
    DEBUGGEE_ASSERT(debuggee, "event.cause", "lightweight");
    go_to_header(debuggee, "Upgrade.entered@0", 0);
    DEBUGGEE_ASSERT(debuggee, "header.lock", "lightweight");
    DEBUGGEE_ASSERT(debuggee, "header.header", "1");
    DEBUGGEE_ASSERT(debuggee, "header.entries", "2");
    DEBUGGEE_ASSERT(debuggee, "header.frames.0.method", "main");
    DEBUGGEE_ASSERT(debuggee, "header.frames.1.method", "inner");
    DEBUGGEE_ASSERT(debuggee, "locks.0.lightweight", "true");

    /* It moves and ages while it is locked. */
    go_to_header(debuggee, "gc.move[Upgrade$Door]", door);
    DEBUGGEE_ASSERT(debuggee, "header.lock", "moving");
    g_assert_cmpint(debuggee_int(debuggee->state, "header.word"), ==,
                    debuggee_int(debuggee->state, "header.reference.address") | MARK_FORWARDED);
    go_to_header(debuggee, "Upgrade.collected@0", door);
    DEBUGGEE_ASSERT(debuggee, "header.lock", "lightweight");
    gint64 age = debuggee_int(debuggee->state, "header.age");
    g_assert_cmpint(age, >, 0);

    go_to_header(debuggee, "lock.inflate[Upgrade$Door]", 0);
    DEBUGGEE_ASSERT(debuggee, "header.monitor.cause", "contention");
    DEBUGGEE_ASSERT(debuggee, "header.owner", "main");
    go_to_header(debuggee, "object.hash[Upgrade$Door]", 0);
    DEBUGGEE_ASSERT(debuggee, "header.monitor.entering.names.0", "rival");
    gint64 hash = debuggee_int(debuggee->state, "header.hash");

    go_to_header(debuggee, "lock.deflate[Upgrade$Door]", door);
    g_assert_cmpint(debuggee_int(debuggee->state, "header.word"), ==,
                    hash << MARK_HASH_SHIFT | age << MARK_AGE_SHIFT | MARK_UNLOCKED);
}

/* Ops and machine code number their events without raising them. A switch of threads that follows
 * in the same bytecode must get the number that it has when somebody listens. */
static void test_numbering(gconstpointer tier)
{
    const char *const *words =
        WORDS("--seed", "1", tier, "-XX:CompileThreshold=200", "Inlined", "9000");
    g_autoptr(Debuggee) fast = debuggee_start(classes, words);
    g_autoptr(Debuggee) heard = debuggee_start(classes, words);
    debuggee_set_breakpoints(heard, "[<{'event': <'lock,object,atomic'>, 'about': <'Nothing'>}>]");
    int after_lock = 0;
    for (int i = 0; i < 150; i++) {
        debuggee_do(fast, request_move_to_event("thread.switch", MOVE_FORWARD));
        debuggee_do(heard, request_move_to_event("thread.switch", MOVE_FORWARD));
        g_assert_cmpint(debuggee_int(fast->state, "step"), ==, debuggee_int(heard->state, "step"));
        DEBUGGEE_ASSERT(fast, "event.kind", "thread.switch");
        gint64 number = debuggee_int(fast->state, "substep");
        g_assert_cmpint(number, ==, debuggee_int(heard->state, "substep"));
        after_lock += i > 10 && number > 1; /* the first few follow Thread.start() */
    }
    g_assert_cmpint(after_lock, >, 0);
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    classes = test_compile(test_jdk(), "tests/engine/thread/programs", NULL);
    g_test_add_func("/headers/hash-keeps-serial", test_hash_keeps_serial);
    g_test_add_func("/headers/like-java", test_like_java);
    test_add_for_each_collector("/headers/collector", test_collector);
    g_test_add_func("/headers/inlined-records", test_inlined_records);
    g_test_add_func("/headers/virtual-threads", test_virtual_threads);
    g_test_add_func("/headers/native-locks", test_native_locks);
    g_test_add_func("/headers/no-limit", test_no_limit);
    g_test_add_func("/headers/upgrade", test_upgrade);
    g_test_add_data_func("/headers/numbering/interpreted", "-Xint", test_numbering);
    g_test_add_data_func("/headers/numbering/compiled", "-Xmixed", test_numbering);
    return g_test_run();
}
