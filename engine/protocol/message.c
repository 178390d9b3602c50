#include "engine/protocol/message.h"

typedef struct {
    const Schema *type;
    Arena arena;
} Header;

static Header *header_of(const Message *message)
{
    return (Header *)message - 1;
}

static void clear_header(gpointer header)
{
    arena_clear(&((Header *)header)->arena);
}

Message *message_ref(const Message *message)
{
    return message ? (Header *)g_atomic_rc_box_acquire(header_of(message)) + 1 : NULL;
}

void message_unref(Message *message)
{
    if (message)
        g_atomic_rc_box_release_full(header_of(message), clear_header);
}

const Schema *message_type(const Message *message)
{
    return header_of(message)->type;
}

Arena *message_arena(Message *message)
{
    return &header_of(message)->arena;
}

Message *message_decode(const Schema *type, Bytes bytes)
{
    /* A record without fields must still lie inside its block, or leak checkers lose the block. */
    Header *header = g_atomic_rc_box_alloc0(sizeof(Header) + MAX(type->size, 1));
    header->type = type;
    g_autoptr(Message) message = header + 1;
    bytes.items = arena_copy(&header->arena, bytes.items, bytes.count);
    return codec_decode(type, bytes, message, &header->arena) ? g_steal_pointer(&message) : NULL;
}

Message *message_copy(const Schema *type, const void *record)
{
    g_auto(Arena) scratch = {0};
    return record ? message_decode(type, codec_pack(type, record, &scratch)) : NULL;
}

const Message *message_empty(const Schema *type)
{
    static GMutex lock;
    static GHashTable *by_type;
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&lock);
    if (!by_type)
        by_type = g_hash_table_new(NULL, NULL);
    if (!g_hash_table_contains(by_type, type)) {
        g_autofree void *zeroes = g_malloc0(type->size + 1);
        g_hash_table_insert(by_type, (void *)type, message_copy(type, zeroes));
    }
    return g_hash_table_lookup(by_type, type);
}
