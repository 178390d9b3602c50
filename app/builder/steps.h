/* The steps of a build, one for each kind of thing that can be opened. Private to the build. */
#pragma once

#include "app/builder/build.h"
#include "app/builder/class_path.h"

typedef struct {
    const Program *program;
    Build *build;
    bool compiles; /* false for a survey */
    GCancellable *cancellable;
} Builder;

bool open_source_file(Builder *builder, const char *path, GError **error);
bool open_class_file(Builder *builder, const char *path, GError **error);
bool open_folder(Builder *builder, const char *path, GError **error);
bool open_lesson(Builder *builder, const char *path, GError **error);

/* Completes the launch of a build that has succeeded so far. */
bool builder_finish_launch(Builder *builder, GError **error);

/* Compiles with the build's JDK and options, keeps the diagnostics and gives the classes. */
char *builder_compile(Builder *builder, GPtrArray *files, bool finds_neighbours, GError **error);

/* Compiles a whole program, with `extras` after its classes on the class path, and picks its main
 * class. */
bool builder_compile_program(Builder *builder, GPtrArray *files, GPtrArray *extras,
                             const char *main_class, GError **error);

void builder_set_main_class(Builder *builder, const char *name);

/* Lists the main classes under a folder and picks one: `chosen`, or the only one. With a
 * `source`, only the classes of that file are candidates. */
bool builder_pick_main_class(Builder *builder, const char *classes, const char *chosen,
                             const char *source, GError **error);
