#include "engine/client/run.h"

#include "engine/client/failure.h"
#include "engine/client/wire.h"

#include <errno.h>
#include <glib-unix.h>
#include <glib/gi18n.h>
#include <poll.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/wait.h>

enum {
    READ_END,
    WRITE_END,
};

static void close_fd(int *fd)
{
    if (*fd >= 0)
        close(*fd);
    *fd = -1;
}

static void clear_deed(gpointer data)
{
    Deed *deed = data;
    g_free(deed->text);
    g_clear_pointer(&deed->action, g_variant_unref);
}

static GArray *new_deeds(void)
{
    GArray *deeds = g_array_new(FALSE, FALSE, sizeof(Deed));
    g_array_set_clear_func(deeds, clear_deed);
    return deeds;
}

/* Gives the engine's ends of its standard streams in `theirs`; -1 shares ours. */
static gboolean open_streams(Run *run, int theirs[3], GError **error)
{
    if (run->host->streams == SESSION_OUTPUT_TO_STDERR)
        theirs[STDOUT_FILENO] = fcntl(STDERR_FILENO, F_DUPFD_CLOEXEC, 3);
    /* A script brings its own input. */
    int piped = run->host->streams == SESSION_CONSOLE ? 3 : run->host->launch->script != NULL;
    for (int fd = 0; fd < piped; fd++) {
        int ends[2];
        if (!g_unix_open_pipe(ends, FD_CLOEXEC, error))
            return FALSE;
        run->pipes[fd] = ends[fd == STDIN_FILENO ? WRITE_END : READ_END];
        theirs[fd] = ends[fd == STDIN_FILENO ? READ_END : WRITE_END];
        g_unix_set_fd_nonblocking(run->pipes[fd], TRUE, NULL);
    }
    return TRUE;
}

static gboolean spawn_leader(Run *run, const int streams[3], GError **error)
{
    int sockets[2];
    int lifeline[2];
    if (run->history.log_fd < 0 || socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, sockets)) {
        g_set_error_literal(error, SESSION_ERROR, SESSION_ERROR_LAUNCH, g_strerror(errno));
        return FALSE;
    }
    run->leader = process_new(0, sockets[0]);
    gboolean spawned = g_unix_open_pipe(lifeline, FD_CLOEXEC, error);
    if (spawned) {
        g_auto(GStrv) argv = launch_to_argv(run->host->launch, run->host->engine_path);
        const int sources[] = {sockets[1], run->history.log_fd, lifeline[READ_END]};
        const int targets[] = {WIRE_SOCKET_FD, WIRE_LOG_FD, WIRE_LIFELINE_FD};
        GSpawnFlags flags = G_SPAWN_DO_NOT_REAP_CHILD;
        if (streams[STDIN_FILENO] < 0)
            flags |= G_SPAWN_CHILD_INHERITS_STDIN;
        spawned = g_spawn_async_with_pipes_and_fds(NULL, (const char *const *)argv, NULL, flags,
                                                   NULL, NULL, streams[0], streams[1], streams[2],
                                                   sources, targets, G_N_ELEMENTS(sources),
                                                   &run->leader->pid, NULL, NULL, NULL, error);
        run->lifeline = lifeline[WRITE_END];
        close(lifeline[READ_END]);
    }
    close(sockets[1]);
    return spawned;
}

Run *run_start(const RunHost *host, GError **error)
{
    Run *run = g_new(Run, 1);
    *run = (Run){
        .host = host,
        .actions = new_deeds(),
        .typed = new_deeds(),
        .unsent = g_string_new(NULL),
        .awaiting = MOMENT_NEVER,
        .lifeline = -1,
        .pipes = {-1, -1, -1},
    };
    history_init(&run->history, memfd_create("jvmscope-log", MFD_CLOEXEC), host->launch->history);

    int streams[3] = {-1, -1, -1};
    gboolean started = open_streams(run, streams, error) && spawn_leader(run, streams, error);
    run->input_stay = streams[STDIN_FILENO];
    close_fd(&streams[STDOUT_FILENO]);
    close_fd(&streams[STDERR_FILENO]);
    if (!started)
        g_clear_pointer(&run, run_free);
    return run;
}

