#include "engine/session/explore/workers.h"

#include "engine/protocol/wire.h"
#include "engine/session/process/error.h"
#include "engine/session/recording/environment.h"

#include <errno.h>
#include <glib-unix.h>
#include <glib/gi18n.h>
#include <signal.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/wait.h>

struct Workers {
    GPid pid;
    int socket, lifeline;
    gint64 count, unanswered;
    bool has_answered;
};

/* A file in memory, or -1. */
static int input_file_new(GBytes *input)
{
    int file = memfd_create("jvmscope-input", MFD_CLOEXEC);
    gsize size = 0;
    const char *bytes = input ? g_bytes_get_data(input, &size) : "";
    if (file >= 0 && size > 0 && pwrite(file, bytes, size, 0) != (ssize_t)size) {
        close(file);
        return -1;
    }
    return file;
}

static void lead_own_group(gpointer unused)
{
    setsid();
}

static bool spawn(Workers *workers, const char *engine_path, const Launch *given, int socket,
                  int input, GError **error)
{
    g_autoptr(Launch) launch = launch_copy(given);
    g_clear_pointer(&launch->input, g_free);
    g_ptr_array_add(launch->options, g_strdup("--explore"));
    g_auto(GStrv) argv = launch_to_argv(launch, engine_path);

    int lifeline[2];
    if (!g_unix_open_pipe(lifeline, FD_CLOEXEC, error))
        return false;
    workers->lifeline = lifeline[1];
    /* There is no log, but the engine keeps a descriptor for one. */
    const int sources[] = {socket, input, lifeline[0]};
    const int targets[] = {WIRE_SOCKET_FD, WIRE_LOG_FD, WIRE_LIFELINE_FD};
    bool spawned = g_spawn_async_with_pipes_and_fds(
        NULL, (const char *const *)argv, environment_for_programs(),
        G_SPAWN_DO_NOT_REAP_CHILD | G_SPAWN_STDOUT_TO_DEV_NULL, lead_own_group, NULL, input, -1, -1,
        sources, targets, G_N_ELEMENTS(sources), &workers->pid, NULL, NULL, NULL, error);
    close(lifeline[0]);
    return spawned;
}

Workers *workers_start(const char *engine_path, const Launch *launch, const ExploreSetup *setup,
                       GBytes *input, GError **error)
{
    int sockets[2];
    int file = input_file_new(input);
    if (file < 0 || socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, sockets) != 0) {
        g_set_error_literal(error, SESSION_ERROR, SESSION_ERROR_LAUNCH, g_strerror(errno));
        if (file >= 0)
            close(file);
        return NULL;
    }
    Workers *workers = g_new(Workers, 1);
    *workers = (Workers){.socket = sockets[0], .lifeline = -1, .count = setup->workers};
    wire_send_datagram(workers->socket, SCHEMA_OF(ExploreSetup), setup);
    if (!spawn(workers, engine_path, launch, sockets[1], file, error))
        g_clear_pointer(&workers, workers_free);
    close(sockets[1]);
    close(file);
    return workers;
}

void workers_free(Workers *workers)
{
    close(workers->socket);
    if (workers->pid > 0) {
        /* Idle workers leave as the socket closes. Until the first is reaped, its number cannot go
         * to another group. */
        if (workers->unanswered == 0 && workers->has_answered)
            TEMP_FAILURE_RETRY(waitid(P_PID, workers->pid, &(siginfo_t){0}, WEXITED | WNOWAIT));
        kill(-workers->pid, SIGKILL);
        TEMP_FAILURE_RETRY(waitpid(workers->pid, NULL, 0));
    }
    if (workers->lifeline >= 0)
        close(workers->lifeline);
    g_free(workers);
}

bool workers_have_room(const Workers *workers)
{
    return workers->unanswered < workers->count;
}

gint64 workers_unanswered(const Workers *workers)
{
    return workers->unanswered;
}

void workers_order(Workers *workers, const RunOrder *order)
{
    workers->unanswered++;
    wire_send_datagram(workers->socket, SCHEMA_OF(RunOrder), order);
}

RunReport *workers_receive(Workers *workers, GCancellable *cancellable, GError **error)
{
    GPollFD entries[2] = {{workers->socket, G_IO_IN, 0}, {.fd = -1}};
    bool can_cancel = g_cancellable_make_pollfd(cancellable, &entries[1]);
    TEMP_FAILURE_RETRY(g_poll(entries, G_N_ELEMENTS(entries), -1));
    if (can_cancel)
        g_cancellable_release_fd(cancellable);
    if (g_cancellable_set_error_if_cancelled(cancellable, error))
        return NULL;
    /* If the engine left with an order unread, an error comes before its last report. */
    RunReport *report = wire_receive_datagram(workers->socket, SCHEMA_OF(RunReport))
                            ?: wire_receive_datagram(workers->socket, SCHEMA_OF(RunReport));
    if (!report) {
        g_set_error_literal(error, SESSION_ERROR, SESSION_ERROR_ENGINE,
                            _("The engine stopped unexpectedly while exploring"));
    } else if (report->number >= 0) {
        workers->unanswered--;
        workers->has_answered = true;
    }
    return report;
}
