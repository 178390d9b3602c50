/* The window's process: the GTK application, its settings and its language. */
#pragma once

/* Opens the window on [OPTIONS] [PROGRAM [ARGS…]], and returns the exit status when it closes. */
int application_run(int argc, char **argv);
