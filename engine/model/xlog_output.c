#include "engine/model/xlog_output.h"

#include "engine/model/options.h"
#include "engine/model/upcalls_inputs.h"

#include <inttypes.h>
#include <stdio.h>
#include <unistd.h>

/* In the order in which they are printed, however they are asked for. */
typedef enum {
    TIME,
    UTC_TIME,
    UPTIME,
    TIME_MILLIS,
    UPTIME_MILLIS,
    TIME_NANOS,
    UPTIME_NANOS,
    HOST_NAME,
    PID,
    TID,
    LEVEL,
    TAGS,
    DECORATOR_COUNT,
} Decorator;

static const char *const decorator_names[DECORATOR_COUNT][3] = {
    {"time", "t"},          {"utctime", "utc"},  {"uptime", "u"},       {"timemillis", "tm"},
    {"uptimemillis", "um"}, {"timenanos", "tn"}, {"uptimenanos", "un"}, {"hostname", "hn"},
    {"pid", "p"},           {"tid", "ti"},       {"level", "l"},        {"tags", "tg"},
};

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

XlogOutput *xlog_output_open(const char *name)
{
    XlogOutput *output = g_new0(XlogOutput, 1);
    output->decorators = 1 << UPTIME | 1 << LEVEL | 1 << TAGS;
    output->fd = g_str_equal(name, "stderr") ? STDERR_FILENO : STDOUT_FILENO;
    if (!g_str_equal(name, "stdout") && !g_str_equal(name, "stderr"))
        output->path = expand_path(name);
    emit(output, "we", "");
    return output;
}

bool xlog_output_set_decorators(XlogOutput *output, const char *names)
{
    g_autofree char *lower = g_ascii_strdown(names, -1);
    g_auto(GStrv) list = g_strsplit(g_str_equal(lower, "none") ? "" : lower, ",", 0);
    output->decorators = 0;
    for (char **name = list; *name; name++) {
        Decorator found = 0;
        while (found < DECORATOR_COUNT && !g_strv_contains(decorator_names[found], *name))
            found++;
        if (found == DECORATOR_COUNT)
            return false;
        output->decorators |= 1 << found;
    }
    return true;
}

static char *format_date(GDateTime *taken)
{
    g_autoptr(GDateTime) now = taken;
    g_autofree char *seconds = g_date_time_format(now, "%Y-%m-%dT%H:%M:%S");
    g_autofree char *zone = g_date_time_format(now, "%z");
    return g_strdup_printf("%s.%03d%s", seconds, g_date_time_get_microsecond(now) / 1000, zone);
}

/* What comes from the host here is no input: the program never sees it, nor a replay prints it. */
static char *decoration(Decorator decorator, const XlogMessage *message)
{
    int64_t millis = message->uptime / 1000000;
    switch (decorator) {
    case TIME:
        return format_date(g_date_time_new_now_local());
    case UTC_TIME:
        return format_date(g_date_time_new_now_utc());
    case UPTIME:
        return g_strdup_printf("%" PRId64 ".%03ds", millis / 1000, (int)(millis % 1000));
    case TIME_MILLIS:
        return g_strdup_printf("%" PRId64 "ms", g_get_real_time() / 1000);
    case UPTIME_MILLIS:
        return g_strdup_printf("%" PRId64 "ms", millis);
    case TIME_NANOS:
        return g_strdup_printf("%" PRId64 "ns", g_get_monotonic_time() * 1000);
    case UPTIME_NANOS:
        return g_strdup_printf("%" PRId64 "ns", message->uptime);
    case HOST_NAME:
        return g_strdup(g_get_host_name());
    case PID:
    case TID: /* the machine has one OS thread */
        return g_strdup_printf("%d", getpid());
    default:
        return g_strdup(decorator == LEVEL ? message->level : message->tags);
    }
}

void xlog_output_write(XlogOutput *output, const XlogMessage *message)
{
    g_autoptr(GString) line = g_string_new(NULL);
    for (Decorator each = 0; each < DECORATOR_COUNT; each++) {
        if (!(output->decorators >> each & 1))
            continue;
        g_autofree char *text = decoration(each, message);
        output->widths[each] = MAX(output->widths[each], (int)strlen(text));
        g_string_append_printf(line, "[%-*s]", output->widths[each], text);
    }
    g_string_append_printf(line, "%s%s\n", output->decorators ? " " : "", message->text);
    emit(output, "ae", line->str);
}
