/* A record with the names of its fields, for JSON: a GVariant dictionary, in the schema's order and
 * without the fields that are absent. An enum becomes its name, and a reference {ref: id}. */
#pragma once

#include "engine/protocol/schema.h"

/* Floating. The record's text must be UTF-8, as that of a message is. */
GVariant *variant_of_record(const Schema *type, const void *record);
