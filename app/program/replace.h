/* Replacing a user's file without losing anything: not newer contents that another program wrote,
 * not the file's mode, owner, attributes and links, and not the old contents if writing fails.
 * g_file_replace() will not do: it truncates a file that has links before it writes. */
#pragma once

#include "app/program/error.h"

#include <glib.h>
#include <stdbool.h>

/* Names a file's contents. Times cannot: `cp -p` keeps them, and FAT counts in two seconds. */
typedef struct {
    char digest[65]; /* SHA-256 in hexadecimal; empty if there is no file */
} FileVersion;

/* Differs from that of any file that can be read. */
#define FILE_VERSION_UNKNOWN ((FileVersion){"unknown"})

FileVersion file_version_of(GBytes *contents);
FileVersion file_version_on_disk(const char *path);

static inline bool file_version_equal(FileVersion a, FileVersion b)
{
    return g_str_equal(a.digest, b.digest);
}

static inline bool file_version_exists(FileVersion version)
{
    return version.digest[0] != '\0';
}

/* Fails with PROGRAM_ERROR_CHANGED if the disk does not hold `expected`. NULL expects nothing. */
bool file_replace(const char *path, GBytes *contents, const FileVersion *expected, GError **error);

/* Makes these the whole contents of an open file, and waits for the disk. Sets errno. */
bool file_overwrite(int descriptor, GBytes *contents);
