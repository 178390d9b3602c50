#include "engine/classfile/symbol.h"

#include <glib.h>
#include <stdint.h>
#include <string.h>

/* Boot interns some 50,000 texts that are not terminated, so this is an open-addressed table that
 * keeps each hash, where GLib's would need a copy of each text to look it up. */
typedef struct {
    uint32_t hash, length;
    Symbol text;
} Entry;

enum {
    FIRST_CAPACITY = 1 << 10, /* enough for a front end that reads a class or two */
    BOOT_CAPACITY = 1 << 16,
    CHUNK_SIZE = 1 << 16,
};

static Entry *entries;
static size_t capacity, count;
static GStringChunk *texts;

static uint32_t hash_bytes(const char *bytes, size_t length)
{
    const uint64_t odd = 0x9E3779B97F4A7C15;
    uint64_t hash = length, word = 0;
    if (length >= sizeof word) {
        for (size_t i = 0; i + sizeof word < length; i += sizeof word) {
            memcpy(&word, bytes + i, sizeof word);
            hash = (hash ^ word) * odd;
            hash ^= hash >> 32;
        }
        memcpy(&word, bytes + length - sizeof word, sizeof word);
    } else {
        for (size_t i = 0; i < length; i++)
            word = word << 8 | (uint8_t)bytes[i];
    }
    hash = (hash ^ word) * odd;
    return (uint32_t)(((hash ^ hash >> 32) * odd) >> 32);
}

static void grow(void)
{
    Entry *old = entries;
    size_t old_capacity = capacity;
    capacity = capacity ? MAX(capacity * 4, BOOT_CAPACITY) : FIRST_CAPACITY;
    entries = g_new(Entry, capacity);
    memset(entries, 0, capacity * sizeof *entries); /* one page fault each, where calloc has two */
    for (size_t i = 0; i < old_capacity; i++) {
        if (!old[i].text)
            continue;
        size_t slot = old[i].hash & (capacity - 1);
        while (entries[slot].text)
            slot = (slot + 1) & (capacity - 1);
        entries[slot] = old[i];
    }
    g_free(old);
    if (!texts)
        texts = g_string_chunk_new(CHUNK_SIZE);
}

static Symbol find_or_add(const char *bytes, size_t length, uint32_t hash)
{
    size_t slot = hash & (capacity - 1);
    for (; entries[slot].text; slot = (slot + 1) & (capacity - 1)) {
        const Entry *entry = &entries[slot];
        if (entry->hash == hash && entry->length == length && !memcmp(entry->text, bytes, length))
            return entry->text;
    }
    count++;
    entries[slot] = (Entry){hash, length, g_string_chunk_insert_len(texts, bytes, length)};
    return entries[slot].text;
}

void symbol_batch_flush(SymbolBatch *batch)
{
    static GMutex mutex; /* the window parses on more than one thread */
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&mutex);
    if (count * 4 >= capacity * 3)
        grow();
    /* A lookup misses the cache twice: for the entry, and for its text. Fetching these for the
     * whole batch first lets the misses overlap. */
    const SymbolRequest *requests = batch->requests;
    uint32_t hashes[SYMBOL_BATCH_SIZE];
    for (int i = 0; i < batch->count; i++) {
        hashes[i] = hash_bytes(requests[i].bytes, requests[i].length);
        __builtin_prefetch(&entries[hashes[i] & (capacity - 1)]);
    }
    for (int i = 0; i < batch->count; i++)
        __builtin_prefetch(entries[hashes[i] & (capacity - 1)].text);
    for (int i = 0; i < batch->count; i++)
        *requests[i].symbol = find_or_add(requests[i].bytes, requests[i].length, hashes[i]);
    batch->count = 0;
}

Symbol symbol_from_bytes(const char *bytes, size_t length)
{
    Symbol symbol = NULL;
    SymbolBatch batch;
    batch.count = 0;
    symbol_batch_add(&batch, bytes, length, &symbol);
    symbol_batch_flush(&batch);
    return symbol;
}

Symbol symbol_of(const char *text)
{
    return symbol_from_bytes(text, strlen(text));
}
