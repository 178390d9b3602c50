#include "app/program/lexer.h"

static bool is_word_byte(char byte)
{
    return g_ascii_isalnum(byte) || byte == '_' || byte == '$' || (guchar)byte >= 0x80;
}

static const char *skip_blanks(const char *at)
{
    for (;;) {
        while (*at && (guchar)*at <= ' ')
            at++;
        if (at[0] == '/' && at[1] == '/') {
            at += strcspn(at, "\r\n");
        } else if (at[0] == '/' && at[1] == '*') {
            const char *end = strstr(at + 2, "*/");
            at = end ? end + 2 : at + strlen(at);
        } else {
            return at;
        }
    }
}

/* A literal that is never closed ends with its line, so that the rest of the file still counts. */
static Token take_literal(const char *at, const char **position)
{
    int quotes = strncmp(at, "\"\"\"", 3) == 0 ? 3 : 1;
    const char *start = at + quotes, *end = start;
    while (*end && (*end != *at || strncmp(end, at, quotes) != 0) && (quotes == 3 || *end != '\n'))
        end += end[0] == '\\' && end[1] ? 2 : 1;
    *position = *end == *at ? end + quotes : end;
    return (Token){*at, start, (int)(end - start)};
}

Token lexer_next(const char **position)
{
    const char *start = skip_blanks(*position), *end = start;
    if (*start == '"' || *start == '\'')
        return take_literal(start, position);
    while (is_word_byte(*end))
        end++;
    char kind = end > start ? (char)TOKEN_WORD : *start;
    *position = end > start || !*start ? end : start + 1;
    return (Token){kind, start, (int)(*position - start)};
}

char *token_to_string(Token token)
{
    return g_utf8_make_valid(token.text, token.length);
}
