/* CMS and G1 under real programs: in each tier, through rewinding, and against their goals. */
#include "tests/support/debuggee.h"

static char *classes;

/* Hiding.java then goes through many cycles, with a turn for the collector every few moves. */
static const struct {
    const char *name, *options;
} collectors[] = {
    {"cms", "-XX:CMSInitiatingOccupancyFraction=10"},
    {"regions", "-XX:InitiatingHeapOccupancyPercent=10"},
};

#define HIDING "-Xmx1m -XX:+VerifyHeap -XX:MaxTenuringThreshold=1 Hiding 60000"

static GStrv command_line(const char *start, const char *options)
{
    g_autofree char *line = g_strconcat(start, " ", options, NULL);
    return g_strsplit(line, " ", 0);
}

static char *log_of(const char *options_and_program)
{
    g_auto(GStrv) words = command_line("run --seed 1 -Xlog:gc", options_and_program);
    g_autoptr(CommandResult) run = test_run_jvmscope(test_jdk(), (const char *const *)words,
                                                     &(TestSetting){.folder = classes});
    if (run->status != 0)
        g_error("%s failed:\n%s", options_and_program, run->err);
    return g_steal_pointer(&run->out);
}

static int count_of(const char *log, const char *part)
{
    int count = 0;
    for (; (log = strstr(log, part)); log++)
        count++;
    return count;
}

