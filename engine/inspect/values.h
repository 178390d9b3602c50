/* Java values and names as records. Making a reference *mentions* its object: that gets a label,
 * and the overview follows mentions to choose the objects that it lists. */
#pragma once

#include "engine/inspect/reply.h"
#include "engine/model/class.h"
#include "engine/protocol/schema/overview.h"

/* `kind` is a descriptor's first letter. */
Value inspect_value(Slot value, char kind);
Value inspect_value_at(const void *address, char kind);
Value inspect_reference(Object *object);
/* For an object that may be gone by now. */
Value inspect_past_reference(int64_t id, const Class *class);
/* The label that a mention would give it. Free the result. */
char *inspect_label(const Object *object);
void inspect_mention(Object *object);

/* As source code writes it: "java.lang.String", "int[]". Free the result. */
char *inspect_class_name(const Class *class);
const char *inspect_lasting_class_name(const Class *class);
/* The class itself, a superclass or an interface by its name with slashes, or NULL. */
const Class *inspect_supertype(const Class *class, const char *name);
ClassStage inspect_class_state(const Class *class);
/* A user may leave out a package or a folder, as long as what remains is whole. */
bool inspect_name_ends_with(const char *full, const char *wanted, char separator);
/* `name` has slashes. Only the program's classes go without a package: Node is never the JDK's. */
bool inspect_class_is_named(const Class *class, Symbol name);
/* "demo/Main.java", or NULL. Free the result. */
char *inspect_source_path(const Class *class);
MethodRecord inspect_method(const Method *method);

/* NULL if it has been freed. Unless a reply at this moment mentioned it, this walks the heap. */
Object *inspect_find_object(int64_t id);

/* A reference field by name, for objects whose class is not known beforehand; NULL if absent.
 * The name must be a literal or a symbol. */
Object *inspect_field(const Object *object, const char *name);
/* The same for primitive fields; 0 if absent. */
Slot inspect_primitive_field(const Object *object, const char *name);
int32_t inspect_int_field(const Object *object, const char *name);
/* What a reference field or element holds, even in the middle of a collection. */
Object *inspect_reference_in(const Object *object, const Field *field);
Object *inspect_element(const Object *array, int32_t index);

/* The objects that the reply being made has mentioned so far, in order. */
const GPtrArray *inspect_mentions(void);
LabelList inspect_labels(void);
/* Call before each reply. */
void inspect_forget_mentions(void);
/* Call when the machine moves on, since objects move with it. */
void inspect_forget_objects(void);
