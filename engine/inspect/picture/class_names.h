/* Classes by the names that a student writes: Node, not demo.Main$Node. */
#pragma once

#include "engine/model/class.h"

/* A nested class keeps its outer class if it is the library's, or if another of the program's has
 * the same name. The result lasts as long as the reply. */
const char *class_student_name(const Class *class);

/* The class that the source declares this one in, if that is loaded. */
const Class *class_enclosing(const Class *class);

/* Indexes the names of the classes that are new, ahead of need. */
void class_names_catch_up(void);
