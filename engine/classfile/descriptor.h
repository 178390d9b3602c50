/* Descriptors spell types: "I", "[Ljava/lang/String;", "(IJ)V" (JVMS 4.3). A type's first letter
 * is its kind. These functions expect descriptors that the parser has accepted. */
#pragma once

#include <stdbool.h>
#include <string.h>

enum {
    MAX_ARRAY_DIMENSIONS = 255,
    MAX_ARGUMENT_SLOTS = 255,
};

/* The text after the first type in `type`. To visit a method's parameters:
 *     for (const char *p = descriptor + 1; *p != ')'; p = descriptor_next(p)) */
static inline const char *descriptor_next(const char *type)
{
    while (*type == '[')
        type++;
    return *type == 'L' ? strchr(type, ';') + 1 : type + 1;
}

typedef struct {
    int parameter_slots; /* without `this` */
    const char *result;  /* the text after the parameters */
} MethodShape;

MethodShape descriptor_shape(const char *method_descriptor);

static inline const char *descriptor_result(const char *method_descriptor)
{
    return descriptor_shape(method_descriptor).result;
}

static inline int descriptor_parameter_slots(const char *method_descriptor)
{
    return descriptor_shape(method_descriptor).parameter_slots;
}

/* As Java source writes the first type in `type`: "java.lang.String[]". Free the result. */
char *descriptor_to_source(const char *type);
/* As linkage errors write a method: "int Main.max(int, int)". The class may be NULL. Free the
 * result. */
char *descriptor_method_to_source(const char *class_name, const char *name, const char *descriptor);
/* "java/lang/String" with dots. Free the result. */
char *name_with_dots(const char *name);
/* In place, as g_strdelimit() does, but with no call for each letter. */
char *name_replace(char *name, char from, char to);

static inline bool kind_is_reference(char kind)
{
    return kind == 'L' || kind == '[';
}

static inline int kind_slots(char kind)
{
    return kind == 'V' ? 0 : kind == 'J' || kind == 'D' ? 2 : 1;
}

/* Bytes in a field or an array element. */
int kind_size(char kind);
/* "int" for 'I', "void" for 'V'; NULL unless the kind is primitive. */
const char *kind_name(char kind);

/* The kind that a value has on the operand stack: 'I' for the small integers, 'L' for arrays. */
static inline char kind_on_stack(char kind)
{
    return kind == '['                                                ? 'L'
           : kind == 'Z' || kind == 'B' || kind == 'C' || kind == 'S' ? 'I'
                                                                      : kind;
}

/* The kind of element that newarray's operand asks for, or 0 if it names none. */
static inline char kind_of_array_type(int code)
{
    return code >= 4 && code <= 11 ? "ZCFDBSIJ"[code - 4] : 0;
}
