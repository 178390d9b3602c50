/* Stale reads, after Flanagan and Freund's Adversarial Memory (PLDI 2010). The heap holds each
 * variable's newest value, and a history holds the writes before it. A plain read in the program's
 * code may see the latest write that happens before it, or any write since (JLS 17.4.5).
 *
 * Without a seed a read sees the oldest of those. With one, the seed chooses. Either way a loop
 * goes on seeing the same value, as it would if a compiler had hoisted the read out of it.
 *
 * Histories are bounded in length and number. Forgetting one only makes reads see newer values.
 * The references in them are roots, so they are part of the machine's state. */
#pragma once

#include "engine/memory_model/shadow.h"

enum {
    HISTORY_LENGTH = 16
};

typedef struct History History;

typedef struct {
    Access write;
    bool is_stale; /* it is not the newest */
    Slot value;    /* if it is stale */
} SeenWrite;

/* Before the write, while the heap and the cell still tell of the previous one. */
void stale_reads_note_write(const Variable *variable, Shadow *shadow, Access write);
/* For a read by the running thread. */
SeenWrite stale_reads_choose(History *history, Access read);
/* From now on the cell has only its newest value. */
void stale_reads_forget(CellDetail *detail);
/* The cell is being freed. That happens at different times in different replays, so its history
 * stays until newer ones push it out. */
void stale_reads_detach(CellDetail *detail);

/* If set, it chooses in place of the seed, from 0 for the newest write to `count` - 1 for the
 * oldest that is allowed. It is asked at most twice for a thread and a variable between two writes.
 */
extern uint32_t (*stale_read_chooser)(uint32_t count);

/* For the user */

/* The thread sees no value that has been overwritten by now. This orders nothing, so races remain.
 */
void stale_reads_catch_up(const Thread *thread);

/* The writes that the thread may see, newest first, and how many there are. */
uint32_t history_allowed(const History *history, const Thread *thread,
                         SeenWrite writes[HISTORY_LENGTH]);
/* The one of those that it is sure to see next, or -1 if the seed has yet to choose. */
int history_next_seen(const History *history, const Thread *thread);
/* Makes it see that one, for as long as it is allowed. */
void history_pin(History *history, const Thread *thread, uint32_t age);

/* A name that also holds in another run: the variable's, with "#2" after it if the latest history
 * of that name to be written is not this one but the one before it, and so on. Free it. */
char *history_name(const History *history);
History *history_named(const char *name);
