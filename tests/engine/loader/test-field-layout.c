/* Fields lie where HotSpot 17 puts them, and objects are as large: in random class hierarchies, and
 * in the library's classes. */
#include "tests/support/support.h"

static const char reporter[] =
    "import java.lang.reflect.*;\n"
    "import java.util.*;\n"
    "import jdk.internal.misc.Unsafe;\n"
    "import jdk.internal.vm.annotation.Contended;\n"
    "public class Main {\n"
    "    static final Unsafe U = Unsafe.getUnsafe();\n"
    "    static Object kept;\n"
    "    static long size(Class<?> type) throws Exception {\n"
    "        kept = U.allocateInstance(type);\n"
    "        long before = Runtime.getRuntime().freeMemory();\n"
    "        kept = U.allocateInstance(type);\n"
    "        return before - Runtime.getRuntime().freeMemory();\n"
    "    }\n"
    "    static void report(Class<?> type) throws Exception {\n"
    "        StringBuilder line = new StringBuilder(type.getName()).append(' "
    "').append(size(type));\n"
    "        for (Field field : type.getDeclaredFields())\n"
    "            if (!Modifier.isStatic(field.getModifiers()))\n"
    "                line.append(' ').append(field.getName()).append('@')\n"
    "                    .append(U.objectFieldOffset(field));\n"
    "        System.out.println(line);\n"
    "    }\n"
    "    public static void main(String[] args) throws Exception {\n"
    "        System.out.println(U.arrayIndexScale(Object[].class));\n"
    "        for (int i = 0; i < Integer.parseInt(args[0]); i++)\n"
    "            report(Class.forName(\"C\".concat(Integer.toString(i))));\n"
    "        for (int i = 1; i < args.length; i++)\n"
    "            report(Class.forName(args[i]));\n"
    "    }\n"
    "}\n";

#define EXPORTS                                              \
    "--add-exports=java.base/jdk.internal.misc=ALL-UNNAMED", \
        "--add-exports=java.base/jdk.internal.vm.annotation=ALL-UNNAMED"

#define LIBRARY_CLASSES                                                                           \
    "java.lang.Object", "java.lang.String", "java.lang.Long", "java.lang.Thread",                 \
        "java.lang.Error", "java.util.ArrayList", "java.util.HashMap", "java.util.TreeMap$Entry", \
        "java.util.HashMap$TreeNode", "java.lang.ref.SoftReference",                              \
        "java.util.concurrent.ForkJoinPool", "java.util.concurrent.atomic.Striped64$Cell"

static const char *pick(GRand *dice, const char *const *words)
{
    return words[g_rand_int_range(dice, 0, (int)g_strv_length((char **)words))];
}

static const char *contention(GRand *dice, int rarity)
{
    return g_rand_int_range(dice, 0, rarity) > 0
               ? ""
               : pick(dice, WORDS("@Contended ", "@Contended(\"a\") ", "@Contended(\"b\") "));
}

static void append_class(GString *source, GRand *dice, int number)
{
    bool may_contend = g_rand_int_range(dice, 0, 8) == 0;
    g_string_append_printf(source, "%sclass C%d extends ", may_contend ? contention(dice, 4) : "",
                           number);
    if (number > 0 && g_rand_int_range(dice, 0, 4) > 0)
        g_string_append_printf(source, "C%d {", g_rand_int_range(dice, MAX(0, number - 4), number));
    else
        g_string_append_printf(source, "%s {",
                               pick(dice, WORDS("Object", "Object", "Object", "Object", "Thread",
                                                "Exception", "LinkedHashMap<C0, C0>")));
    for (int i = g_rand_int_range(dice, 0, g_rand_boolean(dice) ? 4 : 10); i > 0; i--)
        g_string_append_printf(source, " %s%s%s f%d;", may_contend ? contention(dice, 2) : "",
                               g_rand_int_range(dice, 0, 10) ? "" : "static ",
                               pick(dice, WORDS("boolean", "byte", "char", "short", "int", "float",
                                                "long", "double", "Object", "long[]")),
                               i);
    g_string_append(source, " }\n");
}

static void test_like_java(void)
{
    if (test_jdk()->release != 17) {
        g_test_skip("JDK 17 is not installed");
        return;
    }
    int count = test_is_full() ? 5000 : 400;
    g_autoptr(GRand) dice = g_rand_new_with_seed(17);
    g_autoptr(GString) source = g_string_new(reporter);
    for (int i = 0; i < count; i++)
        append_class(source, dice, i);
    g_autofree char *folder = test_scratch_folder(), *number = g_strdup_printf("%d", count);
    g_autofree char *path = test_write(folder, "Main.java", source->str);
    g_autofree char *classes = test_compile(test_jdk(), path, WORDS(EXPORTS));

    const char *const *const settings[] = {
        WORDS("-XX:+UseCompressedOops", "-XX:+RestrictContended"),
        WORDS("-XX:+UseCompressedOops", "-XX:-RestrictContended"),
        WORDS("-XX:-UseCompressedOops", "-XX:-RestrictContended"),
    };
    for (size_t i = 0; i < G_N_ELEMENTS(settings); i++) {
        /* A size is read off the free memory, so neither may collect, nor java count by TLABs. */
#define OPTIONS                                                                                   \
    "-Xint", "-XX:+UseSerialGC", "-Xms256m", "-Xmx256m", settings[i][0], settings[i][1], EXPORTS, \
        "-cp", classes, "Main", number, LIBRARY_CLASSES
        g_autoptr(CommandResult) java =
            test_run_java(test_jdk(), WORDS("-XX:-UseTLAB", OPTIONS), NULL);
        g_autoptr(CommandResult) ours = test_run_jvmscope(test_jdk(), WORDS("run", OPTIONS), NULL);
        test_assert_contains(java->out, "\njava.lang.Object 16\n");
        test_assert_same_text(ours->out, java->out);
    }
}

/* 31g is the usual advice for the largest heap that keeps compressed references. */
static void test_width_follows_heap(void)
{
    g_autofree char *classes =
        test_compile_text(test_jdk(), "Main.java",
                          "class Main { public static void main(String[] args) {\n"
                          "    System.out.println(sun.misc.Unsafe.ARRAY_OBJECT_INDEX_SCALE); } }");
    const char *const sizes[][2] = {{"-Xmx16k", "4\n"}, {"-Xmx31g", "4\n"}, {"-Xmx32g", "8\n"}};
    for (size_t i = 0; i < G_N_ELEMENTS(sizes); i++) {
        g_autoptr(CommandResult) run =
            test_run_jvmscope(test_jdk(), WORDS("run", sizes[i][0], "-cp", classes, "Main"), NULL);
        test_assert_same_text(run->out, sizes[i][1]);
    }
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/field-layout/like-java", test_like_java);
    g_test_add_func("/field-layout/width-follows-heap", test_width_follows_heap);
    return g_test_run();
}
