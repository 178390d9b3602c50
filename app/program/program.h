/* A Program is the user's request: a file, folder or class name with options, as typed on the
 * command line or set in the window. app/builder turns it into something that the engine can run.
 */
#pragma once

#include "app/program/error.h"
#include "engine/protocol/launch.h"

#include <stdbool.h>

typedef struct {
    Launch *launch;    /* its program may also name a source, a class file, a folder or a lesson */
    char *main_class;  /* the choice among several, or NULL */
    char *main_method; /* of that class, to run in place of main; or NULL */
    bool trusts;       /* its annotation processors and compiler plug-ins may run */
    bool runs_in_root; /* even if it is one file: it was chosen in the window */
    char *encoding;    /* of the sources; NULL is UTF-8 */
    int release;       /* to compile for; 0 is the JDK's own */
    bool is_interactive;       /* the user may yet choose another entry point, or load any class */
    GPtrArray *loaded_classes; /* the names that the user has asked a loader for */
    GHashTable *edits;         /* absolute path to the editor's unsaved text; owns both */
} Program;

/* `target` may be NULL. */
Program *program_new(const char *target);
Program *program_copy(const Program *program);

/* Chooses what to run, from "CLASS", "CLASS#METHOD" or NULL, and gives that back. */
void program_set_main(Program *program, const char *name);
char *program_get_main(const Program *program);

/* In place of METHOD may stand an expression, if it starts with "(" or "new ". NULL is none. */
bool main_method_is_expression(const char *method);

void program_free(Program *program);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Program, program_free)
