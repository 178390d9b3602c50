/* The commands, as a script would use them: their output, their errors and their exit status. */
#include "tests/support/support.h"

#include <json-glib/json-glib.h>

static char *folder;

static CommandResult *jvmscope(const char *const *words)
{
    return test_run_jvmscope(test_jdk(), words, &(TestSetting){.folder = folder});
}

static void write_programs(void)
{
    g_autofree char *examples = test_source_path("examples/Chain");
    g_autofree char *chain = test_read(examples, "Chain.java");
    folder = test_scratch_folder();
    g_free(test_write(folder, "Chain.java", chain));
    g_free(test_write(folder, "Broken.java", "class Broken {\n  int x = \"te\033t\";\n}\n"));
    g_free(test_write(folder, "Idle.java", "class Idle {}"));
    g_free(test_write(folder, "Cut.class", "\xCA\xFE\xBA\xBE"));
    g_free(test_write(folder, "notes.txt", ""));
    g_free(test_write(folder, "jdk8/release", "JAVA_VERSION=\"1.8.0_402\"\n"));
    g_free(test_write(
        folder, "Echo.java",
        "class Echo { public static void main(String[] args) {\n"
        "  double odd = 0.0 / 0; String text = \"\\\"<\\n\\0\"; long big = Long.MAX_VALUE;\n"
        "  System.out.println(String.join(\"|\", args));\n"
        "  if (args.length == 0) throw new IllegalStateException(\"no words\");\n"
        "  System.exit(7); } }"));
}

static const struct {
    const char *words[10];
    const char *complaint;
} mistakes[] = {
    {{"run"}, "name a program"},
    {{"run", "-cp"}, "-cp needs a value"},
    {{"run", "--release", "eight", "Chain.java"}, "not a Java release"},
    {{"run", "--release", "99", "Chain.java"}, "cannot compile for release 99"},
    {{"run", "--encoding", "morse", "Chain.java"}, "unknown encoding morse"},
    {{"run", "Missing.java"}, "Missing.java: No such file"},
    {{"run", "./notes.txt"}, "is not a .java"},
    {{"run", "Idle.java"}, "no main method"},
    {{"run", "Cut.class"}, "Truncated class file"},
    {{"run", "jdk8"}, "holds no .java or .class file"},
    {{"run", "--jdk", "nowhere", "Chain.java"}, "there is no JDK at nowhere"},
    {{"run", "--jdk", "jdk8", "Chain.java"}, "is JDK 8, which is not supported; use JDK 17"},
    {{"run", "--gc", "best", "Chain.java"}, "best"},
    {{"state", "Chain.java"}, "--at"},
    {{"state", "--at", "soon", "Chain.java"}, "soon"},
    {{"state", "--at", "Chain.java:2", "-o", "unwritten", "Chain.java"}, "Chain.java:2"},
    {{"state", "--at", "0", "-o", "/dev/full", "Chain.java"}, "No space left"},
    {{"trace", "-o", "no/folder", "Chain.java"}, "cannot write to no/folder"},
};

static void test_mistakes_get_one_line(void)
{
    for (gsize i = 0; i < G_N_ELEMENTS(mistakes); i++) {
        g_autoptr(CommandResult) run = jvmscope(mistakes[i].words);
        test_assert_contains(run->err, mistakes[i].complaint);
        g_assert_cmpstr(strchr(run->err, '\n'), ==, "\n");
        g_assert_true(run->status == 1 || run->status == 2);
    }
    g_assert_null(test_read(folder, "unwritten"));
}

