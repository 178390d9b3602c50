/* Projects as their tools save them, and folders of many exercises. */
#include "app/builder/pack.h"
#include "app/program/folder.h"
#include "tests/app/opening.h"

typedef struct {
    const char *name;
    const char *sources; /* the folder with shop/cart/Main.java */
    const char *root;
    const char *prints;
} Layout;

static const Layout layouts[] = {
    {"eclipse", "code", ".", "价格 120 coins\n"},
    {"intellij", "cart/code", ".", "价格 120 coins\n"},
    {"netbeans", "code", ".", "Größe 120 coins\n"},
    {"bluej", ".", ".", "Größe 120 coins\n"},
    {"maven", "cart/src/main/java", "cart", "Größe 120 coins\n"},
    {"gradle", "cart/src/main/java", "cart", "价格 120 coins\n"},
};

static char *names_of(const Build *build)
{
    GString *names = g_string_new(NULL);
    for (guint i = 0; i < build->entry_points->len; i++)
        g_string_append_printf(names, "%s%s", i ? " " : "",
                               ((const EntryPoint *)build->entry_points->pdata[i])->name);
    return g_string_free(names, FALSE);
}

static void test_layout(gconstpointer data)
{
    const Layout *layout = data;
    g_autofree char *fixtures = test_source_path("tests/app/projects");
    g_autofree char *original = g_build_filename(fixtures, layout->name, NULL);
    g_autofree char *scratch = test_scratch_folder();
    g_autofree char *top = g_build_filename(scratch, "我的 作业", NULL);
    command_result_free(test_run(WORDS("cp", "-r", original, top), NULL));
    g_autofree char *before = list_tree(scratch);
    g_autofree char *sources = g_canonicalize_filename(layout->sources, top);
    g_autofree char *package = g_build_filename(sources, "shop/cart", NULL);
    g_autofree char *file = g_build_filename(package, "Main.java", NULL);
    g_autofree char *root = g_canonicalize_filename(layout->root, top);
    for (const char *const *opened = WORDS(top, file, package, scratch); *opened; opened++) {
        g_autoptr(Build) build = build_words(WORDS(*opened));
        assert_prints(build, layout->prints);
        g_assert_cmpstr(build->root, ==, root);
        g_assert_cmpstr(build->source_files->pdata[0], ==, file);
    }
    g_autoptr(Build) tests = build_words(WORDS("--main", "TaxTest", top));
    assert_prints(tests, "passed   TaxTest#addsAFifth\nTests: 1 passed, 0 failed, 0 skipped\n");
    g_autofree char *after = list_tree(scratch);
    g_assert_cmpstr(after, ==, before);
}

typedef struct {
    const char *name;
    const char *main; /* or NULL */
    const char *opened;
    const char *files[11];
    const char *prints;
} Exercise;

#define NEW(name) "Class.forName(" name ").getConstructor().newInstance()"
#define SAYS(word) "{ public String toString() { return \"" word "\"; } }"

