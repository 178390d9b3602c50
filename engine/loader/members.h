/* Finding fields and methods by the rules of resolution (JVMS 5.4.3), and choosing the method that
 * a call runs (5.4.6). Nothing here checks access. */
#pragma once

#include "engine/model/class.h"

/* In the class and its supertypes, or NULL. These never throw. */
Field *class_lookup_field(const Class *class, Symbol name, Symbol descriptor);
Method *class_lookup_method(const Class *class, Symbol name, Symbol descriptor);
/* One that the class itself declares, and that is neither private nor static. */
Method *class_inheritable_method(const Class *class, Symbol name, Symbol descriptor);

/* What an instance of `receiver` runs for `resolved`, or NULL with AbstractMethodError or the like
 * pending. */
Method *class_select_method(Class *receiver, Method *resolved);
/* The same if it is known to succeed, otherwise NULL. Never throws. */
Method *class_try_select_method(Class *receiver, Method *resolved);
/* As class_select_method(), but for invokevirtual, which lets a method that is not public stand for
 * an interface's. */
Method *class_select_virtual_method(Class *receiver, Method *resolved);
/* What invokespecial in `from` runs for a method named through `named`. `from` may be NULL. */
Method *class_select_special_method(Class *from, const Class *named, Method *resolved);
Method *class_try_select_special_method(Class *from, const Class *named, Method *resolved);
void throw_unimplemented_interface(const Class *receiver, const Class *interface);

/* The declaration of a signature-polymorphic method of MethodHandle or VarHandle, or NULL. */
Method *class_polymorphic_method(const Class *class, Symbol name);
/* invokeBasic or a linkTo method, made for this descriptor; NULL for any other name. */
Method *method_handle_intrinsic(Symbol name, Symbol descriptor);
