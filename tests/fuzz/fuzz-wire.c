/* A native library can scribble on the engine, so a front end must survive any message from it. */
#include "engine/protocol/record.h"
#include "engine/protocol/wire.h"
#include "engine/session/process/failure.h"
#include "tests/fuzz/fuzz.h"

#include <sys/socket.h>

static void read_all_of(GVariant *value, GVariant *message)
{
    g_free(value_text(value, message));
    g_assert_true(g_utf8_validate(record_string(value, "text", ""), -1, NULL));
    for (gsize i = 0; i < record_list_length(value); i++) {
        g_autoptr(GVariant) item = record_list_item(value, i);
        read_all_of(item, message);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length)
{
    int ends[2];
    guint64 size = length;
    g_assert_true(socketpair(AF_UNIX, SOCK_STREAM, 0, ends) == 0);
    /* The first message is framed correctly, and the second brings its own length. */
    struct iovec parts[] = {{&size, sizeof size}, {(void *)bytes, length}, {(void *)bytes, length}};
    sendmsg(ends[1], &(struct msghdr){.msg_iov = parts, .msg_iovlen = 3}, MSG_DONTWAIT);
    close(ends[1]);
    for (GVariant *message; (message = wire_receive(ends[0], NULL)); g_variant_unref(message)) {
        Tally tally;
        wire_unpack_states(message, &tally, 1);
        g_free(failure_describe(message));
        read_all_of(message, message);
    }
    close(ends[0]);
    return 0;
}
