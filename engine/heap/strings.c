#include "engine/heap/strings.h"

#include "engine/heap/heap.h"
#include "engine/model/text.h"
#include "engine/model/upcalls_inputs.h"
#include "engine/model/upcalls_roots.h"

#include <string.h>
#include <unistd.h>

enum {
    CODER_LATIN1,
    CODER_UTF16,
};

/* A hash table with open addressing. It keeps each hash, so a collection reads no characters. */
typedef struct {
    Object *string;
    uint32_t hash;
} Entry;

typedef struct {
    Entry *entries;
    size_t capacity, count;
} Pool;

/* Apart, since most collections need to visit only the few in the program heap. */
static Pool system_pool, program_pool;
static Class *string_class, *bytes_class;

void strings_init(Class *string, Class *byte_array)
{
    string_class = string;
    bytes_class = byte_array;
}

Object *string_from_utf16(const uint16_t *chars, int32_t length)
{
    uint16_t all = 0;
    for (int32_t i = 0; i < length; i++)
        all |= chars[i];
    int8_t coder = all > 0xff ? CODER_UTF16 : CODER_LATIN1;
    Object *value = array_new(bytes_class, MIN((int64_t)length << coder, INT32_MAX));
    if (!value)
        return NULL;
    if (coder == CODER_UTF16)
        memcpy(ELEMENTS(uint8_t, value), chars, value->length);
    else
        for (int32_t i = 0; i < length; i++)
            ELEMENTS(uint8_t, value)[i] = chars[i];

    KEEP(value);
    Object *string = object_new(string_class);
    if (string) {
        SET_REF(string, "value", value);
        FIELD(int8_t, string, "coder") = coder;
    }
    return string;
}

/* GLib refuses what modified UTF-8 needs: a two-byte zero, and surrogates one by one. */
static uint32_t decode_char(const uint8_t **text)
{
    uint32_t code = *(*text)++;
    if (code < 0x80)
        return code;
    if (code < 0xc0 || code >= 0xf8)
        return 0xfffd;
    int following = code < 0xe0 ? 1 : code < 0xf0 ? 2 : 3;
    code &= 0x3f >> following;
    for (; following > 0 && (**text & 0xc0) == 0x80; following--)
        code = code << 6 | (*(*text)++ & 0x3f);
    return following > 0 || code > 0x10ffff ? 0xfffd : code;
}

static uint16_t *decode(const char *text, int32_t *length)
{
    uint16_t *chars = g_new(uint16_t, strlen(text) + 1), *next = chars;
    for (const uint8_t *at = (const uint8_t *)text; *at;) {
        uint32_t code = decode_char(&at);
        if (code > 0xffff) {
            *next++ = 0xd800 | (code - 0x10000) >> 10;
            code = 0xdc00 | (code & 0x3ff);
        }
        *next++ = code;
    }
    *length = next - chars;
    return chars;
}

Object *string_new(const char *text)
{
    int32_t length;
    g_autofree uint16_t *chars = decode(text, &length);
    return string_from_utf16(chars, length);
}

static uint32_t hash_chars(const uint16_t *chars, int32_t length)
{
    uint32_t hash = 2166136261U;
    for (int32_t i = 0; i < length; i++)
        hash = (hash ^ chars[i]) * 16777619U;
    return hash ^ hash >> 15;
}

static bool has_chars(const Object *string, const uint16_t *chars, int32_t length)
{
    if (string_length(string) != length)
        return false;
    for (int32_t i = 0; i < length; i++)
        if (string_char_at(string, i) != chars[i])
            return false;
    return true;
}

static Object *pool_find(const Pool *pool, uint32_t hash, const uint16_t *chars, int32_t length)
{
    for (size_t i = hash; pool->count; i++) {
        const Entry *entry = &pool->entries[i & (pool->capacity - 1)];
        if (!entry->string || (entry->hash == hash && has_chars(entry->string, chars, length)))
            return entry->string;
    }
    return NULL;
}

static void pool_place(Pool *pool, Entry entry)
{
    size_t i = entry.hash;
    while (pool->entries[i & (pool->capacity - 1)].string)
        i++;
    pool->entries[i & (pool->capacity - 1)] = entry;
}

