/* The commands. Each takes the words after its name and returns the exit status. */
#pragma once

#include "app/builder/build.h"
#include "app/program/options.h"
#include "engine/session/session.h"

#include <stdio.h>

enum {
    EXIT_USAGE = 2
};

int command_run(const char *const *words);
int command_class(const char *const *words);
int command_help(const char *const *words);
/* In jvmscope-session. */
int command_trace(const char *const *words);
int command_state(const char *const *words);
int command_explore(const char *const *words);
int command_run_script(const char *const *words);
/* In jvmscope-window, which can draw. */
int command_export(const char *const *words);

typedef struct {
    const char *name;
    int (*run)(const char *const *words); /* NULL for one that is handed over */
} Command;

/* Chooses the language of messages, and finds their translations. The locale's other categories
 * are left alone: each may be a file to load, and only the window needs them. */
void command_set_up_language(void);
/* Makes gettext heed LANGUAGE, which it does not in the C locales. */
void command_leave_c_locale(void);

/* Prints jvmscope's own error as one line, and returns the exit status for it. */
int command_fail(const GError *error);
int command_fail_usage(const char *message);

/* In javac's shape, which editors know how to follow. */
void command_print_diagnostic(const Diagnostic *diagnostic, const char *encoding);

/* Builds the program and prints the compiler's messages. NULL after an error. */
Build *command_build(const Program *program, GError **error);

/* Starts the engine. The program keeps its standard output only if ours goes to a file. */
Session *command_start(const Build *build, const char *output_path, GError **error);

/* Replaces this process by one of jvmscope's other executables. Returns only if that fails. */
int command_exec(char **argv);
/* The same for a command of jvmscope-session. */
int command_hand_over(const char *name, const char *const *words);

/* Makes a write past `ulimit -f` fail as on a full disk, where it would end the process. */
void command_survive_size_limits(void);

/* Valid UTF-8 with no control characters, which a terminal would obey. */
char *command_plain_line(const char *text);
