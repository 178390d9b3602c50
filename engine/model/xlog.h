/* HotSpot's unified logging. Each message has a set of tags and a level, and each option
 *
 *     -Xlog:SELECTION,...:OUTPUT:DECORATOR,...        -Xlog:gc*,gc+heap=off:file=gc.log:uptime
 *
 * says which messages go to one output, and what stands in brackets before them. Older options,
 * such as -verbose:gc, stand for one of these. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef enum {
    XLOG_GC,
    XLOG_GC_START,
    XLOG_GC_HEAP,
    XLOG_GC_HEAP_EXIT,
    XLOG_GC_AGE,
    XLOG_CLASS_LOAD,
    XLOG_CLASS_UNLOAD,
    XLOG_TAG_SET_COUNT,
} XlogTags;

/* An output at one level also takes those before it. */
typedef enum {
    XLOG_OFF,
    XLOG_ERROR,
    XLOG_WARNING,
    XLOG_INFO,
    XLOG_DEBUG,
    XLOG_TRACE,
} XlogLevel;

/* Reads the options. */
void xlog_init(void);
bool xlog_is_enabled(XlogTags tags, XlogLevel level);
void xlog_at(XlogTags tags, XlogLevel level, const char *format, ...) G_GNUC_PRINTF(3, 4);
#define xlog_info(tags, ...) xlog_at(tags, XLOG_INFO, __VA_ARGS__)
