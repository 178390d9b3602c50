/* Java's tokens, as far as an outline needs them: comments are skipped, and numbers and operators
 * come apart into words and single characters. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <string.h>

/* Any other token's kind is its one character. */
enum {
    TOKEN_END = 0,
    TOKEN_WORD = 'a',
    TOKEN_STRING = '"', /* its text leaves out the quotes */
    TOKEN_CHARACTER = '\'',
};

typedef struct {
    char kind;
    const char *text;
    int length;
} Token;

/* The token at `*position`, which moves past it. */
Token lexer_next(const char **position);

static inline bool token_is(Token token, const char *word)
{
    return token.kind == TOKEN_WORD && (size_t)token.length == strlen(word) &&
           memcmp(token.text, word, strlen(word)) == 0;
}

/* Always valid UTF-8. */
char *token_to_string(Token token);
