/*
 * Everything that passes between the engine and a front end is a record: a plain struct, defined
 * once in schema/NAME.schema. From that, schema/generate.py writes the struct, its section of
 * docs/protocol.md, and a table of its fields. This header describes those tables, which drive
 * the encoding (codec.h) and the JSON (variant.h).
 *
 * An optional field that is absent is NULL if it is text or a record, VALUE_ABSENT if it is a
 * value, and 0 if it is an enum. A number, a flag or a list has a companion, `has_NAME`.
 */
#pragma once

#include "engine/protocol/list.h"
#include "engine/protocol/value.h"

#include <stddef.h>

DECLARE_LIST(IntList, gint64);
DECLARE_LIST(TextList, const char *);
DECLARE_LIST(ValueList, Value);
DECLARE_LIST(Bytes, const guint8);
DECLARE_LIST(AnyList, char);

/* Sets an optional field that has a companion. Only for zero does this differ from assignment. */
#define SET_FIELD(record, field, ...) \
    ((record)->field = (__VA_ARGS__), (record)->has_##field = true)

typedef enum {
    SCHEMA_INT,
    SCHEMA_BOOL,
    SCHEMA_TEXT,
    SCHEMA_BYTES,
    SCHEMA_VALUE,
    SCHEMA_ENUM,
    SCHEMA_RECORD,
} SchemaKind;

typedef struct Schema Schema;

typedef struct {
    const char *name;
    const Schema *type; /* of the items, for a list */
    gsize offset;
    gsize has_offset; /* of `has_NAME`; 0 if there is none */
    bool is_optional, is_list;
    bool is_map;     /* a list that JSON shows as an object, by its items' first field */
    gint64 fallback; /* what an absent number is decoded as */
} SchemaField;

struct Schema {
    SchemaKind kind;
    const char *name;
    gsize size;
    gsize count;               /* of these: */
    const SchemaField *fields; /* a record's */
    const char *const *names;  /* an enum's */
};

#define SCHEMA_OF(Type) (&Type##_schema)

extern const Schema int_schema, bool_schema, text_schema, bytes_schema, Value_schema;

/* What can be asked of the engine about the moment that it is stopped at. */
typedef struct {
    const char *name;
    const Schema *params, *reply;
} Topic;

/* NULL if the record has no such field. */
const SchemaField *schema_find_field(const Schema *type, const char *name);
/* The enum's constant of this name, or -1. */
int schema_find_constant(const Schema *type, const char *name);

/* Where a field's contents are: for an optional record, the record itself. NULL if it is absent. */
const void *schema_field_contents(const SchemaField *field, const void *record);
/* Makes a field present, and gives the place for its contents. */
void *schema_add_field(const SchemaField *field, void *record, Arena *arena);
