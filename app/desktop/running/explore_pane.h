/* The Explore pane: it runs the window's program under many schedules, and opens one of those runs
 * by putting its --seed and --schedule among the program's options. */
#pragma once

#include "app/desktop/context/context.h"

void explore_pane_init(WindowContext *context);

/* A restart calls these in order: when the build has ended, which drops outcomes that are no longer
 * its own; and when the run has been launched. True if the pane has sent that run somewhere. */
void explore_pane_note_build(WindowContext *context);
bool explore_pane_take_run(WindowContext *context);
