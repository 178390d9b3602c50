#include "engine/client/run.h"

#include "engine/client/run-private.h"
#include "engine/client/wire.h"

#include <errno.h>
#include <glib-unix.h>
#include <sys/mman.h>
#include <sys/socket.h>

void run_close_fd(int *fd)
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
    gboolean started = streams_open(run, streams, error) && spawn_leader(run, streams, error);
    run->input_stay = streams[STDIN_FILENO];
    run_close_fd(&streams[STDOUT_FILENO]);
    run_close_fd(&streams[STDERR_FILENO]);
    if (!started)
        g_clear_pointer(&run, run_free);
    return run;
}

void deed_free(gpointer deed)
{
    clear_deed(deed);
    g_free(deed);
}

void run_free(Run *run)
{
    g_clear_pointer(&run->leader, process_end);
    g_clear_pointer(&run->viewer, process_end);
    g_clear_pointer(&run->aside, process_end);
    history_clear(&run->history);
    trail_clear(&run->trail);
    run_close_fd(&run->history.log_fd);
    run_close_fd(&run->lifeline);
    run_close_fd(&run->input_stay);
    for (gsize i = 0; i < G_N_ELEMENTS(run->pipes); i++)
        run_close_fd(&run->pipes[i]);
    g_array_unref(run->actions);
    g_array_unref(run->typed);
    g_queue_clear_full(&run->to_retype, deed_free);
    g_string_free(run->unsent, TRUE);
    g_free(run->fault);
    g_free(run);
    process_reap(TRUE);
}

Moment run_oldest(const Run *run)
{
    return moment_earlier(history_oldest(&run->history), run->newest);
}

Moment run_shown(const Run *run)
{
    return run->viewer ? run->viewer->at : run->newest;
}

void run_publish_span(Run *run)
{
    chronicle_set_span(run->host->chronicle, run_oldest(run).step, run->newest.step, run->ended,
                       history_bytes(&run->history));
}
