#include "engine/protocol/wire.h"

#include "engine/protocol/record.h"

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

gboolean wire_send(int socket, GVariant *message, int passed_fd)
{
    g_autoptr(GVariant) held = g_variant_ref_sink(message);
    guint64 size = g_variant_get_size(held);
    g_autofree char *bytes = g_malloc(sizeof size + size);
    memcpy(bytes, &size, sizeof size);
    g_variant_store(held, bytes + sizeof size);

    struct iovec rest = {bytes, sizeof size + size};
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

GVariant *wire_receive(int socket, int *passed_fd)
{
    guint64 size = 0;
    if (passed_fd)
        *passed_fd = -1;
    if (!receive_exactly(socket, &size, sizeof size, passed_fd))
        return NULL;
    char *bytes = g_try_malloc(size + 1);
    if (!bytes || !receive_exactly(socket, bytes, size, NULL)) {
        g_free(bytes);
        return NULL;
    }
    /* A native library may have damaged the sender. Once checked, a message is quick to read. */
    g_autoptr(GVariant) message = g_variant_ref_sink(
        g_variant_new_from_data(G_VARIANT_TYPE_VARDICT, bytes, size, FALSE, g_free, bytes));
    return g_variant_is_normal_form(message) ? g_steal_pointer(&message) : NULL;
}

gboolean wire_ready(int socket)
{
    char byte;
    struct iovec first = {&byte, 1};
    struct msghdr header = {.msg_iov = &first, .msg_iovlen = 1};
    return transfer(SYS_recvmsg, socket, &header, MSG_PEEK | MSG_DONTWAIT) >= 0;
}

GVariant *wire_pack_states(const ConditionState *states, gsize count)
{
    return g_variant_new_fixed_array(G_VARIANT_TYPE_BYTE, states, count * sizeof(ConditionState),
                                     1);
}

void wire_unpack_states(GVariant *message, ConditionState *states, gsize count)
{
    g_autoptr(GVariant) packed = record_get(message, "states");
    if (count > 0 && packed && g_variant_get_size(packed) == count * sizeof(ConditionState))
        g_variant_store(packed, states);
}
