/* Asking a process and waiting for its answer, while the streams and the host are tended. */
#include "engine/protocol/topics.h"
#include "engine/protocol/wire.h"
#include "engine/session/recording/expressions.h"
#include "engine/session/recording/private.h"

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

static void handle_death(Recording *recording, Process *process, GError **error)
{
    /* await_stop() still needs it, and will find it dead too. */
    if (process == recording->asking) {
        g_set_error_literal(error, SESSION_ERROR, SESSION_ERROR_ENGINE,
                            _("The engine has stopped"));
        return;
    }
    g_autofree char *cause = describe_death(process_wait(process));
    if (process == recording->leader) {
        streams_drain(recording);
        g_clear_pointer(&recording->leader, process_end);
        if (!recording->fault)
            recording->fault = g_strdup(cause);
    } else {
        recording->viewers_lost++;
    }
    g_set_error_literal(error, SESSION_ERROR, SESSION_ERROR_ENGINE, cause);
}

/* Kills every process of the recording, even one inside a native method, so that no wait is left.
 */
static void abort_recording(Recording *recording)
{
    if (recording->leader)
        process_end_children(recording->leader);
    recording_close_fd(&recording->lifeline);
    if (recording->busy)
        process_kill(recording->busy);
}

/* Sleeps until something happens, and says whether it was a message on `socket`. */
static gboolean poll_once(Recording *recording, int socket, gboolean wakeable)
{
    enum {
        SOON_MS = 20,
        WAKE = STDERR_FILENO + 1, /* places in `fds`, after the three streams */
        MESSAGE,
        CLOSED,
    };
    /* The leader may be in a native method that wants input before it will answer a sample. */
    wakeable |= recording->is_sampling;
    struct pollfd fds[] = {
        {recording->unsent->len > 0 ? recording->pipes[STDIN_FILENO] : -1, POLLOUT, 0},
        {recording->pipes[STDOUT_FILENO], POLLIN, 0},
        {recording->pipes[STDERR_FILENO], POLLIN, 0},
        {wakeable ? recording->host->wake_fd : -1, POLLIN, 0},
        {socket, POLLIN, 0},
        {recording->lifeline >= 0 ? recording->host->closed_fd : -1, POLLIN, 0},
    };
    gboolean timed_out =
        poll(fds, G_N_ELEMENTS(fds), wakeable && recording->wake_soon ? SOON_MS : -1) == 0;
    if (fds[STDIN_FILENO].revents)
        streams_send_input(recording);
    for (int fd = STDOUT_FILENO; fd <= STDERR_FILENO; fd++)
        if (fds[fd].revents)
            streams_read(recording, fd);
    if (fds[CLOSED].revents)
        abort_recording(recording);
    if (fds[WAKE].revents || timed_out) {
        recording->host->woken(recording->host->session);
        return FALSE; /* which may have read from the socket */
    }
    return fds[MESSAGE].revents != 0;
}

static gboolean is_interrupted(const Recording *recording)
{
    return recording->is_interruptible && recording->pausing;
}

/* The next report that is no notification. NULL if the process has died, or the wait is
 * interrupted. */
static AgentReport *await(Recording *recording, Process *process, int *passed_fd, gboolean wakeable)
{
    for (;;) {
        if (wakeable && recording->early_stop)
            return g_steal_pointer(&recording->early_stop);
        if (wakeable && is_interrupted(recording))
            return NULL;
        if (!poll_once(recording, process->socket, wakeable))
            continue;
        int fd = -1;
        g_autoptr(AgentReport) message = wire_receive_report(process->socket, &fd);
        if (!message || message->kind < REPORT_PROGRESS) {
            if (passed_fd)
                *passed_fd = fd;
            return g_steal_pointer(&message);
        }
        notifications_take(recording, process, message, fd);
    }
}

/* This and the next consume the answer, which may be NULL. */
static AgentReport *refuse_errors(AgentReport *answer, GError **error)
{
    if (!answer || !answer->error)
        return answer;
    g_set_error_literal(error, SESSION_ERROR, SESSION_ERROR_REQUEST, _(answer->error));
    message_unref(answer);
    return NULL;
}

static Message *decode_reply(const Query *query, AgentReport *given, GError **error)
{
    g_autoptr(AgentReport) answer = refuse_errors(given, error);
    const Topic *topic = topic_named(query->topic);
    Message *reply = answer && topic ? message_decode(topic->reply, answer->bytes) : NULL;
    if (answer && !reply)
        g_set_error_literal(error, SESSION_ERROR, SESSION_ERROR_ENGINE,
                            _("The engine's reply is damaged"));
    return reply;
}

static void send_query(const Process *process, const Query *query)
{
    wire_send_command(process->socket, &(AgentCommand){.kind = COMMAND_QUERY, .query = *query});
}

static AgentReport *await_answer(Recording *recording, Process *process, GError **error)
{
    AgentReport *answer = await(recording, process, NULL, FALSE);
    if (!answer)
        handle_death(recording, process, error);
    return answer;
}

