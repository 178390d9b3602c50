/* Where the JDK's tools find a VM: two files in /tmp, whatever TMPDIR says, named after its
 * process.
 *
 *     /tmp/hsperfdata_USER/PID    the counters, for jps and jstat
 *     /tmp/.java_pidPID           the attach socket, for jstack, jmap, jinfo and jcmd
 *
 * Under `jvmscope run` the engine keeps them itself (engine/attach). A session keeps them for its
 * leader, and answers from whichever process is on screen (engine/session/tools.h). */
#pragma once

#include "engine/protocol/tools/attach_listener.h"
#include "engine/protocol/tools/counters_file.h"

/* Either part is NULL if it is turned off, or could not be made. */
typedef struct {
    int pid;
    AttachListener *listener;
    CountersFile *counters;

    /* Private. */
    char *socket_path, *counters_path, *made_folder;
    int cleanup;
} Endpoint;

/* The files last until it is closed, or until this process dies in any way. */
Endpoint *endpoint_open(int pid, const CountersReply *first);
void endpoint_close(Endpoint *endpoint);

/* Free the result. */
char *endpoint_socket_path(int pid);
