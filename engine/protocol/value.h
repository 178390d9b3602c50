/* A Java value, as the engine reports it. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef enum {
    VALUE_ABSENT,
    VALUE_NULL,
    VALUE_REFERENCE,
    VALUE_BOOLEAN,
    VALUE_CHAR,
    VALUE_INT, /* also a byte or a short */
    VALUE_LONG,
    VALUE_DOUBLE, /* also a float, as the double with the same digits */
    VALUE_KIND_COUNT,
} ValueKind;

typedef struct {
    ValueKind kind;
    union {
        gint64 integer; /* of a reference, the object's id */
        double real;
    };
    /* A reference's label, such as Node #7 or "text"; a char, escaped as in source. */
    const char *text;
} Value;

/* The object's id; 0 for anything but a reference. */
static inline gint64 value_reference(Value value)
{
    return value.kind == VALUE_REFERENCE ? value.integer : 0;
}

static inline bool value_equal(Value a, Value b)
{
    return a.kind == b.kind && a.integer == b.integer;
}

/* As Java writes it: 6, 1.5, 'a', null; a reference by its label. Free the result. */
char *value_text(Value value);
