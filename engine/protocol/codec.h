/*
 * Records as bytes. Both ends are built from one schema, so fields go in order and without names.
 * Numbers are zigzag varints; text, bytes and lists follow their length; an optional field follows
 * a byte that says whether it is there.
 */
#pragma once

#include "engine/protocol/schema.h"

/* Appends a record. Text that is not UTF-8 is mended, and required text that is NULL is empty. */
void codec_encode(const Schema *type, const void *record, GString *out);

/* The same, into an arena. */
Bytes codec_pack(const Schema *type, const void *record, Arena *arena);

/* Fills a zeroed record, whose text then points into `bytes`. False if they are damaged in any way
 * that the schema can tell: required text is never NULL, and an enum is never out of range. */
bool codec_decode(const Schema *type, Bytes bytes, void *record, Arena *arena);

/* Whether two records would be encoded alike. Either may be NULL. */
bool codec_equal(const Schema *type, const void *a, const void *b);
#define RECORDS_EQUAL(Type, a, b) codec_equal(SCHEMA_OF(Type), (const Type *){a}, (const Type *){b})
