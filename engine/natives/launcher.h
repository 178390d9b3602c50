/* The part of the `java` command that runs a program: boot, load the main class, call main. */
#pragma once

#include "engine/protocol/launch.h"

/* The main thread's work. When it returns, another thread is waiting to end the run. */
void launcher_run(const Launch *launch);

/* Ends the run, after printing any report that the options or a failure call for. */
G_NORETURN void launcher_exit(int status);
