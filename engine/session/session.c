#include "engine/session/session.h"

#include "engine/session/history/lock.h"
#include "engine/session/navigation/idle_work.h"
#include "engine/session/navigation/script.h"
#include "engine/session/tools.h"

#include <glib/gi18n.h>
#include <sys/eventfd.h>
#include <unistd.h>

/* A move that has lasted this long lets waiting queries sample the running machine. */
#define LONG_MOVE_MICROSECONDS (100 * G_TIME_SPAN_MILLISECOND)

typedef struct {
    Request *request;
    guint64 number;
    GTask *task; /* NULL for a blocking call, which waits for `done` */
    gboolean done;
    Message *reply;
    GError *error;
} Job;

struct _Session {
    GObject parent;
    RecordingHost host;
    GMainContext *context;
    GThread *thread;

    /* The session's thread alone uses these. */
    Navigator *navigator;
    Script script;
    Job *current;
    gint64 current_since;
    gint64 reported_step;

    GMutex lock; /* guards the rest */
    GCond job_done;
    GQueue jobs;
    Job *tools_job; /* a query that waits for all of those, and interrupts nothing */
    Tools *tools;
    char *tools_output; /* for the console */
    GQueue input;       /* strings; NULL ends the input */
    guint64 jobs_asked;
    guint64 jobs_paused; /* those numbered up to this are to stop */
    gboolean closing;
    GSource *news; /* emits the signals that are due */
    gboolean printed;
    Progress *status;
};

enum {
    SIGNAL_CONSOLE,
    SIGNAL_PROGRESS,
    SIGNAL_EVENT,
    SIGNAL_COUNT,
};

static guint signals[SIGNAL_COUNT];

G_DEFINE_FINAL_TYPE(Session, session, G_TYPE_OBJECT)

static void wake(Session *session)
{
    eventfd_write(session->host.wake_fd, 1);
}

/* Signals. However fast news comes, the main context hears of it once per turn. */

static gboolean emit_news(gpointer data)
{
    g_autoptr(Session) session = g_object_ref(data);
    g_mutex_lock(&session->lock);
    gboolean printed = session->printed;
    g_autoptr(Progress) status = g_steal_pointer(&session->status);
    session->printed = FALSE;
    g_clear_pointer(&session->news, g_source_unref);
    g_mutex_unlock(&session->lock);

    if (printed)
        g_signal_emit(session, signals[SIGNAL_CONSOLE], 0);
    if (status)
        g_signal_emit(session, signals[SIGNAL_PROGRESS], 0, status);
    return G_SOURCE_REMOVE;
}

static void schedule_news(Session *session)
{
    if (session->news)
        return;
    session->news = g_idle_source_new();
    g_source_set_callback(session->news, emit_news, session, NULL);
    g_source_attach(session->news, session->context);
}

static void on_printed(Session *session)
{
    LOCK(&session->lock);
    session->printed = TRUE;
    schedule_news(session);
}

/* Call on the session's thread, with the lock. */
static void tell_tools_of_change(const Session *session)
{
    const Process *leader = session->navigator->recording->leader;
    if (session->tools)
        tools_note_change(session->tools, leader ? leader->pid : 0);
}

static void on_progressed(Session *session, const Progress *status)
{
    LOCK(&session->lock);
    /* A sample of a program that waits brings a report, which must not bring another sample. */
    if (status->step != session->reported_step || status->fault)
        tell_tools_of_change(session);
    session->reported_step = status->step;
    message_unref(session->status);
    session->status = MESSAGE_COPY(Progress, status);
    schedule_news(session);
    if (session->jobs.length > 0 || session->tools_job)
        wake(session); /* the move may now be long enough to sample */
}

static void on_traced(Session *session, const EventRecord *event)
{
    g_signal_emit(session, signals[SIGNAL_EVENT], 0, event);
}

/* Jobs */

