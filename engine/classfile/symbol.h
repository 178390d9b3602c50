/* A symbol is a name or descriptor that is stored once, so two are equal when their pointers are.
 * The text is the class file's modified UTF-8, which never holds a zero byte. Symbols live for
 * the whole process. */
#pragma once

#include <stddef.h>

typedef const char *Symbol;

Symbol symbol_from_bytes(const char *bytes, size_t length);
Symbol symbol_of(const char *text);

/* The symbol for a string literal, looked up once. */
#define SYMBOL(literal)                                        \
    ({                                                         \
        static Symbol cached_;                                 \
        cached_ ? cached_ : (cached_ = symbol_of("" literal)); \
    })
