/*
 * What a front end can ask of a session. Each call makes a floating request for session_call();
 * floating arguments are consumed. docs/protocol.md has the replies.
 */
#pragma once

#include <glib.h>

typedef enum {
    GRAIN_BYTECODE,
    GRAIN_LINE,
    GRAIN_EVENT,
} Grain;

typedef enum {
    MOVE_INTO,
    MOVE_OVER,
    MOVE_OUT,
    MOVE_RUN, /* to a breakpoint, an uncaught exception, a deadlock, or the end (start) of the run
               */
} Move;

typedef enum {
    MOVE_FORWARD = 0,
    MOVE_BACK = 1 << 0,
    MOVE_IN_LIBRARY = 1 << 1, /* also stop in the class library's code and at its events */
} MoveFlags;

/* These move the machine. They reply with the overview of where it stopped. */
GVariant *request_begin(void); /* to just before the program's own first bytecode */
GVariant *request_move(Grain grain, Move move, MoveFlags flags);
GVariant *request_move_to_event(const char *kinds,
                                MoveFlags flags);     /* "gc.start", "loader,class" */
GVariant *request_go(const char *moment);             /* any moment of `jvmscope state --at` */
GVariant *request_go_to_step(gint64 step, int event); /* kept inside the recorded history */
GVariant *request_go_to_creation(gint64 object);
/* `field` is an instance field's name or an array index; for a static, 0 and "Class.field". */
GVariant *request_go_to_last_write(gint64 object, const char *field);

/* Reads the machine at the moment on screen. `params` may be NULL. */
GVariant *request_query(const char *topic, GVariant *params);

/* These two turn a query into one that never keeps a step waiting. A hurried query may be answered
 * with a `sketch`. One aside is answered in full by a fork, but the next request cancels it. */
GVariant *request_hurried(GVariant *query);
GVariant *request_aside(GVariant *query);

/* Sets the parameters of the overview that moves reply with, and replies with it. */
GVariant *request_set_overview(GVariant *params);

/* Replaces all breakpoints by this list (av) of records. */
GVariant *request_set_breakpoints(GVariant *breakpoints);

/* Makes the machine do something, at the newest moment and as a logged input. */
GVariant *request_action(const char *name, GVariant *params);

/* Runs to the end, passing every event of these kinds (NULL: the usual) to Session::event. */
GVariant *request_trace(const char *kinds);

/* Replaces the run by a new one that repeats its inputs as far as the moment on screen. */
GVariant *request_run_again(void);

/* Names the moment on screen by its line, bytecode or event: {moment: "Main.java:12#3"}. */
GVariant *request_name_moment(void);

/* Writes down the run's input and actions, as a launch takes them: {script: [deed]}. */
GVariant *request_script(void);
