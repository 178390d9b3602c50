/* Reading sources in the right encoding, and replacing them without losing anything. */
#include "app/program/encoding_choices.h"
#include "app/program/error.h"
#include "app/program/folder.h"
#include "app/program/source.h"
#include "tests/support/support.h"

#include <fcntl.h>
#include <gio/gio.h>
#include <glib/gstdio.h>
#include <signal.h>
#include <sys/resource.h>
#include <sys/xattr.h>

static const SourceForm PLAIN = {0};

static char *write_in(const char *folder, const char *name, const char *text, const char *encoding)
{
    g_autofree char *bytes = g_convert(text, -1, encoding, "UTF-8", NULL, NULL, NULL);
    return test_write(folder, name, bytes);
}

static void assert_reads(const char *path, const char *named, const char *expected)
{
    g_autoptr(GError) error = NULL;
    g_autofree char *text = source_read(path, named, NULL, &error);
    g_assert_no_error(error);
    g_assert_cmpstr(text, ==, expected);
}

/* The GBK for 系统 is the UTF-8 for ϵͳ, and the UTF-8 for 你好 is valid GBK. */
static void test_nothing_is_guessed(void)
{
    g_autofree char *folder = test_scratch_folder();
    for (const char *const *text = WORDS("cơm ½", "ϵͳ", "café", "nǐ hǎo", "你好"); *text; text++) {
        g_autofree char *path = test_write(folder, "A.java", *text);
        assert_reads(path, NULL, *text);
    }
    g_autofree char *gbk = test_write(folder, "B.java", "ϵͳ你好");
    assert_reads(gbk, "GBK", "系统浣犲ソ");
    g_autofree char *marked = test_write(folder, "C.java", "\xEF\xBB\xBF你好");
    assert_reads(marked, "GBK", "你好");
    g_autofree char *japanese = write_in(folder, "D.java", "\"日本\\n\"", "CP932");
    assert_reads(japanese, "Shift_JIS", "\"日本\\n\"");
}

static void test_a_misfit_names_its_line(void)
{
    g_autofree char *folder = test_scratch_folder();
    for (const char *const *text = WORDS("a\nb\n\xC4\xE3\n", "a\r\nb\r\n\xFC", "a\rb\r\xE4\xBD");
         *text; text++) {
        g_autofree char *path = test_write(folder, "A.java", *text);
        g_autoptr(GError) error = NULL;
        g_assert_null(source_read(path, NULL, NULL, &error));
        test_assert_contains(error->message, "A.java:3 is not UTF-8");
        test_assert_contains(error->message, "--encoding GBK");
        g_autoptr(GError) copy = g_error_copy(error);
        g_assert_cmpstr(program_error_get_path(copy), ==, path);
    }
}

static void test_the_order_of_choices(void)
{
    g_autofree char *course = test_scratch_folder();
    g_autofree char *project = g_build_filename(course, "作业 [1]=", NULL);
    g_free(test_write(project, "package.bluej", "project.charset=windows-1252\n"));
    g_autofree char *a = test_write(project, "A.java", ""), *b = test_write(project, "B.java", "");
    g_autofree char *loose = test_write(course, "Loose.java", "");
    g_assert_cmpstr(source_encoding(loose, NULL), ==, "UTF-8");
    g_assert_true(encoding_choice_remember(loose, course, "Big5", NULL));
    g_assert_cmpstr(source_encoding(loose, NULL), ==, "Big5");
    g_assert_cmpstr(source_encoding(a, NULL), ==, "windows-1252");

    g_assert_true(encoding_choice_remember(a, a, "KOI8-R", NULL));
    g_assert_cmpstr(source_encoding(b, NULL), ==, "windows-1252");
    g_assert_true(encoding_choice_remember(b, project, "GBK", NULL));
    g_assert_cmpstr(source_encoding(a, NULL), ==, "KOI8-R");
    g_assert_cmpstr(source_encoding(b, NULL), ==, "GBK");
    g_assert_cmpstr(source_encoding(a, "UTF-8"), ==, "UTF-8");
    g_assert_true(encoding_choice_remember(a, project, "EUC-JP", NULL));
    g_assert_cmpstr(source_encoding(a, NULL), ==, "EUC-JP");
    g_autoptr(GPtrArray) beside = folder_list(project, "");
    g_assert_cmpuint(beside->len, ==, 3);
}

