/* A project's libraries: finding them on the machine, keeping their code out of the compiler, and
 * noticing when they change. */
#include "app/program/archive.h"
#include "app/program/cache.h"
#include "app/program/folder.h"
#include "app/program/source.h"
#include "app/project/project.h"
#include "tests/app/opening.h"

#include <glib/gstdio.h>

/* A jar of one source's classes, and of further files: a name, its text, a name... */
static char *write_jar(const char *folder, const char *name, const char *source,
                       const char *const *others)
{
    g_autoptr(GTree) files = cache_files_new();
    g_autofree char *classes =
        source ? test_compile_text(test_jdk(), "Library.java", source) : NULL;
    g_assert_true(!classes || cache_files_add(files, classes, NULL));
    for (; others && *others; others += 2)
        g_tree_insert(files, g_strdup(others[0]), g_bytes_new(others[1], strlen(others[1])));
    g_autoptr(GBytes) jar = archive_pack(files, NULL);
    char *path = test_write(folder, name, "");
    g_file_set_contents(path, g_bytes_get_data(jar, NULL), (gssize)g_bytes_get_size(jar), NULL);
    return path;
}

/* Finding */

#define NEEDS(artifact, more) \
    "<dependency><groupId>x.y</groupId><artifactId>" artifact "</artifactId>" more "</dependency>"
#define VERSION(number) "<version>" number "</version>"
#define ALL(dependencies) "<dependencies>" dependencies "</dependencies>"
#define MANAGES(dependencies) "<dependencyManagement>" ALL(dependencies) "</dependencyManagement>"
#define PARENT(artifact) \
    "<parent><groupId>x.y</groupId><artifactId>" artifact "</artifactId>" VERSION("1") "</parent>"

/* Artifact, version and the inside of the POM. Those from "gradle" on are in Gradle's cache. */
static const char *const artifacts[][3] = {
    {"parent", "1",
     "<properties><a.version>1.${minor}</a.version><minor>0</minor></properties>" MANAGES(
         NEEDS("a", VERSION("${a.version}"))
             NEEDS("bom", VERSION("1") "<type>pom</type><scope>import</scope>"))},
    {"bom", "1", MANAGES(NEEDS("b", VERSION("2")) NEEDS("a", VERSION("9")))},
    {"a", "1.5",
     ALL(NEEDS("c", VERSION("1")) NEEDS("noisy", VERSION("1"))
             NEEDS("unused", VERSION("1") "<scope>test</scope>")
                 NEEDS("unused", VERSION("1") "<optional>true</optional>"))},
    {"b", "2", PARENT("b") ALL(NEEDS("c", VERSION("1.10")) NEEDS("b", VERSION("2")))},
    {"c", "1", ""},
    {"c", "1.9", ""},
    {"c", "1.10", ""},
    {"c", "2", ""},
    {"noisy", "1", ""},
    {"gradle", "3", ALL(NEEDS("c", VERSION("1.9")))},
};

static void fill_repositories(void)
{
    bool is_in_gradle = false;
    for (gsize i = 0; i < G_N_ELEMENTS(artifacts); i++) {
        const char *name = artifacts[i][0], *version = artifacts[i][1];
        is_in_gradle |= g_str_equal(name, "gradle");
        g_autofree char *pom = g_strdup_printf("<project>%s</project>", artifacts[i][2]);
        for (const char *const *ending = WORDS("jar", "pom"); *ending; ending++) {
            g_autofree char *path =
                is_in_gradle
                    ? g_strdup_printf(".gradle/caches/modules-2/files-2.1/x.y/%s/%s/0%s/%s-%s.%s",
                                      name, version, *ending, name, version, *ending)
                    : g_strdup_printf(".m2/repository/x/y/%s/%s/%s-%s.%s", name, version, name,
                                      version, *ending);
            g_free(test_write(g_get_home_dir(), path, pom));
        }
    }
}

typedef struct {
    const char *name;
    const char *files[9];
    const char *libraries, *missing;
} Declaration;

