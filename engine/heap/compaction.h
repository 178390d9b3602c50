/* Compaction slides the live objects together, keeping their order. It first gives each one its new
 * address, then rewrites the references and moves the objects. */
#pragma once

#include "engine/heap/collection.h"

typedef struct {
    Object *from, *to;
} Move;

/* A whole mark-compact collection, from the phase "roots" to "slide". Objects fill `spaces` in the
 * order given, each up to its end; the heap's other spaces are only swept. */
void mark_and_compact(Space *const *spaces, size_t count, Extent extent);

extern const CollectionKind full_compaction;

/* The moves that are planned and not yet made. */
size_t compaction_moves_ahead(const Move **ahead);