static void free_deed(gpointer deed)
{
    clear_deed(deed);
    g_free(deed);
}

void run_free(Run *run)
{
    g_clear_pointer(&run->leader, process_end);
    g_clear_pointer(&run->viewer, process_end);
    history_clear(&run->history);
    close_fd(&run->history.log_fd);
    close_fd(&run->lifeline);
    close_fd(&run->input_stay);
    for (gsize i = 0; i < G_N_ELEMENTS(run->pipes); i++)
        close_fd(&run->pipes[i]);
    g_array_unref(run->actions);
    g_array_unref(run->typed);
    g_queue_clear_full(&run->to_retype, free_deed);
    g_string_free(run->unsent, TRUE);
    g_free(run->fault);
    g_free(run);
    process_reap(TRUE);
}

Moment run_oldest(const Run *run)
{
    return moment_earlier(history_oldest(&run->history), run->newest);
}

/* The streams */

static void show(Run *run, gint64 step, ConsoleStream stream, const char *bytes, gsize length)
{
    console_append(run->host->console, step, stream, bytes, length);
    run->host->printed(run->host->session);
}

static void send_input(Run *run)
{
    int *pipe = &run->pipes[STDIN_FILENO];
    ssize_t written = write(*pipe, run->unsent->str, run->unsent->len);
    g_string_erase(run->unsent, 0, MAX(written, 0));
    if (run->input_ended && run->unsent->len == 0)
        close_fd(pipe);
}

void run_type(Run *run, const char *text)
{
    if (run->pipes[STDIN_FILENO] < 0 || run->input_ended)
        return;
    Deed deed = {run->newest, g_strdup(text), NULL, moment_equal(run->newest, run->awaiting)};
    g_array_append_val(run->typed, deed);
    run->input_ended = text == NULL;
    if (text) {
        g_string_append(run->unsent, text);
        show(run, run->newest.step, CONSOLE_IN, text, strlen(text));
    }
    send_input(run);
}

void run_type_later(Run *run, const char *text)
{
    g_queue_push_tail(&run->to_retype, g_memdup2(&(Deed){.text = g_strdup(text)}, sizeof(Deed)));
}

void run_retype(Run *run)
{
    run->retyped++;
    Deed *deed = g_queue_pop_head(&run->to_retype);
    run_type(run, deed->text);
    free_deed(deed);
}

void run_stop_retyping(Run *run)
{
    while (run->to_retype.length > 0)
        run_retype(run);
}

/* Java's output comes as notes, with its step. The pipes carry what C code and children print. */
static gboolean read_output(Run *run, int fd)
{
    char bytes[16384];
    ssize_t length = read(run->pipes[fd], bytes, sizeof bytes);
    if (length > 0)
        show(run, run->newest.step, (ConsoleStream)fd, bytes, length);
    else if (length == 0)
        close_fd(&run->pipes[fd]);
    return length > 0;
}

static void read_waiting_output(Run *run)
{
    enum {
        READS_THAT_EMPTY_A_PIPE = 4
    };
    for (int fd = STDOUT_FILENO; fd <= STDERR_FILENO; fd++)
        for (int i = 0; i < READS_THAT_EMPTY_A_PIPE && run->pipes[fd] >= 0; i++)
            if (!read_output(run, fd))
                break;
}

/* The leader's notes */

static void publish_span(Run *run)
{
    chronicle_set_span(run->host->chronicle, run_oldest(run).step, run->newest.step, run->ended,
                       history_bytes(&run->history));
}

static void note_position(Run *run, GVariant *message)
{
    run->newest = moment_of(message);
    run->ended = record_bool(message, "ended");
    if (!run->fault)
        run->fault = failure_describe(message);
    chronicle_add(run->host->chronicle, message);
    publish_span(run);
}

static void report_progress(Run *run, GVariant *note)
{
    Record status = RECORD_INIT;
    record_put_int(&status, "step", note ? moment_of(note).step : run->newest.step);
    record_put_int(&status, "newest", run->newest.step);
    record_put_bool(&status, "waiting", record_bool(note, "waiting"));
    record_put_bool(&status, "wants_input", record_bool(note, "wants_input"));
    record_put_string(&status, "fault", note ? NULL : run->fault);
    run->host->progressed(run->host->session, record_end(&status));
}

