#include "engine/record_replay/inputs.h"

#include "engine/record_replay/clock.h"
#include "engine/record_replay/input_log.h"
#include "engine/record_replay/signals.h"

#include <fcntl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    IMAGE_FD_LIMIT = 64 /* it is among the first files that the engine opens */
};

/* A program may open as many files as under java. */
static void raise_file_limit(void)
{
    struct rlimit limit;
    if (getrlimit(RLIMIT_NOFILE, &limit) == 0)
        setrlimit(RLIMIT_NOFILE, &(struct rlimit){limit.rlim_max, limit.rlim_max});
}

void inputs_init(void)
{
    raise_file_limit();
    clock_init();
    signals_init();
}

void inputs_start_recording(int log_fd)
{
    log_start_recording(log_fd);
}

bool inputs_are_replayed(void)
{
    return log_mode == LOG_REPLAYING;
}

/* The descriptor through which libjimage reads the JDK's classes, or else stderr. */
static int find_image_fd(void)
{
    g_autofree char *path = g_build_filename(machine.java_home, "lib", "modules", NULL);
    struct stat image, file;
    if (stat(path, &image) == 0) {
        for (int fd = STDERR_FILENO + 1; fd < IMAGE_FD_LIMIT; fd++)
            if (fstat(fd, &file) == 0 && file.st_dev == image.st_dev && file.st_ino == image.st_ino)
                return fd;
    }
    return STDERR_FILENO;
}

/* While a checkpoint held them, pipes would never reach their end nor locks be released. */
static void close_program_descriptors(void)
{
    int image = find_image_fd();
    close_range(STDERR_FILENO + 1, image - 1, 0);
    close_range(image + 1, FIRST_PRIVATE_FD - 1, 0);
    close_range(LAST_PRIVATE_FD + 1, ~0U, 0);

    int nothing = open("/dev/null", O_RDWR);
    dup2(nothing, STDIN_FILENO);
    dup2(nothing, STDOUT_FILENO);
    if (nothing > STDERR_FILENO)
        close(nothing);
}

void inputs_start_replay(void)
{
    if (!inputs_are_replayed())
        close_program_descriptors();
    log_start_replaying();
}

int64_t input_number(int64_t live)
{
    log_tag(RECORD_NUMBER);
    return (int64_t)log_number(live);
}

GBytes *input_fetch(GBytes *(*fetch)(void *data), void *data)
{
    GBytes *bytes = inputs_are_replayed() ? NULL : fetch(data);
    log_tag(RECORD_FETCH);
    if (!log_number(bytes != NULL))
        return NULL;
    size_t size = log_number(bytes ? g_bytes_get_size(bytes) : 0);
    if (!bytes)
        bytes = g_bytes_new_take(g_malloc(size), size);
    log_bytes((void *)g_bytes_get_data(bytes, NULL), size);
    return bytes;
}
