/* Verifying, linking and selecting give what `java` gives: on hand-assembled classes, on random
 * class hierarchies, and on random programs with statements inside expressions. */
#include "tests/support/support.h"

#define ASM_JAR "/usr/share/java/asm.jar"
#define QUICK_START "-XX:TieredStopAtLevel=1"

/* Returns java's output. */
static char *assert_like_java_in_each_tier(const Jdk *jdk, const char *class_path,
                                           const char *main_class, const char *first_seed,
                                           const char *count)
{
    g_autoptr(CommandResult) java = test_run_java(
        jdk, WORDS(QUICK_START, "-cp", class_path, main_class, first_seed, count), NULL);
    g_assert_cmpint(java->status, ==, 0);
    const char *const *tiers = test_is_full() ? WORDS("-Xint", "-Xcomp", "-XX:CompileThreshold=20")
                                              : WORDS("-XX:CompileThreshold=20");
    for (; *tiers; tiers++) {
        g_autoptr(CommandResult) ours = test_run_jvmscope(
            jdk, WORDS("run", *tiers, "-cp", class_path, main_class, first_seed, count), NULL);
        test_assert_same_text(ours->out, java->out);
        g_assert_cmpint(ours->status, ==, 0);
    }
    return g_steal_pointer(&java->out);
}

static char *assembled_class_path(void)
{
    g_autofree char *classes =
        test_compile(test_jdk(), "tests/engine/loader/assembled", WORDS("-cp", ASM_JAR));
    return g_strconcat(classes, ":", ASM_JAR, NULL);
}

static void test_handmade(const void *jdk)
{
    g_autofree char *path = assembled_class_path();
    g_autofree char *out = assert_like_java_in_each_tier(jdk, path, "Handmade", NULL, NULL);
    test_assert_contains(out, "65535 locals: [120]");
}

/* Each JDK gets seeds of its own. */
static char *first_seed_for(const Jdk *jdk)
{
    return g_strdup_printf("%d", jdk->release * 10000);
}

static void test_hierarchies(const void *jdk)
{
    g_autofree char *path = assembled_class_path(), *seed = first_seed_for(jdk);
    g_autofree char *out = assert_like_java_in_each_tier(jdk, path, "Hierarchies", seed,
                                                         test_is_full() ? "3000" : "150");
    for (const char *const *error =
             WORDS("AbstractMethodError", "IllegalAccessError", "IncompatibleClassChangeError",
                   "NoClassDefFoundError", "NoSuchFieldError", "NoSuchMethodError");
         *error; error++)
        test_assert_contains(out, *error);
}

/* A package-private method hides an interface's from invokevirtual, so their loaders may differ. */
static void test_hidden_interface_method(void)
{
    g_autofree char *path = assembled_class_path();
    g_autofree char *out =
        assert_like_java_in_each_tier(test_jdk(), path, "Hierarchies", "171508", "1");
    test_assert_contains(out, "invokevirtual p/C2 in p/C1 on q/C4 = [p/C1]");
}

static void test_odd_syntax(const void *jdk)
{
    const char *count = test_is_full() ? "1000" : "12";
    g_autofree char *generator = test_compile(test_jdk(), "tests/engine/verifier/odd-syntax", NULL);
    g_autofree char *classes = test_scratch_folder(), *seed = first_seed_for(jdk);
    g_autoptr(CommandResult) made = test_run_java(
        jdk, WORDS(QUICK_START, "-cp", generator, "OddSyntax", classes, seed, count), NULL);
    g_assert_cmpint(made->status, ==, 0);
    g_autofree char *out = assert_like_java_in_each_tier(jdk, classes, "Main", seed, count);
    /* javac crashes on some, and writes unverifiable code for others. The rest must run. */
    g_auto(GStrv) results = g_strsplit(out, " gives ", -1);
    g_assert_cmpint(g_strv_length(results) - 1, >=, atoi(count) / 3);
}

static void add_for_each_jdk(const char *name, GTestDataFunc test)
{
    for (const Jdk *const *jdk = test_jdks(); *jdk; jdk++) {
        g_autofree char *path = g_strdup_printf("/linking/%s/jdk%d", name, (*jdk)->release);
        g_test_add_data_func(path, *jdk, test);
    }
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    add_for_each_jdk("handmade", test_handmade);
    add_for_each_jdk("hierarchies", test_hierarchies);
    add_for_each_jdk("odd-syntax", test_odd_syntax);
    g_test_add_func("/linking/hidden-interface-method", test_hidden_interface_method);
    return g_test_run();
}
