/* The program's output up to the moment on screen, and a line for typing its input.
 *
 * Signal: "chosen" (const TerminalSpan *span)   the user clicked this output */
#pragma once

#include "engine/session/session.h"

#include <gtk/gtk.h>
#include <stdbool.h>

#define CONSOLE_PANE_TYPE (console_pane_get_type())
G_DECLARE_FINAL_TYPE(ConsolePane, console_pane, JVMSCOPE, CONSOLE_PANE, GtkBox)

/* Empties the console. `session` may be NULL. */
void console_pane_set_session(ConsolePane *console, Session *session);

/* Fetches what is new, and shows everything up to this step. */
void console_pane_show_until(ConsolePane *console, gint64 step);

/* Whether all output up to this step has been dropped, to make room for later output. */
bool console_pane_has_lost(ConsolePane *console, gint64 step);

/* Enough for the end of the output, up to a menu's length. */
int console_pane_get_wanted_height(ConsolePane *console);

/* Highlights the input line, and gives it the focus. */
void console_pane_set_waiting(ConsolePane *console, bool waiting);

/* A bare pane shows its input line only while the program waits for input. */
void console_pane_set_bare(ConsolePane *console, bool bare);
