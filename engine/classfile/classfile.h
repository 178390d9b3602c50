/* A class file, parsed and format-checked (JVMS 4.1-4.8), and nothing more: no class is loaded and
 * no name resolved. Every index in the result has been checked to name a constant of the right
 * kind, so readers need no checks of their own. Bytecode is the verifier's business. */
#pragma once

#include "engine/classfile/symbol.h"

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

enum {
    ACC_PUBLIC = 0x0001,
    ACC_PRIVATE = 0x0002,
    ACC_PROTECTED = 0x0004,
    ACC_STATIC = 0x0008,
    ACC_FINAL = 0x0010,
    ACC_SUPER = 0x0020,
    ACC_SYNCHRONIZED = 0x0020,
    ACC_VOLATILE = 0x0040,
    ACC_BRIDGE = 0x0040,
    ACC_TRANSIENT = 0x0080,
    ACC_VARARGS = 0x0080,
    ACC_NATIVE = 0x0100,
    ACC_INTERFACE = 0x0200,
    ACC_ABSTRACT = 0x0400,
    ACC_STRICT = 0x0800,
    ACC_SYNTHETIC = 0x1000,
    ACC_ANNOTATION = 0x2000,
    ACC_ENUM = 0x4000,
    ACC_MODULE = 0x8000,
};

typedef enum {
    CONSTANT_UNUSED = 0, /* entry 0, and the entry after a long or double */
    CONSTANT_UTF8 = 1,
    CONSTANT_INTEGER = 3,
    CONSTANT_FLOAT = 4,
    CONSTANT_LONG = 5,
    CONSTANT_DOUBLE = 6,
    CONSTANT_CLASS = 7,
    CONSTANT_STRING = 8,
    CONSTANT_FIELD = 9,
    CONSTANT_METHOD = 10,
    CONSTANT_INTERFACE_METHOD = 11,
    CONSTANT_NAME_AND_TYPE = 12,
    CONSTANT_METHOD_HANDLE = 15,
    CONSTANT_METHOD_TYPE = 16,
    CONSTANT_DYNAMIC = 17,
    CONSTANT_INVOKE_DYNAMIC = 18,
    CONSTANT_MODULE = 19,
    CONSTANT_PACKAGE = 20,
} ConstantTag;

/* What a method handle does with its member. */
typedef enum {
    REF_GET_FIELD = 1,
    REF_GET_STATIC,
    REF_PUT_FIELD,
    REF_PUT_STATIC,
    REF_INVOKE_VIRTUAL,
    REF_INVOKE_STATIC,
    REF_INVOKE_SPECIAL,
    REF_NEW_INVOKE_SPECIAL,
    REF_INVOKE_INTERFACE,
} HandleKind;

typedef struct {
    uint8_t tag;
    uint16_t first;  /* the entry's first index; a handle's kind; a bootstrap method's number */
    uint16_t second; /* its second index; a handle's member */
    union {
        uint64_t bits; /* a number; an int or float is in the low half */
        Symbol text;   /* a Utf8, or the Utf8 that a class, string or method type names */
    };
} Constant;

/* An attribute's body, inside the file's bytes. `bytes` is NULL when there is none. */
typedef struct {
    const uint8_t *bytes;
    uint32_t length;
} Span;

/* Moves past `size` bytes that nobody has checked, and gives the last one or two as a number.
 * Reading past the end gives zeros. */
uint16_t span_take(Span *rest, uint32_t size);

typedef struct {
    uint16_t start, end, handler;
    uint16_t catch_type; /* a class constant, or 0 for any */
} Handler;

typedef struct {
    uint16_t access;
    Symbol name, descriptor;
    uint16_t constant_value; /* of a static field, or 0 */
    Span attributes;         /* the whole table, for attribute_find() */
} FieldInfo;

typedef struct {
    uint16_t access;
    char result_kind; /* the first letter of its result's descriptor */
    Symbol name, descriptor;
    uint16_t argument_slots; /* with `this` */
    uint16_t max_stack, max_locals;
    uint16_t handler_count;
    uint32_t code_length;
    const uint8_t *code; /* NULL if abstract or native */
    Handler *handlers;
    Span attributes, code_attributes;
} MethodInfo;

typedef struct {
    uint16_t handle; /* a method handle constant */
    uint16_t argument_count;
    uint16_t *arguments;
} BootstrapMethod;

typedef struct {
    const uint8_t *bytes;
    size_t length;
    uint16_t major, minor, access;
    uint16_t this_class, super_class; /* class constants; Object's super_class is 0 */
    uint16_t constant_count, interface_count, field_count, method_count, bootstrap_count;
    bool owns_bytes;
    Constant *constants;
    uint16_t *interfaces;
    FieldInfo *fields;
    MethodInfo *methods;
    BootstrapMethod *bootstraps;
    Symbol name;        /* with slashes */
    Symbol source_file; /* or NULL */
    Span attributes;
} ClassFile;

