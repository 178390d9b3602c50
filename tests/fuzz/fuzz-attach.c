/* Bytes from the attach socket become a request or are refused, wherever a read cuts them. The
 * request's command is then parsed, but not carried out, since it may name a file to write. */
#include "engine/inspect/reply.h"
#include "engine/inspect/tools/tools.h"
#include "engine/protocol/tools/attach_request.h"
#include "tests/fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length)
{
    AttachStatus status, early_status;
    g_autoptr(ToolParams) request = attach_request_parse((const char *)bytes, length, &status);
    g_autoptr(ToolParams) early =
        attach_request_parse((const char *)bytes, length / 2, &early_status);
    g_assert_true(request || status != ATTACH_OK || length < ATTACH_LONGEST_REQUEST);
    g_assert_true(early_status == ATTACH_OK || early_status == status);
    g_assert_true(!early || RECORDS_EQUAL(ToolParams, early, request));
    if (request) {
        g_assert_true(status == ATTACH_OK && request->arguments.count == ATTACH_ARGUMENTS);
        ToolEffect effect = tool_effect(request);
        g_assert_true(effect.kind != EFFECT_COLLECT || effect.cause);
        g_assert_true(effect.kind != EFFECT_SET_FLAG || effect.flag);
        arena_clear(&reply_arena);
    }
    return 0;
}
