/* HotSpot's unified logging. Each message has a set of tags and a level, and each -Xlog option
 * (protocol/xlog_option.h) says which messages go to one output, and what stands in brackets before
 * them. Older options, such as -verbose:gc, stand for one of these.
 *
 * Java 8 had a flag for each kind of message, and another format for the collector's log. Where one
 * of those flags is given, that log has an output of its own. */
#pragma once

#include "engine/protocol/xlog_option.h"

#include <stdint.h>

#define XLOG_TAG_SETS(X)            \
    X(GC, "gc")                     \
    X(GC_INIT, "gc,init")           \
    X(GC_START, "gc,start")         \
    X(GC_TASK, "gc,task")           \
    X(GC_PHASES, "gc,phases")       \
    X(GC_MARKING, "gc,marking")     \
    X(GC_PROMOTION, "gc,promotion") \
    X(GC_AGE, "gc,age")             \
    X(GC_TLAB, "gc,tlab")           \
    X(GC_REF, "gc,ref")             \
    X(GC_HEAP, "gc,heap")           \
    X(GC_METASPACE, "gc,metaspace") \
    X(GC_CPU, "gc,cpu")             \
    X(GC_HEAP_EXIT, "gc,heap,exit") \
    X(SAFEPOINT, "safepoint")       \
    X(CLASS_LOAD, "class,load")     \
    X(CLASS_UNLOAD, "class,unload")

typedef enum {
#define X(name, tags) XLOG_##name,
    XLOG_TAG_SETS(X)
#undef X
    XLOG_TAG_SET_COUNT,
} XlogTags;

extern const char *const xlog_tag_names[XLOG_TAG_SET_COUNT];

/* Reads the options. */
void xlog_init(void);
/* Whether any message at all may be written. */
bool xlog_has_outputs(void);
bool xlog_is_enabled(XlogTags tags, XlogLevel level);
/* `time` is by input_clock(). */
void xlog_write(XlogTags tags, XlogLevel level, int64_t time, const char *text);
void xlog_at(XlogTags tags, XlogLevel level, const char *format, ...) G_GNUC_PRINTF(3, 4);
#define xlog_info(tags, ...) xlog_at(tags, XLOG_INFO, __VA_ARGS__)
/* The nanoseconds from the start of the run to `time`. */
int64_t xlog_uptime(int64_t time);
/* The host's date at that time, as HotSpot writes it. */
char *xlog_date(int64_t time);

/* Call once the collector is known. For one that Java 8 lacked, its flags select today's log. */
void xlog_start_java8(bool has_that_format);
bool xlog_has_java8(void);
void xlog_write_java8(const char *line);
