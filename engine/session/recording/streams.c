/* The program's standard streams: what the user types, and what the console shows. */
#include "engine/session/recording/private.h"

#include <glib-unix.h>
#include <stdio.h>

gboolean streams_open(Recording *recording, int theirs[3], GError **error)
{
    if (recording->host->streams == SESSION_OUTPUT_TO_STDERR)
        theirs[STDOUT_FILENO] = fcntl(STDERR_FILENO, F_DUPFD_CLOEXEC, 3);
    /* A script brings its own input. */
    int piped =
        recording->host->streams == SESSION_CONSOLE ? 3 : recording->host->launch->script != NULL;
    /* With --input the engine opens a file, and there is nothing to type into. */
    for (int fd = recording->host->launch->input ? STDOUT_FILENO : 0; fd < piped; fd++) {
        int ends[2];
        if (!g_unix_open_pipe(ends, FD_CLOEXEC, error))
            return FALSE;
        recording->pipes[fd] = ends[fd == STDIN_FILENO ? WRITE_END : READ_END];
        theirs[fd] = ends[fd == STDIN_FILENO ? READ_END : WRITE_END];
        g_unix_set_fd_nonblocking(recording->pipes[fd], TRUE, NULL);
    }
    return TRUE;
}

void streams_show(Recording *recording, gint64 step, ConsoleStream stream, const char *bytes,
                  gsize length, const LogPlace *log)
{
    console_append(recording->host->console, step, stream, bytes, length, log);
    if (recording->host->streams == SESSION_ECHO && stream != CONSOLE_IN) {
        FILE *own = stream == CONSOLE_ERR ? stderr : stdout;
        (void)fwrite(bytes, 1, length, own);
        (void)fflush(own);
    }
    recording->host->printed(recording->host->session);
}

void streams_send_input(Recording *recording)
{
    int *pipe = &recording->pipes[STDIN_FILENO];
    ssize_t written = write(*pipe, recording->unsent->str, recording->unsent->len);
    g_string_erase(recording->unsent, 0, MAX(written, 0));
    if (recording->input_ended && recording->unsent->len == 0)
        recording_close_fd(pipe);
}

void recording_type(Recording *recording, const char *text)
{
    if (recording->pipes[STDIN_FILENO] < 0 || recording->input_ended)
        return;
    UserAction user_action = {recording->newest, g_strdup(text), NULL,
                              moment_equal(recording->newest, recording->awaiting)};
    g_array_append_val(recording->typed, user_action);
    recording->input_ended = text == NULL;
    if (text) {
        g_string_append(recording->unsent, text);
        streams_show(recording, recording->newest.step, CONSOLE_IN, text, strlen(text), NULL);
    }
    streams_send_input(recording);
}

void recording_type_later(Recording *recording, const char *text)
{
    g_queue_push_tail(&recording->to_retype,
                      g_memdup2(&(UserAction){.text = g_strdup(text)}, sizeof(UserAction)));
}

void recording_retype(Recording *recording)
{
    recording->retyped++;
    UserAction *user_action = g_queue_pop_head(&recording->to_retype);
    recording_type(recording, user_action->text);
    user_action_free(user_action);
}

void recording_stop_retyping(Recording *recording)
{
    while (recording->to_retype.length > 0)
        recording_retype(recording);
}

/* Java's output comes as notifications, with its step. The pipes carry what C code and children
 * print. */
gboolean streams_read(Recording *recording, int fd)
{
    char bytes[16384];
    ssize_t length = read(recording->pipes[fd], bytes, sizeof bytes);
    if (length > 0)
        streams_show(recording, recording->newest.step, (ConsoleStream)fd, bytes, length, NULL);
    else if (length == 0)
        recording_close_fd(&recording->pipes[fd]);
    return length > 0;
}

void streams_drain(Recording *recording)
{
    enum {
        READS_THAT_EMPTY_A_PIPE = 4
    };
    for (int fd = STDOUT_FILENO; fd <= STDERR_FILENO; fd++)
        for (int i = 0; i < READS_THAT_EMPTY_A_PIPE && recording->pipes[fd] >= 0; i++)
            if (!streams_read(recording, fd))
                break;
}
