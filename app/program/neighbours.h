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
Neighbours *neighbours_new(const char *encoding, GHashTable *edits);
void neighbours_free(Neighbours *neighbours);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Neighbours, neighbours_free)

/* Never NULL. It lives as long as `neighbours`. */
const Outline *neighbours_outline(Neighbours *neighbours, const char *path);

/* Where the packages' folders start for that source; its own folder if it is not in its package's.
 */
char *neighbours_package_root(Neighbours *neighbours, const char *path);

/* Names the program's first file; then come further roots of packages, and folders of far sources.
 */
void neighbours_start_at(Neighbours *neighbours, const char *path);
void neighbours_add_root(Neighbours *neighbours, const char *root);
void neighbours_add_far_folder(Neighbours *neighbours, const char *folder);

/* A package's classes: a simple name, the path of its source, a simple name... */
GStrv neighbours_in_package(Neighbours *neighbours, const char *package, bool looks_far);

/* Adds something that changes whenever that list may have, and is quicker to get. */
void neighbours_stamp(Neighbours *neighbours, const char *package, bool looks_far, GChecksum *sum);

/* The source of a class with that binary name, or NULL. */
char *neighbours_find_class(Neighbours *neighbours, const char *class_name);

/* Every source, the nearest first. */
GPtrArray *neighbours_list_all(Neighbours *neighbours);

/* The editor's text for that path if there is one, otherwise the file's. */
char *request_read(const CompileRequest *request, const char *path, GError **error);