static void test_saving_keeps_the_form(void)
{
    static const struct {
        const char *encoding, *bytes;
        gsize size;
    } forms[] = {
        {NULL, "\xE4\xBD\xA0\n", 4},
        {NULL, "\xEF\xBB\xBF\xE4\xBD\xA0\r\n", 8},
        {NULL, "\xFF\xFE\x60\x4F\r\0\n\0", 8},
        {NULL, "\xFE\xFF\x4F\x60\0\n", 6},
        {NULL, "\xE4\xBD\xA0\r", 4},
        {"GBK", "\xC4\xE3\r\n", 4},
        {"GBK", "\xEF\xBB\xBF\xE4\xBD\xA0\n", 7},
        {NULL, "\xFF\xFE\0\0\x60\x4F\0\0\n\0\0\0", 12},
    };
    g_autofree char *folder = test_scratch_folder();
    g_autofree char *path = g_build_filename(folder, "A.java", NULL);
    g_autofree char *link = g_build_filename(folder, "Link.java", NULL);
    g_assert_no_errno(symlink("A.java", link));
    g_assert_true(source_write(link, "through a link to nothing", &PLAIN, NULL, NULL));
    for (gsize i = 0; i < G_N_ELEMENTS(forms); i++) {
        g_file_set_contents(path, forms[i].bytes, (gssize)forms[i].size, NULL);
        SourceForm form;
        g_autofree char *text = source_read(link, forms[i].encoding, &form, NULL);
        g_assert_cmpstr(text, ==, "你\n");
        g_assert_true(source_write(link, "other", &form, NULL, NULL));
        g_assert_true(source_write(link, text, &form, NULL, NULL));
        g_autoptr(GBytes) saved = source_read_bytes(path, 100, NULL);
        g_assert_cmpmem(g_bytes_get_data(saved, NULL), g_bytes_get_size(saved), forms[i].bytes,
                        forms[i].size);
    }
    g_assert_true(g_file_test(link, G_FILE_TEST_IS_SYMLINK));
}

/* iconv passes over the tag character, and turns the yen sign into a backslash. */
static void test_no_character_is_lost(void)
{
    static const char *const cases[][3] = {{"GBK", "\n你😀", "\n你\\uD83D\\uDE00"},
                                           {"windows-1252", "\né你", "\né\\u4F60"},
                                           {"GBK", "\n\U000E0041", "\n\\uDB40\\uDC41"},
                                           {"windows-31j", "\n¥", "\n\\u00A5"}};
    g_autofree char *folder = test_scratch_folder(), *path = test_write(folder, "A.java", "old");
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GError) error = NULL;
        source_write(path, cases[i][1], &(SourceForm){.encoding = cases[i][0]}, NULL, &error);
        g_assert_error(error, G_CONVERT_ERROR, G_CONVERT_ERROR_ILLEGAL_SEQUENCE);
        test_assert_contains(error->message, "A.java:2 has the character");
        assert_reads(path, NULL, "old");
        g_autofree char *escaped = encoding_escape_missing(cases[i][1], cases[i][0]);
        g_assert_cmpstr(escaped, ==, cases[i][2]);
    }
}

static void test_a_failure_names_the_file(void)
{
    g_autofree char *folder = test_scratch_folder();
    g_autofree char *path = g_build_filename(folder, "gone", "A.java", NULL);
    g_autoptr(GError) error = NULL;
    g_assert_false(source_write(path, "new", &PLAIN, NULL, &error));
    test_assert_contains(error->message, "gone/A.java: No such file");
}

static void assert_is_refused(const char *path, FileVersion version)
{
    g_autoptr(GError) error = NULL;
    g_assert_false(source_write(path, "mine", &PLAIN, &version, &error));
    g_assert_error(error, PROGRAM_ERROR, PROGRAM_ERROR_CHANGED);
}

