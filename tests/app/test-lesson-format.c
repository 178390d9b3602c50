#include "app/builder/build.h"
#include "app/lesson/lesson.h"
#include "tests/support/support.h"

#define HEAD "[Lesson]\nFormat=1\n"
#define FILE_NAMED(name) "[File 1]\nName=" name "\nText=class A {}\n"
#define TAIL FILE_NAMED("A.java") "[End]\n"

static const struct {
    const char *text;
    const char *complaint;
} refusals[] = {
    {"", "does not begin with [Lesson]"},
    {"public class A {}", "cannot open the lesson"},
    {"[Lesson]\nFormat=4\n" TAIL, "needs a newer jvmscope"},
    {HEAD FILE_NAMED("A.java"), "cut short"},
    {HEAD "[End]\n", "from 1 to 1000 files"},
    {HEAD "Release=eight\n" TAIL, "Release"},
    {HEAD "Files=Missing.java\n[End]\n", "Missing.java: No such file"},
    {HEAD "Files=../A.java\n[End]\n", "not a plain path"},
    {HEAD FILE_NAMED("../A.java") "[End]\n", "not a plain path"},
    {HEAD FILE_NAMED("/A.java") "[End]\n", "not a plain path"},
    {HEAD FILE_NAMED("a/../../A.java") "[End]\n", "not a plain path"},
    {HEAD "Libraries=..\n" TAIL, "not a single word"},
    {HEAD "Options=--jdk here\n" TAIL, "may not use the option --jdk"},
    {HEAD "Options=-Xlog:gc:file=log\n" TAIL, "may not use the option -Xlog"},
    {HEAD "Options=-XX:HeapDumpPath=dump\n" TAIL, "may not use the option -XX"},
    {HEAD "Options=-Djava.system.class.loader=A\n" TAIL, "may not use the option -D"},
    {HEAD "Options=--trust\n" TAIL, "may not use the option --trust"},
    {HEAD "Options=-XX:+NotYetInvented\n" TAIL, "may not use the option -XX:+NotYetInvented"},
    {HEAD "Options=-Xlog:gc:gc.log\n" TAIL, "may not use the option -Xlog"},
    {HEAD "Options=--patch-module java.base=a\n" TAIL, "may not use the option --patch-module"},
    {HEAD "Options=-Duser.dir=/\n" TAIL, "may not use the option -Duser.dir"},
    {HEAD "Options=-jar a.jar\n" TAIL, "may not use the option -jar"},
    {HEAD "Options=@more\n" TAIL, "is not an option"},
    {HEAD "Options=--seed\n" TAIL, "--seed needs a value"},
    {HEAD "Options=--dir ..\n" TAIL, "--dir names “..”, which is not inside"},
    {HEAD "Options=--dir=/\n" TAIL, "not inside the lesson"},
    {HEAD "Options=--dir A.java\n" TAIL, "not inside the lesson"},
    {HEAD "Options=--input ../A.java\n" TAIL, "not inside the lesson"},
    {HEAD "Options=--input ${a}/../in.txt\n" TAIL, "not inside the lesson"},
    {HEAD "Options=Other\n" TAIL, "is not an option"},
    {HEAD "Title=C:\\Users\\\n" TAIL, "Title ends in a lone backslash"},
    {HEAD "Carried=..\n" TAIL, "not a single word"},
    {HEAD "[Action 1]\nDo=jump\n" TAIL, "action 1 asks for “jump”"},
    {HEAD "[Action 1]\nDo=hold\nThread=main\n" TAIL, "action 1 has no Moment"},
    {HEAD "[Action 1]\nDo=type\n" TAIL, "action 1 has no Text"},
    {HEAD "[Stop 1]\nPage=heap\n" TAIL, "stop 1 has no moment"},
    {HEAD "[Stop 1]\nMoment=end\nPage=stack\n" TAIL, "unknown page"},
    {HEAD "[Stop 1]\nMoment=end\nPredict=locals.n\n" TAIL, "stop 1 asks to predict “locals.n”"},
    {HEAD "[Stop 1]\nMoment=end\nPredict=local.n==3\n" TAIL, "which is unknown"},
    {HEAD "[Stop 1]\nMoment=end\nPredict=object.n\n" TAIL, "which is unknown"},
    {HEAD "[Stop 1]\nMoment=end\nPredict=pc\nChoices=1;2;3;4;5;6;7\n" TAIL, "at most 6 choices"},
};

