/* Plays every bundled lesson, and checks that each stop shows what its text says. So must the
 * lessons of the first release, once they are migrated. */
#include "app/builder/build.h"
#include "app/commands/commands.h"
#include "app/lesson/lesson.h"
#include "app/program/folder.h"
#include "app/program/paths.h"
#include "app/questions/prediction.h"
#include "tests/app/legibility.h"
#include "tests/support/support.h"
#include "ui/export.h"
#include "ui/scene/picture.h"

typedef struct {
    char *path;
    const Jdk *jdk;
} Showing;

static void showing_free(gpointer data)
{
    g_free(((Showing *)data)->path);
    g_free(data);
}

static void check_stop(Session *session, const LessonStop *stop, guint number)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(Overview) overview = session_call(session, request_go(stop->moment), &error);
    if (!overview) {
        g_printerr("stop %u (%s): %s\n", number, stop->moment, error->message);
        g_test_fail();
        return;
    }
    for (char **claim = stop->checks; *claim; claim++) {
        g_autoptr(Reading) reading = subject_read(session, *claim, &error);
        g_assert_no_error(error);
        if (!reading->holds) {
            g_printerr("stop %u (%s) claims %s, but shows %.300s\n", number, stop->moment, *claim,
                       reading->text ?: "too much to count");
            g_test_fail();
        }
    }
}

/* What a stop selects must exist; on the Overview, and for an outline, it must be in view too. */
static void check_selection(Session *session, const LessonStop *stop, guint number)
{
    if (!stop->select || strchr("?", stop->select[0]))
        return;
    const Page *page = page_find(stop->page) ?: &overview_page;
    g_autoptr(View) view = export_fetch(session, page, stop->select, NULL);
    bool is_shown = view && view->selection;
    const char *area = is_shown ? link_argument(view->selection, "area:") : NULL;
    if (area || (is_shown && page == &overview_page && !link_argument(view->selection, "loader:") &&
                 !link_argument(view->selection, "thread:"))) {
        g_autoptr(Scene) scene = page_scene(page, view, PAGE_MIN_WIDTH, PAGE_MIN_HEIGHT);
        const Shape *shape = scene_find(scene, view->selection);
        is_shown =
            shape && shape_visible_rect(shape).height >= MIN(shape->rect.height, CARD_HEADER);
    }
    if (!is_shown) {
        g_printerr("stop %u (%s) selects %s, which is not shown\n", number, stop->moment,
                   stop->select);
        g_test_fail();
    }
}

/* With JVMSCOPE_TEST_PICTURES=FOLDER, the pictures are kept to be looked at. */
static void check_picture(const Scene *scene, const char *lesson, guint number, const char *size)
{
    g_autofree char *faults = find_illegible_words(scene);
    if (*faults) {
        g_printerr("%s, stop %u, %s:\n%s", lesson, number, size, faults);
        g_test_fail();
    }
    const char *folder = g_getenv("JVMSCOPE_TEST_PICTURES");
    g_autofree char *path = g_strdup_printf("%s/%s-%s-%u.png", folder ?: "", size, lesson, number);
    if (folder)
        g_assert_true(scene_save(scene, THEME_LIGHT, 1, path, NULL));
}

static void speak(const char *language)
{
    g_setenv("LANGUAGE", language, TRUE);
    command_set_up_language();
    g_assert_cmpint(g_str_equal(_("Heap"), "Heap"), ==, g_str_equal(language, "en"));
}

/* The page as a screen of 1280x720 shows it, in a window and while presenting. */
static void check_legibility(Session *session, const char *path, const LessonStop *stop,
                             guint number)
{
    enum {
        PRESENTED_WIDTH = 610,
        PRESENTED_HEIGHT = 395
    };
    g_autofree char *folder = g_path_get_dirname(path), *lesson = g_path_get_basename(folder);
    const Page *page = page_find(stop->page);
    g_autoptr(View) view = export_fetch(session, page, stop->select, NULL);
    for (int is_chinese = 1; is_chinese >= 0; is_chinese--) {
        speak(is_chinese ? "zh_CN" : "en");
        g_autoptr(Scene) in_window = page_scene(page, view, PAGE_MIN_WIDTH, PAGE_MIN_HEIGHT);
        check_picture(in_window, lesson, number, is_chinese ? "window-zh" : "window");
        g_autoptr(Scene) presented = page_scene(page, view, PRESENTED_WIDTH, PRESENTED_HEIGHT);
        check_picture(presented, lesson, number, is_chinese ? "presented-zh" : "presented");
    }
}