static gboolean is_kind(const Job *job, RequestKind kind)
{
    return job && job->request->kind == kind;
}

/* Runs in the caller's context, so that the session's last reference never goes on its thread. */
static gboolean return_task(gpointer data)
{
    g_autofree Job *job = data;
    g_autoptr(GTask) task = job->task;
    message_unref(job->request);
    if (job->reply)
        g_task_return_pointer(task, job->reply, message_unref);
    else
        g_task_return_error(task, job->error);
    return G_SOURCE_REMOVE;
}

static void finish(Session *session, Job *job)
{
    LOCK(&session->lock);
    if (session->closing) {
        g_clear_pointer(&job->reply, message_unref);
        g_clear_error(&job->error);
        job->error = g_error_new_literal(G_IO_ERROR, G_IO_ERROR_CANCELLED, _("The run was closed"));
    }
    if (job->task) {
        g_autoptr(GSource) source = g_idle_source_new();
        g_source_set_priority(source, G_PRIORITY_DEFAULT);
        g_source_set_callback(source, return_task, job, NULL);
        g_source_attach(source, g_task_get_context(job->task));
    } else {
        job->done = TRUE;
        g_cond_broadcast(&session->job_done);
    }
}

static Job *take_query_to_sample(Session *session)
{
    Recording *recording = session->navigator->recording;
    LOCK(&session->lock);
    gboolean is_query_next = is_kind(g_queue_peek_head(&session->jobs), REQUEST_QUERY);
    gboolean wanted =
        recording->busy && !recording->is_sampling && (is_query_next || session->tools_job);
    gboolean possible = recording->started && recording->busy == recording->leader &&
                        !recording->early_stop && !recording->pausing &&
                        g_get_monotonic_time() - session->current_since > LONG_MOVE_MICROSECONDS;
    recording->wake_soon = wanted && !possible;
    if (!wanted || !possible)
        return NULL;
    return is_query_next ? g_queue_pop_head(&session->jobs) : g_steal_pointer(&session->tools_job);
}

/* Any request interrupts idle work, but only one that does more than look cuts an evaluation short.
 */
static gboolean is_work_interrupted(const Session *session)
{
    for (const GList *link = session->jobs.head; link; link = link->next)
        if (!is_kind(session->current, REQUEST_EVALUATE) ||
            !request_only_looks(((const Job *)link->data)->request))
            return TRUE;
    return session->closing;
}

/* Called by the recording whenever it is waiting and another thread has asked for something. */
static void on_woken(Session *session)
{
    Recording *recording = session->navigator->recording;
    eventfd_t unused;
    eventfd_read(session->host.wake_fd, &unused);

    g_mutex_lock(&session->lock);
    GQueue input = session->input;
    g_queue_init(&session->input);
    g_autofree char *tools_output = g_steal_pointer(&session->tools_output);
    gboolean pause = (session->current && session->current->number <= session->jobs_paused) ||
                     (recording->is_interruptible && is_work_interrupted(session));
    g_mutex_unlock(&session->lock);

    while (input.length > 0) {
        g_autofree char *text = g_queue_pop_head(&input);
        /* Whoever ends the input does not mean to cut a script's short. */
        (!text && recording->to_retype.length > 0 ? recording_type_later
                                                  : recording_type)(recording, text);
    }
    if (tools_output)
        streams_show(recording, recording->newest.step, CONSOLE_OUT, tools_output,
                     strlen(tools_output), NULL);
    if (pause)
        recording_pause(recording);
    for (Job *job = take_query_to_sample(session); job; job = take_query_to_sample(session)) {
        job->reply = recording_sample(recording, &job->request->query, &job->error);
        finish(session, job);
    }
}

