/* Records that obey the schema and nothing else, from the test's seed. */
#pragma once

#include "engine/protocol/schema.h"

typedef gint64 (*RandomNumber)(void);

void *random_record(const Schema *type, RandomNumber number, Arena *arena);
