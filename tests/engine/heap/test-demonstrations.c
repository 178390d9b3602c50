/* The textbooks' experiments with the heap give the textbooks' results. */
#include "tests/support/collectors.h"
#include "tests/support/support.h"

#define READER_JAR "/usr/share/visualvm/visualvm/modules/org-graalvm-visualvm-lib-jfluid-heap.jar"

/* Eden has 8 MB, each survivor space 1 MB, and the old space 10 MB. */
#define BOOK                                                                       \
    "-verbose:gc -Xms20M -Xmx20M -Xmn10M -XX:+PrintGCDetails -XX:SurvivorRatio=8 " \
    "-XX:+UseSerialGC "

static char *classes;

static CommandResult *run_in(const char *folder, const char *options_and_program)
{
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_auto(GStrv) given = g_strsplit(options_and_program, " ", 0);
    g_strv_builder_add_many(builder, "run", "--seed", "1", "-cp", classes, NULL);
    g_strv_builder_addv(builder, (const char **)given);
    g_auto(GStrv) words = g_strv_builder_end(builder);
    return test_run_jvmscope(test_jdk(), (const char *const *)words,
                             &(TestSetting){.folder = folder});
}

static char *output_of(const char *options_and_program)
{
    g_autoptr(CommandResult) run = run_in(NULL, options_and_program);
    if (run->status != 0)
        g_error("%s failed:\n%s", options_and_program, run->err);
    return g_steal_pointer(&run->out);
}

static void assert_prints(const char *options_and_program, const char *const *parts)
{
    g_autofree char *output = output_of(options_and_program);
    for (; *parts; parts++)
        if (**parts == '!')
            g_assert_null(strstr(output, *parts + 1));
        else
            test_assert_contains(output, *parts);
}

static void assert_all_print(const char *options_and_program, const char *expected)
{
    for (size_t i = 0; i < G_N_ELEMENTS(test_collectors); i++) {
        g_autofree char *words =
            g_strdup_printf("--gc %s -XX:+VerifyHeap %s", test_collectors[i], options_and_program);
        g_autofree char *output = output_of(words);
        test_assert_same_text(output, expected);
    }
}

static void test_exhaustion_and_dump(void)
{
    g_autofree char *folder = test_scratch_folder();
    const char *words = "-Xms2m -Xmx2m -XX:+HeapDumpOnOutOfMemoryError -XX:HeapDumpPath=full.hprof "
                        "Demonstrations fill";
    g_autoptr(CommandResult) run = run_in(folder, words);
    g_assert_cmpint(run->status, ==, 1);
    test_assert_contains(run->err, "java.lang.OutOfMemoryError: Java heap space");
    test_assert_contains(run->out, "Dumping heap to full.hprof ...\nHeap dump file created [");
    g_autoptr(CommandResult) again = run_in(folder, words);
    test_assert_contains(again->out, "Unable to create full.hprof: File exists");

    if (!g_file_test(READER_JAR, G_FILE_TEST_EXISTS)) {
        g_test_skip("VisualVM is not installed, so the dump was not read");
        return;
    }
    g_autofree char *path = g_strconcat(classes, ":" READER_JAR, NULL);
    g_autoptr(CommandResult) read =
        test_run_java(test_jdk(), WORDS("-cp", path, "ReadDump", "full.hprof", "Demonstrations"),
                      &(TestSetting){.folder = folder});
    test_assert_contains(read->out, "many\nheld by java.lang.Object[]\n");
    g_assert_cmpint(read->status, ==, 0);
}

static void test_cycle_and_rescue(void)
{
    assert_all_print("Demonstrations cycle", "collected true\n");
    assert_all_print("Demonstrations rescue", "alive\ndead\n");
}

static void test_eden_and_pretenuring(void)
{
    assert_prints(BOOK "Demonstrations eden",
                  WORDS("[GC (Allocation Failure) [DefNew: 6144K->0K(9216K), ",
                        " secs] 6144K->6144K(19456K), ", "!Full GC", "!GC(0)",
                        "eden space 8192K,  50% used", "the space 10240K,  60% used"));
    assert_prints(BOOK "-XX:PretenureSizeThreshold=3145728 Demonstrations large",
                  WORDS("![GC", "eden space 8192K,   0% used", "the space 10240K,  40% used"));
}

static void test_ageing(void)
{
    assert_prints(BOOK "-Xlog:gc+heap -XX:MaxTenuringThreshold=1 Demonstrations age",
                  WORDS("GC(1) Tenured: 4096K(10240K)->4352K(10240K)", "from space 1024K,   0%"));
    assert_prints(BOOK "-XX:MaxTenuringThreshold=15 -XX:+PrintTenuringDistribution "
                       "Demonstrations age",
                  WORDS("\n- age   2:", "from space 1024K,  25% used"));
    assert_prints(BOOK "-XX:+PrintTenuringDistribution Demonstrations crowd",
                  WORDS("[DefNew\nDesired survivor size 524288 bytes, new threshold 1 (max 15)",
                        "from space 1024K,   0% used"));
    assert_prints(BOOK "-XX:TargetSurvivorRatio=90 Demonstrations crowd",
                  WORDS("from space 1024K,  50% used"));
}

