/*
 * What a front end can ask of a session. Each call makes a message for session_call() to consume,
 * and copies its arguments. schema/requests.schema has the replies.
 */
#pragma once

#include "engine/protocol/schema/requests.h"

typedef enum {
    MOVE_FORWARD = 0,
    MOVE_BACK = 1 << 0,
    MOVE_IN_LIBRARY = 1 << 1, /* also stop in the class library's code and at its events */
} MoveFlags;

/* These move the machine. They reply with the overview of where it stopped. */
Request *request_begin(void); /* to just before the program's own first bytecode */
Request *request_move(Granularity granularity, MoveKind move, MoveFlags flags);
Request *request_step_within(Moment limit); /* a bytecode forwards, but no further than `limit` */
Request *request_move_to_event(const char *kinds, MoveFlags flags); /* "gc.start", "loader,class" */
Request *request_run_to(Breakpoint place, MoveFlags flags); /* or to a breakpoint on the way */
Request *request_go(const char *moment);             /* any moment of `jvmscope state --at` */
Request *request_go_to_step(gint64 step, int event); /* kept inside the recorded history */
Request *request_go_to_creation(gint64 object);
/* `field` is an instance field's name or an array index; for a static, 0 and "Class.field". */
Request *request_go_to_last_write(gint64 object, const char *field);
Request *
request_go_to_last_change(const TraceSubject *subject); /* of a local, or in a collection */

/* Reads the machine at the moment on screen. `params` may be NULL. Call it through the
 * topic's macro, which checks their type: QUERY_CODE(&(CodeParams){.method_id = 7}). */
Request *request_query(const Topic *topic, const void *params);

/* These two change a new query so that it never keeps a step waiting. A hurried one may get a
 * sketch. One in the background is answered in full by a fork, but the next request cancels it. */
Request *request_hurried(Request *query);
Request *request_in_background(Request *query);

/* Evaluates Java expressions at the moment on screen, each on its own. The list ends with NULL. */
Request *request_evaluate(FrameChoice frame, const char *const *expressions);

/* Sets the parameters of the overview that moves reply with, and replies with it. */
Request *request_set_overview(const OverviewParams *params);

/* Replaces all breakpoints. */
Request *request_set_breakpoints(BreakpointList breakpoints);

/* Makes the machine do something, at the newest moment and as a logged input. */
Request *request_action(const Action *action);

/* Runs to the end, passing every event of these kinds (NULL: the usual) to Session::event. */
Request *request_trace(const char *kinds);

/* Replaces the run by a new one that repeats its inputs as far as the moment on screen. */
Request *request_run_again(void);

/* Names the moment on screen by its line, bytecode or event: "Main.java:12#3". */
Request *request_name_moment(void);

/* Writes down the run's input and actions, as a launch takes them. */
Request *request_script(void);

/* Whether it is a query or an evaluation. */
bool request_only_looks(const Request *request);
