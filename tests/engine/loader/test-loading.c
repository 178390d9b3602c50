/* Loading, linking and initialisation as a program and a trace see them. */
#include "tests/support/support.h"

static char *programs;

static CommandResult *run(const char *const *words)
{
    CommandResult *result = test_run_jvmscope(test_jdk(), words, NULL);
    g_assert_cmpint(result->status, ==, 0);
    return result;
}

static void assert_prints(const char *const *words, const char *expected)
{
    g_autoptr(CommandResult) result = run(words);
    test_assert_same_text(result->out, expected);
}

static void test_like_java(const void *main_class)
{
    for (const Jdk *const *jdk = test_jdks(); *jdk; jdk++)
        test_assert_like_java(*jdk, WORDS("-Dfile.encoding=UTF-8", "-cp", programs, main_class),
                              NULL);
}

/* jlink has two ways to compress: sharing the constant pools' texts, and zip. */
static void test_compressed_images(void)
{
    if (!test_is_full()) {
        g_test_skip("jlink takes seconds");
        return;
    }
    g_autofree char *jlink = g_build_filename(test_jdk()->home, "bin", "jlink", NULL);
    g_autofree char *folder = test_scratch_folder();
    for (const char *const *option = WORDS("--compress=1", "--compress=2"); *option; option++) {
        g_autofree char *home = g_build_filename(folder, strchr(*option, '=') + 1, NULL);
        g_autoptr(CommandResult) linked =
            test_run(WORDS(jlink, "--add-modules", "java.base", *option, "--output", home), NULL);
        g_assert_cmpint(linked->status, ==, 0);
        g_autoptr(Jdk) jdk = jdk_find(home, NULL);
        test_assert_like_java(jdk, WORDS("-cp", programs, "Image"), NULL);
    }
}

static void test_linkage_errors(void)
{
    g_autofree char *before = test_compile(test_jdk(), "tests/engine/loader/linkage/before", NULL);
    g_autofree char *after = test_compile(test_jdk(), "tests/engine/loader/linkage/after", NULL);
    g_autofree char *path = g_strconcat(after, ":", before, NULL);
    for (const Jdk *const *jdk = test_jdks(); *jdk; jdk++)
        test_assert_like_java(*jdk, WORDS("-cp", path, "Main"), NULL);
}

static void test_passive_use(void)
{
    assert_prints(WORDS("run", "-cp", programs, "Passive"),
                  "2\nhello\nParent is initialised\n123\nafter loadClass\nChild is initialised\n");
    g_autoptr(CommandResult) logged =
        run(WORDS("run", "-XX:+TraceClassLoading", "-cp", programs, "Passive"));
    test_assert_contains(logged->err, "-XX:+TraceClassLoading is now -Xlog:class+load");
    test_assert_contains(logged->out,
                         "s][info][class,load] java.lang.Object source: jrt:/java.base\n");
    const char *child = strstr(logged->out, "[class,load] Passive$Child source: file:");
    g_assert_nonnull(child);
    test_assert_contains(child, "Parent is initialised");
}

static void test_interning(void)
{
    assert_prints(WORDS("run", "-cp", programs, "Interning"), "true\ntrue\nfalse\ntrue\n");
}

static void test_metaspace(void)
{
    const char *full = "java.lang.OutOfMemoryError: Metaspace\ntrue\n",
               *fine = "all defined\ntrue\n";
    assert_prints(WORDS("run", "-XX:MaxMetaspaceSize=8m", "-cp", programs, "Many"), full);
    assert_prints(WORDS("run", "-XX:PermSize=10M", "-XX:MaxPermSize=10M", "-cp", programs, "Many"),
                  full);
    assert_prints(WORDS("run", "-cp", programs, "Many"), fine);
    /* Classes whose loaders are dropped make room for the next. */
    assert_prints(WORDS("run", "-XX:MaxMetaspaceSize=2m", "-cp", programs, "Many", "dropped"),
                  fine);
}

/* A new folder that holds the classes of tests/engine/loader/places/NAME as NAME.jar. */
static char *jar_folder(const char *name)
{
    g_autofree char *sources = g_build_filename("tests/engine/loader/places", name, NULL);
    g_autofree char *classes = test_compile(test_jdk(), sources, NULL);
    g_autofree char *tool = g_build_filename(test_jdk()->home, "bin", "jar", NULL);
    g_autofree char *jar = g_strconcat(name, ".jar", NULL);
    char *folder = test_scratch_folder();
    g_autoptr(CommandResult) made =
        test_run(WORDS(tool, "cf", jar, "-C", classes, "."), &(TestSetting){.folder = folder});
    g_assert_cmpint(made->status, ==, 0);
    return folder;
}

