/* A MemberName is how java.lang.invoke points at a field or method. Resolving one fills two fields
 * that the machine adds: "vm_method", a method's id, or "vm_index", a field's number. */
#pragma once

#include "engine/natives/natives.h"

/* Makes it stand for a direct call of the method. */
void member_name_set_method(Object *member_name, const Method *method);
/* A method's modifiers, with the MemberName flags that its annotations give. */
int32_t member_name_method_flags(const Method *method);
/* For each class of the library, as it is created. */
void hook_handle_settings(Class *class);
