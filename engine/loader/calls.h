/* Calling the JDK's Java code by name. Arguments follow the descriptor: int for the small types,
 * int64_t, double, Object *. They are kept alive while the class is initialised. A method that
 * does not exist is fatal, since the JDK is then not one that we know. */
#pragma once

#include "engine/model/class.h"

Slot call_static(const char *class_name, const char *name, const char *descriptor, ...);
Slot call_virtual(Object *receiver, const char *name, const char *descriptor, ...);
/* Allocates and constructs. NULL with an exception pending. */
Object *call_new(const char *class_name, const char *descriptor, ...);
/* Runs a constructor on an object that exists already. */
void call_constructor(Object *object, const char *descriptor, ...);

/* Boxes without running Java, and reads a box. box_kind() is 0 for any other class. */
Object *box_new(char kind, Slot value);
char box_kind(const Class *class);
Slot box_value(const Object *box);
