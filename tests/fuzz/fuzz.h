/* What the targets share. Under G_DEBUG=fatal-warnings a failed check in GLib counts as a crash. */
#pragma once

#include <glib.h>
#include <stdint.h>
#include <sys/mman.h>
#include <unistd.h>

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length);

/* Text reaches most parsers from a record or a decoded file, where bad UTF-8 has been mended. */
static inline char *fuzz_text(const uint8_t *bytes, size_t length)
{
    return g_utf8_make_valid((const char *)bytes, (gssize)length);
}

/* The name of a file in memory that holds these bytes, until the next call. */
static inline char *fuzz_file(const uint8_t *bytes, size_t length)
{
    static int fd = -1;
    if (fd < 0)
        fd = memfd_create("input", 0);
    g_assert_true(ftruncate(fd, 0) == 0 && pwrite(fd, bytes, length, 0) == (ssize_t)length);
    return g_strdup_printf("/proc/self/fd/%d", fd);
}
