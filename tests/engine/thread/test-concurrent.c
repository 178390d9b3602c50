/* What the Threads page is told of java.util.concurrent, whose insides differ in each release. */
#include "engine/protocol/schema/threads.h"
#include "tests/support/revisit.h"

static char *classes;

static void assert_objects(Debuggee *debuggee)
{
    static const char *const facts[][2] = {
        {"pools.0.name", "pool"},
        {"pools.0.size", "2"},
        {"pools.0.workers.0.task.label", "Job(1)"},
        {"pools.0.workers.1.task.label", "Job(4)"},
        {"pools.0.queue.capacity", "2"},
        {"pools.0.queue.items.0.label", "Job(2)"},
        {"pools.0.queue.items.1.label", "Job(3)"},
        {"pools.0.rejected", "2"},
        {"pools.1.name", "single"},
        {"pools.1.state", "running"},
        {"pools.1.completed", "1"},
        {"pools.1.workers.0.task", NULL},
        {"pools.1.queue.capacity", NULL},
        {"pools.1.queue.consumers.names.0", "pool-2-thread-1"},
        {"queues.0.name", "full"},
        {"queues.0.items.0.label", "\"first\""},
        {"queues.0.producers.names.0", "producer"},
        {"queues.1.capacity", "0"},
        {"queues.1.consumers.names.0", "consumer"},
        {"queues.2", NULL},
        {"synchronizers.0.kind", "latch"},
        {"synchronizers.0.queue_length", "2"},
        {"synchronizers.1.fair", "true"},
        {"synchronizers.1.state", "2"},
        {"synchronizers.1.owner", "main"},
        {"synchronizers.1.queue.0.thread", "early"},
        {"synchronizers.1.queue.1.thread", "late"},
        {"synchronizers.1.conditions.0.name", "accounts[0].funded"},
        {"synchronizers.1.conditions.0.waiting.names.0", "debtor"},
        {"synchronizers.2.readers", "2"},
        {"synchronizers.2.holds", "0"},
        {"synchronizers.2.queue.0.thread", "writer"},
        {"synchronizers.3.state", "1"},
        {"synchronizers.3.queue.0.shared", "true"},
        {"synchronizers.4.state", "2"},
        {"synchronizers.4.conditions.0.waiting.names.0", "punctual"},
        {"synchronizers.5", NULL},
        {"atomics.0.value", "5"},
        {"atomics.0.failures", "30000"},
        {"atomics.1.stamp", "7"},
        {"atomics.2", NULL},
    };
    debuggee_do(debuggee, QUERY_THREADS(&(ThreadsParams){.with_concurrent = true}));
    for (size_t i = 0; i < G_N_ELEMENTS(facts); i++) {
        g_autofree char *path = g_strconcat("concurrent.", facts[i][0], NULL);
        g_autoptr(GVariant) found = debuggee_find(debuggee->state, path);
        g_autofree char *text = found ? debuggee_text(debuggee->state, path) : NULL;
        if (g_strcmp0(text, facts[i][1]) != 0)
            g_error("%s is %s, not %s", path, text ?: "absent", facts[i][1] ?: "absent");
    }
}

static void test_objects(gconstpointer jdk)
{
    g_autoptr(Debuggee) debuggee = debuggee_start(
        classes, WORDS("--jdk", ((const Jdk *)jdk)->home, "--seed", "1", "Workshop"));
    debuggee_go(debuggee, "pool.grow#2");
    DEBUGGEE_ASSERT(debuggee, "event.cause", "queue full");
    debuggee_go(debuggee, "pool.reject");
    DEBUGGEE_ASSERT(debuggee, "event.name", "DiscardPolicy");

    g_autoptr(GString) reasons = g_string_new(NULL);
    for (const char *const *name =
             WORDS("producer", "consumer", "debtor", "early", "greedy", "punctual");
         *name; name++) {
        g_autofree char *moment = g_strdup_printf("thread.state[%s]", *name);
        g_autofree char *reason = debuggee_text(debuggee_go(debuggee, moment), "event.reason");
        g_string_append_printf(reasons, "%s ", reason);
    }
    g_assert_cmpstr(reasons->str, ==, "put take signal lock permit barrier ");

    debuggee_do(debuggee, request_move_to_event("atomic.fail", MOVE_FORWARD));
    DEBUGGEE_ASSERT(debuggee, "event.attempt.expected", "4");
    DEBUGGEE_ASSERT(debuggee, "event.attempt.found", "5");
    debuggee_go(debuggee, "atomic.set[Workshop$Account]");
    DEBUGGEE_ASSERT(debuggee, "event.attempt.field", "balance");
    DEBUGGEE_ASSERT(debuggee, "event.attempt.update", "1099511627776");

    debuggee_go(debuggee, "Workshop.ready@0");
    assert_objects(debuggee);
}

/* The library's objects are read in the middle of their constructors and of every change. */
static void test_any_moment(void)
{
    g_autoptr(Debuggee) debuggee =
        debuggee_start(classes, WORDS("--seed", "2", "-Xmn64k", "Workshop"));
    gint64 first = debuggee_int(debuggee_go(debuggee, "Workshop.main@0"), "step");
    gint64 last = debuggee_int(
        debuggee_go(debuggee, "atomic.fail[java.util.concurrent.atomic.AtomicInteger]#100"),
        "step");
    int count = test_is_full() ? 5000 : 150;
    for (int i = 0; i < count; i++) {
        g_autofree char *moment =
            g_strdup_printf("%" G_GINT64_FORMAT, first + (last - first) * i / count);
        debuggee_go(debuggee, moment);
        debuggee_do(debuggee,
                    QUERY_THREADS(&(ThreadsParams){.with_concurrent = true, .with_header = true}));
        g_assert_cmpint(debuggee_int(debuggee->state, "concurrent.omitted"), ==, 0);
    }
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    classes = test_compile(test_jdk(), "tests/engine/thread/programs", NULL);
    test_add_for_each_jdk("/concurrent/objects", test_objects);
    g_test_add_func("/concurrent/any-moment", test_any_moment);
    return g_test_run();
}
