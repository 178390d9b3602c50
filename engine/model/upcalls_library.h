/* Upcalls that do what the JDK's class library expects of a VM. */
#pragma once

#include "engine/model/class.h"

/* Defined in engine/natives. */
/* Fills in what the library expects the VM to have put in a new java.lang.Class. */
void mirror_complete(Class *class);
/* Marks as native those methods of a JDK class that the machine carries out itself. */
void natives_replace_methods(ClassFile *file);
/* Gives hooks to those methods of a JDK class that the machine has to hear of. */
void natives_hook_methods(Class *class);
/* Hands a new object to java.lang.ref.Finalizer. */
void finalizer_register(Object *object);