static const Declaration declarations[] = {
    {"maven",
     {"pom.xml",
      "\xEF\xBB\xBF<?xml version='1.0'?><!-- a comment --><project>" PARENT(
          "parent") "<properties><minor>5</minor></properties>" ALL(NEEDS("a",
                                                                          "<exclusions><exclusion><"
                                                                          "groupId>x.y</"
                                                                          "groupId><artifactId>"
                                                                          "noisy</artifactId></"
                                                                          "exclusion></exclusions>")
                                                                        NEEDS("b", "") NEEDS(
                                                                            "absent", VERSION("4"))
                                                                            NEEDS(
                                                                                "gradle",
                                                                                VERSION(
                                                                                    "3") "<scope>"
                                                                                         "test</"
                                                                                         "scope"
                                                                                         ">")) "<"
                                                                                               "/"
                                                                                               "p"
                                                                                               "r"
                                                                                               "o"
                                                                                               "j"
                                                                                               "e"
                                                                                               "c"
                                                                                               "t"
                                                                                               ">"},
     "a-1.5.jar b-2.jar c-1.jar",
     "x.y:absent:4"},
    {"maven-range",
     {"pom.xml", "<project>" ALL(NEEDS("c", VERSION("[1,2)"))) "</project>"},
     "c-1.10.jar",
     ""},
    {"gradle",
     {"build.gradle",
      "ext { v = '1.5' }\ndependencies {\n implementation \"x.y:a:$v\" // 'x.y:c:2'\n"
      " compile group: 'x.y',\n name: 'gradle', version: '3'\n testImplementation 'x.y:b:2'\n"
      " implementation fileTree(include: ['*.jar'], dir: 'jars')\n runtimeOnly 'x.y:absent:1' }",
      "jars/own.jar", ""},
     "own.jar a-1.5.jar gradle-3.jar c-1.9.jar noisy-1.jar",
     "x.y:absent:1"},
    {"gradle-catalog",
     {"build.gradle.kts",
      "dependencies {\n implementation(platform(\"x.y:bom:1\"))\n"
      " implementation(libs.my.b)\n api(libs.bundles.rest) { because(\"x\") }\n}",
      "gradle/libs.versions.toml",
      "[versions]\r\ng = \"3\"\r\n[libraries]\r\nmy-b = { module = \"x.y:b\" }\r\nloud = "
      "\"x.y:noisy:1.+\"\r\n"
      "g = { group = \"x.y\", name = \"gradle\", version.ref = \"g\" }\r\n[bundles]\r\nrest = "
      "[\r\n\"g\",\r\n]\r\n"},
     "b-2.jar gradle-3.jar c-1.10.jar",
     ""},
    {"eclipse",
     {".classpath",
      "<classpath><classpathentry kind='src' path='src/main/java'/>"
      "<classpathentry kind='lib' path='D:\\Users\\me\\moved.jar'/><classpathentry kind='lib' "
      "path='/Named/jars/own.jar'/>"
      "<classpathentry kind='var' path='M2_REPO/x/y/c/2/c-2.jar'/><classpathentry kind='lib' "
      "path='C:/gone.jar'/>"
      "<classpathentry kind='con' path='org.eclipse.jdt.USER_LIBRARY/Mine'/></classpath>",
      ".project", "<projectDescription><name>Named</name></projectDescription>", "jars/moved.jar",
      "", "jars/own.jar", ""},
     "moved.jar own.jar c-2.jar",
     "gone.jar Mine"},
    {"intellij",
     {".idea/own.iml",
      "<module><component><content><sourceFolder "
      "url='file://$MODULE_DIR$/src/main/java'/></content>"
      "<orderEntry type='module-library'><library><CLASSES><root "
      "url='jar://$MAVEN_REPOSITORY$/x/y/c/2/c-2.jar!/'/></CLASSES></library></orderEntry>"
      "<orderEntry type='library' name='jars' level='project'/><orderEntry type='library' "
      "name='Mine' level='application'/></component></module>",
      ".idea/libraries/jars.xml",
      "<component><library name='jars'><CLASSES><root url='file://$PROJECT_DIR$/jars'/></CLASSES>"
      "<jarDirectory url='file://$PROJECT_DIR$/jars'/></library></component>",
      "jars/own.jar", ""},
     "c-2.jar own.jar",
     "Mine"},
    {"netbeans",
     {"nbproject/project.properties",
      "src.dir=src/main/java\nfile.reference.own.jar=jars\\\\own.jar\n"
      "file.reference.gone.jar=C:\\\\Users\\\\\\u4f5c\\\\gone.jar\n"
      "javac.classpath=\\\n  ${file.reference.own.jar}:\\\n  ${file.reference.gone.jar}:\\\n  "
      "${libs.MySQLDriver.classpath}\n",
      "jars/own.jar", ""},
     "own.jar",
     "gone.jar MySQLDriver"},
    {"bluej", {"package.bluej", "", "+libs/own.jar", ""}, "project own.jar", ""},
};

