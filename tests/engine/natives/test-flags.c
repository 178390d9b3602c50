/* Flags are accepted, refused and printed as docs/flags.md says, with each JDK's own list as the
 * oracle. */
#include "engine/protocol/flag_table.h"
#include "tests/support/collectors.h"
#include "tests/support/support.h"

static char *classes, *effects;

static CommandResult *run(const char *options)
{
    g_autofree char *line = g_strdup_printf("run %s -cp", options);
    g_auto(GStrv) split = g_strsplit(line, " ", 0);
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_addv(builder, (const char **)split);
    g_strv_builder_add_many(builder, classes, "Sizes", NULL);
    g_auto(GStrv) words = g_strv_builder_end(builder);
    return test_run_jvmscope(test_jdk(), (const char *const *)words, NULL);
}

/* Each line of PrintFlagsFinal, as its type, name and value. */
static GMatchInfo *listed_flags(const char *table)
{
    g_autoptr(GRegex) line =
        g_regex_new("^ *(\\w+) (\\w+) += (\\S*) .*\\{[a-z, ]+\\}$", G_REGEX_MULTILINE, 0, NULL);
    GMatchInfo *match = NULL;
    g_assert_true(g_regex_match(line, table, 0, &match));
    return match;
}

static char *as_setting(const GMatchInfo *match)
{
    g_auto(GStrv) parts = g_match_info_fetch_all(match);
    if (g_str_equal(parts[1], "bool"))
        return g_strconcat(g_str_equal(parts[3], "true") ? "+" : "-", parts[2], NULL);
    return g_strconcat(parts[2], "=", parts[3], NULL);
}

/* How many flags each release had when hotspot_flags.def was last made to hold them all. */
static int count_when_listed(int release)
{
    static const int counts[] = {[17] = 899, [21] = 901, [25] = 933};
    return release < (int)G_N_ELEMENTS(counts) && counts[release] ? counts[release] : G_MAXINT;
}

/* One run is given every flag of the JDK, with the value that it has there. A name that we do not
 * know is an update's addition if we still know as many as were listed, and otherwise our mistake.
 */
static void test_each_jdks_own(gconstpointer data)
{
    const Jdk *jdk = data;
    g_autoptr(CommandResult) javas =
        test_run_java(jdk,
                      WORDS("-XX:+UnlockDiagnosticVMOptions", "-XX:+UnlockExperimentalVMOptions",
                            "-XX:+UseSerialGC", "-Xmx64m", "-XX:+PrintFlagsFinal", "-version"),
                      NULL);
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add(builder, "run");
    g_autoptr(GString) unknown = g_string_new(NULL);
    g_autoptr(GMatchInfo) match = listed_flags(javas->out);
    int known = 0;
    for (; g_match_info_matches(match); g_match_info_next(match, NULL)) {
        g_autofree char *text = as_setting(match), *type = g_match_info_fetch(match, 1);
        FlagSetting setting = flag_parse(text);
        if (setting.verdict == SETTING_UNKNOWN) {
            g_string_append_printf(unknown, "%s %s\n", type, text);
            continue;
        }
        known++;
        if (setting.verdict == SETTING_REFUSED)
            continue;
        if (setting.verdict != SETTING_VALID && setting.verdict != SETTING_FOREIGN)
            g_error("-XX:%s is not accepted", text);
        if (setting.flag)
            g_assert_cmpint(setting.kind, ==, flag_kind(&(Flag){.type = type}));
        g_autofree char *option = g_strconcat("-XX:", text, NULL);
        g_strv_builder_add(builder, option);
    }
    g_assert_cmpint(known, >, 800);
    if (known < count_when_listed(jdk->release))
        g_assert_cmpstr(unknown->str, ==, "");
    else if (unknown->len)
        g_test_message("hotspot_flags.def lacks what this update has added:\n%s", unknown->str);

    g_strv_builder_add_many(builder, "-cp", classes, "Sizes", NULL);
    g_auto(GStrv) words = g_strv_builder_end(builder);
    g_autoptr(CommandResult) ours = test_run_jvmscope(jdk, (const char *const *)words, NULL);
    g_assert_cmpint(ours->status, ==, 0);
    test_assert_contains(ours->out, "processors 4");
    test_assert_contains(ours->err, "jvmscope: -XX:-UseNUMA has no effect here\n");
}

static void test_defaults_are_valid(void)
{
    for (FlagId id = 0; id < FLAG_COUNT; id++) {
        const Flag *flag = &flag_table[id];
        g_assert_true(flag_find(flag->name) == flag);
        if (flag_kind(flag) == FLAG_BOOLEAN && !flag->is_refused)
            g_assert_true(g_strv_contains(WORDS("true", "false"), flag->initial));
        if (flag_kind(flag) == FLAG_BOOLEAN || !g_ascii_isdigit(*flag->initial))
            continue;
        g_autofree char *text = g_strconcat(flag->name, "=", flag->initial, NULL);
        g_assert_cmpint(flag_parse(text).verdict, ==, SETTING_VALID);
    }
}

