/* Thread-local allocation buffers, by HotSpot's rules. Each thread takes a piece of Eden for
 * itself, and allocates there by bumping a pointer. When an object does not fit in what is left:
 *
 *   little is left   the thread retires the TLAB, whose rest is wasted, and takes another
 *   much is left     it keeps the TLAB, and the object gets a block of its own outside it
 *
 * The running thread's TLAB is the allocation window heap.program. The rest of any other is made a
 * hole, so that the heap can be walked. Without -XX:+UseTLAB the threads share one window. */
#pragma once

#include "engine/heap/space.h"

/* A TLAB, or the block of an object outside one. */
typedef struct {
    uint32_t thread; /* its id */
    Block block;
    size_t waste;
    bool is_outside;
} TlabPiece;

/* A thread's buffer. The counts are since the last collection. */
typedef struct Tlab {
    uint32_t thread_id;
    char *thread_name;
    bool thread_has_ended;
    Block block;  /* empty if it has none */
    uint8_t *top; /* unless it is the window: see tlab_room() */
    uint64_t piece;
    size_t desired_size;
    size_t waste_limit; /* a larger rest is not given up */
    double share;       /* of all that is allocated: an average over the collections */
    uint64_t refills, outside;
    size_t taken, refill_waste, gc_waste;
} Tlab;

enum {
    TLAB_PIECES_KEPT = 128
};

typedef struct {
    bool are_on;
    GPtrArray *all;                     /* of Tlab */
    uint64_t piece_count;               /* since the last collection */
    TlabPiece pieces[TLAB_PIECES_KEPT]; /* a ring */
} Tlabs;

extern Tlabs tlabs;

void tlabs_init(bool is_stressed);
/* The bytes that they are cut from between two collections. */
size_t tlabs_capacity(void);
size_t tlab_room(const Tlab *tlab);

/* The slow path, for an object that does not fit in the window. The first closes that and says how
 * large a block to ask for; the second makes the block the window; and once the object is in it,
 * or there was no block, tlab_resume() opens the thread's TLAB again. */
size_t tlab_prepare(size_t size);
void tlab_receive(Block block, Class *class, size_t size);
/* Also call it whenever another thread has got the processor. */
void tlab_resume(void);

/* As the current thread ends. */
void tlab_release(void);
/* At a safepoint. Sizes are then adapted to what each thread has allocated. */
void tlabs_retire_all(void);
