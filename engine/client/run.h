/*
 * A run is one leader and all that it leaves behind. This floor starts the leader, carries its
 * streams, and exchanges messages with any of its processes. Only the session's thread uses it.
 */
#pragma once

#include "engine/client/chronicle.h"
#include "engine/client/console.h"
#include "engine/client/history.h"
#include "engine/client/session.h"
#include "engine/client/trail.h"

/* What a run needs from the session that owns it. */
typedef struct {
    char *engine_path;
    Launch *launch;
    SessionStreams streams;
    Console *console;
    Chronicle *chronicle;
    int wake_fd;   /* readable when `woken` has something to do */
    int closed_fd; /* readable from the moment that the session is closed */
    Session *session;
    void (*woken)(Session *session);
    void (*printed)(Session *session);
    void (*progressed)(Session *session, GVariant *status);
    void (*traced)(Session *session, GVariant *event);
} RunHost;

/* Something that the user did to the run: typed `text` (NULL ends the input), or an action. */
typedef struct {
    Moment at;
    char *text;
    GVariant *action;
    gboolean was_awaited; /* the program stood waiting for this input */
} Deed;

typedef struct {
    const RunHost *host;
    Process *leader; /* NULL once it has died */
    Process *viewer; /* a replay standing at the moment on screen; NULL when that is the leader */
    Process *busy;   /* the process that is running now */
    Process *aside;  /* a copy of the one on screen, for slow queries; or NULL */
    History history;
    Trail trail;
    Moment newest;
    gboolean started; /* the leader has reached step 0 */
    gboolean ended;
    gboolean pausing;
    gboolean on_errand;  /* any new request ends the work in hand at once, and its process */
    gboolean wake_soon;  /* call `woken` again in a moment, unasked */
    gint64 viewers_lost; /* to a kill or a crash */
    char *fault;         /* why the leader died */

    GArray *actions; /* of Deed, in order */
    GArray *typed;
    GQueue to_retype; /* of Deed *: input of the run that this one repeats */
    guint retyped;    /* how many have left that queue */
    Moment awaiting;  /* where the program last waited for input */
    GString *unsent;  /* input that the pipe has had no room for */
    gboolean input_ended;

    GVariant *early_stop; /* the busy process stopped while it was being sampled */
    int lifeline;
    int pipes[3];   /* our ends of the program's standard streams, or -1 */
    int input_stay; /* keeps the input pipe from breaking when the program closes its end */
} Run;

/* run.c: its life. */

Run *run_start(const RunHost *host, GError **error);
void run_free(Run *run);

Moment run_oldest(const Run *run);
Moment run_shown(const Run *run);
/* Tells the chronicle how far history reaches, and what it weighs. */
void run_publish_span(Run *run);

/* exchange.c: talking to its processes. */

/* Waits for the machine to boot. */
gboolean run_await_start(Run *run, GError **error);

/* Sends a message and gives the answer; NULL with an error if the process died. */
GVariant *run_ask(Run *run, Process *process, GVariant *message, GError **error);

/* The same on an errand, which may be cut short: G_IO_ERROR_CANCELLED. */
GVariant *run_ask_at_length(Run *run, Process *process, GVariant *query, GError **error);

/* The same for the verb "run". Updates the process's position, which is the answer. */
gboolean run_resume(Run *run, Process *process, GVariant *goal, GError **error);

Process *run_fork(Run *run, Process *process, GError **error);

/* Asks the leader, while it is running. */
GVariant *run_sample(Run *run, GVariant *query, GError **error);

void run_pause(Run *run);

/* With nothing to do: sleeps until the host is woken, tending the streams and the leader. */
void run_idle(Run *run);

/* Says why the program never ran, in the launcher's own words if the console has them. */
void run_set_launch_error(Run *run, GError **error);

/* streams.c: typing. */

void run_type(Run *run, const char *text);

/* Queues input, to be typed when the program waits for some; and types the first in the queue. */
void run_type_later(Run *run, const char *text);
void run_retype(Run *run);

/* Types what is left of `to_retype`: input that the program had not yet asked for. */
void run_stop_retyping(Run *run);
