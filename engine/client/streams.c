/* The program's standard streams: what the user types, and what the console shows. */
#include "engine/client/run-private.h"

#include <glib-unix.h>
#include <stdio.h>

gboolean streams_open(Run *run, int theirs[3], GError **error)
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

void streams_show(Run *run, gint64 step, ConsoleStream stream, const char *bytes, gsize length)
{
    console_append(run->host->console, step, stream, bytes, length);
    if (run->host->streams == SESSION_ECHO && stream != CONSOLE_IN) {
        FILE *own = stream == CONSOLE_ERR ? stderr : stdout;
        (void)fwrite(bytes, 1, length, own);
        (void)fflush(own);
    }
    run->host->printed(run->host->session);
}

void streams_send_input(Run *run)
{
    int *pipe = &run->pipes[STDIN_FILENO];
    ssize_t written = write(*pipe, run->unsent->str, run->unsent->len);
    g_string_erase(run->unsent, 0, MAX(written, 0));
    if (run->input_ended && run->unsent->len == 0)
        run_close_fd(pipe);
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
        streams_show(run, run->newest.step, CONSOLE_IN, text, strlen(text));
    }
    streams_send_input(run);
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
    deed_free(deed);
}

void run_stop_retyping(Run *run)
{
    while (run->to_retype.length > 0)
        run_retype(run);
}

/* Java's output comes as notes, with its step. The pipes carry what C code and children print. */
gboolean streams_read(Run *run, int fd)
{
    char bytes[16384];
    ssize_t length = read(run->pipes[fd], bytes, sizeof bytes);
    if (length > 0)
        streams_show(run, run->newest.step, (ConsoleStream)fd, bytes, length);
    else if (length == 0)
        run_close_fd(&run->pipes[fd]);
    return length > 0;
}

void streams_drain(Run *run)
{
    enum {
        READS_THAT_EMPTY_A_PIPE = 4
    };
    for (int fd = STDOUT_FILENO; fd <= STDERR_FILENO; fd++)
        for (int i = 0; i < READS_THAT_EMPTY_A_PIPE && run->pipes[fd] >= 0; i++)
            if (!streams_read(run, fd))
                break;
}
