/* Objects that people think of as one value, such as a date, written as their toString() would
 * write them. A query runs no Java, so the text is made from their fields. */
#pragma once

#include "engine/inspect/values.h"

/* False if the object is not yet constructed, or too large to write while a step waits. */
typedef bool (*ValueWriter)(GString *text, const Object *object);

/* NULL unless objects of this class are values. */
ValueWriter value_writer_for(const Class *class);

/* The rest is for the files that have writers. Their tables end with a NULL name. */
typedef struct {
    const char *class_name;
    ValueWriter write;
} ValueClass;

extern const ValueClass number_classes[], time_classes[];

/* Appends the string or the value that a field refers to. False if it is null. */
bool write_field(GString *text, const Object *object, const char *name);