/* Gives NULL when the session is closing and nothing is left to do. */
static Job *await_job(Session *session)
{
    for (;;) {
        g_mutex_lock(&session->lock);
        Job *job = g_queue_pop_head(&session->jobs);
        if (!job)
            job = g_steal_pointer(&session->tools_job);
        gboolean closing = session->closing;
        /* While the user drags along the timeline, only the latest place matters. */
        const Job *next = g_queue_peek_head(&session->jobs);
        gboolean outdated = (is_kind(job, REQUEST_SCRUB) && is_kind(next, REQUEST_SCRUB)) ||
                            (is_kind(job, REQUEST_BACKGROUND_QUERY) && next);
        session->navigator->recording->pausing =
            job && (outdated || job->number <= session->jobs_paused);
        g_mutex_unlock(&session->lock);

        if (job && closing)
            finish(session, job);
        else if (job || closing)
            return job;
        else if (idle_work_do(session->navigator->recording))
            recording_idle(session->navigator->recording);
    }
}

static gpointer serve(gpointer data)
{
    Session *session = data;
    Job *start_up = session->current;
    session->navigator = navigator_new(&session->host, &start_up->error);
    session->current = NULL;
    finish(session, start_up);
    if (!session->navigator)
        return NULL;

    script_start(&session->script, session->navigator);
    for (Job *job = await_job(session); job; job = await_job(session)) {
        session->current = job;
        session->current_since = g_get_monotonic_time();
        job->reply = script_serve(&session->script, job->request, &job->error);
        session->current = NULL;
        if (!request_only_looks(job->request) || !session->navigator->recording->leader) {
            LOCK(&session->lock);
            tell_tools_of_change(session);
        }
        finish(session, job);
    }
    g_clear_pointer(&session->navigator, navigator_free);
    process_reap_orphans();
    return NULL;
}

static void submit(Session *session, Job *job)
{
    g_mutex_lock(&session->lock);
    gboolean closed = session->closing;
    job->number = ++session->jobs_asked;
    if (!closed)
        g_queue_push_tail(&session->jobs, job);
    g_mutex_unlock(&session->lock);
    if (closed)
        finish(session, job);
    else
        wake(session);
}

static Message *wait_for(Session *session, Job *job, GError **error)
{
    LOCK(&session->lock);
    while (!job->done)
        g_cond_wait(&session->job_done, &session->lock);
    if (job->error)
        g_propagate_error(error, job->error);
    return job->reply;
}

Message *session_call(Session *session, Request *request, GError **error)
{
    g_autoptr(Request) held = request;
    Job job = {.request = held};
    submit(session, &job);
    return wait_for(session, &job, error);
}

void session_call_async(Session *session, Request *request, GAsyncReadyCallback callback,
                        gpointer data)
{
    Job *job = g_new0(Job, 1);
    job->request = request;
    job->task = g_task_new(session, NULL, callback, data);
    submit(session, job);
}

Message *session_call_finish(Session *session, GAsyncResult *result, GError **error)
{
    return g_task_propagate_pointer(G_TASK(result), error);
}

void session_pause(Session *session)
{
    LOCK(&session->lock);
    session->jobs_paused = session->jobs_asked;
    wake(session);
}

gboolean session_takes_input(Session *session)
{
    return session->host.launch->input == NULL;
}

void session_send_input(Session *session, const char *text)
{
    LOCK(&session->lock);
    g_queue_push_tail(&session->input, g_strdup(text));
    wake(session);
}

ConsoleText *session_get_console(Session *session, gint64 first)
{
    return console_get(session->host.console, first, G_MAXINT64, G_MAXSIZE);
}

ConsoleText *session_get_console_tail(Session *session, gint64 first, gint64 last_step,
                                      gsize most_bytes)
{
    return console_get(session->host.console, first, last_step, most_bytes);
}

Timeline *session_get_timeline(Session *session, gint64 from, gint64 to, int bins)
{
    return timeline_summary_read(session->host.summary, from, to, bins, FALSE);
}

Timeline *session_get_folded_timeline(Session *session, gint64 from, gint64 to, int bins)
{
    return timeline_summary_read(session->host.summary, from, to, bins, TRUE);
}