static const Exercise exercises[] = {
    {"one-broken",
     "week1.Done",
     ".",
     {"src/week1/Done.java", "package week1; class Done {" MAIN(PRINT("1")) "}",
      "src/week2/Open.java", "package week2; class Open {" MAIN("int x =") "}"},
     "1"},
    {"helper-in-sibling-file",
     NULL,
     "First.java",
     {"First.java", "class First {" MAIN(PRINT("new Helper().n + new Second().n")) "}",
      "Second.java", "public class Second { int n = 1; } class Helper { int n = 6; }"},
     "7"},
    {"own-helper-wins",
     "B",
     ".",
     {"A.java", "class A {" MAIN("") "} class Node" SAYS("a"), "B.java",
      "class B {" MAIN(PRINT("new Node()")) "} class Node" SAYS("b")},
     "b"},
    {"nearest-namesake",
     "hw2:Main",
     ".",
     {"hw1/Main.java", "class Main {" MAIN("") "}", "hw1/parts/Node.java", "class Node" SAYS("1"),
      "hw2/Main.java", "class Main {" MAIN(PRINT("new Node()")) "}", "hw2/parts/Node.java",
      "class Node" SAYS("2")},
     "2"},
    {"other-exercise-hides-nothing",
     NULL,
     ".",
     {"hw1/Stack.java", "class Stack<T>" SAYS("hw1"), "hw2/Main.java",
      "import java.util.*; class Main {" MAIN(
          "String s = \"Main\"; Class.forName(s);" PRINT("new Stack<>()")) "}"},
     "[]"},
    {"own-java-lang",
     NULL,
     ".",
     {"Good.java", "class Good {" MAIN(PRINT("\"a\".length()")) "}", "java/lang/String.java",
      "package java.lang; public class String {}"},
     "1"},
    {"constant-name",
     NULL,
     "A.java",
     {"A.java", "class A {" MAIN(PRINT(NEW("\"p.Dog\""))) "}", "p/Dog.java",
      "package p; public class Dog" SAYS("dog")},
     "dog"},
    {"computed-name",
     NULL,
     ".",
     {"src/A.java", "class A {" MAIN("String kind = \"Dog\";" PRINT(NEW("\"p.\" + kind"))) "}",
      "src/p/Dog.java",
      "package p; public class Dog { public String toString() { return \"dog\"; } }",
      "src/p/Syntax.java", "package p; class Syntax {", "src/p/User.java",
      "package p; class User extends Syntax { int n = \"\"; }", "src/p/Gbk.java",
      "package p; class Gbk {} // \xC4\xE3"},
     "dog"},
    {"service",
     NULL,
     "src/main/java/A.java",
     {"src/main/java/A.java",
      "class A {" MAIN(
          "for (Runnable r : java.util.ServiceLoader.load(Runnable.class)) r.run();") "}",
      "src/main/java/p/Job.java",
      "package p; public class Job implements Runnable { public void run() {" PRINT("3") "} }",
      "src/main/resources/META-INF/services/java.lang.Runnable", "# jobs\r\np.Job\r\n"},
     "3"},
    {"declared-java-8",
     NULL,
     ".",
     {"src/A.java", "class A extends Thread {" MAIN("yield(); int _ = 8;" PRINT("_")) "}",
      "pom.xml",
      "<project><properties><maven.compiler.source>1.8</maven.compiler.source></properties>"
      "<build><sourceDirectory>src</sourceDirectory></build></project>"},
     "8"},
    {"damaged-pom",
     NULL,
     ".",
     {"src/main/java/A.java", "class A {" MAIN(PRINT("1")) "}", "pom.xml",
      "<project><a></project>"},
     "1"},
};

static void test_exercise(gconstpointer data)
{
    const Exercise *exercise = data;
    g_autofree char *folder = test_scratch_folder();
    write_files(folder, exercise->files);
    g_autofree char *opened = g_build_filename(folder, exercise->opened, NULL);
    for (int is_cached = 0; is_cached < 2; is_cached++) {
        g_autoptr(Build) build =
            build_words(exercise->main ? WORDS("--main", exercise->main, opened) : WORDS(opened));
        assert_prints(build, exercise->prints);
    }
}

static void test_every_name_chooses_its_program(void)
{
    g_autofree char *folder = test_scratch_folder();
    const char *const *paths =
        WORDS("Main.java", "a/Main.java", "a/b/Main.java", "b/Main.java", "c#1/src/Main.java",
              "d/Main (1).java", "d/Main (2).java", "\xD7\xF7/Main.java");
    for (const char *const *path = paths; *path; path++)
        g_free(test_write(folder, *path, "class Main {" MAIN("") "}"));
    g_autoptr(Build) undecided = build_words(WORDS(folder));
    g_assert_error(undecided->error, PROGRAM_ERROR, PROGRAM_ERROR_SEVERAL_MAINS);
    g_autofree char *names = names_of(undecided);
    g_assert_cmpstr(names, ==,
                    "Main.java:Main a/Main.java:Main a/b/Main.java:Main b/Main.java:Main c#1:Main "
                    "Main (1).java:Main Main (2).java:Main %D7%F7:Main");
    for (guint i = 0; i < undecided->entry_points->len; i++) {
        const EntryPoint *entry = undecided->entry_points->pdata[i];
        g_autoptr(Build) build = build_words(WORDS("--main", entry->name, folder));
        g_assert_no_error(build->error);
        g_assert_cmpstr(g_hash_table_lookup(build->sources, "Main"), ==, entry->path);
    }
    g_autoptr(Build) ambiguous = build_words(WORDS("--main", "Main", folder));
    g_assert_error(ambiguous->error, PROGRAM_ERROR, PROGRAM_ERROR_SEVERAL_MAINS);
    g_autoptr(Build) absent = build_words(WORDS("--main", "Mane", folder));
    g_assert_error(absent->error, PROGRAM_ERROR, PROGRAM_ERROR_NO_MAIN);
}

static void test_modules_are_separate(void)
{
    g_autofree char *folder = test_scratch_folder();
    write_files(folder,
                WORDS("settings.gradle", "include 'hw1', 'hw2'", "hw1/src/main/java/Node.java",
                      "class Node {}", "hw2/src/main/java/Main.java",
                      "class Main { Node node;" MAIN("") "}"));
    g_autoptr(Build) build = build_words(WORDS(folder));
    g_assert_error(build->error, PROGRAM_ERROR, PROGRAM_ERROR_COMPILE);
}

