/* The sources that a program may use, found by the classes that they declare.
 *
 * Near sources are where Java expects them, in folders named after their packages, and where
 * students put them: beside the first file. Far sources are all the others in what was opened.
 * They are tried only if the near ones do not suffice, since another exercise's class Stack must
 * not hide java.util.Stack. Files are read only when their package is asked for. */
#pragma once

#include "app/program/compiler.h"
#include "app/program/outline.h"

/* Both are borrowed, and may be NULL. */
SourceIndex *source_index_new(const char *encoding, GHashTable *edits);
void source_index_free(SourceIndex *source_index);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SourceIndex, source_index_free)

/* Never NULL. It lives as long as `source_index`. */
const Outline *source_index_outline(SourceIndex *source_index, const char *path);

/* Where the packages' folders start for that source; its own folder if it is not in its package's.
 */
char *source_index_package_root(SourceIndex *source_index, const char *path);

/* Names the program's first file; then come further roots of packages, and folders of far sources.
 */
void source_index_start_at(SourceIndex *source_index, const char *path);
void source_index_add_root(SourceIndex *source_index, const char *root);
void source_index_add_far_folder(SourceIndex *source_index, const char *folder);

/* A package's classes: a simple name, the path of its source, a simple name... */
GStrv source_index_in_package(SourceIndex *source_index, const char *package, bool looks_far);

/* Adds something that changes whenever that list may have, and is quicker to get. */
void source_index_stamp(SourceIndex *source_index, const char *package, bool looks_far,
                        GChecksum *sum);

/* The source of a class with that binary name, or NULL. */
char *source_index_find_class(SourceIndex *source_index, const char *class_name);

/* Every source, the nearest first. */
GPtrArray *source_index_list_all(SourceIndex *source_index);

/* The editor's text for that path if there is one, otherwise the file's. */
char *request_read(const CompileRequest *request, const char *path, GError **error);