Message *recording_query(Recording *recording, Process *process, const Query *query, GError **error)
{
    send_query(process, query);
    return decode_reply(query, await_answer(recording, process, error), error);
}

AgentReport *recording_act(Recording *recording, Process *process, const Action *action,
                           GError **error)
{
    wire_send_command(process->socket, &(AgentCommand){.kind = COMMAND_ACTION, .action = *action});
    return refuse_errors(await_answer(recording, process, error), error);
}

Process *recording_fork(Recording *recording, Process *process, GError **error)
{
    int socket = -1;
    process_order_forks(process, 1);
    g_autoptr(AgentReport) answer = await(recording, process, &socket, FALSE);
    process->forks_ordered--;
    Process *fork = process_adopt(answer, socket);
    if (!answer) {
        handle_death(recording, process, error);
    } else if (!fork) {
        g_autofree char *why = process_explain_no_fork(answer);
        g_set_error_literal(error, SESSION_ERROR, SESSION_ERROR_ENGINE, why);
    }
    return fork;
}

/* For an answer that may take long: the host is heard meanwhile. */
static AgentReport *await_busy(Recording *recording, Process *process, GError **error)
{
    recording->busy = process;
    AgentReport *answer = await(recording, process, NULL, TRUE);
    recording->busy = NULL;
    if (!answer && is_interrupted(recording))
        g_set_error_literal(error, G_IO_ERROR, G_IO_ERROR_CANCELLED, g_strerror(ECANCELED));
    else if (!answer)
        handle_death(recording, process, error);
    return answer;
}

Message *recording_query_interruptibly(Recording *recording, Process *process, const Query *query,
                                       GError **error)
{
    send_query(process, query);
    return decode_reply(query, await_busy(recording, process, error), error);
}

Evaluation *recording_evaluate(Recording *recording, Process *sandbox,
                               const EvaluationParams *params, GError **error)
{
    wire_send_command(sandbox->socket,
                      &(AgentCommand){.kind = COMMAND_EVALUATE, .evaluation = params});
    AgentReport *answer = recording->is_interruptible ? await_busy(recording, sandbox, error)
                                                      : await_answer(recording, sandbox, error);
    return decode_reply(&(Query){.topic = "evaluation"}, answer, error);
}

static gboolean await_stop(Recording *recording, Process *process, GError **error)
{
    g_autoptr(AgentReport) stop = await_busy(recording, process, error);
    while (stop && stop->kind == REPORT_QUESTION) {
        recording->asking = process;
        expressions_answer_guard(recording, process, OR_EMPTY(GuardQuestion, stop->question));
        recording->asking = NULL;
        message_unref(stop);
        stop = await_busy(recording, process, error);
    }
    if (!stop)
        return FALSE;
    process_set_position(process, stop);
    if (process == recording->leader) {
        notifications_take_position(recording, stop);
        streams_drain(recording);
    }
    return TRUE;
}

gboolean recording_resume(Recording *recording, Process *process, GoalRecord goal, GError **error)
{
    wire_send_command(process->socket, &(AgentCommand){.kind = COMMAND_RESUME, .goal = goal});
    return await_stop(recording, process, error);
}

Message *recording_sample(Recording *recording, const Query *query, GError **error)
{
    send_query(recording->busy, query);
    recording->is_sampling = TRUE;
    AgentReport *answer = await(recording, recording->busy, NULL, FALSE);
    if (answer && (answer->kind == REPORT_STOPPED || answer->kind == REPORT_QUESTION)) {
        recording->early_stop = answer;
        answer = await(recording, recording->busy, NULL, FALSE);
    }
    recording->is_sampling = FALSE;
    if (!answer)
        g_set_error_literal(error, SESSION_ERROR, SESSION_ERROR_ENGINE,
                            _("The engine has stopped"));
    return decode_reply(query, answer, error);
}

void recording_pause(Recording *recording)
{
    if (recording->busy && !recording->pausing)
        wire_send_command(recording->busy->socket, &(AgentCommand){.kind = COMMAND_PAUSE});
    recording->pausing = TRUE;
}

void recording_set_launch_error(Recording *recording, GError **error)
{
    g_autofree char *complaint = console_errors(recording->host->console);
    const char *otherwise =
        recording->fault ? recording->fault : _("The program could not be started");
    if (recording->fault && recording->leader) /* the machine gave up, and said why */
        *complaint = '\0';
    g_set_error_literal(error, SESSION_ERROR, SESSION_ERROR_LAUNCH,
                        *complaint ? complaint : otherwise);
}

gboolean recording_await_start(Recording *recording, GError **error)
{
    if (!recording->started && recording->leader && !recording->ended)
        recording->started = await_stop(recording, recording->leader, NULL) && !recording->ended;
    if (!recording->started)
        recording_set_launch_error(recording, error);
    return recording->started;
}

void recording_idle(Recording *recording)
{
    /* A stopped leader says nothing, so a readable socket means that it has died. */
    int socket = recording->started && recording->leader ? recording->leader->socket : -1;
    if (poll_once(recording, socket, TRUE)) {
        handle_death(recording, recording->leader, NULL);
        notifications_report_progress(recording, NULL);
    }
}
