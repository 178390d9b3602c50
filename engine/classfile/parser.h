/* What the parts of the parser share. A fault anywhere jumps straight back to classfile_parse(),
 * so the parts read like the specification's structures, with no error paths. Messages follow
 * those of `java`, because students search for them. */
#pragma once

#include "engine/classfile/classfile.h"

#include <setjmp.h>

/* Something that may occur only once in a class, such as a method's name with its descriptor. */
typedef struct {
    uint64_t high, low;
} Key;

typedef struct {
    ClassFile *file;
    const ParseOptions *options;
    const char *name; /* for messages */
    const uint8_t *at, *end;
    GArray *keys;
    GError **error;
    jmp_buf failure;
} Parser;

G_NORETURN void parser_refuse(Parser *parser, ClassFileError code, const char *format, ...)
    G_GNUC_PRINTF(3, 4);

/* A format error, whose message goes on " in class file Main". */
#define MALFORMED(parser, format, ...)                                                       \
    parser_refuse(parser, CLASSFILE_ERROR_FORMAT, format " in class file %s", ##__VA_ARGS__, \
                  (parser)->name)

#define REQUIRE(parser, condition, ...)     \
    do {                                    \
        if (G_UNLIKELY(!(condition)))       \
            MALFORMED(parser, __VA_ARGS__); \
    } while (0)

static inline const uint8_t *take(Parser *parser, size_t count)
{
    if (G_UNLIKELY((size_t)(parser->end - parser->at) < count))
        parser_refuse(parser, CLASSFILE_ERROR_FORMAT, "Truncated class file");
    parser->at += count;
    return parser->at - count;
}

static inline uint16_t take_u2(Parser *parser)
{
    return read_u2(take(parser, 2));
}

static inline uint32_t take_u4(Parser *parser)
{
    return read_u4(take(parser, 4));
}

/* Reads an index that must name a constant with this tag. `role` says what it is for. */
static inline uint16_t take_optional_index(Parser *parser, ConstantTag tag, const char *role)
{
    uint16_t index = take_u2(parser);
    REQUIRE(parser, !index || constant_tag(parser->file, index) == tag,
            "Invalid constant pool index %u for %s", index, role);
    return index;
}

static inline uint16_t take_index(Parser *parser, ConstantTag tag, const char *role)
{
    uint16_t index = take_optional_index(parser, tag, role);
    REQUIRE(parser, index, "Invalid constant pool index 0 for %s", role);
    return index;
}

static inline Symbol take_text(Parser *parser, const char *role)
{
    return parser->file->constants[take_index(parser, CONSTANT_UTF8, role)].text;
}

void keys_add(Parser *parser, uint64_t high, uint64_t low);
/* Forgets the keys, and counts those that repeated an earlier one. `example` may be NULL. */
guint keys_take_repeats(Parser *parser, Key *example);

/* parse_constants.c */
void parse_constants(Parser *parser);

/* parse_attributes.c: each reads a whole table. */
Span parse_field_attributes(Parser *parser, FieldInfo *field);
Span parse_method_attributes(Parser *parser, MethodInfo *method);
Span parse_class_attributes(Parser *parser);
/* False in a file that is older than the attribute, where it has not been checked. */
bool attribute_is_recognized(const ClassFile *file, Symbol name);

/* legality.c */
void check_utf8(Parser *parser, const uint8_t *bytes, size_t length);
void check_class_name(Parser *parser, Symbol name);
/* These two do nothing for a trusted file. */
void check_field(Parser *parser, Symbol name, Symbol descriptor);  /* the descriptor may be NULL */
void check_method(Parser *parser, Symbol name, Symbol descriptor); /* the name may be NULL */
G_NORETURN void refuse_descriptor(Parser *parser, const char *what, Symbol name, Symbol descriptor);
/* These return the flags that count. */
uint16_t check_class_access(Parser *parser, uint16_t access);
uint16_t check_field_access(Parser *parser, uint16_t access);
uint16_t check_method_access(Parser *parser, uint16_t access, Symbol name);
