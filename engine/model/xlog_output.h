/* One place that log messages go to, and how its lines are decorated. Only xlog.c uses it. */
#pragma once

#include "engine/model/xlog.h"

#include <stdint.h>

typedef struct XlogOutput XlogOutput;

typedef struct {
    const char *tags, *level, *text;
    int64_t uptime; /* in nanoseconds */
} XlogMessage;

/* `name` is "stdout", "stderr" or a path, in which %p is the process id and %t the time. */
XlogOutput *xlog_output_open(const char *name);
/* `names` is a list such as "uptime,tags". False if one is unknown. */
bool xlog_output_set_decorators(XlogOutput *output, const char *names);
void xlog_output_write(XlogOutput *output, const XlogMessage *message);
