/* Parses an option of HotSpot's unified logging, and does nothing else:
 *
 *     -Xlog:SELECTION,...:OUTPUT:DECORATOR,...:OPTION,...    -Xlog:gc*,gc+heap=off:gc.log:uptime
 *
 * The machine opens its logs by the result, and the front end tells from it whether someone else's
 * file may give the option. With one parser, the two cannot disagree. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* An output at one level also takes those before it. */
typedef enum {
    XLOG_OFF,
    XLOG_ERROR,
    XLOG_WARNING,
    XLOG_INFO,
    XLOG_DEBUG,
    XLOG_TRACE,
    XLOG_LEVEL_COUNT,
} XlogLevel;

/* In the order in which they are printed, however they are asked for. */
typedef enum {
    DECORATOR_TIME,
    DECORATOR_UTC_TIME,
    DECORATOR_UPTIME,
    DECORATOR_TIME_MILLIS,
    DECORATOR_UPTIME_MILLIS,
    DECORATOR_TIME_NANOS,
    DECORATOR_UPTIME_NANOS,
    DECORATOR_HOST_NAME,
    DECORATOR_PID,
    DECORATOR_TID,
    DECORATOR_LEVEL,
    DECORATOR_TAGS,
    DECORATOR_COUNT,
} XlogDecorator;

#define XLOG_USUAL_DECORATORS \
    (1U << DECORATOR_UPTIME | 1U << DECORATOR_LEVEL | 1U << DECORATOR_TAGS)

extern const char *const xlog_level_names[XLOG_LEVEL_COUNT];
/* Each has a long name and a short one. */
extern const char *const xlog_decorator_names[DECORATOR_COUNT][3];

typedef struct {
    char *tags; /* "all", or "gc+heap", with a * after it if a message may have more */
    XlogLevel level;
} XlogSelection;

typedef enum {
    XLOG_SELECT,
    XLOG_DISABLE,
    XLOG_ASYNC,
    XLOG_HELP,
    XLOG_BAD_LEVEL,
    XLOG_BAD_DECORATOR,
} XlogAction;

typedef struct {
    XlogAction action;
    char *culprit;      /* the level or the decorator that is bad */
    GArray *selections; /* of XlogSelection; a later one overrides an earlier one */
    char *path;         /* NULL for a standard stream */
    bool is_stderr;
    unsigned decorators; /* a bit for each */
    char *rest;          /* the options of the output, or "" */
} XlogOption;

/* NULL if `text` is no -Xlog option. */
XlogOption *xlog_option_parse(const char *text);
void xlog_option_free(XlogOption *option);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(XlogOption, xlog_option_free)

/* Whether a message with these tags, such as "gc,heap", is meant. */
bool xlog_selection_matches(const XlogSelection *selection, const char *tags);
