/* From a step to the finished scene, with 10,000 classes, against the same step with a handful. */
#include "tests/classfile/pages.h"

enum {
    ROUNDS = 9
};

/* The median, in milliseconds. */
static double time_steps(const char *moment, const char *page)
{
    g_autoptr(Trip) trip = pages_start("Many");
    g_autoptr(View) view = view_new(NULL, NULL);
    double times[ROUNDS];
    trip_go(trip, moment);
    for (int i = 0; i < ROUNDS; i++) {
        g_autoptr(GTimer) timer = g_timer_new();
        trip_do(trip, request_move(GRAIN_BYTECODE, MOVE_INTO, MOVE_FORWARD));
        scene_free(pages_show(trip, view, page));
        times[i] = 1000 * g_timer_elapsed(timer, NULL);
    }
    return test_median(times, ROUNDS);
}

int main(int argc, char **argv)
{
    static const char *const titles[][2] = {{"loaders", "Loaders"}, {"methods", "Method Area"}};
    test_init(&argc, &argv);
    for (size_t i = 0; i < G_N_ELEMENTS(titles); i++)
        g_print(
            "A step on the %s page with 10,000 classes\t%.1f\twith 3 classes\t%.1f\tms\tat most "
            "50 ms\n",
            titles[i][1], time_steps("Many.java:8#10000", titles[i][0]),
            time_steps("Many.java:8#3", titles[i][0]));
    return 0;
}
