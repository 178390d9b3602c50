/* Lets the JDK's tools look at a session's run, under the leader's process id. They get the moment
 * on screen, or during a long move the machine where it is.
 *
 * A thread keeps the endpoint (engine/protocol/tools/endpoint.h), and turns what it hears into
 * queries. It knows the session only by these calls. */
#pragma once

#include "engine/protocol/request.h"

typedef struct {
    gpointer session;
    /* Asks when the session has nothing else to do, and waits. It consumes the request. */
    Message *(*ask)(gpointer session, Request *query, GError **error);
    /* Adds what the VM prints to the console. */
    void (*print)(gpointer session, const char *text);
} ToolsHost;

typedef struct Tools Tools;

Tools *tools_start(ToolsHost host);
/* Another moment is on screen. `pid` is the leader's, or 0 if there is none. Any thread may call.
 */
void tools_note_change(Tools *tools, int pid);
/* `ask` must no longer block. */
void tools_stop(Tools *tools);
