/* What the Memory tab shows, gathered by a replay: the program's variables that were used last,
 * each with its latest accesses and the value that each thread last saw, and the latest edges of
 * happens-before. Nothing in the machine reads it. */
#pragma once

#include "engine/memory_model/stale_reads.h"
#include "engine/memory_model/synchronization.h"

enum {
    JOURNAL_ACCESSES = 8, /* for each variable */
    JOURNAL_COPIES = 8,
    JOURNAL_EDGES = 256,
};

/* A reference is kept as its object's id, so it keeps nothing alive. */
typedef struct {
    Slot slot;         /* a primitive, or an id; 0 for null */
    uint32_t class_id; /* of the object */
} JournalValue;

/* From a release to an acquire that learnt something from it. */
typedef struct {
    SyncKind kind;
    Access from, to;                /* at the program's innermost frame, if it has one */
    bool is_for_vm;                 /* it came about while a class was loaded or linked */
    uint64_t steps[MAX_COMPONENTS]; /* the acquiring thread's clock afterwards */
} Edge;

/* How a read stands to the newest write, and a write to the latest access by another thread. */
typedef enum {
    ORDER_ALONE, /* no other thread was involved */
    ORDER_EDGE,
    ORDER_FROZEN,
    ORDER_RACE,
} Order;

typedef struct {
    Access at;          /* the first, if it has been repeated */
    uint64_t last_step; /* the latest */
    bool writes, is_stale;
    JournalValue value;
    Order order;
    Access other;
    bool other_reads;
    bool has_edge; /* the one that ordered them is still known */
    SyncKind edge_kind;
    Access edge_from, edge_to;
} JournalAccess;

/* A variable in a thread's working memory. */
typedef struct {
    uint32_t thread;
    uint64_t step; /* of the thread's latest access */
    Access write;  /* that the value came from */
    JournalValue value;
} WorkingCopy;

typedef struct {
    GList link;
    const ShadowCell *cell;
    const Shadow *shadow;
    VariableName variable;
    char kind;
    bool is_shared; /* it is static, or a second thread has used it */
    Access write;   /* the newest, volatile or not */
    JournalValue newest;
    uint64_t access_count;
    JournalAccess accesses[JOURNAL_ACCESSES]; /* a ring */
    WorkingCopy copies[JOURNAL_COPIES];
} JournalEntry;

/* Where the running thread is. */
Access journal_place(void);

/* Before the cell is brought up to date. */
void journal_note_read(const Variable *variable, Shadow *shadow, Access read, SeenWrite seen);
void journal_note_write(const Variable *variable, Shadow *shadow, Access write, Slot value);
/* `written` is NULL for a read. */
void journal_note_volatile(const Variable *variable, const Slot *written);
void journal_note_edge(SyncKind kind, Access from, Access to, const ThreadClock *clock);
void journal_forget(const Shadow *shadow);

/* The shared entries or the others, the latest used first. */
const GList *journal_entries(bool shared);
/* Age 0 is the latest. NULL past the oldest that is kept. */
const Edge *journal_edge(uint32_t age);
const JournalAccess *journal_access(const JournalEntry *entry, uint32_t age);
