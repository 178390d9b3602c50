/* The tools come at times that the host decides. Their descriptors are kept high up, so that the
 * program's files get the same numbers with them as without. */
#pragma once

#include <fcntl.h>
#include <unistd.h>

/* Gives the descriptor's new number. A failure's -1 passes through. */
static inline int descriptor_set_aside(int fd)
{
    enum {
        FIRST_ASIDE = 920
    };
    int high = fd < 0 ? -1 : fcntl(fd, F_DUPFD_CLOEXEC, FIRST_ASIDE);
    if (high < 0)
        return fd;
    close(fd);
    return high;
}
