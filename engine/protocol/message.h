/*
 * A message is a record that owns its parts: a pointer to an ordinary struct, with an arena and a
 * reference count hidden before it. All that it leads to lasts until its last reference goes.
 *
 *     g_autoptr(Overview) overview = session_call(session, request_go("Main.java:12"), &error);
 *     FOR_EACH_ITEM(thread, overview->threads)
 *         puts(thread->name);
 *
 * Any thread may hold a reference. Nobody changes a message that another may hold.
 */
#pragma once

#include "engine/protocol/codec.h"

/* A message of any type. */
typedef void Message;

/* A deep copy of a record; NULL for NULL. */
Message *message_copy(const Schema *type, const void *record);
#define MESSAGE_COPY(Type, ...) ((Type *)message_copy(SCHEMA_OF(Type), (const Type *){__VA_ARGS__}))
/* MESSAGE_NEW(Breakpoint, .source = name, .line = 12) */
#define MESSAGE_NEW(Type, ...) MESSAGE_COPY(Type, &(Type){__VA_ARGS__})

/* NULL if the bytes are damaged. It keeps no pointer to them. */
Message *message_decode(const Schema *type, Bytes bytes);

/* These accept NULL. */
Message *message_ref(const Message *message);
void message_unref(Message *message);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Message, message_unref)

/* Stores a reference in `*slot`, and drops the one that was there. */
#define MESSAGE_REPLACE(slot, message)               \
    ({                                               \
        Message *replaced_ = (Message *)*(slot);     \
        const typeof(**(slot)) *stored_ = (message); \
        *(slot) = message_ref(stored_);              \
        message_unref(replaced_);                    \
    })

const Schema *message_type(const Message *message);
/* For adding parts to a message that is not shared yet. */
Arena *message_arena(Message *message);

/* The message as this type; NULL if it is NULL or of another. */
#define MESSAGE_AS(Type, message) \
    ((message) && message_type(message) == SCHEMA_OF(Type) ? (const Type *)(message) : NULL)

/* The record, or if that is NULL one of its type with nothing in it. */
#define OR_EMPTY(Type, record) \
    ((const Type *){record} ?: (const Type *)message_empty(SCHEMA_OF(Type)))
const Message *message_empty(const Schema *type);