static void test_other_versions_are_not_replaced(void)
{
    g_autofree char *folder = test_scratch_folder(), *path = test_write(folder, "A.java", "one");
    FileVersion version = file_version_on_disk(path);
    g_free(test_write(folder, "A.java", "one"));
    g_assert_true(source_write(path, "two", &PLAIN, &version, NULL));

    GStatBuf before;
    g_assert_no_errno(g_stat(path, &before));
    g_free(test_write(folder, "A.java", "new"));
    g_assert_no_errno(
        utimensat(AT_FDCWD, path, (struct timespec[]){before.st_atim, before.st_mtim}, 0));
    assert_is_refused(path, version);
    assert_is_refused(path, FILE_VERSION_UNKNOWN);
    assert_is_refused(path, (FileVersion){""});
    assert_reads(path, NULL, "new");

    version = file_version_on_disk(path);
    g_assert_no_errno(g_unlink(path));
    assert_is_refused(path, version);
}

static void assert_survives_a_failure(const char *path, const char *text)
{
    g_autofree char *old = source_read(path, NULL, NULL, NULL);
    struct rlimit usual;
    getrlimit(RLIMIT_FSIZE, &usual);
    (void)signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){4, usual.rlim_max});
    bool is_written = source_write(path, text, &PLAIN, NULL, NULL);
    setrlimit(RLIMIT_FSIZE, &usual);
    g_assert_false(is_written);
    assert_reads(path, NULL, old);
}

static void test_the_file_stays_itself(void)
{
    g_autofree char *folder = test_scratch_folder();
    g_autofree char *path = test_write(folder, "A.java", "the old text");
    g_autofree char *twin = g_build_filename(folder, "Twin.java", NULL);
    bool has_attribute = setxattr(path, "user.tag", "red", 3, 0) == 0;
    uid_t owner = chown(path, 1234, (gid_t)-1) == 0 ? 1234 : getuid();
    g_assert_no_errno(g_chmod(path, 0766));
    for (nlink_t links = 1; links <= 2; links++) {
        if (links == 2)
            g_assert_no_errno(link(path, twin));
        assert_survives_a_failure(path, "shorter");
        assert_survives_a_failure(path, "a text that is longer than the old one");
        const char *text = links == 1 ? "the second text" : "third";
        g_assert_true(source_write(path, text, &PLAIN, NULL, NULL));
        assert_reads(links == 1 ? path : twin, NULL, text);
        GStatBuf status;
        g_assert_no_errno(g_stat(path, &status));
        g_assert_cmpuint(status.st_mode & 07777, ==, 0766);
        g_assert_cmpuint(status.st_uid, ==, owner);
        g_assert_cmpint(getxattr(path, "user.tag", NULL, 0), ==, has_attribute ? 3 : -1);
    }
    g_assert_no_errno(g_chmod(path, 0444));
    g_assert_false(source_write(path, "refused", &PLAIN, NULL, NULL));
    g_assert_no_errno(g_unlink(path) | g_unlink(twin) | g_rmdir(folder));
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_autofree char *settings = test_scratch_folder();
    g_setenv("XDG_CONFIG_HOME", settings, TRUE);
    g_test_add_func("/sources/nothing-is-guessed", test_nothing_is_guessed);
    g_test_add_func("/sources/a-misfit-names-its-line", test_a_misfit_names_its_line);
    g_test_add_func("/sources/the-order-of-choices", test_the_order_of_choices);
    g_test_add_func("/sources/saving-keeps-the-form", test_saving_keeps_the_form);
    g_test_add_func("/sources/no-character-is-lost", test_no_character_is_lost);
    g_test_add_func("/sources/other-versions-are-not-replaced",
                    test_other_versions_are_not_replaced);
    g_test_add_func("/sources/a-failure-names-the-file", test_a_failure_names_the_file);
    g_test_add_func("/sources/the-file-stays-itself", test_the_file_stays_itself);
    return g_test_run();
}
