#include "engine/protocol/wire.h"

#include <errno.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <unistd.h>

typedef union {
    struct cmsghdr header;
    char space[CMSG_SPACE(sizeof(int))];
} FdParcel;

/* The engine interposes libc's socket calls to park Java threads, so these go to the kernel. */
static ssize_t transfer(long call, int socket, struct msghdr *message, int flags)
{
    return TEMP_FAILURE_RETRY(syscall(call, socket, message, flags));
}

static gboolean send_record(int socket, const Schema *type, const void *record, int passed_fd)
{
    guint64 size = 0;
    g_autoptr(GString) bytes = g_string_new_len((const char *)&size, sizeof size);
    codec_encode(type, record, bytes);
    size = bytes->len - sizeof size;
    memcpy(bytes->str, &size, sizeof size);

    struct iovec rest = {bytes->str, bytes->len};
    struct msghdr header = {.msg_iov = &rest, .msg_iovlen = 1};
    FdParcel parcel = {.header = {CMSG_LEN(sizeof(int)), SOL_SOCKET, SCM_RIGHTS}};
    if (passed_fd >= 0) {
        memcpy(CMSG_DATA(&parcel.header), &passed_fd, sizeof(int));
        header.msg_control = &parcel;
        header.msg_controllen = sizeof parcel;
    }
    while (rest.iov_len > 0) {
        ssize_t sent = transfer(SYS_sendmsg, socket, &header, MSG_NOSIGNAL);
        if (sent < 0)
            return FALSE;
        rest = (struct iovec){(char *)rest.iov_base + sent, rest.iov_len - sent};
        header.msg_controllen = 0;
    }
    return TRUE;
}

static gboolean receive_exactly(int socket, void *bytes, gsize size, int *passed_fd)
{
    struct iovec rest = {bytes, size};
    while (rest.iov_len > 0) {
        FdParcel parcel = {0};
        struct msghdr header = {.msg_iov = &rest, .msg_iovlen = 1};
        if (passed_fd) {
            header.msg_control = &parcel;
            header.msg_controllen = sizeof parcel;
        }
        ssize_t received = transfer(SYS_recvmsg, socket, &header, MSG_CMSG_CLOEXEC);
        if (received <= 0)
            return FALSE;
        if (passed_fd && header.msg_controllen > 0)
            memcpy(passed_fd, CMSG_DATA(&parcel.header), sizeof(int));
        rest = (struct iovec){(char *)rest.iov_base + received, rest.iov_len - received};
    }
    return TRUE;
}

static Message *receive_record(int socket, const Schema *type, int *passed_fd)
{
    guint64 size = 0;
    if (passed_fd)
        *passed_fd = -1;
    if (!receive_exactly(socket, &size, sizeof size, passed_fd))
        return NULL;
    /* A native library may have damaged the sender, so not even the length is trusted. */
    g_autofree guint8 *bytes = size <= G_MAXINT32 ? g_try_malloc(size) : NULL;
    return bytes && receive_exactly(socket, bytes, size, NULL)
               ? message_decode(type, (Bytes){bytes, size})
               : NULL;
}

gboolean wire_send_report(int socket, const AgentReport *report, int passed_fd)
{
    return send_record(socket, SCHEMA_OF(AgentReport), report, passed_fd);
}

gboolean wire_send_command(int socket, const AgentCommand *command)
{
    return send_record(socket, SCHEMA_OF(AgentCommand), command, -1);
}

AgentReport *wire_receive_report(int socket, int *passed_fd)
{
    return receive_record(socket, SCHEMA_OF(AgentReport), passed_fd);
}

AgentCommand *wire_receive_command(int socket)
{
    return receive_record(socket, SCHEMA_OF(AgentCommand), NULL);
}

gboolean wire_ready(int socket)
{
    char byte;
    struct iovec first = {&byte, 1};
    struct msghdr header = {.msg_iov = &first, .msg_iovlen = 1};
    return transfer(SYS_recvmsg, socket, &header, MSG_PEEK | MSG_DONTWAIT) >= 0;
}

gboolean wire_send_datagram(int socket, const Schema *type, const void *record)
{
    g_autoptr(GString) bytes = g_string_new(NULL);
    codec_encode(type, record, bytes);
    struct msghdr header = {.msg_iov = &(struct iovec){bytes->str, bytes->len}, .msg_iovlen = 1};
    return bytes->len <= WIRE_MAX_DATAGRAM &&
           transfer(SYS_sendmsg, socket, &header, MSG_NOSIGNAL) >= 0;
}

Message *wire_receive_datagram(int socket, const Schema *type)
{
    g_autofree guint8 *bytes = g_malloc(WIRE_MAX_DATAGRAM);
    struct msghdr header = {.msg_iov = &(struct iovec){bytes, WIRE_MAX_DATAGRAM}, .msg_iovlen = 1};
    ssize_t size = transfer(SYS_recvmsg, socket, &header, 0);
    return size > 0 ? message_decode(type, (Bytes){bytes, size}) : NULL;
}
