#include "engine/record_replay/descriptors.h"

#include "engine/loader/image.h"
#include "engine/model/machine.h"
#include "engine/protocol/wire.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

enum {
    PRIVATE_COUNT = WIRE_LIFELINE_FD - WIRE_SOCKET_FD + 1,
    /* Every fork copies the table up to here, so it is no higher than it need be. */
    USUAL_FIRST_PRIVATE = 900,
};

static int first_private;

void descriptors_raise_limit(void)
{
    struct rlimit limit;
    if (getrlimit(RLIMIT_NOFILE, &limit) == 0)
        setrlimit(RLIMIT_NOFILE, &(struct rlimit){limit.rlim_max, limit.rlim_max});
}

int private_descriptor(int wire_fd)
{
    return first_private + wire_fd - WIRE_SOCKET_FD;
}

void private_descriptor_replace(int wire_fd, int fd)
{
    syscall(SYS_dup3, fd, private_descriptor(wire_fd), O_CLOEXEC);
    syscall(SYS_close, fd);
}

void descriptors_make_private(void)
{
    descriptors_raise_limit();
    first_private = MIN(USUAL_FIRST_PRIVATE, getdtablesize() - PRIVATE_COUNT);
    for (int fd = WIRE_SOCKET_FD; fd <= WIRE_LIFELINE_FD; fd++)
        private_descriptor_replace(fd, fd);
}

static bool is_private(int fd)
{
    return first_private && fd >= first_private && fd < first_private + PRIVATE_COUNT;
}

static bool is_open_on(int fd, const struct stat *file)
{
    struct stat opened;
    return fstat(fd, &opened) == 0 && opened.st_dev == file->st_dev &&
           opened.st_ino == file->st_ino;
}

void descriptors_silence_streams(void)
{
    int nothing = open("/dev/null", O_RDWR);
    dup2(nothing, STDIN_FILENO);
    dup2(nothing, STDOUT_FILENO);
    if (nothing > STDERR_FILENO)
        close(nothing);
}

/* They are listed, since close_range() needs Linux 5.9 and some sandboxes refuse it. */
void descriptors_visit_programs(void (*visit)(int fd, void *data), void *data)
{
    /* libjimage reads compressed classes through the first descriptor of this file. */
    g_autofree char *path = g_build_filename(machine.java_home, "lib", "modules", NULL);
    struct stat image;
    bool seeks_image = image_is_open_in_libjimage() && stat(path, &image) == 0;

    DIR *listing = opendir("/proc/self/fd");
    if (!listing)
        machine_fail("cannot list the open files in /proc: %s", g_strerror(errno));
    for (const struct dirent *entry; (entry = readdir(listing));) {
        int fd = atoi(entry->d_name);
        if (fd <= STDERR_FILENO || fd == dirfd(listing) || is_private(fd))
            continue;
        if (seeks_image && is_open_on(fd, &image))
            seeks_image = false;
        else
            visit(fd, data);
    }
    closedir(listing);
}

static void close_descriptor(int fd, void *data)
{
    syscall(SYS_close, fd);
}

void descriptors_close_programs(void)
{
    descriptors_visit_programs(close_descriptor, NULL);
}
