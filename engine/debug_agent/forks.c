#include "engine/debug_agent/forks.h"

#include "engine/debug_agent/position.h"
#include "engine/heap/heap.h"
#include "engine/inspect/answers/answers.h"
#include "engine/inspect/reply.h"
#include "engine/jni/files.h"
#include "engine/jni/offload.h"
#include "engine/model/upcalls_calls.h"
#include "engine/protocol/wire.h"
#include "engine/record_replay/descriptors.h"
#include "engine/record_replay/inputs.h"
#include "engine/record_replay/signals.h"

#include <errno.h>
#include <fcntl.h>
#include <sched.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <unistd.h>

void forks_hold_lifeline(void)
{
    /* The owner to signal belongs to an open file, so each process opens the pipe anew. */
    char path[32];
    g_snprintf(path, sizeof path, "/proc/self/fd/%d", private_descriptor(WIRE_LIFELINE_FD));
    int own = (int)syscall(SYS_openat, AT_FDCWD, path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    if (own < 0)
        _exit(EXIT_FAILURE);
    /* An engine that leads its own session takes its process group along: the program's children.
     * Its forks do too, in case they outlive it. */
    static bool signals_group;
    signals_group = signals_group || getsid(0) == getpid();
    fcntl(own, F_SETOWN, signals_group ? -getpgrp() : getpid());
    fcntl(own, F_SETSIG, SIGKILL);
    fcntl(own, F_SETFL, O_NONBLOCK | O_ASYNC);
    private_descriptor_replace(WIRE_LIFELINE_FD, own);

    /* It may have been let go already, and then no signal will come. */
    char byte;
    if (syscall(SYS_read, private_descriptor(WIRE_LIFELINE_FD), &byte, 1) == 0)
        _exit(EXIT_SUCCESS);
}

/* The copy is a sibling, not a child: the front end reaps it, and the program never sees it. */
static pid_t fork_sibling(void)
{
    return (pid_t)syscall(SYS_clone, CLONE_PARENT | SIGCHLD, NULL, NULL, NULL, NULL);
}

/* A copy starts with all the program's descriptors. Until it has closed them, a port that the
 * program closed would still be taken, so the live run waits for a byte that says it has. */
static void report_descriptors_closed(void)
{
    syscall(SYS_sendto, private_descriptor(WIRE_SOCKET_FD), "", 1, MSG_NOSIGNAL, NULL, 0);
}

static void await_descriptors_closed(int socket)
{
    char byte;
    TEMP_FAILURE_RETRY(syscall(SYS_read, socket, &byte, 1));
}

bool forks_split(ReportKind kind)
{
    int sockets[2] = {-1, -1};
    bool is_live = !inputs_are_replayed();
    inspect_prepare_for_fork();
    inputs_flush();
    offload_await_lookups();
    jit_stop_compiler_thread();
    bool has_sockets =
        syscall(SYS_socketpair, AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, sockets) == 0;
    heap_withhold_unused(kind == REPORT_CHECKPOINT);
    pid_t pid = has_sockets ? fork_sibling() : -1;
    int refusal = pid < 0 ? errno : 0;
    heap_withhold_unused(false);
    if (pid == 0) {
        syscall(SYS_close, sockets[0]);
        private_descriptor_replace(WIRE_SOCKET_FD, sockets[1]);
        inputs_start_replay();
        if (is_live)
            report_descriptors_closed();
        forks_hold_lifeline();
        /* Free memory is no part of the machine's state, and would soon be this copy's alone. */
        if (kind == REPORT_CHECKPOINT)
            heap_release_unused();
        /* Nor may the kernel gather what is left into huge pages again, while the copy sleeps. */
        prctl(PR_SET_THP_DISABLE, kind == REPORT_CHECKPOINT, 0, 0, 0);
        return true;
    }

    syscall(SYS_close, sockets[1]);
    if (pid > 0 && is_live)
        await_descriptors_closed(sockets[0]);
    AgentReport report = {.kind = kind, .pid = pid, .fork_errno = refusal};
    position_put(&report);
    wire_send_report(private_descriptor(WIRE_SOCKET_FD), &report, pid > 0 ? sockets[0] : -1);
    arena_clear(&reply_arena);
    syscall(SYS_close, sockets[0]);
    return false;
}

void forks_release_ended_run(void)
{
    if (!machine.booted || inputs_are_replayed())
        return;
    offload_interrupt_all();
    files_unmap_all();
    close(
        signals_fd()); /* listing the rest takes a descriptor, and the program may have left none */
    descriptors_close_programs();
}