static void test_refusals(void)
{
    g_autofree char *folder = test_scratch_folder();
    for (gsize i = 0; i < G_N_ELEMENTS(refusals); i++) {
        g_autofree char *path = test_write(folder, "a.jvmlesson", refusals[i].text);
        g_autoptr(GError) error = NULL;
        g_autoptr(Lesson) lesson = lesson_load(path, &error);
        test_assert_contains(lesson ? "no refusal" : error->message, refusals[i].complaint);
    }
}

static Lesson *awkward_lesson(void)
{
    Lesson *lesson = lesson_new();
    lesson->title = (LessonText){g_strdup("<b>a & b</b> [End]"), g_strdup("标题")};
    lesson->release = 8;
    g_ptr_array_add(lesson->vm_options, g_strdup("-Dname=it's \\ two\nlines"));
    g_ptr_array_add(lesson->vm_options, g_strdup("-Xlog:gc"));
    g_ptr_array_add(lesson->arguments, g_strdup(""));
    lesson_add_file(lesson, "a b/作业 [1].java", "  class A {}\r\n[End]\n\\n ", 23);
    lesson_add_file(lesson, "data.bin", "\0\xFF\x01", 3);
    lesson_add_file(lesson, "empty", "", 0);
    lesson_add_stop(lesson, "loader.miss[Cart]#1", "loaders")->question.chinese =
        g_strdup("一\n二;");
    return lesson;
}

static void test_round_trip(void)
{
    g_autoptr(Lesson) saved = awkward_lesson();
    g_autofree char *folder = test_scratch_folder();
    g_autofree char *path = g_build_filename(folder, "a.jvmlesson", NULL);
    g_assert_true(lesson_save(saved, path, NULL));
    g_autoptr(GError) error = NULL;
    g_autoptr(Lesson) loaded = lesson_load(path, &error);
    g_assert_no_error(error);
    g_assert_cmpstr(loaded->title.english, ==, saved->title.english);
    g_assert_cmpstr(loaded->title.chinese, ==, saved->title.chinese);
    g_assert_cmpint(loaded->release, ==, 8);
    g_assert_cmpstr(loaded->vm_options->pdata[0], ==, saved->vm_options->pdata[0]);
    g_assert_cmpuint(loaded->arguments->len, ==, 1);
    const LessonStop *stop = loaded->stops->pdata[0];
    g_assert_cmpstr(stop->moment, ==, "loader.miss[Cart]#1");
    g_assert_cmpstr(lesson_text(&stop->question), ==, "一\n二;");
    g_assert_cmpuint(loaded->files->len, ==, saved->files->len);
    for (guint i = 0; i < saved->files->len; i++) {
        const LessonFile *before = saved->files->pdata[i], *after = loaded->files->pdata[i];
        g_assert_cmpstr(after->name, ==, before->name);
        g_assert_true(g_bytes_equal(after->contents, before->contents));
    }

    lesson_add_file(saved, "../outside", "", 0);
    g_assert_false(lesson_save(saved, path, NULL));
    g_autoptr(Lesson) untouched = lesson_load(path, NULL);
    g_assert_cmpuint(untouched->files->len, ==, loaded->files->len);
}

