#include "engine/record_replay/console.h"

#include "engine/record_replay/inputs.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

static OutputHook output_hook;

bool console_take(int fd, const void *bytes, size_t size)
{
    if (!output_hook || (fd != STDOUT_FILENO && fd != STDERR_FILENO))
        return false;
    output_hook(fd, bytes, size);
    return true;
}

void vm_print(int fd, const char *format, ...)
{
    if (inputs_are_replayed())
        return;
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    if (!console_take(fd, text, strlen(text)))
        dprintf(fd, "%s", text);
}

static ssize_t write_stream(void *fd, const char *bytes, size_t size)
{
    return write(GPOINTER_TO_INT(fd), bytes, size);
}

/* The C library's own streams do not call the write() of blocking.c, so a JNI library's printf
 * would miss the console. These do. */
static FILE *open_stream(int fd)
{
    FILE *stream =
        fopencookie(GINT_TO_POINTER(fd), "w", (cookie_io_functions_t){.write = write_stream});
    setvbuf(stream, NULL, _IONBF, 0);
    return stream;
}

void output_set_hook(OutputHook hook)
{
    if (!output_hook) {
        stdout = open_stream(STDOUT_FILENO);
        stderr = open_stream(STDERR_FILENO);
    }
    output_hook = hook;
}
