/* What the files of a run (run.h) need from each other. */
#pragma once

#include "engine/client/run.h"

enum {
    READ_END,
    WRITE_END,
};

/* run.c */
void run_close_fd(int *fd); /* leaves -1, and does nothing to that */
void deed_free(gpointer deed);

/* streams.c */

/* Gives the engine's ends of its standard streams in `theirs`; -1 shares ours. */
gboolean streams_open(Run *run, int theirs[3], GError **error);
void streams_show(Run *run, gint64 step, ConsoleStream stream, const char *bytes, gsize length);
void streams_send_input(Run *run);
gboolean streams_read(Run *run, int fd); /* FALSE if there was nothing */
void streams_drain(Run *run);

/* notes.c */
void notes_take(Run *run, Process *process, GVariant *note, int passed_fd);
void notes_take_position(Run *run, GVariant *message);
/* Without a note, it reports that the leader has died. */
void notes_report_progress(Run *run, GVariant *note);
