#include "app/desktop/tour.h"

#include "app/program/paths.h"

typedef struct {
    char *moment, *select;
    const Page *page;
} Visit;

typedef struct {
    Program *program;
    GArray *visits;
    guint next;
    Session *session;
    GCancellable *cancellable;
    gulong cancel_handler;
    const TourListener *listener;
    gpointer data;
} Tour;

static void visit_clear(gpointer visit)
{
    g_free(((Visit *)visit)->moment);
    g_free(((Visit *)visit)->select);
}

static void end_tour(Tour *tour, const GError *error)
{
    g_cancellable_disconnect(tour->cancellable, tour->cancel_handler);
    if (tour->session)
        session_close(tour->session);
    tour->listener->ended(error, tour->data);
    g_clear_object(&tour->session);
    g_object_unref(tour->cancellable);
    program_free(tour->program);
    g_array_unref(tour->visits);
    g_free(tour);
}

static void work(Tour *tour, GTaskThreadFunc job, GAsyncReadyCallback done)
{
    g_autoptr(GTask) task = g_task_new(NULL, tour->cancellable, done, tour);
    g_task_set_task_data(task, tour, NULL);
    g_task_run_in_thread(task, job);
}

static void visit_in_thread(GTask *task, gpointer unused, gpointer data, GCancellable *cancellable)
{
    const Tour *tour = data;
    const Visit *visit = &g_array_index(tour->visits, Visit, tour->next);
    GError *error = NULL;
    g_autoptr(Overview) arrival = session_call(tour->session, request_go(visit->moment), &error);
    View *view = arrival ? export_fetch(tour->session, visit->page, visit->select, &error) : NULL;
    if (view)
        g_task_return_pointer(task, view, (GDestroyNotify)view_free);
    else
        g_task_return_error(task, error);
}

static void on_visited(GObject *unused, GAsyncResult *result, gpointer data)
{
    Tour *tour = data;
    g_autoptr(GError) error = NULL;
    g_autoptr(View) view = g_task_propagate_pointer(G_TASK(result), &error);
    if (view)
        tour->listener->arrived(tour->next, g_array_index(tour->visits, Visit, tour->next).page,
                                view, tour->data);
    if (view && ++tour->next < tour->visits->len)
        work(tour, visit_in_thread, on_visited);
    else
        end_tour(tour, error);
}

static void build_in_thread(GTask *task, gpointer unused, gpointer tour, GCancellable *cancellable)
{
    g_task_return_pointer(task, program_build(((Tour *)tour)->program, cancellable),
                          (GDestroyNotify)build_free);
}

static void on_cancelled(GCancellable *cancellable, gpointer session)
{
    session_pause(session);
}

static void on_built(GObject *unused, GAsyncResult *result, gpointer data)
{
    Tour *tour = data;
    g_autoptr(GError) error = NULL;
    g_autoptr(Build) build = g_task_propagate_pointer(G_TASK(result), &error);
    g_autofree char *engine = paths_locate(PATH_ENGINE);
    if (build && !build->error)
        tour->session = session_new(engine, build->launch, SESSION_CONSOLE, &error);
    if (!tour->session) {
        end_tour(tour, error ?: build->error);
        return;
    }
    /* Nobody is there to type. */
    session_send_input(tour->session, NULL);
    tour->cancel_handler =
        g_cancellable_connect(tour->cancellable, G_CALLBACK(on_cancelled), tour->session, NULL);
    work(tour, visit_in_thread, on_visited);
}

void tour_start(Program *program, LessonStop *const *stops, guint count, GCancellable *cancellable,
                const TourListener *listener, gpointer data)
{
    Tour *tour = g_new(Tour, 1);
    *tour = (Tour){.program = program,
                   .visits = g_array_new(FALSE, FALSE, sizeof(Visit)),
                   .cancellable = g_object_ref(cancellable),
                   .listener = listener,
                   .data = data};
    g_array_set_clear_func(tour->visits, visit_clear);
    for (guint i = 0; i < count; i++) {
        Visit visit = {g_strdup(stops[i]->moment), g_strdup(stops[i]->select),
                       page_find(stops[i]->page) ?: &overview_page};
        g_array_append_val(tour->visits, visit);
    }
    work(tour, build_in_thread, on_built);
}
