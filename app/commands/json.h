/* Records as JSON Lines, on standard output or in a file. */
#pragma once

#include "engine/protocol/schema.h"
#include <stdbool.h>

typedef struct JsonLines JsonLines;

/* A NULL path is standard output. The file is not touched until there is something to write. */
JsonLines *json_lines_new(const char *path);
bool json_lines_write(JsonLines *lines, const Schema *type, const void *record);

/* Reports the first failure to write. */
bool json_lines_finish(JsonLines *lines, GError **error);

void json_lines_free(JsonLines *lines);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(JsonLines, json_lines_free)
