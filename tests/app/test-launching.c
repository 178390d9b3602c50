/* What is run and how: methods, JUnit tests, the working directory, the input, and the options that
 * other people's files may give. */
#include "app/builder/pack.h"
#include "app/program/cache.h"
#include "app/program/options.h"
#include "app/program/safe_options.h"
#include "app/program/vm_args.h"
#include "tests/support/support.h"

#define JAR(name) "/usr/share/java/" name ".jar"

static CommandResult *jvmscope(const char *folder, const char *const *words)
{
    return test_run_jvmscope(test_jdk(), words, &(TestSetting){.folder = folder});
}

static void expect_output(const char *folder, const char *const *words, const char *output)
{
    g_autoptr(CommandResult) run = jvmscope(folder, words);
    test_assert_same_text(run->err, "");
    test_assert_same_text(run->out, output);
    g_assert_cmpint(run->status, ==, 0);
}

static void expect_failure(const char *folder, const char *const *words, const char *complaint)
{
    g_autoptr(CommandResult) run = jvmscope(folder, words);
    test_assert_contains(run->err, complaint);
    g_assert_cmpint(run->status, !=, 0);
}

static char *write_scores_project(void)
{
    char *folder = test_scratch_folder();
    g_free(test_write(folder, "项 目/src/Scores.java",
                      "import java.nio.file.*;\n"
                      "public class Scores {\n"
                      "  public static void main(String[] args) throws Exception {\n"
                      "    Path file = Path.of(\"data\", \"scores.txt\");\n"
                      "    System.out.print(Files.readString(file));\n"
                      "    System.out.write(System.in.readAllBytes());\n"
                      "    System.out.flush();\n"
                      "    if (args.length > 0) Files.writeString(file, \"spoilt\");\n"
                      "} }\n"));
    g_free(test_write(folder, "项 目/data/scores.txt", "project\n"));
    g_free(test_write(folder, "项 目/diary.txt", "private"));
    g_free(test_write(folder, "data/scores.txt", "shell\n"));
    g_free(test_write(folder, "other/data/scores.txt", "other\n"));
    g_free(test_write(folder, "in.txt", "typed\n"));
    return folder;
}

static void test_directory_and_input(void)
{
    g_autofree char *folder = write_scores_project();
    expect_output(folder, WORDS("run", "项 目"), "project\n");
    expect_output(folder, WORDS("run", "项 目/src/Scores.java"), "shell\n");
    expect_output(folder, WORDS("run", "--dir", "other", "--input", "in.txt", "项 目"),
                  "other\ntyped\n");
    expect_output(folder, WORDS("state", "--at", "end", "-o", "state", "--input=in.txt", "项 目"),
                  "project\ntyped\n");
    expect_failure(folder, WORDS("run", "--dir", "nowhere", "项 目"), "cannot run in nowhere");
    expect_failure(folder, WORDS("run", "--input", "other", "项 目"), "Is a directory");

    /* Paths on the command line still start from the shell's directory. */
    g_autofree char *source = g_build_filename(folder, "项 目/src/Scores.java", NULL);
    g_autofree char *classes = test_compile(test_jdk(), source, NULL);
    g_autofree char *link = g_build_filename(folder, "classes", NULL);
    g_assert_cmpint(symlink(classes, link), ==, 0);
    expect_output(folder, WORDS("run", "--dir", "other", "-cp", "classes", "Scores"), "other\n");
    expect_output(folder, WORDS("run", "--dir", "other", "-Xbootclasspath/a:classes", "Scores"),
                  "other\n");
}

/* Gives the lesson's text. */
static char *save_as_lesson(const char *const *words, const char *path)
{
    g_autoptr(Program) program = options_parse(words, NULL, NULL);
    program->launch->jdk = g_strdup(test_jdk()->home);
    g_autoptr(Build) build = program_build(program, NULL);
    g_assert_no_error(build->error);
    g_autoptr(Lesson) draft = lesson_new();
    g_autoptr(GString) folders = g_string_new(NULL), omissions = g_string_new(NULL);
    g_autoptr(GError) error = NULL;
    g_autoptr(Lesson) lesson =
        lesson_pack(draft, program, build, (PackNotes){folders, omissions}, &error);
    g_assert_true(lesson && lesson_save(lesson, path, &error));
    g_assert_cmpstr(omissions->str, ==, "");
    return test_read(path, NULL);
}

static void test_lesson_carries_its_files(void)
{
    g_autofree char *folder = write_scores_project(), *away = test_scratch_folder();
    g_autofree char *project = g_build_filename(folder, "项 目", NULL);
    g_autofree char *input = g_build_filename(folder, "in.txt", NULL);
    g_autofree char *path = g_build_filename(away, "a.jvmlesson", NULL);
    g_autofree char *text = save_as_lesson(WORDS("--input", input, project, "write"), path);
    test_assert_contains(text, "Format=3");
    g_assert_null(strstr(text, "diary"));
    g_assert_null(strstr(text, folder));
    cache_remove(folder);
    /* The first run overwrites the file that it read. */
    for (int round = 0; round < 2; round++)
        expect_output(away, WORDS("run", path), "project\ntyped\n");
}

