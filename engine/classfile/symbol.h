/* A symbol is a name or descriptor that is stored once, so two are equal when their pointers are.
 * The text is the class file's modified UTF-8, which never holds a zero byte. Symbols live for
 * the whole process. */
#pragma once

#include <stddef.h>

typedef const char *Symbol;

Symbol symbol_from_bytes(const char *bytes, size_t length);
Symbol symbol_of(const char *text);

/* A constant pool's symbols are made in batches, which is quicker than one by one. */
enum {
    SYMBOL_BATCH_SIZE = 32
};

typedef struct {
    const char *bytes;
    size_t length;
    Symbol *symbol; /* set by the next flush */
} SymbolRequest;

typedef struct {
    int count;
    SymbolRequest requests[SYMBOL_BATCH_SIZE];
} SymbolBatch;

void symbol_batch_flush(SymbolBatch *batch);

static inline void symbol_batch_add(SymbolBatch *batch, const char *bytes, size_t length,
                                    Symbol *symbol)
{
    batch->requests[batch->count++] = (SymbolRequest){bytes, length, symbol};
    if (batch->count == SYMBOL_BATCH_SIZE)
        symbol_batch_flush(batch);
}

/* The symbol for a string literal, looked up once. */
#define SYMBOL(literal)                                        \
    ({                                                         \
        static Symbol cached_;                                 \
        cached_ ? cached_ : (cached_ = symbol_of("" literal)); \
    })