static bool sizes_heap(const char *option)
{
    g_autoptr(GPtrArray) options = g_ptr_array_new();
    g_ptr_array_add(options, (char *)option);
    return flags_size_heap(options);
}

static void test_heap_sizes(void)
{
    for (const char *const *option = WORDS("-Xmx2g", "-Xms2g", "-Xmn1m", "-XX:InitialHeapSize=2g",
                                           "-XX:MaxRAMPercentage=50", "-XX:InitialRAMPercentage=9");
         *option; option++)
        g_assert_true(sizes_heap(*option));
    for (const char *const *option = WORDS("-Xss1m", "-Xmixed", "-XX:NewRatio=3", "-Dx=-Xmx1m");
         *option; option++)
        g_assert_false(sizes_heap(*option));
}

/* A flag that is read too late, or never, would be said to have no effect under every collector. */
static void test_each_is_read(void)
{
    g_autoptr(GPtrArray) unread = g_ptr_array_new_with_free_func(g_free);
    for (FlagId id = 0; id < FLAG_COUNT; id++) {
        const Flag *flag = &flag_table[id];
        const char *value = g_ascii_isdigit(*flag->initial) ? flag->initial : "0";
        /* The first needs a session, and the second cannot be 0. */
        if (id == FLAG_CheckpointSteps || id == FLAG_MaxHeapSize || flag->is_refused)
            continue;
        g_ptr_array_add(
            unread, flag_kind(flag) == FLAG_BOOLEAN
                        ? g_strconcat(*flag->initial == 't' ? "-XX:+" : "-XX:-", flag->name, NULL)
                        : g_strconcat("-XX:", flag->name, "=", value, NULL));
    }
    for (size_t i = 0; i < G_N_ELEMENTS(test_collectors); i++) {
        g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
        g_strv_builder_add_many(builder, "run", "--gc", test_collectors[i], "-XX:+UseTLAB", NULL);
        for (guint j = 0; j < unread->len; j++)
            g_strv_builder_add(builder, unread->pdata[j]);
        g_strv_builder_add(builder, "-version");
        g_auto(GStrv) words = g_strv_builder_end(builder);
        g_autoptr(CommandResult) result =
            test_run_jvmscope(test_jdk(), (const char *const *)words, NULL);
        test_assert_contains(result->err, "jvmscope 64-Bit VM");
        for (guint j = unread->len; j-- > 0;) {
            g_autofree char *note = g_strconcat(unread->pdata[j], " has no effect on the ", NULL);
            if (!strstr(result->err, note))
                g_ptr_array_remove_index(unread, j);
        }
    }
    if (unread->len > 0)
        g_error("no collector reads %s", (char *)unread->pdata[0]);
}

static void test_nearest(void)
{
    static const char *const cases[][2] = {
        {"-XX:+PrintGCDetail", "-XX:+PrintGCDetails"},
        {"-XX:SurviorRatio=8", "-XX:SurvivorRatio=8"},
        {"-XX:+useserialgc", "-XX:+UseSerialGC"},
        {"-XX:-DoEscapeAnalyse", "-XX:-DoEscapeAnalysis"},
        {"-XX:PrintGCDetails", "-XX:+PrintGCDetails"},
        {"-XX:UseNUMA=false", "-XX:-UseNUMA"},
        {"-XX:+NewRatio=3", "-XX:NewRatio=3"},
        {"-XX:MaxMetaspaceSize:8m", "-XX:MaxMetaspaceSize=8m"},
        {"-XX+PrintGC", "-XX:+PrintGC"},
        {"-xx:+PrintGC", "-XX:+PrintGC"},
        {"-xmx20m", "-Xmx20m"},
        {"-Xinit", "-Xint"},
        {"-XX:+NothingLikeAnyOfThem", NULL},
        {"--colour", NULL},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *nearest = flag_nearest_option(cases[i][0]);
        g_assert_cmpstr(nearest, ==, cases[i][1]);
    }
}

