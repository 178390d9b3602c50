/* What the command line tells the library: system properties, and a few settings besides. */
#pragma once

#include "engine/protocol/launch.h"

#include <stdbool.h>

typedef struct {
    GPtrArray *properties; /* keys and values in turn, then two NULLs */
    bool explains_null_pointers;
    bool needs_unicode; /* for the window's console, or for a path or argument */
    int processors;
    unsigned trace_depth; /* the most frames that an exception records */
    int64_t start_time;   /* in nanoseconds since 1970 */
    int64_t start_clock;  /* the same moment on the monotonic clock */
    char *extension_path; /* the jars of --ext-dir as a class path, or NULL */
} Settings;

extern Settings settings;

void settings_read(const Launch *launch);
/* If -version or -showversion asks for it. */
void settings_print_version(void);
/* Call at the end of the boot. */
void settings_finish_boot(void);
