/* From a program to a run: scan it and show its sources at once, then compile, then launch. The
 * slow parts are on a worker thread. */
#pragma once

#include "app/desktop/context/context.h"

void runner_init(WindowContext *context);
void runner_open(WindowContext *context, Program *program); /* takes it; asks no questions */
void runner_restart(WindowContext *context);
void runner_rescan(WindowContext *context); /* reads the sources again, then restarts */
void runner_show_sources(WindowContext *context);
