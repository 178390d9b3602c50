/* Stepping through one of tests/ui/programs with a view, as the window does, but with no display.
 */
#pragma once

#include "tests/support/support.h"
#include "ui/export.h"

typedef struct {
    Session *session;
    View *view;
} Stepper;

/* Paused before the first bytecode of the class with this name. */
Stepper stepper_start(const char *class_name);
Stepper stepper_start_in(const char *classes, const char *class_name);

/* False when the run has ended, or has no earlier moment. */
bool stepper_move(Stepper *stepper, Request *request);

void stepper_clear(Stepper *stepper);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Stepper, stepper_clear)
