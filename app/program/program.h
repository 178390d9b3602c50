/* From what the user opened to what the engine runs.
 *
 * A Program is the user's wish: a file, folder or class name with options, as typed on the command
 * line or set in the window. Building it finds the JDK, compiles what needs compiling and picks
 * the main class. None of the program's code runs, and nothing is written beside it. */
#pragma once

#include "app/program/compiler.h"
#include "app/program/error.h"
#include "engine/client/launch.h"

typedef struct Lesson Lesson;

typedef struct {
    Launch *launch;    /* its program may also name a source, a class file, a folder or a lesson */
    char *main_class;  /* the choice among several, or NULL */
    char *encoding;    /* of the sources; NULL is UTF-8 */
    int release;       /* to compile for; 0 is the JDK's own */
    GHashTable *edits; /* absolute path to the editor's unsaved text; owns both */
} Program;

/* `target` may be NULL. */
Program *program_new(const char *target);
Program *program_copy(const Program *program);
void program_free(Program *program);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Program, program_free)

typedef struct {
    /* What the user can see and edit; filled as far as the build got, even when it fails. */
    GPtrArray *source_files; /* absolute paths, the one to show first at the front */
    GHashTable *sources;     /* class name (dotted) to the path of its source */
    GPtrArray *diagnostics;  /* of Diagnostic */
    GPtrArray *main_classes; /* the names to choose from */
    Lesson *lesson;          /* if one was opened; its files are read-only copies */

    Jdk *jdk;
    char *encoding;

    Launch *launch; /* for the engine */
    GError *error;  /* NULL if it can run */
} Build;

/* Never NULL: look at `error`. Blocks; any thread may call it. */
Build *program_build(const Program *program, GCancellable *cancellable);

/* As far as `source_files`, `lesson` and `jdk`, without compiling. */
Build *program_survey(const Program *program);

/* The source of a class, from the program or the JDK's src.zip, or NULL. `file_name` is its
 * SourceFile attribute. `path` is set only if the text is a file that can be edited. */
char *build_find_source(const Build *build, const char *class_name, const char *file_name,
                        char **path);

void build_free(Build *build);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Build, build_free)
