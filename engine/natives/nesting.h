/* Classes inside classes, as the source wrote them. To the machine all classes are top-level: only
 * attributes remember the nesting. */
#pragma once

#include "engine/natives/natives.h"

/* An entry of InnerClasses. A local class has no outer, and an anonymous one no simple name. */
typedef struct {
    Symbol inner, outer, simple_name;
    uint16_t access;
} Nesting;

/* The class's entry for itself; all zero for one that is top-level. */
Nesting class_nesting(const Class *class);

/* As Class.getModifiers() gives them: a nested class may be private or static. */
int32_t class_modifiers(const Class *class);
