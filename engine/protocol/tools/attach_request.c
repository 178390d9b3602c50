#include "engine/protocol/tools/attach_request.h"

ToolParams *attach_request_parse(const char *bytes, gsize size, AttachStatus *status)
{
    enum {
        VERSION,
        OPERATION,
        FIRST_ARGUMENT,
        STRINGS = FIRST_ARGUMENT + ATTACH_ARGUMENTS,
    };
    const char *strings[STRINGS];
    gsize used = 0, limit = MIN(size, ATTACH_LONGEST_REQUEST);
    for (int i = 0; i < STRINGS; i++) {
        const char *end = used < limit ? memchr(bytes + used, '\0', limit - used) : NULL;
        if (!end) {
            *status = size < ATTACH_LONGEST_REQUEST ? ATTACH_OK : ATTACH_FAILED;
            return NULL;
        }
        strings[i] = bytes + used;
        used = end + 1 - bytes;
        if (i == VERSION && !g_str_equal(strings[i], "1")) {
            *status = ATTACH_BAD_VERSION;
            return NULL;
        }
    }
    *status = ATTACH_OK;
    ToolParams request = {.operation = strings[OPERATION],
                          .arguments = {strings + FIRST_ARGUMENT, ATTACH_ARGUMENTS}};
    return MESSAGE_COPY(ToolParams, &request);
}

char *tool_reply_text(const ToolReply *reply)
{
    GString *text = g_string_new(NULL);
    FOR_EACH_ITEM(line, reply->lines)
        g_string_append_c(g_string_append(text, line->text), '\n');
    return g_string_free(text, FALSE);
}
