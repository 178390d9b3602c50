/* Opening files and folders as students save them. */
#include "app/program/source.h"
#include "tests/app/opening.h"

#include <glib/gstdio.h>

#define DEMO "public class Demo {\n" MAIN(PRINT("\"你好\"")) "\n}\n"

typedef struct {
    const char *name;
    const char *opened;
    const char *files[9]; /* a name, its text, a name, ... */
    const char *prints;
} Shape;

static const Shape shapes[] = {
    {"clean", "Demo.java", {"Demo.java", DEMO}, "你好"},
    {"byte-order-mark", "Demo.java", {"Demo.java", "\xEF\xBB\xBF" DEMO}, "你好"},
    {"crlf-in-text-block",
     "A.java",
     {"A.java", "class A {\r\n" MAIN(PRINT("\"\"\"\r\n a\r\n b\"\"\"")) "}\r\n"},
     "a\nb"},
    {"odd-folder", "我的 作业 #1%/Demo.java", {"我的 作业 #1%/Demo.java", DEMO}, "你好"},
    {"folder-named-in-gbk",
     "\xD7\xF7\xD2\xB5/A.java",
     {"\xD7\xF7\xD2\xB5/A.java", "class A {" MAIN("Demo.main(args);") "}",
      "\xD7\xF7\xD2\xB5/Demo.java", DEMO},
     "你好"},
    {"downloaded-twice", "Demo (1).java", {"Demo (1).java", DEMO, "Demo.java", "broken"}, "你好"},
    {"package-without-folder", "Demo.java", {"Demo.java", "package com.shop;" DEMO}, "你好"},
    {"main-in-second-class",
     "Two.java",
     {"Two.java", "class First {} class Second {" MAIN(PRINT("2")) "}"},
     "2"},
    {"own-main-wins",
     "B.java",
     {"B.java", "class A {" MAIN(PRINT("1")) "} class B {" MAIN(PRINT("2")) "}"},
     "2"},
    {"inherited-main",
     "B.java",
     {"B.java", "public class B extends A {}", "A.java", "public class A {" MAIN(PRINT("1")) "}"},
     "1"},
    {"broken-neighbour",
     "A.java",
     {"A.java", "class A {" MAIN(PRINT("B.n()")) "}", "B.java",
      "\xEF\xBB\xBF"
      "class B { static int n() { return 7; } }",
      "Other.java", "class Other {", "Gbk.java", "// \xC4\xE3\xBA\xC3"},
     "7"},
    {"flat-packages",
     "A.java",
     {"A.java", "/* package x; */ package p; class A {" MAIN(PRINT("B.n() + q.C.n()")) "}",
      "B.java", "// one\npackage p; class B { static int n() { return 1; } }", "C.java",
      "package q; public class C { public static int n() { return 2; } }"},
     "3"},
    {"filed-packages",
     "src/p/A.java",
     {"src/p/A.java", "package p; class A {" MAIN(PRINT("q.r.C.n()")) "}", "src/q/r/C.java",
      "package q.r; public class C { public static int n() { return 2; } }"},
     "2"},
    {"folder", ".", {"a/Demo.java", DEMO, "Part.java", "class Part {}"}, "你好"},
    {"maven",
     ".",
     {"src/main/java/p/A.java",
      "package p; class A {" MAIN(PRINT("A.class.getResourceAsStream(\"/n.txt\").read()")) "}",
      "src/main/resources/n.txt", "A", "src/test/java/p/ATest.java", "import org.junit.Test;"},
     "65"},
    {"gradle",
     ".",
     {"app/src/main/java/Demo.java", DEMO, "app/build/Stale.java", "broken"},
     "你好"},
    {"intellij",
     ".",
     {"code/Demo.java", DEMO, "test/T.java", "broken", "demo.iml",
      "<sourceFolder url=\"file://$MODULE_DIR$/code\" isTestSource=\"false\" />"},
     "你好"},
    {"eclipse",
     ".",
     {"src/Demo.java", DEMO, "src/module-info.java", "module demo {}", "bin/Demo.class", "stale"},
     "你好"},
};

static void test_shape(gconstpointer data)
{
    const Shape *shape = data;
    g_autofree char *folder = test_scratch_folder();
    write_files(folder, shape->files);
    g_autofree char *before = list_tree(folder);
    g_autofree char *opened = g_build_filename(folder, shape->opened, NULL);
    g_autoptr(Build) build = build_words(WORDS(opened));
    assert_prints(build, shape->prints);
    g_autofree char *after = list_tree(folder);
    g_assert_cmpstr(after, ==, before);
}

static void test_misfiled_class(void)
{
    g_autofree char *classes = test_compile_text(
        test_jdk(), "A.java",
        "package p; class A {" MAIN(PRINT("new B().n")) "} class B { int n = 4; }");
    g_autofree char *folder = test_scratch_folder();
    g_autoptr(CommandResult) copy = test_run(
        WORDS("sh", "-c", "cp \"$0\"/p/A.class 'A (1).class'; cp \"$0\"/p/B.class .", classes),
        &(TestSetting){.folder = folder});
    g_assert_cmpint(copy->status, ==, 0);
    g_autofree char *misfiled = g_build_filename(folder, "A (1).class", NULL);
    g_autoptr(Build) build = build_words(WORDS(misfiled));
    assert_prints(build, "4");

    g_autofree char *filed = g_build_filename(classes, "p/A.class", NULL);
    g_autoptr(Build) in_place = build_words(WORDS(filed));
    g_assert_cmpstr(in_place->launch->class_path, ==, classes);
}

