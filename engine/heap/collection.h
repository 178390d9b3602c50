/* A collection, as every collector announces it: a start, a sequence of phases, an end. The views
 * read the one under way from here, and the charts read the ones before it. */
#pragma once

#include "engine/heap/space.h"
#include "engine/model/event.h"
#include "engine/model/roots.h"

enum {
    MAX_PHASES = 8,
};

typedef struct {
    const char *name;  /* "young", "full", ... */
    const char *title; /* in the log: "Pause Young" */
    const char *phases[MAX_PHASES + 1];
} CollectionKind;

/* How far a collection goes. */
typedef enum {
    EXTENT_PROGRAM,   /* the system space counts as alive */
    EXTENT_WHOLE,     /* both heaps are traced, and classes may unload */
    EXTENT_LAST_DITCH /* and softly reachable objects die too */
} Extent;

typedef struct {
    int count;
    SpaceUsage spaces[MAX_SPACES];
    uint64_t used, capacity;
} HeapUsage;

/* What one collection did, in objects of the program heap unless it says otherwise. */
typedef struct {
    uint64_t number; /* from 1 */
    uint64_t id;     /* in the log: GC(id) */
    uint64_t step;
    const CollectionKind *kind;
    const char *cause;
    const char *failure;          /* as the log has it: "promotion failed"; or NULL */
    int64_t start_time, end_time; /* by input_clock() */
    int64_t pause;                /* in nanoseconds of work, the same with or without a seed */
    int64_t work_time;            /* more than that, if workers have worked side by side */
    unsigned workers;             /* 0 if it had none */
    uint64_t charged;             /* see gc_work_counted() */
    HeapUsage before, after;
    size_t metaspace_before, metaspace_after;
    uint64_t marked, moved, freed;
    uint64_t roots, cards; /* that were read */
    uint64_t old_cards;    /* those of the cards that belong to the program heap */
    uint64_t moved_bytes, promoted_bytes;
    struct {
        unsigned count;
        int64_t time;
    } references[4]; /* soft, weak, final and phantom ones that were discovered, in either heap */
    uint64_t bytes_of_age[MAX_AGE + 1]; /* of the survivors */
    uint64_t desired_survivor_bytes;    /* 0 if ages play no part */
    unsigned next_threshold, max_threshold;
} CollectionStats;

/* How full the spaces were at some time between collections. */
typedef struct {
    uint64_t step;
    HeapUsage usage;
} Sample;

/* A root, and the object that it held when the roots were gathered. */
typedef struct {
    AnySlot cell;
    Object *object;
    Root root;
} RootCell;

/* The reference that the collector has just followed, and where its object lay before any move.
 * Only queries read it. */
typedef struct {
    Object *holder;   /* of the reference, unless it is a root */
    const Root *root; /* otherwise */
    const Object *origin;
} TracedEdge;

typedef struct {
    bool is_active, is_evacuating;
    bool was_whole;        /* the last one traced the system space too */
    CollectionStats stats; /* of this collection, or the last */
    const char *phase;
    TracedEdge edge; /* valid at gc.mark and gc.move */
    unsigned tenuring_threshold;
    const char *placement; /* why the block just taken lies outside Eden, or NULL */
    uint64_t finished;
    int64_t total_time; /* that those took, in nanoseconds */
    GArray *history;    /* of CollectionStats: evenly spaced ones, once there are too many */
    GArray *samples;    /* of Sample, likewise */
} Collection;

extern Collection collection;

HeapUsage heap_usage(void);
/* Call as allocation goes on. Now and then it adds a sample. */
void collection_sample(void);

/* The pause between these two is a safepoint. */
void collection_begin(const CollectionKind *kind, const char *cause);
void collection_phase(const char *phase);
void collection_end(void);
/* In nanoseconds of work. */
int64_t collection_pause_so_far(void);

/* Events may be raised between the roots, and an observer may then walk the roots itself. So they
 * are gathered first. The array, of RootCell, is valid until the next call. */
GArray *collection_gather_roots(bool with_classes);
/* Calls `trace` for the next of the roots that were gathered; false if none is left. */
bool collection_trace_next_root(void (*trace)(AnySlot cell));

/* Sets collection.edge, and returns the id of the holder or 0. */
int64_t collection_set_edge(Object *holder, const Object *origin);
