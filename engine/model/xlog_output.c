#include "engine/model/xlog_output.h"

#include "engine/model/options.h"
#include "engine/model/upcalls_inputs.h"

#include <inttypes.h>
#include <stdio.h>
#include <unistd.h>

struct XlogOutput {
    int fd;
    char *path; /* in place of `fd` */
    unsigned decorators;
    int widths[DECORATOR_COUNT]; /* each is padded to its widest so far */
};

typedef struct {
    const char *path, *mode, *text;
} FileWrite;

/* The file is not kept open, where it would take one of the program's descriptors. */
static GBytes *write_file(void *data)
{
    const FileWrite *write = data;
    FILE *file = fopen(write->path, write->mode);
    if (!file)
        return NULL;
    bool is_written = fputs(write->text, file) >= 0;
    return fclose(file) == 0 && is_written ? g_bytes_new(NULL, 0) : NULL;
}

static void emit(XlogOutput *output, const char *mode, const char *text)
{
    g_autoptr(GBytes) written =
        output->path ? input_fetch(write_file, &(FileWrite){output->path, mode, text}) : NULL;
    if (output->path && !written) {
        options_note("cannot write the log to %s, so it goes to standard output", output->path);
        g_clear_pointer(&output->path, g_free);
    }
    if (!output->path && *text)
        vm_print(output->fd, "%s", text);
}

static char *expand_path(const char *pattern)
{
    g_autoptr(GDateTime) now = g_date_time_new_now_local();
    g_autofree char *time = g_date_time_format(now, "%Y-%m-%d_%H-%M-%S");
    g_autofree char *pid = g_strdup_printf("%d", getpid());
    GString *path = g_string_new(pattern);
    g_string_replace(path, "%p", pid, 1);
    g_string_replace(path, "%t", time, 1);
    /* The program cannot change its working directory, but its libraries can. */
    g_autofree char *expanded = g_string_free(path, false);
    return g_canonicalize_filename(expanded, NULL);
}

XlogOutput *xlog_output_open(const char *path, bool is_stderr)
{
    XlogOutput *output = g_new0(XlogOutput, 1);
    output->decorators = XLOG_USUAL_DECORATORS;
    output->fd = is_stderr ? STDERR_FILENO : STDOUT_FILENO;
    output->path = path ? expand_path(path) : NULL;
    emit(output, "we", "");
    return output;
}

void xlog_output_set_decorators(XlogOutput *output, unsigned decorators)
{
    output->decorators = decorators;
}

char *xlog_format_date(int64_t micros, bool is_utc)
{
    g_autoptr(GDateTime) date = (is_utc ? g_date_time_new_from_unix_utc
                                        : g_date_time_new_from_unix_local)(micros / G_USEC_PER_SEC);
    g_autofree char *seconds = g_date_time_format(date, "%Y-%m-%dT%H:%M:%S");
    g_autofree char *zone = g_date_time_format(date, "%z");
    return g_strdup_printf("%s.%03d%s", seconds, (int)(micros / 1000 % 1000), zone);
}

/* What comes from the host here is no input: the program never sees it, nor a replay prints it. */
static char *decoration(XlogDecorator decorator, const XlogMessage *message)
{
    int64_t millis = message->uptime / 1000000;
    switch (decorator) {
    case DECORATOR_TIME:
        return xlog_format_date(g_get_real_time(), false);
    case DECORATOR_UTC_TIME:
        return xlog_format_date(g_get_real_time(), true);
    case DECORATOR_UPTIME:
        return g_strdup_printf("%" PRId64 ".%03ds", millis / 1000, (int)(millis % 1000));
    case DECORATOR_TIME_MILLIS:
        return g_strdup_printf("%" PRId64 "ms", g_get_real_time() / 1000);
    case DECORATOR_UPTIME_MILLIS:
        return g_strdup_printf("%" PRId64 "ms", millis);
    case DECORATOR_TIME_NANOS:
        return g_strdup_printf("%" PRId64 "ns", g_get_monotonic_time() * 1000);
    case DECORATOR_UPTIME_NANOS:
        return g_strdup_printf("%" PRId64 "ns", message->uptime);
    case DECORATOR_HOST_NAME:
        return g_strdup(g_get_host_name());
    case DECORATOR_PID:
    case DECORATOR_TID: /* the machine has one OS thread */
        return g_strdup_printf("%d", getpid());
    default:
        return g_strdup(decorator == DECORATOR_LEVEL ? message->level : message->tags);
    }
}

void xlog_output_write(XlogOutput *output, const XlogMessage *message)
{
    g_autoptr(GString) line = g_string_new(NULL);
    for (XlogDecorator each = 0; each < DECORATOR_COUNT; each++) {
        if (!(output->decorators >> each & 1))
            continue;
        g_autofree char *text = decoration(each, message);
        output->widths[each] = MAX(output->widths[each], (int)strlen(text));
        g_string_append_printf(line, "[%-*s]", output->widths[each], text);
    }
    g_string_append_printf(line, "%s%s\n", output->decorators ? " " : "", message->text);
    emit(output, "ae", line->str);
}
