/* Classes that a program reaches only by name. javac cannot see that they are needed.
 *
 * A class named by a constant, as in Class.forName("Dog"), is needed like any other. If the names
 * are known only at run time, every other source that compiles is compiled too, as in an IDE. */
#pragma once

#include "app/builder/steps.h"

/* Adds to `files` the sources that those in `used` name. Returns whether it added any. */
bool by_name_add_needed(Builder *builder, const GPtrArray *used, GPtrArray *files);

/* Adds to a finished compilation the classes that may be asked for. With `takes_all`, any may. */
bool by_name_add_possible(Builder *builder, bool takes_all, Compilation *program, GError **error);

/* A copy of a folder of classes, to which build_add_classes can add while the program runs. */
char *by_name_copy_classes(const char *classes, GError **error);
