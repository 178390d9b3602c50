/*
 * How a session and one engine process talk: records over a socket, each after its length. The
 * engine knows four verbs, and the session builds all navigation out of them.
 *
 *   run      until a moment or a condition; "stopped" answers it, and "pause" cuts it short
 *   fork     the answer carries the socket of a copy that replays the log
 *   query    reads the machine; the leader also answers while it runs
 *   action   a user's choice, which the session repeats in every replay that passes its moment
 *
 * A record with the key "notification" is no answer: it is the leader's output, progress, a
 * checkpoint.
 */
#pragma once

#include <glib.h>

/* The descriptors that an engine starts with. It moves them out of the program's way. */
enum {
    WIRE_SOCKET_FD = 3,
    WIRE_LOG_FD,
    WIRE_LIFELINE_FD, /* a pipe that only the front end can write: its closing kills every fork */
};

/* What a run stops for. docs/protocol.md lists the keys of those that are also breakpoints. */
typedef enum {
    CONDITION_STRIDE, /* the end of a step: {thread?, max_depth?, from_depth?, methods?, lines} */
    CONDITION_LINE,
    CONDITION_BYTECODE,
    CONDITION_WRITE,
    CONDITION_EXCEPTION,
    CONDITION_EVENT,   /* {event, about?, own?} */
    CONDITION_TROUBLE, /* an uncaught exception, a full heap or a deadlock */
} ConditionKind;

/* What a condition has seen so far. It travels with a search from one process to the next. */
typedef struct {
    gint64 needed; /* the match that stops the run; 0 only counts */
    gint64 hits;   /* matches so far */
    gint64 due;    /* a write is under way, and matches at this step */
    gint64 thread; /* a stride's last visible bytecode; 0 until it has seen one */
    gint64 depth;
    gint64 line;
    gint64 widened; /* the frames that a stride began in are going, so any method may end it */
} ConditionState;

/* One of a scan's matches. */
typedef struct {
    gint64 step, substep, condition;
} Match;

#define MATCH_TYPE G_VARIANT_TYPE("(xxx)")

/* Steps in a row that are the library's. A record's "library_spans" is an array of them. */
typedef struct {
    gint64 from, to;
} LibrarySpan;

#define LIBRARY_SPAN_TYPE G_VARIANT_TYPE("(xx)")

/* Consumes a floating message. `passed_fd` is a descriptor to send along, or -1. */
gboolean wire_send(int socket, GVariant *message, int passed_fd);

/* Blocks. Gives NULL when the other end has gone, or sends nonsense. `passed_fd` may be NULL, and
 * is -1 for none. */
GVariant *wire_receive(int socket, int *passed_fd);

gboolean wire_ready(int socket);

GVariant *wire_pack_states(const ConditionState *states, gsize count);
void wire_unpack_states(GVariant *message, ConditionState *states, gsize count);
