#include "app/web/transcript.h"

#include "app/program/json_text.h"
#include "ui/words/terminal.h"

enum {
    MOST_BYTES = 8000
};

static void add_span(GString *json, const TerminalSpan *span, const char *start, const char *end)
{
    static const char *const streams[] = {
        [CONSOLE_IN] = "in", [CONSOLE_OUT] = "out", [CONSOLE_ERR] = "err"};
    g_autofree char *text = g_strndup(start, end - start);
    g_autofree char *colour = g_strdup_printf("#%06x", span->style.foreground);
    json_add_raw(json, NULL, "[");
    json_add_string(json, NULL, streams[span->stream]);
    json_add_string(json, NULL, text);
    if (span->style.foreground != TERMINAL_DEFAULT_COLOUR)
        json_add_string(json, NULL, colour);
    g_string_append_c(json, ']');
}

gboolean transcript_add(GString *json, Session *session, const Overview *overview,
                        gint64 *next_chunk)
{
    gint64 step = overview->ended ? G_MAXINT64 : overview->step;
    g_autoptr(ConsoleText) console = session_get_console_tail(session, 0, step, MOST_BYTES);
    if (console->next == *next_chunk)
        return FALSE;
    *next_chunk = console->next;
    g_autoptr(Terminal) terminal = terminal_new();
    FOR_EACH_ITEM(chunk, console->chunks)
        terminal_write(terminal, chunk);

    /* One write may be far longer than was asked for. */
    const char *text = terminal->text->str, *last = text + terminal->text->len;
    const char *first =
        last - text > MOST_BYTES ? g_utf8_find_next_char(last - MOST_BYTES, NULL) : text;
    json_add_raw(json, NULL, "{");
    json_add_raw(json, "isCut", console->first > 0 || first > text ? "true" : "false");
    json_add_raw(json, "runs", "[");
    for (guint i = 0; i < terminal->spans->len; i++) {
        const TerminalSpan *span = terminal_span(terminal, i);
        const char *end = i + 1 < terminal->spans->len ? text + span[1].start : last;
        if (end > first)
            add_span(json, span, MAX(text + span->start, first), end);
    }
    g_string_append(json, "]}");
    return TRUE;
}
