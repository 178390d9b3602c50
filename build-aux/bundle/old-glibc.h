/* The bundle is built against glibc 2.28, and every file of that build starts with this one. It
 * holds what the code uses of later versions, so that the code itself need not know. */
#pragma once

#include <sys/syscall.h>
#include <unistd.h> /* later, <signal.h> includes it */

/* A kernel that is too old for these refuses them, which their callers expect. */
#define SYS_pidfd_open 434
#define MADV_POPULATE_WRITE 23

#define gettid() ((pid_t)syscall(SYS_gettid))
#define mallinfo2 mallinfo /* the same, with narrower fields */

static inline const char *sigabbrev_np(int signal)
{
    extern const char *const sys_sigabbrev[];
    enum {
        FIRST_REAL_TIME_SIGNAL = 32
    };
    return signal > 0 && signal < FIRST_REAL_TIME_SIGNAL ? sys_sigabbrev[signal] : NULL;
}
