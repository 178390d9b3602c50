/* The C library's calls that can block. The engine exports functions of the same names, so the
 * JDK's libraries and the user's get these instead. Each parks its Java thread until the real call
 * will not block, and then makes it. Called by the engine itself, they are the real calls. */
#include "engine/jni/call.h"
#include "engine/record_replay/console.h"

#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <sys/epoll.h>
#include <sys/sendfile.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/uio.h>
#include <sys/wait.h>
#include <unistd.h>

#define REAL(name)                                         \
    ({                                                     \
        static __typeof__(name) *real_;                    \
        real_ ? real_ : (real_ = dlsym(RTLD_NEXT, #name)); \
    })

#define INTERPOSE(type, name, ...)                   \
    type parking_##name(__VA_ARGS__) __asm__(#name); \
    type parking_##name(__VA_ARGS__)

enum {
    CHILD_CHECK_MS = 20 /* when no one descriptor tells of a child's end */
};

static bool is_blocking(int fd)
{
    return !(fcntl(fd, F_GETFL) & O_NONBLOCK);
}

/* How fast the output is read must not decide the interleaving of a seeded run. */
static bool may_park_writing(int fd)
{
    return call_is_in_library() && !(machine.is_seeded && fd <= STDERR_FILENO);
}

static bool can_stall(int fd, mode_t *type)
{
    struct stat file;
    if (!may_park_writing(fd) || fstat(fd, &file) != 0 || S_ISREG(file.st_mode))
        return false;
    *type = file.st_mode;
    return is_blocking(fd);
}

static WaitOutcome park(const struct pollfd *fds, size_t count, int timeout_ms)
{
    call_current()->awaited = (Awaited){fds, count};
    return ASK(REQUEST_PARK, word_operand((uint32_t)timeout_ms)).i;
}

/* As poll(). */
static int await_any(struct pollfd *fds, nfds_t count, int timeout_ms)
{
    for (;;) {
        int ready = REAL(poll)(fds, count, 0);
        if (ready != 0 || timeout_ms == 0)
            return ready;
        WaitOutcome outcome = park(fds, count, timeout_ms);
        if (outcome == WAIT_INTERRUPTED) {
            errno = EINTR;
            return -1;
        }
        if (outcome == WAIT_TIMED_OUT && timeout_ms > 0)
            timeout_ms = 0;
    }
}

/* Returns once a call on `fd` will not block, or false with errno set. */
static bool await_fd(int fd, short events)
{
    struct pollfd entry = {fd, events, 0};
    return !call_is_in_library() || fd < 0 || REAL(poll)(&entry, 1, 0) != 0 || !is_blocking(fd) ||
           await_any(&entry, 1, -1) > 0;
}

static bool await_message(int fd, short events, int flags)
{
    return flags & MSG_DONTWAIT || await_fd(fd, events);
}

INTERPOSE(int, poll, struct pollfd *fds, nfds_t count, int timeout_ms)
{
    return call_is_in_library() ? await_any(fds, count, timeout_ms)
                                : REAL(poll)(fds, count, timeout_ms);
}

INTERPOSE(int, epoll_wait, int fd, struct epoll_event *found, int capacity, int timeout_ms)
{
    if (!call_is_in_library())
        return REAL(epoll_wait)(fd, found, capacity, timeout_ms);
    int ready = await_any(&(struct pollfd){fd, POLLIN, 0}, 1, timeout_ms);
    return ready > 0 ? REAL(epoll_wait)(fd, found, capacity, 0) : ready;
}

INTERPOSE(ssize_t, read, int fd, void *bytes, size_t size)
{
    return size == 0 || await_fd(fd, POLLIN) ? REAL(read)(fd, bytes, size) : -1;
}

INTERPOSE(ssize_t, readv, int fd, const struct iovec *parts, int count)
{
    return await_fd(fd, POLLIN) ? REAL(readv)(fd, parts, count) : -1;
}

INTERPOSE(ssize_t, recv, int fd, void *bytes, size_t size, int flags)
{
    return await_message(fd, POLLIN, flags) ? REAL(recv)(fd, bytes, size, flags) : -1;
}

INTERPOSE(ssize_t, recvfrom, int fd, void *bytes, size_t size, int flags, struct sockaddr *sender,
          socklen_t *length)
{
    return await_message(fd, POLLIN, flags) ? REAL(recvfrom)(fd, bytes, size, flags, sender, length)
                                            : -1;
}

INTERPOSE(ssize_t, recvmsg, int fd, struct msghdr *message, int flags)
{
    return await_message(fd, POLLIN, flags) ? REAL(recvmsg)(fd, message, flags) : -1;
}

INTERPOSE(int, accept, int fd, struct sockaddr *peer, socklen_t *length)
{
    return await_fd(fd, POLLIN) ? REAL(accept)(fd, peer, length) : -1;
}

INTERPOSE(int, connect, int fd, const struct sockaddr *peer, socklen_t length)
{
    if (!call_is_in_library() || peer->sa_family == AF_UNIX || !is_blocking(fd))
        return REAL(connect)(fd, peer, length);
    int flags = fcntl(fd, F_GETFL);
    fcntl(fd, F_SETFL, flags | O_NONBLOCK);
    int error = REAL(connect)(fd, peer, length) == 0 ? 0 : errno;
    fcntl(fd, F_SETFL, flags);
    if (error == EINPROGRESS) {
        if (!await_fd(fd, POLLOUT))
            return -1;
        getsockopt(fd, SOL_SOCKET, SO_ERROR, &error, &(socklen_t){sizeof error});
    }
    errno = error;
    return error ? -1 : 0;
}

/* What a call reports that moved `done` bytes before its latest part gave `count`. */
static ssize_t progress(size_t done, ssize_t count)
{
    return done > 0 ? (ssize_t)done : count;
}

/* Being writable promises room for only so much, so a long write goes in parts. */
static ssize_t write_in_parts(int fd, const char *bytes, size_t size, bool is_socket, int flags)
{
    size_t done = 0;
    ssize_t count;
    do {
        if (!await_fd(fd, POLLOUT))
            return progress(done, -1);
        count = is_socket ? REAL(send)(fd, bytes + done, size - done, flags | MSG_DONTWAIT)
                          : REAL(write)(fd, bytes + done, MIN(size - done, PIPE_BUF));
        done += MAX(count, 0);
    } while (done < size && (count > 0 || errno == EAGAIN));
    return progress(done, count);
}

INTERPOSE(ssize_t, write, int fd, const void *bytes, size_t size)
{
    if (call_is_in_library() && console_take(fd, bytes, size))
        return (ssize_t)size;
    if (size <= PIPE_BUF)
        return !may_park_writing(fd) || await_fd(fd, POLLOUT) ? REAL(write)(fd, bytes, size) : -1;
    mode_t type;
    return can_stall(fd, &type) ? write_in_parts(fd, bytes, size, S_ISSOCK(type), 0)
                                : REAL(write)(fd, bytes, size);
}

INTERPOSE(ssize_t, send, int fd, const void *bytes, size_t size, int flags)
{
    mode_t type;
    return !(flags & MSG_DONTWAIT) && can_stall(fd, &type)
               ? write_in_parts(fd, bytes, size, true, flags)
               : REAL(send)(fd, bytes, size, flags);
}

INTERPOSE(ssize_t, writev, int fd, const struct iovec *parts, int part_count)
{
    mode_t type;
    if (fd > STDERR_FILENO && !can_stall(fd, &type))
        return REAL(writev)(fd, parts, part_count);
    /* Joined, the parts still make one datagram. */
    g_autoptr(GByteArray) whole = g_byte_array_new();
    for (int i = 0; i < part_count; i++)
        g_byte_array_append(whole, parts[i].iov_base, parts[i].iov_len);
    return parking_write(fd, whole->data, whole->len);
}

INTERPOSE(ssize_t, sendfile64, int to, int from, off64_t *offset, size_t size)
{
    mode_t type;
    if (!call_is_in_library() || (to > STDERR_FILENO && !can_stall(to, &type)))
        return REAL(sendfile64)(to, from, offset, size);
    errno = EINVAL; /* the JDK then copies with read() and write() */
    return -1;
}

/* Parks until a child that these arguments of waitid() name has something to report. */
static void await_child(idtype_t type, id_t id, int options)
{
    if (!call_is_in_library() || options & WNOHANG)
        return;
    struct pollfd entry = {type == P_PID ? (int)syscall(SYS_pidfd_open, id, 0) : -1, POLLIN, 0};
    for (;;) {
        siginfo_t child = {0};
        if (REAL(waitid)(type, id, &child, options | WNOHANG | WNOWAIT) != 0 || child.si_pid)
            break;
        park(&entry, 1, entry.fd < 0 ? CHILD_CHECK_MS : -1);
    }
    if (entry.fd >= 0)
        close(entry.fd);
}

INTERPOSE(int, waitid, idtype_t type, id_t id, siginfo_t *child, int options)
{
    await_child(type, id, options);
    return REAL(waitid)(type, id, child, options);
}

INTERPOSE(pid_t, waitpid, pid_t pid, int *status, int options)
{
    await_child(pid > 0 ? P_PID : P_ALL, MAX(pid, 0), options | WEXITED);
    return REAL(waitpid)(pid, status, options);
}