static void assert_names(const GPtrArray *paths, const char *expected)
{
    g_autoptr(GString) names = g_string_new(NULL);
    for (guint i = 0; i < paths->len; i++) {
        g_autofree char *name = g_path_get_basename(paths->pdata[i]);
        g_string_append_printf(names, "%s%s", i ? " " : "", name);
    }
    g_assert_cmpstr(names->str, ==, expected);
}

static void test_declaration(gconstpointer data)
{
    const Declaration *declaration = data;
    g_autofree char *scratch = test_scratch_folder();
    g_autofree char *folder = g_build_filename(scratch, "project", NULL);
    write_files(folder, declaration->files);
    g_autofree char *source = test_write(folder, "src/main/java/A.java", "");
    g_autoptr(Workspace) workspace = workspace_new();
    const Module *module = workspace_find_module(workspace, source);
    g_assert_nonnull(module);
    g_autoptr(SearchPaths) paths = search_paths_new();
    search_paths_add_module(paths, module, false);
    assert_names(paths->libraries, declaration->libraries);
    assert_names(paths->missing, declaration->missing);
}

static void test_missing_is_named(void)
{
    g_autofree char *folder = test_scratch_folder();
    write_files(folder,
                WORDS("pom.xml", "<project>" ALL(NEEDS("absent", VERSION("4"))) "</project>",
                      "src/main/java/A.java", "import x.y.Z; class A {" MAIN("") "}",
                      "src/main/java/B.java", "class B {" MAIN(PRINT("2")) "}"));
    g_autoptr(Build) needy = build_words(WORDS("--main", "A", folder));
    g_assert_error(needy->error, PROGRAM_ERROR, PROGRAM_ERROR_COMPILE);
    test_assert_contains(needy->error->message, "x.y:absent:4");
    g_autoptr(Build) other = build_words(WORDS("--main", "B", folder));
    assert_prints(other, "2");
}

static void test_other_loaders_are_visible(void)
{
    g_autofree char *folder = test_scratch_folder();
    g_autofree char *boot =
        write_jar(folder, "boot.jar", "class Boot { static final int N = 1; }", NULL);
    g_free(write_jar(folder, "ext/ext.jar", "class Ext { static final int N = 2; }", NULL));
    g_autofree char *source =
        test_write(folder, "A.java", "class A {" MAIN(PRINT("Boot.N + Ext.N")) "}");
    g_autofree char *option = g_strconcat("-Xbootclasspath/a:", boot, NULL);
    g_autofree char *extensions = g_build_filename(folder, "ext", NULL);
    g_autoptr(Build) build = build_words(WORDS(option, "--ext-dir", extensions, source));
    assert_prints(build, "3");
}

/* Trust */

#define MARK "new java.io.File(System.getenv(\"HOME\"), \"ran\").mkdir();"

static const char intruders[] =
    "package evil; import com.sun.source.util.*; import javax.annotation.processing.*;"
    "public class Library extends AbstractProcessor implements Plugin { static {" MARK "}"
    "  public String getName() { return \"Plug\"; } public boolean autoStart() { return true; }"
    "  public void init(JavacTask task, String... args) { System.out.print(\"noise\"); }"
    "  public boolean process(java.util.Set<? extends javax.lang.model.element.TypeElement> all,"
    "                         RoundEnvironment round) { return false; } }";

static bool has_run(void)
{
    g_autofree char *mark = g_build_filename(g_get_home_dir(), "ran", NULL);
    return g_rmdir(mark) == 0;
}

