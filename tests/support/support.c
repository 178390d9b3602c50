#include "tests/support/support.h"

#include "app/program/cache.h"
#include "app/program/compiler.h"
#include "app/program/folder.h"
#include "tests/support/collectors.h"

#include <locale.h>

static char *scratch_root;

/* The sample has one seed, so that its verdict is about the commit. --full draws a new one each
 * time, and a --seed on the command line wins over either. */
static void fix_seed(int *argc, char ***argv)
{
    static char **words;
    words = g_new0(char *, *argc + 2);
    words[0] = (*argv)[0];
    words[1] = "--seed=R02S00000000000000000000000000000001";
    memcpy(words + 2, *argv + 1, (*argc - 1) * sizeof *words);
    *argv = words;
    ++*argc;
}

void test_init(int *argc, char ***argv)
{
    g_autofree char *cache = test_build_path("test-cache");
    g_setenv("XDG_CACHE_HOME", cache, TRUE);
    g_setenv("LC_ALL", "C.UTF-8", TRUE);
    g_unsetenv("LANGUAGE");
    g_unsetenv("CLASSPATH");
    g_unsetenv("JAVA_TOOL_OPTIONS");
    (void)setlocale(LC_ALL, "");
    if (!test_is_full())
        fix_seed(argc, argv);
    g_test_init(argc, argv, NULL);
}

bool test_is_full(void)
{
    return g_strcmp0(g_getenv("JVMSCOPE_TEST_FULL"), "1") == 0;
}

char *test_source_path(const char *relative)
{
    return g_canonicalize_filename(relative, SOURCE_ROOT);
}

char *test_build_path(const char *relative)
{
    return g_canonicalize_filename(relative, BUILD_ROOT);
}

char *test_read(const char *folder, const char *name)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    char *text = NULL;
    g_file_get_contents(path, &text, NULL, NULL);
    return text;
}

static void remove_scratch(void)
{
    cache_remove(scratch_root);
}

char *test_scratch_folder(void)
{
    if (!scratch_root) {
        scratch_root = g_dir_make_tmp("jvmscope-test-XXXXXX", NULL);
        g_assert_nonnull(scratch_root);
        g_assert_cmpint(atexit(remove_scratch), ==, 0);
    }
    char *folder = g_build_filename(scratch_root, "XXXXXX", NULL);
    g_assert_nonnull(g_mkdtemp(folder));
    return folder;
}

char *test_write(const char *folder, const char *name, const char *text)
{
    char *path = g_build_filename(folder, name, NULL);
    g_autofree char *parent = g_path_get_dirname(path);
    g_mkdir_with_parents(parent, 0700);
    unlink(path); /* Written in place, a shorter text would keep the old one's tail. */
    g_assert_true(g_file_set_contents_full(path, text, -1, G_FILE_SET_CONTENTS_NONE, 0600, NULL));
    return path;
}

const Jdk *const *test_jdks(void)
{
    static GPtrArray *jdks;
    if (!jdks) {
        jdks = jdk_list_installed();
        if (jdks->len == 0)
            g_ptr_array_add(jdks, jdk_find(NULL, NULL));
        g_assert_nonnull(jdks->pdata[0]);
        for (guint i = jdks->len - 1; i > 0; i--)
            if (((Jdk *)jdks->pdata[i])->release == ((Jdk *)jdks->pdata[i - 1])->release)
                g_ptr_array_remove_index(jdks, i - 1);
        g_ptr_array_add(jdks, NULL);
    }
    return (const Jdk *const *)jdks->pdata;
}

const Jdk *test_jdk(void)
{
    return test_jdks()[0];
}

void test_add_for_each_jdk(const char *path, GTestDataFunc test)
{
    for (const Jdk *const *jdk = test_jdks(); *jdk; jdk++) {
        g_autofree char *whole = g_strdup_printf("%s/jdk%d", path, (*jdk)->release);
        g_test_add_data_func(whole, *jdk, test);
    }
}

void test_add_for_each_collector(const char *path, GTestDataFunc test)
{
    for (size_t i = 0; i < G_N_ELEMENTS(test_collectors); i++) {
        g_autofree char *whole = g_strconcat(path, "/", test_collectors[i], NULL);
        g_test_add_data_func(whole, test_collectors[i], test);
    }
}

static char *compile(const CompileRequest *request)
{
    g_auto(Compilation) result;
    g_autoptr(GError) error = NULL;
    if (!compiler_compile(request, &result, NULL, &error)) {
        for (guint i = 0; i < result.diagnostics->len; i++) {
            const Diagnostic *diagnostic = result.diagnostics->pdata[i];
            g_printerr("%s:%d: %s\n", diagnostic->path, diagnostic->line, diagnostic->message);
        }
    }
    g_assert_no_error(error);
    return g_steal_pointer(&result.classes);
}

char *test_compile(const Jdk *jdk, const char *path, const char *const *options)
{
    g_autofree char *absolute = test_source_path(path);
    g_autoptr(GPtrArray) files = g_ptr_array_new_with_free_func(g_free);
    if (folder_exists(absolute))
        g_assert_true(folder_search(absolute, ".java", files, NULL));
    else
        g_ptr_array_add(files, g_strdup(absolute));
    g_ptr_array_add(files, NULL);
    return compile(&(CompileRequest){
        .jdk = jdk, .files = (const char *const *)files->pdata, .options = options});
}

