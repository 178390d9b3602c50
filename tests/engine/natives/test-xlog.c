/* -Xlog selects, routes and decorates as java's does. */
#include "tests/support/support.h"

static char *classes;

static CommandResult *run(bool is_java, const char *options, const char *folder)
{
    g_autofree char *line = g_strdup_printf("run -XX:+UseSerialGC %s -cp . Logged", options);
    g_auto(GStrv) split = g_strsplit(line, " ", 0);
    char **class_path = split + g_strv_length(split) - 2;
    g_free(*class_path);
    *class_path = g_strdup(classes);
    const char *const *words = (const char *const *)split;
    TestSetting setting = {.folder = folder};
    return is_java ? test_run_java(test_jdk(), words + 1, &setting)
                   : test_run_jvmscope(test_jdk(), words, &setting);
}

/* Notes the decorations, with their numbers and padding left out, of three lines that both
 * machines can log. */
static void summarize(GString *summary, const char *output, const char *text)
{
    static const char *const markers[] = {"Using Serial", "Logged source:", "GC(0) Tenured"};
    g_autoptr(GRegex) numbers = g_regex_new("\\d+", 0, 0, NULL);
    for (size_t i = 0; text && i < G_N_ELEMENTS(markers); i++) {
        const char *end = strstr(text, markers[i]), *start = end;
        if (!end)
            continue;
        while (start > text && start[-1] != '\n')
            start--;
        g_autofree char *shape = g_regex_replace(numbers, start, end - start, 0, "0", 0, NULL);
        g_autoptr(GString) bare = g_string_new(shape);
        g_string_replace(bare, " ", "", 0);
        g_string_append_printf(summary, "%s: %s %s\n", output, bare->str, markers[i]);
    }
}

static char *logged(bool is_java, const char *options)
{
    g_autofree char *folder = test_scratch_folder();
    g_autoptr(CommandResult) result = run(is_java, options, folder);
    GString *summary = g_string_new(result->status ? "refused\n" : "");
    summarize(summary, "stdout", result->out);
    summarize(summary, "stderr", result->err);
    g_autoptr(GDir) files = g_dir_open(folder, 0, NULL);
    for (const char *name; (name = g_dir_read_name(files));) {
        g_autofree char *text = test_read(folder, name);
        g_autofree char *letters = g_strdup(name);
        g_string_append_printf(summary, "%s\n", strtok(letters, "0123456789"));
        summarize(summary, "file", text);
    }
    return g_string_free(summary, false);
}

static void test_like_java(void)
{
    static const char *const cases[] = {
        "-Xlog:gc=off -Xlog:class+load:file=classes.log",
        "-Xlog:class+load,gc",
        "-Xlog:load+class=info:stderr:tags,l -Xlog:gc::none",
        "-Xlog:gc*,gc=off",
        "-Xlog:gc+heap:file=\"a:%p.log\":pid,um,time",
        "-Xlog:gc -Xlog:disable -verbose:class",
        "-Xlog:all=warning,gc=debug,safepoint",
        "-Xlog:gc=loud",
        "-Xlog:gc::colour",
        "-Xloggc:gc-%t.log -Xlog:gc+heap:#1",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_test_message("%s", cases[i]);
        g_autofree char *ours = logged(false, cases[i]);
        g_autofree char *javas = logged(true, cases[i]);
        g_assert_cmpstr(javas, !=, "");
        test_assert_same_text(ours, javas);
    }
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    classes = test_compile_text(test_jdk(), "Logged.java",
                                "class Logged { public static void main(String[] a) { "
                                "System.gc(); } }");
    g_test_add_func("/xlog/like-java", test_like_java);
    return g_test_run();
}