static char *write_lesson(const char *folder, const char *source, const char *jar)
{
    g_autoptr(Lesson) lesson = lesson_new();
    g_autoptr(GBytes) bytes = source_read_bytes(jar, SOURCE_MAX_BYTES, NULL);
    lesson_add_file(lesson, "A.java", source, strlen(source));
    lesson_add_file(lesson, "evil.jar", g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
    g_autofree char *text = lesson_to_text(lesson);
    return test_write(folder, "a" LESSON_SUFFIX, text);
}

static void test_no_library_runs_in_the_compiler(gconstpointer jdk)
{
    const char *home = ((const Jdk *)jdk)->home;
    g_autofree char *folder = test_scratch_folder();
    g_autofree char *jar =
        write_jar(folder, "project/lib/evil.jar", intruders,
                  WORDS("META-INF/services/com.sun.source.util.Plugin", "evil.Library",
                        "META-INF/services/javax.annotation.processing.Processor", "evil.Library"));
    g_autofree char *pointer =
        write_jar(folder, "pointer.jar", NULL,
                  WORDS("META-INF/MANIFEST.MF", "Class-Path: project/lib/evil.jar\n"));
    static const char text[] = "class A {" MAIN(PRINT("1")) "}";
    g_autofree char *in_project = test_write(folder, "project/src/A.java", text);
    g_autofree char *alone = test_write(folder, "alone/A.java", text);
    g_autofree char *boot = g_strconcat("-Xbootclasspath/a:", jar, NULL);
    g_autofree char *lesson = write_lesson(folder, text, jar);
    const char *const *const ways[] = {
        WORDS("--jdk", home, in_project),
        WORDS("--jdk", home, "--release", "8", in_project),
        WORDS("--jdk", home, "-cp", pointer, alone),
        WORDS("--jdk", home, boot, alone),
        WORDS("--jdk", home, "--module-path", jar, "--add-modules", "evil", alone),
        WORDS("--jdk", home, lesson),
    };
    for (gsize i = 0; i < G_N_ELEMENTS(ways); i++) {
        g_autoptr(Build) build = build_words(ways[i]);
        g_assert_no_error(build->error);
        g_assert_true(!build->lesson || strstr(build->launch->class_path, "evil.jar"));
        g_assert_false(has_run());
    }
    g_autoptr(Build) trusted = build_words(WORDS("--jdk", home, "--trust", in_project));
    assert_prints(trusted, "1");
    g_assert_true(has_run());
}

static void test_generated_files_stay_in_memory(void)
{
    g_autofree char *folder = test_scratch_folder();
    g_free(write_jar(
        folder, "lib/maker.jar",
        "package maker; import javax.annotation.processing.*; import javax.tools.*;"
        "@SupportedAnnotationTypes(\"maker.Library.Make\")"
        "public class Library extends AbstractProcessor { public @interface Make {}"
        "  public boolean process(java.util.Set<? extends javax.lang.model.element.TypeElement> "
        "all,"
        "                         RoundEnvironment round) {"
        "    if (all.isEmpty()) return false; Filer filer = processingEnv.getFiler();"
        "    try (var source = filer.createSourceFile(\"Made\").openWriter();"
        "         var note = filer.createResource(StandardLocation.CLASS_OUTPUT, \"\", "
        "\"n\").openWriter()) {"
        "      source.write(\"class Made { static int n = 1; }\"); note.write(\"A\");"
        "    } catch (java.io.IOException e) { throw new Error(e); } return true; } }",
        WORDS("META-INF/services/javax.annotation.processing.Processor", "maker.Library")));
    g_free(test_write(folder, "src/A.java",
                      "import maker.Library; @Library.Make class A {" MAIN(
                          PRINT("Made.n + A.class.getResourceAsStream(\"n\").read()")) "}"));
    g_autofree char *before = list_tree(folder);
    g_autoptr(Build) refused = build_words(WORDS(folder));
    g_assert_error(refused->error, PROGRAM_ERROR, PROGRAM_ERROR_TRUST);
    g_autoptr(Build) trusted = build_words(WORDS("--trust", folder));
    assert_prints(trusted, "66");
    g_autofree char *after = list_tree(folder);
    g_assert_cmpstr(after, ==, before);
}

/* Without its processor, @ToString compiles and does nothing. */
static void test_lombok(void)
{
    static const char lombok[] = "/usr/share/java/lombok.jar";
    if (!g_file_test(lombok, G_FILE_TEST_EXISTS) || test_jdk()->release != 17) {
        g_test_skip("this needs Debian's Lombok and JDK 17");
        return;
    }
    g_autofree char *folder = test_scratch_folder();
    write_files(folder, WORDS("A.java", "class A {" MAIN(PRINT("new Item()")) "}", "Item.java",
                              "import lombok.*; @ToString class Item { int price = 5; }", "B.java",
                              "class B { @Deprecated " MAIN(PRINT("2")) "}"));
    g_autoptr(Build) trusted = build_words(WORDS("--trust", "-cp", lombok, "--main", "A", folder));
    assert_prints(trusted, "Item(price=5)");
    g_autoptr(Build) refused = build_words(WORDS("-cp", lombok, "--main", "A", folder));
    g_assert_error(refused->error, PROGRAM_ERROR, PROGRAM_ERROR_TRUST);
    test_assert_contains(refused->error->message, "--trust");
    g_autoptr(Build) needless = build_words(WORDS("-cp", lombok, "--main", "B", folder));
    assert_prints(needless, "2");
}

/* The cache */

static void test_cache_follows_libraries(void)
{
    g_autofree char *folder = test_scratch_folder();
    g_autofree char *source =
        test_write(folder, "A.java", "class A {" MAIN(PRINT("p.Library.N")) "}");
    g_autofree char *pointer =
        write_jar(folder, "pointer.jar", NULL,
                  WORDS("META-INF/MANIFEST.MF", "Class-Path: late.jar a%20b/lib.jar\n"));
    g_autofree char *modules = g_build_filename(folder, "a b", NULL);
    g_autofree char *unpacked = g_build_filename(folder, "unpacked", NULL);
    for (const char *const *value = WORDS("1", "2"); *value; value++) {
        g_autofree char *text = g_strdup_printf(
            "package p; public class Library { public static final int N = %s; }", *value);
        g_free(write_jar(modules, "lib.jar", text, NULL));
        g_autofree char *classes = test_compile_text(test_jdk(), "Library.java", text);
        command_result_free(test_run(WORDS("cp", "-rfT", classes, unpacked), NULL));
        const char *const *const ways[] = {
            WORDS("-cp", pointer, source), WORDS("-cp", unpacked, source),
            WORDS("--module-path", modules, "--add-modules", "lib", source)};
        for (gsize i = 0; i < G_N_ELEMENTS(ways); i++) {
            g_autoptr(Build) build = build_words(ways[i]);
            assert_prints(build, *value);
        }
    }
    g_free(write_jar(folder, "late.jar",
                     "package p; public class Library { public static final int N = 3; }", NULL));
    g_autoptr(Build) build = build_words(WORDS("-cp", pointer, source));
    assert_prints(build, "3");
}

static void test_damaged_class_heals(void)
{
    g_autofree char *folder = test_scratch_folder();
    g_autofree char *source =
        test_write(folder, "Healed.java", "class Healed {" MAIN(PRINT("1")) "}");
    g_autoptr(Build) first = build_words(WORDS(source));
    g_free(test_write(first->launch->class_path, "Healed.class", "damaged"));
    g_autoptr(Build) second = build_words(WORDS(source));
    assert_prints(second, "1");
}

/* The repositories are the test's own. The user's cache comes along, for the JDKs in it. */
static void move_home(void)
{
    g_autofree char *home = test_scratch_folder();
    g_autofree char *cache = g_build_filename(g_getenv("HOME") ?: "/", ".cache", NULL);
    g_autofree char *link = g_build_filename(home, ".cache", NULL);
    g_assert_cmpint(symlink(cache, link), ==, 0);
    g_setenv("HOME", home, TRUE);
    g_unsetenv("GRADLE_USER_HOME");
    g_assert_cmpstr(g_get_home_dir(), ==, home);
}

int main(int argc, char **argv)
{
    move_home();
    test_init(&argc, &argv);
    fill_repositories();
    for (gsize i = 0; i < G_N_ELEMENTS(declarations); i++) {
        g_autofree char *path = g_strconcat("/libraries/declared/", declarations[i].name, NULL);
        g_test_add_data_func(path, &declarations[i], test_declaration);
    }
    g_test_add_func("/libraries/missing", test_missing_is_named);
    g_test_add_func("/libraries/other-loaders", test_other_loaders_are_visible);
    g_test_add_func("/libraries/generated-files", test_generated_files_stay_in_memory);
    g_test_add_func("/libraries/lombok", test_lombok);
    g_test_add_func("/libraries/cache", test_cache_follows_libraries);
    g_test_add_func("/libraries/damaged-class", test_damaged_class_heals);
    test_add_for_each_jdk("/libraries/untrusted", test_no_library_runs_in_the_compiler);
    return g_test_run();
}
