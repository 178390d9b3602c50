/* Plays every bundled lesson, and checks that each stop shows what its text says. */
#include "app/builder/build.h"
#include "app/lesson/lesson.h"
#include "app/program/paths.h"
#include "tests/app/claims.h"
#include "tests/support/support.h"
#include "ui/export.h"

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
    g_autoptr(GVariant) overview = named_call(session, request_go(stop->moment), &error);
    if (!overview) {
        g_printerr("stop %u (%s): %s\n", number, stop->moment, error->message);
        g_test_fail();
        return;
    }
    for (char **claim = stop->checks; *claim; claim++) {
        g_autofree char *found = claim_refute(session, overview, *claim);
        if (found) {
            g_printerr("stop %u (%s) claims %s, but shows %.300s\n", number, stop->moment, *claim,
                       found);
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

static void test_lesson(gconstpointer data)
{
    const Showing *showing = data;
    g_autoptr(Program) program = program_new(showing->path);
    program->launch->jdk = g_strdup(showing->jdk->home);
    g_autoptr(Build) build = program_build(program, NULL);
    g_assert_no_error(build->error);
    g_assert_cmpuint(build->diagnostics->len, ==, 0);

    g_autofree char *engine = paths_locate(PATH_ENGINE);
    g_autoptr(Session) session = session_new(engine, build->launch, SESSION_CONSOLE, NULL);
    GPtrArray *stops = build->lesson->stops;
    for (guint i = 0; i < stops->len; i++) {
        check_stop(session, stops->pdata[i], i + 1);
        if (showing->jdk == test_jdks()[0])
            check_selection(session, stops->pdata[i], i + 1);
    }
    /* A lecturer also goes back. */
    check_stop(session, stops->pdata[0], 1);
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_autoptr(GPtrArray) lessons = lesson_list_bundled();
    for (const Jdk *const *jdk = test_jdks(); *jdk; jdk++) {
        for (guint i = 0; i < lessons->len; i++) {
            Showing *showing = g_new(Showing, 1);
            *showing = (Showing){g_strdup(((Lesson *)lessons->pdata[i])->path), *jdk};
            g_autofree char *folder = g_path_get_dirname(showing->path);
            g_autofree char *path =
                g_strdup_printf("/jdk%d%s", (*jdk)->release, strrchr(folder, '/'));
            g_test_add_data_func_full(path, showing, test_lesson, showing_free);
        }
    }
    return g_test_run();
}
