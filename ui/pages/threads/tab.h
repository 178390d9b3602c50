/* A tab of the Threads page. To add one, define a `const ThreadsTab` in a file of its own, and list
 * it in threads.c. */
#pragma once

#include "engine/protocol/schema/threads.h"
#include "ui/view/view.h"

/* The functions are as in Page (ui/pages/page.h), but `build` always has an answer. */
typedef struct {
    const char *name; /* the value of SETTING_THREADS_TAB. Lessons save it, so it may not change. */
    const char *title; /* marked with N_() */
    Request *(*query)(const View *view);
    bool (*is_sketch)(const Message *answer); /* or NULL */
    void (*build)(Scene *scene, Rect bounds, View *view);
    char *(*narrate)(const View *view);             /* or NULL */
    bool (*activate)(View *view, const char *link); /* or NULL */
} ThreadsTab;

/* The query of the topic "threads", and its parameters for a tab that adds to them. */
Request *threads_query(const View *view);
ThreadsParams threads_parameters(const View *view);
