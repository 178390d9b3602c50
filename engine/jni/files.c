#include "engine/jni/files.h"

#include "engine/jni/effects.h"
#include "engine/jni/interpose.h"
#include "engine/jni/offload.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/sysmacros.h>
#include <unistd.h>

enum {
    MEMORY_DEVICES = 1 /* the major number of /dev/null, /dev/urandom and the like */
};

static GHashTable *mapped_sizes; /* of the JDK's mapped files, by address */

/* Opening a FIFO waits for its other end, and opening a serial line for its carrier. */
static bool opening_can_wait(int folder, const char *path, int flags)
{
    struct stat file;
    return call_is_in_library() && !(flags & (O_NONBLOCK | O_DIRECTORY | O_EXCL)) &&
           fstatat(folder, path, &file, 0) == 0 &&
           (S_ISFIFO(file.st_mode) ||
            (S_ISCHR(file.st_mode) && major(file.st_rdev) != MEMORY_DEVICES));
}

/* These functions are variadic in their last parameter, which travels as a fixed one would. */

INTERPOSE(int, openat64, int folder, const char *path, int flags, mode_t mode)
{
    bool may_change = (flags & O_ACCMODE) != O_RDONLY || flags & (O_CREAT | O_TRUNC);
    if (may_change && !g_str_equal(path, "/dev/null"))
        side_effect_announce(SIDE_EFFECT_FILE, path);
    return opening_can_wait(folder, path, flags)
               ? OFFLOAD(OFFLOAD_INTERRUPTIBLE, REAL(openat64), folder, (intptr_t)path, flags, mode)
               : REAL(openat64)(folder, path, flags, mode);
}

INTERPOSE(int, openat, int folder, const char *path, int flags, mode_t mode)
{
    return interposed_openat64(folder, path, flags, mode);
}

INTERPOSE(int, open64, const char *path, int flags, mode_t mode)
{
    return interposed_openat64(AT_FDCWD, path, flags, mode);
}

INTERPOSE(int, open, const char *path, int flags, mode_t mode)
{
    return interposed_openat64(AT_FDCWD, path, flags, mode);
}

INTERPOSE(int, fcntl64, int fd, int command, intptr_t argument)
{
    if (command != F_SETLKW || !call_is_in_library())
        return REAL(fcntl64)(fd, command, argument);
    if (REAL(fcntl64)(fd, F_SETLK, argument) == 0)
        return 0;
    return OFFLOAD(OFFLOAD_INTERRUPTIBLE, REAL(fcntl64), fd, command, argument);
}

INTERPOSE(int, fcntl, int fd, int command, intptr_t argument)
{
    return interposed_fcntl64(fd, command, argument);
}

/* The disk always answers, and its speed must not decide the interleaving of a seeded run. */
static OffloadKind disk_wait(void)
{
    return machine.is_seeded ? OFFLOAD_NOTHING : OFFLOAD_TO_THE_END;
}

INTERPOSE(int, fsync, int fd)
{
    return OFFLOAD(disk_wait(), REAL(fsync), fd);
}

INTERPOSE(int, fdatasync, int fd)
{
    return OFFLOAD(disk_wait(), REAL(fdatasync), fd);
}

INTERPOSE(int, msync, void *start, size_t size, int flags)
{
    return OFFLOAD(disk_wait(), REAL(msync), (intptr_t)start, (intptr_t)size, flags);
}

/* A replay takes what Java reads from the log, so forks need no mapping, which would keep a deleted
 * file on the disk. A user's library may fork too, and then needs its own. */
INTERPOSE(void *, mmap64, void *hint, size_t size, int access, int flags, int fd, off64_t offset)
{
    void *start = REAL(mmap64)(hint, size, access, flags, fd, offset);
    if (start == MAP_FAILED || flags & MAP_ANONYMOUS || !call_is_in_library())
        return start;
    if (call_is_in_jdk()) {
        madvise(start, size, MADV_DONTFORK);
        if (!mapped_sizes)
            mapped_sizes = g_hash_table_new(NULL, NULL);
        g_hash_table_insert(mapped_sizes, start, GSIZE_TO_POINTER(size));
    }
    ASK(REQUEST_MAPPING, word_operand((uintptr_t)start), word_operand(size));
    return start;
}

INTERPOSE(void *, mmap, void *hint, size_t size, int access, int flags, int fd, off_t offset)
{
    return interposed_mmap64(hint, size, access, flags, fd, offset);
}

INTERPOSE(int, munmap, void *start, size_t size)
{
    if (call_is_in_library() && mapped_sizes)
        g_hash_table_remove(mapped_sizes, start);
    return REAL(munmap)(start, size);
}

static void let_forks_map(void *start, void *size, void *data)
{
    madvise(start, GPOINTER_TO_SIZE(size), MADV_DOFORK);
}

void files_let_forks_map(void)
{
    if (mapped_sizes)
        g_hash_table_foreach(mapped_sizes, let_forks_map, NULL);
}

static gboolean unmap(void *start, void *size, void *data)
{
    return REAL(munmap)(start, GPOINTER_TO_SIZE(size)) == 0;
}

void files_unmap_all(void)
{
    if (mapped_sizes)
        g_hash_table_foreach_remove(mapped_sizes, unmap, NULL);
}