static void test_damage_never_crashes(void)
{
    g_autoptr(Lesson) lesson = awkward_lesson();
    g_autofree char *folder = test_scratch_folder();
    g_autofree char *path = g_build_filename(folder, "a.jvmlesson", NULL);
    g_assert_true(lesson_save(lesson, path, NULL));
    g_autofree char *whole = test_read(folder, "a.jvmlesson");
    int size = (int)strlen(whole);
    for (int kept = 0; kept < size - 1; kept++) {
        g_autofree char *start = g_strndup(whole, kept);
        g_free(test_write(folder, "a.jvmlesson", start));
        g_assert_null(lesson_load(path, NULL));
    }
    static const char telling[] = "[]=\n\\'\"; #/.0a\xFF";
    g_autoptr(GRand) random = g_rand_new_with_seed(7);
    for (int round = 0; round < (test_is_full() ? 200000 : 3000); round++) {
        g_autofree char *damaged = g_strdup(whole);
        for (int changes = 1 + round % 4; changes > 0; changes--)
            damaged[g_rand_int_range(random, 0, size)] =
                telling[g_rand_int_range(random, 0, sizeof telling - 1)];
        g_free(test_write(folder, "a.jvmlesson", damaged));
        g_autoptr(GError) error = NULL;
        g_autoptr(Lesson) loaded = lesson_load(path, &error);
        g_assert_true(!loaded != !error);
    }
}

static void test_saved_on_windows(void)
{
    g_autofree char *folder = test_scratch_folder();
    g_autofree char *path = test_write(folder, "第一 课/a (1).jvmlesson",
                                       "\xEF\xBB\xBF[Lesson]\r\nFormat=1\r\nOptions=--gc copying "
                                       "-Xmx16k\r\nArguments=one 'two 2'\r\n"
                                       "Files=A.java\r\n[Stop 1]\r\nMoment=end \r\n[End]");
    g_free(test_write(folder, "第一 课/A.java",
                      "\xEF\xBB\xBF"
                      "class A {\r\n public static void main(String[] a) {} }"));
    g_autoptr(Program) program = program_new(path);
    g_ptr_array_add(program->launch->options, g_strdup("-Xmx1m"));
    g_autoptr(Build) build = program_build(program, NULL);
    g_assert_no_error(build->error);
    g_assert_cmpstr(((LessonStop *)build->lesson->stops->pdata[0])->moment, ==, "end");
    g_assert_cmpstr(build->launch->program, ==, "A");
    g_assert_cmpstr(build->launch->collector, ==, "copying");
    const GPtrArray *options = build->launch->options;
    g_assert_cmpstr(options->pdata[options->len - 2], ==, "-Xmx16k");
    g_assert_cmpstr(options->pdata[options->len - 1], ==, "-Xmx1m");
    g_assert_cmpstr(build->launch->arguments->pdata[1], ==, "two 2");
}

static void assert_bilingual(const LessonText *text)
{
    g_assert_nonnull(text->english);
    g_assert_true(text->chinese && !g_str_is_ascii(text->chinese));
}

static void test_bundled_lessons_are_complete(void)
{
    g_autoptr(GPtrArray) lessons = lesson_list_bundled();
    g_assert_cmpuint(lessons->len, >=, 24);
    for (guint i = 0; i < lessons->len; i++) {
        const Lesson *lesson = lessons->pdata[i];
        assert_bilingual(&lesson->title);
        assert_bilingual(&lesson->summary);
        assert_bilingual(&lesson->topic);
        g_assert_cmpuint(lesson->stops->len, >=, 2);
        guint predictions = 0;
        for (guint j = 0; j < lesson->stops->len; j++) {
            const LessonStop *stop = lesson->stops->pdata[j];
            predictions += stop->predict && j + 1 < lesson->stops->len;
            assert_bilingual(&stop->text);
            if (stop->predict || stop->question.english || stop->question.chinese)
                assert_bilingual(&stop->question);
            g_assert_nonnull(stop->checks);
            g_assert_false(g_ascii_isdigit(stop->moment[0]));
        }
        g_assert_cmpuint(predictions, >, 0);
    }
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/lesson/refusals", test_refusals);
    g_test_add_func("/lesson/round-trip", test_round_trip);
    g_test_add_func("/lesson/damage", test_damage_never_crashes);
    g_test_add_func("/lesson/saved-on-windows", test_saved_on_windows);
    g_test_add_func("/lesson/bundled", test_bundled_lessons_are_complete);
    return g_test_run();
}