/* The JDK's tools */

static Message *ask_for_tools(gpointer data, Request *query, GError **error)
{
    Session *session = data;
    g_autoptr(Request) held = query;
    Job job = {.request = held, .number = G_MAXUINT64};
    g_mutex_lock(&session->lock);
    gboolean closed = session->closing;
    session->tools_job = closed ? NULL : &job;
    g_mutex_unlock(&session->lock);
    if (closed)
        finish(session, &job);
    else
        wake(session);
    return wait_for(session, &job, error);
}

static void print_for_tools(gpointer data, const char *text)
{
    Session *session = data;
    LOCK(&session->lock);
    g_autofree char *earlier = session->tools_output;
    session->tools_output = g_strconcat(earlier ? earlier : "", text, NULL);
    wake(session);
}

void session_admit_tools(Session *session)
{
    LOCK(&session->lock);
    session->tools = tools_start((ToolsHost){session, ask_for_tools, print_for_tools});
}

/* Life */

Session *session_new(const char *engine_path, const Launch *launch, SessionStreams streams,
                     GError **error)
{
    g_autoptr(Session) session = g_object_new(SESSION_TYPE, NULL);
    session->host.engine_path = g_strdup(engine_path);
    session->host.launch = launch_copy(launch);
    session->host.launch->serve = TRUE;
    session->host.launch->captured = streams == SESSION_CONSOLE || streams == SESSION_ECHO;
    session->host.streams = streams;

    /* The thread starts the engine itself, so that every engine process is its child. */
    Job start_up = {0};
    session->current = &start_up;
    session->thread = g_thread_new("session", serve, session);
    wait_for(session, &start_up, error);
    return start_up.error ? NULL : g_steal_pointer(&session);
}

void session_close(Session *session)
{
    g_mutex_lock(&session->lock);
    session->closing = TRUE;
    g_mutex_unlock(&session->lock);
    session_pause(session);
    eventfd_write(session->host.closed_fd, 1);
    g_clear_pointer(&session->thread, g_thread_join);
    g_clear_pointer(&session->tools, tools_stop);
    g_clear_pointer(&session->tools_output, g_free);
    if (session->news)
        g_source_destroy(session->news);
    g_clear_pointer(&session->news, g_source_unref);
}

static void session_finalize(GObject *object)
{
    Session *session = JVMSCOPE_SESSION(object);
    session_close(session);
    g_free(session->host.engine_path);
    launch_free(session->host.launch);
    console_free(session->host.console);
    timeline_summary_free(session->host.summary);
    close(session->host.wake_fd);
    close(session->host.closed_fd);
    g_main_context_unref(session->context);
    g_queue_clear_full(&session->input, g_free);
    g_clear_pointer(&session->status, message_unref);
    g_mutex_clear(&session->lock);
    g_cond_clear(&session->job_done);
    G_OBJECT_CLASS(session_parent_class)->finalize(object);
}

static void session_init(Session *session)
{
    session->host = (RecordingHost){
        .console = console_new(),
        .summary = timeline_summary_new(),
        .wake_fd = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK),
        .closed_fd = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK),
        .session = session,
        .woken = on_woken,
        .printed = on_printed,
        .progressed = on_progressed,
        .traced = on_traced,
    };
    session->context = g_main_context_ref_thread_default();
    g_mutex_init(&session->lock);
    g_cond_init(&session->job_done);
}

static guint new_signal(const char *name, guint records)
{
    return g_signal_new(name, SESSION_TYPE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                        records, G_TYPE_POINTER);
}

static void session_class_init(SessionClass *class)
{
    G_OBJECT_CLASS(class)->finalize = session_finalize;
    signals[SIGNAL_CONSOLE] = new_signal("console", 0);
    signals[SIGNAL_PROGRESS] = new_signal("progress", 1);
    signals[SIGNAL_EVENT] = new_signal("event", 1);
}