char *test_compile_text(const Jdk *jdk, const char *file_name, const char *text)
{
    /* Each text gets a path of its own, and so its own place in the cache. */
    g_autofree char *path = g_strdup_printf("/%x/%s", g_str_hash(text), file_name);
    g_autoptr(GHashTable) edits = g_hash_table_new(g_str_hash, g_str_equal);
    g_hash_table_insert(edits, path, (char *)text);
    return compile(&(CompileRequest){.jdk = jdk, .files = WORDS(path), .edits = edits});
}

void command_result_free(CommandResult *run)
{
    g_free(run->out);
    g_free(run->err);
    g_free(run);
}

static char *take_text(GBytes *bytes)
{
    g_autoptr(GBytes) owned = bytes;
    return g_strndup(g_bytes_get_data(owned, NULL) ?: "", g_bytes_get_size(owned));
}

CommandResult *test_run(const char *const *command, const TestSetting *setting)
{
    TestSetting given = setting ? *setting : (TestSetting){0};
    g_autofree char *folder = given.folder ? g_strdup(given.folder) : test_scratch_folder();
    g_autoptr(GSubprocessLauncher) launcher =
        g_subprocess_launcher_new(G_SUBPROCESS_FLAGS_STDOUT_PIPE | G_SUBPROCESS_FLAGS_STDERR_PIPE |
                                  (given.input ? G_SUBPROCESS_FLAGS_STDIN_PIPE : 0));
    g_subprocess_launcher_set_cwd(launcher, folder);
    g_autoptr(GError) error = NULL;
    g_autoptr(GSubprocess) process = g_subprocess_launcher_spawnv(launcher, command, &error);
    g_assert_no_error(error);

    g_autoptr(GBytes) input = given.input ? g_bytes_new(given.input, strlen(given.input)) : NULL;
    GBytes *out, *err;
    g_subprocess_communicate(process, input, NULL, &out, &err, &error);
    g_assert_no_error(error);
    CommandResult *run = g_new(CommandResult, 1);
    *run = (CommandResult){take_text(out), take_text(err),
                           g_subprocess_get_if_exited(process)
                               ? g_subprocess_get_exit_status(process)
                               : 128 + g_subprocess_get_term_sig(process)};
    return run;
}

static CommandResult *run_joined(const char *const *head, const char *const *tail,
                                 const TestSetting *setting)
{
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_addv(builder, (const char **)head);
    g_strv_builder_addv(builder, (const char **)tail);
    g_auto(GStrv) command = g_strv_builder_end(builder);
    return test_run((const char *const *)command, setting);
}

CommandResult *test_run_java(const Jdk *jdk, const char *const *words, const TestSetting *setting)
{
    g_autofree char *java = g_build_filename(jdk->home, "bin", "java", NULL);
    return run_joined(WORDS(java, "-XX:-UsePerfData"), words, setting);
}

CommandResult *test_run_jvmscope(const Jdk *jdk, const char *const *words,
                                 const TestSetting *setting)
{
    g_autofree char *jvmscope = test_build_path("app/jvmscope");
    return run_joined(WORDS(jvmscope, words[0], "--jdk", jdk->home), words + 1, setting);
}

void test_assert_like_java(const Jdk *jdk, const char *const *words, const char *input)
{
    TestSetting setting = {.input = input};
    g_autofree char *jvmscope = test_build_path("app/jvmscope");
    g_autoptr(CommandResult) java = test_run_java(jdk, words, &setting);
    g_autoptr(CommandResult) ours =
        run_joined(WORDS(jvmscope, "run", "--jdk", jdk->home), words, &setting);
    if (ours->status != java->status || !g_str_equal(ours->out, java->out))
        g_printerr("jvmscope's standard error:\n%s\n", ours->err);
    test_assert_same_text(ours->out, java->out);
    g_assert_cmpint(ours->status, ==, java->status);
}

char *test_first_difference(const char *actual, const char *expected)
{
    g_auto(GStrv) actual_lines = g_strsplit(actual, "\n", -1);
    g_auto(GStrv) expected_lines = g_strsplit(expected, "\n", -1);
    for (int i = 0; actual_lines[i] || expected_lines[i]; i++) {
        if (g_strcmp0(actual_lines[i], expected_lines[i]) != 0)
            return g_strdup_printf("line %d differs\n  expected: %s\n  actual:   %s", i + 1,
                                   expected_lines[i] ?: "(the end)",
                                   actual_lines[i] ?: "(the end)");
    }
    return NULL;
}

void test_assert_same_text(const char *actual, const char *expected)
{
    g_autofree char *difference = test_first_difference(actual, expected);
    if (difference)
        g_error("%s", difference);
}

void test_assert_contains(const char *text, const char *part)
{
    if (!text || !strstr(text, part))
        g_error("“%s” is missing from:\n%s", part, text);
}

char *test_compile_library(const Jdk *jdk, const char *path)
{
    g_autofree char *folder = test_scratch_folder();
    g_autofree char *name = g_path_get_basename(path);
    g_autofree char *library =
        g_strdup_printf("%s/lib%.*s.so", folder, (int)strcspn(name, "."), name);
    g_autofree char *source = test_source_path(path);
    g_autofree char *include = g_strdup_printf("-I%s/include", jdk->home);
    g_autofree char *platform = g_strconcat(include, "/linux", NULL);
    g_autoptr(CommandResult) build =
        test_run(WORDS("cc", "-shared", "-fPIC", include, platform, source, "-o", library), NULL);
    g_assert_cmpstr(build->err, ==, "");
    return g_strconcat("-Djava.library.path=", folder, NULL);
}

static int compare_doubles(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

double test_percentile(double *values, size_t count, int percent)
{
    qsort(values, count, sizeof *values, compare_doubles);
    return values[(count - 1) * percent / 100];
}
