#include "app/desktop/lessons/stop_capture.h"

#include "app/program/paths.h"

typedef struct {
    char *moment, *select;
    const Page *page;
    char *subject; /* to be read there, or NULL */
    Reading *reading;
} Visit;

typedef struct {
    Program *program;
    GArray *visits;
    guint next;
    guint first_of_run; /* the visit with which the present run began */
    Session *session;
    GCancellable *cancellable;
    gulong cancel_handler;
    const StopCaptureListener *listener;
    gpointer data;
} StopCapture;

static void visit_clear(gpointer visit)
{
    g_free(((Visit *)visit)->moment);
    g_free(((Visit *)visit)->select);
    g_free(((Visit *)visit)->subject);
    g_clear_pointer(&((Visit *)visit)->reading, reading_free);
}

static void end_run(StopCapture *capture)
{
    g_cancellable_disconnect(capture->cancellable, capture->cancel_handler);
    capture->cancel_handler = 0;
    if (capture->session)
        session_close(capture->session);
    g_clear_object(&capture->session);
}

static void end_capture(StopCapture *capture, const GError *error)
{
    end_run(capture);
    capture->listener->ended(error, capture->data);
    g_object_unref(capture->cancellable);
    program_free(capture->program);
    g_array_unref(capture->visits);
    g_free(capture);
}

static void work(StopCapture *capture, GTaskThreadFunc job, GAsyncReadyCallback done)
{
    g_autoptr(GTask) task = g_task_new(NULL, capture->cancellable, done, capture);
    g_task_set_task_data(task, capture, NULL);
    g_task_run_in_thread(task, job);
}

static void visit_in_thread(GTask *task, gpointer unused, gpointer data, GCancellable *cancellable)
{
    const StopCapture *capture = data;
    Visit *visit = &g_array_index(capture->visits, Visit, capture->next);
    GError *error = NULL;
    g_autoptr(Overview) arrival = session_call(capture->session, request_go(visit->moment), &error);
    if (arrival && visit->subject)
        visit->reading = subject_read(capture->session, visit->subject, &error);
    View *view = !error ? export_fetch(capture->session, visit->page, visit->select, &error) : NULL;
    if (view)
        g_task_return_pointer(task, view, (GDestroyNotify)view_free);
    else
        g_task_return_error(task, error);
}

static void start_run(StopCapture *capture);

static void on_visited(GObject *unused, GAsyncResult *result, gpointer data)
{
    StopCapture *capture = data;
    g_autoptr(GError) error = NULL;
    g_autoptr(View) view = g_task_propagate_pointer(G_TASK(result), &error);
    const Visit *visit = &g_array_index(capture->visits, Visit, capture->next);
    if (g_error_matches(error, SESSION_ERROR, SESSION_ERROR_DROPPED) &&
        capture->next > capture->first_of_run) {
        end_run(capture);
        start_run(capture);
        return;
    }
    if (g_error_matches(error, SESSION_ERROR, SESSION_ERROR_NOT_REACHED))
        g_clear_error(&error);
    if (!error)
        capture->listener->arrived(capture->next, visit->page, view, visit->reading, capture->data);
    if (!error && ++capture->next < capture->visits->len)
        work(capture, visit_in_thread, on_visited);
    else
        end_capture(capture, error);
}

static void build_in_thread(GTask *task, gpointer unused, gpointer capture,
                            GCancellable *cancellable)
{
    g_auto(Cancellation) cancellation = cancellation_of(cancellable);
    g_task_return_pointer(task, program_build(((StopCapture *)capture)->program, &cancellation),
                          (GDestroyNotify)build_free);
}

static void on_cancelled(GCancellable *cancellable, gpointer session)
{
    session_pause(session);
}

static void on_built(GObject *unused, GAsyncResult *result, gpointer data)
{
    StopCapture *capture = data;
    g_autoptr(GError) error = NULL;
    g_autoptr(Build) build = g_task_propagate_pointer(G_TASK(result), &error);
    g_autofree char *engine = paths_locate(PATH_ENGINE);
    if (build && !build->error)
        capture->session = session_new(engine, build->launch, SESSION_CONSOLE, &error);
    if (!capture->session) {
        end_capture(capture, error ?: build->error);
        return;
    }
    /* Nobody is there to type. */
    session_send_input(capture->session, NULL);
    capture->cancel_handler = g_cancellable_connect(capture->cancellable, G_CALLBACK(on_cancelled),
                                                    capture->session, NULL);
    work(capture, visit_in_thread, on_visited);
}

static void start_run(StopCapture *capture)
{
    capture->first_of_run = capture->next;
    work(capture, build_in_thread, on_built);
}

void stop_capture_start(Program *program, LessonStop *const *stops, guint count,
                        GCancellable *cancellable, const StopCaptureListener *listener,
                        gpointer data)
{
    StopCapture *capture = g_new(StopCapture, 1);
    *capture = (StopCapture){.program = program,
                             .visits = g_array_new(FALSE, FALSE, sizeof(Visit)),
                             .cancellable = g_object_ref(cancellable),
                             .listener = listener,
                             .data = data};
    g_array_set_clear_func(capture->visits, visit_clear);
    for (guint i = 0; i < count; i++) {
        Visit visit = {.moment = g_strdup(stops[i]->moment),
                       .select = g_strdup(stops[i]->select),
                       .page = page_find(stops[i]->page) ?: &overview_page,
                       .subject = i > 0 ? g_strdup(stops[i - 1]->predict) : NULL};
        g_array_append_val(capture->visits, visit);
    }
    start_run(capture);
}