static void note_progress(Run *run, Process *process, GVariant *note)
{
    if (process == run->leader)
        note_position(run, note);
    if (record_bool(note, "wants_input"))
        run->awaiting = run->newest;
    if (record_bool(note, "wants_input") && run->to_retype.length > 0) {
        run_retype(run);
        return;
    }
    report_progress(run, note);
}

static void take_note(Run *run, Process *process, GVariant *note, int passed_fd)
{
    const char *kind = record_string(note, "note", "");
    if (g_str_equal(kind, "output")) {
        g_autoptr(GVariant) bytes = record_get(note, "bytes");
        show(run, record_int(note, "step", 0), record_int(note, "fd", CONSOLE_OUT),
             g_variant_get_data(bytes), g_variant_get_size(bytes));
    } else if (g_str_equal(kind, "progress")) {
        note_progress(run, process, note);
    } else if (g_str_equal(kind, "checkpoint")) {
        Process *checkpoint = process_adopt(note, passed_fd);
        if (checkpoint)
            history_add_checkpoint(&run->history, checkpoint, process);
        note_position(run, note);
    } else if (g_str_equal(kind, "event")) {
        g_autoptr(GVariant) event = record_get(note, "event");
        run->host->traced(run->host->session, event);
    }
}

static char *describe_death(int status)
{
    if (WIFSIGNALED(status))
        return g_strdup_printf(_("The engine was ended by a signal: %s"),
                               g_strsignal(WTERMSIG(status)));
    return g_strdup_printf(_("The engine stopped unexpectedly, with status %d"),
                           WEXITSTATUS(status));
}

static void mourn(Run *run, Process *process, GError **error)
{
    g_autofree char *cause = describe_death(process_wait(process));
    if (process == run->leader) {
        read_waiting_output(run);
        g_clear_pointer(&run->leader, process_end);
        if (!run->fault)
            run->fault = g_strdup(cause);
    } else {
        run->viewers_lost++;
    }
    g_set_error_literal(error, SESSION_ERROR, SESSION_ERROR_ENGINE, cause);
}

/* Waiting */

/* Kills every process of the run, even one inside a native method, so that no wait is left. */
static void abort_run(Run *run)
{
    close_fd(&run->lifeline);
    if (run->busy)
        kill(run->busy->pid, SIGKILL);
}

/* Sleeps until something happens, and says whether it was a message on `socket`. */
static gboolean tend(Run *run, int socket, gboolean wakeable)
{
    enum {
        SOON_MS = 20
    };
    struct pollfd fds[] = {
        {run->unsent->len > 0 ? run->pipes[STDIN_FILENO] : -1, POLLOUT, 0},
        {run->pipes[STDOUT_FILENO], POLLIN, 0},
        {run->pipes[STDERR_FILENO], POLLIN, 0},
        {wakeable ? run->host->wake_fd : -1, POLLIN, 0},
        {socket, POLLIN, 0},
        {run->lifeline >= 0 ? run->host->closed_fd : -1, POLLIN, 0},
    };
    gboolean timed_out =
        poll(fds, G_N_ELEMENTS(fds), wakeable && run->wake_soon ? SOON_MS : -1) == 0;
    if (fds[STDIN_FILENO].revents)
        send_input(run);
    for (int fd = STDOUT_FILENO; fd <= STDERR_FILENO; fd++)
        if (fds[fd].revents)
            read_output(run, fd);
    if (fds[5].revents)
        abort_run(run);
    if (fds[3].revents || timed_out) {
        run->host->woken(run->host->session);
        return FALSE; /* which may have read from the socket */
    }
    return fds[4].revents != 0;
}

/* The next message that is no note. It ends the process's life in the run if there is none. */
static GVariant *await(Run *run, Process *process, int *passed_fd, gboolean wakeable)
{
    for (;;) {
        if (wakeable && run->early_stop)
            return g_steal_pointer(&run->early_stop);
        if (!tend(run, process->socket, wakeable))
            continue;
        int fd = -1;
        g_autoptr(GVariant) message = wire_receive(process->socket, &fd);
        if (!record_has(message, "note")) {
            if (passed_fd)
                *passed_fd = fd;
            return g_steal_pointer(&message);
        }
        take_note(run, process, message, fd);
    }
}