static double longest_pause(const char *log)
{
    g_autoptr(GRegex) pause = g_regex_new("Pause .* ([0-9.]+)ms$", G_REGEX_MULTILINE, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    double longest = 0;
    for (g_regex_match(pause, log, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_autofree char *millis = g_match_info_fetch(match, 1);
        longest = MAX(longest, g_ascii_strtod(millis, NULL));
    }
    return longest;
}

/* Machine code has barriers of its own, and the verifier would find what they let slip. */
static void test_tiers(void)
{
    static const char *const tiers[] = {"-Xint", "-XX:CompileThreshold=100",
                                        "-XX:-UseCompressedOops"};
    g_autoptr(CommandResult) real =
        test_run_java(test_jdk(), WORDS("-cp", classes, "Hiding", "60000"), NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(collectors); i++) {
        for (size_t tier = 0; tier < G_N_ELEMENTS(tiers); tier++) {
            g_autofree char *words = g_strdup_printf("--gc %s %s %s " HIDING, collectors[i].name,
                                                     collectors[i].options, tiers[tier]);
            g_autofree char *log = log_of(words);
            test_assert_contains(log, real->out);
            g_assert_cmpint(count_of(log, "Pause Remark"), >=, 3);
        }
    }
}

static char *heap_picture(Debuggee *debuggee, const char *tab)
{
    GVariant *params = g_variant_new_parsed("{'tab': <%s>}", tab);
    return g_variant_print(debuggee_do(debuggee, named_query("heap", params)), false);
}

/* Checkpoints fall inside the cycles, with the collector's thread asleep in the middle of a phase.
 */
static void test_rewind(gconstpointer data)
{
    static const char *const moments[] = {"gc.barrier#2", "gc.free#40", "gc.end#9", "gc.barrier#30",
                                          "end"};
    static const char *const tabs[] = {"cards", "cms", "set"};
    size_t index = GPOINTER_TO_SIZE(data);
    g_autofree char *start = g_strdup_printf("--seed 1 -XX:CheckpointSteps=300000 --gc %s %s",
                                             collectors[index].name, collectors[index].options);
    g_auto(GStrv) words = command_line(start, HIDING);
    g_autoptr(Debuggee) debuggee = debuggee_start(classes, (const char *const *)words);
    char *seen[G_N_ELEMENTS(moments)][G_N_ELEMENTS(tabs)];
    for (size_t i = 0; i < G_N_ELEMENTS(moments); i++) {
        debuggee_go(debuggee, moments[i]);
        for (size_t tab = 0; tab < G_N_ELEMENTS(tabs); tab++)
            seen[i][tab] = heap_picture(debuggee, tabs[tab]);
    }
    for (size_t i = G_N_ELEMENTS(moments); i-- > 0;) {
        debuggee_go(debuggee, moments[i]);
        for (size_t tab = 0; tab < G_N_ELEMENTS(tabs); tab++) {
            g_autofree char *first = seen[i][tab], *again = heap_picture(debuggee, tabs[tab]);
            g_assert_cmpstr(again, ==, first);
        }
    }
}

#define AGEING "--gc regions -Xms32m -Xmx32m "

static void test_pause_goal(void)
{
    g_autofree char *tight = log_of(AGEING "-XX:MaxGCPauseMillis=1 Ageing");
    g_autofree char *loose = log_of(AGEING "Ageing");
    g_assert_cmpfloat(longest_pause(tight), <=, 1.1);
    g_assert_cmpfloat(longest_pause(loose), >, 1.5);
    g_assert_cmpint(count_of(tight, "Pause Young"), >, count_of(loose, "Pause Young"));
    g_assert_cmpint(count_of(tight, "(Mixed)"), >, 0);
    g_assert_cmpint(count_of(tight, "Pause Full"), ==, 0);
}

static void test_region_flags(void)
{
    g_autofree char *usual = log_of(AGEING "Ageing");
    g_autofree char *small_eden = log_of(AGEING "-XX:G1MaxNewSizePercent=10 Ageing");
    g_assert_cmpint(count_of(small_eden, "Pause Young"), >, 3 * count_of(usual, "Pause Young"));
    g_autofree char *reserved = log_of(AGEING "-XX:G1ReservePercent=40 Ageing");
    g_assert_cmpint(count_of(reserved, "Pause Young"), >, count_of(usual, "Pause Young"));
    g_autofree char *large_eden =
        log_of(AGEING "-XX:MaxGCPauseMillis=1 -XX:G1NewSizePercent=50 Ageing");
    g_assert_cmpfloat(longest_pause(large_eden), >, 1.5);
    g_autofree char *wasteful = log_of(AGEING "-XX:G1HeapWastePercent=100 Ageing");
    g_assert_cmpint(count_of(wasteful, "(Mixed)"), ==, 0);
    g_autofree char *at_once = log_of(AGEING "-XX:G1MixedGCCountTarget=1 Ageing");
    g_assert_cmpint(count_of(at_once, "(Mixed)"), <=, count_of(at_once, "(Prepare Mixed)"));
    g_assert_cmpint(count_of(usual, "(Mixed)"), >, count_of(usual, "(Prepare Mixed)"));
}

/* What the lesson's old space looks like after its promotion failure. */
static gint64 holes_after_failure(const char *example, const char *option)
{
    g_autoptr(Debuggee) debuggee = debuggee_start(
        example, WORDS("-XX:+UseConcMarkSweepGC", "--seed", "1", "-Xmx112k", "-Xmn64k",
                       "-XX:MaxTenuringThreshold=0", "-XX:+VerifyHeap", option, "Failures"));
    debuggee_go(debuggee, "gc.end#6");
    DEBUGGEE_ASSERT(debuggee, "event.cause", "Promotion Failure");
    GVariant *params = g_variant_new_parsed("{'tab': <'cms'>}");
    return debuggee_int(debuggee_do(debuggee, named_query("heap", params)), "cms.holes");
}

static void test_compaction_flags(void)
{
    g_autofree char *example = test_compile(test_jdk(), "examples/519-cms-failures", NULL);
    g_assert_cmpint(holes_after_failure(example, "-XX:+UseParNewGC"), ==, 1);
    g_assert_cmpint(holes_after_failure(example, "-XX:CMSFullGCsBeforeCompaction=1"), ==, 12);

    g_autoptr(Debuggee) debuggee = debuggee_start(
        example, WORDS("--gc", "cms", "-XX:-UseCMSCompactAtFullCollection", "Failures"));
    debuggee_go(debuggee, "gc.start");
    DEBUGGEE_ASSERT(debuggee, "event.collection", "full-sweep");
}

static void test_card_links(void)
{
    g_autofree char *example = test_compile(test_jdk(), "examples/516-card-table", NULL);
    g_autoptr(Debuggee) debuggee = debuggee_start(example, WORDS("-Xmx32k", "Cards"));
    debuggee_go(debuggee, "Cards.java:10");
    debuggee_do(debuggee, named_query("heap", g_variant_new_parsed("{'tab': <'cards'>}")));
    DEBUGGEE_ASSERT(debuggee, "card_table.dirty", "2");
    DEBUGGEE_ASSERT(debuggee, "card_table.cards.1.links.0.holder", "Shelf #9");
    DEBUGGEE_ASSERT(debuggee, "card_table.cards.1.links.0.member", ".book");
    DEBUGGEE_ASSERT(debuggee, "card_table.cards.1.links.0.space", "eden");
}

static void test_dead_refer_to_nothing_new(void)
{
    g_autoptr(Debuggee) debuggee =
        debuggee_start(classes, WORDS("--gc", "cms", "--seed", "1", "-Xms256k", "-Xmx256k",
                                      "-Xmn16k", "-XX:MaxTenuringThreshold=0",
                                      "-XX:CMSInitiatingOccupancyFraction=10", "Reuse"));
    OverviewParams params = {
        .graph = {.for_picture = true, .max_objects = 5000, .max_garbage = 5000}};
    int mixed_pictures = 0;
    debuggee_go(debuggee, "Reuse.java:25");
    debuggee_do(debuggee, request_move_to_event("gc.free", MOVE_FORWARD));
    for (bool has_dead = true; has_dead;) {
        debuggee_do(debuggee, request_move_to_event("gc.end", MOVE_FORWARD));
        debuggee_do(debuggee, QUERY_OVERVIEW(&params));
        has_dead = false;
        FOR_EACH_ITEM(object, ((const Overview *)debuggee->reply)->heap.objects) {
            if (!g_str_equal(object->class, "Reuse$Dead"))
                continue;
            g_autofree char *target = value_text(object->fields.items[0].value);
            if (!g_str_equal(target, "null"))
                test_assert_contains(target, "Reuse$Dead #");
            has_dead = true;
        }
        mixed_pictures += has_dead;
    }
    g_assert_cmpint(mixed_pictures, >, 0);
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    classes = test_compile(test_jdk(), "tests/engine/heap/programs", NULL);
    g_test_add_func("/heap/concurrent/tiers", test_tiers);
    for (size_t i = 0; i < G_N_ELEMENTS(collectors); i++) {
        g_autofree char *path = g_strconcat("/heap/concurrent/rewind/", collectors[i].name, NULL);
        g_test_add_data_func(path, GSIZE_TO_POINTER(i), test_rewind);
    }
    g_test_add_func("/heap/concurrent/pause-goal", test_pause_goal);
    g_test_add_func("/heap/concurrent/region-flags", test_region_flags);
    g_test_add_func("/heap/concurrent/compaction-flags", test_compaction_flags);
    g_test_add_func("/heap/concurrent/card-links", test_card_links);
    g_test_add_func("/heap/concurrent/dead-refer-to-nothing-new", test_dead_refer_to_nothing_new);
    return g_test_run();
}
