#include "app/desktop/launching/redirected_input.h"

#include "app/program/cache.h"
#include "app/program/source.h"

#include <gio/gunixinputstream.h>
#include <glib/gi18n.h>
#include <sys/stat.h>
#include <unistd.h>

#define COPY_NAME "input.txt"

typedef struct {
    InputFound found;
    gpointer data;
    char bytes[SOURCE_MAX_BYTES + 1]; /* only the pages that are filled take memory */
} Reading;

char *redirected_input_store(const char *bytes, gsize size, GError **error)
{
    if (size > SOURCE_MAX_BYTES) {
        g_set_error(error, G_IO_ERROR, G_IO_ERROR_MESSAGE_TOO_LARGE,
                    _("the window takes at most %d MB from a pipe; name a file with --input"),
                    SOURCE_MAX_BYTES >> 20);
        return NULL;
    }
    g_autoptr(GTree) files = cache_files_new();
    g_tree_insert(files, g_strdup(COPY_NAME), g_bytes_new(bytes, size));
    g_autofree char *folder = cache_store("inputs", files, error);
    return folder ? g_build_filename(folder, COPY_NAME, NULL) : NULL;
}

static void on_read(GObject *stream, GAsyncResult *result, gpointer data)
{
    g_autofree Reading *reading = data;
    gsize size;
    if (!g_input_stream_read_all_finish(G_INPUT_STREAM(stream), result, &size, NULL) || size == 0)
        return;
    g_autoptr(GError) error = NULL;
    g_autofree char *path = redirected_input_store(reading->bytes, size, &error);
    if (path)
        reading->found(path, reading->data);
    else
        g_printerr("jvmscope: %s\n", error->message);
}

void redirected_input_find(GCancellable *cancellable, InputFound found, gpointer data)
{
    struct stat status;
    if (fstat(STDIN_FILENO, &status) != 0 || !(S_ISREG(status.st_mode) || S_ISFIFO(status.st_mode)))
        return;
    /* A shell's here-document may be a file that has been deleted. */
    g_autofree char *path = g_file_read_link("/proc/self/fd/0", NULL);
    if (path && S_ISREG(status.st_mode) && status.st_nlink > 0) {
        found(path, data);
        return;
    }
    Reading *reading = g_new(Reading, 1);
    reading->found = found;
    reading->data = data;
    g_autoptr(GInputStream) stream = g_unix_input_stream_new(STDIN_FILENO, FALSE);
    g_input_stream_read_all_async(stream, reading->bytes, sizeof reading->bytes, G_PRIORITY_DEFAULT,
                                  cancellable, on_read, reading);
}
