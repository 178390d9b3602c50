#include "ui/words/terminal.h"

#include <string.h>

enum {
    ESCAPE = 0x1b,
    LONGEST_SEQUENCE = 2048, /* so that one that never ends cannot swallow the output */
};

static const TerminalStyle plain = {.foreground = TERMINAL_DEFAULT_COLOUR,
                                    .background = TERMINAL_DEFAULT_COLOUR};

Terminal *terminal_new(void)
{
    Terminal terminal = {.text = g_string_new(NULL),
                         .spans = g_array_new(FALSE, FALSE, sizeof(TerminalSpan)),
                         .style = plain,
                         .sequence = g_string_new(NULL)};
    return g_memdup2(&terminal, sizeof terminal);
}

void terminal_free(Terminal *terminal)
{
    g_string_free(terminal->text, TRUE);
    g_array_unref(terminal->spans);
    g_string_free(terminal->sequence, TRUE);
    g_free(terminal);
}

/* Erasing */

static void erase_from(Terminal *terminal, gsize offset)
{
    g_string_truncate(terminal->text, offset);
    terminal->unchanged = MIN(terminal->unchanged, offset);
    guint count = terminal->spans->len;
    while (count > 0 && terminal_span(terminal, count - 1)->start >= offset)
        count--;
    g_array_set_size(terminal->spans, count);
}

static void erase_line(Terminal *terminal)
{
    const char *text = terminal->text->str, *line_end = memrchr(text, '\n', terminal->text->len);
    erase_from(terminal, line_end ? line_end + 1 - text : 0);
}

static void erase_character(Terminal *terminal)
{
    const char *text = terminal->text->str;
    const char *last = g_utf8_find_prev_char(text, text + terminal->text->len);
    if (last && *last != '\n')
        erase_from(terminal, last - text);
}

/* Colours */

/* Of xterm's 256. The first sixteen are chosen to be legible on both a light and a dark pane, where
 * black and white text can only be the pane's own colour. */
static int indexed_colour(int index, bool is_background)
{
    static const int basic[] = {0x5e5c64, 0xe5484d, 0x26a269, 0xb88700,
                                0x3584e4, 0xc061cb, 0x0e9aa7, 0xc0bfbc};
    static const int levels[] = {0, 95, 135, 175, 215, 255};
    if (!is_background && (index == 0 || index == 7 || index == 15))
        return TERMINAL_DEFAULT_COLOUR;
    if (index < 16)
        return index == 8 ? 0x8a898e : basic[index % 8];
    if (index >= 232)
        return (8 + 10 * (index - 232)) * 0x010101;
    index -= 16;
    return levels[index / 36] << 16 | levels[index / 6 % 6] << 8 | levels[index % 6];
}

static int next_parameter(const char **position)
{
    char *end;
    guint64 value = g_ascii_strtoull(*position, &end, 10);
    *position = end + (*end == ';' || *end == ':');
    return (int)MIN(value, 255);
}

/* "5;N" or "2;R;G;B" */
static int extended_colour(const char **position, bool is_background)
{
    if (next_parameter(position) == 5)
        return indexed_colour(next_parameter(position), is_background);
    int colour = 0;
    for (int i = 0; i < 3; i++)
        colour = colour << 8 | next_parameter(position);
    return colour;
}

/* SGR, "select graphic rendition". */
static void set_style(TerminalStyle *style, const char *parameters)
{
    do {
        int code = next_parameter(&parameters), group = code / 10, digit = code % 10;
        bool is_background = group == 4 || group == 10, is_bright = group == 9 || group == 10;
        int *colour = is_background ? &style->background : &style->foreground;
        if (code == 0)
            *style = plain;
        else if (code == 1 || code == 22)
            style->is_bold = code == 1;
        else if (code == 3 || code == 23)
            style->is_italic = code == 3;
        else if (code == 4 || code == 24)
            style->is_underlined = code == 4;
        else if (code == 38 || code == 48)
            *colour = extended_colour(&parameters, is_background);
        else if (code == 39 || code == 49)
            *colour = TERMINAL_DEFAULT_COLOUR;
        else if ((group == 3 || group == 4 || is_bright) && digit < 8)
            *colour = indexed_colour(digit + 8 * is_bright, is_background);
    } while (g_ascii_isdigit(*parameters) || *parameters == ';');
}

/* Escape sequences */

static void perform(Terminal *terminal, const char *parameters, char command)
{
    const char *rest = parameters;
    int first = next_parameter(&rest), second = next_parameter(&rest);
    if (command == 'm')
        set_style(&terminal->style, parameters);
    else if (command == 'H' || command == 'f')
        terminal->is_at_home = first <= 1 && second <= 1;
    else if (command == 'J' && (first > 0 || terminal->is_at_home))
        erase_from(terminal, 0);
    else if (command == 'K' && (first > 0 || terminal->is_overwriting))
        erase_line(terminal);
    else if (command == 'G' && first <= 1)
        terminal->is_overwriting = true;
}

/* False if the byte cannot belong to the sequence, which is then given up. */
static bool continue_sequence(Terminal *terminal, char byte)
{
    GString *sequence = g_string_append_c(terminal->sequence, byte);
    char introducer = sequence->str[1];
    bool is_title = introducer == ']';
    bool fits = byte != '\n' && (is_title || g_ascii_isprint(byte)) &&
                (sequence->len < LONGEST_SEQUENCE || (byte & 0xc0) == 0x80);
    bool is_complete = is_title ? byte == '\a' || g_str_has_suffix(sequence->str, "\033\\")
                       : introducer == '[' ? sequence->len > 2 && byte >= '@'
                                           : byte >= '0';
    if (fits && is_complete && introducer == '[') {
        perform(terminal, sequence->str + 2, byte);
    } else if (introducer == 'c') {
        terminal->style = plain;
        erase_from(terminal, 0);
    }
    if (!fits || is_complete)
        g_string_truncate(sequence, 0);
    return fits;
}

static void print(Terminal *terminal, const ConsoleChunk *chunk, char byte, bool starts_span)
{
    if (terminal->is_at_home)
        erase_from(terminal, 0);
    else if (terminal->is_overwriting && byte != '\n')
        erase_line(terminal);
    terminal->is_at_home = terminal->is_overwriting = false;
    TerminalSpan span = {terminal->text->len, chunk->step, chunk->stream, terminal->style,
                         chunk->log ? *chunk->log : (LogPlace){0}};
    if (starts_span)
        g_array_append_val(terminal->spans, span);
    g_string_append_c(terminal->text, byte);
}

void terminal_write(Terminal *terminal, const ConsoleChunk *chunk)
{
    bool starts_span = true;
    for (const char *each = chunk->text; *each; each++) {
        if (terminal->sequence->len > 0 && continue_sequence(terminal, *each))
            continue;
        bool is_text = !g_ascii_iscntrl(*each) || *each == '\n' || *each == '\t';
        if (is_text)
            print(terminal, chunk, *each, starts_span);
        else if (*each == ESCAPE)
            g_string_append_c(terminal->sequence, ESCAPE);
        else if (*each == '\f')
            erase_from(terminal, 0);
        else if (*each == '\r')
            terminal->is_overwriting = true;
        else if (*each == '\b')
            erase_character(terminal);
        starts_span = !is_text;
    }
}
