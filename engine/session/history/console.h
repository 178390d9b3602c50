/*
 * What the program printed and the user typed, in chunks that know their step. The session's
 * thread writes it and the window reads it. Past a few megabytes the oldest chunks go.
 */
#pragma once

#include "engine/protocol/schema/timeline.h"

typedef struct Console Console;

Console *console_new(void);
void console_free(Console *console);

/* Forgets everything. Chunk numbers go on, so a reader sees that `first` has jumped. */
void console_reset(Console *console);

/* `log` is NULL unless this is a line of the collector's log. */
void console_append(Console *console, gint64 step, ConsoleStream stream, const char *bytes,
                    gsize length, const LogPlace *log);

ConsoleText *console_get(Console *console, gint64 from, gint64 last_step, gsize most_bytes);

/* All that is kept of the standard error stream, trimmed. */
char *console_errors(Console *console);