static void test_error_is_found_where_it_is(void)
{
    g_autofree char *folder = test_scratch_folder();
    g_autofree char *broken = test_write(folder, "Part.java", "public clas Part {}");
    g_free(test_write(folder, "Main.java", "class Main { Part part;" MAIN("") "}"));
    g_autoptr(Build) build = build_words(WORDS(folder));
    g_assert_error(build->error, PROGRAM_ERROR, PROGRAM_ERROR_COMPILE);
    g_assert_cmpstr(((const Diagnostic *)build->diagnostics->pdata[0])->path, ==, broken);
}

static void test_classes_in_bin(void)
{
    g_autofree char *classes = test_compile_text(test_jdk(), "Built.java",
                                                 "package lab; class Built {" MAIN(PRINT("1")) "}");
    g_autofree char *folder = test_scratch_folder();
    command_result_free(
        test_run(WORDS("cp", "-r", classes, "bin"), &(TestSetting){.folder = folder}));
    g_free(test_write(folder, "bin/Damaged.class", "no class"));
    g_autoptr(Build) build = build_words(WORDS(folder));
    assert_prints(build, "1");
}

static void test_class_added_while_running(void)
{
    g_autofree char *folder = test_scratch_folder();
    write_files(folder, WORDS("A.java", "class A {" MAIN("") "}", "p/Late.java",
                              "package p; class Late { Part part; } class Part {}", "Open.java",
                              "class Open {"));
    g_autoptr(Program) program = program_of_words(WORDS(folder));
    program->is_interactive = true;
    g_autoptr(Build) build = program_build(program, NULL);
    g_autofree char *late = g_build_filename(build->launch->class_path, "p/Part.class", NULL);
    g_assert_false(g_file_test(late, G_FILE_TEST_EXISTS));
    const char *const *names = WORDS("Open", "p.Late");
    for (const char *const *name = names; *name; name++) {
        g_assert_true(build_may_gain_class(build, *name));
        g_autoptr(Build) fresh = program_build_with_class(program, *name, NULL);
        build_add_classes(build, fresh);
    }
    g_assert_false(build_may_gain_class(build, "p.Late"));
    g_assert_true(g_file_test(late, G_FILE_TEST_EXISTS));

    g_autoptr(GString) notes = g_string_new(NULL);
    g_autoptr(Lesson) draft = lesson_new();
    g_autoptr(Lesson) lesson = lesson_pack(draft, program, build, (PackNotes){notes, notes}, NULL);
    g_assert_cmpuint(lesson->files->len, ==, 2);

    g_autoptr(Build) again = program_build(program, NULL);
    g_assert_cmpstr(again->launch->class_path, ==, build->launch->class_path);
    g_assert_false(g_file_test(late, G_FILE_TEST_EXISTS));
}

static void test_java_8_internals(void)
{
    g_autofree char *folder = test_scratch_folder();
    g_autofree char *path =
        test_write(folder, "A.java",
                   "import jdk.internal.org.objectweb.asm.ClassWriter; class A {" MAIN(
                       "ClassWriter writer = new ClassWriter(0);"
                       "writer.visit(52, 1, \"Made\", null, \"java/lang/Object\", null);" PRINT(
                           "writer.toByteArray()[7] + sun.misc.Unsafe.ADDRESS_SIZE")) "}");
    for (int is_cached = 0; is_cached < 2; is_cached++) {
        g_autoptr(Build) build = build_words(WORDS("--release", "8", path));
        assert_prints(build, "60");
    }
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    for (gsize i = 0; i < G_N_ELEMENTS(layouts); i++) {
        g_autofree char *path = g_strconcat("/projects/layout/", layouts[i].name, NULL);
        g_test_add_data_func(path, &layouts[i], test_layout);
    }
    for (gsize i = 0; i < G_N_ELEMENTS(exercises); i++) {
        g_autofree char *path = g_strconcat("/projects/exercise/", exercises[i].name, NULL);
        g_test_add_data_func(path, &exercises[i], test_exercise);
    }
    g_test_add_func("/projects/names", test_every_name_chooses_its_program);
    g_test_add_func("/projects/separate-modules", test_modules_are_separate);
    g_test_add_func("/projects/error-in-neighbour", test_error_is_found_where_it_is);
    g_test_add_func("/projects/classes-in-bin", test_classes_in_bin);
    g_test_add_func("/projects/class-added-while-running", test_class_added_while_running);
    g_test_add_func("/projects/java-8-internals", test_java_8_internals);
    return g_test_run();
}