/* At the stop that answers, the machine decides, and exactly one of the author's choices is right.
 * With --verbose, the questions and their answers are printed. */
static void check_question(Session *session, const LessonStop *asking, guint number)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(Reading) reading = subject_read(session, asking->predict, &error);
    g_assert_no_error(error);
    for (int is_chinese = 1; is_chinese >= 0; is_chinese--) {
        speak(is_chinese ? "zh_CN" : "en");
        g_autoptr(Prediction) prediction = prediction_new(asking, reading);
        if (g_test_verbose())
            g_printerr("%s -> %s\n", prediction->text, prediction->told);
        char **choices = prediction->pattern ? prediction->choices : NULL;
        guint right = 0;
        for (guint i = 0; choices && choices[i] && (!asking->choices || asking->choices[i]); i++)
            right += answer_matches(prediction->pattern, choices[i]);
        if (!prediction->pattern || (choices && right != 1)) {
            g_printerr("stop %u asks for %s, and %u choices are right. %s\n", number,
                       asking->predict, right, prediction->told);
            g_test_fail();
        }
    }
}

static Build *build_lesson(const Showing *showing)
{
    g_autoptr(Program) program = program_new(showing->path);
    program->launch->jdk = g_strdup(showing->jdk->home);
    Build *build = program_build(program, NULL);
    g_assert_no_error(build->error);
    g_assert_cmpuint(build->diagnostics->len, ==, 0);
    return build;
}

static Session *start_lesson(const Build *build)
{
    g_autofree char *engine = paths_locate(PATH_ENGINE);
    return session_new(engine, build->launch, SESSION_CONSOLE, NULL);
}

static void test_released_lesson(gconstpointer showing)
{
    g_autoptr(Build) build = build_lesson(showing);
    g_autoptr(Session) session = start_lesson(build);
    GPtrArray *stops = build->lesson->stops;
    g_assert_cmpstr(build->launch->options->pdata[0], ==, "-XX:-UseCompressedOops");
    for (guint i = 0; i < stops->len; i++) {
        check_stop(session, stops->pdata[i], i + 1);
        check_selection(session, stops->pdata[i], i + 1);
    }
}

static void test_lesson(gconstpointer data)
{
    const Showing *showing = data;
    g_autoptr(Build) build = build_lesson(showing);
    g_autoptr(Session) session = start_lesson(build);
    GPtrArray *stops = build->lesson->stops;
    for (guint i = 0; i < stops->len; i++) {
        check_stop(session, stops->pdata[i], i + 1);
        if (prediction_answered_at(build->lesson, i))
            check_question(session, stops->pdata[i - 1], i);
        if (showing->jdk == test_jdks()[0]) {
            check_selection(session, stops->pdata[i], i + 1);
            check_legibility(session, showing->path, stops->pdata[i], i + 1);
        }
    }
    /* A lecturer also goes back. */
    check_stop(session, stops->pdata[0], 1);
}

static void add_showing(const char *group, const char *lesson, const Jdk *jdk, GTestDataFunc test)
{
    Showing *showing = g_new(Showing, 1);
    *showing = (Showing){g_strdup(lesson), jdk};
    g_autofree char *folder = g_path_get_dirname(lesson);
    g_autofree char *path = g_strconcat("/", group, strrchr(folder, '/'), NULL);
    g_test_add_data_func_full(path, showing, test, showing_free);
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_autoptr(GPtrArray) lessons = lesson_list_bundled();
    for (const Jdk *const *jdk = test_jdks(); *jdk; jdk++) {
        g_autofree char *group = g_strdup_printf("jdk%d", (*jdk)->release);
        for (guint i = 0; i < lessons->len; i++)
            add_showing(group, ((Lesson *)lessons->pdata[i])->path, *jdk, test_lesson);
    }
    g_autofree char *examples = test_source_path("tests/app/released/examples");
    g_autoptr(GPtrArray) released = g_ptr_array_new_with_free_func(g_free);
    folder_search(examples, LESSON_SUFFIX, released, NULL);
    g_assert_cmpuint(released->len, ==, 47);
    for (guint i = 0; i < released->len; i++)
        add_showing("released", released->pdata[i], test_jdk(), test_released_lesson);
    return g_test_run();
}
