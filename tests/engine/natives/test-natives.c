/* The programs under programs/ print what the machine's own natives give and throw. Each must print
 * the same as on `java`, on every JDK, and also while the collector moves things under it. */
#include "tests/support/support.h"

static const char *const probes[] = {"Classes",  "Reflection", "Handles", "Stacks",
                                     "Nulls",    "Threads",    "Loaders", "Overflows",
                                     "Stopping", "Intrinsics", "Images",  "Beans"};

typedef struct {
    const Jdk *jdk;
    const char *name;
} Trial;

static char *compiled_programs(void)
{
    return test_compile(test_jdk(), "tests/engine/natives/programs", NULL);
}

static void test_probe(gconstpointer data)
{
    const Trial *trial = data;
    g_autofree char *classes = compiled_programs();
    test_assert_like_java(trial->jdk, WORDS("-cp", classes, trial->name), NULL);
}

static void test_probe_under_stress(gconstpointer data)
{
    const Trial *trial = data;
    g_autofree char *classes = compiled_programs();
    g_autoptr(CommandResult) java =
        test_run_java(trial->jdk, WORDS("-cp", classes, trial->name), NULL);
    const char *interval = test_is_full() ? "-XX:StressGCInterval=7" : "-XX:StressGCInterval=499";
    g_autoptr(CommandResult) ours = test_run_jvmscope(
        trial->jdk,
        WORDS("run", "--gc", "copying", "-XX:+StressGC", interval, "-cp", classes, trial->name),
        NULL);
    test_assert_same_text(ours->out, java->out);
}

/* Both streams and the status. `line` is split at spaces. */
static void assert_runs_like_java(const Jdk *jdk, const char *folder, const char *line)
{
    g_autofree char *command = g_strconcat("run ", line, NULL);
    g_auto(GStrv) words = g_strsplit(command, " ", -1);
    TestSetting setting = {.folder = folder};
    g_autoptr(CommandResult) ours = test_run_jvmscope(jdk, (const char *const *)words, &setting);
    g_autoptr(CommandResult) java = test_run_java(jdk, (const char *const *)words + 1, &setting);
    test_assert_same_text(ours->out, java->out);
    test_assert_same_text(ours->err, java->err);
    g_assert_cmpint(ours->status, ==, java->status);
}

static void test_launcher(gconstpointer jdk)
{
    static const char *const lines[] = {
        "-Dcolour=red -Dempty -Dcolour=a=b -ea -da:Launch$Inner Launch one 二",
        "-ea:... -ea:java.sql... -da:java... --add-opens java.base/java.util=ALL-UNNAMED Launch",
        "-esa -ea:Launch Launch",
        "--add-modules no.such Launch",
        "ReflectsFirst",
        "FailingHandler",
        "Missing",
        "-jar missing.jar",
        "-jar Launch.class",
        "WithoutMain",
        "FailingStart",
        "NotStatic",
        "NoArguments",
    };
    g_autofree char *classes = compiled_programs();
    for (size_t i = 0; i < G_N_ELEMENTS(lines); i++)
        assert_runs_like_java(jdk, classes, lines[i]);
}

/* java is no oracle here: it keeps the promises with other results. */
static void test_math_promises(gconstpointer jdk)
{
    g_autofree char *classes = compiled_programs();
    const char *stride = test_is_full() ? "1" : "7";
    for (const char *const *mode = WORDS("-Xint", "-Xmixed"); *mode; mode++) {
        g_autoptr(CommandResult) run = test_run_jvmscope(
            jdk, WORDS("run", *mode, "-cp", classes, "MathPromises", stride), NULL);
        test_assert_same_text(run->out, "done\n");
    }
}

static void test_nulls_without_debug_information(void)
{
    g_autofree char *classes =
        test_compile(test_jdk(), "tests/engine/natives/programs", WORDS("-g:none"));
    test_assert_like_java(test_jdk(), WORDS("-cp", classes, "Nulls"), NULL);
}

static void test_chinese_folder_in_c_locale(void)
{
    g_autofree char *classes = compiled_programs();
    g_autofree char *scratch = test_scratch_folder();
    g_autofree char *folder = g_build_filename(scratch, "作业", NULL);
    g_autofree char *engine = test_build_path("engine/jvmscope-engine");
    g_autoptr(CommandResult) copy = test_run(WORDS("cp", "-R", classes, folder), NULL);
    g_assert_cmpint(copy->status, ==, 0);
    g_autoptr(CommandResult) run = test_run(
        WORDS("env", "LC_ALL=C", engine, "--jdk", test_jdk()->home, "-cp", folder, "Launch", "二"),
        NULL);
    test_assert_contains(run->out, "[二]");
    g_assert_cmpint(run->status, ==, 0);
}

