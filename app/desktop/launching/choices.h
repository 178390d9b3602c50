/* What the window offers to run: a build's entry points, and the methods of one source. */
#pragma once

#include "app/builder/build.h"
#include "app/desktop/launching/entry_chooser.h"

/* A line of a source that has a ▶. */
typedef struct {
    int line;
    char *name;       /* CLASS, or CLASS#METHOD */
    const char *kind; /* in the user's words */
} Runnable;

/* Of Runnable, by line: main methods, test classes, tests and static methods without arguments.
 * A source with no main method and no test also has its instance methods. */
GPtrArray *runnables_find(const char *text, const char *path);

/* The last one that starts on that line or above it, or NULL. */
const Runnable *runnables_at(const GPtrArray *runnables, int line);

Choice *choice_of_runnable(const Runnable *runnable, const char *path, const Build *build);

/* Of Choice: the entry points, then the other runnables of the source at `path`. */
GPtrArray *choices_list(const Build *build, const GPtrArray *runnables, const char *path);
