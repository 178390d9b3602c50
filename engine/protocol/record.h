/*
 * Everything that passes between the engine and a front end is a record: a GVariant of type a{sv}.
 * These calls make records and read them without ceremony. docs/protocol.md lists their shapes.
 */
#pragma once

#include <glib.h>
#include <stdbool.h>

/*
 * Writing. Keys keep their order. A NULL string or value leaves its key out, and floating values
 * are consumed.
 *
 *     Record record = RECORD_INIT;
 *     record_put_string(&record, "name", "main");
 *     return record_end(&record);
 */
typedef GVariantBuilder Record;
#define RECORD_INIT G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE_VARDICT)

void record_put(Record *record, const char *key, GVariant *value);
void record_put_int(Record *record, const char *key, gint64 value);
void record_put_bool(Record *record, const char *key, bool value);
void record_put_string(Record *record, const char *key, const char *value); /* mends bad UTF-8 */
void record_take_string(Record *record, const char *key, char *value);      /* and frees it */
void record_put_all(Record *record, GVariant *other);                       /* borrows `other` */
GVariant *record_end(Record *record);                                       /* floating */

/* A list is an array of variants, so it may hold records and plain values alike. */
typedef GVariantBuilder RecordList;
#define RECORD_LIST_INIT G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE("av"))

GVariant *record_text(char *text); /* a string for a list: mends it, and frees it */
void record_list_add(RecordList *list, GVariant *item);
void record_put_list(Record *record, const char *key, RecordList *list); /* ends the list */

/* Reading. A NULL record, a missing key or a key of another type gives the fallback. */
gboolean record_has(GVariant *record, const char *key);
gint64 record_int(GVariant *record, const char *key, gint64 fallback);
gboolean record_bool(GVariant *record, const char *key);
const char *record_string(GVariant *record, const char *key, const char *fallback); /* borrowed */
GVariant *record_get(GVariant *record, const char *key); /* a new reference, or NULL */

gsize record_list_length(GVariant *list);                /* 0 for NULL */
GVariant *record_list_item(GVariant *list, gsize index); /* a new reference, or NULL */

/* The Java values in records. */
gint64 value_reference(GVariant *value); /* the object's id; 0 for null and primitives */
gboolean value_is_null(GVariant *value);
/* As Java writes it: 6, 1.5, 'a', null. `reply` has the labels of references: Node #7, "text". */
char *value_text(GVariant *value, GVariant *reply);