static void test_several_mains(void)
{
    g_autofree char *folder = test_scratch_folder();
    g_free(test_write(folder, "A.java", "class A {" MAIN(PRINT("1")) "}"));
    g_autofree char *second = test_write(folder, "B.java", "class B {" MAIN(PRINT("2")) "}");
    g_autoptr(Build) undecided = build_words(WORDS(folder));
    g_assert_error(undecided->error, PROGRAM_ERROR, PROGRAM_ERROR_SEVERAL_MAINS);
    g_assert_cmpuint(undecided->entry_points->len, ==, 2);
    g_autoptr(Build) chosen = build_words(WORDS("--main", "B", folder));
    assert_prints(chosen, "2");
    g_assert_cmpstr(chosen->source_files->pdata[0], ==, second);
}

static void test_unsaved_text_runs(void)
{
    g_autofree char *folder = test_scratch_folder();
    g_autofree char *path = test_write(folder, "Demo.java", DEMO);
    g_autoptr(Program) program = program_new(path);
    program->launch->jdk = g_strdup(test_jdk()->home);
    g_hash_table_insert(program->edits, g_strdup(path),
                        g_strdup("class Demo {" MAIN(PRINT("5")) "}"));
    g_autoptr(Build) build = program_build(program, NULL);
    assert_prints(build, "5");
    g_autofree char *saved = test_read(folder, "Demo.java");
    g_assert_cmpstr(saved, ==, DEMO);
}

static void test_gbk(void)
{
    g_autofree char *gbk = g_convert(DEMO, -1, "GBK", "UTF-8", NULL, NULL, NULL);
    g_autofree char *folder = test_scratch_folder();
    g_autofree char *path = test_write(folder, "Demo.java", gbk);
    g_autoptr(Build) refused = build_words(WORDS(path));
    g_assert_error(refused->error, PROGRAM_ERROR, PROGRAM_ERROR_ENCODING);
    test_assert_contains(refused->error->message, "Demo.java:2 is not UTF-8");
    test_assert_contains(refused->error->message, "--encoding GBK");
    g_autoptr(Build) build = build_words(WORDS("--encoding", "GBK", path));
    assert_prints(build, "你好");
}

/* The GBK for 系统 is valid UTF-8, and the UTF-8 for 你好 is valid GBK, so it needs its mark. */
static void test_gbk_beside_utf8(void)
{
    g_autofree char *folder = test_scratch_folder();
    g_autofree char *marked = g_strconcat("\xEF\xBB\xBF", DEMO, NULL);
    g_free(test_write(folder, "Demo.java", marked));
    g_autofree char *path = test_write(
        folder, "A.java", "class A {" MAIN("Demo.main(args);" PRINT("\"\xCF\xB5\xCD\xB3\"")) "}");
    g_autoptr(Build) build = build_words(WORDS("--encoding", "GBK", path));
    assert_prints(build, "你好系统");
}

static void test_options_end_at_the_program(void)
{
    const char *output = NULL;
    g_autofree char *folder = test_scratch_folder();
    g_autofree char *path = test_write(folder, "options", "-Da='b c'\n-cp lib\n");
    g_autofree char *file_option = g_strconcat("@", path, NULL);
    g_autoptr(Program) program = options_parse(
        WORDS("-o", "out", "--release=8", file_option, "Main", "-o", "@x", "--release"),
        (CommandOption[]){{"-o", &output}, {NULL, NULL}}, NULL);
    g_assert_cmpstr(output, ==, "out");
    g_assert_cmpint(program->release, ==, 8);
    g_auto(GStrv) argv = launch_to_argv(program->launch, "engine");
    g_autofree char *line = g_strjoinv("|", argv);
    g_assert_cmpstr(line, ==, "engine|-cp|lib|-Da=b c|Main|-o|@x|--release");
}

static void test_library_source(void)
{
    g_autofree char *archive = g_build_filename(test_jdk()->home, "lib", "src.zip", NULL);
    if (!g_file_test(archive, G_FILE_TEST_EXISTS)) {
        g_test_skip("this JDK has no src.zip");
        return;
    }
    g_autoptr(Build) build = build_words(WORDS("Main"));
    char *path;
    g_autofree char *text =
        build_find_source(build, "java.util.HashMap$Node", "HashMap.java", &path);
    test_assert_contains(text, "public class HashMap<K,V>");
    g_assert_null(path);
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    for (gsize i = 0; i < G_N_ELEMENTS(shapes); i++) {
        g_autofree char *path = g_strconcat("/program/shape/", shapes[i].name, NULL);
        g_test_add_data_func(path, &shapes[i], test_shape);
    }
    g_test_add_func("/program/misfiled-class", test_misfiled_class);
    g_test_add_func("/program/several-mains", test_several_mains);
    g_test_add_func("/program/unsaved-text", test_unsaved_text_runs);
    g_test_add_func("/program/gbk", test_gbk);
    g_test_add_func("/program/gbk-beside-utf8", test_gbk_beside_utf8);
    g_test_add_func("/program/options", test_options_end_at_the_program);
    g_test_add_func("/program/library-source", test_library_source);
    return g_test_run();
}
