/* A native library can scribble on the engine, so a front end must survive any message from it. */
#include "engine/protocol/topics.h"
#include "engine/protocol/variant.h"
#include "engine/protocol/wire.h"
#include "engine/session/process/failure.h"
#include "tests/fuzz/fuzz.h"

#include <sys/socket.h>

/* Making a variant reads every part, and fails on text that is NULL or not UTF-8. */
static void read_all_of(const Message *message)
{
    if (message)
        g_variant_unref(g_variant_ref_sink(variant_of_record(message_type(message), message)));
}

static void read_as_replies(Bytes bytes)
{
#define X(name, Params, Reply)                                                          \
    g_autoptr(Message) name##_reply = message_decode(topic_named(#name)->reply, bytes); \
    read_all_of(name##_reply);
    TOPICS(X)
#undef X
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
    for (AgentReport *report; (report = wire_receive_report(ends[0], NULL));
         message_unref(report)) {
        g_free(failure_describe(report));
        read_all_of(report);
    }
    read_as_replies((Bytes){bytes, length});
    close(ends[0]);
    return 0;
}
