/* Removing files after a kill or a crash, which the process cannot do itself. A shell, in a session
 * of its own, sleeps on a socket from this process, and removes them if that closes unannounced. */
#pragma once

/* Gives the socket, or -1. Any path may be empty. The folder goes only if it is empty. */
int cleanup_arrange(const char *file, const char *other_file, const char *folder);
/* Ends the shell, and leaves the files. */
void cleanup_cancel(int socket);
