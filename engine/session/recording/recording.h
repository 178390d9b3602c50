/*
 * A recording is one leader and all that it leaves behind. This layer starts the leader, carries
 * its streams, and exchanges messages with any of its processes. Only the session's thread uses it.
 */
#pragma once

#include "engine/protocol/launch.h"
#include "engine/protocol/request.h"
#include "engine/session/history/console.h"
#include "engine/session/history/history.h"
#include "engine/session/history/match_cache.h"
#include "engine/session/history/timeline_summary.h"
#include "engine/session/process/error.h"
#include "engine/session/recording/streams.h"

#include <gio/gio.h>

typedef struct _Session Session;

/* What a recording needs from the session that owns it. */
typedef struct {
    char *engine_path;
    Launch *launch;
    SessionStreams streams;
    Console *console;
    TimelineSummary *summary;
    int wake_fd;   /* readable when `woken` has something to do */
    int closed_fd; /* readable from the moment that the session is closed */
    Session *session;
    void (*woken)(Session *session);
    void (*printed)(Session *session);
    void (*progressed)(Session *session, const Progress *status);
    void (*traced)(Session *session, const EventRecord *event);
} RecordingHost;

/* Something that the user did to the run: typed `text` (NULL ends the input), or an action. */
typedef struct {
    Moment at;
    char *text;
    Action *action;
    gboolean was_awaited; /* the program stood waiting for this input */
} UserAction;

enum {
    TRACER_ANCHORS = 3
};

/* A replay that keeps a log: see navigation/tracers.h. All zero is none. */
typedef struct {
    Process *process;
    Process *anchors[TRACER_ANCHORS]; /* earlier copies of it; any may be NULL */
    TracerSpec *spec;
    Moment from;
    gint64 asked_from; /* a step, which history may not reach back to */
} TracerReplay;

void tracer_replay_clear(TracerReplay *tracer);

typedef struct {
    const RecordingHost *host;
    Process *leader; /* NULL once it has died */
    Process *viewer; /* a replay standing at the moment on screen; NULL when that is the leader */
    Process *busy;   /* the process that is running now */
    Process *asking; /* the same, while it waits for a verdict on a condition */
    Process *background; /* a copy of the one on screen, for slow queries; or NULL */
    History history;
    MatchCache match_cache;
    TracerReplay tracers[TRACER_KIND_COUNT];
    gint64 calls_full_at; /* the step at which a log of all calls ends, or 0 */
    gboolean step_waits;  /* for the tracer that is being asked */
    Moment newest;
    gboolean started; /* the leader has reached step 0 */
    gboolean ended;
    gboolean pausing;
    gboolean is_interruptible; /* any new request ends the work in hand at once, and its process */
    gboolean is_sampling;      /* a query waits for the running leader */
    gboolean wake_soon;        /* call `woken` again in a moment, unasked */
    gint64 viewers_lost;       /* to a kill or a crash */
    char *fault;               /* why the leader died */
    char *no_checkpoint;       /* why history was left empty when a checkpoint was due */

    GHashTable *compiled; /* of CompiledExpression: see expressions.c */
    char *guard_failure;  /* why a condition paused the request in hand */

    GArray *actions; /* of UserAction, in order */
    GArray *typed;
    GQueue to_retype; /* of UserAction *: input of the recording that this one repeats */
    guint retyped;    /* how many have left that queue */
    Moment awaiting;  /* where the program last waited for input */
    GString *unsent;  /* input that the pipe has had no room for */
    gboolean input_ended;

    AgentReport *early_stop; /* the busy process stopped while it was being sampled */
    int lifeline;
    int pipes[3];       /* our ends of the program's standard streams, or -1 */
    int input_read_end; /* keeps the input pipe from breaking when the program closes its end */
} Recording;

/* recording.c: its life. */

Recording *recording_start(const RecordingHost *host, GError **error);
void recording_free(Recording *recording);

Moment recording_oldest(const Recording *recording);
Moment recording_shown(const Recording *recording);
/* Tells the timeline summary how far history reaches, and how much memory it takes. */
void recording_publish_span(Recording *recording);

/* exchange.c: talking to its processes. */

/* Waits for the machine to boot. */
gboolean recording_await_start(Recording *recording, GError **error);

/* These wait for the answer; NULL with an error if the process refuses, or has died. */
Message *recording_query(Recording *recording, Process *process, const Query *query,
                         GError **error);
AgentReport *recording_act(Recording *recording, Process *process, const Action *action,
                           GError **error);

/* A query that the next request cancels: G_IO_ERROR_CANCELLED. */
Message *recording_query_interruptibly(Recording *recording, Process *process, const Query *query,
                                       GError **error);

/* Uses up a fork. It is cancelled likewise if the recording is interruptible. */
Evaluation *recording_evaluate(Recording *recording, Process *sandbox,
                               const EvaluationParams *params, GError **error);

/* Waits until the process stops, and updates its position. */
gboolean recording_resume(Recording *recording, Process *process, GoalRecord goal, GError **error);

Process *recording_fork(Recording *recording, Process *process, GError **error);

/* Asks the leader, while it is running. */
Message *recording_sample(Recording *recording, const Query *query, GError **error);

void recording_pause(Recording *recording);

/* With nothing to do: sleeps until the host is woken, tending the streams and the leader. */
void recording_idle(Recording *recording);

/* Says why the program never ran, in the launcher's own words if the console has them. */
void recording_set_launch_error(Recording *recording, GError **error);

/* streams.c: the console, and typing. */

void streams_show(Recording *recording, gint64 step, ConsoleStream stream, const char *bytes,
                  gsize length, const LogPlace *log);

void recording_type(Recording *recording, const char *text);

/* Queues input, to be typed when the program waits for some; and types the first in the queue. */
void recording_type_later(Recording *recording, const char *text);
void recording_retype(Recording *recording);

/* Types what is left of `to_retype`: input that the program had not yet asked for. */
void recording_stop_retyping(Recording *recording);
