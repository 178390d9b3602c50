/* What has just changed, as the ids of the shapes that show it:
 *
 *   frame:1:0   frame:1:0/local:2   frame:1:0/operand:0      (see frame_link())
 *   object:7    object:7/next       object:7/3               (a field, an element)
 *   class:Node  class:Chain/head
 *
 * The bytecode that just ran says what it changed, so a moment looks the same however it was
 * reached. After a longer move forwards, whatever differs from the picture before counts too. */
#pragma once

#include "ui/view/view.h"

typedef struct {
    GHashTable *ids;
    GHashTable *read;    /* the fields and elements that the last line read */
    GHashTable *holders; /* the ids, as numbers, of the objects in which something has changed */
    char *touched;       /* the id of the object or member that was touched last, or NULL */
} Changes;

Changes *changes_new(const View *view);
void changes_free(Changes *changes);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Changes, changes_free)

/* `changes` may be NULL. */
bool has_changed(const Changes *changes, const char *id);
bool has_changed_member(const Changes *changes, gint64 object);
bool was_read(const Changes *changes, const char *id);