static void test_released_formats(void)
{
    g_autofree char *released = test_source_path("tests/app/released");
    expect_output(released, WORDS("run", "format-3.jvmlesson"), "132\n");
}

static void test_methods(void)
{
    g_autofree char *folder = test_scratch_folder();
    g_free(test_write(folder, "Tools.java",
                      "package kit;\n"
                      "class Base { int count = 1; public long next() { return ++count; } }\n"
                      "public class Tools extends Base {\n"
                      "  private static int[][] table() { return new int[][] {{1}, {2, 3}}; }\n"
                      "  static char[] letters() { return new char[] {'a', 'b'}; }\n"
                      "  static double half() { return 0.5; }\n"
                      "  static String nothing() { return null; }\n"
                      "  static void quiet() {}\n"
                      "  static int broken() { throw new IllegalStateException(\"no\"); }\n"
                      "  static int twice(int n) { return 2 * n; }\n"
                      "  static class Sized { Sized(int n) {} int size() { return 1; } }\n"
                      "}\n"));
    static const char *const results[][2] = {
        {"kit.Tools#table", "[[1], [2, 3]]\n"},
        {"kit.Tools#letters", "[a, b]\n"},
        {"kit.Tools#half()", "0.5\n"},
        {"kit.Tools#nothing", "null\n"},
        {"kit.Tools#quiet", ""},
        {"kit.Tools#next", "2\n"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(results); i++)
        expect_output(folder, WORDS("run", "--main", results[i][0], "Tools.java"), results[i][1]);
    static const char *const failures[][2] = {
        {"kit.Tools#broken", "IllegalStateException: no\n\tat kit.Tools.broken(Tools.java:9)\n"},
        {"kit.Tools#twice", "has no method twice without arguments"},
        {"kit.Tools$Sized#size", "constructor without arguments"},
        {"kit.Tools#", "--main takes CLASS or CLASS#METHOD"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(failures); i++)
        expect_failure(folder, WORDS("run", "--main", failures[i][0], "Tools.java"),
                       failures[i][1]);
}

static void expect_report(const char *folder, const char *jars, const char *const *lines)
{
    g_autoptr(CommandResult) run =
        jvmscope(folder, WORDS("run", "-cp", jars, "--main", "SumTest", "."));
    for (; *lines; lines++)
        test_assert_contains(run->out, *lines);
    g_assert_null(strstr(run->out, "at org.junit"));
    g_assert_cmpint(run->status, ==, 1);
    expect_output(folder, WORDS("run", "-cp", jars, "--main", "SumTest#each", "."),
                  "passed   SumTest#each[1]\nTests: 1 passed, 0 failed, 0 skipped\n");
}

static void test_junit4(void)
{
    g_autofree char *folder = test_scratch_folder();
    g_free(test_write(folder, "SumTest.java",
                      "import org.junit.*; import org.junit.runner.*; import org.junit.runners.*;\n"
                      "@RunWith(Parameterized.class) public class SumTest {\n"
                      "  @Parameterized.Parameters(name = \"{0}\") public static Object[] all() {\n"
                      "    return new Object[] {1}; }\n"
                      "  @Parameterized.Parameter public int n;\n"
                      "  @Test public void each() { System.setOut(null); }\n"
                      "  @Test public void wrong() { assert n == 2 : \"odd\"; }\n"
                      "  @Test @Ignore public void later() {}\n"
                      "  @Test public void assumes() { Assume.assumeTrue(false); }\n"
                      "}\n"));
    expect_report(folder, JAR("junit4"),
                  WORDS("FAILED   SumTest#wrong[1]\n    java.lang.AssertionError: odd\n"
                        "        at SumTest.wrong(SumTest.java:7)\n",
                        "Tests: 1 passed, 1 failed, 2 skipped\n"));

    g_autofree char *path = g_build_filename(folder, "a.jvmlesson", NULL);
    const char *jars = JAR("junit4") ":" JAR("hamcrest");
    g_autofree char *text =
        save_as_lesson(WORDS("-cp", jars, "--main", "SumTest#each", folder), path);
    test_assert_contains(text, "Format=3");
    expect_output(folder, WORDS("run", path),
                  "passed   SumTest#each[1]\nTests: 1 passed, 0 failed, 0 skipped\n");
}

static void test_junit5(void)
{
    g_autofree char *folder = test_scratch_folder();
    g_free(
        test_write(folder, "SumTest.java",
                   "import org.junit.jupiter.api.*; import org.junit.jupiter.params.*;\n"
                   "abstract class Common { @Test void inherited(TestInfo info) {} }\n"
                   "class SumTest extends Common {\n"
                   "  @ParameterizedTest @org.junit.jupiter.params.provider.ValueSource(ints = 1)\n"
                   "  void each(int n) {}\n"
                   "  @Test void wrong() { Assertions.assertEquals(5, 6); }\n"
                   "  @Test @Disabled void later() {}\n"
                   "  @Nested class Inner { @Test void deep() {} }\n"
                   "}\n"));
    g_autofree char *without_launcher = g_strjoin(
        ":", JAR("junit-jupiter-api"), JAR("junit-jupiter-params"), JAR("junit-jupiter-engine"),
        JAR("junit-platform-commons"), JAR("junit-platform-engine"), JAR("opentest4j"), NULL);
    expect_report(folder, without_launcher,
                  WORDS("passed   SumTest#inherited\n", "passed   SumTest$Inner#deep\n",
                        "expected: <5> but was: <6>\n        at SumTest.wrong(SumTest.java:6)\n",
                        "Tests: 3 passed, 1 failed, 1 skipped\n"));
}

static void test_safe_options(void)
{
    static const char *const safe[] = {
        "-Xmx16k",           "--gc copying", "--seed=1",           "-cp lib/a.jar",
        "-Dunit=yuan",       "-ea:shop...",  "-Xlog:gc+age=trace", "-Xlog:gc*:stdout:uptime",
        "--add-opens a/b=c", "-XX:+UseG1GC",
    };
    static const char *const unsafe[] = {
        "--trust",
        "--jdk a",
        "--dir a",
        "--input a",
        "--fold-jars",
        "--method m",
        "-jar a",
        "@a",
        "-Xloggc:a",
        "-Xlog:gc:a",
        "-Xlog:gc:stdout.log",
        "-javaagent:a",
        "-XX:HeapDumpPath=a",
        "-Djava.security.manager=A",
        "-Djdk.module.patch.0=a",
        "'-Xmx1m\n--trust'",
        "--serve",
    };
    for (gsize i = 0; i < G_N_ELEMENTS(safe) + G_N_ELEMENTS(unsafe); i++) {
        bool is_safe = i < G_N_ELEMENTS(safe);
        g_auto(GStrv) words = NULL;
        g_shell_parse_argv(is_safe ? safe[i] : unsafe[i - G_N_ELEMENTS(safe)], NULL, &words, NULL);
        int used;
        if (option_is_safe((const char *const *)words, &used) != is_safe)
            g_error("%s is misjudged", words[0]);
        g_assert_cmpint(used, ==, g_strv_length(words));
    }
}

static void test_vm_args(void)
{
    static const struct {
        const char *text;
        int line;
        const char *safe, *refused;
    } cases[] = {
        {"/**\n * VM Args：-Xms20m -Xmx20m\n * @author me\n */", 0, "-Xms20m -Xmx20m", ""},
        {"// VM Args: -Xss2M （这时候不妨设大些）\r\nclass A {}", 0, "-Xss2M", ""},
        {"/* VM参数：-Xms20M-Xmx20M-XX：SurvivorRatio=8。*/ -Xint", 0,
         "-Xms20M -Xmx20M -XX:SurvivorRatio=8", ""},
        {" * VM options: -verbose:gc,\r\n * –XX:+UseSerialGC (or not)\r\n */", 0,
         "-verbose:gc -XX:+UseSerialGC", ""},
        {"// JVM args:\n// --gc copying -Xmx16k.", 0, "--gc copying -Xmx16k", ""},
        {"// VM Args: --trust -Xint --dir /", 0, "-Xint", "--trust --dir /"},
        {"// VM Args: -Xint\na\n// VM Args: -Xcomp\nb\n// VM Args: -ea", 4, "-Xcomp", ""},
        {"// VM Args: -Xint\na\n// VM Args: -Xcomp\nb", 0, "-Xint", ""},
        {"// VM Args: none", 0, NULL, NULL},
        {"print(\"VM args: -Xint\");", 0, NULL, NULL},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(VmArgs) args = vm_args_find(cases[i].text, cases[i].line);
        g_autofree char *safe = args ? g_strjoinv(" ", args->safe) : NULL;
        g_autofree char *refused = args ? g_strjoinv(" ", args->refused) : NULL;
        g_assert_cmpstr(safe, ==, cases[i].safe);
        g_assert_cmpstr(refused, ==, cases[i].refused);
    }
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/launching/safe-options", test_safe_options);
    g_test_add_func("/launching/vm-args", test_vm_args);
    g_test_add_func("/launching/directory-and-input", test_directory_and_input);
    g_test_add_func("/launching/lesson-carries-its-files", test_lesson_carries_its_files);
    g_test_add_func("/launching/released-formats", test_released_formats);
    g_test_add_func("/launching/methods", test_methods);
    g_test_add_func("/launching/junit4", test_junit4);
    g_test_add_func("/launching/junit5", test_junit5);
    return g_test_run();
}
