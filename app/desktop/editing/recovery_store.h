/* Copies of unsaved work, which outlive a crash. Each is a file in the user's state folder.
 *
 * A window keeps its own copies locked, and touches no others. The system drops the locks when the
 * process ends, so a copy that is not locked is abandoned, and the next window may adopt it. */
#pragma once

#include "app/program/replace.h"

typedef struct {
    char *program;    /* the absolute path of what was open */
    char *key;        /* what it is a copy of, such as a source's path; NULL in the first format */
    FileVersion base; /* of the file, when the work began from it */
    char *text;
    char *path; /* of the copy itself; ignored by recovery_store_keep() */
    gint64 time;
} RecoveryCopy;

/* Every abandoned RecoveryCopy, the newest first. */
GPtrArray *recovery_list_abandoned(void);
RecoveryCopy *recovery_find(const GPtrArray *copies, const char *key); /* or NULL */

/* The copies of one window. Freeing it abandons them. */
typedef struct RecoveryStore RecoveryStore;

RecoveryStore *recovery_store_new(void);
void recovery_store_free(RecoveryStore *store);

/* False if another window was quicker, or this one has a copy by that key already. */
bool recovery_store_adopt(RecoveryStore *store, const RecoveryCopy *copy, const char *key);
void recovery_store_swap(RecoveryStore *store, RecoveryStore *other);

/* Returns 0, or an errno value. */
int recovery_store_keep(RecoveryStore *store, const RecoveryCopy *copy);
void recovery_store_drop(RecoveryStore *store, const char *key);
void recovery_store_drop_all(RecoveryStore *store);
