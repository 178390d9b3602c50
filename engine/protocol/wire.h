/* How a session and one engine process talk: the commands and reports of schema/agent.schema, over
 * a socket, each after its length. */
#pragma once

#include "engine/protocol/schema/agent.h"

/* The descriptors that an engine starts with. It moves them out of the program's way. */
enum {
    WIRE_SOCKET_FD = 3,
    WIRE_LOG_FD,
    WIRE_LIFELINE_FD, /* a pipe that only the front end can write: its closing kills every fork */
};

/* `passed_fd` is a descriptor to send along, or -1. */
gboolean wire_send_report(int socket, const AgentReport *report, int passed_fd);
gboolean wire_send_command(int socket, const AgentCommand *command);

/* These block, and give a message. NULL when the other end has gone, or what it sent is damaged.
 * `passed_fd` may be NULL, and is -1 for none. */
AgentReport *wire_receive_report(int socket, int *passed_fd);
AgentCommand *wire_receive_command(int socket);

gboolean wire_ready(int socket);

/* For a SOCK_SEQPACKET socket that several processes share, as in exploring: one record is one
 * datagram, of at most WIRE_MAX_DATAGRAM bytes. */
#define WIRE_MAX_DATAGRAM (128 << 10)
gboolean wire_send_datagram(int socket, const Schema *type, const void *record);
Message *wire_receive_datagram(int socket, const Schema *type);
