/* The C library's calls that wait for a descriptor or a child process (see interpose.h). Each parks
 * its Java thread until the real call will not block, and then makes it. */
#include "engine/jni/effects.h"
#include "engine/jni/interpose.h"
#include "engine/jni/offload.h"
#include "engine/record_replay/console.h"
#include "engine/record_replay/signals.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <sys/epoll.h>
#include <sys/sendfile.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/uio.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    CHILD_CHECK_MS = 20, /* when no one descriptor tells of a child's end */
    NO_FILE = INT_MAX,   /* poll() finds it ready at once, and any other call gives EBADF */
};

/* Holding files. A blocked system call keeps its file even if another thread closes the descriptor,
 * whose number may then go to another file. So does a parked call: close() leaves it a copy. */

typedef struct {
    struct pollfd entry; /* the descriptor to use now, and what the call waits for */
    int number;          /* the descriptor that the library passed */
    GList link;
} HeldFile;

static GQueue held_files;
static int last_closed = -1;

static void hold(HeldFile *file, int fd, short events)
{
    *file = (HeldFile){.entry = {fd, events, 0}, .number = fd};
    if (call_is_in_library()) {
        file->link.data = file;
        g_queue_push_tail_link(&held_files, &file->link);
    }
}

/* Closing a socket with SO_LINGER waits until its data has been sent. */
static int close_file(int fd)
{
    struct linger linger = {0};
    getsockopt(fd, SOL_SOCKET, SO_LINGER, &linger, &(socklen_t){sizeof linger});
    return linger.l_onoff && linger.l_linger > 0 ? OFFLOAD(OFFLOAD_INTERRUPTIBLE, REAL(close), fd)
                                                 : REAL(close)(fd);
}

static void release(HeldFile *file)
{
    if (!file->link.data)
        return;
    g_queue_unlink(&held_files, &file->link);
    int error = errno;
    if (file->entry.fd != file->number)
        close_file(file->entry.fd);
    errno = error;
}

/* Declares a HeldFile that lasts to the end of the block. */
#define HOLD(file, fd, events)                       \
    __attribute__((cleanup(release))) HeldFile file; \
    hold(&(file), fd, events)

static void copy_for_holders(int fd)
{
    for (GList *link = held_files.head; link; link = link->next) {
        HeldFile *file = link->data;
        if (file->entry.fd != fd || call_is_in_child_process())
            continue;
        /* The copy's number must differ from the first, which is how release() knows a copy. */
        int copy = fcntl(fd, F_DUPFD_CLOEXEC, MAX(file->number, STDERR_FILENO) + 1);
        file->entry.fd = copy < 0 ? NO_FILE : copy;
    }
    last_closed = fd;
}

INTERPOSE(int, close, int fd)
{
    if (!call_is_in_library())
        return REAL(close)(fd);
    copy_for_holders(fd);
    return close_file(fd);
}

INTERPOSE(int, dup2, int from, int to)
{
    if (call_is_in_library() && from != to)
        copy_for_holders(to);
    return REAL(dup2)(from, to);
}

/* JDK 17's old sockets close a descriptor and then signal the OS threads that wait for it, which
 * here are all the caller's own. (NIO's way is in binding.c.) */
INTERPOSE(int, pthread_kill, pthread_t thread, int signal)
{
    if (!call_is_in_jdk() || !pthread_equal(thread, pthread_self()))
        return REAL(pthread_kill)(thread, signal);
    for (GList *link = held_files.head; link; link = link->next) {
        HeldFile *file = link->data;
        if (file->number == last_closed && file->entry.fd != file->number) {
            REAL(close)(file->entry.fd);
            file->entry.fd = NO_FILE;
        }
    }
    return 0;
}

/* Waiting */

static bool is_blocking(int fd)
{
    return !(fcntl(fd, F_GETFL) & O_NONBLOCK);
}

