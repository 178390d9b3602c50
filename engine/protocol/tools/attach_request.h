/* The attach protocol, version 1, which every JDK's tools speak. A tool connects and sends five
 * strings, each ending with a zero byte: "1", an operation and three arguments. The VM answers with
 * a status on a line of its own, then with text, and closes the connection. */
#pragma once

#include "engine/protocol/schema/tools.h"

enum {
    ATTACH_ARGUMENTS = 3,
    ATTACH_LONGEST_REQUEST = 8192,
};

typedef enum {
    ATTACH_OK = 0,
    ATTACH_FAILED = -1,
    ATTACH_BAD_VERSION = 101,
} AttachStatus;

/* Gives the request as a message. NULL with ATTACH_OK means that more bytes are needed. */
ToolParams *attach_request_parse(const char *bytes, gsize size, AttachStatus *status);

/* The reply's lines, each with its end. Free the result. */
char *tool_reply_text(const ToolReply *reply);
