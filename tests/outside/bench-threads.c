/* The Threads page with many threads and with a deep stack, and the memory for 10,000 threads. */
#include "tests/timeline/trip.h"
#include "ui/export.h"

enum {
    ROUNDS = 20
};

static char *classes;

/* From asking the engine to the finished scene. */
static void time_page(const char *work, const char *const *words, const char *moment)
{
    g_autoptr(Trip) trip = trip_start(classes, words);
    trip_go(trip, moment);
    const Page *page = page_find("threads");
    g_autoptr(View) view = export_fetch(trip->session, page, NULL, NULL);
    g_autoptr(GTimer) timer = g_timer_new();
    for (int i = 0; i < ROUNDS; i++) {
        record_replace(&view->answer, trip_do(trip, page->query(view)));
        scene_free(page_scene(page, view, EXPORT_WIDTH, EXPORT_HEIGHT));
    }
    g_print("Threads page, %s\t%.1f\tthe target\t50\tms\tat most 1\n", work,
            1000 * g_timer_elapsed(timer, NULL) / ROUNDS);
}

static double peak_megabytes(TestRun *finished)
{
    g_autoptr(TestRun) run = finished;
    test_assert_contains(run->out, " 10000\n");
    return g_ascii_strtod(run->out, NULL) / 1024;
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    classes = test_compile(test_jdk(), "tests/outside/threads", NULL);
    time_page("200 threads", WORDS("Crowd", "200"), "Crowd.gathered@0");
    time_page("2,000 threads", WORDS("Crowd", "2000"), "Crowd.gathered@0");
    time_page("11,000 frames", WORDS("Depth"), "Depth.dive@0#11000");
    time_page("110,000 frames", WORDS("-Xss16m", "Depth"), "Depth.dive@0#110000");
    g_print("Peak memory of 10,000 threads\t%.0f\tthe target\t1024\tMB\tat most 1\n",
            peak_megabytes(test_run_jvmscope(
                test_jdk(), WORDS("run", "-cp", classes, "Crowd", "10000"), NULL)));
    return 0;
}
