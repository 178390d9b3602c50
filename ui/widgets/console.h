/* The program's output up to the moment on screen, and a line for typing its input.
 *
 * Signal: "chosen" (gint64 step)   the user clicked output that was printed at this step */
#pragma once

#include "engine/client/session.h"

#include <gtk/gtk.h>
#include <stdbool.h>

#define CONSOLE_TYPE (console_get_type())
G_DECLARE_FINAL_TYPE(Console, console, JVMSCOPE, CONSOLE, GtkBox)

/* Empties the console. `session` may be NULL. */
void console_set_session(Console *console, Session *session);

/* Fetches what is new, and shows everything up to this step. */
void console_show_until(Console *console, gint64 step);

/* Draws the eye and the keyboard to the input line. */
void console_set_waiting(Console *console, bool waiting);
