/* Asking a process and waiting for its answer, while the streams and the host are tended. */
#include "engine/client/run-private.h"
#include "engine/client/wire.h"

#include <errno.h>
#include <glib/gi18n.h>
#include <poll.h>
#include <sys/wait.h>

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
        streams_drain(run);
        g_clear_pointer(&run->leader, process_end);
        if (!run->fault)
            run->fault = g_strdup(cause);
    } else {
        run->viewers_lost++;
    }
    g_set_error_literal(error, SESSION_ERROR, SESSION_ERROR_ENGINE, cause);
}

/* Kills every process of the run, even one inside a native method, so that no wait is left. */
static void abort_run(Run *run)
{
    run_close_fd(&run->lifeline);
    if (run->busy)
        kill(run->busy->pid, SIGKILL);
}

/* Sleeps until something happens, and says whether it was a message on `socket`. */
static gboolean tend(Run *run, int socket, gboolean wakeable)
{
    enum {
        SOON_MS = 20,
        WAKE = STDERR_FILENO + 1, /* places in `fds`, after the three streams */
        MESSAGE,
        CLOSED,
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
        streams_send_input(run);
    for (int fd = STDOUT_FILENO; fd <= STDERR_FILENO; fd++)
        if (fds[fd].revents)
            streams_read(run, fd);
    if (fds[CLOSED].revents)
        abort_run(run);
    if (fds[WAKE].revents || timed_out) {
        run->host->woken(run->host->session);
        return FALSE; /* which may have read from the socket */
    }
    return fds[MESSAGE].revents != 0;
}

static gboolean is_called_back(const Run *run)
{
    return run->on_errand && run->pausing;
}

/* The next message that is no note. NULL if the process has died, or an errand is cut short. */
static GVariant *await(Run *run, Process *process, int *passed_fd, gboolean wakeable)
{
    for (;;) {
        if (wakeable && run->early_stop)
            return g_steal_pointer(&run->early_stop);
        if (wakeable && is_called_back(run))
            return NULL;
        if (!tend(run, process->socket, wakeable))
            continue;
        int fd = -1;
        g_autoptr(GVariant) message = wire_receive(process->socket, &fd);
        if (!record_has(message, "note")) {
            if (passed_fd)
                *passed_fd = fd;
            return g_steal_pointer(&message);
        }
        notes_take(run, process, message, fd);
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
    process_order_forks(process, 1);
    g_autoptr(GVariant) answer = await(run, process, &socket, FALSE);
    process->forks_ordered--;
    Process *fork = process_adopt(answer, socket);
    if (!answer)
        mourn(run, process, error);
    else if (!fork)
        g_set_error_literal(error, SESSION_ERROR, SESSION_ERROR_ENGINE,
                            _("The system has no room for another engine process"));
    return fork;
}

/* For an answer that may take long: the host is heard meanwhile. */
static GVariant *await_busy(Run *run, Process *process, GError **error)
{
    run->busy = process;
    GVariant *answer = await(run, process, NULL, TRUE);
    run->busy = NULL;
    if (!answer && is_called_back(run))
        g_set_error_literal(error, G_IO_ERROR, G_IO_ERROR_CANCELLED, g_strerror(ECANCELED));
    else if (!answer)
        mourn(run, process, error);
    return answer;
}

GVariant *run_ask_at_length(Run *run, Process *process, GVariant *query, GError **error)
{
    wire_send(process->socket, query, -1);
    return refuse_errors(await_busy(run, process, error), error);
}

static gboolean await_stop(Run *run, Process *process, GError **error)
{
    g_autoptr(GVariant) stop = await_busy(run, process, error);
    if (!stop)
        return FALSE;
    process_set_position(process, stop);
    if (process == run->leader) {
        notes_take_position(run, stop);
        streams_drain(run);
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
    /* A stopped leader says nothing, so a readable socket means that it has died. */
    int socket = run->started && run->leader ? run->leader->socket : -1;
    if (tend(run, socket, TRUE)) {
        mourn(run, run->leader, NULL);
        notes_report_progress(run, NULL);
    }
}
