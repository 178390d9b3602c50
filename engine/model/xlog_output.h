/* One place that log messages go to, and how its lines are decorated. Only xlog.c uses it. */
#pragma once

#include "engine/model/xlog.h"

#include <stdint.h>

typedef struct XlogOutput XlogOutput;

typedef struct {
    const char *tags, *level, *text;
    int64_t uptime; /* in nanoseconds */
} XlogMessage;

/* In `path`, %p is the process id and %t the time. Without one it is a standard stream. */
XlogOutput *xlog_output_open(const char *path, bool is_stderr);
void xlog_output_set_decorators(XlogOutput *output, unsigned decorators);
/* "2024-05-01T10:15:30.123+0800", for microseconds since 1970. */
char *xlog_format_date(int64_t micros, bool is_utc);
void xlog_output_write(XlogOutput *output, const XlogMessage *message);
