/* Tests look things up by name and compare whole replies, so they see messages as JSON does: as the
 * dictionaries of engine/protocol/variant.h. They write parameters in the same form. */
#pragma once

#include "engine/session/session.h"

/* A new reference, with `labels` for the objects that it refers to. NULL for NULL. */
GVariant *named_message(const Message *message);
/* The same, and it drops the message. */
GVariant *named_take(Message *message);
GVariant *named_call(Session *session, Request *request, GError **error);

/* These consume floating arguments, which may be NULL. An unknown key fails the test. */
Request *named_query(const char *topic, GVariant *params);
Request *named_action(const char *kind, GVariant *params);
Request *named_breakpoints(GVariant *list);

/* A NULL record, a missing key or a key of another type gives the fallback. */
bool record_has(GVariant *record, const char *key);
gint64 record_int(GVariant *record, const char *key, gint64 fallback);
bool record_bool(GVariant *record, const char *key);
const char *record_string(GVariant *record, const char *key, const char *fallback);
GVariant *record_get(GVariant *record, const char *key); /* a new reference, or NULL */
Moment moment_of(GVariant *record);

gsize record_list_length(GVariant *list);                /* 0 for NULL */
GVariant *record_list_item(GVariant *list, gsize index); /* a new reference, or NULL */

/* value_reference() and value_text() for the values in them. `reply` has the labels. */
gint64 named_reference(GVariant *value);
char *named_text(GVariant *value, GVariant *reply);
