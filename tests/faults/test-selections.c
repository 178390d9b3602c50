/* A lesson from someone else may name any moment, selection and page setting. Random ones, put to
 * real runs, must give a picture or a refusal: never a crash, a warning or a dead engine. */
#include "app/builder/build.h"
#include "app/program/paths.h"
#include "tests/support/support.h"
#include "ui/export.h"
#include "ui/scene/picture.h"

#define PICK(list) (list)[g_test_rand_int_range(0, G_N_ELEMENTS(list))]

static const char *const values[] = {"",
                                     "0",
                                     "1",
                                     "-1",
                                     "2",
                                     "7",
                                     "-300",
                                     "65536",
                                     "2147483647",
                                     "-2147483648",
                                     "4294967297",
                                     "9223372036854775807",
                                     "-9223372036854775808",
                                     "main",
                                     "args",
                                     "app",
                                     "java.lang.String",
                                     ".",
                                     "/",
                                     "1/1",
                                     "0/-1",
                                     "<b>&%s%n\1",
                                     "charts",
                                     "census",
                                     "file",
                                     "code",
                                     "vtable",
                                     "strings",
                                     "jstack-l",
                                     "jmap-histo-live",
                                     "1.1",
                                     "bars",
                                     "heap",
                                     "forest",
                                     "graph"};
static const char *const links[] = {"class:",  "loader:", "thread:", "local:", "static:", "tab:",
                                    "object:", "frame:",  "method:", "space:", ""};
static const char *const settings[] = {"heap.counts",
                                       "heap.from",
                                       "heap.length",
                                       "heap.tab",
                                       "heap.first_card",
                                       "heap.line",
                                       "heap.log",
                                       "heap.remembered",
                                       "objects.calls",
                                       "objects.find",
                                       "objects.match",
                                       "objects.fill",
                                       "real-fields",
                                       "drawing.1",
                                       "first.1",
                                       "unfold.1",
                                       "threads.tab",
                                       "tool",
                                       "tool-find",
                                       "jit.entry",
                                       "jit.compilation",
                                       "jit.line",
                                       "jit.pass",
                                       "jit.tab",
                                       "library",
                                       "methods.class",
                                       "methods.library",
                                       "methods.search",
                                       "methods.tab",
                                       "staged",
                                       "threads.periods",
                                       "threads.system",
                                       "threads.unfold_level",
                                       "threads.unfold_thread",
                                       "timeline.from",
                                       "timeline.to",
                                       "timeline.whole"};
static const char *const heap_tabs[] = {"objects", "charts",  "census", "log",
                                        "costs",   "cards",   "set",    "sizes",
                                        "tlabs",   "workers", "cms",    "colours"};
static const char *const threads_tabs[] = {"stacks", "memory", "locks", "concurrent", "safepoint"};
static const char *const moments[] = {"%s",         "%s.%s",       "%s:%s",
                                      "%s.main@%s", "gc.start#%s", "class.init[%s]#%s"};

static char *random_selection(const LessonStop *stop)
{
    GString *text = g_string_new(NULL);
    if (stop->select && g_test_rand_bit())
        g_string_append_len(text, stop->select, (gssize)strcspn(stop->select, "?"));
    else
        g_string_printf(text, "%s%s", PICK(links), PICK(values));
    for (int i = 0; i < 10; i++)
        g_string_append_printf(text, "%c%s=%s", i ? '&' : '?', PICK(settings), PICK(values));
    /* A setting matters only on its own tab. */
    if (g_test_rand_int_range(0, 4) > 0)
        g_string_append_printf(text, "&heap.tab=%s&threads.tab=%s", PICK(heap_tabs),
                               PICK(threads_tabs));
    return g_string_free(text, FALSE);
}

static void visit(Session *session, const char *moment)
{
    g_test_message("%s", moment);
    g_autoptr(GError) error = NULL;
    g_autoptr(Overview) arrival = session_call(session, request_go(moment), &error);
    g_assert_false(g_error_matches(error, SESSION_ERROR, SESSION_ERROR_ENGINE));
    g_assert_false(arrival && arrival->fault);
}

static void draw(Session *session, const Page *page, const char *selection)
{
    g_test_message("%s %s", page->name, selection);
    g_autoptr(GError) error = NULL;
    g_autoptr(View) view = export_fetch(session, page, selection, &error);
    if (!view) {
        g_assert_error(error, SESSION_ERROR, SESSION_ERROR_REQUEST);
        return;
    }
    g_autoptr(Scene) scene = export_scene(page, view, EXPORT_SIZE);
    g_bytes_unref(scene_to_png(scene, THEME_LIGHT, 0.1));
}

static void test_lesson(gconstpointer name)
{
    g_autofree char *examples = paths_locate(PATH_EXAMPLES), *engine = paths_locate(PATH_ENGINE);
    g_autofree char *path = g_build_filename(examples, name, NULL);
    g_autoptr(Program) program = program_new(path);
    g_autoptr(Build) build = program_build(program, NULL);
    g_assert_no_error(build->error);
    g_autoptr(Session) session = session_new(engine, build->launch, SESSION_CONSOLE, NULL);
    const GPtrArray *stops = build->lesson->stops;
    for (int round = 0; round < (test_is_full() ? 10 : 2); round++) {
        g_autofree char *moment = g_strdup_printf(PICK(moments), PICK(values), PICK(values));
        const LessonStop *stop = stops->pdata[round % stops->len];
        visit(session, moment);
        visit(session, stop->moment);
        for (const Page *const *page = pages; *page; page++) {
            g_autofree char *selection = random_selection(stop);
            draw(session, *page, selection);
        }
    }
    session_close(session);
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_data_func("/selections/heap", "506-eden", test_lesson);
    g_test_add_data_func("/selections/jit", "704-constant-folding", test_lesson);
    if (test_is_full()) {
        g_test_add_data_func("/selections/regions", "513-regions", test_lesson);
        g_test_add_data_func("/selections/threads", "601-lost-update", test_lesson);
        g_test_add_data_func("/selections/zgc", "521-zgc", test_lesson);
        g_test_add_data_func("/selections/memory", "608-both-read-zero", test_lesson);
        g_test_add_data_func("/selections/loaders", "403-parent-delegation", test_lesson);
    }
    return g_test_run();
}
