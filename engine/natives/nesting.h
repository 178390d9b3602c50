/* Classes inside classes, as the source wrote them. To the machine all classes are top-level: only
 * attributes remember the nesting. */
#pragma once

#include "engine/natives/natives.h"

/* As Class.getModifiers() gives them: a nested class may be private or static. */
int32_t class_modifiers(const Class *class);