/* Each refusal must come within 10 s of processor time and 600 MB of address space. */
static void test_huge_inputs(void)
{
    static const struct {
        const char *maker, *name, *complaint;
    } inputs[] = {
        {"truncate -s 4G Huge.java", "Huge.java", "limit of 16 MB"},
        {"truncate -s 4G Huge.class", "Huge.class", "limit of 64 MB"},
        {"truncate -s 4G huge.jvmlesson", "huge.jvmlesson", "limit of 16 MB"},
        {"mkfifo Pipe.java", "Pipe.java", "not a plain file"},
        {"mkdir -p $(seq -s / 40)", "1", "32 levels"},
        {"(echo '[Lesson]'; echo Format=1; echo 'Files=Idle.java'; seq -f '[Stop %.0f]' 300000; "
         "echo '[End]') >long.jvmlesson",
         "long.jvmlesson", "at most 1000 stops"},
    };
#ifdef __SANITIZE_ADDRESS__
    const char *caps = "ulimit -t 30"; /* Its shadow memory needs terabytes of addresses. */
#else
    const char *caps = "ulimit -t 10; ulimit -v 600000";
#endif
    g_autofree char *program = test_build_path("app/jvmscope");
    for (gsize i = 0; i < G_N_ELEMENTS(inputs); i++) {
        g_autofree char *script =
            g_strdup_printf("%s; %s; \"$0\" run %s", inputs[i].maker, caps, inputs[i].name);
        g_autofree char *place = test_scratch_folder();
        g_free(test_write(place, "Idle.java", "class Idle {}"));
        g_autoptr(CommandResult) run =
            test_run(WORDS("sh", "-c", script, program), &(TestSetting){.folder = place});
        test_assert_contains(run->err, inputs[i].complaint);
        g_assert_cmpint(run->status, ==, 1);
    }
}

static void test_compile_error(void)
{
    g_autoptr(CommandResult) run = jvmscope(WORDS("run", "Broken.java"));
    g_assert_cmpstr(
        run->err, ==,
        "Broken.java:2: error: incompatible types: java.lang.String cannot be converted to int\n"
        "  int x = \"te t\";\n"
        "          ^\n"
        "jvmscope: the program has 1 compile error\n");
    g_assert_cmpint(run->status, ==, 1);
}

static void test_run_is_like_java(void)
{
    g_autoptr(CommandResult) run = jvmscope(WORDS("run", "Echo.java", "", "--at", "两 个"));
    g_assert_cmpstr(run->out, ==, "|--at|两 个\n");
    g_assert_cmpint(run->status, ==, 7);
    g_autoptr(CommandResult) thrown = jvmscope(WORDS("run", "Echo.java"));
    g_assert_cmpstr(thrown->err, ==,
                    "Exception in thread \"main\" java.lang.IllegalStateException: no words\n"
                    "\tat Echo.main(Echo.java:4)\n");
    g_assert_cmpint(thrown->status, ==, 1);
}

static void assert_json(const char *line, const char *path, const char *expected)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(JsonNode) root = json_from_string(line, &error);
    g_assert_no_error(error);
    g_autoptr(JsonNode) matches = json_path_query(path, root, NULL);
    g_autofree char *text = json_to_string(matches, FALSE);
    g_assert_cmpstr(text, ==, expected);
}

static void test_state(void)
{
    g_autoptr(CommandResult) run = jvmscope(
        WORDS("state", "--at", "Chain.push@16#6,Chain.java:12,end,Chain.java:7#6", "Chain.java"));
    g_assert_cmpstr(run->err, ==, "head = 998\n");
    g_auto(GStrv) lines = g_strsplit(run->out, "\n", -1);
    g_assert_cmpuint(g_strv_length(lines), ==, 5);
    assert_json(lines[0], "$.threads[0].frames[*].method", "[\"push\",\"main\"]");
    assert_json(lines[0], "$.threads[0].frames[0].locals[0].value", "[6]");
    assert_json(lines[0], "$.heap.spaces[*].name", "[\"eden\",\"s0\",\"s1\",\"old\"]");
    assert_json(lines[1], "$.classes[0].statics.head", "[null]");
    g_assert_cmpstr(lines[3], ==, lines[0]);
}

static void test_state_in_a_file(void)
{
    g_autoptr(CommandResult) run =
        jvmscope(WORDS("state", "--at", "Echo.java:4", "-o", "state", "Echo.java", "hi"));
    g_assert_cmpstr(run->out, ==, "hi\n");
    g_autofree char *state = test_read(folder, "state");
    assert_json(state, "$.threads[0].frames[0].locals[1].value", "[\"NaN\"]");
    assert_json(state, "$.threads[0].frames[0].locals[3].value", "[9223372036854775807]");
}