static void pool_rebuild(Pool *pool)
{
    Pool old = *pool;
    pool->capacity = (size_t)4 << g_bit_storage(pool->count);
    pool->entries = g_new0(Entry, pool->capacity);
    for (size_t i = 0; i < old.capacity; i++)
        if (old.entries[i].string)
            pool_place(pool, old.entries[i]);
    g_free(old.entries);
}

static void pool_sweep(Pool *pool, Survivor survivor, void *data)
{
    size_t before = pool->count;
    for (Entry *entry = pool->entries; entry < pool->entries + pool->capacity; entry++) {
        if (entry->string) {
            entry->string = survivor(entry->string, data);
            pool->count -= !entry->string;
        }
    }
    if (pool->count < before)
        pool_rebuild(pool);
}

void strings_sweep(Survivor survivor, void *data, bool with_system)
{
    pool_sweep(&program_pool, survivor, data);
    if (with_system)
        pool_sweep(&system_pool, survivor, data);
}

static Object *find(uint32_t hash, const uint16_t *chars, int32_t length)
{
    Object *found = pool_find(&system_pool, hash, chars, length);
    return found ? found : pool_find(&program_pool, hash, chars, length);
}

static Object *add(Object *string, uint32_t hash)
{
    Pool *pool = heap_is_system(string) ? &system_pool : &program_pool;
    if (2 * ++pool->count > pool->capacity)
        pool_rebuild(pool);
    pool_place(pool, (Entry){string, hash});
    return string;
}

Object *string_intern(Object *string)
{
    int32_t length = string_length(string);
    g_autofree uint16_t *chars = g_new(uint16_t, length);
    for (int32_t i = 0; i < length; i++)
        chars[i] = string_char_at(string, i);
    uint32_t hash = hash_chars(chars, length);
    Object *found = find(hash, chars, length);
    return found ? found : add(string, hash);
}

Object *string_literal(const char *text)
{
    int32_t length;
    g_autofree uint16_t *chars = decode(text, &length);
    uint32_t hash = hash_chars(chars, length);
    Object *found = find(hash, chars, length);
    if (found)
        return found;
    ALLOCATE_IN(heap.system);
    Object *string = string_from_utf16(chars, length);
    return string ? add(string, hash) : NULL;
}

Object *strings_find_literal(const char *text)
{
    int32_t length;
    g_autofree uint16_t *chars = decode(text, &length);
    return find(hash_chars(chars, length), chars, length);
}

size_t strings_pool_size(void)
{
    return system_pool.count + program_pool.count;
}

static void pool_walk(const Pool *pool, void (*visit)(Object *string, void *data), void *data)
{
    for (size_t i = 0; i < pool->capacity; i++) {
        Object *string = heap_current(pool->entries[i].string);
        if (string)
            visit(string, data);
    }
}

void strings_walk_pool(void (*visit)(Object *string, void *data), void *data)
{
    pool_walk(&program_pool, visit, data);
    pool_walk(&system_pool, visit, data);
}

static void add_size(Object *string, void *bytes)
{
    *(size_t *)bytes += object_size(string) + object_size(PEEK_REF(string, "value"));
}

void strings_print_statistics(void)
{
    size_t buckets = program_pool.capacity + system_pool.capacity, count = strings_pool_size();
    size_t table_bytes = buckets * sizeof(Entry), string_bytes = 0;
    strings_walk_pool(add_size, &string_bytes);
    size_t average = string_bytes * 1000 / MAX(count, 1), load = count * 1000 / MAX(buckets, 1);
    vm_print(STDOUT_FILENO,
             "StringTable statistics:\n"
             "Number of buckets       : %9zu = %9zu bytes, each %zu\n"
             "Number of entries       : %9zu\n"
             "Number of literals      : %9zu = %9zu bytes, avg %3zu.%03zu\n"
             "Total footprint         :           = %9zu bytes\n"
             "Average bucket size     : %5zu.%03zu\n",
             buckets, table_bytes, sizeof(Entry), count, count, string_bytes, average / 1000,
             average % 1000, table_bytes + string_bytes, load / 1000, load % 1000);
}