#define CLASSFILE_ERROR (classfile_error_quark())
GQuark classfile_error_quark(void);

typedef enum {
    CLASSFILE_ERROR_FORMAT,  /* a ClassFormatError */
    CLASSFILE_ERROR_VERSION, /* an UnsupportedClassVersionError */
    CLASSFILE_ERROR_MODULE,  /* a NoClassDefFoundError: module-info is no class */
} ClassFileError;

typedef struct {
    const char *name;      /* for messages; may be NULL */
    uint16_t newest_major; /* later versions are refused; UINT16_MAX takes any, previews too */
    bool allow_preview;
    bool allow_module;
    bool lax_names; /* as the JDK's own loaders do, let old files have names that Java could not */
    bool trusted;   /* the JDK's own: names and descriptors go unchecked, for a quick start */
    bool borrows_bytes; /* they outlive the result, which then makes no copy */
} ParseOptions;

ClassFile *classfile_parse(const uint8_t *bytes, size_t length, const ParseOptions *options,
                           GError **error);
void classfile_free(ClassFile *file);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ClassFile, classfile_free)

/* Major versions, by the release that brought them. */
enum {
    JAVA_1 = 45,
    JAVA_5 = 49,
    JAVA_6 = 50,
    JAVA_7 = 51,
    JAVA_8 = 52,
    JAVA_9 = 53,
    JAVA_11 = 55,
    JAVA_12 = 56,
    JAVA_16 = 60,
    JAVA_17 = 61,
    JAVA_25 = 69,
    PREVIEW_MINOR = 0xffff,
};

/* The tag at an index that nobody has checked; CONSTANT_UNUSED if there is no such entry. */
static inline ConstantTag constant_tag(const ClassFile *file, uint32_t index)
{
    return index < file->constant_count ? file->constants[index].tag : CONSTANT_UNUSED;
}

/* The kind that ldc pushes for a constant: 'I', 'F', 'J', 'D' or 'L'; 0 if it cannot be loaded. */
char constant_kind(const ClassFile *file, uint32_t index);

typedef struct {
    Symbol name;
    Span body;
} Attribute;

/* Walks a table, which starts with its count:
 *     for (Attribute each = {0}; attribute_next(file, table, &each);) */
bool attribute_next(const ClassFile *file, Span table, Attribute *attribute);

/* The first attribute of that name in a table, unless the file is too old to mean anything by it.
 */
Span attribute_find(const ClassFile *file, Span table, Symbol name);
/* Whether the body of NestMembers or PermittedSubclasses names this class. */
bool attribute_lists_class(const ClassFile *file, Span list, Symbol name);
/* Whether a table's RuntimeVisibleAnnotations hold one of this type, given as a descriptor. */
bool attribute_has_annotation(const ClassFile *file, Span table, Symbol descriptor);
/* That annotation's value if it has one string, otherwise ""; NULL if there is no such annotation.
 */
Symbol attribute_annotation_text(const ClassFile *file, Span table, Symbol descriptor);

/* Drops its code, for a method that the machine carries out itself. */
void method_info_make_native(MethodInfo *method);

/* The source line of a bytecode, or -1. */
int method_info_line(const ClassFile *file, const MethodInfo *method, uint32_t pc);
/* The variable in a local slot at a bytecode, if the debug information names one. */
bool method_info_local(const ClassFile *file, const MethodInfo *method, uint32_t pc, uint32_t slot,
                       Symbol *name, Symbol *descriptor);
/* Its generic signature, or NULL. */
Symbol method_info_local_signature(const ClassFile *file, const MethodInfo *method, uint32_t pc,
                                   uint32_t slot);
/* Its entry in the LocalVariableTable, which tells it from another of the same name; or NULL. */
const uint8_t *method_info_local_entry(const ClassFile *file, const MethodInfo *method, uint32_t pc,
                                       uint32_t slot);

/* The class that a field or method constant names. */
static inline Symbol constant_member_class(const ClassFile *file, uint16_t index)
{
    return file->constants[file->constants[index].first].text;
}

/* The name and descriptor of a field, method, dynamic or invokedynamic constant. */
static inline Symbol constant_member_name(const ClassFile *file, uint16_t index)
{
    return file->constants[file->constants[file->constants[index].second].first].text;
}

static inline Symbol constant_member_descriptor(const ClassFile *file, uint16_t index)
{
    return file->constants[file->constants[file->constants[index].second].second].text;
}

static inline uint16_t read_u2(const uint8_t *bytes)
{
    return (uint16_t)(bytes[0] << 8 | bytes[1]);
}

static inline uint32_t read_u4(const uint8_t *bytes)
{
    return (uint32_t)read_u2(bytes) << 16 | read_u2(bytes + 2);
}