static void test_soft_references(void)
{
    assert_all_print("-Xmx20m Demonstrations soft", "first false, last true\n");
    assert_prints("-Xmx40m Demonstrations soft", WORDS("first true, last true"));
}

static void test_saw_tooth(void)
{
    assert_prints("-Xms100m -Xmx100m -XX:+UseSerialGC -Xlog:gc* Demonstrations saw-tooth",
                  WORDS("(27328K)->0K(27328K)", "GC(0) Tenured: 0K(68288K)->2", "GC(1) Pause Young",
                        "!GC(2)"));
}

static void test_slot_reuse(void)
{
    assert_prints("-verbose:gc Demonstrations slot", WORDS("(System.gc()) 64M->64M"));
    assert_prints("-verbose:gc Demonstrations slot-reused", WORDS("(System.gc()) 64M->0M"));
}

static void test_fragmentation(void)
{
    assert_prints("--gc mark-sweep -Xmx64k Fragments", WORDS("does not fit"));
    assert_prints("--gc mark-compact -Xmx64k Fragments", WORDS("fits"));
}

static void test_classroom_heap(void)
{
    g_autoptr(CommandResult) real =
        test_run_java(test_jdk(), WORDS("-cp", classes, "Classroom"), NULL);
    assert_all_print("-Xmx16k Classroom", real->out);
}

static void test_refusals(void)
{
    static const char *const cases[][2] = {
        {"-XX:+UseShenandoahGC", "--gc zgc"},
        {"-XX:+UseEpsilonGC", "--gc mark-sweep"},
        {"-XX:+UseG1GC -XX:G1NewSizePercent=70", "must not be larger"},
        {"-XX:+UseG1GC -XX:+UseSerialGC", "choose one"},
        {"-Xmx8k", "between 16k and 1t"},
        {"-Xms2m -Xmx1m", "larger than the maximum"},
        {"-Xmn2m -Xmx1m", "smaller than the heap"},
        {"-XX:MaxTenuringThreshold=16", "between 0 and 15"},
        {"-XX:SurvivorRatio=0", "between 1 and"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *words = g_strconcat(cases[i][0], " Fragments", NULL);
        g_autoptr(CommandResult) run = run_in(NULL, words);
        g_assert_cmpint(run->status, !=, 0);
        test_assert_contains(run->err, cases[i][1]);
    }
    g_autoptr(CommandResult) run = run_in(NULL, "--gc copying -Xmn1m Fragments");
    test_assert_contains(run->err, "-Xmn1m has no effect on the copying collector");
}

static void test_metaspace_dump(void)
{
    g_autofree char *folder = test_scratch_folder();
    g_autoptr(CommandResult) run =
        run_in(folder, "-XX:MaxMetaspaceSize=1m -XX:HeapDumpPath=m.hprof "
                       "-XX:+HeapDumpOnOutOfMemoryError FillMetaspace");
    test_assert_contains(run->out, "java.lang.OutOfMemoryError: Metaspace\n"
                                   "Dumping heap to m.hprof ...\nHeap dump file created [");
    g_autoptr(CommandResult) mode =
        test_run(WORDS("stat", "-c", "%a", "m.hprof"), &(TestSetting){.folder = folder});
    g_assert_cmpstr(mode->out, ==, "600\n");
}

static void test_log_file(void)
{
    g_autofree char *folder = test_scratch_folder();
    g_autoptr(CommandResult) run = run_in(folder, "-Xlog:gc:file=gc.log Demonstrations cycle");
    g_autofree char *log = test_read(folder, "gc.log");
    g_assert_cmpstr(run->out, ==, "collected true\n");
    test_assert_contains(log, "[info][gc] GC(0) Pause Full (System.gc())");
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    classes = test_compile(test_jdk(), "tests/engine/heap/programs", NULL);
    g_test_add_func("/heap/exhaustion-and-dump", test_exhaustion_and_dump);
    g_test_add_func("/heap/cycle-and-rescue", test_cycle_and_rescue);
    g_test_add_func("/heap/eden-and-pretenuring", test_eden_and_pretenuring);
    g_test_add_func("/heap/ageing", test_ageing);
    g_test_add_func("/heap/soft-references", test_soft_references);
    g_test_add_func("/heap/saw-tooth", test_saw_tooth);
    g_test_add_func("/heap/slot-reuse", test_slot_reuse);
    g_test_add_func("/heap/fragmentation", test_fragmentation);
    g_test_add_func("/heap/classroom-heap", test_classroom_heap);
    g_test_add_func("/heap/refusals", test_refusals);
    g_test_add_func("/heap/metaspace-dump", test_metaspace_dump);
    g_test_add_func("/heap/log-file", test_log_file);
    return g_test_run();
}
