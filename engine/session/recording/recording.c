#include "engine/session/recording/recording.h"

#include "engine/protocol/wire.h"
#include "engine/session/recording/environment.h"
#include "engine/session/recording/private.h"

#include <errno.h>
#include <glib-unix.h>
#include <sys/mman.h>
#include <sys/socket.h>

void recording_close_fd(int *fd)
{
    if (*fd >= 0)
        close(*fd);
    *fd = -1;
}

static void clear_user_action(gpointer data)
{
    UserAction *user_action = data;
    g_free(user_action->text);
    g_clear_pointer(&user_action->action, message_unref);
}

static GArray *new_user_actions(void)
{
    GArray *user_actions = g_array_new(FALSE, FALSE, sizeof(UserAction));
    g_array_set_clear_func(user_actions, clear_user_action);
    return user_actions;
}

static void start_unix_session(gpointer unused)
{
    setsid();
}

static gboolean spawn_leader(Recording *recording, const int streams[3], GError **error)
{
    int sockets[2];
    int lifeline[2];
    if (recording->history.log_fd < 0 ||
        socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, sockets)) {
        g_set_error_literal(error, SESSION_ERROR, SESSION_ERROR_LAUNCH, g_strerror(errno));
        return FALSE;
    }
    recording->leader = process_new(0, sockets[0]);
    /* On a terminal the program stays in the user's job, and its children go on, as with java. */
    recording->leader->owns_children = recording->host->streams == SESSION_CONSOLE;
    gboolean spawned = g_unix_open_pipe(lifeline, FD_CLOEXEC, error);
    if (spawned) {
        g_auto(GStrv) argv = launch_to_argv(recording->host->launch, recording->host->engine_path);
        const int sources[] = {sockets[1], recording->history.log_fd, lifeline[READ_END]};
        const int targets[] = {WIRE_SOCKET_FD, WIRE_LOG_FD, WIRE_LIFELINE_FD};
        GSpawnFlags flags = G_SPAWN_DO_NOT_REAP_CHILD;
        if (streams[STDIN_FILENO] < 0)
            flags |= G_SPAWN_CHILD_INHERITS_STDIN;
        spawned = g_spawn_async_with_pipes_and_fds(
            NULL, (const char *const *)argv, environment_for_programs(), flags,
            recording->leader->owns_children ? start_unix_session : NULL, NULL, streams[0],
            streams[1], streams[2], sources, targets, G_N_ELEMENTS(sources),
            &recording->leader->pid, NULL, NULL, NULL, error);
        recording->lifeline = lifeline[WRITE_END];
        close(lifeline[READ_END]);
    }
    close(sockets[1]);
    return spawned;
}

Recording *recording_start(const RecordingHost *host, GError **error)
{
    Recording *recording = g_new(Recording, 1);
    *recording = (Recording){
        .host = host,
        .actions = new_user_actions(),
        .typed = new_user_actions(),
        .compiled = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, message_unref),
        .unsent = g_string_new(NULL),
        .awaiting = MOMENT_NEVER,
        .lifeline = -1,
        .pipes = {-1, -1, -1},
    };
    history_init(&recording->history, memfd_create("jvmscope-log", MFD_CLOEXEC),
                 host->launch->history);

    int streams[3] = {-1, -1, -1};
    gboolean started =
        streams_open(recording, streams, error) && spawn_leader(recording, streams, error);
    recording->input_read_end = streams[STDIN_FILENO];
    recording_close_fd(&streams[STDOUT_FILENO]);
    recording_close_fd(&streams[STDERR_FILENO]);
    if (!started)
        g_clear_pointer(&recording, recording_free);
    return recording;
}

void user_action_free(gpointer user_action)
{
    clear_user_action(user_action);
    g_free(user_action);
}

void tracer_replay_clear(TracerReplay *tracer)
{
    g_clear_pointer(&tracer->process, process_end);
    for (int i = 0; i < TRACER_ANCHORS; i++)
        g_clear_pointer(&tracer->anchors[i], process_end);
    message_unref(tracer->spec);
    *tracer = (TracerReplay){0};
}

void recording_free(Recording *recording)
{
    g_clear_pointer(&recording->leader, process_end);
    g_clear_pointer(&recording->viewer, process_end);
    g_clear_pointer(&recording->background, process_end);
    for (TracerKind kind = 0; kind < TRACER_KIND_COUNT; kind++)
        tracer_replay_clear(&recording->tracers[kind]);
    history_clear(&recording->history);
    match_cache_clear(&recording->match_cache);
    recording_close_fd(&recording->history.log_fd);
    recording_close_fd(&recording->lifeline);
    recording_close_fd(&recording->input_read_end);
    for (gsize i = 0; i < G_N_ELEMENTS(recording->pipes); i++)
        recording_close_fd(&recording->pipes[i]);
    g_array_unref(recording->actions);
    g_array_unref(recording->typed);
    g_queue_clear_full(&recording->to_retype, user_action_free);
    g_string_free(recording->unsent, TRUE);
    g_hash_table_unref(recording->compiled);
    g_free(recording->guard_failure);
    g_free(recording->fault);
    g_free(recording->no_checkpoint);
    g_free(recording);
    process_reap(TRUE);
}

Moment recording_oldest(const Recording *recording)
{
    return moment_earlier(history_oldest(&recording->history), recording->newest);
}

Moment recording_shown(const Recording *recording)
{
    return recording->viewer ? recording->viewer->at : recording->newest;
}

void recording_publish_span(Recording *recording)
{
    timeline_summary_set_span(recording->host->summary, recording_oldest(recording).step,
                              recording->newest.step, recording->ended,
                              history_bytes(&recording->history));
}
