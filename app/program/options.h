/* Splitting a command line as java does: options, then the program, then its arguments. Options
 * that are not about finding or compiling the program go to the engine, which judges them. */
#pragma once

#include "app/program/program.h"

/* An option of one command, such as -o, that takes a value. A table ends with a NULL name. A name
 * that ends in "..." may be repeated: `value` is then a zeroed array with room for every word. One
 * that ends in "?" takes no value, and `value` is set to the option itself. */
typedef struct {
    const char *name;
    const char **value;
} CommandOption;

/* `words` ends with NULL; `own` may be NULL. The launch is LAUNCH_NOTHING without a program. */
Program *options_parse(const char *const *words, const CommandOption *own, GError **error);

/* The command line that gives the same program. It leaves out what belongs to the user and the
 * machine rather than to the program: the JDK, and --trust. */
GStrv options_to_words(const Program *program);