static void test_three_places(void)
{
    g_autofree char *own = test_compile(test_jdk(), "tests/engine/loader/places/application", NULL);
    g_autofree char *boot = test_compile(test_jdk(), "tests/engine/loader/places/boot", NULL);
    g_autofree char *extensions = jar_folder("extension");
    g_autofree char *old_way = g_strconcat("-Djava.ext.dirs=", extensions, NULL);
    g_autofree char *boot_folder = g_strconcat("-Xbootclasspath/a:/absent:", boot, NULL);
    g_autofree char *boot_jar =
        g_strconcat("-Xbootclasspath/a:", extensions, "/extension.jar", NULL);
    assert_prints(WORDS("run", "-cp", own, "Everywhere"), "application app\n");
    assert_prints(WORDS("run", old_way, "-cp", own, "Everywhere"), "extension platform\n");
    assert_prints(WORDS("run", boot_folder, "--ext-dir", extensions, "-cp", own, "Everywhere"),
                  "boot null\n");
    assert_prints(WORDS("run", boot_jar, "-cp", own, "Everywhere"), "extension null\n");
}

static void append_field(GString *text, const char *line, const char *key)
{
    g_autofree char *pattern = g_strdup_printf("\"%s\":\"", key);
    const char *value = strstr(line, pattern);
    if (value)
        g_string_append_printf(text, " %.*s", (int)strcspn(value + strlen(pattern), "\""),
                               value + strlen(pattern));
}

/* The kind, loader and cause of each traced event about the class, but for its resolutions. */
static void assert_story(const Jdk *jdk, const char *path, const char *main_class,
                         const char *class, const char *expected)
{
    g_autoptr(CommandResult) traced =
        test_run_jvmscope(jdk, WORDS("trace", "-cp", path, main_class), NULL);
    g_autofree char *subject = g_strdup_printf("\"class\":\"%s\"", class);
    g_autoptr(GString) story = g_string_new(NULL);
    g_auto(GStrv) lines = g_strsplit_set(traced->out, "\n", -1);
    for (char **line = lines; *line; line++) {
        if (!strstr(*line, subject) || strstr(*line, "class.resolve"))
            continue;
        append_field(story, *line, "kind");
        append_field(story, *line, "loader");
        append_field(story, *line, "cause");
        g_string_append_c(story, '\n');
    }
    g_string_truncate(story, MIN(story->len, strlen(expected)));
    test_assert_same_text(story->str, expected);
}

static void test_parent_delegation(void)
{
    for (const Jdk *const *jdk = test_jdks(); *jdk; jdk++)
        assert_story(
            *jdk, programs, "Interning", "Interning",
            " loader.ask app main\n loader.check app\n"
            " loader.ask platform parent\n loader.check platform\n"
            " loader.ask bootstrap parent\n loader.check bootstrap\n"
            " loader.search bootstrap image\n loader.miss bootstrap\n loader.miss platform\n"
            " loader.search app path\n class.define app\n loader.answer app\n"
            " class.verify app\n class.prepare app\n class.init app main\n");
}

static void test_other_ways(void)
{
    assert_story(test_jdk(), programs, "Interning", "java.lang.Object",
                 " loader.ask app superclass\n loader.check app\n loader.ask bootstrap module\n"
                 " loader.check bootstrap\n loader.answer bootstrap\n loader.answer app\n");
    assert_story(test_jdk(), programs, "Twins", "Twins$Twin",
                 " loader.ask isolated loadClass\n loader.check isolated\n"
                 " loader.search isolated child-first\n loader.search isolated path\n"
                 " class.define isolated\n"
                 " loader.answer isolated\n");
    g_autofree char *folder = test_scratch_folder();
    g_free(test_write(folder, "META-INF/services/java.lang.Runnable", "Services$Provider\n"));
    g_autofree char *path = g_strconcat(folder, ":", programs, NULL);
    for (const Jdk *const *jdk = test_jdks(); *jdk; jdk++)
        assert_story(*jdk, path, "Services", "Services$Provider", " loader.ask app context\n");
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    programs = test_compile(test_jdk(), "tests/engine/loader/programs", NULL);
    g_test_add_data_func("/loading/twins", "Twins", test_like_java);
    g_test_add_data_func("/loading/constraints", "Constraints", test_like_java);
    g_test_add_data_func("/loading/image", "Image", test_like_java);
    g_test_add_func("/loading/compressed-images", test_compressed_images);
    g_test_add_func("/loading/linkage-errors", test_linkage_errors);
    g_test_add_func("/loading/passive-use", test_passive_use);
    g_test_add_func("/loading/interning", test_interning);
    g_test_add_func("/loading/metaspace", test_metaspace);
    g_test_add_func("/loading/three-places", test_three_places);
    g_test_add_func("/loading/parent-delegation", test_parent_delegation);
    g_test_add_func("/loading/other-ways", test_other_ways);
    return g_test_run();
}
