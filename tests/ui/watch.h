/* Stepping through one of tests/ui/programs with a view, as the window does, but with no display.
 */
#pragma once

#include "tests/support/support.h"
#include "ui/export.h"

typedef struct {
    Session *session;
    View *view;
} Watch;

/* Paused before the first bytecode of the class with this name. */
Watch watch_start(const char *class_name);
Watch watch_start_in(const char *classes, const char *class_name);

/* False when the run has ended, or has no earlier moment. */
bool watch_move(Watch *watch, Request *request);

void watch_clear(Watch *watch);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Watch, watch_clear)
