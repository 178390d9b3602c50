/* The steps of a build, one for each kind of thing that can be opened. Private to the build. */
#pragma once

#include "app/builder/build.h"
#include "app/builder/class_path.h"
#include "app/builder/processors.h"
#include "app/program/source_index.h"
#include "app/project/project.h"

typedef struct {
    const Program *program;
    Build *build;
    bool compiles; /* false for a scan */
    const Cancellation *cancellation;
    SourceIndex *source_index;
    Workspace *workspace;
    const char *folder;    /* that was opened, or NULL */
    bool has_only_sources; /* in that folder, so no part of it has to be searched for resources */
    const Module *module;  /* of the chosen program, or NULL */
    SearchPaths *paths;    /* what that may use */
} Builder;

bool open_source_file(Builder *builder, const char *path, GError **error);
bool open_class_file(Builder *builder, const char *path, GError **error);
bool open_folder(Builder *builder, const char *path, GError **error);
bool open_folder_of_classes(Builder *builder, const char *path, GError **error);
bool open_lesson(Builder *builder, const char *path, GError **error);

/* Completes the launch of a build that has succeeded so far. */
bool builder_finish_launch(Builder *builder, GError **error);
void builder_add_expression_compiler(Builder *builder);
/* For a launch whose `method` is an expression. */
bool builder_start_in_expression(Builder *builder, GError **error);

/* Replaces the build's entry points with those in these sources, which lie below `top`. */
void builder_list_entry_points(Builder *builder, const GPtrArray *sources, const char *top);
bool build_accepts_new_mains(const Build *build);

/* The module of a source: a tool's, or one guessed from its folders. NULL for a lone file. */
const Module *builder_find_module(Builder *builder, const char *path);

/* Takes the root and the libraries that the file at `path` has in that module, which may be NULL.
 */
void builder_join_module(Builder *builder, const Module *module, const char *path);

/* Resource folders join the class path last: stale classes in them must not be compiled against. */
void builder_add_resources(Builder *builder);

/* Whether the sources import from outside the JDK, themselves and the `ignored` prefixes. */
bool builder_imports_library(Builder *builder, const GPtrArray *sources,
                             const char *const *ignored);

/* Compiles a source with what it needs. Without `class_name`, picks its main class. */
bool builder_start_in_source(Builder *builder, const char *path, const char *class_name,
                             GError **error);

/* Completes the request with the build's JDK, options and libraries, and runs it. Its own class
 * path comes before those. `result` starts out zeroed. */
bool builder_run_compiler(Builder *builder, const GPtrArray *files, CompileRequest request,
                          Compilation *result, GError **error);
Processors *builder_processors(const Builder *builder);

/* Takes over a compilation's diagnostics, and notes its sources and the exports that it needs. */
void builder_keep_compilation(Builder *builder, const Compilation *compilation);

/* Compiles exactly these files, keeps the compilation and gives its classes. */
char *builder_compile(Builder *builder, GPtrArray *files, GError **error);

/* Compiles a whole program, with `extras` after its classes on the class path, and picks its main
 * class. */
bool builder_compile_program(Builder *builder, GPtrArray *files, GPtrArray *extras,
                             const char *main_class, GError **error);

/* `name` may begin with a place, as in --main. */
void builder_set_main_class(Builder *builder, const char *name);
void builder_show_first(Builder *builder, const char *source);

/* Picks a main class among those in a folder: `chosen`, or the only one. With a
 * `source`, only the classes of that file are candidates. */
bool builder_pick_main_class(Builder *builder, const char *classes, const char *chosen,
                             const char *source, GError **error);
