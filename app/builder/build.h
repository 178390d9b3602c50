/* From what the user opened to what the engine runs.
 *
 * Building a Program finds the JDK, unpacks a lesson, compiles what needs compiling and picks the
 * main class. None of the program's code runs, and nothing is written beside it. */
#pragma once

#include "app/builder/entry_point.h"
#include "app/lesson/lesson.h"
#include "app/program/compiler.h"
#include "app/program/program.h"

/* The window adds this option to a program whose own do not size the heap. */
#define WINDOW_HEAP_LIMIT "-XX:ErgoHeapSizeLimit=1g"

typedef struct {
    /* What the user can see and edit; filled as far as the build got, even when it fails. */
    GPtrArray *source_files; /* absolute paths, the one to show first at the front */
    GHashTable *sources;     /* class name (dotted) to the path of its source */
    GPtrArray *diagnostics;  /* of Diagnostic */
    GPtrArray *entry_points; /* of EntryPoint: what there is to choose from */
    GPtrArray *missing;      /* names of libraries that the project lists and the machine lacks */
    char *root;              /* where an IDE would run it; NULL outside a folder or project */
    Lesson *lesson;          /* if one was opened; its files are read-only copies */

    Jdk *jdk;
    char *encoding;
    int release;          /* that it was compiled for; 0 is the JDK's own or the lesson's */
    bool can_add_classes; /* for build_add_classes */

    char *main_name;        /* CLASS or CLASS#METHOD that runs; NULL for a jar or a module */
    char *generated_source; /* of the main class, if an expression is the program */
    bool runs_tests;        /* and that is JUnit's to do */

    Launch *launch; /* for the engine */
    GError *error;  /* NULL if it can run */
} Build;

/* Never NULL: look at `error`. Blocks; any thread may call it. */
Build *program_build(const Program *program, const Cancellation *cancellation);

/* As far as `source_files`, `lesson` and `jdk`, without compiling. */
Build *program_scan(const Program *program);

/* The source of a class, from the program or the JDK's src.zip, or NULL. `file_name` is its
 * SourceFile attribute. `path` is set only if the text is a file that can be edited. */
char *build_find_source(const Build *build, const char *class_name, const char *file_name,
                        char **path);

/* These let a running program load one more class of its project. If the first says so, compile
 * with the second, on any thread, and give its result to the third. Nothing is added if there is no
 * such class, or it has errors. */
bool build_may_gain_class(const Build *build, const char *class_name);
Build *program_build_with_class(const Program *program, const char *class_name,
                                const Cancellation *cancellation);
void build_add_classes(Build *build, const Build *fresh);

void build_free(Build *build);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Build, build_free)