static bool can_stall(int fd, mode_t *type)
{
    struct stat file;
    if (!call_is_in_library() || fstat(fd, &file) != 0 || S_ISREG(file.st_mode))
        return false;
    *type = file.st_mode;
    return is_blocking(fd);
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

/* How fast the output is read must not decide the interleaving of a seeded run, so there the whole
 * machine waits for it, unless a signal comes. */
static bool await_seeded_output(const HeldFile *file)
{
    struct pollfd entries[] = {file->entry, {signals_fd(), POLLIN, 0}};
    return machine.is_seeded && file->number <= STDERR_FILENO && file->entry.events == POLLOUT &&
           REAL(poll)(entries, G_N_ELEMENTS(entries), -1) > 0 && entries[0].revents;
}

/* Returns once a call on the file will not block, or false with errno set. */
static bool await_file(HeldFile *file)
{
    struct pollfd entries[] = {file->entry};
    return !call_is_in_library() || file->entry.fd < 0 || REAL(poll)(entries, 1, 0) != 0 ||
           !is_blocking(file->entry.fd) || await_seeded_output(file) ||
           await_any(&file->entry, 1, -1) > 0;
}

/* Makes the call `name(fd, ...)` once the file is ready for `events`. `flags` are a socket call's.
 */
#define WHEN_READY(events, flags, name, descriptor, ...)                                       \
    ({                                                                                         \
        HOLD(file_, descriptor, events);                                                       \
        (flags) & MSG_DONTWAIT || await_file(&file_) ? REAL(name)(file_.entry.fd, __VA_ARGS__) \
                                                     : -1;                                     \
    })

/* As in the kernel, poll() goes by the descriptors' numbers, and holds no file. */
INTERPOSE(int, poll, struct pollfd *fds, nfds_t count, int timeout_ms)
{
    return call_is_in_library() ? await_any(fds, count, timeout_ms)
                                : REAL(poll)(fds, count, timeout_ms);
}

INTERPOSE(int, epoll_wait, int fd, struct epoll_event *found, int capacity, int timeout_ms)
{
    if (!call_is_in_library())
        return REAL(epoll_wait)(fd, found, capacity, timeout_ms);
    HOLD(file, fd, POLLIN);
    int ready = await_any(&file.entry, 1, timeout_ms);
    return ready > 0 ? REAL(epoll_wait)(file.entry.fd, found, capacity, 0) : ready;
}

INTERPOSE(ssize_t, read, int fd, void *bytes, size_t size)
{
    if (fd == STDIN_FILENO && call_is_in_library())
        side_effect_announce(SIDE_EFFECT_INPUT, NULL);
    return size == 0 ? REAL(read)(fd, bytes, size) : WHEN_READY(POLLIN, 0, read, fd, bytes, size);
}

INTERPOSE(ssize_t, readv, int fd, const struct iovec *parts, int count)
{
    return WHEN_READY(POLLIN, 0, readv, fd, parts, count);
}

INTERPOSE(ssize_t, recv, int fd, void *bytes, size_t size, int flags)
{
    return WHEN_READY(POLLIN, flags, recv, fd, bytes, size, flags);
}

INTERPOSE(ssize_t, recvfrom, int fd, void *bytes, size_t size, int flags, struct sockaddr *sender,
          socklen_t *length)
{
    return WHEN_READY(POLLIN, flags, recvfrom, fd, bytes, size, flags, sender, length);
}

INTERPOSE(ssize_t, recvmsg, int fd, struct msghdr *message, int flags)
{
    return WHEN_READY(POLLIN, flags, recvmsg, fd, message, flags);
}

INTERPOSE(ssize_t, sendto, int fd, const void *bytes, size_t size, int flags,
          const struct sockaddr *peer, socklen_t length)
{
    if (peer && call_is_in_library())
        side_effect_announce(SIDE_EFFECT_NETWORK, NULL);
    return WHEN_READY(POLLOUT, flags, sendto, fd, bytes, size, flags, peer, length);
}

INTERPOSE(ssize_t, sendmsg, int fd, const struct msghdr *message, int flags)
{
    return WHEN_READY(POLLOUT, flags, sendmsg, fd, message, flags);
}

INTERPOSE(int, accept, int fd, struct sockaddr *peer, socklen_t *length)
{
    return WHEN_READY(POLLIN, 0, accept, fd, peer, length);
}

INTERPOSE(int, connect, int fd, const struct sockaddr *peer, socklen_t length)
{
    if (call_is_in_library())
        side_effect_announce(SIDE_EFFECT_NETWORK, NULL);
    if (!call_is_in_library() || !is_blocking(fd))
        return REAL(connect)(fd, peer, length);
    int flags = fcntl(fd, F_GETFL);
    fcntl(fd, F_SETFL, flags | O_NONBLOCK);
    int error = REAL(connect)(fd, peer, length) == 0 ? 0 : errno;
    fcntl(fd, F_SETFL, flags);
    /* A Unix-domain listener's backlog is full, and poll() cannot tell when it has room. */
    if (error == EAGAIN && peer->sa_family == AF_UNIX)
        return OFFLOAD(OFFLOAD_INTERRUPTIBLE, REAL(connect), fd, (intptr_t)peer, length);
    if (error == EINPROGRESS) {
        HOLD(file, fd, POLLOUT);
        if (!await_file(&file) || getsockopt(file.entry.fd, SOL_SOCKET, SO_ERROR, &error,
                                             &(socklen_t){sizeof error}) != 0)
            return -1;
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
    HOLD(file, fd, POLLOUT);
    size_t done = 0;
    ssize_t count;
    do {
        if (!await_file(&file))
            return progress(done, -1);
        count = is_socket
                    ? REAL(send)(file.entry.fd, bytes + done, size - done, flags | MSG_DONTWAIT)
                    : REAL(write)(file.entry.fd, bytes + done, MIN(size - done, PIPE_BUF));
        done += MAX(count, 0);
    } while (done < size && (count > 0 || errno == EAGAIN));
    return progress(done, count);
}

INTERPOSE(ssize_t, write, int fd, const void *bytes, size_t size)
{
    if (call_is_in_library() && console_take(fd, bytes, size))
        return (ssize_t)size;
    if (size <= PIPE_BUF)
        return WHEN_READY(POLLOUT, 0, write, fd, bytes, size);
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
    return interposed_write(fd, whole->data, whole->len);
}

INTERPOSE(ssize_t, sendfile64, int to, int from, off64_t *offset, size_t size)
{
    mode_t type;
    if (!call_is_in_library() ||
        (to > STDERR_FILENO && !can_stall(to, &type) && !can_stall(from, &type)))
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
        REAL(close)(entry.fd);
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
