/* With --fold-jars, the classes that the Application loader takes from jars count as library, as
 * the JDK's do: stepping passes over them, and their frames and objects are folded.
 *
 * Folding starts with the main class. What had to be defined before it, such as a superclass in a
 * jar, counts as the program's, so that a session still pauses before any of that code has run. */
#pragma once

#include "engine/model/class.h"

/* `main_class` is dotted. `own_jar` is never folded, and may be NULL. */
void folded_jars_init(const char *main_class, const char *own_jar);

/* Asked once for each class, when its supertypes have been defined. */
bool folded_jars_hold(const Class *class);
