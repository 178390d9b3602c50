#include "app/program/replace.h"

#include "app/program/source.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>
#include <linux/limits.h>
#include <sys/xattr.h>

FileVersion file_version_of(GBytes *contents)
{
    g_autofree char *digest = g_compute_checksum_for_bytes(G_CHECKSUM_SHA256, contents);
    FileVersion version;
    g_strlcpy(version.digest, digest, sizeof version.digest);
    return version;
}

FileVersion file_version_on_disk(const char *path)
{
    if (!g_file_test(path, G_FILE_TEST_EXISTS))
        return (FileVersion){""};
    g_autoptr(GBytes) contents = source_read_bytes(path, SOURCE_MAX_BYTES, NULL);
    return contents ? file_version_of(contents) : (FileVersion){"unreadable"};
}

bool file_overwrite(int descriptor, GBytes *contents)
{
    gsize size;
    const char *bytes = g_bytes_get_data(contents, &size);
    for (gsize done = 0; done < size;) {
        ssize_t count = pwrite(descriptor, bytes + done, size - done, (off_t)done);
        if (count < 0 && errno != EINTR)
            return false;
        done += MAX(count, 0);
    }
    return ftruncate(descriptor, (off_t)size) == 0 && fsync(descriptor) == 0;
}

typedef struct {
    const char *name; /* as the user knows it */
    const char *path; /* with no symbolic link in it */
    GBytes *contents;
    GStatBuf status;
    const char *tag; /* from before the contents were compared; NULL if they were not */
} Replacement;

static bool fail_with_errno(const char *name, GError **error)
{
    g_set_error(error, PROGRAM_ERROR, PROGRAM_ERROR_FILE, _("cannot write %s: %s"), name,
                g_strerror(errno));
    return false;
}

static bool fail_as_changed(const char *name, GError **error)
{
    g_set_error(error, PROGRAM_ERROR, PROGRAM_ERROR_CHANGED, _("%s has changed on disk"), name);
    return false;
}

/* Changes whenever the file is written. */
static char *entity_tag_of(const char *path)
{
    GStatBuf file;
    return g_stat(path, &file) == 0
               ? g_strdup_printf("%lld.%ld", (long long)file.st_mtim.tv_sec, file.st_mtim.tv_nsec)
               : g_strdup("");
}

/* Writing to a slow disk takes long enough for another program to save meanwhile. */
static bool check_untouched(const Replacement *replacement, GError **error)
{
    g_autofree char *tag = entity_tag_of(replacement->path);
    return !replacement->tag || g_str_equal(tag, replacement->tag) ||
           fail_as_changed(replacement->name, error);
}

/* Access control lists are among the extended attributes. */
static bool copy_extended_attributes(const char *path, int descriptor)
{
    g_autofree char *names = g_malloc(XATTR_LIST_MAX), *value = g_malloc(XATTR_SIZE_MAX);
    ssize_t length = listxattr(path, names, XATTR_LIST_MAX);
    for (const char *name = names; name < names + MAX(length, 0); name += strlen(name) + 1) {
        ssize_t size = getxattr(path, name, value, XATTR_SIZE_MAX);
        if (size < 0 || fsetxattr(descriptor, name, value, size, 0) != 0)
            return false;
    }
    return true;
}

/* An empty file that can take the old one's place unnoticed; -1 if none can be made, as when the
 * old one has other hard links, or another user owns it or its folder. */
static int create_successor(const Replacement *replacement, char *template)
{
    const GStatBuf *old = &replacement->status;
    int descriptor = old->st_nlink > 1 ? -1 : g_mkstemp_full(template, O_WRONLY | O_CLOEXEC, 0600);
    if (descriptor < 0 || (fchown(descriptor, old->st_uid, old->st_gid) == 0 &&
                           fchmod(descriptor, old->st_mode & 07777) == 0 &&
                           copy_extended_attributes(replacement->path, descriptor)))
        return descriptor;
    close(descriptor);
    (void)g_unlink(template);
    return -1;
}

static bool replace_by_renaming(const Replacement *replacement, int descriptor,
                                const char *successor, GError **error)
{
    bool is_done =
        (file_overwrite(descriptor, replacement->contents) ||
         fail_with_errno(replacement->name, error)) &&
        check_untouched(replacement, error) &&
        (g_rename(successor, replacement->path) == 0 || fail_with_errno(replacement->name, error));
    close(descriptor);
    if (!is_done)
        (void)g_unlink(successor);
    return is_done;
}

/* Room is reserved first, so a full disk changes no byte. Any other failure is undone. */
static bool replace_in_place(const Replacement *replacement, GError **error)
{
    g_autoptr(GBytes) old = source_read_bytes(replacement->path, G_MAXINT, error);
    if (!old || !check_untouched(replacement, error))
        return false;
    int descriptor = g_open(replacement->path, O_RDWR | O_CLOEXEC, 0);
    if (descriptor < 0)
        return fail_with_errno(replacement->name, error);
    off_t size = (off_t)g_bytes_get_size(replacement->contents);
    errno = size > 0 ? posix_fallocate(descriptor, 0, size) : 0;
    bool is_done = errno == 0 && file_overwrite(descriptor, replacement->contents);
    if (!is_done) {
        fail_with_errno(replacement->name, error);
        file_overwrite(descriptor, old);
    }
    close(descriptor);
    return is_done;
}

/* A symbolic link whose file is gone stays a link. */
static bool create(const char *path, GBytes *contents, GError **error)
{
    g_autofree char *folder = g_path_get_dirname(path), *link = g_file_read_link(path, NULL);
    if (link) {
        g_autofree char *target = g_build_filename(folder, link, NULL);
        return create(g_path_is_absolute(link) ? link : target, contents, error);
    }
    return g_file_set_contents_full(
               path, g_bytes_get_data(contents, NULL) ?: "", (gssize)g_bytes_get_size(contents),
               G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_DURABLE, 0666, NULL) ||
           fail_with_errno(path, error);
}

bool file_replace(const char *path, GBytes *contents, const FileVersion *expected, GError **error)
{
    g_autofree char *tag = expected ? entity_tag_of(path) : NULL;
    if (expected && !file_version_equal(*expected, file_version_on_disk(path)))
        return fail_as_changed(path, error);
    g_autofree char *real = realpath(path, NULL);
    Replacement replacement = {.name = path, .path = real, .contents = contents, .tag = tag};
    if (!real || g_stat(real, &replacement.status) != 0)
        return errno == ENOENT ? create(path, contents, error) : fail_with_errno(path, error);

    bool is_plain = S_ISREG(replacement.status.st_mode);
    if (!is_plain || !(replacement.status.st_mode & 0222) || g_access(real, W_OK) != 0) {
        g_set_error(error, PROGRAM_ERROR, PROGRAM_ERROR_FILE,
                    is_plain ? _("%s is read-only") : _("%s is not a plain file"), path);
        return false;
    }
    g_autofree char *folder = g_path_get_dirname(real);
    g_autofree char *successor = g_build_filename(folder, ".jvmscope-XXXXXX", NULL);
    int descriptor = create_successor(&replacement, successor);
    return descriptor < 0 ? replace_in_place(&replacement, error)
                          : replace_by_renaming(&replacement, descriptor, successor, error);
}
