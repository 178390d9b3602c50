/*
 * A session is one run of a program, as a front end sees it. It starts the engine, keeps its
 * history, and ends every engine process when it is closed or dropped, or when this process dies.
 *
 * Requests are served in order on a thread of the session's own, so the window never waits. A
 * query made during a long move does not wait for it: it samples the machine where it is.
 *
 * Signals, emitted in the main context that made the session:
 *
 *   "console"   ()                          there is new output
 *   "progress"  (const Progress *status)    during a long move, when the program starts to wait,
 *                                           and when the engine dies between requests
 *   "event"     (const EventRecord *event)  during request_trace(), on the session's thread
 */
#pragma once

#include "engine/protocol/launch.h"
#include "engine/protocol/request.h"
#include "engine/protocol/schema/timeline.h"
#include "engine/session/process/error.h"
#include "engine/session/recording/streams.h"

#include <gio/gio.h>

#define SESSION_TYPE (session_get_type())
G_DECLARE_FINAL_TYPE(Session, session, JVMSCOPE, SESSION, GObject)

/* Returns at once. The machine boots meanwhile, and waits at step 0 for the first request. */
Session *session_new(const char *engine_path, const Launch *launch, SessionStreams streams,
                     GError **error);

/* Lets jstack and its kin look at the run (tools.h). Call it once, before the first request. */
void session_admit_tools(Session *session);

/* Ends the run and its processes. Requests that are left fail with G_IO_ERROR_CANCELLED. */
void session_close(Session *session);

/* Each consumes a request (request.h) and gives a reference to the reply. */
Message *session_call(Session *session, Request *request, GError **error);
void session_call_async(Session *session, Request *request, GAsyncReadyCallback callback,
                        gpointer data);
Message *session_call_finish(Session *session, GAsyncResult *result, GError **error);

/* Makes every move asked for so far, running or waiting, end now with the reason "pause". */
void session_pause(Session *session);

/* FALSE if the input comes from a file. */
gboolean session_takes_input(Session *session);

/* Types into the program's standard input. NULL ends the input, like Ctrl+D. */
void session_send_input(Session *session, const char *text);

/* The console from chunk number `first` on. This and the rest give a new message. */
ConsoleText *session_get_console(Session *session, gint64 first);

/* The same, but only about the last `most_bytes` of what had been written by `last_step`. */
ConsoleText *session_get_console_tail(Session *session, gint64 first, gint64 last_step,
                                      gsize most_bytes);

/* The timeline between two steps, summarised in at most `bins` columns. It never blocks. */
Timeline *session_get_timeline(Session *session, gint64 from, gint64 to, int bins);
/* The same with the library's spans, and with columns on the scale of folds.h. */
Timeline *session_get_folded_timeline(Session *session, gint64 from, gint64 to, int bins);
