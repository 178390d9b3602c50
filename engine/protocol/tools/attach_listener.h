/* The Unix socket that jstack, jmap, jinfo and jcmd connect to. Only the user who owns the process
 * is heard. Nothing here blocks, so a tool that is slow to write or to read holds nobody up. */
#pragma once

#include "engine/protocol/tools/attach_request.h"

typedef struct AttachListener AttachListener;

/* NULL if the socket cannot be made. */
AttachListener *attach_listener_open(const char *path);
void attach_listener_close(AttachListener *listener);

/* Readable when attach_listener_take() has something to do. */
int attach_listener_fd(const AttachListener *listener);

/* Moves what bytes it can, and gives a request if one is whole; otherwise NULL. It gives no other
 * until that one has been answered, which also frees it. */
const ToolParams *attach_listener_take(AttachListener *listener);
void attach_listener_answer(AttachListener *listener, AttachStatus status, const char *text);