static void test_state_of_garbage(void)
{
    g_free(test_write(folder, "Litter.java",
                      "public class Litter { public static void main(String[] args) {\n"
                      "for (int i = 0; i < 40; i++) (new int[50])[31] = i;\n"
                      "return; } }\n"));
    g_autoptr(CommandResult) run = jvmscope(WORDS("state", "--at", "Litter.java:3", "Litter.java"));
    assert_json(run->out, "$.heap.objects[1].elements[31]", "[0]");
    assert_json(run->out, "$.heap.objects[40].elements[31]", "[39]");
}

static void test_trace(void)
{
    g_autoptr(CommandResult) misspelt =
        jvmscope(WORDS("trace", "--events", "gc,lodaer", "Chain.java"));
    test_assert_contains(misspelt->err, "lodaer");
    g_assert_cmpint(misspelt->status, !=, 0);

    g_autoptr(CommandResult) run = jvmscope(WORDS("trace", "Chain.java"));
    g_assert_cmpstr(run->err, ==, "head = 998\n");
    g_assert_cmpint(run->status, ==, 0);
    g_autoptr(GString) story = g_string_new(NULL);
    g_auto(GStrv) lines = g_strsplit(g_strchomp(run->out), "\n", -1);
    for (char **line = lines; *line; line++) {
        g_autoptr(JsonNode) root = json_from_string(*line, NULL);
        JsonObject *event = json_node_get_object(root);
        const char *kind = json_object_get_string_member(event, "kind");
        if (g_str_equal(json_object_get_string_member_with_default(event, "class", ""), "Node") &&
            g_regex_match_simple("ask|miss|define|verify|prepare|init", kind, 0, 0))
            g_string_append_printf(story, "%s %s, ", kind,
                                   json_object_get_string_member(event, "loader"));
    }
    g_assert_cmpstr(story->str, ==,
                    "loader.ask app, loader.ask platform, loader.ask bootstrap, "
                    "loader.miss bootstrap, loader.miss platform, class.define app, "
                    "class.verify app, class.prepare app, class.init app, ");
}

static void test_class(void)
{
    g_autofree char *classes = test_compile(test_jdk(), "examples/Chain", NULL);
    g_autofree char *program = test_build_path("app/jvmscope");
    g_autoptr(CommandResult) run =
        test_run(WORDS(program, "class", "Chain.class"), &(TestSetting){.folder = classes});
    test_assert_contains(run->out, "putstatic");
    g_autoptr(CommandResult) cut =
        test_run(WORDS(program, "class", "Cut.class"), &(TestSetting){.folder = folder});
    test_assert_contains(cut->err, "Truncated class file");
    g_assert_cmpint(cut->status, ==, 1);
}

/* Loading it would be a twentieth of Hello World's time. */
static void test_run_needs_no_gio(void)
{
    g_autofree char *program = test_build_path("app/jvmscope");
    g_autoptr(CommandResult) libraries = test_run(WORDS("ldd", program), NULL);
    test_assert_contains(libraries->out, "libglib");
    g_assert_null(strstr(libraries->out, "libgio"));
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    write_programs();
    g_test_add_func("/commands/mistakes", test_mistakes_get_one_line);
    g_test_add_func("/commands/huge-inputs", test_huge_inputs);
    g_test_add_func("/commands/compile-error", test_compile_error);
    g_test_add_func("/commands/run", test_run_is_like_java);
    g_test_add_func("/commands/run-needs-no-gio", test_run_needs_no_gio);
    g_test_add_func("/commands/state", test_state);
    g_test_add_func("/commands/state-of-garbage", test_state_of_garbage);
    g_test_add_func("/commands/state-in-a-file", test_state_in_a_file);
    g_test_add_func("/commands/trace", test_trace);
    g_test_add_func("/commands/class", test_class);
    return g_test_run();
}
