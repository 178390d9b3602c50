/* What a terminal would show of a program's output. It follows the ANSI sequences for colours and
 * for clearing the screen, and form feed, carriage return and backspace. It has no cursor to move,
 * so it drops every other sequence. */
#pragma once

#include "engine/session/session.h"

#include <stdbool.h>

enum {
    TERMINAL_DEFAULT_COLOUR = -1
};

typedef struct {
    int foreground, background; /* 0xRRGGBB */
    bool is_bold, is_italic, is_underlined;
} TerminalStyle;

/* Text of one style from one write. It ends where the next begins. */
typedef struct {
    gsize start;
    gint64 step;
    ConsoleStream stream;
    TerminalStyle style;
    LogPlace log; /* its entry is 0 unless this is a line of the collector's log */
} TerminalSpan;

typedef struct {
    GString *text;
    GArray *spans;
    gsize unchanged; /* writing lowers this to the first byte of `text` that it removes */

    TerminalStyle style;
    GString *sequence;   /* an escape sequence that is not complete yet */
    bool is_at_home;     /* the cursor was sent to the top, so erasing below it clears the screen */
    bool is_overwriting; /* after a carriage return, new text replaces the line */
} Terminal;

Terminal *terminal_new(void);
void terminal_free(Terminal *terminal);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Terminal, terminal_free)

void terminal_write(Terminal *terminal, const ConsoleChunk *chunk);

static inline const TerminalSpan *terminal_span(const Terminal *terminal, guint index)
{
    return &g_array_index(terminal->spans, TerminalSpan, index);
}
