/* Where a project folder keeps its sources, resources and jars. Maven, Gradle, IntelliJ IDEA and
 * Eclipse layouts are recognised by their folders; their build files are never run. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* Adds the folder's sources to `sources` and what they need at run time to `class_path`. */
bool layout_read(const char *folder, GPtrArray *sources, GPtrArray *class_path, GError **error);