static GVariant *refuse_errors(GVariant *answer, GError **error)
{
    if (!record_has(answer, "error"))
        return answer;
    g_set_error_literal(error, SESSION_ERROR, SESSION_ERROR_REQUEST,
                        _(record_string(answer, "error", "?")));
    g_variant_unref(answer);
    return NULL;
}

GVariant *run_ask(Run *run, Process *process, GVariant *message, GError **error)
{
    wire_send(process->socket, message, -1);
    GVariant *answer = await(run, process, NULL, FALSE);
    if (!answer)
        mourn(run, process, error);
    return refuse_errors(answer, error);
}

Process *run_fork(Run *run, Process *process, GError **error)
{
    int socket = -1;
    wire_send(process->socket, g_variant_new_parsed("{'verb': <'fork'>}"), -1);
    g_autoptr(GVariant) answer = await(run, process, &socket, FALSE);
    Process *fork = process_adopt(answer, socket);
    if (!answer)
        mourn(run, process, error);
    else if (!fork)
        g_set_error_literal(error, SESSION_ERROR, SESSION_ERROR_ENGINE,
                            _("The system has no room for another engine process"));
    return fork;
}

static gboolean await_stop(Run *run, Process *process, GError **error)
{
    run->busy = process;
    g_autoptr(GVariant) stop = await(run, process, NULL, TRUE);
    run->busy = NULL;
    if (!stop) {
        mourn(run, process, error);
        return FALSE;
    }
    process_set_position(process, stop);
    if (process == run->leader) {
        note_position(run, stop);
        read_waiting_output(run);
    }
    return TRUE;
}

gboolean run_resume(Run *run, Process *process, GVariant *goal, GError **error)
{
    wire_send(process->socket, goal, -1);
    return await_stop(run, process, error);
}

GVariant *run_sample(Run *run, GVariant *query, GError **error)
{
    wire_send(run->busy->socket, query, -1);
    GVariant *answer = await(run, run->busy, NULL, FALSE);
    if (record_has(answer, "stopped")) {
        run->early_stop = answer;
        answer = await(run, run->busy, NULL, FALSE);
    }
    if (!answer)
        g_set_error_literal(error, SESSION_ERROR, SESSION_ERROR_ENGINE,
                            _("The engine has stopped"));
    return refuse_errors(answer, error);
}

void run_pause(Run *run)
{
    if (run->busy && !run->pausing)
        wire_send(run->busy->socket, g_variant_new_parsed("{'verb': <'pause'>}"), -1);
    run->pausing = TRUE;
}

void run_set_launch_error(Run *run, GError **error)
{
    g_autofree char *complaint = console_errors(run->host->console);
    const char *otherwise = run->fault ? run->fault : _("The program could not be started");
    if (run->fault && run->leader) /* the machine gave up, and said why */
        *complaint = '\0';
    g_set_error_literal(error, SESSION_ERROR, SESSION_ERROR_LAUNCH,
                        *complaint ? complaint : otherwise);
}

gboolean run_await_start(Run *run, GError **error)
{
    if (!run->started && run->leader && !run->ended)
        run->started = await_stop(run, run->leader, NULL) && !run->ended;
    if (!run->started)
        run_set_launch_error(run, error);
    return run->started;
}

void run_idle(Run *run)
{
    enum {
        QUIET_MS = 100
    };
    /* A stopped leader says nothing, so a readable socket means that it has died. */
    int socket = run->started && run->leader ? run->leader->socket : -1;
    struct pollfd wake = {run->host->wake_fd, POLLIN, 0};
    for (int wait = QUIET_MS; poll(&wake, 1, wait) == 0; wait = 0) {
        process_reap(TRUE);
        if (!history_measure_one(&run->history)) {
            history_trim_rungs(&run->history);
            publish_span(run);
            break;
        }
    }
    if (tend(run, socket, TRUE)) {
        mourn(run, run->leader, NULL);
        report_progress(run, NULL);
    }
}
