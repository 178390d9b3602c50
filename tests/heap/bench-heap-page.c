/* How long the Heap page takes to answer a step or a zoom in a large heap: the request, the page's
 * query and the building of its scene. */
#include "tests/timeline/trip.h"
#include "ui/export.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    ROUNDS = 21
};

static int ascending(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static void measure(Trip *trip, const char *work, bool steps, const char *select)
{
    const Page *page = page_find("heap");
    g_autoptr(View) view = export_fetch(trip->session, page, select, NULL);
    double millis[ROUNDS];
    for (int round = 0; round < ROUNDS; round++) {
        gint64 start = g_get_monotonic_time();
        if (steps) {
            record_replace(&view->overview,
                           trip_do(trip, request_move(GRAIN_BYTECODE, MOVE_INTO, MOVE_FORWARD)));
        } else {
            view_set_int(view, "heap.from", trip_int(view->answer, "selected.address"));
            view_set_int(view, "heap.length", (gint64)1024 << round % 16);
        }
        g_autoptr(GVariant) answer = session_call(trip->session, page->query(view), NULL);
        record_replace(&view->answer, answer);
        scene_free(page_scene(page, view, EXPORT_WIDTH, EXPORT_HEIGHT));
        millis[round] = (double)(g_get_monotonic_time() - start) / 1000;
    }
    qsort(millis, ROUNDS, sizeof *millis, ascending);
    printf("Heap page, %s\t%.1f\tthe budget\t50\tms\tat most 1\n", work, millis[ROUNDS / 2]);
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_autofree char *classes = test_compile(test_jdk(), "tests/heap/programs", NULL);
    g_autoptr(Trip) objects = trip_start(classes, WORDS("Crowd", "objects"));
    trip_go(objects, "Crowd.java:10");
    measure(objects, "a step among a million objects", true, NULL);
    measure(objects, "the same with an object selected", true, "object:5000");
    measure(objects, "a zoom among a million objects", false, "object:5000");
    g_autoptr(Trip) array = trip_start(classes, WORDS("Crowd", "array"));
    trip_go(array, "Crowd.java:10");
    measure(array, "a step beside a 64 MB array", true, "local:block");
    measure(array, "a zoom into a 64 MB array", false, "local:block");
    return 0;
}
