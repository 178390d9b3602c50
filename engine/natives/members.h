/* The objects of java.lang.reflect. Their `slot` is the member's number in its class. */
#pragma once

#include "engine/natives/natives.h"

Field *reflected_field(const Object *field);
/* For a Method or a Constructor. */
Method *reflected_method(const Object *executable);
Object *reflected_parameter_types(const Object *executable);

enum {
    FIELD_MODIFIERS = 0x50df,
    METHOD_MODIFIERS = 0x1dff,
};

/* Not even reflection may write it. */
bool field_is_trusted_final(const Field *field);
bool class_is_record(const Class *class);

/* An object whose constructor has yet to run, or NULL with InstantiationException pending. */
Object *instance_new(Class *class);

/* The body of one of a class's attributes. Arrays and primitive types have none. */
Span class_attribute(const Class *class, Symbol name);
/* The text of a table's Signature attribute as a String, or null. */
Object *generic_signature(const Class *class, Span attributes);
/* A Class[] for a list of class constants that starts with its count. With `leniently`, those that
 * fail to load are left out. */
Object *listed_classes(Class *class, Span list, bool leniently);
