/* Every native method of java.base is accounted for: the machine has a row for it, which may be a
 * refusal that names the feature, or one of the JDK's libraries has the code. */
#include "engine/natives/natives.h"
#include "tests/support/support.h"

/* What the libraries export, as a set of JNI names without their descriptors. */
static GHashTable *library_natives(const Jdk *jdk)
{
    g_autofree char *folder = g_build_filename(jdk->home, "lib", NULL);
    g_autoptr(CommandResult) run =
        test_run(WORDS("nm", "-D", "--defined-only", "-j", "libjava.so", "libnio.so", "libnet.so",
                       "libzip.so", "libjimage.so"),
                 &(TestSetting){.folder = folder});
    g_assert_cmpint(run->status, ==, 0);
    GHashTable *names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_auto(GStrv) lines = g_strsplit(run->out, "\n", -1);
    for (char **line = lines; *line; line++) {
        const char *descriptor = strstr(*line, "__");
        g_hash_table_add(names, g_strndup(*line, descriptor ? (size_t)(descriptor - *line)
                                                            : strcspn(*line, "@")));
    }
    return names;
}

static bool is_exported(GHashTable *exported, const char *class_name, const char *name)
{
    g_autoptr(GString) symbol = g_string_new(NULL);
    g_string_printf(symbol, "Java/%s/%s", class_name, name);
    g_string_replace(symbol, "_", "_1", 0);
    g_string_replace(symbol, "$", "_00024", 0);
    g_strdelimit(symbol->str, "/", '_');
    return g_hash_table_contains(exported, symbol->str);
}

static bool is_accounted_for(GHashTable *exported, const char *class_name, const MethodInfo *method)
{
    /* A library may also hand over its functions as the class starts, unless we skip that. */
    const MethodInfo registration = {.name = "registerNatives", .descriptor = "()V"};
    bool registers = is_exported(exported, class_name, registration.name) &&
                     !native_find(class_name, &registration);
    bool is_for_windows = g_str_equal(method->name, "discardOOB");
    return native_find(class_name, method) || is_exported(exported, class_name, method->name) ||
           registers || is_for_windows;
}

static void test_every_native(gconstpointer jdk)
{
    g_autofree char *classes = test_compile(test_jdk(), "tests/engine/natives/programs", NULL);
    g_autoptr(CommandResult) listing =
        test_run_java(jdk, WORDS("-cp", classes, "ListNatives"), NULL);
    g_autoptr(GHashTable) exported = library_natives(jdk);
    g_auto(GStrv) lines = g_strsplit(g_strchomp(listing->out), "\n", -1);
    g_assert_cmpuint(g_strv_length(lines), >, 600);
    for (char **line = lines; *line; line++) {
        g_auto(GStrv) words = g_strsplit(*line, " ", 3);
        MethodInfo method = {.name = words[1], .descriptor = words[2]};
        if (!is_accounted_for(exported, words[0], &method))
            g_test_fail_printf("nothing implements %s", *line);
    }
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    test_add_for_each_jdk("/natives/coverage", test_every_native);
    return g_test_run();
}