/* The library's caches belong in the system space, where they do not bury the program's objects. */
static void test_library_leaves_little(gconstpointer jdk)
{
    g_autofree char *classes = compiled_programs();
    g_autoptr(CommandResult) run =
        test_run_jvmscope(jdk, WORDS("run", "-cp", classes, "Leftovers"), NULL);
    g_assert_cmpint(run->status, ==, 0);
    g_assert_cmpint(atoi(run->out), >, 0);
    g_assert_cmpint(atoi(run->out), <, 8192);
}

static void test_modules_and_jars(gconstpointer jdk)
{
    g_autofree char *folder = test_scratch_folder();
    g_autofree char *sources = test_source_path("tests/engine/natives/modular");
    const char *script =
        "\"$0\"/bin/javac --module-version 1.2 -d app \"$1\"/*.java \"$1\"/greeting/*.java;"
        "mkdir lib; \"$0\"/bin/jar cfe lib/app.jar greeting.Main -C app .";
    g_autoptr(CommandResult) build = test_run(WORDS("sh", "-ec", script, test_jdk()->home, sources),
                                              &(TestSetting){.folder = folder});
    g_assert_cmpint(build->status, ==, 0);
    assert_runs_like_java(jdk, folder, "-p app -m greeting/greeting.Main");
    assert_runs_like_java(jdk, folder,
                          "-p lib --add-opens java.base/java.util=greeting -m greeting");
    assert_runs_like_java(jdk, folder, "-p lib -m absent");
    assert_runs_like_java(jdk, folder, "-jar lib/app.jar");
    assert_runs_like_java(jdk, folder, "-cp lib/* greeting.Main");
}

static void test_modern_features(gconstpointer data)
{
    const Jdk *jdk = data;
    g_autofree char *release = g_strdup_printf("%d", jdk->release);
    g_autofree char *classes = test_compile(jdk, "tests/engine/natives/modern",
                                            WORDS("--enable-preview", "-source", release));
    test_assert_like_java(jdk, WORDS("--enable-preview", "-cp", classes, "Modern"), NULL);
}

static void test_newer_class(void)
{
    g_autofree char *classes = compiled_programs();
    g_autofree char *original = g_build_filename(classes, "WithoutMain.class", NULL);
    g_autofree char *folder = test_scratch_folder();
    g_autofree char *copy = g_build_filename(folder, "WithoutMain.class", NULL);
    g_autofree char *bytes = NULL;
    gsize length = 0;
    g_assert_true(g_file_get_contents(original, &bytes, &length, NULL));
    int release = test_jdk()->release + 1;
    bytes[7] = (char)(release + 44); /* the major version */
    g_assert_true(g_file_set_contents(copy, bytes, (gssize)length, NULL));

    g_autoptr(CommandResult) run =
        test_run_jvmscope(test_jdk(), WORDS("run", "-cp", folder, "WithoutMain"), NULL);
    g_autofree char *advice = g_strdup_printf("compiled for Java %d: %s", release,
                                              release < 25 ? "choose JDK" : "no supported JDK");
    test_assert_contains(run->err, "UnsupportedClassVersionError");
    test_assert_contains(run->err, advice);
    g_assert_cmpint(run->status, ==, 1);
}

static void add_trial(const Jdk *jdk, const char *name, const char *suffix, GTestDataFunc test)
{
    g_autofree char *path = g_strdup_printf("/natives/jdk%d/%s%s", jdk->release, name, suffix);
    g_test_add_data_func_full(path, g_memdup2(&(Trial){jdk, name}, sizeof(Trial)), test, g_free);
}

static void add_for_jdk(const Jdk *jdk, const char *name, GTestDataFunc test)
{
    g_autofree char *path = g_strdup_printf("/natives/jdk%d/%s", jdk->release, name);
    g_test_add_data_func(path, jdk, test);
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    for (const Jdk *const *jdk = test_jdks(); *jdk; jdk++) {
        for (size_t i = 0; i < G_N_ELEMENTS(probes); i++) {
            add_trial(*jdk, probes[i], "", test_probe);
            if (*jdk == test_jdk() || test_is_full())
                add_trial(*jdk, probes[i], "-under-stress", test_probe_under_stress);
        }
        add_for_jdk(*jdk, "launcher", test_launcher);
        if (*jdk == test_jdk() || test_is_full()) {
            add_for_jdk(*jdk, "modules-and-jars", test_modules_and_jars);
            add_for_jdk(*jdk, "math-promises", test_math_promises);
        }
        add_for_jdk(*jdk, "leftovers", test_library_leaves_little);
        if ((*jdk)->release >= 21)
            add_for_jdk(*jdk, "modern", test_modern_features);
    }
    g_test_add_func("/natives/newer-class", test_newer_class);
    g_test_add_func("/natives/nulls-unnamed", test_nulls_without_debug_information);
    g_test_add_func("/natives/chinese-folder", test_chinese_folder_in_c_locale);
    return g_test_run();
}