static void test_refusals(void)
{
    static const char *const cases[][2] = {
        {"-XX:+PrintGCDetail", "-XX:+PrintGCDetail; the nearest is -XX:+PrintGCDetails"},
        {"-Xinit", "the nearest is -Xint"},
        {"-XX:NewRatio=two", "invalid number in the option -XX:NewRatio=two"},
        {"-XX:NUMAChunkResizeWeight=x", "invalid number"},
        {"-Xmx-1", "invalid number in the option -Xmx-1"},
        {"-XX:MaxTenuringThreshold=99", "MaxTenuringThreshold must lie between 0 and 15"},
        {"-XX:OnError=ls", "-XX:OnError=ls is not supported"},
        {"-XX:StartFlightRecording:filename=a", "is not supported"},
        {"-agentlib:jdwp", "agents are not supported: leave out -agentlib:jdwp"},
        {"-XX:+UseShenandoahGC", "-XX:+UseShenandoahGC selects a collector"},
        {"-XX:+UseSerialGC -XX:+UseG1GC", "select two collectors"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(CommandResult) result = run(cases[i][0]);
        test_assert_contains(result->err, cases[i][1]);
        g_assert_cmpstr(result->out, ==, "");
        g_assert_cmpint(result->status, ==, 1);
    }
}

static void test_one_line_each(void)
{
    g_autoptr(CommandResult) result =
        run("--gc copying -Xmn1m -noverify -XX:+UseNUMA -XX:-TieredCompilation -XX:MaxPermSize=9m "
            "-XX:+UseLargePages -XX:-UseLargePages -XX:+Typo -XX:+IgnoreUnrecognizedVMOptions "
            "-XX:CheckpointSteps=5k");
    test_assert_same_text(
        result->err,
        "jvmscope: -XX:+Typo is not recognized, and is ignored\n"
        "jvmscope: -Xmn1m has no effect on the copying collector\n"
        "jvmscope: -noverify has no effect: verification stays on, since the machine relies on it\n"
        "jvmscope: -XX:+UseNUMA has no effect here\n"
        "jvmscope: -XX:MaxPermSize=9m is taken as MaxMetaspaceSize, its name since Java 8\n"
        "jvmscope: -XX:CheckpointSteps=5k has no effect: this run is not recorded\n");
    g_assert_cmpint(result->status, ==, 0);
}

static void test_last_wins(void)
{
    static const char *const cases[][2] = {
        {"--gc mark-sweep -Xmx8m -XX:MaxHeapSize=4m -Xint -Xmixed", "heap 4194304 mixed mode"},
        {"--gc mark-sweep -XX:MaxHeapSize=4m -Xmx0x800000 -Xmixed -Xint",
         "heap 8388608 interpreted mode"},
        {"--gc mark-sweep -XX:MaxRAM=100m -XX:MaxRAMPercentage=12.0", "heap 12582912 "},
        {"-XX:+UseG1GC -XX:-UseG1GC -XX:+UseSerialGC -XX:ActiveProcessorCount=2", "processors 2"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(CommandResult) result = run(cases[i][0]);
        test_assert_contains(result->out, cases[i][1]);
        g_assert_cmpstr(result->err, ==, "");
    }
}

/* Where both machines are told the same, they print the same lines. */
static void test_printing(void)
{
#define TOLD "-Xms20m", "-Xmx20m", "-Xmn10m", "-XX:SurvivorRatio=6", "-XX:+UseSerialGC", "-Xss512k"
    const char *const *words =
        WORDS("run", TOLD, "-XX:+PrintFlagsFinal", "-XX:+PrintCommandLineFlags",
              "-XX:+PrintVMOptions", "-cp", classes, "Sizes");
    g_autoptr(CommandResult) ours = test_run_jvmscope(test_jdk(), words, NULL);
    g_autoptr(CommandResult) javas = test_run_java(test_jdk(), words + 1, NULL);
    static const char *const both[] = {
        ("\n   size_t MaxHeapSize                              = 20971520                        "
         "          {product} {command line}\n"),
        " SurvivorRatio                            = 6  ",
        " NewSize                                  = 10485760  ",
        " UseG1GC                                  = false  ",
        "-XX:InitialHeapSize=20971520 -XX:MaxHeapSize=20971520 -XX:MaxNewSize=10485760 ",
        " -XX:SurvivorRatio=6 ",
        " -XX:ThreadStackSize=512 ",
        "VM option 'SurvivorRatio=6'\n",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(both); i++) {
        test_assert_contains(javas->out, both[i]);
        test_assert_contains(ours->out, both[i]);
    }

    g_autoptr(CommandResult) chosen = run("--gc regions -Xmx16m -XX:+PrintCommandLineFlags");
    test_assert_contains(chosen->out, "-XX:G1HeapRegionSize=1048576 ");
    test_assert_contains(chosen->out, " -XX:+UseG1GC ");
    g_autoptr(CommandResult) initial = run("-XX:NewRatio=5 -XX:+PrintFlagsInitial");
    test_assert_contains(initial->out, " NewRatio                                 = 2 ");
    g_assert_null(strstr(initial->out, "processors"));
}

static void test_version(void)
{
    g_autoptr(CommandResult) result = test_run_jvmscope(
        test_jdk(), WORDS("run", "-Xmx20m", "-Xint", "-XX:+PrintCommandLineFlags", "-version"),
        NULL);
    test_assert_contains(result->out, "-XX:MaxHeapSize=20971520 ");
    test_assert_contains(result->err, "interpreted mode)\n");
    g_assert_cmpint(result->status, ==, 0);
}

/* Each flag changes what its part of Effects.java prints, and as it does under java. */
static void test_effects(void)
{
    static const char *const cases[][2] = {
        {"-XX:AutoBoxCacheMax=1000", "boxes"},
        {"-XX:MaxJavaStackTraceDepth=7", "trace"},
        {"-XX:MaxJavaStackTraceDepth=0", "trace"},
        {"-XX:-StackTraceInThrowable", "trace"},
        {"-Xnoclassgc", "unload"},
        {"-XX:+ExitOnOutOfMemoryError", "exhaust"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        const char *const *words = WORDS("run", cases[i][0], "-Xmx16m", "-XX:+UseSerialGC", "-cp",
                                         effects, "Effects", cases[i][1]);
        g_autoptr(CommandResult) ours = test_run_jvmscope(test_jdk(), words, NULL);
        g_autoptr(CommandResult) javas = test_run_java(test_jdk(), words + 1, NULL);
        g_autoptr(CommandResult) without = test_run_jvmscope(
            test_jdk(), WORDS("run", "-Xmx16m", "-cp", effects, "Effects", cases[i][1]), NULL);
        test_assert_same_text(ours->out, javas->out);
        g_assert_cmpint(ours->status, ==, javas->status);
        g_assert_cmpstr(ours->out, !=, without->out);
        g_assert_cmpstr(ours->err, ==, "");
    }
}

static void assert_effect(const char *flag, const char *part, const char *expected)
{
    g_autoptr(CommandResult) result =
        test_run_jvmscope(test_jdk(),
                          WORDS("run", "--gc", "parallel", "-Xms2m", "-Xmx2m", flag,
                                "-XX:+PrintInlining", "-cp", effects, "Effects", part),
                          NULL);
    test_assert_contains(result->out, expected);
}

static void test_own_effects(void)
{
    assert_effect("-XX:+UseGCOverheadLimit", "thrash", "GC overhead limit exceeded\n");
    assert_effect("-XX:-UseGCOverheadLimit", "thrash", "Java heap space\n");
    assert_effect("-XX:+PrintStringTableStatistics", "boxes", "\nNumber of literals      : ");
    assert_effect("-XX:CompileCommand=dontinline,*fects.mix", "inline", "disallowed by Compile");
    assert_effect("-XX:CompileCommand=exclude,Effects::mix", "inline",
                  "(44 bytes)   not compilable");
    assert_effect("-XX:CompileCommand=compileonly,Effects,main", "inline",
                  "(44 bytes)   not compilable");
    assert_effect("-XX:FreqInlineSize=325", "inline", "Effects::mix (44 bytes)   inline");
    assert_effect("-XX:FreqInlineSize=40", "inline",
                  "Effects::mix (44 bytes)   hot method too big");
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    classes = test_compile_text(
        test_jdk(), "Sizes.java",
        "class Sizes { public static void main(String[] a) { Runtime r = Runtime.getRuntime();"
        "System.out.append(\"heap \").append(Long.toString(r.maxMemory())).append(' ')"
        ".append(System.getProperty(\"java.vm.info\")).append(\" processors \")"
        ".println(r.availableProcessors()); } }");
    effects = test_compile(test_jdk(), "tests/engine/natives/programs/Effects.java", NULL);
    for (const Jdk *const *jdk = test_jdks(); *jdk; jdk++) {
        g_autofree char *path = g_strdup_printf("/flags/of-jdk-%d", (*jdk)->release);
        g_test_add_data_func(path, *jdk, test_each_jdks_own);
    }
    g_test_add_func("/flags/defaults", test_defaults_are_valid);
    g_test_add_func("/flags/heap-sizes", test_heap_sizes);
    g_test_add_func("/flags/each-is-read", test_each_is_read);
    g_test_add_func("/flags/nearest", test_nearest);
    g_test_add_func("/flags/refusals", test_refusals);
    g_test_add_func("/flags/one-line-each", test_one_line_each);
    g_test_add_func("/flags/last-wins", test_last_wins);
    g_test_add_func("/flags/printing", test_printing);
    g_test_add_func("/flags/version", test_version);
    g_test_add_func("/flags/effects", test_effects);
    g_test_add_func("/flags/own-effects", test_own_effects);
    return g_test_run();
}
